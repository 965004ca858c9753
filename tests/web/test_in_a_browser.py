"""The page in real Chromium, against the real app in a terminal."""

import os
import re

import pytest

from tests.ui.piloting import faults, stage
from tests.ui.terminal import RealTerminal
from tests.web.browsing import CHROMIUM, F8, TELEVISION, Player, chromium, start_phones

CAMPAIGN = (
    "pc Bran: Strength Good, Sword Great, weapon Broadsword +3, fudge points 1",
    "pc Ansel: Control Energy Great, Create Energy Great, Staff Good, weapon Staff +1, talent 4",
    # No dice can end this fight in two rounds.
    "npc Troll x2: Club Poor, armor Hide +20",
    "rule turn-order none",
    "fight",
    "rule player-dice ask",
)
QUIT = "\x11"
# The controls that are in sight and under 44 pixels, and whatever is wider than its room.
MISFITS = """() => [...document.querySelectorAll("button, summary, input, .tab, .scroll, .pane, body")]
  .filter((each) => each.checkVisibility())
  .filter((each) => each.matches("button, summary, input")
    ? Math.min(each.offsetWidth, each.offsetHeight) < 44
    : each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def launched():
    if CHROMIUM is None:
        reason = "These need Chromium or Chrome on the PATH."
        (pytest.fail if os.environ.get("FUDGETUI_NEEDS_BROWSER") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(launched):
    yield launched
    for context in launched.contexts:
        context.close()
    assert not faults()


def test_two_players_play_an_evening(browser, tmp_path):
    folder = stage(tmp_path / "Ford", *CAMPAIGN)
    with RealTerminal("play", folder) as gm:
        link = start_phones(gm)
        bran, ansel = players = [Player(browser, gm, link).sit_as(name) for name in ("Bran", "Ansel")]
        assert "Sword" in bran.text("#sheet") and "Sword" not in ansel.text("#sheet")
        gm.sees("●Bran ●Ansel")

        gm.type("\r")
        for player, faces in ((ansel, "+0+-"), (bran, "++0+")):
            player.tap_dice(faces)
            player.tap("Send", "#dice")
        for player in players:
            player.sees("Round 2", "#clock")
            assert "+0+−" in player.text("#log") and "++0+" in player.text("#log")

        ansel.open_action("Fireball")
        ansel.tap("Troll 2", "details[open]")
        gm.sees("Ansel proposes")
        gm.sees("4 mana")
        gm.type(F8)
        ansel.sees("The GM took up", "#status")
        gm.type("\r")

        def roll_for_them():
            for player in players:
                if player.text("#dice"):
                    player.page.evaluate("document.querySelector('#dice [data-send]')?.click()")
            return "Round 3" in bran.text("#clock")

        gm.until(roll_for_them)
        assert "Fireball" in bran.text("#log")

        gm.type("tell Bran: the <b>troll</b> winks\rnote the rain stops\r")
        for player in players:
            player.sees("the rain stops", "#log")
        assert "the <b>troll</b> winks" in bran.text("#log") and "winks" not in ansel.page.content()
        assert "the rain stops" in bran.text("#spoken")

        bran.page.reload()
        bran.sees("Bran", "#seat")
        gm.type(QUIT)
        assert gm.ends() == 0 and b"Traceback" not in gm.written
    ansel.page.get_by_text("connection to the table is lost").wait_for()

    with RealTerminal("play", folder) as gm:
        bran.terminal = ansel.terminal = gm
        assert start_phones(gm, "phones") == link
        gm.sees("●Bran ●Ansel")
        gm.type("note a week later\r")
        ansel.sees("a week later", "#log")
        assert (ansel.text("#seat"), ansel.text("#lost")) == ("Ansel", "")
        gm.type("phones off\r")
        ansel.sees("closed this link", "#lost")
    assert bran.errors == ansel.errors == []


def test_every_part_fits_and_every_target_is_large_enough(browser, tmp_path):
    long_name = "Wilhelmina" * 5
    folder = stage(tmp_path / "Ford", *CAMPAIGN, f"pc {long_name}: {'Lore' * 12} Good", f"note {'x' * 300}")
    with RealTerminal("play", folder) as gm:
        link = start_phones(gm)
        ansel, television = Player(browser, gm, link), Player(browser, gm, link, TELEVISION)
        asked = []
        ansel.page.on("request", lambda request: asked.append(request.url))
        ansel.page.reload()
        ansel.sees("Take a seat")
        assert ansel.page.evaluate(MISFITS) == []
        ansel.sit_as("Ansel")
        gm.type("roll Ansel Staff\r")
        ansel.tap_dice("+-")
        for tab in ("Sheet", "Table", "Log", "Story", "Propose"):
            ansel.tap(tab, "nav")
            ansel.sees("A roll" if tab == "Propose" else "")
            assert ansel.page.evaluate(MISFITS) == [], tab
        assert not re.search(r"- (button|textbox)$", ansel.page.locator("body").aria_snapshot(), re.M)
        assert all(url.startswith(link) for url in asked)

        television.sees("Rolling Ansel")
        assert television.page.evaluate(MISFITS) == [] and not television.text("#sheet")
        assert television.page.locator("#log").is_visible() and television.page.locator("#party").is_visible()
    assert ansel.errors == television.errors == []


def test_a_phone_that_was_locked_catches_up_and_keeps_what_was_typed(browser, tmp_path):
    def lock(hidden):
        bran.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    with RealTerminal("play", stage(tmp_path / "Ford", *CAMPAIGN)) as gm:
        bran = Player(browser, gm, start_phones(gm)).sit_as("Bran")
        bran.tap("Propose", "nav")
        bran.page.get_by_label("A line for the notes").fill("we owe the ferryman")
        lock(True)
        gm.sees("○Bran")
        gm.type("wound Bran hurt\r")
        lock(False)
        bran.sees("−1 Hurt", "#sheet")
        bran.tap("Propose", "#note")
        gm.sees("we owe the ferryman")
        bran.page.get_by_label("A line for the notes").fill("we owe the ferryman")
        bran.tap("Propose", "#note")
        bran.sees("The GM has that already", "#error")
    assert bran.errors == []
