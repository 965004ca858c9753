import pytest

DRAGON = "cast Mira Create Image Fair maintain name=Dragon dice=0"
MURAL = "cast Mira Create Image Fair permanent name=Mural dice=0"


def test_each_maintained_spell_is_minus_one_on_every_roll(gm):
    reply = gm(DRAGON, DRAGON, "roll Mira Climbing dice=0")
    assert reply.facts["rolled"] == -1
    assert "−1 maintaining Dragon −1 maintaining Dragon 2" in reply.text


@pytest.mark.parametrize(("dice", "spells"), [("+2", 2), ("+1", 0)])
def test_one_concentration_roll_counts_the_new_wound_and_the_spells(gm, dice, spells):
    gm(DRAGON, DRAGON, MURAL.replace("dice=0", "dice=+1"), f"wound Mira Hurt dice={dice}")
    assert gm.show("Mira")["spells"] == spells
    assert gm.pane("spells")[-1].startswith("Mira Mural permanent")


def test_the_difficulty_of_concentration_is_a_house_rule(gm):
    gm(DRAGON, "rule concentration Good", "wound Mira 1 dice=0")
    assert gm.show("Mira")["spells"] == 0


def test_one_undo_takes_back_the_wound_and_the_lost_spell(gm):
    gm(DRAGON, "wound Mira 1 dice=-4", "undo")
    assert gm.show("Mira")["spells"] == 1


@pytest.mark.parametrize(
    ("line", "spells"),
    [
        ("sleep Mira", 0),
        ("effect Mira unconscious", 0),
        ("effect Mira dead", 0),
        ("wound Mira Incapacitated", 0),
        ("fatigue Mira +5", 0),
        ("rest Mira 8h", 1),
        ("away Mira", 1),
    ],
)
def test_falling_or_sleeping_ends_spells_without_a_roll(gm, line, spells):
    assert "concentration" not in gm(DRAGON, line).text
    assert gm.show("Mira")["spells"] == spells


def test_what_hangs_on_a_spell_ends_with_it(gm):
    gm(DRAGON, "effect Orc Cowed -1 while=Dragon")
    assert gm.pane("spells") == ["Mira Dragon −1 Orc −1 Create Image"]
    gm("drop Dragon")
    assert gm.show("Orc")["penalty"] == 0


def test_a_running_spell_is_seen_through_when_the_system_is_switched_off(gm):
    gm(DRAGON, "rule skill-magic off", "wound Mira 1 dice=-4")
    assert gm.pane("spells") == []
    gm.refuses(DRAGON)


def test_a_permanent_spell_costs_nothing_and_outlasts_sleep(gm):
    gm(MURAL, "sleep Mira 8h")
    assert gm.show("Mira")["penalty"] == 0
    assert gm.pane("spells") == ["Mira Mural permanent Create Image"]


@pytest.mark.parametrize(
    ("way", "by_word", "by_reversal"),
    [("word", True, True), ("reverse", False, True), ("never", False, False)],
)
def test_a_house_rule_says_how_a_permanent_spell_ends(gm, way, by_word, by_reversal):
    gm(MURAL, f"rule permanent-ends {way}")
    for line, ends in (
        ("drop Mira Mural", by_word),
        ("cast Mira Create Image Fair reverse=Mural dice=0", by_reversal),
    ):
        if ends:
            gm(line)
            assert gm.pane("spells") == []
            gm("undo")
        else:
            assert "permanent" in gm.refuses(line)


def test_a_dead_caster_says_no_word(gm):
    gm(MURAL, "effect Mira dead")
    assert "dead" in gm.refuses("drop Mira Mural")


@pytest.mark.parametrize("line", ["Mira Charm Fair", "Mira Create Image Poor", "Hexe Charm Fair"])
def test_a_spell_is_reversed_by_its_caster_as_it_was_cast(gm, line):
    gm(MURAL)
    assert "Mural" in gm.refuses(f"cast {line} reverse=Mural")


def test_dispelling_is_a_casting_at_the_spell_s_difficulty(gm):
    gm("cast Mira Create Image Good maintain name=Dragon dice=0")
    assert gm.facts("dispel Hexe Dragon dice=-1")["against"] == 1
    assert (gm.show("Hexe")["fatigue"], gm.show("Mira")["spells"]) == (1, 1)
    assert "Dispel Magic against Dragon" in gm("dispel Hexe Dragon dice=0").text
    assert gm.pane("spells") == []


def test_the_dispeller_must_have_learned_enough(gm):
    gm("cast Mira Charm Great maintain dice=0")
    assert "does not reach" in gm.refuses("dispel Hexe Charm")


@pytest.mark.parametrize("line", [MURAL, f"{MURAL},0 bind=Ring"])
def test_nothing_permanent_is_dispelled(gm, line):
    gm(line)
    assert "permanent" in gm.refuses("dispel Hexe Mural")
