import pytest


@pytest.fixture(autouse=True)
def equipped(gm):
    gm("set Ulf: Climbing Terrible, Running Great, Strength Poor")
    gm("set Ulf: weapon Knife +1, weapon Axe +3, armor Mail +2")
    gm("wield Ulf Axe")


@pytest.mark.parametrize(
    ("roll", "level"),
    [
        ("Climbing", 0),
        ("Swimming", 0),
        ("Running", 2),
        ("Strength", -2),
        ("Running hands", 0),
        ("Swimming hands", -4),
        ("History", -2),
    ],
)
def test_a_wolfs_physical_skills_are_at_least_fair(gm, roll, level):
    assert gm.facts("set Ulf: form wolf", f"roll Ulf {roll} dice=0")["rolled"] == level


@pytest.mark.parametrize("skill", ["Shape-shifting", "Shapeshifting"])
def test_a_wolf_is_no_better_at_changing_back(gm, skill):
    assert gm.facts(f"pc Kara: {skill} Poor, form wolf", "revert Kara dice=0")["rolled"] == -2


def test_a_wolf_stows_its_gear_and_takes_it_up_again(gm):
    reply = gm("set Ulf: form wolf", "show Ulf")
    assert "Weapons: Bite +1 (in hand)\n" in reply.text
    assert "Armour" not in reply.text
    gm("unset Ulf: form")
    assert gm.show("Ulf")["weapon"] == "Axe"


def test_the_wolfs_bite_and_gear_are_house_rules(gm):
    text = gm("set Ulf: form wolf", "rule wolf-bite +2", "rule wolf-stows-gear off", "show Ulf").text
    assert "Bite +2 (in hand), Knife +1, Axe +3" in text
    assert "Armour: Mail +2" in text


def test_a_man_beast_is_larger_has_hands_and_bites(gm):
    gm("npc Orc: Running Fair", "set Ulf: form man-beast")
    assert gm.facts("roll Ulf Running hands dice=0")["rolled"] == 2
    # Strength −2, Scale +1, the weapon, and a win by 4.
    assert gm.facts("attack Ulf Running vs Orc dice=2,0")["damage"] == 4
    assert gm.facts("heal Orc 3", "wield Ulf Claws", "attack Ulf Running vs Orc dice=2,0")["damage"] == 3


def test_the_gms_own_form_sets_and_changes_traits(gm):
    gm(
        "form bear: scale +3, Strength +2, Running Fair, Health Superb+1, weapon Claws +2",
        "set Ulf: form bear",
    )
    sheet = gm.show("Ulf")
    assert [sheet["traits"][name] for name in ("Strength", "Running", "Health")] == [0, 0, 4]
    assert (sheet["scale"], sheet["weapon"]) == (3, "Claws")
    assert gm.offers("shift Ulf be") == ["bear"]


def test_a_forms_level_holds_when_the_sheet_changes(gm):
    gm("form bear: Climbing Good", "set Ulf: form bear", "set Ulf: Climbing Fair")
    assert gm.show("Ulf")["traits"]["Climbing"] == 1


def test_defining_a_form_afresh_reshapes_those_in_it(gm):
    gm("form bear: scale +3, Strength +2", "set Ulf: form bear", "form bear: scale +1")
    assert (gm.show("Ulf")["scale"], gm.show("Ulf")["traits"]["Strength"]) == (1, -2)


def test_a_form_holds_nothing_but_a_body(gm):
    assert "holds only" in gm.refuses("form bear: gift Lucky")


def test_ending_the_form_ends_all_that_it_changed(gm):
    gm("form bear: scale +3, Strength +2, Running Fair")
    before = gm.show("Ulf")
    gm("set Ulf: form bear", "end Ulf bear form")
    assert gm.show("Ulf") == before


@pytest.mark.parametrize("before", [(), ("attack Hale vs Orc dice=0,+1",)])
def test_a_form_with_claws_in_hand_does_not_swing_them_with_a_spears_skill(gm, before):
    gm("pc Hale: Spear Good, weapon Spear +2", "npc Orc: Axe Fair", "form bear: weapon Claws +2", *before)
    assert "Hale: Claws Poor (untrained)" in gm("set Hale: form bear", "attack Hale vs Orc dice=0,-2").text
    assert "Hale: Spear Good" in gm("wield Hale Spear", "attack Hale vs Orc dice=0,+1").text
