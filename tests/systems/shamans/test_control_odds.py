from functools import cache

import icepool
import pytest

FUDGE = 4 @ icepool.Die([-1, 0, 1])
THREE_D6 = (3 @ icepool.d6).map(
    dict(zip(range(3, 19), [-4, -4, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 4, 4], strict=True))
)


@cache
def services(lead, bonus=0, dice=FUDGE, head_start=0):
    """The contest as icepool sees it, written from the rulings. A loss is no services."""
    gap = dice - dice

    def play(bonus, margin):
        if abs(margin) >= 3:
            return "over", max(margin - 2, 0)
        if margin > 0:
            return "open", 0 if bonus < 0 else bonus + 1
        if margin < 0:
            return "open", 0 if bonus > 0 else bonus - 1
        return "open", bonus

    def step(state, number):
        if state == "over":
            return state, number
        edge = lead + head_start if state == "first" else lead
        return gap.map(lambda by: play(number, edge + number + by))

    return icepool.Die([("first", bonus)]).map(step, star=True, repeat="inf").marginals[1]


def assert_agrees(facts, expected):
    assert facts["chance"] == pytest.approx(float(1 - expected.probability(0)), abs=1e-12)
    assert facts["services"] == pytest.approx(float(expected.mean()), abs=1e-12)
    assert facts["results"]["1 service"] == pytest.approx(float(expected.probability(1)), abs=1e-12)
    assert sum(facts["results"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("power", "lead"), [("Poor", 4), ("Good", 1), ("Great", 0), ("Superb", -1), ("Legendary+1", -3)]
)
def test_icepool_agrees_at_each_level_gap(gm, power, lead):
    assert_agrees(gm.facts(f"set Gale: Power {power}", "odds control Bob Gale"), services(lead))


@pytest.mark.parametrize(("dice", "bonus"), [("2,0", 2), ("-2,2", -2)])
def test_icepool_agrees_on_pressing_and_after_it(gm, dice, bonus):
    gm(f"control Bob Gale dice={dice}")
    assert_agrees(gm.facts("odds press"), services(1, bonus))
    assert_agrees(gm.facts("press", "odds control"), services(1, bonus))


def test_icepool_agrees_under_3d6(gm):
    gm("rule dice 3d6")
    assert_agrees(gm.facts("odds control Bob Gale"), services(1, dice=THREE_D6))
    assert_agrees(gm.facts("control Bob Gale dice=2,0", "odds press"), services(1, 2, THREE_D6))


def test_a_wound_counts_in_every_round(gm):
    assert_agrees(gm.facts("wound Bob Hurt", "odds control Bob Gale auto"), services(0))


def test_a_bonus_that_one_roll_uses_up_counts_in_the_first_round_only(gm):
    gm("set Bob: PSI Great, Higher Math Superb")
    bonus = gm.facts("psi Bob Higher Math trait=Willpower dice=1")["bonus"]
    assert bonus > 0
    assert_agrees(gm.facts("odds control Bob Gale"), services(1, head_start=bonus))


@pytest.mark.parametrize(("dice", "chance", "mean"), [("3,0", 1, 2), ("-4,0", 0, 0)])
def test_a_claim_is_certain(gm, dice, chance, mean):
    facts = gm.facts(f"control Bob Gale dice={dice}", "odds claim")
    assert (facts["chance"], facts["services"]) == (chance, mean)


def test_the_chart_gathers_up_the_unlikely_tail(gm):
    results = gm.facts("odds control Bob Gale")["results"]
    assert len(results) < 10
    assert list(results)[-1].endswith("or more")


def test_a_whole_contests_odds_say_that_they_leave_out_real_dice(gm):
    assert "dice= not counted" in gm("odds control Bob Gale dice=+3,0").text
    assert "not counted" not in gm("odds secret control Bob Gale").text
