"""An exchange once its dice are down: who hits whom and by how much. All of it is pure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import prod
from typing import NamedTuple

from fudge_rules.engine.dice import NO_DICE, Dice, chances
from fudge_rules.engine.records import record

# What an outnumbered fighter who only ties the best foe must beat another by.
CLEAR_WIN = 2


@record
class Effort:
    """One fighter's part in the exchange. One who makes no roll stands at a fixed level."""

    who: int
    result: int
    rolls: bool = True
    stance: int = 0
    strikes: bool = False
    # One roll meets several foes, so a foe's shield or the like comes off it for that foe alone.
    cover: int = 0
    # They attack all-out, and so lose a tie.
    all_out: bool = False
    # For two who shoot at once: the least result that hits, whatever the other rolls.
    needs: int | None = None
    # What they throw, for the odds.
    dice: Dice = NO_DICE

    @property
    def offence(self) -> int:
        return self.result + self.stance

    @property
    def defence(self) -> int:
        return self.result - self.stance


@lru_cache(maxsize=4096)
def _with_result(effort: Effort, result: int) -> Effort:
    return replace(effort, result=result)


@record
class Hit:
    striker: Effort
    target: Effort
    degree: int


def _lead(striker: Effort, target: Effort) -> int:
    return (striker.offence - target.cover) - (target.defence - striker.cover)


def _would_hit(striker: Effort, target: Effort) -> bool:
    """A tie with a roll changes nothing, but a fixed level is a difficulty, and need only be reached."""
    return striker.strikes and _lead(striker, target) >= (1 if target.rolls and not target.all_out else 0)


# Each effort that a fighter's dice may come to, with its chance.
Ways = Sequence[tuple[Effort, float]]
# How much the attacker would like to land a hit: whether on the chosen foe, its degree, and the foe's place.
_Rank = tuple[bool, int, int]
_NO_HIT = (False, -1, 0)


class _Reckoning(NamedTuple):
    """How the attacker stands against the foes who have been counted so far, all of whom are held off."""

    beats_all: bool = True
    # The hit to land. Unless all are beaten, it must be a clear one.
    best: _Rank = _NO_HIT
    best_clear: _Rank = _NO_HIT

    def after(self, rank: _Rank) -> "_Reckoning":
        clear = max(self.best_clear, rank) if rank[1] >= CLEAR_WIN else self.best_clear
        if self.beats_all and rank != _NO_HIT:
            return _Reckoning(True, max(self.best, rank), clear)
        return _Reckoning(False, clear, clear)


@record
class Exchange:
    attacker: Effort
    foes: tuple[Effort, ...]
    minimum: int
    # The foe whom the attacker would rather hit.
    chosen: int = 0

    @property
    def anonymous(self) -> "Exchange":
        """With each fighter known only by their place in it, so that like exchanges are equal."""
        ids = [effort.who for effort in self.efforts]
        attacker, *foes = (replace(each, who=place) for place, each in enumerate(self.efforts))
        chosen = ids.index(self.chosen) if self.chosen in ids else 0
        return Exchange(attacker, tuple(foes), self.minimum, chosen)

    @property
    def efforts(self) -> tuple[Effort, ...]:
        return (self.attacker, *self.foes)

    def with_results(self, results: Sequence[int]) -> "Exchange":
        attacker, *foes = map(_with_result, self.efforts, results)
        return replace(self, attacker=attacker, foes=tuple(foes))

    def hit(self, striker: Effort, target: Effort) -> Hit | None:
        if striker.needs is not None:
            margin = striker.offence - striker.needs
            return Hit(striker, target, margin) if margin >= 0 else None
        if _would_hit(striker, target) and striker.offence - target.cover >= self.minimum:
            return Hit(striker, target, _lead(striker, target))
        return None

    def holds_off(self, foe: Effort) -> bool:
        """One who is outnumbered hits nobody without holding off every foe."""
        return len(self.foes) == 1 or not (self.hit(foe, self.attacker) or _lead(self.attacker, foe) < 0)

    @property
    def taken(self) -> list[Hit]:
        return [hit for foe in self.foes if (hit := self.hit(foe, self.attacker))]

    def ways_to_hit(self, foes: Sequence[Ways], *, any_hit: bool = False) -> Iterator[tuple[Hit, float]]:
        """Each blow that the attacker may land, with its chance.

        Beat all to hit one; hold all off to hit one who is clearly beaten. `any_hit` is quicker, and gives
        only the right sum of chances.
        """
        reckonings = {_Reckoning(): 1.0}
        for place, ways in enumerate(foes):
            ranks: dict[_Rank, float] = defaultdict(float)
            for foe, chance in ways:
                if self.holds_off(foe):
                    hit = self.hit(self.attacker, foe)
                    rank = (foe.who == self.chosen, hit.degree, -place) if hit else _NO_HIT
                    ranks[(False, min(rank[1], CLEAR_WIN), 0) if any_hit else rank] += chance
            before, reckonings = reckonings, defaultdict(float)
            for reckoning, so_far in before.items():
                for rank, chance in ranks.items():
                    reckonings[reckoning.after(rank)] += so_far * chance
        for (_, best, _), chance in reckonings.items():
            if best != _NO_HIT:
                yield Hit(self.attacker, self.foes[-best[2]], best[1]), chance

    def chance_unhit(self, foes: Sequence[Ways]) -> float:
        return prod(sum(p for foe, p in ways if not self.hit(foe, self.attacker)) for ways in foes)

    @property
    def dealt(self) -> Hit | None:
        return next((hit for hit, _ in self.ways_to_hit([[(foe, 1.0)] for foe in self.foes])), None)

    @property
    def hits(self) -> list[Hit]:
        """Where stances let both sides hit, the better blow comes first."""
        dealt = self.dealt
        return sorted([dealt, *self.taken], key=lambda hit: -hit.degree) if dealt else self.taken

    @property
    def fell_short(self) -> bool:
        """Whether someone won, but with less than the minimum."""
        pairs = (pair for foe in self.foes for pair in ((self.attacker, foe), (foe, self.attacker)))
        return any(_would_hit(*pair) and not self.hit(*pair) for pair in pairs)


def _ways(effort: Effort) -> Ways:
    return [(_with_result(effort, effort.result + natural), p) for natural, p in chances(effort.dice).items()]


def _by_attackers_dice(before_dice: Exchange) -> Iterator[tuple[Exchange, list[Ways], float]]:
    """Once the attacker's dice are down the foes are independent, which keeps a crowd cheap to count."""
    foes = [_ways(foe) for foe in before_dice.foes]
    for attacker, chance in _ways(before_dice.attacker):
        yield replace(before_dice, attacker=attacker), foes, chance


@lru_cache(maxsize=512)
def chances_to_hit(before_dice: Exchange) -> tuple[float, float]:
    """The exact chances that the attacker hits, and is hit."""
    hits = is_hit = 0.0
    for exchange, foes, chance in _by_attackers_dice(before_dice):
        hits += chance * sum(p for _, p in exchange.ways_to_hit(foes, any_hit=True))
        is_hit += chance * (1 - exchange.chance_unhit(foes))
    return round(hits, 12), round(is_hit, 12)


@lru_cache(maxsize=512)
def degrees_won_by(before_dice: Exchange) -> dict[int, float]:
    """The chance that the attacker hits by each relative degree."""
    degrees: dict[int, float] = defaultdict(float)
    for exchange, foes, chance in _by_attackers_dice(before_dice):
        for hit, p in exchange.ways_to_hit(foes):
            degrees[hit.degree] += chance * p
    return degrees
