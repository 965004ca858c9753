"""Matching a line that fits no form as it stands, to find what could be offered in its place."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from typing import Any, Self

from fudge_rules.core.characters import Roster
from fudge_rules.core.loose_names import unnumbered
from fudge_rules.engine.grammar import Arg, Option, Part, leaves
from fudge_rules.engine.kinds import GUESS, Kind, Offer, Reading, Scope
from fudge_rules.engine.refusals import Ambiguous, Refusal
from fudge_rules.engine.sentences import Words
from fudge_rules.engine.text import fold, in_figures, stems
from fudge_rules.engine.words import CONJUNCTIONS, PREPOSITIONS, PUNCTUATION, SMALL_WORDS, Phrase, typable
from fudgetui.language.doubts import level_words
from fudgetui.language.forms import Form, names_someone
from fudgetui.language.hurrying import HurriedMatcher
from fudgetui.language.likelihood import likeliest_first
from fudgetui.language.matching import Matcher, Place
from fudgetui.language.paths import Own, Path, Taken, Wanted
from fudgetui.language.slips import forms_of, is_skeleton, is_slip_for, is_slip_for_name

# What each repair counts against an offer.
DROP_SMALL_WORD = 1
PICK = 2
RESPELL = 6
FILL = 9
DROP_WORD = 10
DROP_VERB = 14
DROP_KNOWN_WORD = 24
FEW_REPAIRS = 17
MOST_REPAIRS = 62
NEVER = MOST_REPAIRS + 1
# How much worse than the best offer another may be.
MARGIN = 16

MAX_FILLS = 2
MAX_CHOICES = 3
MAX_MISTYPED_WORDS = 3
SHORTEST_CUT_VERB = 3
SHORTEST_SLIP_WITH_ENDING = 7
CLAUSE_LEADS = PREPOSITIONS | CONJUNCTIONS | {",", "as", "because", "or", "so", "until", "while"}
_UNIT = re.compile(r"(second|minute|hour|day|week|round)s?")
_NEGATION = re.compile(r"not|no|never|nobody|cannot|\w+n't|(does|do|did|is|can|wo)nt")


class Mender(HurriedMatcher):
    """It may also mend a typing slip, leave a word out, and fill in an argument that is missing."""

    # The most repairs that a reading may still have.
    limit = MOST_REPAIRS

    @classmethod
    def after(cls, matcher: Matcher) -> Self:
        """It starts with what the matcher has read already."""
        mender = cls(matcher.game, matcher.grammar, matcher._read_line, matcher.phrase)
        mender._spans.take_over(matcher._spans)
        return mender

    @cached_property
    def _table_names(self) -> Set[str]:
        everyone = self.game[Roster].characters
        names = {who.name for who in everyone}
        names |= {trait.name for who in everyone for trait in who.traits}
        names |= {gear.name for who in everyone for gear in who.gear}
        return {*map(fold, names), *self._levels}

    @cached_property
    def _table_words(self) -> Set[str]:
        """The words that name something at this table."""
        return {word for name in self._table_names for word in name.split()} - SMALL_WORDS

    @cached_property
    def _levels(self) -> Set[str]:
        return level_words(self.game)

    def level_meant(self, at: int) -> str:
        """The one level that the word is a skeleton of, or has the letters of."""
        word = self.words[at]
        near = [each for each in self._levels if is_skeleton(word, each) or sorted(word) == sorted(each)]
        return near[0] if self.unknown[at] and len(near) == 1 else ""

    @cached_property
    def is_hedged(self) -> bool:
        """Whether the line may tell of something that does not happen."""
        hedges = self.grammar.words("words", "hedges")
        return any(_NEGATION.fullmatch(word) or forms_of(word) & hedges for word in self.words)

    def names_something(self, at: int) -> bool:
        return self.prices[at] == DROP_KNOWN_WORD

    @cached_property
    def unknown(self) -> list[bool]:
        cues = self.grammar.cue_words
        return [
            bool(re.fullmatch(r"\W*[^\W\d][^\d]+", word))
            and word not in SMALL_WORDS
            and spellings.isdisjoint(self._table_words)
            and word not in cues
            for word, spellings in zip(self.words, self.spellings, strict=True)
        ]

    @cached_property
    def _respellings(self) -> list[Set[str]]:
        """For each word, the words of the language that it may be a slip for, or another form of."""
        cues = self.grammar.cue_words

        def meant(at: int, word: str) -> Set[str]:
            # `attakcs` is a slip for `attack`, but `shouts` is none for `shoot`.
            typed = self.spellings[at] if len(word) >= SHORTEST_SLIP_WITH_ENDING else {word}
            slips = {cue for each in typed for cue in cues if is_slip_for(each, cue)}
            begun = {n for n in self.grammar.names if len(word) >= SHORTEST_CUT_VERB and n.startswith(word)}
            return slips | begun | (stems(word) & cues)

        return [meant(at, word) if self.unknown[at] else set() for at, word in enumerate(self.words)]

    @cached_property
    def _other_names(self) -> dict[str, str]:
        tables = (book.table("other-names") for book in self.grammar.books)
        return {word: name for table in tables for name, words in table.items() for word in words}

    @cached_property
    def prices(self) -> list[int]:
        """What it counts to leave each word out."""
        verbs = self.grammar.names.keys() | self.grammar.shorthands.keys()
        known = [not each.isdisjoint(self._table_words) for each in self.spellings]
        people = (word for name in self.game[Roster].by_name for word in name.split())
        whole_names = {*people, *self._table_names}

        def is_a_length(at: int) -> bool:
            return bool(_UNIT.fullmatch(self.words[at])) and "for" in self.words[max(at - 4, 0) : at]

        def price(at: int, word: str) -> int:
            is_level = word in self._levels or self.level_meant(at)
            if (
                _NEGATION.fullmatch(word)
                or is_level
                or is_a_length(at)
                or re.search("[0-9]", in_figures(word))
            ):
                return NEVER
            if (
                word in SMALL_WORDS | PUNCTUATION
                or self._filler_ends("chatter", at)
                or not re.search(r"\w|^$", word)
            ):
                return DROP_SMALL_WORD
            if self._word(at + 1) == "=":
                return DROP_KNOWN_WORD
            if not word or not self.spellings[at].isdisjoint(whole_names):
                return DROP_KNOWN_WORD
            if known[at]:
                # Alone, `mind` need not be a piece of Control Mind.
                return DROP_KNOWN_WORD if sum(known[max(at - 1, 0) : at + 2]) > 1 else DROP_VERB
            return DROP_WORD if self.spellings[at].isdisjoint(verbs) else DROP_VERB

        return [price(at, word) for at, word in enumerate(self.words)]

    def allow(self, repairs: int) -> None:
        """Start afresh, with at most so many."""
        self._seen: dict[object, int] = {}
        self._starts.clear()
        # An offer keeps most of what the line says.
        worth = sum(min(price, DROP_KNOWN_WORD) for price in self.prices)
        self.limit = min(repairs, max(worth // 2, 2 * FILL + 4))

    def cued(self) -> list[Form]:
        return self.grammar.cued(set[str]().union(*self.spellings, *self._respellings))

    def _sequence(self, parts: Sequence[Part], path: Path, place: Place) -> Iterator[Path]:
        """Many ways to leave words out lead to the same place. Only the cheapest goes on."""
        if parts and not place.closed:
            values = tuple(
                value if isinstance(value, str | int) else id(value) for value in path.args.values()
            )
            key = (
                self._form,
                id(parts[0]),
                len(parts),
                path.at,
                path.passed,
                path.left_out,
                path.ahead,
                values,
            )
            if self._seen.get(key, 10**6) <= (worth := 4 * path.repairs + path.cost):
                return
            self._seen[key] = worth
        if path.repairs <= self.limit:
            yield from super()._sequence(parts, path, place)

    def _want_options(self, path: Path) -> None:
        pass

    # Leaving words out

    def _dropped(self, path: Path) -> Iterator[Path]:
        if path.at < len(self.words) and path.repairs + self.prices[path.at] <= self.limit:
            price = self.prices[path.at]
            own = Own("stray" if price > DROP_SMALL_WORD else "filler", path.at, path.at + 1)
            yield path._replace(at=own.end, own=(*path.own, own), repairs=path.repairs + price)

    def _story_dropped(self, path: Path) -> Iterator[Path]:
        """A last clause that names nothing at the table counts little more than two words."""
        clause, prices = self.phrase[path.at :], self.prices[path.at :]
        price = 2 * DROP_WORD + len(prices)
        if clause.words[0] not in CLAUSE_LEADS or not path.taken or price > sum(prices):
            return
        # After a verb that takes no level, `for good roleplay` holds none.
        verb = self._form.verb
        parts = (*leaves(verb.parts), *(option.value for option in verb.options))
        plain = not any(isinstance(part, Arg) and takes_a_level(part) for part in parts)
        is_story = all(
            each < DROP_KNOWN_WORD or (plain and token.text in self._levels)
            for each, token in zip(prices, clause.tokens, strict=True)
        )
        if is_story and path.repairs + price <= self.limit:
            yield path.past(Own("stray", path.at, len(self.words)))._replace(repairs=path.repairs + price)

    def _openings(self, path: Path) -> Iterator[Path]:
        starts = list(super()._openings(path)) if not path.own else [path]
        best: dict[tuple[int, int], Path] = {}
        while starts:
            start = starts.pop(0)
            rival = best.get((start.at, len(start.args)))
            if rival is None or start.repairs < rival.repairs:
                best[start.at, len(start.args)] = start
                starts += (*HurriedMatcher._openings(self, start), *self._dropped(start))
        yield from best.values()

    def _between(self, path: Path, *, last: bool) -> Iterator[Path]:
        yield from self._option(path, last=last)
        yield from self._led_in(path, last=last)
        yield from self._passed_over(path, last=last)
        yield from self._actor_later(path)
        yield from list(self._filler(path))[-1:] or self._dropped(path)
        yield from self._story_dropped(path) if last else ()

    def _cuts_a_guess(self, path: Path) -> bool:
        """No offer makes up a name, or keeps prose, from what is left of some words."""
        free = [each for each in path.taken if each.guessed or each.arg.kind.prose]
        strays = (own for own in path.own if own.role == "stray")
        return super()._cuts_a_guess(path) or any(own.start <= each.end for own in strays for each in free)

    def _may_guess(self, arg: Arg, path: Path, end: int) -> bool:
        whole = not any(own.role == "stray" for own in path.own) and all(t.start < t.end for t in path.taken)
        return whole and super()._may_guess(arg, path, end)

    def _take(
        self, arg: Arg, path: Path, end: int, reading: Reading[Any], *, stopped_early: bool = False
    ) -> Iterator[Path]:
        """Where words may be left out, `a` or `is` would be short for something on every line."""
        slight = all(
            self.prices[at] == DROP_SMALL_WORD or re.fullmatch(r"\D", self.words[at])
            for at in range(path.at, end)
        )
        if not (slight and 0 < reading.cost < GUESS):
            yield from super()._take(arg, path, end, reading, stopped_early=stopped_early)

    # Typing slips

    def _may_be_a_name(self, at: int) -> bool:
        return at < len(self.words) and (super()._may_be_a_name(at) or self._is_near_a_name[at])

    @cached_property
    def _is_near_a_name(self) -> list[bool]:
        names = {unnumbered(who.name) for who in self.game[Roster].characters} | {"party", "foes"}
        return [
            unknown and any(is_slip_for_name((word,), name) for name in names)
            for word, unknown in zip(self.words, self.unknown, strict=True)
        ]

    def _may_start(self, cue: Set[str], at: int) -> bool:
        return at < len(self.words) and not (self.spellings[at] | self._respellings[at]).isdisjoint(cue)

    def _said(self, words: Words, path: Path) -> Iterator[Path]:
        found = list(super()._said(words, path))
        yield from found
        if (
            found
            or path.at == len(self.words)
            or path.left_out
            or (self._form.undergone and path.taken and self._form.order == "actor first")
        ):
            return
        others = self._respellings[path.at] | self.spellings[path.at]
        if any((word,) in words.runs.get(word, ()) for word in others):
            after = path.past(Own("verb", path.at, path.at + 1, words))
            yield after._replace(repairs=path.repairs + RESPELL)

    def _option(self, path: Path, *, last: bool) -> Iterator[Path]:
        respelt = not super()._options_named(path.at) and bool(self._options_at(path.at))
        return super()._option(path._replace(repairs=path.repairs + RESPELL * respelt), last=last)

    def _options_named(self, at: int) -> list[tuple[Option, int]]:
        found = super()._options_named(at)
        if found or at >= len(self.words) or not self.unknown[at]:
            return found
        word = self.words[at].lstrip("-")
        options = self._syntax.options.values()
        return [
            (each, at + 1) for each in options if each.word in stems(word) or is_slip_for(word, each.word)
        ]

    def _argument(self, arg: Arg, path: Path, place: Place) -> Iterator[Path]:
        found = list(super()._argument(arg, path, place))
        yield from found
        if (path.ahead and arg is path.ahead.arg) or arg.kind.prose or path.repairs + PICK > self.limit:
            return
        scope = self._scope(arg.kind, path, place)
        read = dict(self._read_spans(arg.kind, path, scope))
        for end in range(path.at + 1, min(path.at + MAX_MISTYPED_WORDS, len(self.words)) + 1):
            was = read.get(end)
            if self.prices[end - 1] == DROP_SMALL_WORD or len(self.words[end - 1]) == 1 == end - path.at:
                continue
            # `-prone` is the opposite of prone.
            if self.words[path.at].startswith("-"):
                break
            several = isinstance(was, Ambiguous)
            if (
                several
                or " ".join(self.words[path.at : end]) in self._other_names
                or (any(self.unknown[path.at : end]) and not (isinstance(was, Reading) and was.cost < GUESS))
            ):
                for place_of, reading in enumerate(self._meant(arg.kind, path, end, scope)):
                    mended = path._replace(repairs=path.repairs + (PICK if several else RESPELL) + place_of)
                    yield from self._take(arg, mended, end, reading)
        if place.required and not place.valued and not any(after.repairs == path.repairs for after in found):
            yield from self._filled(arg, path, scope)

    def _meant(self, kind: Kind[Any], path: Path, end: int, scope: Scope) -> list[Reading[Any]]:
        """What this place allows that the words may be a slip for."""
        key = (id(kind), path.at, end, self._spans.context(kind, path, scope))
        if key not in self._near:
            words = tuple(self.words[path.at : end])
            meant = self._other_names.get(" ".join(words))
            names = (n for n in self._names(kind, path, scope) if n == meant or is_slip_for_name(words, n))
            self._near[key] = _readings(kind, sorted(names, key=len), scope)
        return self._near[key]

    def _names(self, kind: Kind[Any], path: Path, scope: Scope) -> list[str]:
        key = (id(kind), self._spans.context(kind, path, scope))
        if key not in self._choices:
            self._choices[key] = [choice.name for choice in kind.choices(scope)]
        return self._choices[key]

    @cached_property
    def _near(self) -> dict[object, list[Reading[Any]]]:
        return {}

    @cached_property
    def _fills(self) -> dict[object, list[Reading[Any]]]:
        return {}

    @cached_property
    def _choices(self) -> dict[object, list[str]]:
        return {}

    # What is missing

    def _keyword(self, keyword: str, path: Path, place: Place) -> Iterator[Path]:
        """Also `vs` in place of `on`, and the colon before a text that the verb needs."""
        yield from super()._keyword(keyword, path, place)
        if (
            keyword == "vs"
            and self._word(path.at) == "on"
            and "on" in self._syntax.keywords
            and not path.left_out
        ):
            yield path.past(Own("keyword", path.at, path.at + 1), liberty=True)._replace(left_out="vs")
        text = self._form.rest[-1] if self._form.rest else None
        if keyword == ":" and isinstance(text, Arg) and text.kind.prose and ":" not in self.words:
            mended = path._replace(at=path.at + (self._word(path.at) == "that"), repairs=path.repairs + PICK)
            yield from [mended] * (place.required and not path.left_out)

    def _may_be_bare(self, at: int) -> bool:
        """A level with no name before it is offered for the first option that takes one."""
        return super()._may_be_bare(at) or self.words[at] in self._levels

    def _stands_bare(self, arg: Arg, phrase: Phrase) -> bool:
        if fold(phrase.text) in self._levels and takes_a_level(arg):
            # `got` would be a roll that was never made.
            return arg.name != "got"
        return super()._stands_bare(arg, phrase)

    def _ended(self, path: Path) -> Iterator[Path]:
        owed = next((part for part in path.passed if isinstance(part, Arg)), None)
        ended = list(super()._ended(path))
        yield from ended
        if owed and not ended:
            rest = path._replace(passed=tuple(each for each in path.passed if each is not owed))
            for filled in self._filled(owed, rest, self._scope(owed.kind, path, Place())):
                yield from self._ended(filled)

    def _filled(self, arg: Arg, path: Path, scope: Scope) -> Iterator[Path]:
        """Only where the line has plainly begun this form, and a name only if nothing else is amiss."""
        form, fills = self._form, [each for each in path.taken if each.start == each.end]
        begun = any(own.role == "verb" for own in path.own) or len(path.taken) - len(fills) > 1
        amiss = path.repairs > FILL * len(fills) + RESPELL
        in_a_shape = form.sentence and form.sentence.slots and arg not in form.rest
        if (
            not begun
            or in_a_shape
            or path.left_out
            or len(fills) == MAX_FILLS
            or (names_someone(arg) and amiss)
        ):
            return
        key = (id(arg), self._spans.context(arg.kind, path, scope), names_someone(arg) and len(path.taken))
        if key not in self._fills:
            offers = [Offer(0, name) for name in self._names(arg.kind, path, scope)]
            ranked = likeliest_first(offers, Wanted(form, path, arg, scope, True), (), ())
            self._fills[key] = _readings(arg.kind, (offer.text for offer in ranked), scope)
        for place, reading in enumerate(self._fills[key][: 1 if fills else MAX_CHOICES]):
            yield path._replace(
                args={**path.args, arg.name: reading.value},
                taken=(*path.taken, Taken(arg, path.at, path.at, 0)),
                repairs=path.repairs + FILL + 2 * place,
            )


def takes_a_level(arg: Arg) -> bool:
    return "LEVEL" in arg.kind.label


def _readings(kind: Kind[Any], names: Iterable[str], scope: Scope) -> list[Reading[Any]]:
    found: list[Reading[Any]] = []
    for name in names:
        try:
            reading = kind.read(Phrase.of(typable(name)), scope)
        except Refusal:
            continue
        found += [Reading(reading.value)] if reading and reading.cost < GUESS else []
        if len(found) == MAX_CHOICES:
            break
    return found
