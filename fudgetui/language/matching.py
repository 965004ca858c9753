"""Every way that a line's words can fill a form, taken just as the form is declared."""

from collections.abc import Iterator, Sequence, Set
from typing import Any, ClassVar, NamedTuple

from fudge_rules.core.characters import Character
from fudge_rules.core.naming import named_by_args
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe, Option, Part
from fudge_rules.engine.kinds import GUESS, Kind, LineReader, Mode, Reading, Scope
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.sentences import Words
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import ARTICLES, CONJUNCTIONS, PUNCTUATION, SMALL_WORDS, Phrase
from fudgetui.language.forms import Form, Grammar, Syntax
from fudgetui.language.paths import Fault, Own, Path, Taken, Wanted
from fudgetui.language.spans import MAX_WORDS, SpanReader, Spans

MAX_REPEATS = 20
MAX_FILLERS = 6
# As much as one more word of a made-up name, so that "Magic Armor" is asked about and never guessed at.
FLAG_COST = 1


class Place(NamedTuple):
    required: bool = True
    # In the value of an option, which no flag runs into.
    valued: bool = False
    # In a list, an option or a part that is out of its place, where nothing else may come between.
    closed: bool = False


VALUE = Place(valued=True, closed=True)


class Matcher:
    """Matches one line against forms, noting what was wanted where, for refusals and completion."""

    mode: ClassVar[Mode] = "plain"
    _separators: ClassVar[Set[str]] = frozenset(",")

    def __init__(self, game: Game, grammar: Grammar, read_line: LineReader, phrase: Phrase) -> None:
        self.game = game
        self.grammar = grammar
        self.phrase = phrase
        self.words = phrase.words
        self.wanted: list[Wanted] = []
        self.faults: list[Fault] = []
        # The words that each word may be a form of.
        self.spellings: list[Set[str]] = [{word} for word in self.words]
        self._read_line = read_line
        self._nothing = Scope(game)
        self._spans = SpanReader(phrase, self.mode)
        self._options: dict[tuple[Syntax, int], list[tuple[Option, int]]] = {}

    def readings(self, form: Form, actor: Character | None = None) -> Iterator[Path]:
        """`actor` is for a form that names none."""
        self._form, self._syntax = form, form.syntax
        for start in self._beginnings(actor):
            for said in self._said_in_full(start):
                for path in self._sequence(form.rest, said, Place()):
                    yield from self._ended(path)

    def _beginnings(self, actor: Character | None) -> Iterator[Path]:
        return self._openings(Path())

    def _openings(self, path: Path) -> Iterator[Path]:
        """The start of the line, and the places after its leading flags."""
        yield path
        for option, end in self._options_at(path.at) if len(path.own) < MAX_FILLERS else ():
            if not option.value and option in self._syntax.common:
                flagged = path.past(Own("option", path.at, end, option.word))
                yield from self._openings(flagged._replace(args={**path.args, option.name: True}))

    def _said_in_full(self, start: Path) -> Iterator[Path]:
        return self._sequence(self._form.said, start, Place())

    def _ended(self, path: Path) -> Iterator[Path]:
        for done in self._gaps(path, last=True):
            if done.at < len(self.words):
                self._want(done, None, self._nothing)
            else:
                yield done

    # The parts

    def _want(
        self, path: Path, what: str | Arg | Option | None, scope: Scope, required: bool = False
    ) -> None:
        if not path.left_out:
            self.wanted.append(Wanted(self._form, path, what, scope, required))

    def _word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def _sequence(self, parts: Sequence[Part], path: Path, place: Place) -> Iterator[Path]:
        if not parts:
            yield path
            return
        for after in self._part(parts[0], path, place):
            # Once an optional group is begun, the rest of it is required.
            begun = after.at > path.at and not place.required
            yield from self._sequence(parts[1:], after, place._replace(required=True) if begun else place)

    def _part(self, part: Part, path: Path, place: Place) -> Iterator[Path]:
        if isinstance(part, Maybe):
            yield from self._optional(part, path, place)
            return
        for before in self._gaps(path) if self._has_gap_before(part, path, place) else [path]:
            if isinstance(part, Words):
                yield from self._said(part, before)
            elif isinstance(part, str):
                yield from self._keyword(part, before, place)
            elif isinstance(part, Each):
                yield from self._each(part, before, (), place._replace(closed=True))
            else:
                yield from self._announced(part, before, place)

    def _has_gap_before(self, part: Part, path: Path, place: Place) -> bool:
        """Options may stand before a keyword as well as at the end."""
        return isinstance(part, str) and part.isalpha() and bool(path.taken)

    def _optional(self, part: Maybe, path: Path, place: Place) -> Iterator[Path]:
        yield from self._present(part, path, place)
        yield path

    def _present(self, part: Maybe, path: Path, place: Place) -> Iterator[Path]:
        if path.at < len(self.words) or not isinstance(part.parts[0], Words):
            inside = self._sequence(part.parts, path, place._replace(required=False))
            yield from (after for after in inside if after.at > path.at)

    def _said(self, words: Words, path: Path) -> Iterator[Path]:
        """The verb's word, or words of a sentence. Once the line has begun they may end in -s."""
        begun = bool(path.taken) or any(own.role == "verb" for own in path.own)
        # `Tam wounds` does not wound him.
        inflects = begun and not (self._form.undergone and self._form.order == "actor first")
        for at in (path.at, path.at + 1) if begun and self._word(path.at) in ARTICLES else (path.at,):
            for end in self._run_ends(words, at, inflects=inflects) if not path.left_out else ():
                after = path.past(Own("verb", path.at, end, words))
                yield after
                if words.repeats and len(after.own) < MAX_WORDS:
                    yield from self._said(words, after)

    def _run_ends(self, words: Words, at: int, *, inflects: bool = False) -> Set[int]:
        """Where each spelling that starts here ends. An article may stand between its words."""
        if at >= len(self.words):
            return frozenset()
        ends = set()
        for first in self.spellings[at] if inflects else (self.words[at],):
            for run in words.runs.get(first, ()):
                end = at + 1
                for word in run[1:]:
                    end += self._word(end) in ARTICLES and word not in ARTICLES
                    if end >= len(self.words) or word not in self.spellings[end]:
                        break
                    end += 1
                else:
                    ends.add(end)
        return ends

    def _meanings(self, at: int) -> Iterator[tuple[str, int]]:
        """What the words here stand for, each with where it ends."""
        yield self._word(at), at + 1

    def _keyword(self, keyword: str, path: Path, place: Place) -> Iterator[Path]:
        self._want(path, keyword, self._nothing, place.required)
        for meant, end in self._meanings(path.at):
            if meant == keyword:
                yield path.past(Own("keyword", path.at, end, keyword), liberty=self._word(path.at) != keyword)

    def _each(self, each: Each, path: Path, built: tuple[object, ...], place: Place) -> Iterator[Path]:
        for one in self._sequence(each.parts, path._replace(args={}, outer=path.args), place):
            values = (*built, each.build(**one.args))
            after = one._replace(args=path.args, outer=path.outer)
            yield after._replace(args={**path.args, each.name: values})
            if self._word(one.at) in self._separators:
                if len(values) == MAX_REPEATS:
                    reason = f"That list is too long. Give at most {MAX_REPEATS} at a time."
                    raise Malformed(reason, code="too-long")
                after = after.past(Own("small word", one.at, one.at + 1))
                yield from self._each(each, after, values, place._replace(required=True))

    # An argument

    def _announced(self, arg: Arg, path: Path, place: Place) -> Iterator[Path]:
        return self._argument(arg, path, place)

    def _scope(self, kind: Kind[Any], path: Path, place: Place) -> Scope:
        syntax = self._syntax
        reserved = (
            syntax.reserved if kind.takes_flag_words and not place.valued else syntax.reserved | syntax.flags
        )
        guessed = any(each.guessed for each in path.taken)
        return Scope(
            self.game, path.args, reserved, mode=self.mode, guessed=guessed, read_line=self._read_line
        )

    def _read_spans(self, kind: Kind[Any], path: Path, scope: Scope) -> Spans:
        return self._spans.at(path, kind, scope, self._syntax)

    def _argument(self, arg: Arg, path: Path, place: Place) -> Iterator[Path]:
        scope = self._scope(arg.kind, path, place)
        self._want(path, arg, scope, place.required)
        found: list[tuple[int, Reading[Any]]] = []
        for end, read in self._read_spans(arg.kind, path, scope):
            if arg.kind.greedy:
                found.clear()
            if isinstance(read, Reading):
                found.append((end, read))
            elif not path.left_out or (path.left_out in PUNCTUATION and not scope.guessed):
                self.faults.append(Fault(self._form, path, end, read))
        longest = max((end for end, reading in found if reading.cost < GUESS), default=0)
        for end, reading in found:
            if reading.cost < GUESS or self._may_guess(arg, path, end):
                yield from self._take(
                    arg, path, end, reading, stopped_early=0 < reading.cost < GUESS and end < longest
                )

    def _take(
        self, arg: Arg, path: Path, end: int, reading: Reading[Any], *, stopped_early: bool = False
    ) -> Iterator[Path]:
        yield path._replace(
            at=end,
            args={**path.args, arg.name: reading.value},
            cost=path.cost + reading.cost,
            taken=(*path.taken, Taken(arg, path.at, end, reading.cost)),
            stopped_early=stopped_early,
            left_out="",
        )

    def _may_guess(self, arg: Arg, path: Path, end: int) -> bool:
        return arg.kind.prose or not self._goes_on_from_a_name(path, end)

    def _goes_on_from_a_name(self, path: Path, end: int) -> bool:
        """Whether words that would pass for a made-up name are more likely the rest of the last argument."""
        if not path.taken or path.at != path.taken[-1].end:
            return False
        last, words = path.taken[-1], self.words[path.at : end]
        if path.stopped_early or words[0] in CONJUNCTIONS:
            return True
        named = named_by_args({"": path.args.get(last.arg.name)}) if last.cost else []
        untyped = {word for who in named for word in fold(who.name).split()[1:]} - SMALL_WORDS
        return not untyped.difference(self.words[last.start : last.end]).isdisjoint(words)

    # Options

    def _gaps(self, path: Path, *, last: bool = False) -> Iterator[Path]:
        """The path as it is, and after whatever may stand between two parts."""
        yield path
        if not (path.taken or any(own.role == "verb" for own in path.own)):
            return
        if last or self.mode == "plain":
            self._want_options(path)
        if path.at < len(self.words):
            self._spans.steps += 1
            for after in self._between(path, last=last):
                yield from self._gaps(after, last=last)

    def _want_options(self, path: Path) -> None:
        if not self._form.slots or path.at >= len(self.words) - 1:
            for unused in self._syntax.options.values():
                if unused.word not in path.options:
                    self._want(path, unused, self._nothing)

    def _between(self, path: Path, *, last: bool) -> Iterator[Path]:
        return self._option(path, last=last)

    def _options_at(self, at: int) -> list[tuple[Option, int]]:
        """Those that the words here name, each with where its name ends."""
        if (self._syntax, at) not in self._options:
            self._options[self._syntax, at] = self._options_named(at)
        return self._options[self._syntax, at]

    def _options_named(self, at: int) -> list[tuple[Option, int]]:
        options = self._syntax.options
        return [(options[meant], end) for meant, end in self._meanings(at) if meant in options]

    def _option(self, path: Path, *, last: bool) -> Iterator[Path]:
        named, word = self._options_at(path.at), self.words[path.at]
        for option, end in named:
            if option.word in path.options or any(each.arg is option.value for each in path.taken):
                twice = f"“{option.word}” is given twice. Give it once."
                refusal = Malformed(twice, span=self.phrase[path.at : end].span, code="given-twice")
                self.faults.append(Fault(self._form, path, end, refusal))
                continue
            given = path.past(Own("option", path.at, end, option.word), liberty=word != option.word)
            given = given._replace(options=path.options | {option.word})
            if option.value and (path.taken or last):
                valued = self._sequence(("=", option.value), given, VALUE)
                yield from (after for after in valued if not after.left_out)
            elif not option.value and self._is_flag(option, path, end, last=last):
                # "help force" and "find secret" are about the word.
                as_word = self._syntax.verb.plain and not path.taken and option in self._syntax.common
                cost = path.cost + FLAG_COST + (2 * GUESS if as_word else 0)
                yield given._replace(args={**path.args, option.name: True}, cost=cost)

    def _is_flag(self, option: Option, path: Path, end: int, *, last: bool) -> bool:
        return True
