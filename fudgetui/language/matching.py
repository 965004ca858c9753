"""Every way that a line's words can fill a verb's parts."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from fudge_rules.core.naming import named_by_args
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe, Option, Part, Verb, leaves
from fudge_rules.engine.kinds import EXACT, GUESS, LOOSE, Kind, LineReader, Mode, Reading, Scope
from fudge_rules.engine.play import common_options
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import ARTICLES, CONJUNCTIONS, PUNCTUATION, SMALL_WORDS, Phrase
from fudgetui.language.vocabulary import DISPENSABLE, SYNONYMS

# The most words in one name, repeats in one list and readings to try, so that no line takes long.
MAX_WORDS = 16
MAX_REPEATS = 20
MAX_TRIES = 20_000
MAX_SMALL_WORDS = 2
# As much as one more word of a made-up name, so that "Dark Secret" is asked about and never guessed at.
FLAG_COST = 1
# For a name that lacks the keyword before it: more than any other way to read the words.
UNANNOUNCED_COST = LOOSE + 5
SHORTEST_CUT_FLAG = 4
# What a bare value leaves out: an option's name as well as its sign.
_NO_NAME = "name="

TokenSpan = tuple[int, int]


@dataclass(slots=True)
class PartialReading:
    """A reading so far. It is never changed: each step makes another."""

    at: int
    args: Mapping[str, Any] = field(default_factory=dict)
    # Inside a list: the arguments before it.
    outer: Mapping[str, Any] = field(default_factory=dict)
    cost: int = EXACT
    # The spans read as less than exact, those taken for a made-up name or text, and those of all arguments.
    loose: tuple[TokenSpan, ...] = ()
    guesses: tuple[TokenSpan, ...] = ()
    spans: tuple[TokenSpan, ...] = ()
    options: frozenset[str] = frozenset()
    # The words read as the language's own.
    own_words: tuple[str, ...] = ()
    # Whether a guess was a name, which leftover words may have joined. Free text holds any words.
    made_up: bool = False
    # Whether the last argument is cut short, though the next word would go on with it.
    stopped_early: bool = False
    # In a hurried line: how often it departs from the full form, the keyword just left out, and the parts
    # that were passed over and may still come.
    liberties: int = 0
    left_out: str = ""
    passed: tuple[Arg | Maybe, ...] = ()

    @property
    def last(self) -> TokenSpan:
        return self.spans[-1] if self.spans else (0, 0)

    @property
    def rank(self) -> tuple[int, int]:
        return self.cost, self.liberties

    def past(self, word: str, *, liberty: bool = False) -> "PartialReading":
        """After one of the language's own words."""
        own_words = (*self.own_words, word)
        return replace(self, at=self.at + 1, own_words=own_words, liberties=self.liberties + liberty)


@dataclass(slots=True)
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


@dataclass(frozen=True, slots=True)
class _Place:
    required: bool = True
    # In the value of an option, which no flag runs into.
    valued: bool = False
    # In a list, an option or a part that is out of its place, where nothing else may come between.
    closed: bool = False


def _moves(part: Arg | Maybe) -> str:
    """A group that starts with a keyword can be told wherever it stands."""
    first = part.parts[0] if isinstance(part, Maybe) else part
    if isinstance(first, str):
        return "later" if first in DISPENSABLE and first.isalpha() else "never"
    alone = isinstance(part, Arg) or len(part.parts) == 1
    return first.kind.moves if isinstance(first, Arg) and alone else "never"


