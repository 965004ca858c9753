"""Cleaning, comparing and joining what people type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

MINUS = "−"

_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]")
# Terminal controls, lone surrogates, hints to a typesetter, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\ud800-\udfff\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
# With the typesetter's hints, which a name stored in format 1 may hold.
_ACCENTS = re.compile(r"[\u0300-\u036f\xad\u2060]")
# Hangul fillers and the empty Braille cell, which Unicode counts as letters and signs.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_IN_WORDS = frozenset("abcdefghijklmnopqrstuvwxyz0123456789")
_NAME_STARTS = re.compile(r"(?<![a-z0-9])[a-z0-9]|[^a-z0-9 ]")
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
_NUMBERS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
]
# A plural's ending, the singular's, and what comes before it where that is the likeliest.
_PLURALS = (
    ("s", "", "[^su]"),
    ("es", "", "ch|sh|ss|x"),
    ("ies", "y", "(?<!omb)"),
    ("ves", "f", "[lr]|ie"),
    ("ves", "fe", "kni|wi"),
    ("men", "man", "^|."),
    ("i", "us", ""),
)
_LATIN = "0-9A-Za-zÀ-ÖØ-öø-ɏ"
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]


def clean(text: str) -> str:
    """One printable line. Everything from outside passes through here once."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", _BREAKS.sub(" ", text)))


def is_visible(text: str) -> bool:
    return any(unicodedata.category(each)[0] not in "CMZ" and each not in _BLANK_LETTERS for each in text)


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    """The form in which two spellings are compared: no case, accents, typography or extra spaces."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_PLAIN)
    return " ".join(text.lower().split())


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """Folded, with a number apart from the letters before it: "Gob5" is "gob" and "5"."""
    return tuple(re.findall(r"[0-9]+|[^\s0-9-]+", fold(name)))


def begins_words(typed: str, name: str) -> bool:
    """Whether each typed word begins a word of the name, in order. A number is never cut."""
    left = iter(words_of(name))
    return all(
        any(word == start if start.isdigit() else word.startswith(start) for word in left)
        for start in words_of(typed)
    )


def singulars(word: str) -> list[str]:
    """What an English plural, or a verb that ends in -s, might be without its ending."""
    return [word[: -len(end)] + one for end, one, _ in _PLURALS if word.endswith(end) and word != end]


def singular(name: str) -> str:
    """The likeliest of those."""
    for end, one, after in reversed(_PLURALS):
        if after and re.search(f"({after}){end}$", name):
            return name.removesuffix(end) + one
    return name


@lru_cache(maxsize=4096)
def stems(word: str) -> frozenset[str]:
    """What a word may be without its ending. Two forms of one word share one: haggles and Haggling."""
    found = {word, *singulars(word)}
    for form in tuple(found):
        for ending in ("ing", "ed", "e", "y", "ery", "ion", "ation", "asion", "ade", "eption", "eive"):
            if form.endswith(ending):
                stem = form.removesuffix(ending)
                found |= {stem, re.sub(r"(.)\1$", r"\1", stem), f"{stem}e"}
    return frozenset(stem for stem in found if len(stem) > 2)


def in_figures(text: str) -> str:
    """`two` as 2, `plus one` as +1, and `second bandit` or `bandit #2` as bandit 2."""
    words = [str(_NUMBERS.index(word)) if word in _NUMBERS else word for word in text.split()]
    if len(words) > 1 and words[0] in _ORDINALS:
        words = [*words[1:], str(_ORDINALS.index(words[0]) + 1)]
    text = re.sub(r"(#|\bnumber )(?=[0-9])", "", " ".join(words))
    return re.sub(r"\b(plus|minus) (?=[0-9])", lambda sign: "+" if sign[1] == "plus" else "-", text)


def _as_whole_words(name: str) -> str:
    # Only Latin letters and digits make a word go on: Japanese and Chinese have no spaces to go by.
    return f"(?<![a-z0-9]){re.escape(fold(name))}(?![a-z0-9])"


def mentions(text: str, name: str) -> bool:
    return fold(name) in fold(text) and bool(re.search(_as_whole_words(name), fold(text)))


def blank_out(text: str, name: str, instead: str = "|") -> str:
    return re.sub(_as_whole_words(name), lambda _: instead, fold(text))


def with_names(text: str, names: Mapping[str, str]) -> str:
    """Each whole name is replaced by its new one. Give those that stay too, or Orc is found in Orc Chief."""
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    whole = f"(?<![{_LATIN}])(?:{either})(?![{_LATIN}])"
    return re.sub(whole, lambda found: names[found[0]], text) if names else text


class NameFinder:
    """Finds many folded names in a text at once, as `mentions` finds one."""

    def __init__(self, names: Iterable[str]) -> None:
        self._ranks = {name: rank for rank, name in enumerate(names)}
        self._lengths: dict[str, set[int]] = {}
        for name in self._ranks:
            self._lengths.setdefault(name[:1], set()).add(len(name))

    def find(self, text: str) -> list[str]:
        return self.take_out(text)[0]

    def take_out(self, text: str) -> tuple[list[str], str]:
        """The names, and the folded text without them. "Orc 2" goes first, and so does not name Orc too."""
        text = f" {fold(text)} "
        candidates = (
            (-length, self._ranks[name], start.start())
            for start in _NAME_STARTS.finditer(text)
            for length in self._lengths.get(start[0], ())
            if len(name := text[start.start() : start.start() + length]) == length and name in self._ranks
        )
        left, found = list(text), {}
        for minus_length, _, start in sorted(candidates):
            end = start - minus_length
            if "" not in left[start:end] and not (left[start - 1] in _IN_WORDS or left[end] in _IN_WORDS):
                found[text[start:end]] = True
                left[start:end] = [""] * (end - start)
        return list(found), "".join(left)


def closest(text: str, names: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The name that the text is most likely a slip for."""
    return _closest(text, tuple(names), cutoff)


@lru_cache(maxsize=256)
def _closest(text: str, names: tuple[str, ...], cutoff: float) -> str | None:
    by_fold = {fold(name): name for name in names}
    found = difflib.get_close_matches(fold(text), by_fold, n=1, cutoff=cutoff)
    return by_fold[found[0]] if found else None


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"{MINUS}{-number}"


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *first, final = [*items] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def shortened(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
