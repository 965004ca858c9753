import pytest


@pytest.mark.parametrize(("will", "condition"), [("+2", "unconscious"), ("+3", "stunned")])
def test_a_squeak_fells_a_will_below_its_effect_and_stuns_any_other(gm, will, condition):
    gm(f"psi Oach Psi Squeak vs Newt dice=0,0,{will}")
    assert gm.show("Newt")["conditions"] == [condition]


@pytest.mark.parametrize(("setup", "seconds"), [("rule squeak", 60), ("rule squeak 10s", 10)])
def test_a_squeak_s_victim_comes_round(gm, setup, seconds):
    gm(setup, "psi Oach Psi Squeak vs Newt dice=0,0,0", f"advance {seconds - 1}s")
    assert gm.show("Newt")["conditions"] == ["unconscious"]
    assert gm.facts("advance 1s", "show Newt")["conditions"] == []


def test_a_squeak_is_dodged_at_minus_one(gm):
    assert gm.facts("psi Oach Psi Squeak vs Newt trait=Dodge dice=0,+1,0")["against"] == 0


def test_a_squeak_reaches_three_and_each_target_s_rolls_come_together(gm):
    facts = gm.facts("psi Oach Psi Squeak vs Newt, Rat, Kara dice=0,0,+4,+1,0,0")
    assert facts["effects"] == {"Newt": 3, "Rat": None, "Kara": 3}
    gm("npc Toad")
    assert "three" in gm.refuses("psi Oach Psi Squeak vs Newt, Rat, Kara, Toad")


def test_the_stunned_lose_one_round_s_attack_of_any_kind_and_dodge_freely(gm):
    gm("fight Oach, Rat dice=+1,0", "psi Oach Psi Squeak vs Rat dice=0,0,+4", "next")
    assert "stunned" in gm.refuses("psi Rat Pain Lance vs Oach")
    assert gm.facts("force attack Oach Bite vs Rat Dodge dice=-4,0")["against"] == 0
    gm("next", "psi Rat Pain Lance vs Oach dice=-4,0")


def test_paralysis_eases_by_one_with_each_of_the_victim_s_turns(gm):
    gm("fight Oach, Newt dice=+1,0", "psi Oach Paralysis vs Newt dice=0,0,+1", "next")
    rolled = []
    for _ in range(3):
        rolled.append(gm.facts("roll Newt Climbing dice=0")["rolled"])
        gm("next", "next")
    assert rolled == [-1, 0, 1]


def test_a_will_that_reaches_the_effect_shakes_paralysis_off(gm):
    gm("psi Oach Paralysis vs Newt dice=0,0,+3")
    assert gm.show("Newt")["conditions"] == []


@pytest.mark.parametrize(
    ("trait", "rolled"),
    [("Bite", -1), ("Willpower", 0), ("Perception", 0), ("PSI", 2), ("Lore", 2), ("Levitate", 1)],
)
def test_paralysis_spares_the_mind_and_its_powers(gm, trait, rolled):
    gm("psi Oach Levitate dice=0", "psi Rat Paralysis vs Oach dice=0,0,+1")
    assert gm.facts(f"roll Oach {trait} dice=0")["rolled"] == rolled


def test_a_pain_lance_is_the_effect_less_capacity_whatever_the_armour(gm):
    gm("set Newt: Damage Capacity Good, armor Plate +4")
    facts = gm.facts("psi Oach Pain Lance vs Newt dice=+1,0")
    assert (facts["effect"], facts["damage"], facts["wound"]) == (4, 3, "hurt")
    assert gm.facts("rule lance-bonus +2", "psi Oach Pain Lance vs Rat dice=0,0")["damage"] == 5


def test_the_facts_of_a_pain_lance_are_its_first_victim_s(gm):
    facts = gm.facts("psi Oach Pain Lance vs Newt, Rat dice=0,0,-2")
    assert (facts["margin"], facts["damage"]) == (1, 3)


@pytest.mark.parametrize(
    "line",
    ["npc Thing: gift Undead", "npc Thing: gift Construct", "spirit Thing: Power Poor, plane physical"],
)
def test_only_the_living_are_harmed(gm, line):
    assert gm.facts(line, "psi Oach Pain Lance vs Thing dice=0,0")["damage"] is None
    assert "overruled" in gm("psi Oach Pain Lance vs Thing force dice=0,0").text


def test_one_who_cannot_dodge_is_hit_at_poor(gm):
    assert gm.facts("sleep Newt", "psi Oach Pain Lance vs Newt dice=-3")["effect"] == 2
