"""A search of the log, which goes on in the background while its first hits are shown."""

from collections.abc import Callable

from fudge_rules.engine.text import shortened
from fudgetui.store.journal.history import History
from fudgetui.table.search import Query, search


class _Stopped(Exception):
    pass


class Finder:
    def __init__(self, query: Query) -> None:
        self.query = query
        # Latest first.
        self.hits: list[int] = []
        # The hit that the GM is on, once there is one.
        self.place: int | None = None
        # A search by filters alone is a wish to see only those entries.
        self.filtering = not query.text
        self.searched = 0.0

    def run(self, history: History, wanted: Callable[[], bool], tell: Callable[[], object]) -> None:
        """For a worker thread. `tell` is called whenever there is more to show."""

        def progress(done: int, total: int) -> None:
            if not wanted():
                raise _Stopped
            before, self.searched = self.searched, done / total
            if int(before * 20) != int(self.searched * 20) or (self.hits and self.place is None):
                tell()

        try:
            for entry in search(history, self.query, progress=progress):
                self.hits.append(entry.number)
        except _Stopped:
            return
        self.searched = 1.0
        tell()

    def step(self, way: int) -> int | None:
        """The next hit further back, or the other way if negative, going round at the ends."""
        if not self.hits:
            return None
        self.place = 0 if self.place is None else (self.place + way) % len(self.hits)
        return self.hits[self.place]

    def __str__(self) -> str:
        query = self.query
        sought = (
            query.text and f"“{query.text}”",
            query.who,
            query.kind,
            query.session and f"session {query.session}",
        )
        count = (
            f"{(self.place or 0) + 1} of {len(self.hits)}"
            if self.hits
            else ("not found" if self.searched == 1 else "")
        )
        going = f"searching {self.searched:.0%}" if self.searched < 1 else ""
        return " · ".join(filter(None, (shortened(" ".join(str(s) for s in sought if s), 24), count, going)))
