"""Lines that run like the rows of a table, though no table was read from them."""

import re
from collections.abc import Container, Iterable, Iterator

from fudgetui.library.sections import NumberedLine
from fudgetui.library.tables.dice import fits, implied
from fudgetui.library.tables.ranges import LESS, LEVEL, MORE, Ranges, ends, ranges_in

MIN_ROWS = 4
# So many other lines may stand between two rows.
MAX_BETWEEN = 4

_VALUE = rf"(?:[+−-]?[0-9]{{1,3}}|{LEVEL})"
_LABEL = re.compile(
    r"[^\w+−-]{0,8}?(?:[-+] \W{0,4})?(?:(?:if|on|an?|roll(?:ed|s|ing)?|result|of|you|no\.) \W{0,4}){0,4}"
    rf"({_VALUE}(?: ?(?:[-–—,/]|to|or) ?{_VALUE})?(?:\+| (?:or|and) (?:{MORE}|{LESS}))?)(?![\w:][0-9]|\w)",
    re.IGNORECASE,
)


def unread_runs(lines: Iterable[NumberedLine], read: Container[int]) -> Iterator[int]:
    """The first line of each run whose numbers or levels go through a die in order."""
    run: list[tuple[int, Ranges]] = []
    for number, text in lines:
        found = None if number in read else _LABEL.match(text[:80])
        if found and (ranges := ranges_in(found[1])):
            if run and (number - run[-1][0] > MAX_BETWEEN + 1 or not _follows(run[-1][1], ranges)):
                yield from _if_a_die(run)
                run = []
            run.append((number, ranges))
    yield from _if_a_die(run)


def _follows(one: Ranges, other: Ranges) -> bool:
    (low, high), (next_low, next_high) = ends([one]), ends([other])
    return next_low == high + 1 or next_high == low - 1


def _if_a_die(run: list[tuple[int, Ranges]]) -> Iterator[int]:
    ranges = [each for _, each in run]
    dice = implied(ranges) if len(run) >= MIN_ROWS else None
    # Seven levels leave out the ends of 4dF.
    if dice and (fits(ranges, dice) or ends(ranges)[0] < 0):
        yield run[0][0]
