"""The GM's library as the rules see it: shelves of named things.

A shelf is put into the state that a typed line is read against, and is never stored. So a rule that takes
something from one must copy it into its command, for the stored line to stand without the library.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import field
from itertools import chain, islice, takewhile
from typing import Generic, Self, TypeVar

from fudge_rules.core.characters import CharacterKind
from fudge_rules.core.sheets.sheet_items import TraitList
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Kind, Offer, Reading, Scope, pick
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous, NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import closest, fold, listed
from fudge_rules.engine.words import Phrase, typable

MAX_OFFERED = 100


@record
class Prepared:
    name: str
    # Its file, from the library's folder down, and the line that it starts on.
    file: str
    line: int
    # What the GM wrote about it.
    prose: str
    # Why it could not be read. It is on the shelf all the same, so that using it gives this reason.
    flaw: str = field(default="", kw_only=True)
    # If not, it is found only by its whole name, and is neither counted nor offered.
    listed: bool = field(default=True, kw_only=True)

    def is_called(self, name: str) -> bool:
        return fold(name) == fold(self.name)

    def sound(self) -> Self:
        if self.flaw:
            raise NotAllowed(f"“{self.name}” cannot be used. In {self.place}: {self.flaw}")
        return self

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


P = TypeVar("P", bound=Prepared)


class Shelf(Generic[P]):
    """Namesakes are told apart by their files, as in "Loot (marsh)"."""

    def __init__(self, things: Iterable[P] = ()) -> None:
        self._namesakes: dict[str, list[P]] = defaultdict(list)
        for thing in sorted(things, key=lambda thing: not thing.listed):
            if thing.listed or fold(thing.name) not in self._namesakes:
                self._namesakes[fold(thing.name)].append(thing)
        self._labelled = {fold(choice.name): choice for choice in self._label()}
        self._sorted = sorted(label for label, choice in self._labelled.items() if choice.value.listed)

    def _label(self) -> Iterator[Choice[P]]:
        for namesakes in self._namesakes.values():
            files = Counter(thing.file for thing in namesakes)
            for thing in namesakes:
                where = thing.file.rpartition(".")[0] + (f" {thing.line}" if files[thing.file] > 1 else "")
                yield Choice(f"{thing.name} ({where})" if namesakes[1:] else thing.name, thing, thing.file)

    def __len__(self) -> int:
        return len(self._sorted)

    def __iter__(self) -> Iterator[Choice[P]]:
        return map(self._labelled.__getitem__, self._sorted)

    def starting(self, text: str) -> Iterator[Choice[P]]:
        begun = fold(text)
        after = islice(self._sorted, bisect_left(self._sorted, begun), None)
        fitting = takewhile(lambda label: label.startswith(begun), after)
        return map(self._labelled.__getitem__, islice(fitting, MAX_OFFERED))

    def holding(self, text: str) -> Iterator[Choice[P]]:
        """Those that start with the text, and then those with a later word that does."""
        word = f" {fold(text)}"
        later = (label for label in self._sorted if word in label and not label.startswith(word[1:]))
        return islice(chain(self.starting(text), map(self._labelled.__getitem__, later)), MAX_OFFERED)

    def misspelt(self, name: str) -> str | None:
        """The name that this one, which is not on the shelf, looks like a slip for."""
        if fold(name) in self._namesakes:
            return None
        return closest(name, (choice.name for choice in self.starting(name[:2])), cutoff=0.85)

    def near(self, name: str) -> str | None:
        """What may have been meant by a name that is not on the shelf."""
        return self.misspelt(name) or next((choice.name for choice in self.holding(name)), None)

    def named(self, name: str, near: str = "") -> P | None:
        """By its whole name or label. Of namesakes, the one in the file `near` is meant."""
        if choice := self._labelled.get(fold(name)):
            return choice.value
        namesakes = self._namesakes.get(fold(name), [])
        meant = [thing for thing in namesakes if thing.file == near] or namesakes
        if meant[1:]:
            labels = [f"“{choice.name}”" for choice in self.starting(f"{name} (")]
            some = [*labels[:4], "others"] if labels[4:] else labels
            raise Ambiguous(f"The library has several called “{name}”. Say {listed(some, 'or')}.")
        return meant[0] if meant else None


@record
class FromShelf(Kind[P]):
    """Something in the library, by its name or the start of it."""

    shelf: type[Shelf[P]]
    label: str
    noun: str

    def read(self, phrase: Phrase, scope: Scope) -> Reading[P] | None:
        shelf = scope.game[self.shelf]
        thing = shelf.named(phrase.text)
        return Reading(thing) if thing else pick(phrase, shelf.starting(phrase.text))

    def label_of(self, game: Game, value: P) -> str:
        alike = game[self.shelf].starting(value.name)
        return next((choice.name for choice in alike if choice.value == value), value.name)

    def write(self, value: P, scope: Scope) -> str:
        return scope.spell(self.label_of(scope.game, value))

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        choices = scope.game[self.shelf].holding(line[start:].lstrip('"“'))
        return [Offer(start, typable(choice.name), choice.help) for choice in choices]


@record
class Creature(Prepared):
    kind: CharacterKind
    items: TraitList
    # What of its file was not understood.
    doubts: tuple[str, ...] = ()


class Creatures(Shelf[Creature]):
    pass


@record
class Definable:
    """A verb that defines something by name, such as a spell. A library may hold lines of it."""

    verb: str
    # The names that this campaign has defined. They win over the library's.
    defined: Callable[[Game], Iterable[str]]


DEFINABLE: Hook[Definable] = Hook()
