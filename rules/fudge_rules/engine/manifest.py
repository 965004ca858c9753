"""How a system declares itself, and the rulebook that binds a list of systems together."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from fudge_rules.engine.grammar import Option, Part, Verb
from fudge_rules.engine.kinds import ON_OFF, Kind
from fudge_rules.engine.state import Event

if TYPE_CHECKING:
    from fudge_rules.engine.play import Play

T = TypeVar("T")
E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Callable[..., object])


class Hook(Generic[T]):
    """A place where any system may add something: a modifier, a pane row, a sheet item."""


@dataclass(frozen=True, eq=False)
class HouseRule(Generic[T]):
    name: str
    kind: Kind[T]
    default: T
    help: str


class Rules:
    """All that one module declares. A system's manifest lists these."""

    def __init__(self, area: str) -> None:
        self.area = area
        self.verbs: list[Verb] = []
        self.events: list[tuple[str, type[Event]]] = []
        self.slices: list[tuple[str, type]] = []
        self.house_rules: list[HouseRule[Any]] = []
        self.additions: list[tuple[Hook[Any] | type[Event], Any]] = []

    def verb(
        self,
        name: str,
        *parts: Part,
        options: Sequence[Option] = (),
        aliases: Sequence[str] = (),
        examples: Sequence[str],
        plain: bool = False,
    ) -> Callable[[F], F]:
        def declare(run: F) -> F:
            verb = Verb(name, parts, run, self.area, tuple(options), tuple(aliases), tuple(examples), plain)
            self.verbs.append(verb)
            return run

        return declare

    def event(self, stored_name: str) -> Callable[[type[E]], type[E]]:
        """The stored name and the fields are part of the campaign format."""

        def declare(kind: type[E]) -> type[E]:
            self.events.append((stored_name, kind))
            return kind

        return declare

    def slice(self, name: str) -> Callable[[type[T]], type[T]]:
        def declare(kind: type[T]) -> type[T]:
            self.slices.append((name, kind))
            return kind

        return declare

    def house_rule(self, name: str, kind: Kind[T], default: T, help: str) -> HouseRule[T]:
        rule = HouseRule(name, kind, default, help)
        self.house_rules.append(rule)
        return rule

    def add(self, hook: Hook[T], addition: T) -> T:
        self.additions.append((hook, addition))
        return addition

    def added(self, hook: Hook[T]) -> list[T]:
        return [addition for place, addition in self.additions if place is hook]

    def hook(self, hook: Hook[T]) -> Callable[[T], T]:
        return lambda addition: self.add(hook, addition)

    def on(self, kind: type[E]) -> Callable[[Callable[["Play", E], None]], Callable[["Play", E], None]]:
        """React to an event as it is decided. A replay never reacts: it reads what was recorded."""

        def declare(reaction: Callable[["Play", E], None]) -> Callable[["Play", E], None]:
            self.additions.append((kind, reaction))
            return reaction

        return declare


@dataclass(frozen=True, eq=False)
class System:
    name: str
    title: str
    rules: Sequence[Rules]
    optional: bool = True


def _by_name(pairs: Sequence[tuple[str, T]]) -> dict[str, T]:
    named = dict(pairs)
    if len(named) < len(pairs):
        names = [name for name, _ in pairs]
        raise ValueError(f"declared twice: {sorted({name for name in names if names.count(name) > 1})}")
    return named


class Rulebook:
    def __init__(self, systems: Sequence[System]) -> None:
        self.systems = tuple(systems)
        self.switches = {
            system: HouseRule(system.name, ON_OFF, True, f"Whether the table uses {system.title}")
            for system in systems
            if system.optional
        }
        declared = [rules for system in systems for rules in system.rules]
        self.events = _by_name([pair for rules in declared for pair in rules.events])
        self.slices = _by_name([pair for rules in declared for pair in rules.slices])
        house_rules = [*(rule for rules in declared for rule in rules.house_rules), *self.switches.values()]
        self.house_rules = _by_name([(rule.name, rule) for rule in house_rules])
        self._offered: dict[tuple[Hook[Any], tuple[System, ...]], list[Any]] = {}
        self._additions: dict[object, list[Any]] = defaultdict(list)
        for rules in declared:
            for place, addition in rules.additions:
                self._additions[place].append(addition)

    def added(self, hook: Hook[T]) -> Sequence[T]:
        return self._additions.get(hook, ())

    def offered(self, hook: Hook[T], systems: tuple[System, ...]) -> Sequence[T]:
        if (hook, systems) not in self._offered:
            declared = (rules for system in systems for rules in system.rules)
            self._offered[hook, systems] = [each for rules in declared for each in rules.added(hook)]
        return self._offered[hook, systems]

    def reactions(self, event: E) -> Sequence[Callable[["Play", E], None]]:
        return self._additions.get(type(event), ())
