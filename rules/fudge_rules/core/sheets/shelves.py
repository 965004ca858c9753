"""The GM's library as the rules see it: shelves of named things.

A shelf is put into the state that a typed line is read against, and is never stored. So a rule that takes
something from one must copy it into its command, for the stored line to stand without the library.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import field, replace
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import Generic, Self, TypeVar

from fudge_rules.core.characters import CharacterKind
from fudge_rules.core.sheets.sheet_items import TraitList
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Kind, Offer, Reading, Scope, pick
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous, NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import begins_words, closest, fold, listed, singular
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
    # Other names that it answers to, if nothing has that name as its own.
    aliases: tuple[str, ...] = field(default=(), kw_only=True)
    # The path of the library's folder that it is in.
    folder: str = field(default="", kw_only=True)

    def is_called(self, name: str) -> bool:
        return fold(name) == fold(self.name)

    @property
    def gives_way(self) -> bool:
        """Whether a namesake in any folder is preferred to it."""
        return not self.listed

    def labels(self) -> Iterator[str]:
        """Names that may tell it from its namesakes, the plainest first."""
        stem = self.file.rpartition(".")[0]
        folder = self.folder.replace("\\", "/").rpartition("/")[2]
        yield f"{self.name} ({stem})"
        yield from (alias for alias in self.aliases if alias.endswith(f" {self.name}"))
        yield f"{self.name} ({folder}/{stem})"
        yield f"{self.name} ({stem} {self.line})"
        yield f"{self.name} ({self.folder}/{stem} {self.line})"

    def sound(self) -> Self:
        if self.flaw:
            raise NotAllowed(f"“{self.name}” cannot be used. In {self.place}: {self.flaw}")
        return self

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


P = TypeVar("P", bound=Prepared)


class Shelf(Generic[P]):
    """Of namesakes, the one in the earliest folder has the name. Others have labels, as in "Loot (marsh)"."""

    def __init__(self, things: Iterable[P] = ()) -> None:
        self.things = list(things)
        self._folders = list(dict.fromkeys(thing.folder for thing in self.things))
        self._namesakes: dict[str, list[P]] = defaultdict(list)
        for thing in self.things:
            self._namesakes[fold(thing.name)].append(thing)
        self._labelled: dict[str, Choice[P]] = {}
        for name, namesakes in self._namesakes.items():
            if namesakes[1:]:
                self._labelled |= {fold(choice.name): choice for choice in self._label(namesakes)}
            else:
                self._labelled[name] = Choice(namesakes[0].name, namesakes[0], namesakes[0].file)
        self._sorted = sorted(label for label, choice in self._labelled.items() if choice.value.listed)

    def _label(self, namesakes: list[P]) -> Iterator[Choice[P]]:
        preferred = self.preferred(namesakes)
        uses = Counter(label for thing in namesakes for label in set(thing.labels()))
        for place, thing in enumerate(namesakes, 1):
            own = (label for label in thing.labels() if uses[label] == 1)
            has_name = len(preferred) == 1 and thing is preferred[0]
            label = thing.name if has_name else next(own, f"{thing.name} ({place})")
            yield Choice(label, thing, thing.file)

    def preferred(self, things: list[P]) -> list[P]:
        """Those with the best claim to a name that they share."""

        def rank(thing: P) -> tuple[bool, bool, int]:
            return not thing.listed, thing.gives_way, self._folders.index(thing.folder)

        best = min(map(rank, things), default=None)
        return [thing for thing in things if rank(thing) == best]

    @cached_property
    def _by_alias(self) -> dict[str, list[P]]:
        found = defaultdict(list)
        for thing in self.things:
            for alias in set(map(fold, thing.aliases)):
                found[alias].append(thing)
        return found

    @cached_property
    def _labels(self) -> dict[int, str]:
        return {id(choice.value): choice.name for choice in self._labelled.values()}

    def label_of(self, thing: P) -> str:
        return self._labels.get(id(thing), thing.name)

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
        one = fold(singular(name))
        fitting = (
            label for label in self._sorted if begins_words(one, label) or f" {one}".endswith(f" {label}")
        )
        alike = chain(self.holding(name), map(self._labelled.__getitem__, fitting if len(one) > 2 else ()))
        return self.misspelt(name) or next((choice.name for choice in alike), None)

    def answering(self, name: str) -> list[P]:
        """All that have this name or label, or failing those this alias."""
        name = fold(name)
        labelled = [self._labelled[name].value] if name in self._labelled else []
        return self._namesakes.get(name) or labelled or self._by_alias.get(name, [])

    def named(self, name: str) -> P | None:
        """By its whole name, label or alias."""
        meant = self.preferred(self.answering(name))
        if meant[1:]:
            labels = sorted(f"“{self.label_of(thing)}”" for thing in meant)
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
        return game[self.shelf].label_of(value)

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
    # What was guessed or converted in reading it, and its notes for the GM alone.
    remarks: tuple[str, ...] = ()
    # Whether its copies come in hidden from the players.
    hidden: bool = False
    # The number of its `tactics` line in the file, and the steps after that line's colon.
    tactics: tuple[int, str] | None = None
    has_secret_tactics: bool = False
    # Its items without those that its file marks as secret, if there are any.
    known: TraitList | None = None

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.doubts, *self.remarks)


class Creatures(Shelf[Creature]):
    pass


@record
class Note(Prepared):
    """A whole file of prose. It is for the GM alone."""

    # Each heading, with the prose under it.
    sections: tuple[tuple[str, str], ...] = ()
    # The headings and ^ids that a link may name.
    anchors: tuple[str, ...] = ()


class Notes(Shelf[Note]):
    @cached_property
    def _by_heading(self) -> dict[str, list[tuple[Note, str, str]]]:
        found = defaultdict(list)
        for note in self.things:
            for heading, prose in note.sections:
                found[fold(heading)].append((note, heading, prose))
        return found

    def about(self, name: str) -> list[Note]:
        """The notes of this name or, failing those, the parts of notes that have it as their heading."""
        return self.answering(name) or [
            replace(note, name=heading, prose=prose, sections=())
            for note, heading, prose in self._by_heading.get(fold(name), ())
            if prose
        ]


@record
class Definable:
    """A verb that defines something by name, such as a spell. A library may hold lines of it."""

    verb: str
    # The names that this campaign has defined. They win over the library's.
    defined: Callable[[Game], Iterable[str]]


DEFINABLE: Hook[Definable] = Hook()
