"""Which dice a table is rolled with: those that a text names, or those that its rows' numbers fit."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from fudge_rules.core.prep.table_shelf import without_links
from fudge_rules.core.rolls.plain_dice import MAX_SIDES, Formula, read_formula, totals
from fudge_rules.engine.dice import DIGIT_DICE, FUDGE_DIE, Dice
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase
from fudgetui.library.tables.ranges import Ranges, ends
from fudgetui.library.words import has_word, is_word

_DIE = r"[0-9]{0,3}d(?:[0-9]{1,6}%?|%|f(?:udge|ate)?)"
_DICE = re.compile(
    rf"(?<![\w.])(?P<dice>{_DIE}(?: ?[+−-] ?(?:{_DIE}|[0-9]{{1,3}})(?![\w-]))*)"
    rf"(?: ?(?:[;,x×/&\\]|and|then) ?(?P<second>{_DIE}))?s?(?!\w)",
    re.IGNORECASE,
)
_WITH_ITS_WORDS = re.compile(
    rf"[(\[]? ?(?:\b(?:roll|dice|die)\b:? ?(?:an? |on |with )?)?[(\[`]?{_DICE.pattern}`?"
    r"(?: ?\+ ?[^\W\d]+(?=[)\]]))?(?: roll\b)?[)\]]*",
    re.IGNORECASE,
)
_ROLL = re.compile(rf"\b(?:roll|throw)\w*\b[^.]{{0,40}}?(?P<named>{_DICE.pattern})", re.IGNORECASE)
_OTHER_NOTATION = re.compile(r"\b[0-9]*d[0-9]+(?:!|k[hl]?[0-9]|k[hl]\b|d[hl])", re.IGNORECASE)
FORUM_TAG = re.compile(r"^\[[^\[\]0-9]{1,30}\] ")
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


def dice_in(text: str) -> list[str]:
    """All that the text names. Of two that are read side by side, as `d6;d6` is, both."""
    return [each for found in _DICE.finditer(text) for each in found.group("dice", "second") if each]


def dice_to_roll(text: str) -> list[str]:
    """Those that follow the word roll."""
    return [each for found in _ROLL.finditer(text) for each in dice_in(found["named"])]


def is_title_with_dice(text: str) -> bool:
    """True of `d6 Omens` and `Omens (2d6)`, but not of `Takes 2d6 damage` or `Damage: 2d6`."""
    text = FORUM_TAG.sub("", without_links(text)).strip(" :.*")
    at_an_end = (not found.start() or found.end() == len(text) for found in _WITH_ITS_WORDS.finditer(text))
    return any(at_an_end) and not is_word(without_dice(text), "amount")


def without_dice(text: str) -> str:
    text = without_links(text)
    if _DICE.search(text):
        text = " ".join(_WITH_ITS_WORDS.sub(" ", text).split()).strip(" ,;:.-–—")
    return text.rstrip(" :")


def is_modified(text: str) -> bool:
    """Whether it speaks of adding something to the roll."""
    return has_word(text, "modifier") or bool(re.search(r"[+±]", _DICE.sub("", text)))


def cannot_be_rolled(header: str) -> bool:
    return bool(_OTHER_NOTATION.search(header) or (dice_in(header) and has_word(header, "keep")))


def one_die(sides: int) -> Formula:
    return ((1, Dice(1, sides)),)


@lru_cache(maxsize=256)
def formula_of(text: str) -> Formula:
    """It refuses dice that are past the limits."""
    # Dice Roller writes the digits of two dice as d66%.
    formula = read_formula(Phrase.of(re.sub(r"(?<=[0-9])%| ", "", fold(text)))) or ()
    totals(formula)
    return formula


def usable(texts: Sequence[str]) -> list[Formula]:
    found = []
    for text in texts:
        try:
            found.append(formula_of(text))
        except Refusal:
            continue
    return list(filter(None, found))


def with_zero_as_top(rows: Sequence[Ranges], dice: Formula) -> list[Ranges]:
    """A d10 shows 10 as 0, and a table for percentile dice may count from 00."""
    lowest, *_, highest = totals(dice)
    if (lowest, highest) not in ((1, 10), (1, 100), (1, 1000)) or ends(rows) != (0, highest - 1):
        return list(rows)

    def moved(ranges: Ranges) -> Ranges:
        rest = tuple((1, high) if low == 0 else (low, high) for low, high in ranges if (low, high) != (0, 0))
        return (*rest, (highest, highest)) if any(low == 0 for low, _ in ranges) else ranges

    return list(map(moved, rows))


def coverage(rows: Sequence[Ranges], dice: Formula) -> dict[int, int]:
    """How many rows each total has."""
    possible = totals(dice)
    lowest, highest = min(possible), max(possible)
    counts = Counter(
        total
        for ranges in with_zero_as_top(rows, dice)
        for low, high in ranges
        for total in range(
            max(lowest, lowest if low is None else low), min(highest, highest if high is None else high) + 1
        )
    )
    return {total: counts[total] for total in possible}


def out_of_reach(rows: Sequence[Ranges], dice: Formula) -> list[Ranges]:
    possible = totals(dice)
    lowest, highest = min(possible), max(possible)

    def reached(low: int | None, high: int | None) -> bool:
        if low is not None and low == high:
            return low in possible
        return (low is None or low <= highest) and (high is None or high >= lowest)

    return [ranges for ranges in with_zero_as_top(rows, dice) if not any(reached(*each) for each in ranges)]


def fits(rows: Sequence[Ranges], dice: Formula) -> bool:
    """Whether each total has a row, and no row goes past the dice."""
    low, high = ends(with_zero_as_top(rows, dice))
    within = min(totals(dice)) <= low and high <= max(totals(dice))
    return within and all(coverage(rows, dice).values()) and not out_of_reach(rows, dice)


def implied(rows: Sequence[Ranges]) -> Formula | None:
    """The dice that the first and last numbers belong to. There may be gaps between those."""
    low, high = ends(rows)
    written = [end for ranges in rows for each in ranges for end in each]
    if low < 0 and low >= -4 and high <= 4:
        return ((1, Dice(4, FUDGE_DIE)),)
    if (digits := DIGIT_DICE.get(high)) and low == min(digits.results):
        return ((1, digits),)
    # With an open end, only a usual die is likely.
    if None in written and (low < 1 or high / low not in (*_USUAL_SIDES, 100)):
        return None
    if low == 0 and high in (9, 99, 999):
        return one_die(high + 1)
    if low in (0, 1) and 2 <= high - low + 1 <= MAX_SIDES:
        return one_die(high) if low else (*one_die(high + 1), (-1, 1))
    if 2 <= low <= 4 and high / low in _USUAL_SIDES:
        return ((1, Dice(low, high // low)),)
    return None
