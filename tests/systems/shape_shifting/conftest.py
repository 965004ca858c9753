import pytest


@pytest.fixture(autouse=True)
def shifter(gm):
    gm("pc Ulf: Shape-shifting Fair, Health Good, Willpower Fair")
