import pytest

POWERS = (
    "Communicate, Psi Squeak, Paralysis, Phantasm, Pain Lance, "
    "Enthrall, Blending, Higher Math, Open Burrow Way"
)


@pytest.fixture
def gm(gm):
    skills = ", ".join(f"{power} Good" for power in POWERS.split(", "))
    gm(
        f"pc Oach: PSI Great, {skills}, Lore Great, Levitate Good, Herbs Fair, Bite Good",
        "pc Kara: MIND Fair, Dodge Fair, Sword Fair",
        "npc Newt: MIND Fair, Dodge Fair, Climbing Good, Bite Fair",
        f"npc Rat: PSI Fair, MIND Fair, Dodge Fair, {skills}",
    )
    return gm
