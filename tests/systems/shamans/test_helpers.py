import pytest


def test_a_helper_is_fair_until_raised(gm):
    gm("helper Bob Wren")
    assert (gm.show("Bob")["helper"], gm.show("Wren")["traits"]) == ("Wren", {"Power": 0})
    gm("helper Bob Wren Good")
    assert gm.show("Wren")["traits"] == {"Power": 1}


@pytest.mark.parametrize(("dice", "entered"), [("3,0,2", True), ("3,1,0", False), ("3,0,3", False)])
def test_an_intruder_must_beat_the_shaman_and_then_the_helper(gm, dice, entered):
    assert gm.facts("helper Bob Wren", f"possess Imp Bob dice={dice}")["success"] == entered


def test_the_helper_alone_guards_and_minds_an_empty_body(gm):
    gm("helper Bob Wren", "project Bob")
    assert "Wren Fair minds Bob’s body" in gm.pane("spirits")
    assert gm.facts("possess Imp Bob dice=1,0")["success"]


@pytest.mark.parametrize("absence", ["unset Wren: helps", "away Wren", "effect Wren unconscious"])
@pytest.mark.parametrize(("die", "entered"), [(0, False), (1, True)])
def test_good_is_enough_against_an_unguarded_body(gm, absence, die, entered):
    gm("helper Bob Wren Superb", absence, "project Bob")
    assert gm.facts(f"possess Imp Bob dice={die}")["success"] == entered


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("helper Bob Lark", "has a helper"),
        ("helper Kara Wren", "helps Bob"),
        ("helper Bob Kara", "cannot be"),
    ],
)
def test_one_spirit_helps_one_shaman(gm, line, reason):
    gm("helper Bob Wren")
    assert reason in gm.refuses(line)
