import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Ben: Herbs Fair")


def track(gm):
    return list(gm.show("Ann")["wounds"].values())


@pytest.mark.parametrize(
    ("wounds", "levels", "left"),
    [
        (["Scratch", "Hurt"], 1, [0, 0, 0, 0, 0]),
        (["Hurt", "Hurt", "Hurt"], 1, [0, 0, 0, 0, 0]),
        (["Very Hurt", "Very Hurt"], 1, [0, 1, 1, 0, 0]),
        (["Near Death", "Very Hurt"], 2, [0, 0, 1, 0, 0]),
    ],
)
def test_each_wound_heals_from_the_level_that_it_was_dealt_at(gm, wounds, levels, left):
    gm(*(f"wound Ann {wound}" for wound in wounds), f"heal Ann {levels}")
    assert track(gm) == left


@pytest.mark.parametrize(("dice", "healed"), [(-3, 0), (0, 0), (1, 1), (2, 2), (3, 3), (4, 3)])
def test_a_healers_roll_heals_a_level_for_each_step_above_fair(gm, dice, healed):
    assert gm.facts("wound Ann Near Death", f"heal Ann by Ben Herbs dice={dice}")["healed"] == healed
    assert track(gm).index(1) == 4 - healed
    assert ("dying" in gm.show("Ann")["conditions"]) == (healed == 0)


def test_a_healer_can_save_one_who_is_dying_of_no_wound(gm):
    assert "no longer dying" in gm("effect Ann dying", "heal Ann by Ben Herbs dice=+1").text


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["advance 30 days"], [1, 0, 1, 0, 0]),
        (["rest Ann 9m"], [1, 0, 1, 0, 0]),
        (["rest Ann 9m", "advance 1h", "rest Ann 1m"], [0, 0, 1, 0, 0]),
        (["rest Ann 1 week"], [0, 1, 0, 0, 0]),
        (["sleep Ann 2 weeks"], [0, 0, 0, 0, 0]),
        (["rest Ann 6 days", "wound Ann Hurt", "rest Ann 6 days"], [0, 1, 1, 0, 0]),
        (["rest Ann 6 days", "wound Ann Scratch", "rest Ann 1 day"], [0, 1, 0, 0, 0]),
    ],
)
def test_rest_heals_and_a_fresh_wound_starts_its_count_again(gm, lines, left):
    gm("wound Ann Scratch", "wound Ann Very Hurt", *lines)
    assert track(gm) == left


def test_the_rest_needed_is_a_house_rule_and_shows_on_the_sheet(gm):
    gm("rule healing-rest 2 days", "rule scratch-rest 1h", "wound Ann Scratch", "wound Ann Hurt")
    sheet = gm("rest Ann 20m", "show Ann").text
    assert "Scratches clear after 40 min of rest; a level heals after 1 day 23 h of rest" in sheet


def test_the_dead_and_the_unhurt_are_not_healed(gm):
    assert "no wounds" in gm.refuses("heal party 1")
    gm("wound party Hurt", "effect Ann dead")
    assert "Ann is dead" in gm.refuses("heal Ann by Ben Herbs")
    assert gm("heal party 1").text == "Ben heals 1 level, and is unwounded"
