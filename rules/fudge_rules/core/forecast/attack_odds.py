"""Exact odds of one against several. Once the lone fighter's dice are down, the foes are independent."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fudge_rules.core.characters import Roster, character
from fudge_rules.core.checks import level_summary, margin_name
from fudge_rules.core.combat.attack import EXCHANGE, roll_exchange, weigh
from fudge_rules.core.combat.damage import Blow, land
from fudge_rules.core.combat.engagements import Engagement
from fudge_rules.core.combat.exchange import Effort, Exchange, Hit, Ways
from fudge_rules.core.combat.orders import attack, attack_enemy, open_attack
from fudge_rules.core.combat.pairing import readied
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.chance import Pick, PickedDice, Spread, every_way, middling
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, Odds, leaves_all_to_chance, likeliest_first
from fudge_rules.engine.play import Play

rules = Rules("fight")


class _Toll(NamedTuple):
    """What the blows so far have done to one target."""

    stakes: tuple[str, ...] = ()
    stuns: tuple[tuple[int, int], ...] = ()


def harm_of(blow: Blow) -> Hashable:
    """The same for blows that would do the same to their target."""
    spent = tuple(factor for factor in blow.offence if factor.spends)
    return blow.severity, replace(blow, offence=spent, defence=(), degree=0, graze=False)


class _Blows:
    """What is at stake in the hits of one exchange. The rules weigh and land each distinct one once."""

    def __init__(self, play: Play, engagement: Engagement) -> None:
        self._play = play
        self._engagement = engagement
        self._weighed: dict[Hashable, Spread[int]] = {}
        self._numbers: dict[Hashable, int] = {}
        self._harms: list[tuple[Hit, Blow]] = []
        self._games: dict[_Toll, Game] = {_Toll(): play}
        self._landed: dict[tuple[_Toll, int], _Toll] = {}

    def _dry_run(self, game: Game, pick: Pick) -> Play:
        return Play(game, self._play.command, PickedDice(pick))

    def harms(self, hit: Hit) -> Spread[int]:
        """What the hit may do, by number."""
        key = hit.striker.who, hit.target.who, hit.degree
        if key not in self._weighed:
            blows = every_way(lambda pick: weigh(self._dry_run(self._play, pick), self._engagement, hit))
            self._weighed[key] = Spread((self._number(hit, blow), chance) for blow, chance in blows)
        return self._weighed[key]

    def _number(self, hit: Hit, blow: Blow) -> int:
        number = self._numbers.setdefault((hit.target.who, harm_of(blow)), len(self._harms))
        if number == len(self._harms):
            self._harms.append((hit, blow))
        return number

    def after(self, toll: _Toll, harm: int) -> _Toll:
        """All that has happened once this lands too. The order of blows does not change the boxes marked."""
        if (toll, harm) not in self._landed:
            (hit, blow), play = self._harms[harm], self._dry_run(self._games[toll], middling)
            if target := play[Roster].by_id.get(hit.target.who):
                land(play, blow, character(self._play, hit.striker.who), target)
            self._landed[toll, harm] = _Toll(
                tuple(sorted((*toll.stakes, *play.stakes))), tuple(sorted(play[Fight].stuns))
            )
            self._games.setdefault(self._landed[toll, harm], play)
        return self._landed[toll, harm]


def _taken(exchange: Exchange, foes: Sequence[Ways], blows: _Blows) -> Spread[_Toll]:
    taken: Spread[_Toll] = Spread([(_Toll(), 1.0)])
    for ways in foes:
        hits = [(exchange.hit(foe, exchange.attacker), p) for foe, p in ways]
        harms = Spread(
            (harm, p * q) for hit, p in hits for harm, q in (blows.harms(hit) if hit else [(None, 1.0)])
        )
        taken = Spread(
            (toll if harm is None else blows.after(toll, harm), chance * p)
            for toll, chance in taken
            for harm, p in harms
        )
    return taken


def _best(foes: Sequence[Ways]) -> Spread[int]:
    best = Spread((foe.result + foe.cover, p) for foe, p in foes[0])
    for ways in foes[1:]:
        best = Spread(
            (max(most, foe.result + foe.cover), chance * p) for most, chance in best for foe, p in ways
        )
    return best


def _odds(asked: Play, **given: Any) -> Odds | None:
    dice = PickedDice(middling)
    play = Play(asked.before, asked.command, dice)
    engagements, attackers = open_attack(play, given)
    engagement, *others = (
        each for whole in engagements for each in readied(play, whole, attackers=attackers)
    )
    if others or len(engagement.foes) == 1 or not leaves_all_to_chance(asked.command):
        return None
    found, rolls = roll_exchange(play, engagement, attackers)

    def ways_of(effort: Effort) -> Ways:
        rolled = rolls.get(effort.who)
        spread = rolled and dice.thrown(rolled.throw.who, EXCHANGE)
        if not (rolled and spread):
            return [(effort, 1.0)]
        return [
            (replace(effort, result=effort.result - rolled.natural + natural), p) for natural, p in spread
        ]

    ours, *foes = map(ways_of, found.efforts)
    blows, best, success = _Blows(play, engagement), _best(foes), 0.0
    stakes: dict[str, float] = defaultdict(float)
    for attacker, chance in ours:
        exchange = replace(found, attacker=attacker)
        dealt = list(exchange.ways_to_hit(foes))
        ends = Spread((blows.after(_Toll(), harm), p * q) for hit, p in dealt for harm, q in blows.harms(hit))
        for toll, p in (*ends, *_taken(exchange, foes, blows)):
            for stake in dict.fromkeys(toll.stakes):
                stakes[stake] += chance * p
        success += chance * (sum(p for _, p in dealt) if attacker.strikes else exchange.chance_unhit(foes))
    first = rolls[found.attacker.who]
    shift = first.result - found.attacker.result
    margins = Spread((each.result + shift - most, p * q) for each, p in ours for most, q in best)
    chart = {margin_name(margin): chance for margin, chance in sorted(margins)}
    level = level_summary(play, first.base, first.level)
    return Odds(level, success, likeliest_first(stakes), chart, notes=tuple(play.notes))


for _verb in (attack, attack_enemy):
    rules.add(CONTEST_ODDS, ContestOdds(_verb, _odds))
