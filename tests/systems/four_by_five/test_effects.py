import pytest


def weave(gm, action, power, effect, target="Bram", duration="Fair"):
    return gm(f"weave Ana {action} Body power={power} duration={duration} on {target} {effect} dice=0")


@pytest.mark.parametrize(
    ("base", "spells", "level"),
    [
        ("Good", ["Enhance Good"], 2),
        ("Good", ["Enhance Superb"], 4),
        ("Superb", ["Enhance Good"], 3),
        ("Poor", ["Enhance Good"], 0),
        ("Fair", ["Enhance Fair", "Enhance Good"], 2),
        ("Good", ["Diminish Good", "Diminish Fair"], -1),
        ("Good", ["Diminish Good", "Enhance Fair"], 0),
        ("Poor", ["Diminish Superb"], -6),
    ],
)
def test_the_strongest_boost_and_drain_count_up_to_the_cap(gm, base, spells, level):
    gm(f"set Bram: Strength {base}")
    for spell in spells:
        weave(gm, *spell.split(), "trait=Strength")
    assert gm.show("Bram")["traits"]["Strength"] == level
    assert gm.facts("roll Bram Strength dice=0")["rolled"] == level


def test_a_skill_has_no_cap(gm):
    weave(gm, "Enhance", "Good", "trait=Sword")
    assert gm.show("Bram")["traits"]["Sword"] == 3


def test_a_weaker_spell_takes_over_when_the_stronger_ends(gm):
    weave(gm, "Enhance", "Fair", "trait=Sword")
    weave(gm, "Enhance", "Great", "trait=Sword", duration="Mediocre")
    levels = [
        gm.facts(line, "show Bram")["traits"]["Sword"] for line in ("advance 59s", "advance 1s", "advance 9m")
    ]
    assert levels == [4, 2, 1]


@pytest.mark.parametrize(("power", "level"), [("Fair", 2), ("Good", 3), ("Superb", 5)])
def test_a_spirit_changes_by_one_less_and_has_no_cap(gm, power, level):
    gm("spirit Gale: Power Great", f"weave Ana Feed Spirit power={power} on Gale dice=0")
    assert gm.show("Gale")["traits"]["Power"] == level


@pytest.mark.parametrize(
    ("action", "power", "effect", "scale"),
    [
        ("Enhance", "Fair", "scale", 0),
        ("Enhance", "Great", "scale", 2),
        ("Diminish", "Good", "trait=scale", -1),
    ],
)
def test_scale_changes_by_the_power_table(gm, action, power, effect, scale):
    weave(gm, action, power, effect)
    assert gm.show("Bram")["scale"] == scale


def test_a_spell_can_add_to_armour(gm):
    gm("weave Ana Iron Staff on Bram trait=armor dice=0")
    assert gm.facts("weave Ana Control Energy power=Great on Bram damage dice=0")["damage"] == 2


def test_a_boost_with_no_target_is_the_caster_s_own(gm):
    gm("weave Ana Might dice=0")
    assert gm.pane("spells") == ["Ana Might 10 min +2 to Strength Enhance Body"]
    assert "No target is named" in gm("weave Ana Feeble Arm dice=0").text


def test_an_effect_has_no_upkeep_and_needs_no_concentration(gm):
    gm("weave Ana Might on Bram dice=0")
    assert gm.show("Ana")["penalty"] == 0
    gm("wound Ana Incapacitated")
    assert gm.show("Bram")["traits"]["Strength"] == 2


@pytest.mark.parametrize(
    ("spell", "listed"),
    [
        ("Regrow Limb", False),
        ("Quick Mending", False),
        ("Big Fireball duration=Poor", False),
        ("Stumble", True),
    ],
)
def test_only_a_spell_that_lasts_is_listed(gm, spell, listed):
    gm(f"weave Ana {spell} dice=0")
    assert bool(gm.pane("spells")) is listed


def test_the_players_do_not_learn_a_foe_s_skill_or_traits(gm):
    gm(
        "weave Hexe Diminish Body duration=Fair on Bram trait=Strength dice=0",
        "weave Ana Feeble Arm on Orc trait=Axe dice=0",
    )
    assert gm.pane("spells", "players") == ["Ana Feeble Arm 1 h on Orc Diminish Body"]
    assert "Diminish" not in " ".join(gm.pane("party", "players"))
    assert not any(word in gm.players_see() for word in ("Axe", "mana 11"))


def test_a_hidden_caster_s_spell_leaves_no_tag_for_the_players(gm):
    gm("hide Hexe", "weave Hexe Feeble Arm on Bram dice=0", "advance 2h")
    gm("weave Hexe Feeble Arm on Bram dice=0")
    assert "Feeble" not in gm.players_see()
