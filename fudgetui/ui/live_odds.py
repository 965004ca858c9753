"""Odds for the line being typed and for the waiting choices, worked out off the UI thread."""

from collections.abc import Callable, Sequence

from textual.widget import Widget

from fudge_rules.engine.odds import Odds
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.table.table import Table
from fudgetui.ui.background import Latest, Wanted

LineOdds = Odds | NotAllowed | None


class LiveOdds:
    """`known` only ever holds odds for the lines last asked about, in the game as it stands."""

    def __init__(self, owner: Widget, table: Table, name: str, on_news: Callable[[], None]) -> None:
        self.known: dict[str, LineOdds] = {}
        self._owner = owner
        self._table = table
        self._on_news = on_news
        self._latest = Latest(owner, name)

    def ask(self, lines: Sequence[str], selected: str | None = None) -> None:
        if not self._latest.is_new((self._table.game, lines, selected)):
            return
        # A worker that is overtaken fills in a dictionary that nobody reads any more.
        known = self.known = {}

        def work(wanted: Wanted) -> None:
            for line in lines:
                known[line] = self._table.preview(line, selected, wanted)
                if known[line] is not None:
                    self._owner.call_later(self._on_news)

        if lines:
            self._latest.start(work)
