"""Odds for the line being typed and for the waiting choices, worked out off the UI thread."""

from collections.abc import Callable, Sequence

from textual.timer import Timer
from textual.widget import Widget

from fudge_rules.engine.odds import Odds
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.table.table import Table
from fudgetui.ui.background import Wanted, in_background

# Long enough for the key that asked to be painted first, and for a fast typist to outrun it.
PAUSE = 0.05

LineOdds = Odds | NotAllowed | None


class LiveOdds:
    """`known` only ever holds odds for the lines last asked about, in the game as it stands."""

    def __init__(self, owner: Widget, table: Table, name: str, on_news: Callable[[], None]) -> None:
        self.known: dict[str, LineOdds] = {}
        self._owner = owner
        self._table = table
        self._name = name
        self._on_news = on_news
        self._asked: object = None
        self._timer: Timer | None = None

    def ask(self, lines: Sequence[str], selected: str | None = None) -> None:
        asked = (self._table.game, lines, selected)
        if asked == self._asked:
            return
        self._asked = asked
        # A worker that is overtaken fills in a dictionary that nobody reads any more.
        known = self.known = {}
        self._owner.workers.cancel_group(self._owner, self._name)
        if self._timer:
            self._timer.stop()

        def work(wanted: Wanted) -> None:
            for line in lines:
                known[line] = self._table.preview(line, selected, wanted)
                if known[line] is not None:
                    self._owner.call_later(self._on_news)

        if lines:
            self._timer = self._owner.set_timer(PAUSE, lambda: in_background(self._owner, self._name, work))
