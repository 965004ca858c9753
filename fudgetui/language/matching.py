"""Every way that a line's words can fill a verb's parts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe, Option, Part, Verb, leaves
from fudge_rules.engine.kinds import EXACT, GUESS, Scope
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.words import Phrase

# The most words in one name, repeats in one list and readings to try, so that no line takes long.
MAX_WORDS = 16
MAX_REPEATS = 20
MAX_TRIES = 20_000
# As much as one more word of a made-up name, so that "Dark Secret" is asked about and never guessed at.
FLAG_COST = 1


@record
class PartialReading:
    """A reading so far."""

    at: int
    args: Mapping[str, Any] = field(default_factory=dict)
    cost: int = EXACT
    # The token spans read as less than exact, and the span of the last argument.
    loose: tuple[tuple[int, int], ...] = ()
    last: tuple[int, int] = (0, 0)
    options: frozenset[str] = frozenset()


@record
class Wanted:
    """Something that could come next on a path. None is the end of the line."""

    verb: Verb
    path: PartialReading
    what: str | Arg | Option | None
    scope: Scope
    required: bool


@record
class Fault:
    """A phrase of the right kind that was wrong."""

    path: PartialReading
    end: int
    refusal: Refusal


def common_options(game: Game, verb: Verb) -> list[Option]:
    return [option for option in game.added(COMMON_OPTIONS) if not (verb.plain and option.value)]


class Matcher:
    """Matches one line against forms of a verb, noting what was wanted where, for errors and completion."""

    def __init__(self, game: Game, phrase: Phrase) -> None:
        self.game = game
        self.phrase = phrase
        self.words = phrase.words
        self.wanted: list[Wanted] = []
        self.faults: list[Fault] = []
        self._tries = 0

    def readings(self, verb: Verb, start: PartialReading) -> Iterator[PartialReading]:
        self._verb = verb
        self._options = {o.word: o for o in (*verb.options, *common_options(self.game, verb))}
        keywords = (part for part in leaves(verb.parts) if isinstance(part, str))
        self._flags = frozenset(word for word, option in self._options.items() if not option.value)
        self._reserved = frozenset(keywords) | {o.word for o in verb.options if not o.value}
        for path in self._sequence(verb.parts, start, required=True):
            for done in self._with_options(path):
                if done.at == len(self.words):
                    yield done
                else:
                    self._want(done, None, Scope(self.game))

    def _want(
        self, path: PartialReading, what: str | Arg | Option | None, scope: Scope, required: bool = False
    ) -> None:
        self.wanted.append(Wanted(self._verb, path, what, scope, required))

    def _word(self, at: int) -> str | None:
        return self.words[at] if at < len(self.words) else None

    def _sequence(
        self, parts: Sequence[Part], path: PartialReading, *, required: bool, valued: bool = False
    ) -> Iterator[PartialReading]:
        """`valued` is for the value of an option, which no flag runs into."""
        if not parts:
            yield path
            return
        for after in self._part(parts[0], path, required=required, valued=valued):
            # Once an optional group is begun, the rest of it is required.
            yield from self._sequence(
                parts[1:], after, required=required or after.at > path.at, valued=valued
            )

    def _part(
        self, part: Part, path: PartialReading, *, required: bool, valued: bool
    ) -> Iterator[PartialReading]:
        if isinstance(part, str):
            # Options may stand before a keyword as well as at the end.
            for before in self._with_options(path) if part.isalpha() and path.args else [path]:
                self._want(before, part, Scope(self.game), required)
                if self._word(before.at) == part:
                    yield replace(before, at=before.at + 1)
        elif isinstance(part, Maybe):
            yield from self._sequence(part.parts, path, required=False, valued=valued)
            yield path
        elif isinstance(part, Each):
            yield from self._each(part, path, (), required=required, valued=valued)
        else:
            yield from self._argument(part, path, required=required, valued=valued)

    def _each(
        self, each: Each, path: PartialReading, built: tuple[object, ...], *, required: bool, valued: bool
    ) -> Iterator[PartialReading]:
        inner = replace(path, args={})
        for one in self._sequence(each.parts, inner, required=required, valued=valued):
            values = (*built, each.build(**one.args))
            after = replace(one, args=path.args)
            yield replace(after, args={**path.args, each.name: values})
            if self._word(one.at) == ",":
                if len(values) == MAX_REPEATS:
                    raise Malformed(f"That list is too long. Give at most {MAX_REPEATS} at a time.")
                yield from self._each(
                    each, replace(after, at=one.at + 1), values, required=True, valued=valued
                )

    def _starts_option(self, at: int) -> bool:
        return self.words[at] in self._options and self._word(at + 1) == "="

    def _ends(self, arg: Arg, start: int) -> list[int]:
        size = len(self.words)
        reach = arg.kind.reach
        limit = (
            size
            if reach == "rest"
            else next((at for at in range(start, size) if self._starts_option(at)), size)
        )
        if limit <= start:
            return []
        if reach in ("text", "rest"):
            in_quotes = self.phrase.tokens[start].word is None and limit > start + 1
            before_flag = limit - 1 > start and self.words[limit - 1] in self._flags & self._reserved
            return sorted({start + 1 if in_quotes else limit, limit - 1 if before_flag else limit, limit})
        if reach == "words":
            return list(range(start + 1, min(limit, start + MAX_WORDS) + 1))
        # A list ends within the item before a keyword, or within its last. It never ends at a comma.
        stops = [at for at in range(start + 1, limit) if self.words[at] in self._reserved][:MAX_WORDS]
        ends: set[int] = set()
        for stop in (*stops, limit):
            item = max((at + 1 for at in range(start, stop) if self.words[at] == ","), default=start)
            ends.update(range(item + 1, min(stop, item + MAX_WORDS) + 1))
        return sorted(ends or [limit])

    def _argument(
        self, arg: Arg, path: PartialReading, *, required: bool, valued: bool
    ) -> Iterator[PartialReading]:
        reserved = self._reserved | self._flags if valued or not arg.kind.takes_flag_words else self._reserved
        scope = Scope(self.game, path.args, reserved)
        self._want(path, arg, scope, required)
        for end in self._ends(arg, path.at):
            self._tries += 1
            if self._tries > MAX_TRIES:
                raise Malformed("That line can be read in too many ways. Put the names in quotes.")
            try:
                reading = arg.kind.read(self.phrase[path.at : end], scope)
            except Refusal as refusal:
                self.faults.append(Fault(path, end, refusal))
                continue
            if reading is not None:
                span = (path.at, end)
                loose = (*path.loose, span) if reading.cost else path.loose
                yield PartialReading(
                    end,
                    {**path.args, arg.name: reading.value},
                    path.cost + reading.cost,
                    loose,
                    span,
                    path.options,
                )

    def _with_options(self, path: PartialReading) -> Iterator[PartialReading]:
        yield path
        for unused in self._options.values():
            if unused.word not in path.options:
                self._want(path, unused, Scope(self.game, path.args))
        option = self._options.get(self._word(path.at) or "")
        if option is None:
            return
        if option.word in path.options:
            refusal = Malformed(
                f"“{option.word}” is given twice. Give it once.", span=self.phrase[path.at : path.at + 1].span
            )
            self.faults.append(Fault(path, path.at + 1, refusal))
            return
        given = replace(path, at=path.at + 1, options=path.options | {option.word})
        if option.value is None:
            # "help force" and "find secret" are about the word.
            as_word = self._verb.plain and not path.last[1] and option not in self._verb.options
            cost = path.cost + FLAG_COST + (GUESS if as_word else 0)
            yield from self._with_options(replace(given, args={**path.args, option.name: True}, cost=cost))
            return
        for after in self._sequence(("=", option.value), given, required=True, valued=True):
            yield from self._with_options(after)
