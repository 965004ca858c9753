import pytest


@pytest.fixture
def table(gm):
    """Mira, hurt and blessed, has just rolled. That is entry 5."""
    gm(
        "pc Mira: Willpower Good, Sword Great, Climbing Good, Stealth Fair, gift Second Sight",
        "npc Wolf [totem] [/]: 狼の霊 Good",
        "wound Mira Hurt",
        "effect Mira Blessed +1 trait=Sword",
        "roll Mira Swo vs Good dice=++0-",
    )
    return gm.table
