import pytest


@pytest.mark.parametrize(
    ("level", "cost"),
    [
        ("Terrible", 1),
        ("Poor", 1),
        ("Mediocre", 1),
        ("Fair", 2),
        ("Good", 4),
        ("Great", 8),
        ("Superb", 16),
        ("Legendary", 30),
        ("Legendary+1", 50),
        ("Legendary+2", 50),
    ],
)
def test_raising_costs_by_the_level_reached_and_three_times_for_an_attribute(gm, level, cost):
    gm(f"pc Ann: Sword {level}, Brawn {level}, ep 500")
    assert gm.facts("raise Ann Sword")["cost"] == cost
    assert gm.facts("raise Ann Brawn")["ep"] == 500 - 4 * cost


@pytest.mark.parametrize(("trait", "level"), [("Juggling", -1), ("Perception", 1), ("Create Image", -2)])
def test_a_trait_not_on_the_sheet_rises_from_its_default(gm, trait, level):
    assert gm.facts("pc Ann: ep 9", f"raise Ann {trait}", "show Ann")["traits"] == {trait: level}


def test_raising_needs_the_experience_unless_forced(gm):
    gm("pc Ann: Sword Good", "award party ep=3")
    assert "costs 4 EP, and Ann has 3" in gm.refuses("raise Ann Sword")
    assert gm.facts("force raise Ann Sword") == {"level": 2, "cost": 4, "ep": 0}


def test_an_award_goes_to_each(gm):
    gm("pc Ann: ep 1", "pc Ben")
    assert gm("award party ep=3 points=1").text == "Ann and Ben each gain 3 EP and 1 Fudge Point"
    assert (gm.show("Ann")["ep"], gm.show("Ben")["fudge_points"]) == (4, 1)
    assert "Say what to award" in gm.refuses("award party")
