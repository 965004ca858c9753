"""Carrying a recorded step across an amendment that leaves its result as it was.

Today's rules decide the step twice: in the game as it was, and in the game as amended. If both tell the same
story, they differ only in such things as names, times and ids. Just those differences are made in the record,
so a rule that has changed since never rewrites it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from fudge_rules.engine.schemas import from_plain, to_plain
from fudgetui.store.journal.entry import Step
from fudgetui.table.amending.renaming import Renaming

_RESULTS = {"at", "session", "who", "secret", "wording", "events"}
# Lists of whom the wording names. They are no result, so a change in their length is no conflict.
_MENTIONS = {"who", "about"}
# These cannot be added to the record, which may have given their id to something else.
_TAKE_AN_ID = {"character-added", "effect-began", "timer-set"}

# The keys that lead to a value, with the name of the event that holds it.
_Path = tuple[str, ...]


class _Conflict(Exception):
    """The amendment changes a part of the record that today's rules do not give."""


def same_story(then: Step, now: Step, renaming: Renaming) -> bool:
    return len(then.wording) == len(now.wording) and all(
        renaming.explains(old.text, new.text) for old, new in zip(then.wording, now.wording, strict=True)
    )


def carried(recorded: Step, then: Step, now: Step, renaming: Renaming) -> Step | None:
    """The recorded step with the differences between `then` and `now`, or None if they do not fit it."""
    if all(getattr(recorded, name) == getattr(then, name) for name in _RESULTS):
        return replace(recorded, **{name: getattr(now, name) for name in _RESULTS})
    results, was, amended = (to_plain(Step, step, include=_RESULTS) for step in (recorded, then, now))
    changes: dict[_Path, dict[Any, set[Any]]] = defaultdict(lambda: defaultdict(set))
    try:
        added = _align(results["events"], was["events"], amended["events"])
        for path, old, new in _pairs(was, amended, ()):
            changes[path][old].add(new)
        results = _changed(results, (), changes, renaming)
    except _Conflict:
        return None
    results["events"] += added
    return from_plain(Step, {**to_plain(Step, recorded), **results})


def without_catching_up(recorded: Step, then: Step, now: Step) -> Step:
    """Today's rules end any command by putting an old game in order, as by setting a timer that it lacks.

    That is no part of the command, and later steps were recorded without it.
    """
    events, lines = then.events[len(recorded.events) :], then.wording[len(recorded.wording) :]
    if not events or (then.events, now.events[-len(events) :]) != ((*recorded.events, *events), events):
        return now
    wording = tuple(line for line in now.wording if line not in lines)
    return replace(now, events=now.events[: -len(events)], wording=wording)


def _align(recorded: list[Any], was: list[Any], amended: list[Any]) -> list[Any]:
    """Take out the events that only one side has, which the story does not tell of. Gives the new ones."""
    old, new = ([event["event"] for event in events] for events in (was, amended))
    added: list[Any] = []
    for change, start, end, new_start, new_end in reversed(
        SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    ):
        if change != "equal":
            for event in was[start:end]:
                if event in recorded:
                    recorded.remove(event)
                elif any(each["event"] == event["event"] for each in recorded):
                    raise _Conflict
            added[:0] = amended[new_start:new_end]
            del was[start:end], amended[new_start:new_end]
    if any(event["event"] in _TAKE_AN_ID for event in added):
        raise _Conflict
    return added


def _pairs(old: Any, new: Any, path: _Path) -> Iterator[tuple[_Path, Any, Any]]:
    """The old and new value at each path. Raises _Conflict unless both have the same shape."""
    if path and path[-1] in _MENTIONS and isinstance(old, list):
        yield path, tuple(old), tuple(new)
    elif isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from _pairs(old[key], new[key], (*path, old.get("event", ""), key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from _pairs(*pair, path)
    elif isinstance(old, dict | list) or isinstance(new, dict | list):
        raise _Conflict
    else:
        yield path, old, new


def _changed(value: Any, path: _Path, changes: dict[_Path, dict[Any, set[Any]]], renaming: Renaming) -> Any:
    if isinstance(value, dict):
        event = value.get("event", "")
        return {key: _changed(each, (*path, event, key), changes, renaming) for key, each in value.items()}
    here = changes.get(path, {})
    if isinstance(value, list) and path[-1] in _MENTIONS:
        new = here.get(tuple(value), ())
        return next(iter(new)) if len(new) == 1 else renaming.throughout(value)
    if isinstance(value, list):
        return [_changed(each, path, changes, renaming) for each in value]
    if len(here.get(value, ())) == 1:
        return next(iter(here[value]))
    if isinstance(value, str) and value not in here:
        return value if path[-1] == "event" else renaming(value)
    if value is not None and any(became != {old} for old, became in here.items()):
        raise _Conflict
    return value
