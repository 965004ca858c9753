"""`odds` against icepool, with the dice tables written out afresh from the rules."""

import icepool
import pytest


def _table(die, rows):
    return die.map({total: result for result, totals in enumerate(rows, -4) for total in totals})


def _spans(*bounds):
    return [range(low, high + 1) for low, high in bounds]


DICE = {
    "4dF": 4 @ icepool.Die([-1, 0, 1]),
    "3d6": _table(
        3 @ icepool.d6,
        _spans((3, 4), (5, 5), (6, 7), (8, 9), (10, 11), (12, 13), (14, 15), (16, 16), (17, 18)),
    ),
    "d100": _table(
        icepool.d100,
        _spans((1, 1), (2, 6), (7, 18), (19, 38), (39, 62), (63, 82), (83, 94), (95, 99), (100, 100)),
    ),
}


def chance(event):
    return pytest.approx(float(event.probability(True)))


def spread(die):
    return pytest.approx([float(each) for each in die.probabilities()])


@pytest.fixture(params=DICE)
def dice(gm, request):
    gm(f"rule dice {request.param}", "pc Ann: Sword Good", "pc Ben: Sword Poor", "npc Orc: Sword Fair")
    return DICE[request.param]


def test_a_single_roll_agrees_with_icepool(gm, dice):
    for name, difficulty in (("Terrible", -3), ("Fair", 0), ("Superb", 3), ("Legendary+2", 6)):
        facts = gm.facts(f"odds roll Ann Sword vs {name}")
        assert facts["chance"] == chance(dice + 1 >= difficulty)
        assert list(facts["results"].values()) == spread(dice)


def test_an_opposed_roll_agrees_with_icepool(gm, dice):
    facts = gm.facts("wound Orc Hurt", "odds roll Ann Sword vs Orc")
    assert facts["chance"] == chance(dice + 1 > dice - 1)
    assert facts["stakes"]["Orc wins"] == chance(dice + 1 < dice - 1)
    assert list(facts["results"].values()) == spread(dice - dice)


def test_an_opposed_roll_with_a_minimum_agrees_with_icepool(gm, dice):
    wins = icepool.map(lambda ann, orc: ann > orc and ann >= 2, dice + 1, dice)
    assert gm.facts("odds roll Ann Sword vs Orc min=Great")["chance"] == chance(wins)


def test_a_group_is_charted_by_how_many_succeed(gm, dice):
    best = icepool.highest(dice + 1, dice - 2)
    facts = gm.facts("odds roll party Sword vs Good")
    assert facts["chance"] == chance(best >= 1)
    assert list(facts["results"].values()) == spread(
        icepool.map(lambda one, other: one + other, dice + 1 >= 1, dice - 2 >= 1)
    )


def test_the_wounds_of_an_exchange_agree_with_icepool(gm, dice):
    hurts = icepool.map(lambda ann, orc: ann >= -2 and ann - orc - 1 in (3, 4), dice + 1, dice)
    assert gm.facts("odds attack Ann Sword vs Orc")["stakes"]["Orc Hurt"] == chance(hurts)


def test_treatment_agrees_with_icepool(gm, dice):
    facts = gm.facts("wound Ben Hurt", "odds heal Ben by Ann Sword")
    assert facts["stakes"]["heals 3 levels"] == chance(dice + 1 >= 3)


def test_a_roll_of_the_situation_is_charted_by_level(gm):
    assert gm.facts("odds roll Good")["results"]["Good"] == pytest.approx(19 / 81)


def test_a_whole_partys_roll_has_odds_however_many_they_are(gm):
    gm("pc Scout x6: Perception Good", "wound Scout 1 Hurt", "effect Scout 2 unconscious")
    facts = gm.facts("odds roll Scout* Perception vs Great")
    assert facts["results"]["5 of 5"] == pytest.approx(15 / 81 * (31 / 81) ** 4)
    assert facts["chance"] == pytest.approx(1 - 66 / 81 * (50 / 81) ** 4)
