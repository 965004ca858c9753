import pytest


def test_the_pool_is_three_for_each_level_of_talent(gm):
    assert gm.pane("party")[0].endswith("mana 30/30")


def test_too_little_mana_is_a_refusal(gm):
    gm("set Ana: mana 1")
    assert "costs 2 mana, and Ana has 1" in gm.refuses("weave Ana Might")
    gm("weave Ana Might force dice=0")
    assert gm.show("Ana")["mana"] == 0


@pytest.mark.parametrize(
    ("lines", "mana"),
    [
        (["advance 1h"], 0),
        (["rest Ana 35m"], 3),
        (["rest Ana 5m", "rest Ana 5m"], 1),
        (["sleep Ana 8h"], 30),
        (["rule mana-rest 1h", "set Ana: mana 30", "set Ana: mana 0", "rest Ana 2h"], 2),
        (["set Ana: talent 1", "rest Ana 10m"], 1),
    ],
)
def test_mana_returns_with_rest(gm, lines, mana):
    gm("set Ana: mana 0", *lines)
    assert gm.show("Ana")["mana"] == mana


def test_mana_set_above_the_pool_is_spent_first_and_does_not_return(gm):
    gm("set Ana: mana 31", "weave Ana Might dice=0", "rest Ana 1h")
    assert gm.show("Ana")["mana"] == 30


@pytest.mark.parametrize("mana", [30, 35])
def test_the_players_see_no_mana_spent_in_secret(gm, mana):
    gm(f"set Ana: mana {mana}", "secret weave Ana Might dice=0")
    assert gm.pane("party", "players")[0].endswith(f"□ mana {mana}/30")
