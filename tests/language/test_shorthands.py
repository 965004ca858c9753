"""A shorthand does what its full line does."""

import pytest

from fudgetui.language.help import shorthands_of

TABLE = ("pc Ann: Sword Good", "pc Bo", "npc Orc: Axe Good")
# What was played before, the shorthand, and the full line.
PAIRS = [
    ("kill Bo", "revive Bo", "end Bo dead"),
    ("ko Bo", "revive Bo", "end Bo unconscious"),
    ("effect Bo dying", "stabilize Bo", "end Bo dying"),
    ("curse party", "uncurse Ann, Bo", "end Ann, Bo cursed"),
    ("secret curse Bo", "uncurse Bo", "end Bo cursed"),
]


def done_by(gm, line):
    text, state = gm(line).text, gm.game.state
    gm("undo")
    return text, state


@pytest.mark.parametrize(("before", "short", "full"), PAIRS)
def test_one_that_leaves_an_effect_unsaid_finds_it_on_the_character(gm, before, short, full):
    gm(*TABLE, before)
    assert done_by(gm, short) == done_by(gm, full)


def test_one_that_ends_an_effect_says_when_it_is_not_there(gm):
    gm(*TABLE)
    assert "“cursed” is not an effect on them" in gm.refuses("uncurse Bo")


def test_every_word_for_an_attack_takes_vs(gm):
    gm(*TABLE)
    words = shorthands_of(gm.table.language, "attack")["attack"]
    done = [done_by(gm, f"{word} Orc vs Ann dice=+2,0") for word in ("attack", *words)]
    assert words and done == done[:1] * len(done)
