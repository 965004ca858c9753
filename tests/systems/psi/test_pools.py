import pytest


@pytest.fixture
def gm(gm):
    gm("pc Raph: STR Good, Bite Good, Power Bite Good, Hamster Focus Poor")
    return gm


@pytest.mark.parametrize(("level", "points"), [("Poor", 2), ("Fair", 4), ("Superb", 7)])
def test_a_pool_holds_its_level_plus_four(gm, level, points):
    assert gm.facts(f"set Raph: Power Bite {level}", "show Raph")["pools"]["Power Bite"] == points


@pytest.mark.parametrize(
    ("line", "strength"),
    [
        ("roll Raph Bite dice=0", 3),
        ("roll Raph STR dice=0", 1),
        ("attack Raph Bite vs Newt Dodge dice=-4,0", 1),
        ("advance 1 round", 1),
    ],
)
def test_power_bite_lasts_for_one_roll_or_exchange_or_round(gm, line, strength):
    gm("spend Raph Power Bite 2", line)
    assert gm.show("Raph")["traits"]["STR"] == strength


def test_power_bite_adds_to_damage(gm):
    assert gm.facts("spend Raph Power Bite 2", "attack Raph Bite vs Newt Dodge dice=+1,0")["damage"] == 4


def test_hamster_focus_shows_its_actions_for_the_round(gm):
    gm("fight Raph dice=0", "spend Raph Hamster Focus 1", "spend Raph Hamster Focus 1")
    assert "2 more actions bite 5/5 focus 0/2" in gm.pane("party")[0]
    assert "Hamster Focus ends" in gm("next").text
    assert "action" not in gm.pane("party")[0]


def test_bite_returns_by_the_clock_and_focus_only_with_rest(gm):
    gm("spend Raph Power Bite 5", "spend Raph Hamster Focus 2")
    assert gm.facts("advance 3m", "show Raph")["pools"] == {"Power Bite": 3, "Hamster Focus": 0}
    assert gm.facts("advance 1h", "rest Raph 20m", "show Raph")["pools"] == {
        "Power Bite": 5,
        "Hamster Focus": 1,
    }


def test_spending_more_than_is_left_is_refused(gm):
    assert "5 points" in gm.refuses("spend Raph Power Bite 6")
    assert "set Kara: Power Bite Poor" in gm.refuses("spend Kara Power Bite")


def test_a_pool_is_set_by_hand_up_to_its_size(gm):
    assert gm.facts("set Raph: power bite points 1", "show Raph")["pools"]["Power Bite"] == 1
    assert "5 points at most" in gm.refuses("set Raph: power bite points 6")


def test_a_lowered_skill_starts_to_refill_at_once(gm):
    gm("spend Raph Power Bite 5", "set Raph: Power Bite Poor", "advance 1m")
    assert gm.show("Raph")["pools"]["Power Bite"] == 1


def test_the_players_see_nothing_spent_in_secret(gm):
    before = gm.pane("party", "players")
    gm("secret spend Raph Hamster Focus 2", "secret spend Raph Power Bite 1")
    assert gm.pane("party", "players") == before
