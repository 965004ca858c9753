"""Exact chances of how a contest ends, from its step function."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from fudge_rules.engine.records import record

P = TypeVar("P", bound=Hashable)
R = TypeVar("R", bound=Hashable)


@record
class Ending(Generic[R]):
    result: R


def endings(start: P, moves: Callable[[P], Iterable[tuple[P | Ending[R], float]]]) -> dict[R, float]:
    """The chance of each ending, given the chance of each move from each position.

    Positions are taken out one by one, and whatever led to one is routed to wherever it led.
    A contest that can go on for ever gives chances that sum to less than 1.
    """
    origin: dict[P | Ending[R], float] = {start: 1.0}
    rows: dict[P, dict[P | Ending[R], float]] = {}
    waiting = [start]
    while waiting:
        position = waiting.pop()
        if position in rows:
            continue
        row = rows[position] = {}
        for target, chance in moves(position):
            row[target] = row.get(target, 0.0) + chance
        waiting += (target for target in row if not isinstance(target, Ending))

    while rows:
        position, row = rows.popitem()
        row.pop(position, None)
        leaving = sum(row.values())
        for other in (origin, *rows.values()):
            if (arriving := other.pop(position, None)) and leaving:
                for target, chance in row.items():
                    other[target] = other.get(target, 0.0) + arriving * chance / leaving
    return {end.result: chance for end, chance in origin.items() if isinstance(end, Ending)}
