"""Finding entries in the log."""

from collections.abc import Iterator

from fudge_rules.engine.records import record
from fudge_rules.engine.text import fold
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.history import History, LiveEntries, Progress

# Entries are read this many at a time, latest first, so that the first hits come at once.
_STRIDE = 200


@record
class Query:
    text: str = ""
    who: str = ""
    kind: str = ""
    session: int | None = None
    # Whether entries that were undone or amended count, and the undoing itself.
    undone: bool = False

    def matches(self, entry: Entry) -> bool:
        """By all but whether it was undone, which an entry cannot know."""
        if self.session not in (None, entry.session):
            return False
        if entry.action in ("undo", "redo") and not (self.undone or self.kind):
            return False
        if self.who and all(fold(self.who) != fold(name) for step in entry.steps for name in step.who):
            return False
        kinds = {step.area for step in entry.steps} | ({"log"} if entry.action != "play" else set())
        if self.kind and self.kind not in kinds:
            return False
        lines = (line.text for line in entry.said)
        return not self.text or fold(self.text) in fold.__wrapped__(" | ".join((entry.typed, *lines)))


def search(history: History, query: Query, progress: Progress | None = None) -> Iterator[Entry]:
    """The hits, latest first. It is safe on a worker thread, which may stop by raising from `progress`."""
    journal = history.journal
    last = len(journal)
    standing = LiveEntries(history, last)
    for stop in range(last + 1, 1, -_STRIDE):
        for entry in reversed(list(journal.entries(stop - _STRIDE, stop))):
            if query.matches(entry) and (query.undone or entry.number in standing):
                yield entry
        if progress:
            progress(last - max(stop - _STRIDE - 1, 0), last)
