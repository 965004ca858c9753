"""The same words spelt out or put in another order, where that may make a line that could be offered."""

import re
from collections.abc import Iterator
from contextlib import suppress

from fudge_rules.core.naming import WHO
from fudge_rules.engine.kinds import Scope
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import ARTICLES, PUNCTUATION, SMALL_WORDS, Phrase
from fudgetui.language.diagnosis import after_a_name, furthest
from fudgetui.language.doubts import level_words
from fudgetui.language.gathering import Gathering
from fudgetui.language.mending import Mender

MAX_NAME_WORDS = 3

_JOINED_MODIFIER = re.compile(r"([^\W\d]{3,})([-+][0-9]+)")
_MEANS = frozenset(("with", "using", "via"))


def rewordings(gathering: Gathering, mender: Mender) -> Iterator[str]:
    """Those that are worth mending further."""
    yield from _spelt_out(mender)
    yield from _means_first(gathering)
    yield from _level_last(gathering)
    yield from _spell_alone(gathering)


def _spelt_out(mender: Mender) -> Iterator[str]:
    """With `gd` as `good`, `Stealth+1` as two words, and the language's own words for their other names."""
    phrase, at = mender.phrase, 0
    typed = _typed(phrase)
    words = []
    while at < len(typed):
        end, meant = mender.other_words_at(at) or (at + 1, mender.level_meant(at))
        joined = _JOINED_MODIFIER.fullmatch(typed[at])
        words.append(meant or (" ".join(joined.groups()) if joined else typed[at]))
        at = end
    if words != typed:
        yield " ".join(words)


def verb_moved(gathering: Gathering) -> Iterator[str]:
    """`/pay Tam Mira 3 gold` with its verb after the name, and `/hp Tam -3` with it last."""
    phrase, start = gathering.hurried.phrase, len(gathering.flags)
    if len(gathering.first_word) < 2 or gathering.first_word not in gathering.grammar.cue_words:
        return
    # The line is in order so far, and only unfinished.
    if any(
        each.path.at == len(gathering.phrase) and not each.path.guesses for each in gathering.plain.wanted
    ):
        return
    verb, after = phrase[start : start + 1].typed, phrase[start + 1 :]
    name = 0
    for size in range(1, min(MAX_NAME_WORDS, len(after)) + 1):
        with suppress(Refusal):
            name = size if WHO.read(after[:size], Scope(gathering.game, {}, mode="hurried")) else name
    words = _typed(after)
    for at in sorted({name, len(words)}) if name else ():
        yield " ".join((*gathering.flags, *words[:at], verb, *words[at:]))


def _means_first(gathering: Gathering) -> Iterator[str]:
    """`Pip stuns the orc with a psi squeak`, with what is used straight after the name."""
    phrase, named = gathering.hurried.phrase, after_a_name(gathering)
    words, typed = phrase.words, _typed(phrase)
    for lead in (at for at in range(named.at + 1, len(words)) if words[at] in _MEANS) if named else ():
        start = lead + 1 + phrase[lead + 1 : lead + 2].holds(ARTICLES)
        stops = (at for at in range(start, len(words)) if words[at] in SMALL_WORDS | PUNCTUATION)
        end = min(next(stops, len(words)), start + MAX_NAME_WORDS)
        end = next((at for at in range(start, end) if not words[at][:1].isalpha()), end)
        end -= words[end : end + 1] == ["="]
        if named and end > start:
            yield " ".join((*typed[: named.at], *typed[start:end], *typed[named.at : lead], *typed[end:]))
            return


def _level_last(gathering: Gathering) -> Iterator[str]:
    """`Pip makes a Good Stealth check`, with its level where a difficulty goes."""
    phrase, levels = gathering.hurried.phrase, level_words(gathering.game)
    words, typed = phrase.words, _typed(phrase)
    for at in range(1, len(words) - 1):
        if words[at] in levels and words[at - 1] in ("a", "an"):
            yield " ".join((*typed[:at], *typed[at + 1 :], typed[at]))


def _spell_alone(gathering: Gathering) -> Iterator[str]:
    """`Isolde Control Energy: a big fireball`, less the skill, which has chosen the verb."""
    phrase, levels = gathering.hurried.phrase, level_words(gathering.game)
    for form, path, *_ in furthest(gathering)[:1]:
        is_skill = form.slots[1:] and not form.cues and form.verb.area not in ("dice", "fight", "sheets")
        if is_skill and path.taken[1:] and phrase.words[path.at : path.at + 1] == [":"]:
            skill, typed = phrase[path.taken[0].end : path.at], _typed(phrase)
            if all(map(str.isalpha, skill.words)) and not skill.holds(levels) and not path.own:
                yield " ".join((form.verb.name, *typed[: path.taken[0].end], *typed[path.at + 1 :]))


def _typed(phrase: Phrase) -> list[str]:
    return [phrase.line[token.start : token.end] for token in phrase.tokens]