class Matcher:
    """Matches one line against forms of a verb, noting what was wanted where, for errors and completion.

    A hurried line may put small words before an argument, use a synonym for a keyword, leave out a keyword or
    `name=` that it is clear without, and put options and movable parts elsewhere. Where the line can also be
    read plainly, with a made-up name, the matcher is not `bold`, and takes only the liberties that are sure.
    """

    def __init__(
        self,
        game: Game,
        read_line: LineReader,
        phrase: Phrase,
        mode: Mode = "plain",
        *,
        sure: Container[int] = (),
        bold: bool = True,
    ) -> None:
        """No made-up name or text may start at the words that are `sure`."""
        self._sure = sure
        self.game = game
        self._read_line = read_line
        self.phrase = phrase
        self.words = phrase.words
        self.wanted: list[Wanted] = []
        self.faults: list[Fault] = []
        # Whether any reading got to the end, so that no word is at fault.
        self.finished = False
        self.mode = mode
        self._hurried = mode == "hurried"
        self._bold = bold and self._hurried
        self._nothing = Scope(game)
        self._tries = 0

    def readings(self, verb: Verb, start: PartialReading) -> Iterator[PartialReading]:
        self._verb = verb
        options = (*verb.options, *common_options(self.game, verb))
        self._options = {option.word: option for option in options}
        self._keywords = frozenset(part for part in leaves(verb.parts) if isinstance(part, str))
        self._flags = frozenset(word for word, option in self._options.items() if not option.value)
        self._reserved = self._keywords | (self._flags & {option.word for option in verb.options})
        early = [p for p in verb.parts if isinstance(p, Maybe) and _moves(p) == "anywhere"][: self._bold]
        for path in self._sequence(verb.parts, replace(start, passed=tuple(early)), _Place()):
            for done in self._extras(path, last=True) if not path.left_out else ():
                if owed := [part for part in done.passed if isinstance(part, Arg)]:
                    self._want(done, owed[0], self._nothing, required=True)
                elif done.at == len(self.words):
                    self.finished = True
                    yield done
                else:
                    self._want(done, None, self._nothing)

    def _want(
        self, path: PartialReading, what: str | Arg | Option | None, scope: Scope, required: bool = False
    ) -> None:
        if not path.left_out:
            self.wanted.append(Wanted(self._verb, path, what, scope, required))

    def _word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def _sequence(
        self, parts: Sequence[Part], path: PartialReading, place: _Place
    ) -> Iterator[PartialReading]:
        if not parts:
            yield path
            return
        for after in self._part(parts[0], path, place):
            # Once an optional group is begun, the rest of it is required.
            begun = after.at > path.at and not place.required
            yield from self._sequence(parts[1:], after, replace(place, required=True) if begun else place)

    def _part(self, part: Part, path: PartialReading, place: _Place) -> Iterator[PartialReading]:
        free = self._hurried and not place.closed and not path.left_out
        if isinstance(part, Maybe):
            yield from self._optional(part, path, place, free=free)
            return
        # Options may stand before a keyword as well as at the end, and in a hurried line before anything.
        after_options = isinstance(part, str) and part.isalpha() and not self._hurried
        for before in (
            self._extras(path) if (free and path.spans) or (after_options and path.args) else [path]
        ):
            if isinstance(part, str):
                yield from self._keyword(part, before, place)
            elif isinstance(part, Each):
                yield from self._each(part, before, (), replace(place, closed=True))
            else:
                yield from self._announced(part, before, place)
        if (
            free
            and self._bold
            and isinstance(part, Arg)
            and part in self._verb.parts
            and _moves(part) != "never"
        ):
            yield replace(path, passed=(*path.passed, part))

    def _optional(
        self, part: Maybe, path: PartialReading, place: _Place, *, free: bool
    ) -> Iterator[PartialReading]:
        if part in path.passed:
            path = replace(path, passed=tuple(each for each in path.passed if each is not part))
        elif (
            free
            and _moves(part) == "anywhere"
            and any(isinstance(leaf, Arg) and leaf.name in path.args for leaf in leaves(part.parts))
        ):
            yield path
            return
        inside = self._sequence(part.parts, path, replace(place, required=False))
        yield from (after for after in inside if after.at > path.at)
        yield replace(path, passed=(*path.passed, part)) if free and _moves(part) != "never" else path

    def _keyword(self, keyword: str, path: PartialReading, place: _Place) -> Iterator[PartialReading]:
        if path.left_out:
            return
        self._want(path, keyword, self._nothing, place.required)
        word = self._word(path.at)
        if word == keyword:
            yield path.past(keyword)
        elif self._hurried and SYNONYMS.get(word) == keyword:
            yield path.past(keyword, liberty=True)
        elif self._hurried and keyword in DISPENSABLE and path.at < len(self.words):
            if keyword == ":" and keyword in self.words[path.at :]:
                return
            stand_in = word in DISPENSABLE[keyword] and word not in self._keywords
            # Where a verb has both, what is done `at` someone is resisted.
            if stand_in and keyword == "on" and "vs" in self._keywords:
                return
            yield replace(path, at=path.at + stand_in, left_out=keyword, liberties=path.liberties + 1)

    def _each(
        self, each: Each, path: PartialReading, built: tuple[object, ...], place: _Place
    ) -> Iterator[PartialReading]:
        for one in self._sequence(each.parts, replace(path, args={}, outer=path.args), place):
            values = (*built, each.build(**one.args))
            after = replace(one, args=path.args, outer=path.outer)
            yield replace(after, args={**path.args, each.name: values})
            word = self._word(one.at)
            if word == "," or (self._hurried and word in CONJUNCTIONS):
                if len(values) == MAX_REPEATS:
                    raise Malformed(f"That list is too long. Give at most {MAX_REPEATS} at a time.")
                yield from self._each(
                    each, replace(after, at=one.at + 1), values, replace(place, required=True)
                )

    def _starts_option(self, at: int) -> bool:
        return self.words[at] in self._options and self._word(at + 1) == "="

    def _ends(self, kind: Kind[Any], start: int) -> list[int]:
        size = len(self.words)
        reach = kind.reach
        options = (at for at in range(start, size) if self._starts_option(at))
        if reach == "rest":
            options = (
                at for at in options if self.words[at] == kind.until_option and self.words[at - 1] not in ",:"
            )
        limit = next(options, size)
        if limit <= start:
            return []
        if reach in ("text", "rest"):
            in_quotes = self.phrase.tokens[start].word is None and limit > start + 1
            before_flag = limit - 1 > start and self.words[limit - 1] in self._flags & self._reserved
            return sorted({start + 1 if in_quotes else limit, limit - 1 if before_flag else limit, limit})
        few = range(start + 1, min(limit, start + MAX_WORDS) + 1)
        if reach == "words":
            return list(few)
        # A list ends within the item before a keyword, or within its last. It never ends at a comma.
        stops = [at for at in range(start + 1, limit) if self.words[at] in self._reserved][:MAX_WORDS]
        ends = {end for end in few if self._hurried and self.words[end - 1] != ","}
        for stop in (*stops, limit):
            item = max((at + 1 for at in range(start, stop) if self.words[at] == ","), default=start)
            ends.update(range(item + 1, min(stop, item + MAX_WORDS) + 1))
        return sorted(ends or [limit])

    def _announced(self, arg: Arg, path: PartialReading, place: _Place) -> Iterator[PartialReading]:
        """The argument, here or after small words. A made-up name keeps them, as "On Fire" does."""
        yield from self._argument(arg, path, place)
        small = arg.kind.small_words & ARTICLES if path.left_out.isalpha() else arg.kind.small_words
        for _ in range(MAX_SMALL_WORDS if self._hurried else 0):
            word = self._word(path.at)
            if word not in small or word in self._keywords:
                return
            path = replace(path, at=path.at + 1, liberties=path.liberties + 1)
            yield from (after for after in self._argument(arg, path, place) if after.guesses == path.guesses)

    def _argument(self, arg: Arg, path: PartialReading, place: _Place) -> Iterator[PartialReading]:
        kind = arg.kind
        reserved = (
            self._reserved | self._flags if place.valued or not kind.takes_flag_words else self._reserved
        )
        scope = Scope(
            self.game,
            path.args,
            reserved,
            mode=self.mode,
            guessed=bool(path.guesses),
            read_line=self._read_line,
        )
        self._want(path, arg, scope, place.required)
        found: list[tuple[int, Reading[Any]]] = []
        for end in self._ends(kind, path.at):
            self._tries += 1
            if self._tries > MAX_TRIES:
                raise Malformed("That line can be read in too many ways. Put the names in quotes.")
            phrase = self.phrase[path.at : end]
            try:
                reading = kind.read(phrase, scope)
            except Refusal as refusal:
                if not path.left_out or (path.left_out in PUNCTUATION and not path.guesses):
                    self.faults.append(Fault(path, end, refusal))
                reading = None
            else:
                if reading is None:
                    continue
            if kind.greedy:
                found.clear()
            if reading and (reading := self._without_keyword(kind, phrase, reading, path.left_out)):
                found.append((end, reading))
        longest = max((end for end, reading in found if reading.cost < GUESS), default=0)
        for end, reading in found:
            span, guess = ((path.at, end),), reading.cost >= GUESS
            if guess and (path.at in self._sure or self._goes_on_from_a_name(kind, path, end)):
                continue
            if guess and self._bold and kind.reach == "words" and self._holds_a_synonym(path.at, end):
                continue
            own = kind.own_word and not reading.cost
            yield replace(
                path,
                at=end,
                args={**path.args, arg.name: reading.value},
                cost=path.cost + reading.cost,
                loose=path.loose + span if reading.cost else path.loose,
                guesses=path.guesses + span if guess else path.guesses,
                spans=path.spans + span,
                own_words=(*path.own_words, "") if own else path.own_words,
                made_up=path.made_up or (guess and kind.reach == "words"),
                stopped_early=0 < reading.cost < GUESS and end < longest,
                left_out="",
            )

    def _holds_a_synonym(self, start: int, end: int) -> bool:
        """`difficulty` is no more part of a made-up name than `vs` is."""
        meant = {SYNONYMS.get(word) for word in self.words[start:end]}
        return not meant.isdisjoint(self._keywords | self._options.keys())

    def _goes_on_from_a_name(self, kind: Kind[Any], path: PartialReading, end: int) -> bool:
        """Whether words that would pass for a made-up name are more likely the rest of the last argument."""
        if path.at != path.last[1] or kind.reach != "words":
            return False
        words = self.words[path.at : end]
        if path.stopped_early or words[0] in CONJUNCTIONS:
            return True
        if path.last not in path.loose:
            return False
        named = named_by_args(dict([*path.args.items()][-1:]))
        untyped = {word for who in named for word in fold(who.name).split()[1:]} - SMALL_WORDS
        return not untyped.difference(self.words[slice(*path.last)]).isdisjoint(words)

    def _without_keyword(
        self, kind: Kind[Any], phrase: Phrase, reading: Reading[Any], left_out: str
    ) -> Reading[Any] | None:
        """The reading, if the line is clear without the keyword that it left out."""
        if not left_out or kind.stands_alone(phrase):
            return reading
        if left_out == "=" and reading.cost < GUESS:
            return reading
        if not self._bold or left_out == _NO_NAME or (reading.cost >= GUESS and left_out != "="):
            return None
        if left_out in PUNCTUATION:
            return reading
        return None if phrase.text[:1].isdigit() else Reading(reading.value, reading.cost + UNANNOUNCED_COST)

    def _extras(self, path: PartialReading, *, last: bool = False) -> Iterator[PartialReading]:
        """The path as it is, and after any options and any parts that are out of their place."""
        yield path
        for unused in self._options.values() if last or not self._hurried else ():
            if unused.word not in path.options:
                self._want(path, unused, self._nothing)
        if path.at < len(self.words):
            if self._is_pause(path):
                yield from self._extras(
                    replace(path, at=path.at + 1, liberties=path.liberties + 1), last=last
                )
            for after in (*self._option(path), *self._passed_over(path, last=last)):
                yield from self._extras(after, last=last)

    def _is_pause(self, path: PartialReading) -> bool:
        """A comma before a keyword, an option or a modifier. Any other may start a new clause."""
        if not self._hurried or self._word(path.at) != ",":
            return False
        word = self._word(path.at + 1)
        if re.fullmatch(r"[+-][0-9]+", word):
            return self.words[path.at - 1][-1:].isalpha()
        return word.isalpha() and (
            SYNONYMS.get(word, word) in self._keywords or bool(self._named_option(word))
        )

    def _passed_over(self, path: PartialReading, *, last: bool) -> Iterator[PartialReading]:
        for part in path.passed:
            # Past a keyword, a modifier in the middle of the line belongs to the side that it stands by.
            if _moves(part) == "anywhere" and not last and "vs" in path.own_words:
                continue
            rest = tuple(each for each in path.passed if each is not part)
            moved = replace(path, passed=rest, liberties=path.liberties + 1)
            parts = part.parts if isinstance(part, Maybe) else (part,)
            yield from self._quietly(parts, moved, _Place(required=False, closed=True))

    def _quietly(self, parts: Sequence[Part], path: PartialReading, place: _Place) -> list[PartialReading]:
        """For what is not expected here: completion and errors hear of it only once it has begun."""
        wanted, faults = len(self.wanted), len(self.faults)
        found = [after for after in self._sequence(parts, path, place) if after.at > path.at]
        self.wanted[wanted:] = [each for each in self.wanted[wanted:] if each.path.at > path.at]
        self.faults[faults:] = [each for each in self.faults[faults:] if each.path.at > path.at]
        return [after for after in found if not after.left_out]

    def _named_option(self, word: str) -> Option | None:
        if word in self._options or not self._hurried:
            return self._options.get(word)
        begun = [o for o in self._verb.options if len(word) >= SHORTEST_CUT_FLAG and o.word.startswith(word)]
        synonym = self._options.get(SYNONYMS.get(word, ""))
        found = synonym or (begun[0] if len(begun) == 1 and not begun[0].value else None)
        return found if found and (self._bold or found.value) else None

    def _option(self, path: PartialReading) -> Iterator[PartialReading]:
        word = self._word(path.at)
        option = self._named_option(word)
        if option is None:
            yield from self._bare_value(path) if self._hurried else ()
            return
        if option.word in path.options:
            refusal = Malformed(
                f"“{option.word}” is given twice. Give it once.", span=self.phrase[path.at : path.at + 1].span
            )
            self.faults.append(Fault(path, path.at + 1, refusal))
            return
        given = replace(
            path.past(option.word, liberty=word != option.word), options=path.options | {option.word}
        )
        if option.value is None and self._hurried and self._word(given.at) in ARTICLES:
            # In `force the door` it is a verb.
            return
        if option.value is None:
            # "help force" and "find secret" are about the word.
            as_word = self._verb.plain and not path.spans and option not in self._verb.options
            cost = path.cost + FLAG_COST + (GUESS if as_word else 0)
            yield replace(given, args={**path.args, option.name: True}, cost=cost)
        else:
            valued = self._sequence(("=", option.value), given, _Place(valued=True, closed=True))
            yield from (after for after in valued if not after.left_out)

    def _bare_value(self, path: PartialReading) -> Iterator[PartialReading]:
        """A value with no `name=` is for the first option that takes its kind, or the one named after it."""
        if self._word(path.at).lstrip("(")[:1].isalpha():
            return
        kinds: set[type] = set()
        for option in self._options.values():
            if not isinstance(option.value, Arg):
                continue
            first = type(option.value.kind) not in kinds and option.word != "time"
            kinds.add(type(option.value.kind))
            if option.word in path.options:
                continue
            bare = replace(
                path, options=path.options | {option.word}, left_out=_NO_NAME, liberties=path.liberties + 1
            )
            for after in self._argument(option.value, bare, _Place(valued=True, closed=True)):
                if self._named_option(self._word(after.at)) is option:
                    yield after.past(option.word)
                elif first:
                    # In `on eel 1`, the number is sooner part of Giant Eel 1 than an option after Eel Priest.
                    alone = after.at == path.at + 1 and self._word(path.at).isdigit() and not path.guesses
                    yield replace(after, cost=after.cost + LOOSE) if alone else after
