"""Make screenshots/recap.png: the demo's recap, as Chromium shows it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fudgetui.recap.page import write_page
from fudgetui.recap.selection import Selection
from fudgetui.table.demo import stage_demo
from fudgetui.table.table import Table

PICTURE = Path(__file__).parent.parent / "screenshots" / "recap.png"
WIDTH, HEIGHT = 2250, 1850
# The page is one long column. Set in three, all of it fits in one picture.
COLUMNS = """<style>
body { max-width: none; padding: 2.5rem 3rem; columns: 3; column-gap: 3.5rem; }
.scene { break-inside: avoid; }
</style>"""
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
)


def photograph(browser: str, page: Path, picture: Path) -> None:
    # Chromium will not start as root with its sandbox on.
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    command = [
        browser,
        *FLAGS,
        *["--no-sandbox"] * as_root,
        f"--user-data-dir={page.parent / 'profile'}",
        f"--window-size={WIDTH},{HEIGHT}",
        f"--screenshot={picture}",
        page.as_uri(),
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    if done.returncode:
        sys.exit(f"{browser} failed:\n{done.stderr}")


def main() -> None:
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    if browser is None:
        sys.exit("This needs Chromium on the PATH.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        campaign, page = Path(scratch) / "Saltmere", Path(scratch) / "recap.html"
        stage_demo(campaign)
        with Table.open(campaign, write=False) as table:
            html = "".join(write_page(Selection(table.history)))
        page.write_text(html.replace("</head>", COLUMNS + "</head>"), encoding="utf-8")
        PICTURE.parent.mkdir(exist_ok=True)
        photograph(browser, page, PICTURE)
    print(PICTURE)


if __name__ == "__main__":
    main()
