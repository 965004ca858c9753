import pytest

from fudge_rules.core.characters import Roster
from fudgetui.table.verbs.importing import ImportWish
from fudgetui.ui.dialogs.importing import ImportScreen
from tests.ui.dialogs.host import typing, visit


def kinds(table):
    return {who.name: who.kind for who in table.game[Roster].characters}


def test_a_paste_is_shown_with_what_was_not_understood_and_comes_in_as_chosen(gm):
    seen = visit(lambda: ImportScreen(gm.table, "Ulf\nSword: Good\nsome stray words"), "right", "enter")
    assert "1 character · 1 not understood" in seen.words
    assert "some stray words ✗ is not a trait" in seen.words
    assert seen.words.index("Ulf") < seen.words.index("stray") < seen.words.index("Sword Good")
    assert seen.result.entry == 1
    assert kinds(gm.table) == {"Ulf": "npc"}


@pytest.mark.parametrize(("key", "names"), [("u", ["Mira"]), ("a", ["Mira 2"])])
def test_a_namesake_waits_for_update_or_add(table, key, names):
    seen = visit(lambda: ImportScreen(table, "Mira\nSword: Poor"), "enter", key)
    assert "Press u to update" in seen.words
    assert seen.result.facts["imported"] == names


def test_what_the_command_said_is_not_asked_again(table, tmp_path):
    (file := tmp_path / "[foes].txt").write_text("Mira\nSword: Poor")
    seen = visit(lambda: ImportScreen(table, ImportWish(file, "add", "npc", hidden=False)), "enter")
    assert "Import [foes].txt" in seen.shown
    assert kinds(table)["Mira 2"] == "npc"


def sheets(table):
    return {who.name: {t.name: t.level for t in who.traits} for who in table.game[Roster].characters}


def test_a_doubtful_line_stands_beside_what_was_made_of_it(gm):
    seen = visit(lambda: ImportScreen(gm.table, "Ulf\nAxe: Good to Superb"), "down")
    assert " ".join(seen.selected.split()).count("Line 2 Axe: Good to Superb → Axe Great") == 1
    assert "1 to check" in seen.words
    assert not len(gm.journal)


def test_a_line_is_changed_and_another_dropped(gm):
    text = "Ulf\nAxe: Gud\nBow: Poor to Great\nLie: Fair"
    keys = ("down", "c", typing("Axe: Good"), "enter", "down", "d", "enter")
    seen = visit(lambda: ImportScreen(gm.table, text), *keys)
    assert "everything understood" in seen.words
    assert sheets(gm.table) == {"Ulf": {"Axe": 1, "Lie": 0}}


def test_a_character_is_merged_into_another_which_is_renamed(gm):
    text = "Ulf\nAxe Good\n\nIn the woods\nTracking Great"
    keys = ("down", "down", "m", "enter", "r", typing("Ulf Ek"), "enter", "enter")
    visit(lambda: ImportScreen(gm.table, text), *keys)
    assert sheets(gm.table) == {"Ulf Ek": {"Axe": 1, "Tracking": 2}}


def test_any_line_can_be_changed_among_all_lines(gm):
    keys = ("l", "down", "down", "c", typing("Axe Poor"), "enter", "enter")
    visit(lambda: ImportScreen(gm.table, "Ulf\nAxe Good"), *keys)
    assert sheets(gm.table) == {"Ulf": {"Axe": -2}}


def test_a_dropped_character_is_not_imported_until_that_is_undone(gm):
    seen = visit(lambda: ImportScreen(gm.table, "Ulf\nAxe Good"), "d", "enter")
    assert "No character is left" in seen.words
    visit(lambda: ImportScreen(gm.table, "Ulf\nAxe Good"), "d", "z", "enter")
    assert sheets(gm.table) == {"Ulf": {"Axe": 1}}


def test_a_file_that_cannot_be_read_says_why_and_writes_nothing(gm, tmp_path):
    wish = ImportWish(tmp_path / "lost.csv", None, "pc", hidden=False)
    seen = visit(lambda: ImportScreen(gm.table, wish), "enter")
    assert "Nothing was imported There is no file" in seen.words
    assert seen.result is None
    assert not len(gm.journal)


@pytest.mark.parametrize(("keys", "hidden"), [((), ["Ulf"]), (("s",), []), (("s", "s"), ["Ulf"])])
def test_an_npc_arrives_hidden_unless_a_key_shows_them(gm, keys, hidden):
    seen = visit(lambda: ImportScreen(gm.table, "Ulf\nSword: Good"), "right", *keys, "enter")
    assert "NPCs arrive" in seen.words
    assert seen.result.facts["hidden"] == hidden
