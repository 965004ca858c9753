"""The liberties that a hurried line may take with any form."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import Any, ClassVar

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.naming import WHO, Someone, Who
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, Option, Part, leaves
from fudge_rules.engine.kinds import GUESS, LOOSE, LineReader, Mode, Reading, Scope
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.sentences import Words
from fudge_rules.engine.text import singulars
from fudge_rules.engine.words import ARTICLES, CONJUNCTIONS, PUNCTUATION, SMALL_WORDS, Phrase
from fudgetui.language.forms import DISPENSABLE, Form, Grammar
from fudgetui.language.matching import MAX_FILLERS, VALUE, Matcher, Place
from fudgetui.language.paths import Fault, Own, Path, Taken
from fudgetui.language.spans import MAX_WORDS
from fudgetui.language.tokens import CLOSING_MARKS

MAX_SMALL_WORDS = 2
MAX_NAME_WORDS = 8
SHORTEST_CUT_FLAG = 4

# For an actor who is not named, and for a name that lacks the keyword before it.
UNNAMED_COST = 5
UNANNOUNCED_COST = LOOSE + 5
# For a sentence that gives way to others, and for passing over a word that is a verb.
WEAK_COST = 60

_LEADS = frozenset(("at", "by", "for", "with", "using", "and"))
_MODIFIER = re.compile(r"[-+][0-9]+")


def _moves(part: Arg | Maybe) -> str:
    """A group that starts with a keyword can be told wherever it stands."""
    first = part.parts[0] if isinstance(part, Maybe) else part
    if isinstance(first, str):
        announces = first in DISPENSABLE and first.isalpha() and not isinstance(first, Words)
        return "later" if announces and isinstance(part, Maybe) and part.parts[1:] else "never"
    alone = isinstance(part, Arg) or len(part.parts) == 1
    return first.kind.moves if isinstance(first, Arg) and alone else "never"


class HurriedMatcher(Matcher):
    """A hurried line may have small words and fillers between its parts, use a synonym for a keyword, leave
    out a keyword or `name=` that it is clear without, and put options and movable parts elsewhere.
    """

    mode: ClassVar[Mode] = "hurried"
    _separators = CONJUNCTIONS | {","}

    def __init__(self, game: Game, grammar: Grammar, read_line: LineReader, phrase: Phrase) -> None:
        super().__init__(game, grammar, read_line, phrase)
        self._starts: dict[frozenset[str], list[Path]] = {}
        self._names_at: dict[int, bool] = {}
        # Ines is a name, and not a form of `in`.
        names = game[Roster].by_name
        self.spellings = [
            {word, *singulars(word)} if len(word) > 3 and word not in names else {word} for word in self.words
        ]
        self._all_spellings = set[str]().union(*self.spellings)

    def cued(self) -> list[Form]:
        return self.grammar.cued(self._all_spellings)

    def has_cues(self, form: Form) -> bool:
        return not any(map(self._all_spellings.isdisjoint, form.cues))

    def after_flags(self, form: Form) -> int:
        """Where the line goes on after any leading flags, however they are spelt."""
        self._form, self._syntax = form, form.syntax
        return max(
            path.at for path in self._openings(Path()) if not path.own or path.own[-1].role == "option"
        )

    # The start and the end

    def _beginnings(self, actor: Character | None) -> Iterator[Path]:
        form = self._form
        if self._syntax.flags not in self._starts:
            self._starts[self._syntax.flags] = list(self._openings(Path()))
        early = [p for p in form.rest if isinstance(p, Maybe) and _moves(p) == "anywhere"][:1]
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

    def _may_be_a_name(self, at: int) -> bool:
        """A quick look, which spares the many forms that start with one."""
        if at not in self._names_at:
            path = Path(at)
            self._names_at[at] = bool(self._read_spans(WHO, path, self._scope(WHO, path, Place())))
        return self._names_at[at]

    def _may_start(self, cue: Set[str], at: int) -> bool:
        return self._word(at) in cue

    def _openings(self, path: Path) -> Iterator[Path]:
        """Also the places after opening words."""
        yield from super()._openings(path)
        for end in self._filler_ends("opening", path.at) if len(path.own) < MAX_FILLERS else ():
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

    def _said_in_full(self, start: Path) -> Iterator[Path]:
        for said in super()._said_in_full(start):
            # In `revive Ann`, “dead” can be read only after Ann, so it is tried again at the end.
            waits = any(isinstance(part, Arg) for part in self._form.rest)
            yield from [*self._implied(said)] or ([said] if waits else [])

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
                    if path.at == len(self.words) and not only and path.taken:
                        absent = NotAllowed(f"“{text}” is not {arg.kind.noun}.")
                        self.faults.append(Fault(self._form, path, path.at, absent))
                    return
                args = {**args, name: found.value}
        yield path if args is path.args else path._replace(args=args)

    def _ended(self, path: Path) -> Iterator[Path]:
        for done in self._gaps(path, last=True) if not path.left_out else ():
            if owed := [part for part in done.passed if isinstance(part, Arg)]:
                self._want(done, owed[0], self._scope(owed[0].kind, done, Place()), required=True)
            elif done.at < len(self.words):
                self._want(done, None, self._nothing)
            elif not done.ahead and not self._cuts_a_guess(done):
                yield from self._implied(done)

    def _cuts_a_guess(self, path: Path) -> bool:
        """Whether a word was passed over that may as well be part of the new name or the prose beside it."""
        edges = {each.start for each in path.guesses}, {each.end for each in path.guesses}
        return any(
            own.role == "filler" and (own.end in edges[0] or own.start in edges[1]) for own in path.own
        )

    # The parts

    def _has_gap_before(self, part: Part, path: Path, place: Place) -> bool:
        return not place.closed and not path.left_out

    def _may_move(self, part: Arg | Maybe, path: Path, place: Place) -> str:
        return (
            _moves(part) if self._has_gap_before(part, path, place) and part in self._form.rest else "never"
        )

    def _part(self, part: Part, path: Path, place: Place) -> Iterator[Path]:
        yield from super()._part(part, path, place)
        if (
            isinstance(part, Arg)
            and part.kind.moves != "never"
            and self._may_move(part, path, place) != "never"
        ):
            yield path._replace(passed=(*path.passed, part))

    def _optional(self, part: Maybe, path: Path, place: Place) -> Iterator[Path]:
        moves = self._may_move(part, path, place)
        if part in path.passed:
            path = path._replace(passed=tuple(each for each in path.passed if each is not part))
        elif moves == "anywhere" and any(each.arg in leaves(part.parts) for each in path.taken):
            yield path
            return
        yield from self._present(part, path, place)
        yield path if moves == "never" else path._replace(passed=(*path.passed, part))

    def _meanings(self, at: int) -> Iterator[tuple[str, int]]:
        """The word here, and what it is a synonym for, each with where it ends."""
        word = self._word(at)
        yield word, at + 1
        for run, meant in self.grammar.synonyms.get(word, ()):
            if tuple(self.words[at : at + len(run)]) == run:
                yield meant, at + len(run)

    def _keyword(self, keyword: str, path: Path, place: Place) -> Iterator[Path]:
        if path.left_out:
            return
        found = list(super()._keyword(keyword, path, place))
        yield from found
        if found or keyword not in DISPENSABLE or path.at >= len(self.words):
            return
        if keyword == ":" and keyword in self.words[path.at :]:
            return
        word, keywords = self.words[path.at], self._syntax.keywords
        stand_in = word in DISPENSABLE[keyword] and word not in keywords
        # Where a verb has both, what is done `at` someone is resisted.
        if stand_in and keyword == "on" and "vs" in keywords:
            return
        after = path.past(Own("keyword", path.at, path.at + 1)) if stand_in else path
        yield after._replace(left_out=keyword, liberties=path.liberties + 1)

    # An argument

    def _announced(self, arg: Arg, path: Path, place: Place) -> Iterator[Path]:
        """The argument, here or after small words. A made-up name keeps them, as "On Fire" does."""
        yield from self._argument(arg, path, place)
        small = arg.kind.small_words & ARTICLES if path.left_out.isalpha() else arg.kind.small_words
        # In a sentence, the shape says which prepositions there are.
        in_shape = arg in self._form.slots
        small = small & ARTICLES if in_shape else small
        for _ in range(MAX_SMALL_WORDS if path.taken or path.own else 0):
            word = self._word(path.at)
            if word not in small or word in self._syntax.keywords:
                return
            path = path.past(Own("small word", path.at, path.at + 1), liberty=True)
            for after in self._argument(arg, path, place):
                if not after.taken[-1].guessed or (in_shape and not arg.kind.prose):
                    yield after

    def _argument(self, arg: Arg, path: Path, place: Place) -> Iterator[Path]:
        if path.ahead and arg is path.ahead.arg:
            return self._actor_here(path)
        return super()._argument(arg, path, place)

    def _actor_here(self, path: Path) -> Iterator[Path]:
        if path.ahead and path.ahead.start == path.at:
            yield path._replace(at=path.ahead.end, taken=(*path.taken, path.ahead), ahead=None, left_out="")

    def _take(
        self, arg: Arg, path: Path, end: int, reading: Reading[Any], *, stopped_early: bool = False
    ) -> Iterator[Path]:
        """Nothing, unless the line is clear without any keyword that it left out."""
        left_out, phrase = path.left_out, self.phrase[path.at : end]
        if left_out and not arg.kind.stands_alone(phrase):
            is_a_word = left_out not in PUNCTUATION
            if (reading.cost >= GUESS and left_out != "=") or (is_a_word and phrase.text[:1].isdigit()):
                return
            if is_a_word:
                stood_in = any(own.role == "keyword" and own.start >= path.last[1] for own in path.own)
                path = path._replace(
                    cost=path.cost + UNANNOUNCED_COST,
                    unannounced=path.unannounced or ("another word" if stood_in else "no word"),
                )
        yield from super()._take(arg, path, end, reading, stopped_early=stopped_early)

    def _may_guess(self, arg: Arg, path: Path, end: int) -> bool:
        if arg.kind.prose:
            return True
        # With the actor left out, a mistyped name would pass for a trait or an effect.
        if self._form.order == "no actor" and not path.taken:
            return False
        if arg.name in self._form.known_only and not path.verb_first:
            return False
        if any(self._is_synonym(at) for at in range(path.at, end)):
            return False
        return super()._may_guess(arg, path, end)

    def _is_synonym(self, at: int) -> bool:
        """`difficulty` is no more part of a made-up name than `vs` is."""
        syntax = self._syntax
        meanings = (meant for meant, _ in self._meanings(at) if meant != self.words[at])
        return any(meant in syntax.keywords or meant in syntax.options for meant in meanings)

    # Between the parts

    def _between(self, path: Path, *, last: bool) -> Iterator[Path]:
        yield from self._option(path, last=last)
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
        if path.last == (at - 1, at) and _MODIFIER.fullmatch(self.words[at - 1]):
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

    def _options_named(self, at: int) -> list[tuple[Option, int]]:
        """A flag may be cut short."""
        found, word = super()._options_named(at), self._word(at)
        if found or len(word) < SHORTEST_CUT_FLAG:
            return found
        begun = [option for option in self._syntax.verb.options if option.word.startswith(word)]
        return [(begun[0], at + 1)] if len(begun) == 1 and not begun[0].value else []

    def _option(self, path: Path, *, last: bool) -> Iterator[Path]:
        if not self._options_at(path.at) and (path.taken or self._form.implied):
            yield from self._bare_value(path)
        yield from super()._option(path, last=last)

    def _is_flag(self, option: Option, path: Path, end: int, *, last: bool) -> bool:
        if self.words[path.at] in ("secret", "secretly"):
            return True
        # In `force the door` it is a verb, and `hidden` is `secret` only at an end of the line.
        another_word = option in self._syntax.common and self.words[path.at] != option.word
        return self._word(end) not in ARTICLES and (last or (bool(path.taken) and not another_word))

    def _may_be_bare(self, at: int) -> bool:
        return bool(re.match(r"\(?[-+0-9]", self.words[at]))

    def _stands_bare(self, arg: Arg, phrase: Phrase) -> bool:
        return arg.kind.stands_alone(phrase)

    def _bare_value(self, path: Path) -> Iterator[Path]:
        """A value with no `name=` is for the first option that takes its kind, or the one named after it."""
        figure = self._may_be_bare(path.at)
        later = [option for at in range(path.at + 1, path.at + 4) for option, _ in self._options_at(at)]
        if not (figure or later):
            return
        kinds: set[type] = set()
        for option in self._syntax.options.values():
            if not isinstance(option.value, Arg):
                continue
            first = type(option.value.kind) not in kinds and option.word != "time" and figure
            kinds.add(type(option.value.kind))
            named = option in later
            if option.word in path.options or option.name in path.args or not (named or first):
                continue
            bare = path._replace(options=path.options | {option.word}, liberties=path.liberties + 1)
            for after in self._quietly((option.value,), bare, VALUE):
                name_at = after.at + (self._word(after.at) == "to")
                ends = [end for each, end in self._options_at(name_at) if each is option]
                if ends and not after.taken[-1].guessed and self._word(max(ends)) != "=":
                    yield after.past(Own("option", after.at, max(ends), option.word))
                elif first and self._stands_bare(option.value, self.phrase[path.at : after.at]):
                    # In `on eel 1`, the number is sooner part of Giant Eel 1 than an option after Eel Priest.
                    alone = after.at == path.at + 1 and self.words[path.at].isdigit() and not path.guesses
                    yield after._replace(cost=after.cost + LOOSE) if alone else after
