"""Which pane has the keys, and moving about in and between the panes."""

from collections.abc import Callable, Sequence
from functools import partial

from fudge_rules.core.view import Row
from fudgetui.ui.keys import Actions
from fudgetui.ui.widgets.canvas import Canvas, Pane
from fudgetui.ui.widgets.log import LogPane
from fudgetui.ui.widgets.rows import RowPane


class Navigation:
    def __init__(self, rows: Sequence[RowPane], log: LogPane, covering: Callable[[], Canvas | None]) -> None:
        """`covering` gives the answer that lies over the panes, if one does."""
        self.panes: tuple[Pane, ...] = (*rows, log)
        # The pane that has the keys, unless the GM is typing.
        self.pane: Pane = log
        self.typing = False
        self.zoomed = False
        self._rows = rows
        self._log = log
        self._covering = covering

    @property
    def actions(self) -> Actions:
        numbered = zip(("party", "spirits", "spells", "log"), self.panes, strict=True)
        return {
            **{name: partial(self.enter, pane) for name, pane in numbered},
            "next-pane": partial(self._turn, 1),
            "previous-pane": partial(self._turn, -1),
            "up": lambda: self.pane.move(-1),
            "down": lambda: self.pane.move(1),
            "top": lambda: self.pane.move_to_end(last=False),
            "bottom": lambda: self.pane.move_to_end(last=True),
            "page-up": partial(self._page, -1),
            "page-down": partial(self._page, 1),
            "follow": self._log.follow,
            "zoom": self._zoom,
            "arithmetic": self._unfold,
        }

    @property
    def row(self) -> Row | None:
        """The row that has the keys."""
        return self.pane.selected if isinstance(self.pane, RowPane) and not self.typing else None

    @property
    def chosen_row(self) -> Row | None:
        return next((pane.selected for pane in self._rows if pane.chosen), None)

    def forget_choice(self) -> None:
        for pane in self._rows:
            pane.chosen = False

    def enter(self, pane: Pane) -> None:
        if isinstance(pane, RowPane) and not pane.chosen:
            self.forget_choice()
        self.pane, self.typing = pane, False

    def rest(self, pane: Pane) -> None:
        """Leave the panes, with the log at its end. `pane` is the one that the keys come back to."""
        self.forget_choice()
        self._log.follow()
        self.pane, self.typing, self.zoomed = pane, True, False

    def _turn(self, way: int) -> None:
        self.enter(self.panes[(self.panes.index(self.pane) + way) % len(self.panes)])

    def _unfold(self) -> None:
        self._log.all_open = not self._log.all_open

    def _zoom(self) -> None:
        self.zoomed = not self.zoomed

    def _page(self, way: int) -> None:
        part = self._covering() or (self._log if self.typing else self.pane)
        rows = way * max(part.drawn_size.height - 3, 1)
        if isinstance(part, RowPane):
            part.move(rows)
        else:
            part.scroll_rows(rows)
            self._log.keep_cursor_in_sight()
