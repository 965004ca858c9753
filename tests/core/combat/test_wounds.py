import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann: Climbing Fair")


def track(gm):
    return list(gm.show("Ann")["wounds"].values())


@pytest.mark.parametrize(
    ("points", "wound", "penalty"),
    [
        *((points, "scratch", 0) for points in (1, 2)),
        *((points, "hurt", -1) for points in (3, 4)),
        *((points, "very_hurt", -2) for points in (5, 6)),
        *((points, "incapacitated", -2) for points in (7, 8)),
        *((points, "near_death", -2) for points in (9, 40)),
    ],
)
def test_damage_gives_a_wound_and_its_penalty(gm, points, wound, penalty):
    assert gm.facts(f"wound Ann {points}")["wound"] == wound
    assert gm.show("Ann")["penalty"] == penalty


def test_a_wound_whose_boxes_are_full_takes_the_next_open_box_up(gm):
    gm("wound Ann Hurt", *["wound Ann Scratch"] * 3)
    assert gm("wound Ann 1").text == "Ann is Very Hurt (damage 1; no Scratch box left)"
    assert gm.pane("party") == ["Ann ■■■ ■ ■ □ □ −2 Very Hurt"]


def test_the_boxes_are_a_house_rule(gm):
    gm("rule wound-boxes 1,2,1,1,1", "wound Ann Hurt", "wound Ann Hurt")
    assert gm.pane("party") == ["Ann □ ■■ □ □ □ −1 Hurt"]


def test_the_boxes_are_set_by_hand(gm):
    gm("wound Ann Very Hurt", "set Ann: scratches 2, hurt 1, very hurt 0")
    assert track(gm) == [2, 1, 0, 0, 0]


def test_a_wound_wakes_a_sleeper(gm):
    assert gm.facts("sleep Ann", "wound Ann 1", "show Ann")["conditions"] == []


def test_near_death_stops_the_clock_in_an_hour_and_leaves_death_to_the_gm(gm):
    gm("wound Ann Near Death")
    assert gm.facts("advance 5h")["stopped"] and gm.view().clock == "Day 1 09:00"
    (question,) = gm.view().panels
    assert [choice.line for choice in question.choices] == ["effect Ann dead", "end Ann dying"]
    assert set(gm.show("Ann")["conditions"]) == {"unconscious", "dying", "incapacitated"}


@pytest.mark.parametrize(("answer", "left"), [("effect Ann dead", "dead"), ("end Ann dying", "unconscious")])
def test_either_answer_closes_the_question(gm, answer, left):
    gm("wound Ann Near Death", "advance 1h", answer)
    assert gm.view().panels == ()
    assert gm.show("Ann")["conditions"] == [left, "incapacitated"]


def test_the_hour_is_set_by_hand(gm):
    gm("wound Ann Near Death", "effect Ann dying for=3h", "advance 5h")
    assert gm.view().clock == "Day 1 11:00"


def test_the_question_waits_for_an_absent_player(gm):
    assert not gm.facts("wound Ann Near Death", "away Ann", "advance 5h")["stopped"]
    gm("back Ann")
    assert gm.view().panels[0].title == "Does Ann die?"


def test_clearing_the_box_brings_them_round(gm):
    assert gm.facts("set Ann: near death 1", "set Ann: near death 0", "show Ann")["conditions"] == []


@pytest.mark.parametrize("fall", ["wound Ann Near Death", "fatigue Ann +9"])
def test_one_who_is_not_dead_after_all_is_still_unconscious(gm, fall):
    conditions = gm.facts(fall, "effect Ann dead", "end Ann dead", "show Ann")["conditions"]
    assert "unconscious" in conditions
    assert not {"dead", "dying"} & set(conditions)
    assert "unconscious" not in gm("effect Ann dead", "remove Ann").text
