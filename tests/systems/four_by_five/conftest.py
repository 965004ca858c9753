import pytest


@pytest.fixture
def gm(gm):
    gm(
        "pc Ana: Enhance Body Superb, Diminish Body Superb, Enhance Spirit Superb, Enhance Matter Superb, "
        "Control Energy Superb, Control Body Superb, Finesse Good, talent 10",
        "pc Bram: Strength Good, Sword Good",
        "npc Orc: Dodge Fair, Axe Fair, armor Mail +2",
        "npc Hexe: Diminish Body Great, talent 4",
    )
    return gm
