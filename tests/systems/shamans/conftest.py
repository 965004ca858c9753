import pytest


@pytest.fixture(autouse=True)
def shaman_and_spirits(gm):
    gm(
        "pc Bob: Willpower Great, Spirit Walk Good, Banish Spirit Good, power Astral Projection",
        "pc Kara: Willpower Fair",
        "spirit Gale: Power Good, class elemental",
        "spirit Imp: Power Fair, class man, plane physical",
    )
