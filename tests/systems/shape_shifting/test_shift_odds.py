from fractions import Fraction
from functools import cache

import pytest

FUDGE = dict(
    zip(range(-4, 5), (Fraction(ways, 81) for ways in (1, 4, 10, 16, 19, 16, 10, 4, 1)), strict=True)
)
THREE_D6 = dict(
    zip(range(-4, 5), (Fraction(ways, 216) for ways in (4, 6, 25, 46, 54, 46, 25, 6, 4)), strict=True)
)


def finishes(lead, points=0, strain=0, boxes=6, wound=0, aspects=None, dice=FUDGE):
    """Exact, and written from the rulings alone. `lead` is the skill's level over the difficulty."""

    @cache
    def chance(points, harm):
        if points >= 5:
            return 1
        # Past a full track, each point marks the next wound box from Hurt up.
        if harm == (9 if aspects is not None else boxes + 5 + wound):
            return 0
        strained = 0 if aspects is not None or harm < boxes - 2 else -1 if harm < boxes else -2
        level = lead + min(strained, wound)
        onward = standing_still = 0
        for natural, p in dice.items():
            if natural == -4:
                continue
            failed = level + natural < 0
            for second, q in dice.items() if natural == 4 else [(None, 1)]:
                gain = max(level + natural, 0) + (0 if second is None else max(level + second, 0))
                worse = harm + failed
                if (gain, worse) == (0, harm):
                    standing_still += p * q
                else:
                    onward += p * q * chance(points + gain, worse)
        return onward / (1 - standing_still)

    return chance(points, strain if aspects is None else aspects)


def exactly(chance):
    return pytest.approx(float(chance), abs=1e-12)


@pytest.mark.parametrize(
    ("sheet", "turn", "expected"),
    [
        ("Shape-shifting Fair", "", {"lead": 2}),
        ("Shape-shifting Superb", "", {"lead": 5}),
        ("Shape-shifting Terrible", "", {"lead": -1}),
        ("totem Bear, shift points 3", "", {"lead": 3, "points": 3}),
        ("Shape-shifting Poor, strain 3", "", {"lead": 0, "strain": 3}),
        ("Shape-shifting Poor, Health Terrible", "", {"lead": 0, "boxes": 3}),
        ("hurt 1", "", {"lead": 2, "wound": -1}),
        ("Shape-shifting Fair", "-1 vs Legendary", {"lead": -5}),
    ],
)
def test_the_chance_that_a_change_under_way_finishes(gm, sheet, turn, expected):
    gm("shift Ulf bear dice=0", f"set Ulf: {sheet}")
    assert gm.facts(f"odds shift Ulf {turn}")["chance"] == exactly(finishes(**expected))


def test_a_change_not_yet_begun_must_be_induced_first(gm):
    facts = gm.facts("odds shift Ulf bear")
    assert facts["chance"] == exactly(Fraction(50, 81) * finishes(2))
    assert facts["stakes"]["not induced"] == exactly(Fraction(31, 81))
    assert gm.facts("set Ulf: form bear", "odds revert Ulf auto")["chance"] == facts["chance"]


def test_the_odds_follow_the_tables_dice(gm):
    gm("rule dice 3d6")
    expected = Fraction(135, 216) * finishes(2, dice=THREE_D6)
    assert gm.facts("odds shift Ulf bear")["chance"] == exactly(expected)


def test_the_full_moon_counts_in_every_turn(gm):
    gm("pc Varg: fault Werewolf", "advance 20d dice=0")
    assert gm.facts("odds shift")["chance"] == exactly(finishes(1, boxes=5))


def test_a_kitsune_fails_at_its_ninth_aspect(gm):
    gm("pc Yuki: gift Kitsune", "shift Yuki dice=2", "set Yuki: aspects 6")
    assert gm.facts("odds shift")["chance"] == exactly(finishes(0, aspects=6))


@pytest.mark.parametrize("auto", ["", "auto"])
def test_the_odds_of_resisting_count_the_change_that_follows(gm, auto):
    facts = gm.facts(f"odds resist Ulf frog {auto}")
    assert facts["chance"] == exactly(Fraction(50, 81))
    assert facts["stakes"]["changed"] == exactly(Fraction(31, 81) * finishes(2))


def test_a_bonus_that_the_induction_uses_up_does_not_help_the_turns(gm):
    gm("set Ulf: PSI Great, Higher Math Superb")
    bonus = gm.facts("psi Ulf Higher Math trait=Shape-shifting dice=1")["bonus"]
    induced = sum(chance for natural, chance in FUDGE.items() if natural + bonus >= 0)
    assert bonus > 0
    assert gm.facts("odds shift Ulf bear")["chance"] == exactly(induced * finishes(2))
