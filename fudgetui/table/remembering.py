"""Keeping the campaign's memory up with the journal. It is loaded only when it is first needed."""

from contextlib import suppress
from typing import TYPE_CHECKING

from fudge_rules.engine.progress import Progress
from fudgetui.store.errors import StoreError
from fudgetui.store.journal.history import History
from fudgetui.store.layout import story_cache

if TYPE_CHECKING:
    from fudgetui.memory.memory import Memory

# No question then has to wait for more than this many entries to be read.
KEEP_UP_EVERY = 25
# A campaign this long takes a noticeable time to read.
LONG = 1000


class Remembering:
    def __init__(self, history: History) -> None:
        self._history = history
        self._memory: Memory | None = None

    def __call__(self) -> "Memory":
        if self._memory is None:
            from fudgetui.memory.memory import Memory

            self._memory = Memory(self._history)
        return self._memory

    def begin(self, progress: Progress | None) -> None:
        """A long campaign that this release has not read yet is read now, while progress can be shown."""
        journal = self._history.journal
        if journal.writable and len(journal) >= LONG and not story_cache(journal.folder).exists():
            self._read(progress)
            self.save()

    def keep_up(self) -> None:
        journal = self._history.journal
        if journal.writable and len(journal) % KEEP_UP_EVERY == 0:
            self._read(None)

    def save(self) -> None:
        if self._memory:
            self._memory.chronicle.save()

    def _read(self, progress: Progress | None) -> None:
        # Damage to an old entry must not stop play. It is reported when the story is asked for.
        with suppress(StoreError):
            self().chronicle.shelves(progress)
