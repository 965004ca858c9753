"""A command as data, which means the same whatever is later renamed and however lines are later read."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from functools import cached_property, lru_cache
from typing import Any

from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Arg, Command, Each, Option, Verb, arguments
from fudge_rules.engine.kinds import Json, Scope
from fudge_rules.engine.play import common_options
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Rulebook, System
from fudge_rules.engine.writing import fields_given


@record
class StoredCommand:
    """Plain data, so an event or a slice can hold one."""

    # The `id` of its verb.
    form: str
    # Each argument and option under its name, as its kind stores it. Characters are ids.
    args: dict[str, Json] = field(default_factory=dict)

    @cached_property
    def _hash(self) -> int:
        return hash((self.form, json.dumps(self.args, sort_keys=True)))

    @property
    def verb_name(self) -> str:
        return self.form.partition(".")[0]

    def __hash__(self) -> int:
        return self._hash


def store_command(game: Game, command: Command) -> StoredCommand:
    """`game` is the one in which the command was read."""
    verb = command.verb
    return StoredCommand(verb.id, _stored(game, slots_of(game, verb), {**command.args, **command.common}))


@lru_cache(maxsize=8)
def _verbs_by_id(book: Rulebook, systems: tuple[System, ...]) -> dict[str, Verb]:
    return {verb.id: verb for verb in reversed(book.offered(VERBS, systems))}


def new_name_in(game: Game, stored: StoredCommand) -> str:
    """The name that the command is to give, if any."""
    verb = _verbs_by_id(game.book, game.systems_in_use).get(stored.form)
    name = stored.args.get(verb.new_name) if verb else None
    return name if isinstance(name, str) else ""


def restore_command(game: Game, stored: StoredCommand, ids: Mapping[int, int] | None = None) -> Command:
    """The command in this game, or a refusal if something that it names is gone."""
    verb = _verbs_by_id(game.book, game.systems_in_use).get(stored.form)
    if verb is None:
        name = stored.verb_name
        raise NotAllowed(f"“{name}” belongs to a system that is switched off. Switch it on with “rule”.")
    values = _restored(Scope(game, ids=ids or {}), slots_of(game, verb), stored.args)
    common = {option.name for option in common_options(game, verb)}
    return Command(
        verb,
        {name: value for name, value in values.items() if name not in common},
        {name: value for name, value in values.items() if name in common},
    )


# An `Option` here is a flag.
_Slot = Arg | Each | Option


def slots_of(game: Game, verb: Verb) -> list[_Slot]:
    options = (*verb.options, *common_options(game, verb))
    return [*arguments(verb.parts), *(option.value or option for option in options)]


def _stored(game: Game, slots: Iterable[_Slot], values: Mapping[str, Any]) -> dict[str, Json]:
    scope, stored = Scope(game, values), {}
    for slot in slots:
        value = values.get(slot.name)
        if value is None:
            continue
        if isinstance(slot, Arg):
            value = slot.kind.store(value, scope)
        elif isinstance(slot, Each):
            value = [_stored(game, arguments(slot.parts), fields_given(each)) for each in value]
        stored[slot.name] = value
    return stored


def _restored(scope: Scope, slots: Iterable[_Slot], stored: Mapping[str, Json]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    so_far = replace(scope, args=values)
    for slot in slots:
        if slot.name not in stored:
            continue
        value = stored[slot.name]
        if isinstance(slot, Arg):
            value = slot.kind.restore(value, so_far)
        elif isinstance(slot, Each):
            value = tuple(slot.build(**_restored(scope, arguments(slot.parts), each)) for each in value)
        values[slot.name] = value
    return values
