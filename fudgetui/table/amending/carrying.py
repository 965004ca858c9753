"""Carrying a recorded step across an amendment that leaves its result as it was.

Today's rules decide the step twice: in the game as it was, and in the game as amended. If both tell the same
story, they differ only in such things as names, times and ids. Just those differences are made in the record,
so a rule that has changed since never rewrites it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from fudgetui.store.journal.entry import Step
from fudgetui.table.amending.renaming import Renaming

_RESULTS = {"at", "session", "who", "secret", "wording", "events"}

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
        return recorded.model_copy(update={name: getattr(now, name) for name in _RESULTS})
    results, was, amended = (step.model_dump(mode="json", include=_RESULTS) for step in (recorded, then, now))
    changes: dict[_Path, dict[Any, set[Any]]] = defaultdict(lambda: defaultdict(set))
    try:
        for path, old, new in _pairs(was, amended, ()):
            changes[path][old].add(new)
        results = _changed(results, (), changes, renaming)
    except _Conflict:
        return None
    return Step.model_validate({**recorded.model_dump(mode="json"), **results})


def _pairs(old: Any, new: Any, path: _Path) -> Iterator[tuple[_Path, Any, Any]]:
    """Each plain value of the one beside that of the other, which must have the same shape."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from _pairs(old[key], new[key], (*path, old.get("event", ""), key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from _pairs(*pair, path)
    elif isinstance(old, dict | list) or isinstance(new, dict | list) or (path[-1] == "event" and old != new):
        raise _Conflict
    else:
        yield path, old, new


def _changed(value: Any, path: _Path, changes: dict[_Path, dict[Any, set[Any]]], renaming: Renaming) -> Any:
    if isinstance(value, dict):
        event = value.get("event", "")
        return {key: _changed(each, (*path, event, key), changes, renaming) for key, each in value.items()}
    if isinstance(value, list):
        return [_changed(each, path, changes, renaming) for each in value]
    here = changes.get(path, {})
    if len(here.get(value, ())) == 1:
        return next(iter(here[value]))
    if isinstance(value, str) and value not in here:
        return value if path[-1] == "event" else renaming(value)
    if any(new != {old} for old, new in here.items()):
        raise _Conflict
    return value
