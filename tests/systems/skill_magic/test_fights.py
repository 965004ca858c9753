import pytest


@pytest.fixture
def gm(gm):
    gm("fight Orc, Mira, Hexe dice=+2,+1,0")
    return gm


def test_the_roll_comes_on_the_caster_s_turn_in_the_last_round(gm):
    assert gm.facts("next", "cast Mira Charm Good maintain") == {"rounds": 3, "success": None}
    assert gm.pane("spells") == ["Mira Charm casting 2 rounds"]
    gm(*["next"] * 5)
    assert gm.show("Mira")["conditions"] == ["casting"]
    assert gm.facts("next dice=0") == {"round": 3, "turn": "Mira"}
    assert gm.pane("spells") == ["Mira Charm −1"]


def test_a_casting_begun_before_the_caster_s_turn_is_no_quicker(gm):
    gm("cast Mira Charm Fair maintain", "next", "next", "next")
    assert gm.show("Mira")["spells"] == 0
    assert gm.facts("next dice=0") == {"round": 2, "turn": "Mira"}
    assert gm.show("Mira")["spells"] == 1


@pytest.mark.parametrize("line", ["Mediocre", "Great now", "Great time=1 round"])
def test_a_casting_of_one_round_is_rolled_at_once(gm, line):
    assert gm.facts(f"cast Mira Charm {line} dice=0")["success"] is True


def test_a_caster_can_do_nothing_else_until_the_casting_is_dropped(gm):
    gm("cast Mira Charm Great")
    assert "drop" in gm.refuses("cast Mira Create Image Poor")
    gm("drop Mira Charm", *["next"] * 4, "cast Mira Create Image Poor dice=0")
    assert gm.show("Mira")["fatigue"] == 0


def test_a_wound_can_break_a_casting(gm):
    gm("cast Mira Charm Great", "wound Mira 1 dice=-2")
    assert gm.pane("spells") == []


def test_a_casting_outlasts_the_fight_and_a_restart(gm):
    gm("next", "cast Mira Charm Good maintain", "fight end")
    gm.reopen()
    assert gm.view().step.line == "advance 10s"
    gm("advance 10s dice=0")
    assert gm.show("Mira")["spells"] == 1


def test_a_casting_whose_target_has_gone_comes_to_nothing(gm):
    reply = gm("next", "cast Mira Charm Fair vs Orc maintain", "remove Orc", "next", "next")
    assert "its target is gone" in reply.text
    assert (gm.pane("spells"), gm.show("Mira")["fatigue"]) == ([], 0)


def test_a_dispelling_whose_spell_has_ended_comes_to_nothing(gm):
    gm("cast Hexe Charm Fair maintain now dice=0", "next", "dispel Mira Charm", "drop Hexe Charm")
    assert "its target is gone" in gm("next", "next", "next").text


@pytest.mark.parametrize(("options", "rounds"), [("", "4 rounds"), ("time=1m", "12 rounds")])
def test_a_casting_that_must_wait_still_has_odds(gm, options, rounds):
    reply = gm(f"odds cast Mira Charm Great {options}")
    assert reply.facts["chance"] == pytest.approx(50 / 81)
    assert rounds in reply.text
