import pytest


@pytest.mark.parametrize(
    ("difficulty", "rounds"), [("Great", 4), ("Good", 3), ("Fair", 2), ("Mediocre", 1), ("Terrible", 1)]
)
def test_a_casting_is_a_round_quicker_for_each_level_to_spare(gm, difficulty, rounds):
    began = gm.game.now
    assert gm.facts(f"cast Mira Charm {difficulty} dice=0")["rounds"] == rounds
    assert gm.game.now - began == rounds * 5


def test_only_the_learned_level_must_reach_the_difficulty(gm):
    gm("wound Mira Very Hurt")
    facts = gm.facts("cast Mira Charm Great dice=+2")
    assert (facts["success"], facts["rounds"]) == (True, 4)
    gm("effect Mira Blessed +4")
    assert "knows Charm at Great" in gm.refuses("cast Mira Charm Superb")
    assert "overruled" in gm("cast Mira Charm Superb force dice=0").text


def test_a_magic_skill_has_no_default(gm):
    assert "set Kara: Create Image Fair" in gm.refuses("cast Kara Create Image Terrible")


@pytest.mark.parametrize(("option", "seconds"), [("now", 0), ("time=2h", 7200)])
def test_the_gm_may_set_the_casting_time(gm, option, seconds):
    began = gm.game.now
    gm(f"cast Mira Charm Great for=1m {option} dice=0")
    assert gm.game.now - began == seconds
    assert gm.pane("spells") == ["Mira Charm 1 min"]


@pytest.mark.parametrize(
    ("line", "success", "backfire"),
    [
        ("Great dice=0", True, False),
        ("Great dice=-1", False, False),
        ("Terrible dice=-4", False, True),
        ("Good vs Orc dice=0,+2", True, False),
        ("Good vs Orc dice=0,+3", False, False),
        ("Good vs Orc dice=-2,-4", False, False),
    ],
)
def test_every_failure_costs_a_level_of_fatigue(gm, line, success, backfire):
    facts = gm.facts(f"cast Mira Charm {line}")
    assert (facts["success"], facts["backfire"]) == (success, backfire)
    assert gm.show("Mira")["fatigue"] == (0 if success else 1)


def test_resistance_adds_to_the_target_s_roll_and_its_own_spells_come_off(gm):
    gm("set Hexe: resistance +2", "cast Hexe Shape Darkness Fair maintain dice=0")
    reply = gm("cast Mira Charm Good vs Hexe dice=0,0")
    assert reply.facts["against"] == 1
    assert reply.text.count("+2 magic resistance") == 1
    assert gm.facts("roll Hexe Willpower dice=0")["rolled"] == -1


def test_each_target_resists_for_itself(gm):
    reply = gm("cast Mira Charm Good vs Orc, Hexe maintain dice=0,0,+3")
    assert reply.facts["affected"] == ["Orc"]
    assert "Mira casts Charm on Orc; Hexe resists" in reply.text
    assert gm.pane("spells") == ["Mira Charm −1 on Orc"]


def test_a_target_who_is_away_is_refused(gm):
    gm("away Orc")
    assert "back Orc" in gm.refuses("cast Mira Charm Good vs Orc")


@pytest.mark.parametrize(("setup", "rolled"), [("rule components", 2), ("rule components on", 1)])
def test_components_matter_only_by_house_rule(gm, setup, rolled):
    gm(setup)
    assert gm.facts("cast Mira Charm Fair bare dice=0")["rolled"] == rolled
    assert gm.facts("cast Mira Charm Fair dice=0")["rolled"] == 2


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ("maintain permanent", "only one"),
        ("permanent for=1h", "no duration"),
        ("maintain bind=Wand", "no upkeep"),
        ("vs Orc trigger=Fair", "“fire”"),
        ("when=dusk", "trigger=LEVEL"),
        ("charges=2", "bind=ITEM"),
    ],
)
def test_options_that_do_not_go_together_are_refused(gm, options, fix):
    assert fix in gm.refuses(f"cast Mira Charm Fair {options}")


def test_a_fudge_point_takes_back_a_failure_and_its_fatigue(gm):
    gm("cast Mira Charm Great maintain dice=-1", "fudge Mira +1")
    shown = gm.show("Mira")
    assert (shown["spells"], shown["fatigue"]) == (1, 0)


def test_the_odds_count_the_backfire(gm):
    facts = gm.facts("odds cast Mira Charm Terrible")
    assert facts["chance"] == pytest.approx(80 / 81)
    assert facts["stakes"]["backfire"] == pytest.approx(1 / 81)
