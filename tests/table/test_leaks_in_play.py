"""Secrets that a round, or a choice that the app makes by itself, could give away."""

import pytest

from fudge_rules.core.combat.wounds import Tracks
from fudge_rules.core.projection import known_to
from tests.table.test_leaks import everything

MAGE = "set Ann: Control Energy Superb, talent 4"
DOOMBOLT = f"{MAGE}; secret spell Doombolt: Control Energy power=Good damage"
THRALL = "set Ann: Charm Great; secret outcomes Charm: is Thrall"
OWL = "set Ann: totem Owl, Totemic Channeling Good"
MIRAGE = "set Ann: Create Image Great; fight; secret plan Ann: cast Create Image Fair now for=1m name=Mirage"
TALONS = "set Ann: Charm Great; secret cast Ann Charm Fair on Ann for=1h does=weapon Talons +2 dice=+1"
# Lines, and what the players must not get.
KEPT_FOR_LATER = [
    ("secret tactics Orc: once, effect self Venomous +1; fight; round", "Venomous"),
    ("fight; secret plan Ann: note I pocket the ruby; round", "ruby"),
    ("fight; secret engage Ann Assassination vs Orc; round; round", "Assassination"),
    ("fight; secret engage Ann Assassination vs Orc; attack Ann vs Orc; attack Ann vs Orc", "Assassination"),
    ("fight; secret engage Ann Assassination vs Orc; attack Orc vs Ann; round", "Assassination"),
    ("secret attack Ann Assassination vs Orc dice=0,-2; attack Ann vs Orc", "Assassination"),
    (f"{MIRAGE}; round; round; fight end; advance 1h", "Mirage"),
    ("secret tactics Orc: once, note poison; npc Gob like Orc; fight Ann, Gob; round", "poison"),
    ('secret set Orc: tactics "once, note poison"; fight; round', "poison"),
    ("secret npc Vex; tactics Vex: once, note poison; fight Ann, Orc, Vex; round", "poison"),
    ("secret tactics Orc: once, npc Lurker; fight; round", "Lurker"),
    ("secret tactics Orc: once, thread Plot: a coup; fight; round", "Plot"),
    ("tactics Orc: secret attack weakest; fight; round; round", "Orc: "),
]
CHOSEN_BY_THE_APP = [
    ("secret set Ann: fault Werewolf, form wolf; attack Ann vs Orc; attack Ann vs Orc", "Bite"),
    ("secret form hound: weapon Fangs +2; secret set Ann: form hound; fight; round", "Fangs"),
    ("secret form hound: weapon Fangs +2; set Ann: form hound; attack Ann vs Orc", "Fangs"),
    ("outcomes Cursed: natural weapon Talons +2; secret set Ann: fault Cursed; attack Ann vs Orc", "Talons"),
    ("set Ann: gift Odd; secret outcomes Odd: natural weapon Talons +2; attack Ann vs Orc", "Talons"),
    (f"{TALONS}; attack Ann vs Orc", "Talons"),
    (f"{OWL}; secret channel Ann Fair name=Quills does=shot Darts +3 dice=+3; attack Ann vs Orc", "Darts"),
    ("secret set Ann: Medicine Superb; wound Bo Hurt; heal Bo by Ann", "Medicine"),
    (f"{DOOMBOLT}; tactics Ann: best; fight; round", "Doombolt"),
    (f"{DOOMBOLT}; note beware of Doombolt", "Doombolt"),
    (f"{THRALL}; cast Ann Charm Fair on Bo for=1h dice=+1; outcomes Charm: default; advance 2h", "Thrall"),
]
CASES = [*KEPT_FOR_LATER, *CHOSEN_BY_THE_APP]


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo", "npc Orc", "rule turn-order none")


@pytest.mark.parametrize(("lines", "secret"), CASES, ids=[lines[-60:] for lines, _ in CASES])
def test_it_is_played_and_does_not_reach_the_players(gm, lines, secret):
    before, played = everything(gm).count(secret), [gm(line).text for line in lines.split("; ")]
    assert any(secret in text for text in played[1:])
    assert everything(gm).count(secret) <= before


@pytest.mark.parametrize("order", ["secret plan Orc: attack Ann", "secret engage Orc vs Ann"])
def test_the_players_see_their_own_wounds_from_a_secret_order(gm, order):
    gm("fight Ann, Orc", order, "round Orc rolls +4, Ann rolls -1")
    assert len(known_to(gm.game, "players")[Tracks].of(1)) == 1
    assert "Ann is wounded" in gm.players_see() and "beats" not in gm.players_see()


def test_an_open_order_ends_a_secret_one(gm):
    gm("fight Ann, Orc", "secret engage Orc vs Ann", "engage Orc vs Ann", "round Orc rolls +4, Ann rolls -1")
    assert "Orc beats Ann" in gm.players_see()


def test_one_who_came_in_hidden_fights_openly_once_revealed(gm):
    gm('secret npc Vex: tactics "once, note a war cry"', "reveal Vex", "fight", "round")
    assert "war cry" in gm.players_see()


def test_a_secret_step_says_so(gm):
    gm("secret tactics Orc: if hurt, flee; attack weakest; best")
    assert gm.facts("tactics Orc")["tactics"] == ["if hurt, secret flee", "secret attack vs weakest", "best"]


def test_a_secret_spell_is_known_once_the_gm_casts_it_openly(gm):
    gm(*DOOMBOLT.split("; "), "weave Ann Doombolt vs Orc", "note Doombolt is loud")
    assert "weaves Doombolt" in gm.players_see() and "is loud" in gm.players_see()


def test_a_fights_heading_has_the_sides_that_the_players_know(gm):
    gm("npc Guide: ally", "secret set Guide: side foes", "fight Ann, Guide, Orc", "fight end")
    assert "Ann and Guide against Orc" in everything(gm) and "Guide and Orc" not in everything(gm)


def test_the_powers_of_a_secret_totem_are_hidden_names(gm):
    gm("secret totem Wyrm: Gravebreath Fair", "note she smells Gravebreath", "note the Wyrm stirs")
    assert "Gravebreath" not in gm.players_see() and "Wyrm" not in gm.players_see()
