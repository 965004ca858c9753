"""A reading of a line, as far as it has got."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from fudge_rules.engine.grammar import Arg, Maybe, Option
from fudge_rules.engine.kinds import EXACT, GUESS, Scope
from fudge_rules.engine.refusals import Refusal
from fudgetui.language.forms import Form


class Taken(NamedTuple):
    """The words that were read as one argument."""

    arg: Arg
    start: int
    end: int
    cost: int

    @property
    def guessed(self) -> bool:
        return self.cost >= GUESS

    @property
    def made_up(self) -> bool:
        """A new name, which leftover words may have joined. Prose holds any words."""
        return self.guessed and not self.arg.kind.prose


class Own(NamedTuple):
    """Words of the language itself, and what they were read as."""

    role: Literal["verb", "keyword", "option", "small word", "filler", "stray"]
    start: int
    end: int
    word: str = ""


class Path(NamedTuple):
    at: int = 0
    args: Mapping[str, Any] = {}
    # Inside a list: the arguments before it.
    outer: Mapping[str, Any] = {}
    cost: int = EXACT
    taken: tuple[Taken, ...] = ()
    own: tuple[Own, ...] = ()
    options: frozenset[str] = frozenset()
    # Whether the last argument is cut short, though the next word would go on with it.
    stopped_early: bool = False
    # In a loose reading: how often it departs from the full form, the keyword just left out, the parts that
    # were passed over and may still come, and the actor's name while that is still ahead.
    liberties: int = 0
    left_out: str = ""
    passed: tuple[Arg | Maybe, ...] = ()
    ahead: Taken | None = None
    # Whether a name was read without the `vs` or `on` that says whose part it is, and what stood there.
    unannounced: Literal["", "another word", "no word"] = ""
    # In a reading for an offer: how much of the line had to be changed.
    repairs: int = 0

    @property
    def last(self) -> tuple[int, int]:
        return (self.taken[-1].start, self.taken[-1].end) if self.taken else (0, 0)

    @property
    def guesses(self) -> list[Taken]:
        return [each for each in self.taken if each.guessed]

    @property
    def rank(self) -> tuple[int, int]:
        return self.cost, self.liberties

    @property
    def verb_first(self) -> bool:
        verb = next((own for own in self.own if own.role == "verb"), None)
        return verb is not None and all(verb.start < each.start for each in self.taken)

    def has(self, keyword: str) -> bool:
        return any(each.word == keyword for each in self.own)

    def past(self, own: Own, *, liberty: bool = False) -> "Path":
        return self._replace(at=own.end, own=(*self.own, own), liberties=self.liberties + liberty)


class Wanted(NamedTuple):
    """Something that could come next on a path. None is the end of the line."""

    form: Form
    path: Path
    what: str | Arg | Option | None
    scope: Scope
    required: bool


class Fault(NamedTuple):
    """A phrase of the right kind that was wrong."""

    form: Form
    path: Path
    end: int
    refusal: Refusal
