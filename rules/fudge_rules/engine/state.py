"""The game state, and the events that change it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Protocol, TypeVar, cast

from fudge_rules.engine.dice import Throw
from fudge_rules.engine.records import record

S = TypeVar("S")


_empty = cast(Callable[[type[S]], S], cache(lambda kind: kind()))


class State:
    """An immutable set of slices, each a frozen dataclass looked up by its class.

    A slice that was never set reads as its defaults, so a new system needs no migration.
    """

    __slots__ = ("_slices",)

    def __init__(self, slices: Mapping[type, Any] | None = None) -> None:
        self._slices = slices or {}

    def __getitem__(self, kind: type[S]) -> S:
        found: S | None = self._slices.get(kind)
        return _empty(kind) if found is None else found

    def holds(self, kind: type) -> bool:
        return kind in self._slices

    def put(self, value: object) -> "State":
        return State({**self._slices, type(value): value})

    def without(self, kinds: Container[type]) -> dict[type, Any]:
        return {kind: value for kind, value in self._slices.items() if kind not in kinds}

    def slices(self) -> dict[type, object]:
        return {kind: value for kind, value in self._slices.items() if value != _empty(kind)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.slices() == other.slices()

    def __repr__(self) -> str:
        return f"State({list(self.slices().values())})"


class Event(ABC):
    """A recorded outcome."""

    @abstractmethod
    def evolve(self, state: State) -> State:
        """Only sets and adds. It reads no rule, so a later rule fix never changes an old campaign."""

    def throws(self) -> tuple[Throw, ...]:
        return ()


class Concealable(Event):
    """An event whose change the players can be left unaware of. A secret play sets its `secret` field."""

    secret: bool

    def concealed(self) -> Event:
        return cast(Event, replace(cast(Any, self), secret=True))


class Remark(Event):
    """An event that is kept for the record and changes nothing."""

    def evolve(self, state: State) -> State:
        return state


def evolve(state: State, events: Iterable[Event]) -> State:
    for event in events:
        state = event.evolve(state)
    return state


@record
class Earlier:
    """A slice that holds other slices, as they once were."""

    slices: tuple[object, ...] = ()

    @property
    def state(self) -> State:
        return State({type(each): each for each in self.slices})


def stored_name(kind: type) -> str:
    """The name that a slice was declared with."""
    return cast(str, getattr(kind, "_stored_name", ""))


@record
class Clock:
    # Game seconds since 00:00 on day 1.
    now: int = 8 * 3600


class Identified(Protocol):
    @property
    def id(self) -> int: ...


R = TypeVar("R", bound=Identified)


def with_record(records: tuple[R, ...], new: R) -> tuple[R, ...]:
    """The records with this one in the place of its namesake by id, or at the end."""
    for place, old in enumerate(records):
        if old.id == new.id:
            return (*records[:place], new, *records[place + 1 :])
    return (*records, new)


def without_record(records: tuple[R, ...], record_id: int) -> tuple[R, ...]:
    return tuple([each for each in records if each.id != record_id])


def find_record(records: tuple[R, ...], record_id: int | None) -> R | None:
    return next((each for each in records if each.id == record_id), None)
