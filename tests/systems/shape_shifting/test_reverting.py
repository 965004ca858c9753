import pytest


@pytest.fixture(autouse=True)
def reverting(gm):
    gm("set Ulf: form bear", "revert Ulf dice=0")


def test_reverting_is_the_same_task(gm):
    assert "back in human form" in gm("shift dice=3").text
    assert gm.show("Ulf")["form"] == "human"


def test_one_who_keeps_their_identity_tries_again_in_an_hour(gm):
    gm("shift dice=-4,1")
    assert "day 1 at 09:01:10" in gm.refuses("revert Ulf")
    assert gm.facts("advance 1h", "revert Ulf dice=1")["success"]


@pytest.mark.parametrize(("die", "days"), [(0, 1), (-2, 3)])
def test_identity_is_lost_for_a_day_for_each_level_missed(gm, die, days):
    gm(f"shift dice=-4,{die}", f"advance {days * 86400 - 1}s")
    assert "lost their identity" in gm.refuses("revert Ulf")
    assert gm.facts("advance 1s", "revert Ulf dice=1")["success"]


def test_the_health_roll_comes_before_the_will_roll(gm):
    gm("set Ulf: strain 1", "shift dice=-4,-4,4")
    assert gm.show("Ulf")["conditions"] == ["unconscious"]


@pytest.mark.parametrize(("form", "conditions"), [("human", []), ("owl", ["identity-lost"])])
def test_identity_comes_back_with_ones_own_form(gm, form, conditions):
    gm("shift dice=-4,-2", f"set Ulf: form {form}")
    assert gm.show("Ulf")["conditions"] == conditions
