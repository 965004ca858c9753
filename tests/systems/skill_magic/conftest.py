import pytest


@pytest.fixture
def gm(gm):
    gm(
        "pc Mira: Willpower Good, Health Good, Create Image Great, Charm Great, Dispel Magic Great, "
        "Trigger Spell Good, Bind Spell Good, Climbing Good, fudge points 2",
        "pc Kara: Sword Good",
        "npc Orc: Willpower Fair, Axe Good",
        "npc Hexe: Charm Great, Shape Darkness Great, Dispel Magic Good",
    )
    return gm
