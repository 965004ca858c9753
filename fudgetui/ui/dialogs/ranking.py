"""Finding things by a few words, in any order, best match first."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from fudge_rules.engine.text import closest, fold, stems

T = TypeVar("T")

_WORD = re.compile(r"[^\W_]+")
# They say nothing about what is wanted in "how do I end a spell".
_SMALL_WORDS = frozenset({"a", "an", "do", "for", "how", "i", "in", "my", "of", "on", "the", "to"})


def ranked(query: str, items: Sequence[T], texts: Callable[[T], Sequence[str]]) -> list[T]:
    """`texts` starts with an item's name. Each later text counts for less, but either of the first two wins
    outright if it is the whole query.

    Only the items that have the most words are kept. Failing any, the query is taken for a slip.
    """
    words = _WORD.findall(fold(query)) or query.split()
    words = [word for word in words if word not in _SMALL_WORDS] or words
    if not words:
        return list(items)
    folded = [[fold(text) for text in texts(item)] for item in items]
    fits = [[_best_fit(word, its_texts) for word in words] for its_texts in folded]
    most = max((sum(map(bool, fit)) for fit in fits), default=0)
    if not most:
        meant = closest(query, (texts(item)[0] for item in items))
        return [item for item in items if texts(item)[0] == meant]

    def merit(at: int) -> tuple[bool, float]:
        return fold(query) in folded[at][:2], sum(fits[at])

    kept = (at for at, fit in enumerate(fits) if sum(map(bool, fit)) == most)
    return [items[at] for at in sorted(kept, key=merit, reverse=True)]


def _best_fit(word: str, texts: Sequence[str]) -> float:
    return max(_fit(word, text) / (1 + rank) for rank, text in enumerate(texts))


def _fit(word: str, text: str) -> float:
    """A whole word, in any of its forms, fits better than the start of one."""
    forms = stems(word) | {word}
    if not any(form in text for form in forms):
        return 0
    # Only Latin letters make a word go on: Japanese and Chinese have no spaces to go by.
    whole = re.search(f"(?<![a-z]){re.escape(word)}(?![a-z])", text)
    if whole or any(forms & stems(each) for each in _WORD.findall(text) if each[0] == word[0]):
        return 1
    return 0.7 if re.search(f"(?<![a-z]){re.escape(word)}", text) else 0
