import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann: Stamina Mediocre, Climbing Fair", "pc Ben")


def test_each_level_lowers_health_and_nothing_else(gm):
    gm("fatigue Ann +2")
    sheet = gm.show("Ann")
    assert (sheet["traits"], sheet["penalty"], sheet["conditions"]) == ({"Stamina": -3, "Climbing": 0}, 0, [])
    assert gm.facts("roll Ann Health dice=0")["rolled"] == -3


@pytest.mark.parametrize(
    "lines",
    [
        ["fatigue Ann +3"],
        ["set Ann: fatigue 3"],
        ["fatigue Ann +2", "effect Ann Poison -1 trait=Stamina"],
        ["fatigue Ann +2", "set Ann: Stamina Poor"],
        ["effect Ann Tough +1 trait=Stamina", "fatigue Ann +3", "end Ann Tough"],
    ],
)
def test_health_below_terrible_is_unconsciousness_which_is_rest(gm, lines):
    assert "collapses" in gm(*lines).text
    assert "unconscious" in gm.refuses("roll Ann Climbing")
    assert "no longer unconscious" in gm("advance 2h").text


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["advance 8h"], 2),
        (["rest Ann 1h59m"], 2),
        (["rest Ann 2h"], 1),
        (["sleep Ann 4h"], 0),
        (["rest Ann 1h", "advance 5h", "sleep Ann 1h"], 1),
        (["rest Ann", "roll Ben Climbing time=2h dice=0"], 1),
        (["rest Ann", "roll Ann Climbing dice=0", "advance 2h"], 2),
        (["sleep Ann", "wake Ann", "advance 2h"], 2),
        (["fatigue Ann -5"], 0),
    ],
)
def test_two_hours_of_rest_bring_back_a_level(gm, lines, left):
    assert gm.facts("fatigue Ann +2", *lines, "show Ann")["fatigue"] == left


def test_the_length_of_rest_is_a_house_rule(gm):
    assert gm.facts("rule fatigue-rest 30m", "fatigue Ann +2", "rest Ann 1h", "show Ann")["fatigue"] == 0


def test_the_sheet_says_how_much_rest_is_still_needed(gm):
    assert "1 (one back after 30 min of rest)" in gm("fatigue Ann +1", "rest Ann 90m", "show Ann").text


def test_a_party_wakes_in_one_line(gm):
    assert gm("sleep party 8h").text.splitlines() == [
        "Ann and Ben sleep for 8 h",
        "Ann and Ben wake",
        "After 8 h, it is day 1 at 16:00",
    ]


def test_a_stopped_sleep_goes_on_for_those_who_stay_in_bed(gm):
    gm("fatigue party +2", "remind 2h a wolf howls", "sleep party 8h")
    assert "asleep 6 h" in gm.pane("party")[0]
    gm("wake Ben", "advance")
    assert [gm.show(name)["fatigue"] for name in ("Ann", "Ben")] == [0, 1]
    assert gm.show("Ann")["conditions"] == []


def test_only_force_wakes_the_unconscious(gm):
    gm("effect Ann unconscious")
    assert "not asleep" in gm.refuses("wake Ann")
    assert gm.facts("force wake Ann", "show Ann")["conditions"] == []


def test_the_dead_are_left_out_of_a_rest(gm):
    assert gm("effect Ann dead", "rest party").text == "Ben rests"
    assert "end Ann dead" in gm.refuses("rest Ann")
