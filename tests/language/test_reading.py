import pytest

from fudgetui.language.reading import Paraphrase


@pytest.fixture
def gm(gm):
    gm("pc Bran: Sword Great, Climbing Good", "npc Gob x5: Spear Fair", "secret npc Spy: Stealth Good")
    return gm


@pytest.mark.parametrize(
    ("line", "sentence", "seen_by"),
    [
        ("r bran climb great", "Bran rolls Climbing (Good) against Great", "players see it"),
        ("bran rolls swimming +1", "Bran rolls swimming (untrained, Poor) +1", "players see it"),
        (
            "bran attacks g1, g5",
            "Bran attacks Gob 1 and Gob 5: Sword (Great) against Spear (Fair) and Spear (Fair)",
            "players see it",
        ),
        ("roll g1 spear", "Gob 1 rolls Spear (Fair)", "players see part"),
        ("roll spy stealth", "Spy rolls Stealth (Good)", "only you see it"),
        ("note secret the hag lies", "Note: secret the hag lies", "only you see it"),
        ("secret note the hag lies", "Note: the hag lies", "only you see it"),
        ("remind 7:30 pm gate", "Reminder set for day 1 at 19:30: gate", "only you see it"),
        ("kill g4", "Gob 4 is dead", "players see it"),
        ("wait until dusk", "Advance to day 1 at 18:00", "players see it"),
        (
            "undo 2",
            "Take back 2 entries, #2 to #3, to just after #1, “pc Bran: Sword Great, Climbing Good”",
            "",
        ),
        ("rewind 0", "Put everything back to the start", ""),
    ],
)
def test_a_line_is_said_in_plain_words_with_who_would_see_it(gm, line, sentence, seen_by):
    assert gm.table.paraphrase(line) == Paraphrase(sentence, seen_by)
    assert len(gm.journal) == 3


@pytest.mark.parametrize("line", ["roll Bran", "undo 9", "heal Bran 1", "show Bran"])
def test_a_line_that_would_write_nothing_has_no_reading(gm, line):
    assert gm.table.paraphrase(line) is None


def test_a_name_is_not_taken_for_a_verb_with_an_ending(gm):
    gm("pc Ines: Sabre Good")
    assert gm.offered("Ines Cooking vs Fair")[0] == "roll Ines Cooking vs Fair"
