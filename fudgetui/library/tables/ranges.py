"""The numbers that begin a row: `3`, `01-05`, `96-00`, `6+`, `2 or less`, `Good`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from fudge_rules.core.levels import STANDARD_NAMES, TERRIBLE
from fudge_rules.core.prep.table_shelf import Range
from fudge_rules.engine.text import fold, listed

Ranges = tuple[Range, ...]

_LADDER = {fold(name): level for level, name in enumerate(STANDARD_NAMES, TERRIBLE)}
LEVEL = "|".join(_LADDER)
_VALUE = rf"([+-]?[0-9]{{1,6}}|{LEVEL})"
MORE, LESS = "more|higher|above|over|up|better|greater", "less|lower|below|under|worse|fewer"
_BETWEEN = re.compile(rf"{_VALUE}(?: ?(?:--?|—|to|through|thru|~|\.\.+) ?{_VALUE})??")
_NEGATIVES = re.compile(rf"{_VALUE} ?- ?{_VALUE}")
_FROM = re.compile(rf"(?:>=|≥|at least) ?{_VALUE}|{_VALUE}(?: ?\+| (?:or|and|&) (?:{MORE}))")
_UP_TO = re.compile(rf"(?:<=|≤|up to) ?{_VALUE}|{_VALUE}(?:-| (?:or|and|&) (?:{LESS}))")
_PAST = re.compile(rf"([<>]|under|below|less than|over|above|more than) ?{_VALUE}")
_SEVERAL = re.compile(r" ?[,/] ?(?:or |and )?| (?:or|and|&) (?=[-+0-9])")
# `Good (+1)` and `+1 Good` say one thing twice.
_ECHO = re.compile(
    rf"\b(?P<word>{LEVEL}) ?\(?(?P<number>[+-]?[0-9])\)?|(?<![0-9])[+-]?[0-9] \(?(?P<last>{LEVEL})\)?"
)
# A spreadsheet may write 3 as 3.0.
_ZERO_DECIMALS = re.compile(r"(?<=[0-9])\.0{1,2}\b")
_FACES = str.maketrans("⚀⚁⚂⚃⚄⚅‑‒‐", "123456---", "%`*")
# A percentile die shows 100 as 00.
_TOP = {"00": 100, "000": 1000}

ADVICE = "Write one such as 3, 1-5, -4 to -2, 6+ or Good."


@lru_cache(maxsize=4096)
def ranges_in(label: str) -> Ranges:
    """Empty if the text is anything else."""
    if len(label) > 60:
        return ()
    text = _ECHO.sub(_level_once, _ZERO_DECIMALS.sub("", fold(label.translate(_FACES))))
    found = [_range(part) for part in _SEVERAL.split(text.lstrip("#([ ").rstrip(".:)] "))]
    return () if None in found else tuple(each for each in found if each)


def _level_once(found: re.Match[str]) -> str:
    """`Superb +1` is no echo, but one level higher."""
    word, number = found["word"] or found["last"], int(found["number"] or 0)
    steps_on = word in ("superb", "legendary") and number > 0 and number != _LADDER[word]
    return str(_LADDER[word] + number) if steps_on else word


def _value(word: str) -> int:
    return _LADDER[word] if word in _LADDER else int(word)


def _range(text: str) -> Range | None:
    # `-4--2` has a minus sign where `1--2` has a long dash.
    if found := (text[:1] == "-" and _NEGATIVES.fullmatch(text)) or _BETWEEN.fullmatch(text):
        first, last = found[1], found[2] or found[1]
        high = 10 if last == "0" and first.isdigit() and int(first) else _TOP.get(last) or _value(last)
        low, high = sorted((high if first == last else _value(first), high))
        # Whatever is past an end of the ladder is still read as that end.
        return None if "terrible" in (first, last) else low, high
    if found := _FROM.fullmatch(text):
        return _value(found[1] or found[2]), None
    if found := _UP_TO.fullmatch(text):
        return None, _value(found[1] or found[2])
    if found := _PAST.fullmatch(text):
        above = found[1] in (">", "over", "above", "more than")
        return (_value(found[2]) + 1, None) if above else (None, _value(found[2]) - 1)
    return None


def ends(rows: Iterable[Ranges]) -> tuple[int, int]:
    """The least and the greatest number that is written."""
    numbers = [end for ranges in rows for each in ranges for end in each if end is not None]
    return min(numbers, default=0), max(numbers, default=0)


def is_wide(ranges: Ranges) -> bool:
    """Whether it is more than one plain number."""
    return bool(ranges[1:]) or any(low != high for low, high in ranges)


def runs(numbers: Iterable[int], among: Iterable[int]) -> str:
    """`3 and 5 to 7`. Numbers are neighbours if they are so `among` the totals of the dice."""
    chosen = set(numbers)
    found = [list(run) for taken, run in groupby(among, chosen.__contains__) if taken]
    texts = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in found]
    return listed([*texts[:6], "others"] if texts[6:] else texts)
