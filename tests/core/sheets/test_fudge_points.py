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


def test_a_point_counts_the_dice_as_plus_four_once(gm):
    facts = gm.facts("roll Kara Sword dice=-4", "fudge Kara max")
    assert (facts["rolled"], facts["critical"]) == (4, None)
    assert "already" in gm.refuses("fudge Kara max")
    assert gm.facts("amend 3 roll Kara Sword +1 nudge=Kara max")["rolled"] == 5


def test_a_point_makes_an_unopposed_roll_just_succeed(gm):
    facts = gm.facts("roll Kara Sword vs Superb dice=-2", "fudge Kara succeed")
    assert (facts["margin"], facts["success"]) == (0, True)
    assert "already" in gm.refuses("fudge Kara succeed")


def test_bought_success_takes_back_a_backfire(gm):
    gm("set Kara: Create Image Legendary", "cast Kara Create Image Poor dice=-4")
    facts = gm.facts("fudge Kara succeed")
    assert (facts["success"], facts["backfire"]) == (True, False)


def test_success_cannot_be_bought_against_an_opponent(gm):
    gm("attack Kara Sword vs Orc Axe dice=0,+1")
    assert "opposed" in gm.refuses("fudge Kara succeed")
    gm("set Kara: Create Image Good", "cast Kara Create Image Fair vs Orc Willpower dice=-2,+4")
    assert "max" in gm.refuses("fudge Kara succeed")


def test_points_buy_experience(gm):
    assert "costs 3 Fudge Points" in gm.refuses("fudge Kara ep")
    assert gm.facts("award Kara points=5", "fudge Kara ep 2") == {"fudge_points": 1, "ep": 2}
