"""A search of the log, which goes on in the background while its first hits are shown."""

from collections.abc import Callable
from functools import partial

from fudge_rules.engine.progress import Abandoned
from fudge_rules.engine.text import shortened
from fudgetui.table.log import Log
from fudgetui.table.search import Query
from fudgetui.ui.background import give_way, in_background
from fudgetui.ui.board import BoardScreen
from fudgetui.ui.ink import styled
from fudgetui.ui.keys import Actions
from fudgetui.ui.widgets.bars import Tip


class Hits:
    def __init__(self, query: Query) -> None:
        self.query = query
        # Latest first.
        self.numbers: list[int] = []
        # The hit that the GM is on, once there is one.
        self.place: int | None = None
        # A search by filters alone is a wish to see only those entries.
        self.filtering = not query.text
        self.searched = 0.0

    def run(self, log: Log, wanted: Callable[[], bool], tell: Callable[[], object]) -> None:
        """For a worker thread. `tell` is called whenever there is more to show."""

        def progress(done: int, total: int) -> None:
            if not wanted():
                raise Abandoned
            before, self.searched = self.searched, done / total
            if int(before * 20) != int(self.searched * 20):
                tell()

        try:
            for entry in log.search(self.query, progress):
                self.numbers.append(entry.number)
                if len(self.numbers) == 1:
                    tell()
        except Abandoned:
            return
        self.searched = 1.0
        tell()

    def step(self, way: int) -> int | None:
        """The next hit further back, or the other way if negative, going round at the ends."""
        if not self.numbers:
            return None
        self.place = 0 if self.place is None else (self.place + way) % len(self.numbers)
        return self.numbers[self.place]

    def __str__(self) -> str:
        query = self.query
        sought = (
            query.text and f"“{query.text}”",
            query.who,
            query.kind,
            query.session and f"session {query.session}",
        )
        count = (
            f"{(self.place or 0) + 1} of {len(self.numbers)}"
            if self.numbers
            else ("not found" if self.searched == 1 else "")
        )
        going = f"searching {self.searched:.0%}" if self.searched < 1 else ""
        return " · ".join(filter(None, (shortened(" ".join(str(s) for s in sought if s), 24), count, going)))


class LogSearch:
    """The search in hand, if any, and which entries the log shows."""

    def __init__(self, screen: BoardScreen, show_hit: Callable[[int], None]) -> None:
        self._screen = screen
        self._show_hit = show_hit
        self.hits: Hits | None = None
        self.hide_undone = False

    @property
    def actions(self) -> Actions:
        return {
            "next-hit": partial(self._step, 1),
            "previous-hit": partial(self._step, -1),
            "only-hits": self._switch_filtering,
            "hide-undone": self._switch_undone,
        }

    def begin(self, query: Query, *, from_a_pane: bool = True) -> None:
        """A search that was typed as a command leaves the keys on the line."""
        screen = self._screen
        hits = self.hits = Hits(query)
        screen.nav.pane, screen.nav.typing = screen.log_pane, not from_a_pane
        more = partial(screen.call_later, self._show_first)
        in_background(screen, "find", lambda wanted: hits.run(screen.table.log, wanted, more))

    def end(self) -> None:
        self.hits = None
        self._screen.workers.cancel_group(self._screen, "find")

    def before_paint(self) -> None:
        hits, pane = self.hits, self._screen.log_pane
        pane.transcript.hide_undone = self.hide_undone and not (hits and hits.query.undone)
        pane.transcript.only = hits.numbers if hits and hits.filtering else None
        pane.sought = hits.query.text if hits else ""
        pane.found = styled(str(hits or ("undone hidden" if self.hide_undone else "")), "warn")

    def tips(self) -> list[Tip]:
        if self.hits is None:
            return []
        tip = self._screen.tip
        return [
            tip("next-hit", "earlier hit", urged=True),
            tip("previous-hit", "later hit"),
            tip("only-hits", "whole log" if self.hits.filtering else "only hits"),
            tip("back", "end search"),
        ]

    def _show_first(self) -> None:
        with self._screen.responding("showing a hit"):
            if self.hits and self.hits.place is None:
                give_way(self._screen.app)
                self._step(1)

    def _step(self, way: int) -> None:
        if self.hits and (number := self.hits.step(way)):
            self._show_hit(number)

    def _switch_filtering(self) -> None:
        if self.hits:
            self.hits.filtering = not self.hits.filtering

    def _switch_undone(self) -> None:
        self.hide_undone = not self.hide_undone
