"""The quick odds beside those of deciding every throw, which `dice=?` brings about."""

import pytest


@pytest.fixture
def gm(gm):
    gm(
        "pc Kara: Sword Great, Dodge Good, weapon Sword +3, armor Leather +1, shield Buckler +1",
        "set Kara: PSI Good, Paralysis Good, Pain Lance Great, Enthrall Fair, Phantasm Good",
        "npc Orc x6: Axe Fair, Dodge Fair, Willpower Fair, weapon Axe +2",
        "npc Ogre: Club Good, Dodge Poor, Willpower Good, Strength Great, weapon Club +3, shield Door +2",
    )
    return gm


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("wound Kara Hurt", "attack Kara vs Orc 1, Ogre"),
        ("wound Ogre Hurt", "attack Kara +3 vs Orc 1, Ogre hit=Ogre stance=+2,0,+1"),
        ("fight", "attack Orc 1, Ogre vs Kara Dodge stun"),
        ("effect Orc 1 asleep", "attack Kara vs Orc 1, Orc 2, Orc 3 min=Good pull=Hurt"),
        ("effect Orc 1 unconscious", "psi Kara Paralysis vs Orc 1, Ogre"),
        ("wound Ogre Hurt", "psi Kara Pain Lance vs Orc 1, Ogre"),
        ("fight", "psi Kara Phantasm vs Ogre, Orc 1"),
        ("effect Ogre Wary +1", "psi Kara Enthrall vs Ogre, Orc 1"),
    ],
)
def test_they_are_the_same(gm, before, line):
    gm(before)
    if "Enthrall" in line or "Paralysis" in line:
        gm("rule npc-dice 1dF")
    quick, full = gm(f"odds {line}"), gm(f"odds {line} dice=?")
    for fact in ("chance", "stakes", "results"):
        assert quick.facts[fact] == pytest.approx(full.facts[fact])
    assert quick.lines[0] == full.lines[0]


@pytest.mark.parametrize("line", ["attack Kara vs Orcs", "attack Orcs vs Kara", "psi Kara Paralysis vs Orcs"])
def test_six_foes_are_counted(gm, line):
    facts = gm.facts(f"odds {line}")
    assert sum(facts["results"].values()) == pytest.approx(1)
    assert facts["chance"] <= sum(p for result, p in facts["results"].items() if "−" not in result)


def test_each_of_six_targets_has_the_chance_that_one_would(gm):
    one, six = (gm.facts(f"odds psi Kara Paralysis vs {who}")["stakes"] for who in ("Orc 4", "Orcs"))
    assert six == pytest.approx({f"Orc {n} paralysed": one["Orc 4 paralysed"] for n in range(1, 7)})
