import pytest


@pytest.mark.parametrize(
    ("sheet", "boxes"), [("Health Good", 6), ("scale +2", 8), ("scale -6", 3), ("fatigue 2", 6)]
)
def test_the_track_is_five_plus_health_plus_scale_from_the_sheet(gm, sheet, boxes):
    gm(f"set Ulf: {sheet}, form man-beast, strain 99")
    assert f"strain {boxes}/{boxes}" in gm.pane("party")[0]


@pytest.mark.parametrize(
    ("sheet", "penalty"),
    [
        ("strain 3", 0),
        ("strain 4", -1),
        ("strain 5", -1),
        ("strain 6", -2),
        ("strain 4, hurt 1", -1),
        ("strain 4, very hurt 1", -2),
        ("strain 6, hurt 1", -2),
    ],
)
def test_the_worse_of_strain_and_wounds_counts(gm, sheet, penalty):
    gm(f"set Ulf: {sheet}")
    assert gm.show("Ulf")["penalty"] == penalty


@pytest.mark.parametrize(("die", "out"), [(1, False), (0, True)])
def test_the_last_box_calls_for_a_health_roll_at_minus_two(gm, die, out):
    gm("shift Ulf bear dice=0", "set Ulf: strain 5", f"shift dice=-3,{die}")
    assert ("unconscious" in gm.show("Ulf")["conditions"]) == out


def test_each_point_past_a_full_track_is_a_hurt_so_strain_can_kill(gm):
    gm("shift Ulf bear dice=0", "set Ulf: strain 5", "shift dice=-4,4")
    sheet = gm.show("Ulf")
    assert list(sheet["wounds"].values()) == [0, 1, 1, 1, 1]
    assert "dying" in sheet["conditions"]


def test_an_unconscious_shifter_keeps_their_turn_and_goes_on_rolling(gm):
    gm("pc Kara", "shift Ulf bear dice=0", "effect Ulf unconscious", "fight Kara, Ulf dice=1,0")
    assert gm.facts("next")["turn"] == "Ulf"
    assert gm.facts("shift dice=3")["state"] == "done"


@pytest.mark.parametrize(("rule", "left"), [("note none", 2), ("rule strain-rest 10m", 1)])
def test_only_rest_clears_strain(gm, rule, left):
    gm(rule, "set Ulf: strain 4", "advance 2h", "rest Ulf 30m")
    assert gm.show("Ulf")["strain"] == left


def test_the_first_box_to_clear_wakes_the_shifter(gm):
    gm("shift Ulf bear dice=0", "set Ulf: strain 1", "shift dice=-4,-4", "advance 15m")
    assert (gm.show("Ulf")["strain"], gm.show("Ulf")["conditions"]) == (5, [])


def test_strain_calls_for_no_concentration_roll(gm):
    gm("set Ulf: Create Image Superb", "cast Ulf Create Image Fair maintain dice=0", "shift Ulf bear dice=2")
    assert "makes 1 roll" in gm.refuses("shift dice=-3,0")


def test_the_players_are_not_told_the_size_of_a_foes_track(gm):
    gm("npc Orc: strain 2")
    assert gm.pane("party", "players")[-1].endswith("strain 2")
