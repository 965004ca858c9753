import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Kara: Sword Fair, fudge points 2", "npc Orc: Axe Fair, weapon Axe +5")


@pytest.mark.parametrize("spent", ["fudge Kara +1", "fudge Kara -1 Orc"])
def test_a_point_decides_the_exchange_again_consequences_and_all(gm, spent):
    gm("attack Kara Sword vs Orc Axe dice=0,+4")
    before = gm.game.state
    assert gm.facts(spent)["wound"] == "incapacitated"
    assert (gm.show("Kara")["conditions"], gm.show("Kara")["fudge_points"]) == (["incapacitated"], 1)
    gm("undo")
    assert gm.game.state == before and "dying" in gm.show("Kara")["conditions"]


def test_points_add_up_on_one_roll_until_none_is_left(gm):
    gm("roll Kara Sword vs Great dice=0", "note so close", "fudge Kara +1")
    assert gm.facts("fudge Kara +1")["success"]
    assert "no Fudge Points" in gm.refuses("fudge Kara +1")


def test_a_point_moves_the_result_but_makes_no_critical(gm):
    facts = gm.facts("roll Kara Sword dice=+3", "fudge Kara +1")
    assert (facts["rolled"], facts["critical"]) == (4, None)


def test_a_point_on_initiative_changes_the_order(gm):
    assert gm.facts("fight Orc, Kara dice=0,0", "fudge Kara +1")["order"] == ["Kara", "Orc"]


def test_a_point_buys_anything_else(gm):
    assert gm.facts("fudge Kara for=a rope is handy")["fudge_points"] == 1
