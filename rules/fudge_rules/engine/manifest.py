"""How a system declares itself."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

from fudge_rules.engine.grammar import VERBS, Option, Part, Verb
from fudge_rules.engine.kinds import Kind
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Additions, Hook, System
from fudge_rules.engine.state import Event

__all__ = ["HOUSE_RULES", "HouseRule", "Rules", "System"]

T = TypeVar("T")
E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Callable[..., object])


@record
class HouseRule(Generic[T]):
    name: str
    kind: Kind[T]
    default: T
    help: str


HOUSE_RULES: Hook[HouseRule[Any]] = Hook(lambda rules: [rule.name for rule in rules])


class Rules(Additions):
    """All that one module declares. A system's manifest lists these."""

    def __init__(self, area: str) -> None:
        super().__init__()
        self.area = area

    def verb(
        self,
        name: str,
        *parts: Part,
        options: Sequence[Option] = (),
        aliases: Sequence[str] = (),
        examples: Sequence[str],
        plain: bool = False,
        new_name: str = "",
    ) -> Callable[[F], F]:
        def declare(run: F) -> F:
            lists = tuple(options), tuple(aliases), tuple(examples)
            self.add(VERBS, Verb(name, parts, run, self.area, *lists, plain, new_name))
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
            cast(Any, kind)._stored_name = name
            return kind

        return declare

    def house_rule(self, name: str, kind: Kind[T], default: T, help: str) -> HouseRule[T]:
        return self.add(HOUSE_RULES, HouseRule(name, kind, default, help))

    def add(self, hook: Hook[T], addition: T) -> T:
        self.additions.append((hook, addition))
        return addition

    def hook(self, hook: Hook[T]) -> Callable[[T], T]:
        return lambda addition: self.add(hook, addition)

    def on(self, kind: type[E]) -> Callable[[Callable[[Play, E], None]], Callable[[Play, E], None]]:
        """React to an event as it is decided. A replay never reacts: it reads what was recorded."""

        def declare(reaction: Callable[[Play, E], None]) -> Callable[[Play, E], None]:
            self.additions.append((kind, reaction))
            return reaction

        return declare
