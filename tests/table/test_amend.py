import pytest

from fudge_rules.core.checks import Rolled


@pytest.fixture
def gm(gm):
    gm("pc Kara: Sword Good, Climbing Good, Create Image Great, fudge points 2", "npc Orc: Axe Fair")
    return gm


def rolls(gm):
    history = gm.table.history
    steps = history.steps(len(gm.journal))
    return [event for step in steps for event in history.events(step) if isinstance(event, Rolled)]


def test_a_mistake_five_commands_late_is_corrected_and_later_rolls_keep_their_dice(gm):
    gm("wound Kara Hurt", *["roll Kara Climbing"] * 5)
    before = rolls(gm)
    reply = gm("amend 3 wound Orc Hurt")
    assert [rolled.throw for rolled in rolls(gm)] == [rolled.throw for rolled in before]
    assert [rolled.result for rolled in rolls(gm)] == [rolled.result + 1 for rolled in before]
    assert "#3 was: Kara is Hurt" in reply.text and "Orc is Hurt" in reply.text
    gm("undo")
    assert rolls(gm) == before


def test_only_the_steps_that_came_out_differently_are_marked(gm):
    gm("effect Kara Blessed +1", "note rain", "roll Kara Climbing", "amend 3 effect Kara Blessed +2")
    assert [step.changed for step in gm.journal[6].steps] == [True, False, True]


def test_a_corrected_line_keeps_its_dice_for_another_character(gm):
    gm("roll Kara Climbing dice=+++0")
    assert gm.facts("amend roll Orc Axe")["rolled"] == 3


def test_a_roll_that_an_amendment_brings_in_does_not_take_later_dice(gm):
    gm("cast Kara Create Image Fair dice=0", "wound Kara 1", "roll Kara Climbing dice=++++")
    gm("amend 3 cast Kara Create Image Fair maintain")
    assert [rolled.throw.purpose for rolled in rolls(gm)] == ["casting", "concentration", "roll"]
    assert rolls(gm)[-1].natural == 4


def test_if_a_later_line_would_be_refused_nothing_changes_and_it_says_which(gm):
    gm("wound Orc 1", "attack Orc Axe vs Kara Sword")
    reason = gm.refuses("amend 3 wound Orc 8")
    assert "#4" in reason and "incapacitated" in reason


def test_an_entry_keeps_its_number_through_earlier_amendments(gm):
    gm("wound Kara 1", "wound Orc 1", "amend 3 wound Kara 3", "amend 4 wound Orc 5")
    assert (gm.show("Kara")["penalty"], gm.show("Orc")["penalty"]) == (-1, -2)


def test_without_a_line_it_offers_the_old_one_and_writes_nothing(gm):
    gm("wound ka 3")
    reply = gm("amend")
    assert (reply.offer, reply.entry) == ("amend 3 wound Kara 3", None)


@pytest.mark.parametrize("line", ["amend 99 note x", "amend 3 note x", "amend 1 undo", "amend 2 show Kara"])
def test_only_play_that_stands_is_amended_and_only_by_play(gm, line):
    gm("note undone", "undo")
    assert gm.refuses(line)


def test_a_fudge_point_reaches_back_past_commands_that_did_not_roll(gm):
    gm("roll Kara Climbing vs Great dice=0", "note she slips")
    assert gm.facts("fudge Kara +1")["success"] is True
    assert gm.facts("fudge Kara +1")["margin"] == 1
    assert gm.show("Kara")["fudge_points"] == 0
    assert "no Fudge Points" in gm.refuses("fudge Kara +1")


def test_a_point_written_on_the_sheet_after_the_roll_can_be_spent_on_it(gm):
    gm("roll Orc Axe dice=0", "set Orc: fudge points 1")
    assert gm.facts("fudge Orc +1")["rolled"] == 1
    assert gm.show("Orc")["fudge_points"] == 0


def test_a_fudge_point_can_go_on_another_roll_of_the_command(gm):
    gm("cast Kara Create Image Fair maintain dice=0", "attack Orc Axe vs Kara Sword dice=+2,0,0")
    assert gm.show("Kara")["spells"] == 0
    gm("fudge Kara +1 Willpower")
    assert gm.show("Kara")["spells"] == 1


def test_a_fudge_point_can_lower_a_foes_roll_and_outlives_an_amendment(gm):
    gm("effect Orc Blessed +1", "roll Kara Sword vs Orc Axe dice=0,0")
    assert gm.facts("fudge Kara -1 Orc")["winner"] == "Kara"
    gm("amend 3 effect Orc Blessed +2")
    assert rolls(gm)[-1].result == 1


def test_a_fudge_point_needs_a_roll_of_that_character(gm):
    assert "Nobody has rolled" in gm.refuses("fudge Kara +1")
    gm("roll Orc Axe")
    assert "Orc Axe" in gm.refuses("fudge Kara +1")


def test_a_fudge_point_stays_on_a_roll_that_is_then_corrected(gm):
    gm("roll Kara Climbing dice=0", "fudge Kara +1")
    assert gm.facts("amend roll Kara Sword")["rolled"] == 2
    assert gm.facts("amend roll Orc Axe")["rolled"] == 0
