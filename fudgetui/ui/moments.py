"""Finding the entry that a replay steps to. It reads only the journal's index."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection

from fudge_rules.engine.wording import MarkKind
from fudgetui.store.journal.entry import Mark
from fudgetui.store.journal.journal import Journal

LANDMARKS: tuple[MarkKind, ...] = ("session", "fight", "contest", "note")


def mark_beyond(
    journal: Journal, number: int, way: int, kinds: Collection[MarkKind]
) -> tuple[int, Mark] | None:
    """The nearest mark after entry `number`, or before it if `way` is negative."""
    marks = journal.marks()
    if way > 0:
        places = range(bisect_right(marks, number, key=lambda each: each[0]), len(marks))
    else:
        places = range(bisect_left(marks, number, key=lambda each: each[0]) - 1, -1, -1)
    return next((marks[place] for place in places if marks[place][1].kind in kinds), None)


def by_mark(journal: Journal, number: int, way: int, kinds: Collection[MarkKind]) -> int:
    """With no such mark, the end of the campaign or its start."""
    found = mark_beyond(journal, number, way, kinds)
    return found[0] if found else len(journal) if way > 0 else 0


def by_time(journal: Journal, number: int, seconds: int) -> int:
    """The nearest entry that is at least so much game time on, or back if negative."""
    # Entry 0 has no time of its own.
    goal = journal.at(min(max(number, 1), len(journal))) + seconds
    if seconds > 0:
        return next((n for n in range(number + 1, len(journal)) if journal.at(n) >= goal), len(journal))
    return next((n for n in range(number - 1, 0, -1) if journal.at(n) <= goal), 0)


def session_start(journal: Journal, session: int) -> int | None:
    """The last time that it began, since an undo may have taken back an earlier beginning."""
    if session == 1:
        return min(len(journal), 1)
    begun = [n for n, mark in journal.marks() if mark.kind == "session" and journal.session(n) == session]
    return begun[-1] if begun else None
