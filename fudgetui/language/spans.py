"""Where an argument could end in a line, and what it would then be read as."""

from collections.abc import Sequence
from typing import Any

from fudge_rules.core.naming import Several, Someone
from fudge_rules.engine.kinds import Kind, Mode, Reading, Scope
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.words import Phrase
from fudgetui.language.forms import Syntax
from fudgetui.language.paths import Path

# The most words in one name, and steps to take, so that no line takes long.
MAX_WORDS = 16
MAX_STEPS = 20_000

# For each place where an argument could end: its reading, or why it was wrong.
Spans = list[tuple[int, Reading[Any] | Refusal]]


class SpanReader:
    """It remembers its answers, because most forms ask the same of the same words."""

    def __init__(self, phrase: Phrase, mode: Mode) -> None:
        self.phrase = phrase
        self.words = phrase.words
        self.steps = 0
        self._hurried = mode == "hurried"
        self._spans: dict[object, Spans] = {}
        self._contexts: list[object] = []

    def take_over(self, other: "SpanReader") -> None:
        self._spans, self._contexts = {**other._spans}, [*other._contexts]

    def at(self, path: Path, kind: Kind[Any], scope: Scope, syntax: Syntax) -> Spans:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise Malformed(
                "That line can be read in too many ways. Put the names in quotes.", code="too-long"
            )
        if path.at == len(self.words):
            return []
        context = self.context(kind, path, scope)
        asked = (id(kind), path.at, context, syntax)
        if asked not in self._spans:
            ends = self._ends(kind, path.at, syntax)
            self._spans[asked] = [
                each for end in ends for each in self._read(kind, path.at, end, scope, context)
            ]
        return self._spans[asked]

    def context(self, kind: Kind[Any], path: Path, scope: Scope) -> object:
        """A name means the same whatever came before it. Anything else may depend on that."""
        if type(kind) in (Someone, Several):
            return "vs" in scope.reserved
        # It is kept, so that no other value is given one of these ids.
        self._contexts.append(path.args)
        return scope.reserved, scope.guessed, *path.args, *map(id, path.args.values())

    def _read(self, kind: Kind[Any], start: int, end: int, scope: Scope, context: object) -> Spans:
        key = (id(kind), start, end, context)
        if key not in self._spans:
            self.steps += 1
            try:
                reading = kind.read(self.phrase[start:end], scope)
                self._spans[key] = [(end, reading)] if reading else []
            except Refusal as refusal:
                self._spans[key] = [(end, refusal)]
        return self._spans[key]

    def _ends(self, kind: Kind[Any], start: int, syntax: Syntax) -> Sequence[int]:
        words, reach = self.words, kind.reach
        options = (
            at for at in range(start, len(words) - 1) if words[at + 1] == "=" and words[at] in syntax.options
        )
        if reach == "rest":
            options = (at for at in options if words[at] == kind.until_option and words[at - 1] not in ",:")
        limit = next(options, len(words))
        if limit <= start:
            return []
        if reach in ("text", "rest"):
            in_quotes = self.phrase.tokens[start].word is None and limit > start + 1
            own_flag = words[limit - 1] in syntax.flags & syntax.reserved
            secret = self.phrase.tokens[limit - 1].text == "secret" and not (kind.prose or kind.holds_line)
            before_flag = limit - 1 > start and (own_flag or secret)
            commas = (at for at in range(start + 1, limit) if words[at] == "," and reach == "text")
            clause = max(commas, default=limit) if self._hurried else limit
            return sorted(
                {start + 1 if in_quotes else limit, limit - 1 if before_flag else limit, clause, limit}
            )
        few = range(start + 1, min(limit, start + MAX_WORDS) + 1)
        if reach == "words":
            return few
        # A list ends within the item before a keyword, or within its last. It never ends at a comma.
        stops = [at for at in range(start + 1, limit) if words[at] in syntax.reserved][:MAX_WORDS]
        ends = {end for end in few if self._hurried and words[end - 1] != ","}
        for stop in (*stops, limit):
            item = max((at + 1 for at in range(start, stop) if words[at] == ","), default=start)
            ends.update(range(item + 1, min(stop, item + MAX_WORDS) + 1))
        return sorted(ends or [limit])
