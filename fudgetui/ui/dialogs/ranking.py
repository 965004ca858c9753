"""Finding things by a few words, in any order, best match first."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from fudge_rules.engine.text import closest, fold

T = TypeVar("T")

_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=...)(ing|ed|es|s)$")
# They say nothing about what is wanted in "how do I end a spell".
_SMALL_WORDS = frozenset({"a", "an", "do", "for", "how", "i", "in", "my", "of", "on", "the", "to"})


def ranked(query: str, items: Sequence[T], texts: Callable[[T], Sequence[str]]) -> list[T]:
    """`texts` starts with an item's name, and each text after that counts for less than the one before.

    Only the items that have the most words are kept. Failing any, the query is taken for a slip.
    """
    words = _WORD.findall(fold(query)) or query.split()
    words = [word for word in words if word not in _SMALL_WORDS] or words
    if not words:
        return list(items)
    scores = [_score(fold(query), words, [fold(text) for text in texts(item)]) for item in items]
    most = max((found for found, _ in scores), default=0)
    if not most:
        meant = closest(query, (texts(item)[0] for item in items))
        return [item for item in items if texts(item)[0] == meant]
    best = sorted(
        (at for at, (found, _) in enumerate(scores) if found == most), key=lambda at: -scores[at][1]
    )
    return [items[at] for at in best]


def _score(query: str, words: Iterable[str], texts: Sequence[str]) -> tuple[int, float]:
    """How many of the words were found, and how well."""
    weights = [max(_fit(word, text) / 3**rank for rank, text in enumerate(texts)) for word in words]
    return sum(map(bool, weights)), sum(weights) + (query == texts[0])


def _fit(word: str, text: str) -> float:
    stem = _ENDING.sub("", word)
    if stem not in text:
        return 0
    # Only Latin letters make a word go on: Japanese and Chinese have no spaces to go by.
    if re.search(f"(?<![a-z]){re.escape(word)}(?![a-z])", text):
        return 1
    return 0.7 if re.search(f"(?<![a-z]){re.escape(stem)}", text) else 0
