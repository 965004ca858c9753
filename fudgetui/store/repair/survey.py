"""Which of a journal's entries stand, which cannot be applied, and which are lost."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from fudge_rules.engine.codec import Codec
from fudge_rules.engine.state import Event, State, evolve
from fudgetui.store.errors import StoreError
from fudgetui.store.journal.document import Fields
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.index import Progress
from fudgetui.store.journal.journal import Journal
from fudgetui.store.repair.salvage import Salvage


class Survey:
    def __init__(self, folder: Path, codec: Codec, progress: Progress | None) -> None:
        self.salvage = salvage = Salvage(folder)
        self._codec = codec
        # Entry 0, the empty campaign, always stands.
        self.standing = {0}
        self.lost: list[int] = []
        # Readable, but the rules refuse it, for this reason.
        self.refused: dict[int, str] = {}
        # Readable, but builds on an entry that does not stand.
        self.stranded: list[int] = []
        self.wrong_checkpoints: list[int] = []
        # The highest entry known to have been written.
        self.last = 0
        # A state is kept only until the last entry that builds on it.
        self._states = {0: State()}
        # A journal that does not open has no checkpoints in use.
        self._journal: Journal | None = None
        with suppress(StoreError):
            self._journal = Journal.open(folder, write=False)
        for entry in salvage.entries(progress):
            self.lost += range(self.last + 1, entry.number)
            self._judge(entry)
            self.last = entry.number
        self.lost += range(self.last + 1, salvage.last_named + 1)
        self.last = max(self.last, salvage.last_named)

    def problems(self) -> list[str]:
        problems = [f"{name} {fault}." for name, fault in sorted(self.salvage.faults.items())]
        if self.lost:
            problems.append(f"Lost: {listed(self.lost)}.")
        if not self.salvage.end_known:
            problems.append(
                f"Lost: anything from entry {self.last + 1} on. No file says how far the journal went."
            )
        problems += (f"The rules cannot apply entry {number}: {why}." for number, why in self.refused.items())
        if self.stranded:
            stranded = listed(self.stranded)
            problems.append(f"Readable, but built on an entry that is lost or cannot be applied: {stranded}.")
        return problems

    def _judge(self, entry: Entry) -> None:
        if entry.base not in self._states:
            self.stranded.append(entry.number)
            return
        try:
            events = [self._event(stored) for step in entry.steps for stored in step.events]
            state = evolve(self._states[entry.base], events)
        except LookupError:
            self.refused[entry.number] = "it does not fit the entries before it"
        except ValueError as error:
            self.refused[entry.number] = str(error)
        else:
            self.standing.add(entry.number)
            if entry.number in self.salvage.last_use:
                self._states[entry.number] = state
            if not self._checkpoint_agrees(entry.number, state):
                self.wrong_checkpoints.append(entry.number)
        if self.salvage.last_use[entry.base] == entry.number:
            del self._states[entry.base]

    def _event(self, stored: Fields) -> Event:
        try:
            return self._codec.decode(stored)
        except ValueError as error:
            raise ValueError(f"this fudgetui cannot read its “{stored.get('event')}” event") from error

    def _checkpoint_agrees(self, number: int, state: State) -> bool:
        saved = self._journal.checkpoint(number) if self._journal else None
        try:
            return saved is None or self._codec.decode_state(json.loads(saved)) == state
        except ValueError:
            return False


def listed(numbers: Iterable[int]) -> str:
    """Such as "entry 4", or "entries 4, 7 to 9"."""
    runs: list[range] = []
    for number in numbers:
        start = runs.pop().start if runs and runs[-1].stop == number else number
        runs.append(range(start, number + 1))
    text = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"entry {text}" if sum(map(len, runs)) == 1 else f"entries {text}"
