"""Cutting a line into entries, and reading an entry as a trait and its level."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from fudge_rules.engine.records import record
from fudgetui.sheets.items import unquoted
from fudgetui.sheets.vocabulary import Vocabulary, integer

# Nothing longer is tried as a trait or a piece of gear, which keeps every pattern here quick.
MAX_PHRASE = 300

_ENCLOSED = re.compile(r'(?<!\w)"(?:[^"]|"")*+"|“[^“”]*+”|\([^()]*+\)|\[[^\[\]]*+\]')
_TRAILING = re.compile(r"(?:\(([^()]*+)\)|\[([^\[\]]*+)\])$")
_LEVEL_START = re.compile(r"[ :@—][ :]*+|(?<=\w)(?=[\0+−])|(?<=\w)[-–](?=[A-Z])")
_LEADER = re.compile(r"(?:[._·] ?){2,}+|…++|=")
_JOINTS = " :@-–—"
_DIFFICULTY = re.compile(r" ?[(\[](?:vh|h|e|very hard|hard|easy|average|most)[)\]]$", re.IGNORECASE)
# `Alfred the Great` and `His luck is good` end in a level without being traits.
_PROSE = re.compile(
    r"\b(?:the|is|was|are|were|be|very|so|not|quite|pretty|really|too|and|for)$", re.IGNORECASE
)
_ENTRY_END = re.compile(r"[,;\t•]| {2,}+| [|/·] ")


@record
class RatedName:
    name: str
    level: int
    # What stands in brackets beside the level: a cost, a Scale, the level as a number.
    asides: tuple[str, ...] = ()
    level_first: bool = False
    by_number: bool = False


def masked(text: str) -> str:
    """The text with whatever is in quotes or brackets blotted out, so that marks in there cut nothing."""
    return _ENCLOSED.sub(lambda found: "\0" * len(found[0]), text)


def split(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    start = 0
    for found in separator.finditer(masked(text)):
        if piece := text[start : found.start()].strip():
            yield piece
        start = found.end()
    if piece := text[start:].strip():
        yield piece


def peel(text: str) -> tuple[str, tuple[str, ...]]:
    """The text without the brackets at its end, and what they held."""
    asides: list[str] = []
    while found := _TRAILING.search(text):
        asides.insert(0, (found[1] or found[2] or "").strip())
        text = text[: found.start()].rstrip()
    return text, tuple(asides)


@lru_cache(maxsize=1024)
def lone_level(text: str, vocabulary: Vocabulary) -> RatedName | None:
    """A level with no trait: `Good`, `Good (+1)`, `+1 (Good)`, `(Good)`."""
    if len(text) > MAX_PHRASE:
        return None
    body, asides = peel(text.strip().rstrip(".:"))
    if not body and asides:
        body, asides = asides[0], asides[1:]
    level = vocabulary.level(body)
    if level is None:
        number, _, word = body.partition(" ")
        if (level := integer(number)) is None or level != vocabulary.named_level(word):
            return None
    return RatedName("", level, asides, by_number=integer(body) is not None)


def entries(text: str, vocabulary: Vocabulary) -> list[str]:
    """A line's entries. A level or a cost in a column of its own stays with the name before it."""
    found: list[str] = []
    for piece in split(text, _ENTRY_END):
        before = found[-1] if found and len(found[-1]) < MAX_PHRASE else ""
        level = lone_level(piece, vocabulary) if before else None
        if before and (piece[0] in "([.:=…" or before[-1] in ":=.…-–—" or piece.startswith(("- ", "– "))):
            found[-1] = f"{before} {piece}"
        elif level and (not (trait := parse_trait(before, vocabulary)) or trait.level_first):
            found[-1] = f"{before}: {piece}"
        elif level and level.by_number:
            found[-1] = f"{before} ({piece})"
        elif before and lone_level(before, vocabulary) and not parse_trait(piece, vocabulary):
            found[-1] = f"{before}: {piece}"
        else:
            found.append(piece)
    return [part for piece in found for part in _run_together(piece, vocabulary)]


@lru_cache(maxsize=1024)
def parse_trait(text: str, vocabulary: Vocabulary) -> RatedName | None:
    if len(text) > MAX_PHRASE or lone_level(text, vocabulary):
        return None
    text = " ".join(_without_leaders(text).split()).rstrip(".")
    last = _level_last(text, vocabulary)
    if last and not last.by_number:
        return last
    first = _level_first(text, vocabulary)
    # In `Good Sword (+1)` the number repeats the word; in `Great Sword: +1` the word is part of the name.
    if first and last:
        name, asides = peel(first.name)
        return RatedName(name, first.level, asides, True) if asides and last.level == first.level else last
    return first or last


def _without_leaders(text: str) -> str:
    return ": ".join(split(text, _LEADER)) if _LEADER.search(text) else text


def _level_last(text: str, vocabulary: Vocabulary) -> RatedName | None:
    """A word is preferred to a number, so that `Good (2)` is a level and its cost."""
    by_number = None
    for found in _LEVEL_START.finditer(masked(text)):
        level = lone_level(text[found.end() :], vocabulary)
        name = _trait_name(text[: found.start()]) if level else ""
        if not level or not name or lone_level(name, vocabulary):
            continue
        if _PROSE.search(name):
            return None
        trait = RatedName(name, level.level, level.asides, by_number=level.by_number)
        if not level.by_number:
            return trait
        # `Sword Good +2` contradicts itself.
        if by_number is None and vocabulary.named_level(name.rpartition(" ")[2]) is None:
            by_number = trait
    return by_number


def _level_first(text: str, vocabulary: Vocabulary) -> RatedName | None:
    for found in reversed([*re.finditer(r"[ :]++", masked(text))][:5]):
        head = text[: found.start()]
        level = lone_level(head, vocabulary)
        # An unsigned number in front is a count: `2 daggers`.
        if level and not (head.isdigit() and ":" not in found[0]):
            name = _trait_name(re.sub(r"^(?:at|in|with) ", "", text[found.end() :].lstrip(_JOINTS)))
            return RatedName(name, level.level, level.asides, True, level.by_number) if name else None
    return None


def _trait_name(text: str) -> str:
    name = _DIFFICULTY.sub("", text.strip(_JOINTS)).removesuffix(" at")
    return unquoted(name) if any(letter.isalpha() for letter in name) else ""


def _run_together(text: str, vocabulary: Vocabulary) -> list[str]:
    """Parts `STR: Good DEX: Fair`. Without colons it takes three levels, to spare `Use Great Axe Good`."""
    if len(text) > MAX_PHRASE:
        return [text]
    words = [*re.finditer(r"[^\s\0]+(?: ?\0+)*", masked(text))]
    levels = [word for word in words[1:] if vocabulary.named_level(word[0].rstrip("\0 ")) is not None]
    if len(levels) < 2 or levels[-1] is not words[-1]:
        return [text]
    if len(levels) == 2 and not text[: levels[0].start()].rstrip().endswith(":"):
        return [text]
    ends = [0, *(word.end() for word in levels)]
    return [text[start:end].strip() for start, end in pairwise(ends)]
