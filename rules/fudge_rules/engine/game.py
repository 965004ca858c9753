"""The state as a rule sees it: with the rulebook and the table's house rules to hand."""

from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

from fudge_rules.engine.grammar import Verb
from fudge_rules.engine.manifest import Hook, HouseRule, Rulebook, System
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Clock, State

T = TypeVar("T")

RuleValue = bool | int | str | tuple[int, ...] | tuple[str, ...]


@record
class HouseRules:
    changed: tuple[tuple[str, RuleValue], ...] = ()


class Game:
    def __init__(self, book: Rulebook, state: State) -> None:
        self.book = book
        self.state = state

    def __getitem__(self, kind: type[T]) -> T:
        return self.state[kind]

    @property
    def now(self) -> int:
        return self.state[Clock].now

    def rule(self, rule: HouseRule[T]) -> T:
        for name, value in self.state[HouseRules].changed:
            if name == rule.name:
                return cast(T, value)
        return rule.default

    def added(self, hook: Hook[T]) -> Sequence[T]:
        """From every system: one that is switched off still sees through what it began."""
        return self.book.added(hook)

    def uses(self, system: System) -> bool:
        return not system.optional or self.rule(self.book.switches[system])

    def offered(self, hook: Hook[T]) -> Sequence[T]:
        """From the systems in use only, for whatever the app volunteers: completions, help, keys."""
        return self.book.offered(hook, tuple(filter(self.uses, self.book.systems)))

    def verbs(self) -> Iterator[Verb]:
        for system in filter(self.uses, self.book.systems):
            for rules in system.rules:
                yield from rules.verbs
