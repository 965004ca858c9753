import pytest

BOLT = "weave Ana Control Energy power=Great damage"


@pytest.mark.parametrize(
    ("power", "damage"),
    [
        ("Fair", 1),
        ("Good", 2),
        ("Great", 4),
        ("Superb", 8),
        ("Legendary", 14),
        ("Legendary+1", 22),
        ("Legendary+2", 32),
    ],
)
def test_the_power_table_gives_the_offensive_factor(gm, power, damage):
    assert (
        gm.facts(f"weave Ana Control Energy power={power} on Bram damage force dice=+3")["damage"] == damage
    )


def test_trait_equals_damage_means_damage_and_not_damage_capacity(gm):
    assert gm.facts("weave Ana Control Energy power=Good on Bram trait=damage dice=0")["damage"] == 2


@pytest.mark.parametrize(
    ("rest", "damage"),
    [
        ("on Orc dice=0", 2),
        ("on Orc aimed=Good dice=0,0", 2),
        ("on Orc aimed=Good dice=0,+1", 3),
        ("on Orc aimed=Good dice=0,-1", None),
        ("vs Orc aimed=Fair dice=0,+2,+2", 3),
        ("vs Orc aimed=Fair dice=0,+2,-4", 5),
        ("vs Orc aimed=Fair dice=0,+2,+3", None),
        ("vs Orc dice=0,+4", None),
        ("on Orc aimed=Fair pierce dice=0,+1", 3),
        ("on Orc aimed=Good pierce dice=0,0", None),
    ],
)
def test_aim_adds_its_margin_and_never_grazes(gm, rest, damage):
    assert gm.facts(f"{BOLT} {rest}")["damage"] == damage


def test_piercing_ignores_armour_but_not_capacity_or_scale(gm):
    gm("set Orc: Damage Capacity Good, scale +1")
    facts = gm.facts("weave Ana Unseen Sword on Orc aimed=Fair pierce dice=0,0")
    assert (facts["damage"], facts["mana"]) == (4, 6)


def test_each_target_dodges_for_itself(gm):
    reply = gm(f"{BOLT} vs Orc, Hexe aimed=Fair dice=0,0,+1,0")
    assert "on Hexe; it misses Orc" in reply.text
    assert gm.show("Hexe")["wounds"]["very_hurt"] == 1


def test_a_sleeper_does_not_dodge(gm):
    assert gm.facts("sleep Orc", f"{BOLT} vs Orc aimed=Fair dice=0,0")["damage"] == 3


def test_the_odds_tell_a_miss_from_a_failure(gm):
    facts = gm.facts(f"odds {BOLT} on Orc aimed=Good")
    assert facts["chance"] == pytest.approx(66 / 81)
    assert facts["stakes"]["miss"] == pytest.approx(66 / 81 * 31 / 81)


def test_a_stunned_wizard_cannot_attack(gm):
    gm("fight Ana, Orc dice=0,0", "effect Ana stunned")
    assert "stunned" in gm.refuses(f"{BOLT} on Orc")
    gm("weave Ana Might dice=0")
