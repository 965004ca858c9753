"""The rulebook: what a list of systems declares, gathered for looking up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from fudge_rules.engine.records import unique_record
from fudge_rules.engine.state import Event

T = TypeVar("T")
E = TypeVar("E", bound=Event)

# What sort of thing is named, and its name.
Name = tuple[object, str]


class Hook(Generic[T]):
    """A place where any system may add something: a verb, a modifier, a pane row, a sheet item."""

    def __init__(self, names: Callable[[Sequence[T]], Iterable[str]] | None = None) -> None:
        """`names` gives the names that one system's additions take. No name may be taken twice."""
        self.names = names


class Additions:
    """What one module adds to the rulebook. `Rules` has the methods that declare it."""

    def __init__(self) -> None:
        self.events: list[tuple[str, type[Event]]] = []
        self.slices: list[tuple[str, type]] = []
        self.additions: list[tuple[Hook[Any] | type[Event], Any]] = []

    def added(self, hook: Hook[T]) -> list[T]:
        return [addition for place, addition in self.additions if place is hook]


def _by_place(declared: Iterable[Additions]) -> dict[object, list[Any]]:
    additions: dict[object, list[Any]] = defaultdict(list)
    for rules in declared:
        for place, addition in rules.additions:
            additions[place].append(addition)
    return additions


@unique_record
class System:
    name: str
    title: str
    rules: Sequence[Additions]
    optional: bool = True
    # The package to install for it, if it is not one of fudgetui's own. It is set when the system is loaded.
    package: str = ""

    def added(self, hook: Hook[T]) -> Sequence[T]:
        return self._additions.get(hook, ())

    @cached_property
    def _additions(self) -> dict[object, list[Any]]:
        return _by_place(self.rules)

    def names(self) -> Iterator[Name]:
        """Those that no other system may take."""
        named: dict[Hook[Any], list[Any]] = defaultdict(list)
        for rules in self.rules:
            yield from (("event", name) for name, _ in rules.events)
            yield from (("slice", name) for name, _ in rules.slices)
            for place, addition in rules.additions:
                if isinstance(place, Hook) and place.names:
                    named[place].append(addition)
        for hook, additions in named.items():
            assert hook.names
            yield from ((hook, name) for name in hook.names(additions))

    @cached_property
    def declared(self) -> frozenset[int]:
        """The ids of its kinds of event, and of all that it adds to hooks."""
        return frozenset(id(each) for rules in self.rules for _, each in (*rules.events, *rules.additions))


class Rulebook:
    """Raises ValueError if an event, slice, house rule or system's verb has another's name."""

    def __init__(self, systems: Sequence[System], left_out: Sequence[str] = ()) -> None:
        """`left_out` has a message for each installed system that could not be used."""
        self.systems = tuple(systems)
        self.left_out = tuple(left_out)
        counts = Counter(name for system in systems for name in system.names())
        if twice := sorted(name for (_, name), count in counts.items() if count > 1):
            raise ValueError(f"declared twice: {twice}")
        declared = [rules for system in systems for rules in system.rules]
        self.events = dict(pair for rules in declared for pair in rules.events)
        self.slices = dict(pair for rules in declared for pair in rules.slices)
        self._in_use: dict[frozenset[str], tuple[System, ...]] = {}
        self._offered: dict[tuple[Hook[Any], tuple[System, ...]], list[Any]] = {}
        self._additions = _by_place(declared)

    def packages_behind(self, used: Sequence[object]) -> dict[str, str]:
        """By system, the packages that declare any of these verbs and kinds of event."""
        return {
            system.name: system.package
            for system in self.systems
            if system.package and not system.declared.isdisjoint(map(id, used))
        }

    def added(self, hook: Hook[T]) -> Sequence[T]:
        return self._additions.get(hook, ())

    def systems_but(self, off: frozenset[str]) -> tuple[System, ...]:
        if off not in self._in_use:
            self._in_use[off] = tuple(s for s in self.systems if not (s.optional and s.name in off))
        return self._in_use[off]

    def offered(self, hook: Hook[T], systems: tuple[System, ...]) -> Sequence[T]:
        if (found := self._offered.get((hook, systems))) is None:
            found = self._offered[hook, systems] = [each for system in systems for each in system.added(hook)]
        return found

    def reactions(self, event: E) -> Sequence[Callable[[Any, E], None]]:
        return self._additions.get(type(event), ())
