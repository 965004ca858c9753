"""What the screen asks about a campaign's entries. It only reads."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fudge_rules.engine.game import Game
from fudge_rules.engine.progress import Progress
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import Event
from fudge_rules.engine.wording import Audience, MarkKind
from fudgetui.audience import Readership
from fudgetui.store.journal.amendments import InEffect
from fudgetui.store.journal.entry import Entry, Mark, Step
from fudgetui.store.journal.history import History, LiveEntries
from fudgetui.table.amending.standing import stretch_from
from fudgetui.table.search import Query, search

__all__ = ["LANDMARKS", "Entry", "Log", "Mark", "Step"]

LANDMARKS: tuple[MarkKind, ...] = ("session", "scene", "fight", "contest", "note")


class Log:
    """Entries are numbered from 1. Entry 0 is the empty campaign."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._journal = history.journal

    def __len__(self) -> int:
        return len(self._journal)

    def __getitem__(self, number: int) -> Entry:
        return self._journal[number]

    @property
    def writable(self) -> bool:
        return self._journal.writable

    @property
    def folder(self) -> Path:
        return self._journal.folder

    @property
    def campaign_id(self) -> str:
        return self._journal.manifest.campaign

    @property
    def can_undo(self) -> bool:
        return bool(self._history.head)

    @property
    def can_redo(self) -> bool:
        return bool(len(self)) and self[len(self)].tip not in (None, self._history.head)

    def warnings(self) -> list[str]:
        """What a sync has done that the GM should hear of on opening."""
        return self._history.warnings()

    def conflict(self) -> str:
        """The warning of a conflicted copy, if there is one."""
        return self._history.conflict()

    def game_at(self, number: int) -> Game:
        return self._history.game_at(number)

    def events(self, step: Step) -> Iterable[Event]:
        return self._history.events(step)

    def is_undo_or_redo(self, number: int) -> bool:
        return self._journal.head(number) != number

    def standing(self, last: int) -> LiveEntries:
        """The entries that had not been undone or amended, as things stood after entry `last`."""
        return LiveEntries(self._history, last)

    def in_effect(self, last: int) -> InEffect:
        return InEffect(self._journal, last)

    def readership(self, game: Game, audience: Audience) -> Readership:
        return Readership(self._history, game, audience)

    def search(self, query: Query, progress: Progress) -> Iterator[Entry]:
        return search(self._history, query, progress)

    def amendable(self, entry: Entry) -> Step | None:
        """The entry's command as it now stands. None for an import or a scene, which have several."""
        origin = next((step.origin for step in entry.steps if step.changed), entry.number)
        with suppress(NotAllowed):
            return stretch_from(self._history, origin).target
        return None

    def fork(self, number: int, folder: Path) -> None:
        # Not loaded at the start, which every millisecond delays.
        from fudgetui.store.campaigns.catalog import fork

        fork(self._journal, number, folder)

    # Where a replay steps to. These read only the journal's index.

    def marks(self) -> Sequence[tuple[int, Mark]]:
        return self._journal.marks()

    def mark_beyond(self, number: int, way: int, kinds: Collection[MarkKind]) -> tuple[int, Mark] | None:
        """The nearest mark after entry `number`, or before it if `way` is negative."""
        marks = self.marks()
        if way > 0:
            places = range(bisect_right(marks, number, key=lambda each: each[0]), len(marks))
        else:
            places = range(bisect_left(marks, number, key=lambda each: each[0]) - 1, -1, -1)
        return next((marks[place] for place in places if marks[place][1].kind in kinds), None)

    def by_mark(self, number: int, way: int, kinds: Collection[MarkKind]) -> int:
        """With no such mark, the end of the campaign or its start."""
        found = self.mark_beyond(number, way, kinds)
        return found[0] if found else len(self) if way > 0 else 0

    def by_time(self, number: int, seconds: int) -> int:
        """The nearest entry that is at least so much game time on, or back if negative."""
        at = self._journal.at
        # Entry 0 has no time of its own.
        goal = at(min(max(number, 1), len(self))) + seconds
        if seconds > 0:
            return next((n for n in range(number + 1, len(self)) if at(n) >= goal), len(self))
        return next((n for n in range(number - 1, 0, -1) if at(n) <= goal), 0)

    @property
    def last_session(self) -> int:
        return self._journal.session(len(self)) or 1

    def session_start(self, session: int) -> int | None:
        """The last time that it began, since an undo may have taken back an earlier beginning."""
        if session == 1:
            return min(len(self), 1)
        begun = [
            n for n, mark in self.marks() if mark.kind == "session" and self._journal.session(n) == session
        ]
        return begun[-1] if begun else None
