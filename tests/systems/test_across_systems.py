"""One system's outcomes, acting on another's rules."""

import pytest

FROG = "cast Mira Transform Body Superb on Ulf for=1h does=form frog dice=+1"


@pytest.fixture
def gm(gm):
    gm(
        "pc Ulf: Shape Shifting Good, Sword Good, weapon Sword +2, weapon Dagger +1",
        "pc Mira: Transform Body Superb, Charm Great, Heal Wounds Great, Bind Spell Superb, item Potion",
        "pc Ana: Enhance Mind Superb, Diminish Mind Superb, Diminish Spirit Superb, Charm Great, talent 99",
        "npc Hex: Control Body Superb, Enhance Body Superb, Phantasm Good, PSI Fair, talent 99",
        "npc Orc: Axe Fair",
        "form frog: scale -5",
        "form bear: scale 3, weapon Claws +2",
    )
    return gm


def test_the_form_beneath_a_spell_returns_when_it_ends(gm):
    gm("wield Ulf Dagger", "set Ulf: form bear", FROG)
    assert "Scale: −5" in gm("show Ulf").text
    gm("advance 2h")
    assert gm.show("Ulf")["form"] == "bear"
    assert "Scale: +3" in gm("show Ulf").text
    assert "Claws +2 (in hand)" in gm("show Ulf").text
    assert "Dagger +1 (in hand)" in gm("set Ulf: form human", "show Ulf").text


def test_nobody_shifts_out_of_a_spell(gm):
    gm(FROG)
    for line in ("revert Ulf", "shift Ulf bear"):
        assert "“drop Mira Transform Body”" in gm.refuses(line)
    gm("drop Mira Transform Body")
    assert gm.show("Ulf")["form"] == "human"


def test_a_kitsune_holds_her_human_form_again_after_a_spell(gm):
    gm("set Ulf: gift Kitsune", "set Ulf: form human", FROG)
    assert "human form" not in gm("advance 59m").text
    assert "Ulf keeps the human form" in gm("advance 62m dice=+4").text


def test_a_magic_skill_can_be_lent_and_forgotten(gm):
    gm(
        "weave Ana Lend Skill on Ulf trait=Charm dice=+1",
        "weave Ana Forget Skill on Mira trait=Charm dice=+1",
    )
    assert gm.facts("cast Ulf Charm Good dice=0")["rolled"] == 2
    assert "does not reach" in gm.refuses("cast Ulf Charm Superb")
    assert "has forgotten Charm" in gm.refuses("cast Mira Charm Fair")


def test_a_worked_spell_stretched_past_its_text_gets_a_warning(gm):
    said = gm("weave Ana Forget Skill on Ulf trait=Sword power=Good dice=+1").text
    assert "at Power Great" in said
    assert "meant for a mental skill" in said


def test_a_potion_heals_whoever_drinks_it(gm):
    gm("cast Mira Heal Wounds Good bind=Potion dice=+1,+1", "give Mira Potion to Ulf", "wound Ulf Hurt")
    assert "Ulf heals 1 level" in gm("use Ulf Potion").text


def test_an_illusion_cannot_break_the_concentration_of_one_who_does_not_believe(gm):
    gm("cast Mira Charm Fair maintain dice=0", "psi Hex Phantasm vs Ulf name=Hawk dice=+2,-2")
    said = gm("attack Hawk Fighting vs Mira Dodge dice=+4,-2").text
    assert "passes through Mira" in said
    assert "concentration" not in said


def test_an_illusion_is_paired_only_with_a_believer(gm):
    gm("psi Hex Phantasm vs Ana name=Hawk dice=+2,-2", "away Hex, Orc", "rule turn-order none", "fight")
    gm("set Ulf: side neutral", "hold Ana")
    assert "Mira" not in gm("round").text


def test_unmaking_takes_anything_with_a_power_and_says_what_else_it_takes(gm):
    assert "gift Undead" in gm("weave Ana Unmake Zombie on Orc dice=+1").text
    assert "Orc is unmade" in gm("set Orc: Power Fair", "weave Ana Unmake Zombie on Orc dice=+1").text


def test_the_players_do_not_learn_the_name_of_a_spell_between_foes(gm):
    gm("weave Hex Might on Orc dice=+1")
    assert "Might" not in " ".join(gm.pane("party", "players"))


def test_the_players_see_that_one_of_them_is_held_by_a_hidden_caster(gm):
    gm("hide Hex", "weave Hex Hold Still on Ulf dice=+3")
    assert "held" in gm.pane("party", "players")[0]
    assert "Hex" not in gm.players_see().split("Orc joins")[1]


def test_a_modifier_to_every_roll_says_so(gm):
    assert "−1 to every roll" in gm("weave Hex Control Body duration=1m on Ulf does=-1 to rolls dice=+1").text
