"""Formats 1 and 2 stored a command only as its line. These find what the line meant, and check the result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Any

from fudge_rules.engine.data import data_file
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.words import Phrase, quoted
from fudgetui.store.old_formats.step import Step, StoredEvent, is_old

# Enough for every run of words in a line of twenty.
MAX_SPELLINGS = 200


def verb_of(step: Step) -> str:
    """The name of its verb, whatever its format."""
    if step.command:
        return step.command.verb_name
    return next(word for word in Phrase.of(step.line).words if word not in ("secret", "force"))


def commands_meant(step: Step, parse: Callable[[str], Command | None]) -> Iterator[Command]:
    """Each command that its line may have meant, the likeliest first."""
    seen = []
    for command in filter(None, map(parse, _spellings(step.line))):
        # “note secret doors” was once an open note.
        turned_secret = command.common.get("secret") and not step.secret
        if not (command.verb.plain or turned_secret or command in seen):
            seen.append(command)
            yield command


def _spellings(line: str) -> Iterator[str]:
    """The line, and then the line with each run of its words in quotes.

    Words that were once just a name or a text may have gained a meaning since: `session end` was a title.
    """
    yield line
    phrase = Phrase.of(line)
    runs = (phrase[start:end] for start, end in combinations(range(1, len(phrase) + 1), 2))
    yield from islice((run.replaced(quoted(run.typed)) for run in runs if all(run.words)), MAX_SPELLINGS)


def reproduces(step: Step, events: Sequence[StoredEvent]) -> bool:
    """Whether these events give every result that the step recorded, and no other."""
    if not is_old(step):
        return tuple(events) == step.events
    names = data_file(__name__, "names.toml")
    known = {name for number in range(1, step.format + 1) for name in names["events"][str(number)]}
    results = known.difference(names["bookkeeping"])
    wanted = [event for event in step.events if event["event"] in results]
    for event in events:
        if wanted and _covers(event, wanted[0]):
            del wanted[0]
        elif event["event"] in results and event["event"] not in names["harmless-if-added"]:
            return False
    return not wanted


def _covers(new: Any, old: Any) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        keys = (old.keys() | new.keys()).difference(data_file(__name__, "names.toml")["other-fields"])
        return all(_covers(new.get(key), old.get(key)) for key in keys)
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(_covers, new, old))
    return bool(new == old)


def read_by_old_rules(state: Mapping[str, Any]) -> dict[str, Any]:
    """Of an encoded state, the slices that an old step's result can have depended on."""
    return {name: state.get(name) for name in data_file(__name__, "names.toml")["slices"]}
