"""The forecast beside `round` itself. Both get the same dice, so any difference is a fault and not luck."""

from collections import Counter
from itertools import islice
from math import sqrt
from random import Random

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.pairing import able_fighters, is_over
from fudge_rules.core.combat.wounds import wounds_of
from fudge_rules.core.forecast.rehearsal import Rehearsal
from fudge_rules.core.sides import side_of
from fudge_rules.engine.chance import PickedDice, at_random
from fudge_rules.engine.game import Game
from fudge_rules.engine.play import decide
from fudgetui.table.sources import TableDice
from tools.bench.campaigns import AT_THE_FORD

CAST = (
    "pc Kara: Sword Great, Willpower Good, weapon Sword +3, armor Leather +1",
    "pc Mira: Staff Fair, Bow Good, Willpower Fair, Create Image Great, talent 3, weapon Staff +1",
    "npc Orc x3: Axe Fair, weapon Axe +2, shield Buckler +1",
)


def by_round(gm, source):
    """Each game that `round` leads to, until the fight is over."""
    game, command = gm.game, gm.table.language.parse("round")
    while not is_over(game):
        play = decide(game, command, source())
        game = Game(play.book, play.state)
        if not play.facts["stopped"]:
            yield game


def test_a_sampled_forecast_agrees_with_real_fights_within_its_margin(gm):
    gm(*CAST, "wound Kara Hurt", "fight")
    forecast, random, fights = gm.facts("forecast"), Random(5), 60
    ends, rounds = Counter(), 0
    for _ in range(fights):
        games = list(by_round(gm, lambda: TableDice(random)))
        ends.update({*(who.name for who in able_fighters(games[-1]))})
        ends["party"] += any(side_of(games[-1], who) == "party" for who in able_fighters(games[-1]))
        rounds += len(games)
    margin = 1.96 * sqrt(0.25 / fights) + forecast["error"]
    assert 0 < forecast["error"] <= 0.02
    assert forecast["chance"] == pytest.approx(ends["party"] / fights, abs=margin)
    assert forecast["falls"] == pytest.approx(
        {name: 1 - ends[name] / fights for name in forecast["falls"]}, abs=margin
    )
    assert forecast["rounds"] == pytest.approx(rounds / fights, rel=0.2)


SITUATIONS = {
    "plain": ["fight"],
    "no initiative": ["rule turn-order none", "fight", "effect Kara Blessed +2 for=2 rounds"],
    "other dice": ["rule dice 3d6", "rule wound-boxes 2,2,1,1,1", "fight"],
    "mid round": ["fight", "attack Kara vs Orc 2 dice=1,0", "next", "force delay"],
    "orders": [
        "fight",
        "engage Kara +1 vs Orc 1, Orc 2 stance=+1 hit=Orc 2",
        "engage Mira Bow vs Orc 3 oneway",
    ],
    "stuns": ["fight", "engage Kara vs Orc 1 stun", "engage Orc 2 vs Mira stun"],
    "surprise": ["fight", "engage Kara, Mira vs Orc 1 unaware", "hold Orc 3"],
    "timed effects": ["effect Mira Might +2 for=9s", "fight", "effect Orc 1 Slowed -2 for=3 rounds"],
    "one-roll bonus": ["set Kara: PSI Good, Power Bite Great", "spend Kara Power Bite 2", "fight"],
    "asleep for now": ["fight", "effect Orc 1 asleep for=2 rounds"],
    "maintained spell": ["cast Mira Create Image Fair maintain dice=+4", "fight"],
    "casting": ["fight", "cast Mira Create Image Fair time=3 rounds"],
    "shifting": ["set Mira: Shape-shifting Good", "fight", "shift Mira wolf"],
    "bruised werewolf": ["set Mira: fault Werewolf", "wound Mira Scratch bashing", "fight"],
    "pawns": ["set Orc*: pawn", "rule npc-dice none", "fight"],
    "all out": ["fight", "engage Kara vs Orc 1 all-out=Kara", "engage Mira vs Orc 2 guard=Mira"],
    "guns": ["set Orc 3: gun Pistol +4", "wield Orc 3 Pistol", "fight", "engage Orc 3 vs Kara Dodge oneway"],
    "sides": ["set Orc 3: side neutral", "effect Orc 2 turned for=2 rounds", "fight"],
    "morale": ["tactics Orc*: if very hurt, flee; if half down, surrender", "fight"],
    "illusion": [
        "set Mira: PSI Good, Phantasm Great",
        "psi Mira Phantasm vs Orc 1 name=Hawk dice=4,-4",
        "fight",
    ],
}


@pytest.mark.parametrize("lines", SITUATIONS.values(), ids=SITUATIONS)
def test_each_round_leaves_the_same_fighters_standing_with_the_same_wounds(gm, lines, monkeypatch):
    # Two fighters' dice are otherwise drawn as one, which no other source could follow.
    monkeypatch.setattr("fudge_rules.core.forecast.rehearsal.MAX_DRAWN_AS_ONE", 0)
    gm(*CAST, *lines)
    play_side_by_side(gm, fights=6)


@pytest.mark.parametrize("lines", [[], ["tactics party: best"]], ids=["as it stands", "with powers"])
def test_so_does_the_fight_of_fourteen_with_all_five_supplements(gm, lines, monkeypatch):
    monkeypatch.setattr("fudge_rules.core.forecast.rehearsal.MAX_DRAWN_AS_ONE", 0)
    gm(*AT_THE_FORD, *lines)
    assert len(able_fighters(gm.game)) == 14
    play_side_by_side(gm, fights=8)


def play_side_by_side(gm, fights):
    """The later fights are played partly from what the earlier ones left in memory."""
    rehearsal = Rehearsal(gm.game, lambda: None)
    board = rehearsal.board
    # A fight may never end: only a believer can meet an illusion.
    for seed in range(fights):
        at, ours, theirs = board.start.clone(), drawing(seed), drawing(seed)
        for real in islice(by_round(gm, lambda: PickedDice(theirs)), 30):  # noqa: B023
            rehearsal.play_round(at, ours)
            assert standing(board.game(at)) == standing(real), seed


def drawing(seed):
    """Only dice use up a draw."""
    pick = at_random(Random(seed).random)
    return lambda spread: pick(spread) if len(spread.results) > 1 else spread.results[0]


def standing(game):
    up = able_fighters(game)
    wounds = {who.name: sorted(wound.box for wound in wounds_of(game, who)) for who in up}
    return wounds, game.now, len(game[Roster].characters)
