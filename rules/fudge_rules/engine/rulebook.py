"""The rulebook: what a list of systems declares, gathered for looking up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fudge_rules.engine.state import Event

T = TypeVar("T")
E = TypeVar("E", bound=Event)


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


@dataclass(frozen=True, eq=False)
class System:
    name: str
    title: str
    rules: Sequence[Additions]
    optional: bool = True

    def added(self, hook: Hook[T]) -> list[T]:
        return [addition for rules in self.rules for addition in rules.added(hook)]


def _refuse_repeats(names: Iterable[str]) -> None:
    if twice := sorted(name for name, count in Counter(names).items() if count > 1):
        raise ValueError(f"declared twice: {twice}")


def _by_name(pairs: Sequence[tuple[str, T]]) -> dict[str, T]:
    _refuse_repeats(name for name, _ in pairs)
    return dict(pairs)


class Rulebook:
    """Raises ValueError if an event, slice, house rule or system's verb has another's name."""

    def __init__(self, systems: Sequence[System]) -> None:
        self.systems = tuple(systems)
        declared = [rules for system in systems for rules in system.rules]
        self.events = _by_name([pair for rules in declared for pair in rules.events])
        self.slices = _by_name([pair for rules in declared for pair in rules.slices])
        self._offered: dict[tuple[Hook[Any], tuple[System, ...]], list[Any]] = {}
        self._additions: dict[object, list[Any]] = defaultdict(list)
        for rules in declared:
            for place, addition in rules.additions:
                self._additions[place].append(addition)
        for hook in self._additions:
            if isinstance(hook, Hook) and hook.names:
                _refuse_repeats(name for system in systems for name in hook.names(system.added(hook)))

    def added(self, hook: Hook[T]) -> Sequence[T]:
        return self._additions.get(hook, ())

    def offered(self, hook: Hook[T], systems: tuple[System, ...]) -> Sequence[T]:
        if (hook, systems) not in self._offered:
            self._offered[hook, systems] = [each for system in systems for each in system.added(hook)]
        return self._offered[hook, systems]

    def reactions(self, event: E) -> Sequence[Callable[[Any, E], None]]:
        return self._additions.get(type(event), ())
