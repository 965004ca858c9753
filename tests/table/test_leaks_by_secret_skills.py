"""An open spell that uses a skill or a weapon which its caster has only in secret."""

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.projection import known_to
from tests.table.test_leaks import everything

NECROMANCY = "secret set Bo: Necromancy Great; cast Bo Necromancy Fair"
BLADE = (
    "set Bo: Enhance Matter Superb, Transform Matter Superb, talent 4; secret set Ann: weapon Soulreaver +2"
)


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        (f"{NECROMANCY} vs Orc maintain does=held dice=+2,0", "Necromancy"),
        (f"{NECROMANCY} vs Orc for=1m does=held dice=+2,0", "Necromancy"),
        (f"{NECROMANCY} on Ann for=1h does=+1 to Strength dice=+2", "Necromancy"),
        (f"{NECROMANCY} vs Orc does=deals 3 dice=+2,0", "Necromancy"),
        (f"award Bo points=1; {NECROMANCY} dice=-3; fudge Bo max", "Necromancy"),
        ("secret set Bo: Phantasm Great; psi Bo Phantasm vs Orc name=Hawk dice=+1,0", "Phantasm"),
        ("secret set Bo: Mindrip Great; psi Bo Mindrip vs Orc does=deals 3 dice=+2,0", "Mindrip"),
        ("set Bo: talent 3; secret set Bo: Enhance Body Superb; weave Bo Might on Ann dice=+1", "Enhance"),
        ("secret set Bo: Karate Good; attack Bo Karate vs Orc dice=+1,0", "Karate"),
        (
            "set Bo: talent 9, Enhance Mind Superb; secret set Bo: Lockpicking Great; "
            "weave Bo Lend Skill on Ann trait=Lockpicking dice=+2",
            "Lockpicking",
        ),
        (f"{BLADE}; weave Bo Sturdy Blade on Ann dice=+2", "Soulreaver"),
        (f"{BLADE}; weave Bo Knife to Sword on Ann dice=+2", "Soulreaver"),
        (
            "set Bo: talent 4, Control Body Superb; secret set Ann: Hexcraft Good; "
            "weave Bo Control Body power=Good duration=10m on Ann does=Hexcraft at least Great dice=+1",
            "Hexcraft",
        ),
        (
            "secret set Bo: talent 3, Control Energy Great; weave Bo Control Energy power=Good; rest Bo 1h",
            "mana",
        ),
        (
            "set Bo: talent 3; secret set Bo: Control Energy Great; weave Bo Control Energy; rest Bo 1h",
            "recovers",
        ),
    ],
)
def test_the_secret_is_in_no_pane_sheet_or_line(gm, lines, secret):
    gm("pc Ann", "pc Bo", "npc Orc", *lines.split("; "))
    for _ in ("while it lasts", "after it"):
        assert secret not in everything(gm) + str(known_to(gm.game, "players")[Roster])
        gm("force advance 2h")


def test_what_a_secret_spell_plainly_does_is_seen_to_end(gm):
    gm("pc Bo", "npc Orc", *f"{NECROMANCY} vs Orc for=1m does=held dice=+2,0".split("; "))
    assert "Orc: held" in everything(gm)
    gm("force advance 1h")
    assert "Orc: held" not in everything(gm)
