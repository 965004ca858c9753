import re

from fudgetui.ui.dialogs.entry import EntryScreen
from fudgetui.ui.dialogs.sheet import SheetScreen
from tests.ui.dialogs.host import STILL_OPEN, visit


def test_a_sheet_shows_each_level_and_why_and_a_picked_trait_starts_its_roll(table):
    seen = visit(lambda: SheetScreen(table.game, 1), "s", "down", "enter")
    assert re.search(r"Sword \S+ Superb", seen.words)
    for text in (
        "Great +1 Blessed",
        "Scratch Hurt Very Hurt",
        "□ □ □ ■ □",
        "Every roll −1",
        "Gifts Second Sight",
    ):
        assert text in seen.words
    assert seen.result == "roll Mira Climbing "


def test_arrows_turn_to_the_next_sheet_whose_name_stays_as_typed(table):
    seen = visit(lambda: SheetScreen(table.game, 1), "right", "ctrl+e")
    assert "Wolf [totem] [/] · non-player character" in seen.shown
    assert "狼の霊" in seen.selected
    assert table.run(seen.result + "Bite Good").ok


def test_a_sheet_with_only_a_name_has_nothing_to_roll(gm):
    gm("npc Nobody")
    assert visit(lambda: SheetScreen(gm.game, 1), "x", "down", "enter").result is STILL_OPEN


def test_an_entry_shows_each_term_of_its_roll_and_offers_to_amend(table):
    seen = visit(lambda: EntryScreen(table.log, 5), "enter")
    assert "Typed roll Mira Swo vs Good dice=++0- Read as roll Mira Sword vs Good" in seen.words
    assert "Session 1, day 1 at 08:00" in seen.words
    assert "+2 Sword Great −1 Hurt +1 Blessed +1 dice [+ + 0 −] = +3 result Superb" in seen.words
    assert "vs +1 difficulty Good by +2 margin" in seen.words
    assert seen.result == "amend 5 roll Mira Sword vs Good"


def test_an_undone_entry_says_so_and_cannot_be_amended(gm):
    gm("secret note The well is cursed", "undo")
    seen = visit(lambda: EntryScreen(gm.table.log, 1), "enter")
    assert "Entry 1 · undone" in seen.shown
    assert "Secret Yes" in seen.words
    assert seen.result is STILL_OPEN


def test_an_amended_entry_offers_its_line_as_it_now_stands(gm, table):
    gm("amend 3 wound Mira Scratch")
    for number in (3, 6):
        seen = visit(lambda number=number: EntryScreen(table.log, number), "enter")
        assert seen.result == "amend 3 wound Mira Scratch"
