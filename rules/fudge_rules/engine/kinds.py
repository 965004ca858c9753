"""Kinds of argument. A kind reads itself from a phrase, writes itself back, completes and stores itself."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from functools import cache
from typing import Any, Generic, Literal, NoReturn, Protocol, TypeAlias, TypeVar, cast, get_args

from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous, Malformed, NotAllowed
from fudge_rules.engine.schemas import from_plain, to_plain
from fudge_rules.engine.text import (
    begins_words,
    fold,
    in_figures,
    is_visible,
    listed,
    shortened,
    signed,
    singulars,
)
from fudge_rules.engine.words import ARTICLES, PUNCTUATION, SMALL_WORDS, Phrase, quoted, typable

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# What a reading costs. The cheapest reading of a line wins.
EXACT = 0
PREFIX = 10
LOOSE = 25
GUESS = 100

MAX_LISTED = 8
MAX_NAME = 60
MAX_TEXT = 4000

# A typed line is read plainly first, and as hurried if that takes a guess or fails.
Mode = Literal["plain", "hurried"]
# Numbers, text, and lists and dictionaries of them.
Json: TypeAlias = Any


class LineReader(Protocol):
    def __call__(self, line: str, subjects: Sequence[str] = (), game: Game | None = None) -> Any:
        """The `Command` that a line means, in `game` if given. `subjects` are names that it may leave out."""


def _no_reader(line: str, subjects: Sequence[str] = (), game: Game | None = None) -> NoReturn:
    raise Malformed("A command cannot stand here. Type it on a line of its own.")


@record
class Scope:
    """What a kind may consult: the game, the arguments before it, and the words that the verb reserves."""

    game: Game
    args: Mapping[str, Any] = field(default_factory=dict)
    reserved: frozenset[str] = frozenset()
    # Set when writing a line that would be misread without quotes.
    cautious: bool = False
    mode: Mode = "plain"
    # Whether an earlier argument was taken for a made-up name.
    guessed: bool = False
    # For a kind that holds a line of play, such as a tactic.
    read_line: LineReader = _no_reader
    # For restoring a command from another copy of the campaign: the id that each of its ids has here.
    ids: Mapping[int, int] = field(default_factory=dict)

    @property
    def hurried(self) -> bool:
        return self.mode == "hurried"

    def spell(self, text: str) -> str:
        return quoted(text) if self.cautious else typable(text)


@record
class Reading(Generic[T]):
    value: T
    cost: int = EXACT


@record
class Choice(Generic[T_co]):
    name: str
    value: T_co
    help: str = ""


@record
class Offer:
    """A completion: `text` replaces the line from `start` on."""

    start: int
    text: str
    help: str = ""


class Kind(ABC, Generic[T]):
    # For the usage line, and to finish the sentence "“x” is not …".
    label: str
    noun: str
    # How far it may reach: a few words; a list with commas; up to the next option; the end of the line.
    reach: Literal["words", "list", "text", "rest"] = "words"
    # The one option that may follow it, although it reaches to the end of the line.
    until_option = ""
    # Whether a made-up name of this kind may hold `force` or `secret` as a mere word.
    takes_flag_words = False
    # Whether it keeps any words as they were typed, and whether it is another line, to be read in its turn.
    prose = False
    holds_line = False
    # Whether it takes as many words as it can, so that none of it is left to the text that follows.
    greedy = False
    # Whether it is one of the language's own words. Such a word wins over a name that is not in quotes.
    own_word = False
    # In a hurried line: the words that English puts before it, and whether it may stand out of its place.
    small_words = ARTICLES | {"with", "in", "into", "to", "as", "is", "are", "on", "for"}
    moves: Literal["never", "later", "anywhere"] = "never"

    @abstractmethod
    def read(self, phrase: Phrase, scope: Scope) -> Reading[T] | None:
        """None if the phrase is not of this kind; a refusal if it is, but is wrong."""

    @abstractmethod
    def write(self, value: T, scope: Scope) -> str: ...

    def store(self, value: T, scope: Scope) -> Json:
        """The value as a campaign keeps it. A kind that names something in the game stores only which."""
        if type(value) in (int, str):
            return value
        return to_plain(_value_type(type(self)), value, brief=True)

    def restore(self, stored: Json, scope: Scope) -> T:
        """The stored value in this game, or a refusal if what it names is gone."""
        return cast(T, from_plain(_value_type(type(self)), stored))

    def stands_alone(self, phrase: Phrase) -> bool:
        """Whether a value typed like this is clear without the `vs`, `to` or `name=` that announces it."""
        return False

    def say(self, value: T, scope: Scope) -> str:
        """The value in a sentence."""
        return self.write(value, scope)

    def choices(self, scope: Scope) -> Iterable[Choice[Any]]:
        return ()

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        """Offers for this argument, which begins at `start` and runs to the end of the line."""
        return offers(self.choices(scope), start, line)


@cache
def _value_type(kind: type) -> Any:
    """The type of value that the class declares, as in `class Length(Kind[Duration])`."""
    declared = (get_args(base) for each in kind.__mro__ for base in vars(each).get("__orig_bases__", ()))
    return next(filter(None, declared))[0]


def chosen(name: str, choices: Iterable[Choice[T]], noun: str) -> T:
    """The choice that has just this name."""
    for choice in choices:
        if fold(choice.name) == fold(name):
            return choice.value
    raise NotAllowed(f"“{shortened(name)}” is not {noun}.")


def offers(choices: Iterable[Choice[Any]], start: int, line: str) -> list[Offer]:
    begun = line[start:].lstrip('"“')
    wanted = fold(begun) + (" " if begun.endswith(" ") else "")
    return [
        Offer(start, typable(choice.name), choice.help)
        for choice in choices
        if fold(choice.name).startswith(wanted)
    ]


def pick(phrase: Phrase, choices: Iterable[Choice[T]]) -> Reading[T] | None:
    """The choice that the phrase names: exactly, or out of quotes by a unique prefix."""
    wanted = fold(phrase.text)
    begun: list[Choice[T]] = []
    for choice in choices:
        name = fold(choice.name)
        if name == wanted:
            return Reading(choice.value)
        if len(begun) <= MAX_LISTED and name.startswith(wanted) and wanted and not phrase.quoted:
            # "Orc 1" is never short for "Orc 12".
            splits_a_number = name[len(wanted) - 1 : len(wanted) + 1].isdigit()
            if not splits_a_number and all(choice.value != seen.value for seen in begun):
                begun.append(choice)
    return only_one(phrase, begun, PREFIX)


def only_one(phrase: Phrase, found: Sequence[Choice[T]], cost: int) -> Reading[T] | None:
    if len(found) > 1:
        names = [choice.name for choice in found[:MAX_LISTED]] + ["others"] * (len(found) > MAX_LISTED)
        raise Ambiguous(f"“{phrase.text}” could be {listed(names, 'or')}. Type more of it.", span=phrase.span)
    return Reading(found[0].value, cost) if found else None


def may_be_loose(phrase: Phrase) -> bool:
    """Whether a phrase says enough to be matched against any words of a name."""
    words = phrase.words
    return words[0][:1].isalpha() and not phrase.holds(PUNCTUATION) and not SMALL_WORDS.issuperset(words)


def pick_loosely(phrase: Phrase, choices: Iterable[Choice[T]]) -> Reading[T] | None:
    """The choice that the phrase names by the start of any of its words, or in the plural."""
    if not may_be_loose(phrase) or len(phrase.text) < 3:
        return None
    typed = fold(phrase.text)
    found: list[Choice[T]] = []
    for choice in choices:
        plural = any(fold(choice.name).endswith(one) for one in singulars(typed) if len(one) > 2)
        if (plural or begins_words(typed, choice.name)) and all(choice.value != seen.value for seen in found):
            found.append(choice)
    return only_one(phrase, found, LOOSE - len(phrase))


def new_name(phrase: Phrase, reserved: frozenset[str] = frozenset()) -> Reading[str] | None:
    """A name that the GM makes up. Out of quotes it holds no punctuation, modifier or reserved word."""
    name = " ".join(phrase.text.split())
    if not phrase.quoted and (
        phrase.holds(PUNCTUATION | reserved)
        or re.fullmatch(r"[+-]?\d+", phrase.words[0])
        or any(re.fullmatch(r"[+-]\d+", word) for word in phrase.words)
    ):
        return None
    if len(name) > MAX_NAME:
        raise Malformed(
            f"“{shortened(name)}” is too long for a name. Keep it to {MAX_NAME} characters.", span=phrase.span
        )
    return Reading(name, EXACT if phrase.quoted else GUESS + len(phrase)) if is_visible(name) else None


def any_name(text: str) -> Reading[str] | None:
    return new_name(Phrase.of(quoted(text)))


@record
class Named(Kind[T]):
    """One of a set of named things, by its name or a unique prefix."""

    label: str
    noun: str
    among: Callable[[Scope], Iterable[Choice[T]]]

    def read(self, phrase: Phrase, scope: Scope) -> Reading[T] | None:
        found = pick(phrase, self.among(scope))
        return found or (pick_loosely(phrase, self.among(scope)) if scope.hurried else None)

    def write(self, value: T, scope: Scope) -> str:
        return scope.spell(self.store(value, scope))

    def store(self, value: T, scope: Scope) -> Json:
        return next(choice.name for choice in self.among(scope) if choice.value == value)

    def restore(self, stored: Json, scope: Scope) -> T:
        return chosen(stored, self.among(scope), self.noun)

    def choices(self, scope: Scope) -> Iterable[Choice[T]]:
        return self.among(scope)


def one_of(label: str, *names: str) -> Named[str]:
    choices = [Choice(name, name) for name in names]
    return Named(label, listed(names, "or"), lambda _: choices)


@record
class Name(Kind[str]):
    """Any name. Known ones complete, and with `cut` may be cut to a prefix."""

    label: str = "NAME"
    known: Callable[[Scope], Iterable[Choice[str]]] = lambda _: ()
    cut: bool = False
    # For a name that has a list item to itself, so that nothing in it can mean anything else.
    anything: bool = False
    noun: str = "a name"
    takes_flag_words = True

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        wanted = fold(phrase.text)
        known = (choice for choice in self.known(scope) if self.cut or fold(choice.name) == wanted)
        if found := pick(phrase, known):
            return found
        if self.anything:
            return any_name(phrase.text)
        return new_name(phrase, scope.reserved)

    def write(self, value: str, scope: Scope) -> str:
        return scope.spell(value)

    def choices(self, scope: Scope) -> Iterable[Choice[str]]:
        return self.known(scope)


@record
class Text(Kind[str]):
    label: str = "TEXT"
    reach: Literal["text", "rest"] = "text"
    noun: str = "some text"
    # A flag of the verb's own that ends the text, out of quotes.
    until: str = ""
    prose = True
    small_words = frozenset()

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        if phrase.words[0] == ":" and len(phrase) > 1:
            phrase = phrase[1:]
        text = phrase.text.strip()
        if self.until and phrase.words[-1] == self.until:
            return None
        if len(text) > MAX_TEXT:
            raise Malformed(f"That text is too long. Keep it to {MAX_TEXT} characters.", span=phrase.span)
        return Reading(text, EXACT if phrase.quoted else GUESS) if text else None

    def write(self, value: str, scope: Scope) -> str:
        return quoted(value) if scope.cautious else value


@record
class Number(Kind[int]):
    label: str = "N"
    lowest: int = 1
    highest: int = 999
    # A modifier is typed with its sign, which tells it from the number in "Orc 2".
    needs_sign: bool = False
    noun: str = "a number"
    small_words: frozenset[str] = frozenset(("for", "by"))
    moves: Literal["never", "later", "anywhere"] = "never"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        words = in_figures(fold(phrase.typed)).split() if scope.hurried else phrase.words
        if phrase.holds({"+000", "-000", "0000"}):
            # These are the faces of four Fudge dice.
            return None
        pattern = r"[+-][0-9]+" if self.needs_sign else r"[+-]?[0-9]+"
        # Several modifiers in a row add up.
        if (len(words) > 1 and not self.needs_sign) or not all(re.fullmatch(pattern, word) for word in words):
            return None
        if max(map(len, words)) > 12 or not self.lowest <= sum(map(int, words)) <= self.highest:
            low, high = (signed(n) if self.lowest < 0 else n for n in (self.lowest, self.highest))
            raise Malformed(
                f"{shortened(phrase.text)} is out of range. Give a number from {low} to {high}.",
                span=phrase.span,
            )
        return Reading(sum(map(int, words)))

    def write(self, value: int, scope: Scope) -> str:
        return f"{value:+}" if self.needs_sign or self.lowest < 0 else str(value)

    def say(self, value: int, scope: Scope) -> str:
        return signed(value) if self.needs_sign or self.lowest < 0 else str(value)

    def stands_alone(self, phrase: Phrase) -> bool:
        return phrase.text.isdigit()


NAME_TEXT = Name("TEXT")
TEXT = Text()
REST_OF_LINE = Text(reach="rest")
COUNT = Number()
AMOUNT = Number(lowest=0)
MODIFIER = Number(
    "±N",
    -99,
    99,
    needs_sign=True,
    noun="a modifier such as +1",
    small_words=frozenset(("at", "with", "a")),
    moves="anywhere",
)
SIGNED = Number("±N", -99, 99)
ON_OFF = Named("on|off", "on or off", lambda _: (Choice("on", True), Choice("off", False)))
