"""Whether a word is a typing slip or a skeleton of another: `rurki`, `stelth`, `grt`, `ctrl`."""

import re
from functools import lru_cache

from fudge_rules.engine.text import singulars, stems, words_of

SHORTEST_SLIP = 3
# From this length on, a word may hold two slips.
LONG_WORD = 8


@lru_cache(maxsize=16384)
def is_slip_for(typed: str, word: str) -> bool:
    if len(word) < SHORTEST_SLIP or typed == word:
        return False
    # A short word with another first letter is another word.
    too_short = len(typed) < (SHORTEST_SLIP if typed[0] == word[0] or typed[:2] == word[1::-1] else LONG_WORD)
    slips = 0 if too_short else 1 + (len(typed) >= LONG_WORD)
    near = abs(len(typed) - len(word)) <= slips and _within(typed, word, slips)
    return near or is_skeleton(typed, word) or typed == word.replace("ight", "ite")


@lru_cache(maxsize=16384)
def is_slip_for_name(typed: tuple[str, ...], name: str) -> bool:
    """Whether each typed word stands for a word of the name, in order. Its initials will do, or its words run
    together."""
    if len(typed[0]) > 1 and [*typed] == ["".join(word[0] for word in words_of(name))]:
        return True
    if "".join(typed) == "".join(words_of(name)):
        return True
    left = iter(words_of(name))
    pieces = [piece for word in typed for piece in words_of(word)]
    return bool(pieces) and all(any(_stands_for(piece, word) for word in left) for piece in pieces)


def _stands_for(typed: str, word: str) -> bool:
    if typed.isdigit():
        return typed == word
    cut = word[: max(len(typed), 5)]
    return (
        word.startswith(typed)
        or is_slip_for(typed, word)
        or is_slip_for(typed, cut)
        or bool(stems(typed) & stems(word))
    )


@lru_cache(maxsize=4096)
def forms_of(word: str) -> frozenset[str]:
    """The word, and the verbs that it may be with -s, -ed or -ing."""
    found = {word, *singulars(word)} if len(word) > SHORTEST_SLIP else {word}
    if (stem := re.sub(r"(?<=\w\w)(ed|ing)$", "", word)) != word:
        found |= {stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)}
    return frozenset(found)


def is_skeleton(typed: str, word: str) -> bool:
    """Its first letter, and then some of its consonants in order."""
    letters = iter(word)
    bare = len(typed) > 1 and typed[0] == word[0] and not re.search("[aeiou]", typed[1:])
    return bare and 2 * len(typed) >= min(len(word), 6) and all(letter in letters for letter in typed)


def _within(one: str, other: str, slips: int) -> bool:
    """A slip is a letter added, left out, changed, or swapped with the next."""
    same = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        return abs(len(one) - len(other)) <= slips
    one, other = one[same:], other[same:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    rests += [(one[2:], other[2:])] if one[:2] == other[1::-1] else []
    return slips > 0 and any(_within(a, b, slips - 1) for a, b in rests)
