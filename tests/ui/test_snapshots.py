"""The main screens as a terminal shows them after real key presses. `make snapshots` retakes them."""

import os
from contextlib import suppress
from pathlib import Path

import pytest

pytest.importorskip("termios")

from tests.ui.piloting import stage
from tests.ui.terminal import RealTerminal

SNAPSHOTS = Path(__file__).with_name("snapshots")
F5, F6, LEFT = "\x1b[15~", "\x1b[17~", "\x1b[D"
TABLE = (
    "session The Ford",
    "pc Kara: Sword Great, Willpower Good, weapon Broadsword +3",
    "pc Mira: Willpower Great, Dodge Good, Create Image Great",
    "npc Raider x2: Axe Fair, weapon Axe +2",
    "spirit Gale: Power Good, class elemental",
    "cast Mira Create Image Fair maintain name=Riders dice=0",
    "secret note the ford is a trap",
    "library starter",
)
SCREENS = {
    "play": ("play", "wound Raider 1 Hurt\rroll Kara Sword vs Great"),
    "contest": ("play", "control Mira Gale dice=+3,0\r"),
    "fight": ("play", "fight party, foes dice=+2,+1,0,-1\rattack Kara vs Raider 1 dice=+1,0\r"),
    "sheet": ("play", "show Mira\r"),
    "library": ("play", F6 + "causeway toll"),
    "replay": ("play", F5 + LEFT),
    "watch": ("watch", "2"),
}


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=lambda size: "{}x{}".format(*size))
@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_its_snapshot(tmp_path, name, size):
    command, keys = SCREENS[name]
    snapshot = SNAPSHOTS / "{}-{}x{}.txt".format(name, *size)
    with RealTerminal(command, stage(tmp_path / "Frostmarch", *TABLE), size=size) as terminal:
        terminal.type(keys)
        wanted = snapshot.read_text(encoding="utf-8") if snapshot.exists() else ""
        with suppress(AssertionError):
            terminal.until(lambda: terminal.text == wanted)
        # A screen that differs has had the whole wait, so the odds that are worked out later are on it.
        if os.environ.get("RETAKE_SNAPSHOTS"):
            snapshot.write_text(wanted := terminal.text, encoding="utf-8")
        assert terminal.text == wanted
