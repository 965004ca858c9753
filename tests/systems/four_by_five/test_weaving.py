import pytest


def test_a_spell_takes_a_round_and_its_mana_whether_it_works_or_not(gm):
    began = gm.game.now
    assert gm.facts("weave Ana Control Energy power=Superb dice=-1")["success"] is False
    shown = gm.show("Ana")
    assert (shown["mana"], shown["fatigue"], gm.game.now - began) == (26, 0, 5)


@pytest.mark.parametrize(("dice", "success"), [("0,+3", True), ("0,+4", False), ("-2,-4", False)])
def test_the_caster_must_reach_the_ease_and_tie_a_resisting_target(gm, dice, success):
    assert gm.facts(f"weave Ana Hold Still vs Orc dice={dice}")["success"] is success
    assert gm.pane("spells") == (["Ana Hold Still 1 h Orc held Control Body"] if success else [])


def test_magic_resistance_counts_against_a_woven_spell(gm):
    assert gm.facts("set Orc: resistance +1", "weave Ana Hold Still vs Orc dice=0,+3")["success"] is False


@pytest.mark.parametrize("skill", ["Sense Mind", "Communicate with Mind", "Communicate Mind"])
def test_sense_and_communicate_are_one_action(gm, skill):
    gm(f"set Ana: {skill} Great")
    for typed in ("Sense Mind", "Communicate with Mind", "Four Words"):
        assert gm.facts(f"weave Ana {typed} dice=0")["rolled"] == 2


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("Sense Matter", "set Ana: Sense Matter"),
        ("Might on Bram vs Orc", "not both"),
        ("Enhance Body trait=Strength", "duration="),
        ("Control Body duration=Fair trait=Strength", "Only Enhance and Diminish"),
        ("Control Energy damage pierce", "aimed="),
        ("Control Energy damage scale", "one effect"),
    ],
)
def test_a_spell_that_makes_no_sense_is_refused(gm, line, fix):
    assert fix in gm.refuses(f"weave Ana {line}")


def test_a_spell_maintained_in_skill_magic_is_minus_one_here(gm):
    gm("set Ana: Create Image Good", "cast Ana Create Image Fair maintain dice=0")
    assert gm.facts("weave Ana Might dice=0")["rolled"] == 2


def test_dispel_magic_ends_a_woven_spell_at_its_ease(gm):
    gm("set Hexe: Dispel Magic Good", "weave Ana Might on Bram dice=0")
    assert gm.facts("dispel Hexe Might dice=0")["against"] == 1
    assert gm.show("Bram")["traits"]["Strength"] == 1


def test_a_longer_weaving_waits_for_the_caster_s_turn(gm):
    gm("rule weave-rounds 2", "fight Ana, Orc dice=+1,0")
    assert gm.facts("odds weave Ana Might on Bram")["chance"] == pytest.approx(76 / 81)
    gm("weave Ana Might on Bram", "next")
    gm.reopen()
    assert (gm.show("Ana")["mana"], gm.show("Bram")["traits"]["Strength"]) == (28, 1)
    gm("next dice=0")
    assert gm.show("Bram")["traits"]["Strength"] == 2
    assert "this round’s action" in gm.refuses("weave Ana Might now")
    assert gm.facts("next", "next", "weave Ana Might now dice=0")["success"] is True


def test_a_weaving_whose_target_has_gone_comes_to_nothing(gm):
    gm("fight Ana, Orc dice=+1,0", "weave Ana Might on Bram time=2 rounds", "remove Bram", "next")
    assert "its target is gone" in gm("next").text
    assert gm.pane("spells") == []


def test_a_legendary_spell_needs_its_gift_and_ten_skills(gm):
    assert "gift Legendary Magic" in gm.refuses("weave Ana Huge Fireball")
    gm("set Ana: gift Legendary Magic, Sense Body Superb, Sense Mind Superb, Communicate with Spirit Superb")
    assert "Ana has 9" in gm.refuses("weave Ana Huge Fireball")
    gm("set Ana: Sense Matter Superb", "weave Ana Huge Fireball dice=0")
    assert "gift Legendary+1 Magic" in gm.refuses("weave Ana Colossal Fireball")
    gm("set Ana: gift Legendary+1 Magic")
    assert "at Legendary or better" in gm.refuses("weave Ana Colossal Fireball")
