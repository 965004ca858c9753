"""A note keeps its typed words, and its subject, when `amend` corrects the subject's name."""

import pytest

from fudgetui.memory.chronicle import read_afresh
from fudgetui.memory.linking import Links
from fudgetui.memory.mentions import writings
from fudgetui.store.layout import story_cache


@pytest.mark.parametrize(
    ("verb", "old", "new", "words"),
    [
        ("person", "Widow Tansy", "Widow Tansey", "Tansy"),
        ("pc", "Aldith", "Aldyth", "Aldith"),
        ("go to", "Dunmarrow", "Dunmorrow", "Dunmarrow"),
        ("thread", "The Glass Orchard", "The Glass Grove", "the glass orchard"),
    ],
)
def test_notes_stay_through_reopening_a_lost_cache_and_undo(gm, verb, old, new, words):
    notes = [f"we hear of {words}", f"{words} is cursed", f"we fear {words}"]
    gm(f"note {notes[0]}", f"{verb} {old}", f"secret note {notes[1]}", f"note {notes[2]}")
    gm(*["note it rains"] * 25, f"amend 2 {verb} {new}", *["note it rains"] * 25)
    assert gm.show(new)["notes"] == notes
    gm.reopen()
    assert gm.show(new)["notes"] == notes
    gm.reopen()
    story_cache(gm.folder).unlink()
    gm.reopen()
    assert gm.show(new)["notes"] == notes and "cursed" not in gm.players_see()
    gm("undo 26")
    assert gm.show(old)["notes"] == notes
    gm("redo")
    assert gm.show(new)["notes"] == notes


def test_they_stay_through_later_amendments(gm):
    gm("place Mill", "place Dunmarrow", "note Dunmarrow burns", "amend 2 place Saltmere")
    gm("note Saltmere floods", "note Dunmarrow is no name now", "amend 2 place Harrow")
    gm("amend 1 note no mill", "amend 3 note Dunmarrow burned")
    assert gm.show("Harrow")["notes"] == ["Dunmarrow burned", "Saltmere floods"]


def test_a_name_that_passes_to_another_leaves_its_notes_behind(gm):
    gm("npc Orc x2", "npc Orc x2", "note Orc 1 snores", "note Orc 3 sings", "amend 1 npc Goblin x2")
    assert gm.show("Goblin 1")["notes"] == ["Orc 1 snores"] and gm.show("Orc 1")["notes"] == ["Orc 3 sings"]


def test_a_note_from_before_the_subject_stays_through_a_rename(gm):
    gm("note we hear of Saltmere", "place Saltmere", "rename Saltmere to Harrow")
    assert gm.show("Harrow")["notes"] == ["we hear of Saltmere"]


@pytest.mark.parametrize(
    "lines",
    [
        ["person Tansy", "note Tansy lied", "hide Tansy", "amend 1 person Mabel"],
        ["person Tansy", "note Tansy lied", "amend 1 person Mabel", "hide Mabel"],
        ["secret person Tansy", "note Tansy lied", "amend 1 secret person Mabel"],
    ],
)
def test_a_note_about_a_hidden_one_stays_hidden(gm, lines):
    gm(*lines)
    assert "lied" not in gm.players_see() and gm.show("Mabel")["notes"] == ["Tansy lied"]


@pytest.mark.parametrize(("first", "linked"), [("person Tansy", 1), ("secret person Tansy", 0)])
def test_the_players_get_no_link_from_a_name_that_they_were_not_told(gm, first, linked):
    gm("note we hear of Tansy", first, f"amend 2 {first.replace('Tansy', 'Mabel')}")
    gm("reveal Mabel" if "secret" in first else "note it rains")
    shelves = read_afresh(gm.table.history, gm.game, "players", None)
    assert len(Links(gm.game, shelves).notes(1, shelves.all(writings(1)))) == linked
