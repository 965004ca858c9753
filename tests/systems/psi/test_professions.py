import pytest


@pytest.mark.parametrize(
    ("dice", "wait"), [(3, 0), (2, 0), (1, 15), (0, 45), (-1, 90), (-2, 240), (-3, 480), (-4, 720)]
)
def test_the_wait_for_a_burrow_way_goes_by_the_rolled_degree(gm, dice, wait):
    began = gm.game.now
    assert gm.facts(f"psi Oach Open Burrow Way vs Terrible dice={dice},0")["wait"] == wait
    assert gm.game.now - began == wait


@pytest.mark.parametrize(("weather", "success"), [("+1", True), ("+2", False)])
def test_the_area_rolls_too_and_a_tie_opens_the_way(gm, weather, success):
    assert gm.facts(f"psi Oach Open Burrow Way dice=0,{weather}")["success"] is success


def test_in_a_fight_the_wait_runs_in_the_spells_pane(gm):
    gm(
        "rule burrow-waits 5s, 10s, 1m, 2m, 3m, 4m",
        "fight Oach, Newt dice=0,0",
        "psi Oach Open Burrow Way dice=0,0",
    )
    assert gm.pane("spells") == ["Oach wait for the Burrow way 10 s Open Burrow Way"]


@pytest.mark.parametrize("waits", ["5s, 10s", "5s,, 1m, 2m, 3m, 4m"])
def test_the_house_rule_needs_six_waits(gm, waits):
    assert "six durations" in gm.refuses(f"rule burrow-waits {waits}")


@pytest.mark.parametrize(
    ("line", "blended"),
    [
        ("attack Oach Bite vs Newt Dodge dice=-4,0", False),
        ("psi Oach Paralysis vs Newt dice=-4,0", False),
        ("end Oach blended", False),
        ("attack Newt Bite vs Oach Dodge dice=-4,0", True),
        ("advance 1 day", True),
    ],
)
def test_blending_lasts_until_the_scout_attacks(gm, line, blended):
    gm("psi Oach Blending dice=0", line)
    assert ("blended" in gm.show("Oach")["conditions"]) is blended


def test_lore_adds_its_degree_to_the_next_roll_of_that_skill_and_makes_a_success_critical(gm):
    gm("psi Oach Lore trait=Herbs dice=+1", "roll Oach Bite dice=0")
    assert gm.pane("spells") == ["Oach Lore waiting +3 to Herbs, a success at Herbs is critical"]
    rolls = [gm.facts("roll Oach Herbs dice=0") for _ in range(2)]
    assert [(facts["rolled"], facts["critical"]) for facts in rolls] == [(3, "success"), (0, None)]


def test_lore_makes_no_failure_critical(gm):
    assert gm.facts("psi Oach Lore trait=Herbs dice=0", "roll Oach Herbs dice=-3")["critical"] is None


def test_lore_is_against_great_and_needs_a_skill_on_the_sheet(gm):
    assert gm.facts("psi Oach Lore trait=Herbs dice=-1")["success"] is False
    assert "not on the sheet" in gm.refuses("psi Oach Lore trait=Chemistry")
    assert "trait=SKILL" in gm.refuses("psi Oach Lore")


def test_a_second_preparation_replaces_the_first_but_lore_and_math_add_up(gm):
    gm("psi Oach Lore trait=Herbs dice=+1", "psi Oach Lore trait=Herbs dice=0")
    assert gm.facts("psi Oach Higher Math trait=Herbs dice=0", "roll Oach Herbs dice=0")["rolled"] == 3


@pytest.mark.parametrize("option", ["damage", "trait=damage"])
def test_higher_math_waits_for_the_next_damage_dealt(gm, option):
    gm(f"psi Oach Higher Math {option} dice=+1", "attack Oach Bite vs Newt Dodge dice=-4,0")
    assert gm.facts("attack Oach Bite vs Newt Dodge dice=+1,0")["damage"] == 3
    assert gm.pane("spells") == []


def test_higher_math_counts_for_a_pain_lance_too(gm):
    assert (
        gm.facts("psi Oach Higher Math damage dice=0", "psi Oach Pain Lance vs Newt dice=0,0")["damage"] == 4
    )


def test_higher_math_with_no_margin_leaves_nothing_waiting(gm):
    assert gm.facts("psi Oach Higher Math damage dice=-1")["bonus"] == 0
    assert gm.pane("spells") == []
