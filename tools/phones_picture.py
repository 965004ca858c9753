"""Make screenshots/phones.png and television.png: the players' page in Chromium, served by the real app."""

import os
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from fudgetui.table.demo import stage_demo
from tests.ui.piloting import stage
from tests.ui.terminal import RealTerminal
from tests.web.browsing import CHROMIUM, TELEVISION, Player, chromium, start_phones

FOLDER = Path(__file__).parent.parent / "screenshots"
EVENING = (
    "rule player-dice ask",
    "npc Drowned x3: Claws Fair, weapon Claws +1",
    "fight Varg, Ansel, Mira, Drowned*",
    "tell Mira: The nearest of them wears your brother’s ring.",
    "attack Varg Axe vs Drowned 1 Claws dice=+0+-,0-0+",
    "attack Drowned 2 Claws vs Ansel Staff dice=+00+,0-+0",
)
# The phones, side by side.
ROW = """<body style="margin: 0; display: flex; gap: 24px; padding: 12px; width: max-content">{}</body>"""
FRAMED = """<img src="data:image/png;base64,{}" style="border: 6px solid #4a474f; border-radius: 22px">"""


def main() -> None:
    if CHROMIUM is None:
        sys.exit("This needs Chromium on the PATH.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chromium() as browser:
        os.environ.update({f"XDG_{name}_HOME": scratch for name in ("DATA", "CONFIG", "STATE")})
        stage_demo(folder := Path(scratch) / "Saltmere")
        with RealTerminal("play", stage(folder, *EVENING)) as gm:
            link = start_phones(gm)
            varg, mira, ansel = (
                Player(browser, gm, link, color_scheme=scheme).sit_as(name)
                for name, scheme in (("Varg", "dark"), ("Mira", "light"), ("Ansel", "dark"))
            )
            television = Player(browser, gm, link, TELEVISION, color_scheme="dark")
            gm.type("attack Varg Axe vs Drowned 3 Claws\r")
            varg.tap_dice("+-+")
            mira.tap("Log", "nav")
            ansel.open_action("Big Fireball")
            television.sees("Open threads")
            television.page.screenshot(path=FOLDER / "television.png")
            pictures = [b64encode(each.page.screenshot()).decode() for each in (varg, mira, ansel)]
        page = browser.new_page()
        page.set_content(ROW.format("".join(map(FRAMED.format, pictures))))
        page.locator("body").screenshot(path=FOLDER / "phones.png", omit_background=True)


if __name__ == "__main__":
    main()
