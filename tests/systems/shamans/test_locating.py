import pytest

START = 8 * 3600


@pytest.mark.parametrize(("die", "minutes"), [(-1, 60), (0, 30), (1, 15), (2, 5), (3, 1), (4, 0)])
def test_the_margin_sets_how_long_a_search_takes(gm, die, minutes):
    assert gm.facts(f"locate Bob Gale dice={die}")["success"] == (die >= 0)
    assert gm.game.now == START + 60 * minutes


@pytest.mark.parametrize(
    "before",
    [
        "locate Bob Gale dice=0",
        "bargain Bob Gale",
        "control Bob Gale auto dice=2,0",
        "set Gale: familiar to Bob",
    ],
)
def test_a_spirit_dealt_with_before_is_familiar(gm, before):
    assert gm.facts(before, "locate Bob Gale dice=0")["against"] == 0


@pytest.mark.parametrize(
    ("options", "against"),
    [("", 1), ("familiar", 0), ("here", 0), ("familiar here", -1), ("vs Superb here", 2)],
)
def test_the_difficulty_of_a_search(gm, options, against):
    assert gm.facts(f"locate Bob Gale {options} dice=0")["against"] == against


@pytest.mark.parametrize("line", ["locate Bob Gale here dice=-3", "locate Bob Gale time=0 dice=0"])
def test_a_search_that_takes_no_time_says_so(gm, line):
    assert "at once" in gm(line).text
    assert gm.game.now == START


def test_in_a_fight_a_search_does_not_move_the_clock(gm):
    assert "does not count" in gm("fight Bob, Kara dice=1,0", "locate Bob Gale dice=0").text
    assert gm.game.now == START


def test_a_natural_minus_four_always_leaves_the_shaman_lost(gm):
    assert not gm.facts("locate Bob Gale vs Terrible dice=-4")["success"]
    assert set(gm.show("Bob")["conditions"]) == {"projecting", "lost"}
    assert "locate Bob body" in gm.refuses("return Bob")
    gm("locate Bob body dice=-2")
    assert "lost" in gm.show("Bob")["conditions"]
    gm("locate Bob body dice=-1")
    assert gm.show("Bob")["conditions"] == []
