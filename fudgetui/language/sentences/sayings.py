"""Matching a line against the shapes of sentence in the phrasebook."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise

from fudge_rules.core.naming import Who
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import singulars
from fudge_rules.engine.words import ARTICLES, Phrase
from fudgetui.language.sentences.filling import Context, Filler
from fudgetui.language.sentences.phrasebook import LAST_SAYINGS, SAYINGS, WORD_CLASSES
from fudgetui.language.sentences.slots import OPEN_ENDED, SLOTS

MAX_SLOT_WORDS = 8
MAX_WORDS = 60


@record
class _Step:
    """A slot, or else any one of some runs of words."""

    slot: str
    runs: tuple[tuple[str, ...], ...]
    optional: bool


@record
class Saying:
    steps: tuple[_Step, ...]
    line: str


def _step(text: str) -> _Step:
    bare = text.strip("[]")
    choices = (each for choice in bare.split("|") for each in WORD_CLASSES.get(choice, choice).split())
    runs = () if bare in SLOTS else tuple(tuple(choice.split("_")) for choice in choices)
    return _Step("" if runs else bare, runs, optional=bare != text)


@cache
def _sayings(last: bool, verb: frozenset[str] | None = None) -> list[Saying]:
    """With the forms of a `verb`, only those that can start with it."""
    if verb is not None:
        return [saying for saying in _sayings(last) if _can_start(saying.steps, verb)]
    return [
        Saying(tuple(map(_step, shape.split())), line)
        for line, shapes in (LAST_SAYINGS if last else SAYINGS)
        for shape in shapes
    ]


def _can_start(steps: Sequence[_Step], word: frozenset[str]) -> bool:
    first = steps[0]
    return any(run[0] in word for run in first.runs) or (first.optional and _can_start(steps[1:], word))


class Sentence:
    def __init__(self, game: Game, phrase: Phrase) -> None:
        self._game = game
        self._named: dict[tuple[int, int], Who | None] = {}
        # Real dice or `force` at the end go with whatever the rest stands for.
        dice = next((at for at, pair in enumerate(pairwise(phrase.words)) if pair == ("dice", "=")), None)
        dice = -1 if dice is None and phrase.words[1:] and phrase.words[-1] == "force" else dice
        self._dice = "" if dice is None else f" {phrase[dice:].typed}"
        self._phrase = phrase = phrase[:dice]
        self._forms = [{word, *(singulars(word) if len(word) > 3 else ())} for word in phrase.words]

    def lines(self, *, own_verb: bool, last: bool = False) -> Iterator[str]:
        """The lines that it may stand for. With `own_verb`, its first word is a verb and so fills no slot."""
        words = set().union(*self._forms)
        verb = frozenset(self._forms[0]) if own_verb and self._forms else None
        for saying in _sayings(last, verb) if len(self._phrase) <= MAX_WORDS else ():
            needed = (step.runs for step in saying.steps if step.runs and not step.optional)
            if not all(any(words.issuperset(run) for run in runs) for runs in needed):
                continue
            for filled, start in self._fillings(saying.steps, 0, {}, len(self._phrase)):
                if start or not own_verb:
                    yield _written(saying.line, filled) + self._dice

    def _fillings(
        self, steps: Sequence[_Step], at: int, filled: Mapping[str, Filler], first_slot: int
    ) -> Iterator[tuple[Mapping[str, Filler], int]]:
        """Each with the place where its first slot starts."""
        if not steps:
            if at == len(self._phrase):
                yield filled, first_slot
            return
        step, name = steps[0], steps[0].slot.partition(":")[0]
        idle = at < len(self._phrase) and self._phrase.words[at] in ARTICLES and name not in OPEN_ENDED
        for start in range(at, at + 1 + idle):
            for run in step.runs:
                here = self._forms[start : start + len(run)]
                if len(here) == len(run) and all(map(set.__contains__, here, run)):
                    yield from self._fillings(steps[1:], start + len(run), filled, first_slot)
            for end, filler in self._fillers(step, start, filled, steps[1:]) if step.slot else ():
                yield from self._fillings(steps[1:], end, {**filled, name: filler}, min(first_slot, start))
        if step.optional:
            yield from self._fillings(steps[1:], at, filled, first_slot)

    def _fillers(
        self, step: _Step, at: int, filled: Mapping[str, Filler], later: Sequence[_Step]
    ) -> Iterator[tuple[int, Filler]]:
        size = len(self._phrase)
        ends = range(at + 1, size + 1)
        for end in ends if step.slot.startswith(OPEN_ENDED) else reversed(ends[:MAX_SLOT_WORDS]):
            filler = None
            with suppress(Refusal):
                if self._may_go_on(later, end):
                    filler = SLOTS[step.slot](self._phrase[at:end], Context(self._game, filled, self._named))
            if filler:
                yield end, filler

    def _may_go_on(self, steps: Sequence[_Step], at: int) -> bool:
        """A quick look ahead, which spares most readings of a slot."""
        if not steps or at == len(self._forms):
            return at == len(self._forms) and all(step.optional for step in steps)
        word = self._forms[at]
        if steps[0].slot or word & ARTICLES or any(run[0] in word for run in steps[0].runs):
            return True
        return steps[0].optional and self._may_go_on(steps[1:], at)


def _written(line: str, filled: Mapping[str, Filler]) -> str:
    """A word of the line goes if its slot was left empty."""
    slot = re.compile(r"(?<![A-Z])[A-Z]+(?![a-z])")
    kept = (word for word in line.split() if all(name in filled for name in slot.findall(word)))
    return slot.sub(lambda name: filled[name[0]].text, " ".join(kept))
