"""Checking a campaign against the rules: every entry must apply, and every checkpoint must agree."""

import json
import os
import pickle
import shutil
from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from fudge_rules.engine.codec import Codec
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.state import Event, State, evolve
from fudgetui.store.errors import StoreError, writing
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.history import CHECKPOINT_EVERY, STATES_KEPT, Progress
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import CACHE
from fudgetui.store.repair import check

# Past this many bytes, the trail moves to a temporary file.
TRAIL_IN_MEMORY = 4 * 2**20


def audit(folder: Path, book: Rulebook, *, repair: bool, progress: Progress | None = None) -> check.Report:
    with writing("keep a temporary file for the check"), SpooledTemporaryFile(TRAIL_IN_MEMORY) as file:
        auditor = _Auditor(folder, Codec(book), _Trail(file))
        report = (check.repair if repair else check.check)(folder, verify=auditor.verify, progress=progress)
    if repair and auditor.disagreeing:
        with writing(f"clear the cache of {folder}"), suppress(FileNotFoundError):
            shutil.rmtree(folder / CACHE)
    fault = (
        "did not agree with the journal. It was only a cache, and is made again"
        if repair
        else "does not agree with the journal. It is only a cache"
    )
    wrong = [f"The checkpoint of entry {number} {fault}." for number in auditor.disagreeing]
    return replace(report, problems=wrong + report.problems)


class _Trail:
    """The state after any entry met so far, in bounded memory.

    An undo can go back any distance, and a damaged journal cannot be opened to fold it again. So each
    entry's events are put by in a file of this process's own, with a whole state every so often.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._places: dict[int, int] = {}
        # Each with its distance from a whole state in the file.
        self._recent: OrderedDict[int, tuple[State, int]] = OrderedDict()
        self._keep(0, State(), 0, State())

    def extend(self, number: int, base: int, events: list[Event]) -> State:
        state, distance = self._after(base)
        state, distance = evolve(state, events), (distance + 1) % CHECKPOINT_EVERY
        self._keep(number, state, distance, (base, events) if distance else state)
        return state

    def _keep(self, number: int, state: State, distance: int, record: object) -> None:
        self._places[number] = self._file.seek(0, os.SEEK_END)
        pickle.dump(record, self._file)
        self._recent[number] = state, distance
        if len(self._recent) > STATES_KEPT:
            self._recent.popitem(last=False)

    def _after(self, number: int) -> tuple[State, int]:
        since: list[list[Event]] = []
        while (known := self._recent.get(number)) is None:
            self._file.seek(self._places[number])
            record = pickle.load(self._file)
            if isinstance(record, State):
                known = record, 0
                break
            number, events = record
            since.append(events)
        state, distance = known
        return evolve(state, (event for events in reversed(since) for event in events)), distance + len(since)


class _Auditor:
    def __init__(self, folder: Path, codec: Codec, trail: _Trail) -> None:
        self._codec = codec
        self._trail = trail
        self.disagreeing: list[int] = []
        # A journal that does not open has no checkpoints in use, and the check goes on to say what ails it.
        self._journal: Journal | None = None
        with suppress(StoreError):
            self._journal = Journal.open(folder, write=False)

    def verify(self, entry: Entry) -> None:
        events = [self._decoded(document) for step in entry.steps for document in step.events]
        try:
            state = self._trail.extend(entry.number, entry.base, events)
        except LookupError as error:
            raise ValueError("it does not fit the entries before it") from error
        if not self._agrees(entry.number, state):
            self.disagreeing.append(entry.number)

    def _decoded(self, document: dict[str, Any]) -> Event:
        try:
            return self._codec.decode(document)
        except ValueError as error:
            raise ValueError(f"this fudgetui cannot read its “{document.get('event')}” event") from error

    def _agrees(self, number: int, state: State) -> bool:
        journal = self._journal
        saved = journal.checkpoint(number) if journal and journal.has_checkpoint(number) else None
        try:
            return saved is None or self._codec.decode_state(json.loads(saved)) == state
        except ValueError:
            return False
