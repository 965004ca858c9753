"""Work that depends on chance, written once and then sampled, counted exactly or remembered."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import Any, Generic, Protocol, TypeVar

from fudge_rules.engine.dice import Dice, DiceCall, RealDice, Throw, chances

T = TypeVar("T")


class Spread(Generic[T]):
    """Results with their chances. Equal results count as one."""

    def __init__(self, ways: Iterable[tuple[T, float]]) -> None:
        merged: dict[T, float] = defaultdict(float)
        for result, chance in ways:
            merged[result] += chance
        self.results, self.chances = list(merged), list(merged.values())
        self.bounds = list(accumulate(self.chances))[:-1]

    def __iter__(self) -> Iterator[tuple[T, float]]:
        return zip(self.results, self.chances, strict=True)


@cache
def spread_of(dice: Dice) -> Spread[int]:
    return Spread(chances(dice).items())


class Pick(Protocol):
    def __call__(self, spread: Spread[T], /) -> T: ...


def at_random(random: Callable[[], float]) -> Pick:
    def pick(spread: Spread[T]) -> T:
        return spread.results[bisect(spread.bounds, random())]

    return pick


def middling(spread: Spread[T]) -> T:
    return spread.results[bisect(spread.bounds, 0.5)]


def every_way(work: Callable[[Pick], T]) -> Iterator[tuple[T, float]]:
    """What the work gives for each way that its picks can go, with the chance of that way."""
    untried: list[list[int]] = [[]]
    while untried:
        yield _follow(work, untried.pop(), untried)


def _follow(work: Callable[[Pick], T], path: list[int], untried: list[list[int]]) -> tuple[T, float]:
    depth, chance = 0, 1.0

    def pick(spread: Spread[Any]) -> Any:
        nonlocal depth, chance
        if depth == len(path):
            untried.extend([*path, other] for other in range(1, len(spread.results)))
            path.append(0)
        place, depth = path[depth], depth + 1
        chance *= spread.chances[place]
        return spread.results[place]

    return work(pick), chance


class PickedDice:
    """A source of dice for a `Play`. It keeps the calls that it has answered."""

    def __init__(self, pick: Pick) -> None:
        self._pick = pick
        self.calls: list[DiceCall] = []

    def throw(self, call: DiceCall) -> Throw:
        self.calls.append(call)
        return call.given(RealDice(self._pick(spread_of(call.dice))))

    def thrown(self, who: str, purpose: str) -> Spread[int] | None:
        """How the dice of that roll might have fallen. None if it took none."""
        return next((spread_of(c.dice) for c in self.calls if (c.who, c.purpose) == (who, purpose)), None)
