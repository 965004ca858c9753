"""The words that stand for fighters in a tactic, such as `weakest`. A stored command holds them as ids."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from fudge_rules.engine.commands import StoredCommand
from fudge_rules.engine.kinds import Json
from fudge_rules.engine.refusals import Malformed

# No number in a command is so low. They are part of the campaign format.
ACTOR, SELF, OPPONENT, ENEMIES, WEAKEST, STRONGEST, FRIEND = range(-1_000_001, -1_000_008, -1)
WORDS = {
    SELF: ("self", "the one whose tactics these are"),
    OPPONENT: ("opponent", "whoever they are fighting"),
    ENEMIES: ("enemies", "all able enemies"),
    WEAKEST: ("weakest", "the able enemy with the worst wound"),
    STRONGEST: ("strongest", "the able enemy with the best attack"),
    FRIEND: ("friend", "the worst wounded on their side"),
}


def _ids(value: Json) -> Iterator[int]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _ids(each)
    elif value in WORDS and value != SELF:
        yield value


@lru_cache(maxsize=256)
def targets_in(command: StoredCommand) -> tuple[int, ...]:
    """The stand-ins that it holds, other than for the actor."""
    return tuple(dict.fromkeys(_ids(command.args)))


def filled(command: StoredCommand, actor: int, targets: Mapping[int, Sequence[int]]) -> StoredCommand:
    """With real fighters in place of the stand-ins."""
    meant = {ACTOR: [actor], SELF: [actor], **targets}

    def fill(value: Json) -> Json:
        if isinstance(value, dict):
            return {name: fill(each) for name, each in value.items()}
        if isinstance(value, list):
            parts = (meant[each] if type(each) is int and each in meant else [fill(each)] for each in value)
            return [each for part in parts for each in part]
        if value == ENEMIES:
            raise Malformed("That takes one target, and “enemies” is several. Say “weakest” or “strongest”.")
        return meant[value][0] if value in meant else value

    return StoredCommand(command.form, fill(command.args))
