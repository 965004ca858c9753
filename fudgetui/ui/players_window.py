"""All that the players' screen is given of a campaign."""

from fudge_rules.core.display.panes import View, view
from fudgetui.table.table import Table
from fudgetui.ui.transcript import Transcript


class PlayersWindow:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.config = table.config

    @property
    def name(self) -> str:
        return self._table.name

    def refresh(self) -> bool:
        """Take up what has been played. Says whether anything was."""
        return self._table.refresh()

    def view(self) -> View:
        return view(self._table.game, "players")

    def transcript(self) -> Transcript:
        log = self._table.log
        return Transcript(log, self._table.game, len(log), "players")
