import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Mira: Climbing Fair, Willpower Fair, Health Fair, Damage Capacity Fair", "npc Orc: Axe Fair")


@pytest.mark.parametrize(
    ("narrowed", "climbing", "will"),
    [("", 2, 2), ("trait=Climbing", 2, 0), ("trait=Psyche", 0, 2), ("physical", 2, 0), ("armor", 0, 0)],
)
def test_an_effect_counts_on_the_rolls_that_it_bears_on(gm, narrowed, climbing, will):
    gm(f"effect Mira Blessed +2 {narrowed}")
    assert gm.facts("roll Mira Climbing dice=0")["rolled"] == climbing
    assert gm.facts("roll Mira Willpower dice=0")["rolled"] == will


def test_a_skill_marked_as_supernatural_is_not_physical(gm):
    gm("set Mira: Charm Fair, magic skill Charm", "effect Mira Numb -2 physical")
    assert gm.facts("roll Mira Charm dice=0")["rolled"] == 0


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("Mira Keen +2 damage", 5),
        ("Mira Keen +2 trait=damage", 5),
        ("Mira Huge +1 trait=scale", 4),
        ("Mira Mighty +1 trait=Strength", 4),
        ("Orc Stone +2 armor", 1),
        ("Orc Stone +2 trait=armour", 1),
        ("Orc Tough +1 trait=Damage Capacity", 2),
    ],
)
def test_an_effect_changes_the_damage_factors(gm, line, damage):
    assert gm.facts(f"effect {line}", "attack Mira Climbing vs Orc Axe dice=+4,0")["damage"] == damage


def test_different_effects_add_and_the_same_one_replaces(gm):
    gm("effect Mira Blessed +1 for=1m", "effect Mira Cursed -3", "effect Mira blessed +2", "advance 2m")
    assert gm.show("Mira")["penalty"] == -1


def test_renewing_a_boost_to_health_does_not_drop_its_bearer(gm):
    gm("effect Mira Tough +2 trait=Health", "fatigue Mira +5")
    assert "collapses" not in gm("effect Mira Tough +2 trait=Health for=1h").text


def test_an_effect_ends_as_the_clock_reaches_its_end(gm):
    gm("effect Mira Blessed +1 for=10m", "advance 9m59s")
    assert gm.pane("party")[0].endswith("+1 Blessed +1 (1 s)")
    assert "Mira’s Blessed ends" in gm("advance 1s").text
    assert gm.show("Mira")["penalty"] == 0


def test_a_duration_starts_when_the_action_ends(gm):
    gm("effect Mira Painted +1 for=10m time=1h")
    assert [each.when for each in gm.view().coming] == ["09:10"]


def test_any_word_is_a_condition(gm):
    assert gm("effect Mira, Orc soaked").text == "Mira and Orc are soaked"
    assert gm.offers("end Mira ") == ["soaked"]
    assert gm("end Mira soaked").text == "Mira is no longer soaked"
    assert (gm.show("Mira")["conditions"], gm.show("Orc")["conditions"]) == ([], ["soaked"])


def test_a_condition_with_two_causes_shows_once_and_ends_with_the_last(gm):
    gm("effect Mira unconscious for=1m", "fatigue Mira +4")
    assert gm.pane("party")[0].endswith("□ unconscious fatigue 4")
    assert "no longer" not in gm("advance 1m").text
    assert "no longer unconscious" in gm("advance 2h").text


def test_an_effect_ends_with_its_spell(gm):
    gm("set Mira: Create Image Great", "cast Mira Create Image Fair maintain name=Fog dice=0")
    assert gm.facts("effect Orc Blind -2 while=Fog", "show Orc")["penalty"] == -2
    assert gm.facts("drop Mira Fog", "show Orc")["penalty"] == 0


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("effect Mira Stone armor", "by how much"),
        ("effect Mira Stone +1 armor damage", "one thing"),
        ("effect Mira incapacitated", "follows from other things"),
        ("end Mira Blessed", "not an effect on them"),
    ],
)
def test_an_effect_that_makes_no_sense_is_refused(gm, line, why):
    assert why in gm.refuses(line)
