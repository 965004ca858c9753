import pytest


@pytest.fixture(autouse=True)
def induced(gm):
    gm("shift Ulf bear dice=0")


@pytest.mark.parametrize(
    ("die", "points", "strain", "state"),
    [(0, 2, 0, "open"), (-2, 0, 0, "open"), (-3, 0, 1, "open"), (3, 5, 0, "done"), (-4, 0, 5, "aborted")],
)
def test_a_turn_gains_its_margin_over_poor_in_ten_seconds(gm, die, points, strain, state):
    facts = gm.facts(f"shift dice={die}")
    assert (facts["points"], facts["state"], gm.show("Ulf")["strain"]) == (points, state, strain)
    assert gm.game.now == 8 * 3600 + 70


@pytest.mark.parametrize(("second", "points"), [(3, 5), (2, 4), (-4, 3)])
def test_a_natural_four_brings_a_second_roll_that_can_only_help(gm, second, points):
    reply = gm(f"shift vs Good dice=4,{second}")
    assert (reply.facts["points"], gm.show("Ulf")["strain"]) == (points, 0)
    assert "second roll" in reply.text


def test_there_is_no_second_roll_once_no_points_are_needed(gm):
    assert "makes 1 roll" in gm.refuses("shift dice=4,0")


def test_a_natural_minus_four_aborts_whatever_the_total_until_sunrise(gm):
    assert gm.facts("set Ulf: Shape-shifting Legendary+4", "shift dice=-4")["state"] == "aborted"
    assert gm.show("Ulf")["form"] == "human"
    assert "day 2 at 06:00" in gm.refuses("shift Ulf owl")


def test_auto_plays_the_turns_out(gm):
    assert gm.facts("shift auto dice=0,-3,0,0")["state"] == "done"
    assert (gm.show("Ulf")["form"], gm.show("Ulf")["strain"]) == ("bear", 1)


def test_a_change_cannot_be_turned_aside(gm):
    assert "cannot turn aside" in gm.refuses("shift Ulf owl")
    assert "already" in gm.refuses("resist Ulf frog")


def test_progress_shows_in_the_pane_the_panel_and_the_sheet(gm):
    gm("shift dice=0")
    gm.reopen()
    assert "shifting ●●○○○" in gm.pane("party")[0]
    assert (gm.view().panels[0].title, gm.view().step.line) == ("Ulf shifts to bear · turn 1", "shift Ulf")
    assert "Shifting: to bear form, 2 of 5 points" in gm("show Ulf").text


def test_the_gm_sets_the_points_by_hand(gm):
    assert gm.facts("set Ulf: shift points 4", "shift dice=-1")["state"] == "done"
    assert "not changing shape" in gm.refuses("set Ulf: shift points 1")


@pytest.mark.parametrize(
    "line",
    ["set Ulf: form bear", "set Ulf: form human", "unset Ulf: shift points", "effect Ulf dead", "remove Ulf"],
)
def test_a_change_can_be_ended_without_playing_it(gm, line):
    gm(line)
    assert gm.view().panels == ()


def test_with_two_changes_open_a_line_names_one(gm):
    gm("pc Kara", "resist Kara frog dice=0")
    assert "Ulf or Kara" in gm.refuses("shift")


def test_one_secret_turn_keeps_the_rest_and_the_form_secret(gm):
    last_seen = gm.view("players").panels
    gm("secret shift dice=0")
    assert gm.view("players").panels == last_seen
    gm("shift dice=1")
    assert "takes bear form" not in gm.players_see()
    assert "bear" not in gm.pane("party", "players")[0]


def test_the_journal_names_the_shifter_that_a_bare_shift_meant(gm):
    assert gm.journal[gm("shift").entry].steps[0].line == "shift Ulf"
