import pytest


@pytest.fixture
def gm(gm):
    gm("pc Bran: Sword Good", "npc Orc x2: Axe Fair", "fight dice=+1,0,-1")
    return gm


def test_an_effect_ends_as_the_other_fighters_next_turn_begins(gm):
    gm("effect Orc 1 dazed -1 until=Bran", "next", "next")
    assert "dazed −1 (until Bran)" in gm.pane("party")[2]
    assert "Orc 1’s dazed ends" in gm("next").text


@pytest.mark.parametrize(
    "lines", [["remove Orc 1"], ["fight leave Orc 1", "next", "next"], ["fight end", "advance 1m"]]
)
def test_it_ends_even_if_that_turn_never_comes(gm, lines):
    gm("effect Bran slow -1 until=Orc 1", *lines)
    assert gm.show("Bran")["effects"] == []


def test_it_needs_a_fighter_and_one_end(gm):
    assert "one end" in gm.refuses("effect Bran slow -1 until=Orc 1 for=1m")
    assert "no fight" in (gm("fight end"), gm.refuses("effect Bran slow -1 until=Orc 1"))[1]
