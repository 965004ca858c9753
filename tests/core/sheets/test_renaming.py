def test_a_renamed_trait_keeps_its_place_its_role_and_its_effects(gm):
    gm("pc Ann: Willpower Great, Climbing Good", "effect Ann Shaken -1 trait=Willpower")
    gm("rename Ann will to Grit")
    assert gm.show("Ann")["traits"] == {"Grit": 1, "Climbing": 1}
    assert next(iter(gm.show("Ann")["traits"])) == "Grit"
    assert gm.facts("roll Ann Willpower dice=0")["rolled"] == 1


def test_a_trait_is_renamed_for_all_who_have_it_and_never_over_another(gm):
    gm("npc Gob x2: Spear Fair, Dodge Good", "unset Gob 2: Spear")
    assert "has Dodge already" in gm.refuses("rename gobs Spear to dodge")
    assert gm("rename gobs Spear to Pike").text == "Gob 1’s Spear is now called Pike"


def test_a_fighter_goes_on_fighting_with_a_renamed_trait(gm):
    gm("pc Ann: Knitting Great, Sword Poor", "npc Orc: Axe Fair", "attack Ann Knitting vs Orc Axe dice=0,+2")
    assert "Needles Great" in gm("rename Ann Knitting to Needles", "attack Orc Axe vs Ann dice=+2,0").text
