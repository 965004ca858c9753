"""Every way that a line's words can fill a form."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import Any, Literal, NamedTuple

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.naming import WHO, Several, Someone, TraitOf, Who, named_by_args
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe, Option, Part, leaves
from fudge_rules.engine.kinds import GUESS, LOOSE, Kind, LineReader, Mode, Reading, Scope
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.sentences import Words
from fudge_rules.engine.text import fold, singulars
from fudge_rules.engine.words import ARTICLES, CONJUNCTIONS, PUNCTUATION, SMALL_WORDS, Phrase
from fudgetui.language.forms import DISPENSABLE, Form, Grammar, Syntax
from fudgetui.language.paths import Fault, Own, Path, Taken, Wanted
from fudgetui.language.tokens import CLOSING_MARKS

# The most words in one name, repeats in one list and steps to take, so that no line takes long.
MAX_WORDS = 16
MAX_REPEATS = 20
MAX_STEPS = 20_000
MAX_SMALL_WORDS = 2
MAX_FILLERS = 6
MAX_NAME_WORDS = 8
SHORTEST_CUT_FLAG = 4

# As much as one more word of a made-up name, so that "Magic Armor" is asked about and never guessed at.
FLAG_COST = 1
# For an actor who is not named, and for a name that lacks the keyword before it.
UNNAMED_COST = 5
UNANNOUNCED_COST = LOOSE + 5
# For a sentence that gives way to others, and for passing over a word that is a verb.
WEAK_COST = 60

_LEADS = frozenset(("at", "by", "for", "with", "using", "and"))
_MODIFIER = re.compile(r"[-+][0-9]+")

# For each place where an argument could end: its reading, or why it was wrong.
Spans = list[tuple[int, Reading[Any] | Refusal]]


class Place(NamedTuple):
    required: bool = True
    # In the value of an option, which no flag runs into.
    valued: bool = False
    # In a list, an option or a part that is out of its place, where nothing else may come between.
    closed: bool = False


_VALUE = Place(valued=True, closed=True)


def _moves(part: Arg | Maybe) -> str:
    """A group that starts with a keyword can be told wherever it stands."""
    first = part.parts[0] if isinstance(part, Maybe) else part
    if isinstance(first, str):
        announces = first in DISPENSABLE and first.isalpha() and not isinstance(first, Words)
        return "later" if announces and isinstance(part, Maybe) and part.parts[1:] else "never"
    alone = isinstance(part, Arg) or len(part.parts) == 1
    return first.kind.moves if isinstance(first, Arg) and alone else "never"


class Matcher:
    """Matches one line against forms, noting what was wanted where, for refusals and completion.

    A hurried line may have small words and fillers between its parts, use a synonym for a keyword, leave out
    a keyword or `name=` that it is clear without, and put options and movable parts elsewhere.
    """

    def __init__(
        self, game: Game, grammar: Grammar, read_line: LineReader, phrase: Phrase, mode: Mode
    ) -> None:
        self.game = game
        self.grammar = grammar
        self.phrase = phrase
        self.words = phrase.words
        self.mode = mode
        self.wanted: list[Wanted] = []
        self.faults: list[Fault] = []
        self._read_line = read_line
        self._hurried = mode == "hurried"
        self._nothing = Scope(game)
        self._spans: dict[object, Spans] = {}
        self._starts: dict[frozenset[str], list[Path]] = {}
        self._options: dict[tuple[Syntax, int], list[tuple[Option, int]]] = {}
        self._contexts: list[object] = []
        self._names_at: dict[int, bool] = {}
        self._steps = 0
        # Ines is a name, and not a form of `in`.
        names = game[Roster].by_name
        self.spellings: list[Set[str]] = [
            {word, *singulars(word)} if self._hurried and len(word) > 3 and word not in names else {word}
            for word in self.words
        ]
        self._all_spellings = set[str]().union(*self.spellings)

    def cued(self) -> list[Form]:
        return self.grammar.cued(self._all_spellings)

    def has_cues(self, form: Form) -> bool:
        return not any(map(self._all_spellings.isdisjoint, form.cues))

    def readings(self, form: Form, actor: Character | None = None) -> Iterator[Path]:
        """`actor` is for a form that names none."""
        self._form, self._syntax = form, form.syntax
        for start in self._beginnings(actor):
            for said in self._sequence(form.said, start, Place()):
                for implied in self._implied(said):
                    for path in self._sequence(form.rest, implied, Place()):
                        yield from self._ended(path)

    def _ended(self, path: Path) -> Iterator[Path]:
        for done in self._gaps(path, last=True) if not path.left_out else ():
            if owed := [part for part in done.passed if isinstance(part, Arg)]:
                self._want(done, owed[0], self._scope(owed[0].kind, done, Place()), required=True)
            elif done.at < len(self.words):
                self._want(done, None, self._nothing)
            elif not done.ahead and not self._cuts_a_guess(done):
                yield done

    def _cuts_a_guess(self, path: Path) -> bool:
        """Whether a word was passed over that may as well be part of the new name or the prose beside it."""
        edges = {each.start for each in path.guesses}, {each.end for each in path.guesses}
        return any(
            own.role == "filler" and (own.end in edges[0] or own.start in edges[1]) for own in path.own
        )

    # Before the first part

    def _beginnings(self, actor: Character | None) -> Iterator[Path]:
        form = self._form
        if self._syntax.flags not in self._starts:
            self._starts[self._syntax.flags] = list(self._openings(Path()))
        early = [p for p in form.rest if isinstance(p, Maybe) and _moves(p) == "anywhere"][: self._hurried]
        weak = WEAK_COST if form.sentence and form.sentence.weak else 0
        for start in self._starts[self._syntax.flags]:
            if form.verb_first and not self._may_start(form.cues[0], start.at):
                continue
            if form.said and form.said[0] is form.actor and not self._may_be_a_name(start.at):
                continue
            path = start._replace(passed=tuple(early), cost=start.cost + weak) if early or weak else start
            if actor and form.actor:
                yield from self._as_actor(form.actor, actor, path)
            elif form.looks_ahead and form.actor:
                yield from self._named_ahead(form.actor, path)
            else:
                yield from self._implied(path, only=self._syntax.actor)

    def after_flags(self, form: Form) -> int:
        """Where the line goes on after any leading flags, however they are spelt."""
        self._form, self._syntax = form, form.syntax
        return max(
            path.at for path in self._openings(Path()) if not path.own or path.own[-1].role == "option"
        )

    def _may_be_a_name(self, at: int) -> bool:
        """A quick look, which spares the many forms that start with one."""
        if at not in self._names_at:
            path = Path(at)
            self._names_at[at] = bool(self._read_spans(WHO, path, self._scope(WHO, path, Place())))
        return self._names_at[at]

    def _may_start(self, cue: Set[str], at: int) -> bool:
        return self._word(at) in cue

    def _openings(self, path: Path) -> Iterator[Path]:
        """The start of the line, and the places after its leading flags and opening words."""
        yield path
        if len(path.own) == MAX_FILLERS:
            return
        for option, end in self._options_at(path.at):
            if not option.value and option in self._syntax.common:
                flagged = path.past(Own("option", path.at, end, option.word))
                yield from self._openings(flagged._replace(args={**path.args, option.name: True}))
        for end in self._filler_ends("opening", path.at) if self._hurried else ():
            cost = path.cost + (WEAK_COST if self.words[path.at] in self.grammar.names else 0)
            own = Own("filler", path.at, end + (self._word(end) == ","))
            yield from self._openings(path.past(own, liberty=True)._replace(cost=cost))

    def _as_actor(self, arg: Arg, who: Character, path: Path) -> Iterator[Path]:
        kind = arg.kind
        if not isinstance(kind, Someone) or kind.fits(self.game, who):
            value = who if isinstance(kind, Someone) else Who((who,), (who,))
            yield path._replace(args={arg.name: value, **path.args}, cost=path.cost + UNNAMED_COST)

    def _named_ahead(self, arg: Arg, path: Path) -> Iterator[Path]:
        for at in range(path.at + 1, min(len(self.words), path.at + MAX_WORDS)):
            there = path._replace(at=at)
            for end, found in self._read_spans(arg.kind, there, self._scope(arg.kind, there, Place())):
                if isinstance(found, Reading) and end - at <= MAX_NAME_WORDS:
                    ahead = Taken(arg, at, end, found.cost)
                    args = {arg.name: found.value, **path.args}
                    yield path._replace(args=args, ahead=ahead, cost=path.cost + found.cost)

    def _implied(self, path: Path, only: str | None = None) -> Iterator[Path]:
        """With the arguments that the form leaves unsaid."""
        args = path.args
        for name, text in self._form.implied.items():
            arg = self._syntax.arguments[name]
            if name not in args and only in (None, name) and isinstance(arg, Arg):
                try:
                    found = arg.kind.read(Phrase.of(text), Scope(self.game, args, mode=self.mode))
                except Refusal as refusal:
                    refusal.span = None
                    self.faults.append(Fault(self._form, path._replace(at=len(self.words)), 0, refusal))
                    return
                if found is None:
                    return
                args = {**args, name: found.value}
        yield path if args is path.args else path._replace(args=args)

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
        free = self._hurried and not place.closed and not path.left_out
        if isinstance(part, Maybe):
            yield from self._optional(part, path, place, free=free)
            return
        # Options may stand before a keyword as well as at the end, and in a hurried line before anything.
        after_options = isinstance(part, str) and part.isalpha() and not self._hurried and bool(path.taken)
        for before in self._gaps(path) if free or after_options else [path]:
            if isinstance(part, Words):
                yield from self._said(part, before)
            elif isinstance(part, str):
                yield from self._keyword(part, before, place)
            elif isinstance(part, Each):
                yield from self._each(part, before, (), place._replace(closed=True))
            else:
                yield from self._announced(part, before, place)
        if free and isinstance(part, Arg) and part.kind.moves != "never" and part in self._form.rest:
            yield path._replace(passed=(*path.passed, part))

    def _optional(self, part: Maybe, path: Path, place: Place, *, free: bool) -> Iterator[Path]:
        moves = _moves(part) if free and part in self._form.rest else "never"
        if part in path.passed:
            path = path._replace(passed=tuple(each for each in path.passed if each is not part))
        elif moves == "anywhere" and any(each.arg in leaves(part.parts) for each in path.taken):
            yield path
            return
        if path.at < len(self.words) or not isinstance(part.parts[0], Words):
            inside = self._sequence(part.parts, path, place._replace(required=False))
            yield from (after for after in inside if after.at > path.at)
        yield path if moves == "never" else path._replace(passed=(*path.passed, part))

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
        """The word here, and in a hurried line what it is a synonym for, each with where it ends."""
        word = self._word(at)
        yield word, at + 1
        for run, meant in self.grammar.synonyms.get(word, ()) if self._hurried else ():
            if tuple(self.words[at : at + len(run)]) == run:
                yield meant, at + len(run)

    def _keyword(self, keyword: str, path: Path, place: Place) -> Iterator[Path]:
        if path.left_out:
            return
        self._want(path, keyword, self._nothing, place.required)
        word = self._word(path.at)
        if ends := [end for meant, end in self._meanings(path.at) if meant == keyword]:
            yield from (
                path.past(Own("keyword", path.at, end, keyword), liberty=word != keyword) for end in ends
            )
        elif self._hurried and keyword in DISPENSABLE and path.at < len(self.words):
            if keyword == ":" and keyword in self.words[path.at :]:
                return
            keywords = self._syntax.keywords
            stand_in = word in DISPENSABLE[keyword] and word not in keywords
            # Where a verb has both, what is done `at` someone is resisted.
            if stand_in and keyword == "on" and "vs" in keywords:
                return
            after = path.past(Own("keyword", path.at, path.at + 1)) if stand_in else path
            yield after._replace(left_out=keyword, liberties=path.liberties + 1)

    def _each(self, each: Each, path: Path, built: tuple[object, ...], place: Place) -> Iterator[Path]:
        for one in self._sequence(each.parts, path._replace(args={}, outer=path.args), place):
            values = (*built, each.build(**one.args))
            after = one._replace(args=path.args, outer=path.outer)
            yield after._replace(args={**path.args, each.name: values})
            word = self._word(one.at)
            if word == "," or (self._hurried and word in CONJUNCTIONS):
                if len(values) == MAX_REPEATS:
                    reason = f"That list is too long. Give at most {MAX_REPEATS} at a time."
                    raise Malformed(reason, code="too-long")
                after = after.past(Own("small word", one.at, one.at + 1))
                yield from self._each(each, after, values, place._replace(required=True))

    # An argument

    def _announced(self, arg: Arg, path: Path, place: Place) -> Iterator[Path]:
        """The argument, here or after small words. A made-up name keeps them, as "On Fire" does."""
        yield from self._argument(arg, path, place)
        small = arg.kind.small_words & ARTICLES if path.left_out.isalpha() else arg.kind.small_words
        # In a sentence, the shape says which prepositions there are.
        in_shape = arg in self._form.slots
        small = small & ARTICLES if in_shape else small
        for _ in range(MAX_SMALL_WORDS if self._hurried and (path.taken or path.own) else 0):
            word = self._word(path.at)
            if word not in small or word in self._syntax.keywords:
                return
            path = path.past(Own("small word", path.at, path.at + 1), liberty=True)
            for after in self._argument(arg, path, place):
                if not after.taken[-1].guessed or (in_shape and not arg.kind.prose):
                    yield after

    def _scope(self, kind: Kind[Any], path: Path, place: Place) -> Scope:
        syntax = self._syntax
        reserved = (
            syntax.reserved if kind.takes_flag_words and not place.valued else syntax.reserved | syntax.flags
        )
        guessed = any(each.guessed for each in path.taken)
        return Scope(
            self.game, path.args, reserved, mode=self.mode, guessed=guessed, read_line=self._read_line
        )

    def _argument(self, arg: Arg, path: Path, place: Place) -> Iterator[Path]:
        if path.ahead and arg is path.ahead.arg:
            yield from self._actor_here(path)
            return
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
        """Nothing, unless the line is clear without any keyword that it left out."""
        left_out, phrase, guess = path.left_out, self.phrase[path.at : end], reading.cost >= GUESS
        unannounced = False
        by_keyword = any(own.role == "keyword" and own.start >= path.last[1] for own in path.own)
        stood_in: Literal["another word", "no word"] = "another word" if by_keyword else "no word"
        if left_out and not arg.kind.stands_alone(phrase):
            unannounced = left_out not in PUNCTUATION
            if (guess and left_out != "=") or (unannounced and phrase.text[:1].isdigit()):
                return
        yield path._replace(
            at=end,
            args={**path.args, arg.name: reading.value},
            cost=path.cost + reading.cost + UNANNOUNCED_COST * unannounced,
            taken=(*path.taken, Taken(arg, path.at, end, reading.cost)),
            stopped_early=stopped_early,
            left_out="",
            unannounced=path.unannounced or (stood_in if unannounced else ""),
        )

    def _actor_here(self, path: Path) -> Iterator[Path]:
        if path.ahead and path.ahead.start == path.at:
            yield path._replace(at=path.ahead.end, taken=(*path.taken, path.ahead), ahead=None, left_out="")

    def _read_spans(self, kind: Kind[Any], path: Path, scope: Scope) -> Spans:
        """Most forms ask the same of the same words."""
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise Malformed(
                "That line can be read in too many ways. Put the names in quotes.", code="too-long"
            )
        if path.at == len(self.words):
            return []
        context = self._context(kind, path, scope)
        asked = (id(kind), path.at, context, self._syntax)
        if asked not in self._spans:
            ends = self._ends(kind, path.at)
            self._spans[asked] = [
                each for end in ends for each in self._read(kind, path.at, end, scope, context)
            ]
        return self._spans[asked]

    def _context(self, kind: Kind[Any], path: Path, scope: Scope) -> object:
        """A name means the same whatever came before it. Anything else may depend on that."""
        if type(kind) in (Someone, Several):
            return "vs" in scope.reserved
        # It is kept, so that no other value is given one of these ids.
        self._contexts.append(path.args)
        return scope.reserved, scope.guessed, *path.args, *map(id, path.args.values())

    def _read(self, kind: Kind[Any], start: int, end: int, scope: Scope, context: object) -> Spans:
        key = (id(kind), start, end, context)
        if key not in self._spans:
            self._steps += 1
            try:
                reading = kind.read(self.phrase[start:end], scope)
                self._spans[key] = [(end, reading)] if reading else []
            except Refusal as refusal:
                self._spans[key] = [(end, refusal)]
        return self._spans[key]

    def _ends(self, kind: Kind[Any], start: int) -> Sequence[int]:
        words, syntax, reach = self.words, self._syntax, kind.reach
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

    def _may_guess(self, arg: Arg, path: Path, end: int) -> bool:
        if arg.kind.prose:
            return True
        # With the actor left out, a mistyped name would pass for a trait or an effect.
        if self._form.order == "no actor" and not path.taken:
            return False
        if arg.name in self._form.known_only and not path.verb_first:
            return False
        if self._hurried and any(self._is_synonym(at) for at in range(path.at, end)):
            return False
        return not self._goes_on_from_a_name(path, end)

    def _is_synonym(self, at: int) -> bool:
        """`difficulty` is no more part of a made-up name than `vs` is."""
        syntax = self._syntax
        meanings = (meant for meant, _ in self._meanings(at) if meant != self.words[at])
        return any(meant in syntax.keywords or meant in syntax.options for meant in meanings)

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

    # Between the parts

    def _gaps(self, path: Path, *, last: bool = False) -> Iterator[Path]:
        """The path as it is, and after any fillers, options and parts that are out of their place."""
        yield path
        if not (path.taken or any(own.role == "verb" for own in path.own)):
            return
        if last or not self._hurried:
            self._want_options(path)
        if path.at < len(self.words):
            self._steps += 1
            for after in self._between(path, last=last):
                yield from self._gaps(after, last=last)

    def _want_options(self, path: Path) -> None:
        if not self._form.slots or path.at >= len(self.words) - 1:
            for unused in self._syntax.options.values():
                if unused.word not in path.options:
                    self._want(path, unused, self._nothing)

    def _between(self, path: Path, *, last: bool) -> Iterator[Path]:
        yield from self._option(path, last=last)
        if self._hurried:
            yield from self._led_in(path, last=last)
            yield from self._filler(path)
            yield from self._passed_over(path, last=last)
            yield from self._actor_later(path)

    def _led_in(self, path: Path, *, last: bool) -> Iterator[Path]:
        """`at range 20m`, `by touch`, `for 2 services`: an option after a small word."""
        word, syntax = self.words[path.at], self._syntax
        own_word = any(
            meant in syntax.keywords or meant in syntax.options for meant, _ in self._meanings(path.at)
        )
        if word in _LEADS and not own_word and path.at + 1 < len(self.words) and path.taken:
            after = path.past(Own("filler", path.at, path.at + 1), liberty=True)
            yield from (each for each in self._option(after, last=last) if each.own[-1].role == "option")

    def _filler_ends(self, sort: str, at: int) -> Set[int]:
        fillers = self.grammar.fillers.get(sort)
        return self._run_ends(fillers, at) if fillers else frozenset()

    def _filler(self, path: Path) -> Iterator[Path]:
        at, word = path.at, self.words[path.at]
        if sum(own.role == "filler" for own in path.own) == MAX_FILLERS:
            return
        if CLOSING_MARKS.fullmatch(word) and self._word(at + 2) in ("", "="):
            yield path.past(Own("small word", at, at + 1), liberty=True)
        if word == "," and self._word(at + 1) not in ("", ","):
            # After a new name or prose, a comma can only end it.
            ends_name = bool(path.taken) and path.taken[-1].guessed
            yield path.past(Own("small word" if ends_name else "filler", at, at + 1), liberty=True)
        ends = set(self._filler_ends("idle", at))
        if _MODIFIER.fullmatch(self.words[at - 1]):
            reason = next((n for n in range(at, len(self.words)) if self.words[n] not in SMALL_WORDS), at)
            ends |= self._filler_ends("reasons", reason)
        # A word is passed over only if nothing else can be made of it.
        cost = path.cost + LOOSE + 1
        yield from (path.past(Own("filler", at, end), liberty=True)._replace(cost=cost) for end in ends)

    def _passed_over(self, path: Path, *, last: bool) -> Iterator[Path]:
        for part in path.passed if path.taken else ():
            # Past a keyword, a modifier in the middle of the line belongs to the side that it stands by.
            if _moves(part) == "anywhere" and not last and path.has("vs"):
                continue
            rest = tuple(each for each in path.passed if each is not part)
            moved = path._replace(passed=rest, liberties=path.liberties + 1)
            parts = part.parts if isinstance(part, Maybe) else (part,)
            yield from self._quietly(parts, moved, Place(required=False, closed=True))

    def _actor_later(self, path: Path) -> Iterator[Path]:
        """`roll Perception for Mira`, `end Blessed on party`."""
        if self._form.order != "actor later" or not path.ahead or not path.taken or path.has("vs"):
            return
        has_trait = any(isinstance(each.arg.kind, TraitOf) for each in path.taken)
        leading = ("for", "on", "to", "from") if self._form.undergone and not has_trait else ("for",)
        if self.words[path.at] in leading:
            end = path.at + 1 + (self._word(path.at + 1) in ARTICLES)
            yield from self._actor_here(path.past(Own("keyword", path.at, end), liberty=True))
        elif not any(each.guessed for each in path.taken):
            # It costs as much as taking the name for a target of the selected character, so that is asked.
            yield from self._actor_here(path._replace(cost=path.cost + UNANNOUNCED_COST + UNNAMED_COST))

    def _quietly(self, parts: Sequence[Part], path: Path, place: Place) -> list[Path]:
        """For what is not expected here: completion and refusals hear of it only once it has begun."""
        wanted, faults = len(self.wanted), len(self.faults)
        found = [after for after in self._sequence(parts, path, place) if after.at > path.at]
        self.wanted[wanted:] = [each for each in self.wanted[wanted:] if each.path.at > path.at]
        self.faults[faults:] = [each for each in self.faults[faults:] if each.path.at > path.at]
        return [after for after in found if not after.left_out]

    # Options

    def _options_at(self, at: int) -> list[tuple[Option, int]]:
        """Those that the words here name, each with where its name ends."""
        if (self._syntax, at) not in self._options:
            self._options[self._syntax, at] = self._options_named(at)
        return self._options[self._syntax, at]

    def _options_named(self, at: int) -> list[tuple[Option, int]]:
        options, word = self._syntax.options, self._word(at)
        found = [(options[meant], end) for meant, end in self._meanings(at) if meant in options]
        if found or not self._hurried or len(word) < SHORTEST_CUT_FLAG:
            return found
        begun = [option for option in self._syntax.verb.options if option.word.startswith(word)]
        return [(begun[0], at + 1)] if len(begun) == 1 and not begun[0].value else []

    def _option(self, path: Path, *, last: bool) -> Iterator[Path]:
        named, word = self._options_at(path.at), self.words[path.at]
        if not named and self._hurried and (path.taken or self._form.implied):
            yield from self._bare_value(path)
        for option, end in named:
            if option.word in path.options or any(each.arg is option.value for each in path.taken):
                twice = f"“{option.word}” is given twice. Give it once."
                refusal = Malformed(twice, span=self.phrase[path.at : end].span, code="given-twice")
                self.faults.append(Fault(self._form, path, end, refusal))
                continue
            given = path.past(Own("option", path.at, end, option.word), liberty=word != option.word)
            given = given._replace(options=path.options | {option.word})
            if option.value and (path.taken or last):
                valued = self._sequence(("=", option.value), given, _VALUE)
                yield from (after for after in valued if not after.left_out)
            elif not option.value and self._is_flag(option, path, end, last=last):
                # "help force" and "find secret" are about the word.
                as_word = self._syntax.verb.plain and not path.taken and option in self._syntax.common
                cost = path.cost + FLAG_COST + (2 * GUESS if as_word else 0)
                yield given._replace(args={**path.args, option.name: True}, cost=cost)

    def _is_flag(self, option: Option, path: Path, end: int, *, last: bool) -> bool:
        if not self._hurried or self.words[path.at] in ("secret", "secretly"):
            return True
        # In `force the door` it is a verb, and `hidden` is `secret` only at an end of the line.
        another_word = option in self._syntax.common and self.words[path.at] != option.word
        return self._word(end) not in ARTICLES and (last or (bool(path.taken) and not another_word))

    def _bare_value(self, path: Path) -> Iterator[Path]:
        """A value with no `name=` is for the first option that takes its kind, or the one named after it."""
        figure = re.match(r"\(?[-+0-9]", self.words[path.at])
        later = [option for at in range(path.at + 1, path.at + 4) for option, _ in self._options_at(at)]
        if not (figure or later):
            return
        kinds: set[type] = set()
        for option in self._syntax.options.values():
            if not isinstance(option.value, Arg):
                continue
            first = type(option.value.kind) not in kinds and option.word != "time" and bool(figure)
            kinds.add(type(option.value.kind))
            named = option in later
            if option.word in path.options or option.name in path.args or not (named or first):
                continue
            bare = path._replace(options=path.options | {option.word}, liberties=path.liberties + 1)
            for after in self._quietly((option.value,), bare, _VALUE):
                name_at = after.at + (self._word(after.at) == "to")
                ends = [end for each, end in self._options_at(name_at) if each is option]
                if ends and not after.taken[-1].guessed and self._word(max(ends)) != "=":
                    yield after.past(Own("option", after.at, max(ends), option.word))
                elif first and option.value.kind.stands_alone(self.phrase[path.at : after.at]):
                    # In `on eel 1`, the number is sooner part of Giant Eel 1 than an option after Eel Priest.
                    alone = after.at == path.at + 1 and self.words[path.at].isdigit() and not path.guesses
                    yield after._replace(cost=after.cost + LOOSE) if alone else after
