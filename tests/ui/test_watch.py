import re

from fudgetui.ui.keys import ACTIONS
from tests.ui.piloting import piloted, watching

SECRETS = (
    "pc Mira: Willpower Good",
    "npc Orc: Skullduggery Superb",
    "npc Turncoat: Axe Fair",
    "secret npc Assassin: Stealth Great",
    "secret note the elder is a vampire",
    "secret effect Mira Cursed -1",
    "secret remind 1h ambush",
    "roll Orc Skullduggery",
    "note blunder",
    "undo",
    "wound Orc 1",
    "amend wound Mira 1",
    "hide Turncoat",
    "fight Mira, Orc, Assassin dice=+2,0,+4",
)
LEAKS = "Skullduggery|Turncoat|Assassin|vampire|Cursed|ambush|blunder|Undid|Amended|hidden|#|×"


@piloted
async def test_no_key_shows_the_players_a_secret_an_entry_number_or_a_correction(gm):
    gm(*SECRETS)
    every_key = {key for action in ACTIONS if action.id != "quit" for key in action.keys.split(",")}
    async with watching(gm.folder, size=(200, 60)) as seat:
        assert "Mira takes a Scratch" in seat.text("log") and "Orc takes" not in seat.text()
        for key in (*sorted(every_key), "1", "enter"):
            await seat.press(key)
            assert not re.search(LEAKS, seat.text()), key
            assert not re.search(r"\d +\d\d:\d\d", seat.text("log"))
            assert not seat.screen.is_modal
    assert len(gm.journal) == len(SECRETS)


@piloted
async def test_it_follows_the_writer_and_takes_back_what_is_undone_or_hidden(gm):
    gm("pc Mira: Willpower Good", "npc Spy: Axe Fair")
    async with watching(gm.folder) as seat:
        gm("note a bell tolls")
        await seat.sees("a bell tolls")
        gm("undo", "hide Spy", "note silence")
        await seat.sees("silence")
        assert not re.search("bell|Spy", seat.text())
