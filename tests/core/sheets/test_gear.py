import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Kara: weapon Sword +3, gun Bow +2, armor Leather +1, item Torch x3", "pc Mira: weapon Sword +2")


@pytest.mark.parametrize(
    ("lines", "weapon"),
    [
        ([], "Sword"),
        (["wield Kara Bow"], "Bow"),
        (["wield Kara nothing"], None),
        (["set Kara: wield axe, weapon Axe +2"], "Axe"),
        (["wield Kara Bow", "give Kara Bow to Mira"], "Sword"),
    ],
)
def test_the_first_weapon_is_in_hand_until_another_is_wielded(gm, lines, weapon):
    assert gm.facts(*lines, "show Kara")["weapon"] == weapon


def test_giving_and_using_take_from_a_stack(gm):
    gm("give Kara Torch x2 to Mira", "give Kara Torch to Mira")
    assert "Torch" not in gm.show("Kara")["items"]
    assert gm.facts("use Mira Torch")["left"] == 2


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("give Kara Torch x4 to Mira", "only 3"),
        ("give Kara Torch to Kara", "someone else"),
        ("give Kara Sword to Mira", "a different Sword"),
        ("use Kara Sword", "wield Kara Sword"),
        ("use Kara Leather", "as long as it is on the sheet"),
        ("set Kara: wield Banana", "no weapon called Banana"),
    ],
)
def test_what_cannot_be_done_with_gear_is_refused(gm, line, why):
    assert why in gm.refuses(line)
