"""A line with the language's own words in place of others that mean the same. It is only ever offered."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from fudge_rules.engine.text import singulars
from fudge_rules.engine.words import ARTICLES, CONJUNCTIONS, PUNCTUATION, Phrase
from fudgetui.language.forms import Grammar
from fudgetui.language.mending import Mender
from fudgetui.language.slips import forms_of, is_slip_for

# In `other-words`, it stands for the words between the two halves of `let … go`.
GAP = "…"
MAX_GAP = 4
MAX_MEANINGS = 3
SHORTEST_PIECE = 3

_JOINED_MODIFIER = re.compile(r"([^\W\d]{3,})([-+][0-9]+)")
_JOINED_ARROW = re.compile(r"(\w+)(-?>)(\w+)")
_GOLD = re.compile(r"([-+]?[0-9]+)g")
_SIGNED_WORD = re.compile(r"([-+])([^\W\d]{3,})")


class _Found(NamedTuple):
    end: int
    meant: str
    between: range


def typed_words(phrase: Phrase) -> list[str]:
    return [phrase.line[token.start : token.end] for token in phrase.tokens]


def spelt_out(mender: Mender) -> str:
    """No text if it is spelt out already."""
    typed = typed_words(mender.phrase)
    spelt = [_spelt_out(mender, at, word) for at, word in enumerate(typed)]
    return " ".join(spelt) if spelt != typed else ""


def in_plain_words(mender: Mender) -> Iterator[str]:
    """One line for each meaning that its other words have, and one that keeps any text after the first."""
    typed = " ".join(typed_words(mender.phrase))
    lines = [" ".join(_replaced(mender, choice)) for choice in range(MAX_MEANINGS)]
    lines.append(" ".join(_replaced(mender, 0, once=True)))
    return (line for line in dict.fromkeys(lines) if line and line != typed)


def _spelt_out(mender: Mender, at: int, typed: str) -> str:
    """`gd` as `good`, `Stealth+1` and `endfight` as two words, and `-prone` as losing it."""
    if joined := _JOINED_MODIFIER.fullmatch(typed):
        return " ".join(joined.groups())
    if at and (signed := _SIGNED_WORD.fullmatch(typed)):
        state = signed[2].lower()
        is_state = state in mender.grammar.words("words", "states") or state.endswith("ed")
        return f"{'loses' if signed[1] == '-' else 'is' if is_state else 'gets 1'} {signed[2]}"
    if gold := _GOLD.fullmatch(typed):
        return f"{gold[1]} gold"
    if arrow := _JOINED_ARROW.fullmatch(typed):
        return " ".join(arrow.groups())
    if mender.unknown[at] and is_slip_for(mender.words[at], "everyone"):
        return "everyone"
    word, cues = mender.words[at], mender.grammar.cue_words
    cuts = range(SHORTEST_PIECE, len(word) - 1) if not at and mender.unknown[at] else ()
    halves = (f"{word[:cut]} {word[cut:]}" for cut in cuts if {word[:cut], word[cut:]} <= cues)
    return mender.level_meant(at) or next(halves, typed)


def _replaced(mender: Mender, choice: int, *, once: bool = False) -> Iterator[str]:
    spelt, at, has_verb = typed_words(mender.phrase), 0, False
    while at < len(spelt):
        word = mender.words[at]
        has_verb &= word not in CONJUNCTIONS | {","}
        found = list(_other_words_at(mender, at))
        longest = max((each.end for each in found), default=0)
        found = [each for each in found if each.end == longest]
        # After the verb or an article, one word that could be a verb is story.
        if longest == at + 1 and (has_verb or (at and mender.words[at - 1] in ARTICLES)):
            found = [each for each in found if not _is_a_verb(mender.grammar, each.meant)]
        if not found or all(map(mender.names_something, range(at, longest))):
            has_verb |= _is_a_verb(mender.grammar, word) and not mender.names_something(at)
            yield spelt[at]
            at += 1
            continue
        end, meant, between = found[min(choice, len(found) - 1)]
        has_verb |= _is_a_verb(mender.grammar, meant)
        head, _, tail = meant.partition(GAP)
        # `Tam hexes` does not curse him, and nor must its plain words.
        if at and word.endswith(("s", "ed", "ing")) and _is_done_to(mender.grammar, meant):
            head = f"{head}s"
        yield from (*head.split(), *(spelt[each] for each in between), *tail.split())
        if once:
            yield from spelt[end:]
            return
        at = end


def _verbs_meant(grammar: Grammar, words: str) -> Set[str]:
    first = "".join(words.split()[:1])
    said = (words, first, *singulars(first))
    verbs = {grammar.names[each] for each in said if each in grammar.names and len(each) > 1}
    return verbs | {means.split()[0] for each in said for means in grammar.shorthands.get(each, ())}


def _is_a_verb(grammar: Grammar, words: str) -> bool:
    return bool(_verbs_meant(grammar, words))


def _is_done_to(grammar: Grammar, word: str) -> bool:
    return " " not in word and not _verbs_meant(grammar, word).isdisjoint(grammar.words("verbs", "done-to"))


@lru_cache(maxsize=4)
def _by_first_word(grammar: Grammar) -> Mapping[str, list[tuple[list[str], str]]]:
    found: dict[str, list[tuple[list[str], str]]] = {}
    for book in grammar.books:
        for meant, spellings in book.table("other-words").items():
            for first, *rest in map(str.split, spellings):
                found.setdefault(first, []).append((rest, meant))
    return found


def _other_words_at(mender: Mender, at: int) -> Iterator[_Found]:
    table = _by_first_word(mender.grammar)
    for first in sorted(forms_of(mender.words[at]) & table.keys()):
        for rest, meant in table[first]:
            for end, between in _ends(mender, rest, at + 1, range(0)):
                yield _Found(end, meant, between)


def _ends(mender: Mender, run: Sequence[str], at: int, between: range) -> Iterator[tuple[int, range]]:
    """An article may stand between the words."""
    words = mender.words
    if not run:
        yield at, between
    elif run[0] == GAP:
        for end in range(at + 1, min(at + MAX_GAP + 1, len(words))):
            if words[end - 1] in PUNCTUATION:
                return
            if found := list(_ends(mender, run[1:], end, range(at, end))):
                yield from found
                return
    elif at < len(words) and run[0] in mender.spellings[at]:
        yield from _ends(mender, run[1:], at + 1, between)
    elif at < len(words) and words[at] in ARTICLES:
        yield from _ends(mender, run, at + 1, between)
