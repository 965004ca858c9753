"""The state as a rule sees it: with the rulebook and the table's house rules to hand."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeVar

from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook, Rulebook, System
from fudge_rules.engine.state import Clock, State

S = TypeVar("S")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

RuleValue = bool | int | str | tuple[int, ...] | tuple[str, ...]


@record
class HouseRules:
    changed: tuple[tuple[str, RuleValue], ...] = ()

    @cached_property
    def by_name(self) -> dict[str, Any]:
        return dict(reversed(self.changed))

    @cached_property
    def switched_off(self) -> frozenset[str]:
        return frozenset(name for name, value in self.changed if value is False)


class Changeable(Protocol[T_co]):
    """As much of a house rule as is needed to look up its value."""

    @property
    def name(self) -> str: ...

    @property
    def default(self) -> T_co: ...


class Game:
    def __init__(self, book: Rulebook, state: State) -> None:
        self.book = book
        self.state = state

    def __getitem__(self, kind: type[T]) -> T:
        return self.state[kind]

    @property
    def now(self) -> int:
        return self.state[Clock].now

    def note_read(self, who: int, view: Callable[[Any], object] | None = None) -> None:
        """A rule is reading this character, or this view of their wounds. Only a forecast listens."""

    def about(self, who: int, kind: type[S], view: Callable[..., T], *args: Hashable) -> T:
        """One character's part of a slice. A forecast then knows that the rest of it was not read.

        A view of effects or timers only picks some out, or says if there is one. It does not count them.
        """
        return view(self.state[kind], who, *args)

    def among(self, kind: type[S], view: Callable[..., T], *args: Hashable) -> T:
        """As `about`, for the records of a slice that pass some test, whoever they belong to."""
        return view(self.state[kind], *args)

    def ask(self, question: Callable[["Game", S], T], subject: S) -> T:
        """For what the rules ask over and over. A forecast keeps the answer until the state changes."""
        return question(self, subject)

    def rule(self, rule: Changeable[T]) -> T:
        return self.state[HouseRules].by_name.get(rule.name, rule.default)  # type: ignore[no-any-return]

    def added(self, hook: Hook[T]) -> Sequence[T]:
        """From every system, even one switched off, so that its running spells and timers still end."""
        return self.book.added(hook)

    def uses(self, system: System) -> bool:
        return system in self.systems_in_use

    @property
    def systems_in_use(self) -> tuple[System, ...]:
        return self.book.systems_but(self.state[HouseRules].switched_off)

    def offered(self, hook: Hook[T]) -> Sequence[T]:
        """From the systems in use only, for whatever the app volunteers: completions, help, keys."""
        return self.book.offered(hook, self.systems_in_use)
