"""An exchange once its dice are down: who hits whom and by how much. All of it is pure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import prod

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


@record
class Exchange:
    attacker: Effort
    foes: tuple[Effort, ...]
    minimum: int
    # The foe whom the attacker would rather hit.
    chosen: int = 0

    @property
    def efforts(self) -> tuple[Effort, ...]:
        return (self.attacker, *self.foes)

    def with_results(self, results: Sequence[int]) -> "Exchange":
        attacker, *foes = map(_with_result, self.efforts, results)
        return replace(self, attacker=attacker, foes=tuple(foes))

    def hit(self, striker: Effort, target: Effort) -> Hit | None:
        if _would_hit(striker, target) and striker.offence - target.cover >= self.minimum:
            return Hit(striker, target, _lead(striker, target))
        return None

    def holds_off(self, foe: Effort) -> bool:
        """One who is outnumbered hits nobody without holding off every foe."""
        return len(self.foes) == 1 or not (self.hit(foe, self.attacker) or _lead(self.attacker, foe) < 0)

    @property
    def taken(self) -> list[Hit]:
        return [hit for foe in self.foes if (hit := self.hit(foe, self.attacker))]

    @property
    def dealt(self) -> Hit | None:
        if not all(map(self.holds_off, self.foes)):
            return None
        hits = [hit for foe in self.foes if (hit := self.hit(self.attacker, foe))]
        if len(hits) < len(self.foes):
            hits = [hit for hit in hits if hit.degree >= CLEAR_WIN]
        return max(hits, key=lambda hit: (hit.target.who == self.chosen, hit.degree), default=None)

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


def _ways(effort: Effort) -> Sequence[tuple[Effort, float]]:
    naturals = chances(effort.dice)
    return [(replace(effort, result=effort.result + natural), p) for natural, p in naturals.items()]


def _against(exchange: Exchange, ways: Sequence[tuple[Effort, float]]) -> Iterator[float]:
    """The chances that one foe is held off; held off but not clearly beaten; narrowly beaten; and misses."""
    held = [(exchange.hit(exchange.attacker, foe), p) for foe, p in ways if exchange.holds_off(foe)]
    yield sum(p for _, p in held)
    yield sum(p for hit, p in held if not hit or hit.degree < CLEAR_WIN)
    yield sum(p for hit, p in held if hit and hit.degree < CLEAR_WIN)
    yield sum(p for foe, p in ways if not exchange.hit(foe, exchange.attacker))


@lru_cache(maxsize=512)
def chances_to_hit(before_dice: Exchange) -> tuple[float, float]:
    """The exact chances that the attacker hits, and is hit.

    Once the attacker's dice are down the foes are independent, so the cost grows only with their number.
    """
    hits = is_hit = 0.0
    foes = [_ways(foe) for foe in before_dice.foes]
    for attacker, chance in _ways(before_dice.attacker):
        exchange = replace(before_dice, attacker=attacker)
        each_foe = (_against(exchange, ways) for ways in foes)
        held, none_clear, all_narrow, all_miss = map(prod, zip(*each_foe, strict=True))
        hits += chance * (held - none_clear + all_narrow)
        is_hit += chance * (1 - all_miss)
    return round(hits, 12), round(is_hit, 12)
