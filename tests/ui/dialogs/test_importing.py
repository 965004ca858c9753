import pytest

from fudge_rules.core.characters import Roster
from fudgetui.table.verbs.importing import ImportWish
from fudgetui.ui.dialogs.importing import ImportScreen
from tests.ui.dialogs.host import visit


def kinds(table):
    return {who.name: who.kind for who in table.game[Roster].characters}


def test_a_paste_is_shown_with_what_was_not_understood_and_comes_in_as_chosen(gm):
    seen = visit(lambda: ImportScreen(gm.table, "Ulf\nSword: Good\nsome stray words"), "right", "enter")
    assert "1 character · 1 not understood" in seen.words
    assert "“some stray words”" in seen.words
    assert "Ulf Sword Good" in seen.words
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


def test_a_file_that_cannot_be_read_says_why_and_writes_nothing(gm, tmp_path):
    wish = ImportWish(tmp_path / "lost.csv", None, "pc", hidden=False)
    seen = visit(lambda: ImportScreen(gm.table, wish), "enter")
    assert "Nothing was imported There is no file" in seen.words
    assert seen.result is None
    assert not len(gm.journal)
