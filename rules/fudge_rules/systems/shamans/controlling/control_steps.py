"""The control contest as a pure step from position and margin to position, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial

from fudge_rules.engine.chains import Ending, endings

DECISIVE = 3
PRESS_BONUS = 2
# The result of a contest that the spirit wins, where the shaman's results are numbers of services.
LOST = 0


def _side(margin: int) -> int:
    if margin == 0:
        return 0
    return 1 if margin > 0 else -1


def after_round(bonus: int, margin: int) -> int:
    """Only one side holds a bonus. Both numbers are positive for the shaman."""
    if bonus * margin < 0:
        return 0
    return bonus if abs(margin) >= DECISIVE else bonus + _side(margin)


def after_press(bonus: int, margin: int) -> int:
    return bonus + PRESS_BONUS * _side(margin)


def prize(margin: int) -> int:
    """The services, or the free orders, that a claim gives."""
    return abs(margin) - DECISIVE + 1


def services_won(margin: int) -> int:
    return prize(margin) if margin > 0 else LOST


def gaps_between(our_dice: Mapping[int, float], their_dice: Mapping[int, float]) -> dict[int, float]:
    """The chance of each difference between two throws."""
    gaps: dict[int, float] = defaultdict(float)
    for ours, our_chance in our_dice.items():
        for theirs, their_chance in their_dice.items():
            gaps[ours - theirs] += our_chance * their_chance
    return gaps


def _moves(lead: int, gaps: Mapping[int, float], bonus: int) -> Iterator[tuple[int | Ending[int], float]]:
    for gap, chance in gaps.items():
        margin = lead + bonus + gap
        if abs(margin) < DECISIVE:
            yield after_round(bonus, margin), chance
        else:
            yield _ending(margin), chance


@cache
def _ending(margin: int) -> Ending[int]:
    return Ending(services_won(margin))


def outcomes(lead: int, bonus: int, gaps: Mapping[int, float]) -> dict[int, float]:
    """The chance of each number of services, each side claiming at its first chance.

    `lead` is the shaman's level less the spirit's.
    """
    return endings(bonus, partial(_moves, lead, gaps))


def outcomes_after(first_lead: int, lead: int, bonus: int, gaps: Mapping[int, float]) -> dict[int, float]:
    """As `outcomes`, where a modifier that one roll uses up gives the first round a lead of its own."""

    def moves(held: int | None) -> Iterator[tuple[int | Ending[int], float]]:
        return _moves(first_lead, gaps, bonus) if held is None else _moves(lead, gaps, held)

    return endings(None, moves)
