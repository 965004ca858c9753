"""A box of text: a reply that wrote nothing to the log, or the sheet that a wide screen has room for."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from sys import maxsize

from rich.text import Text

from fudgetui.ui.ink import hanging, styled
from fudgetui.ui.widgets.canvas import Box, out_of_sight


class TextBox(Box):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.paragraphs: Sequence[Text] = ()
        # For text that wants the room of all the panes: its rows for a width and a height.
        self.covering: Callable[[int, int], list[Text]] | None = None
        self._top = 0
        self._wrapped: dict[int, list[Text]] = {}

    def show(self, title: str, paragraphs: Sequence[Text]) -> None:
        if (styled(title, "strong"), paragraphs) != (self.title, self.paragraphs):
            self.title, self.paragraphs = styled(title, "strong"), paragraphs
            self._top, self._wrapped, self.covering = 0, {}, None

    def cover(self, title: str, rows: Callable[[int, int], list[Text]]) -> None:
        self.show(title, [Text()])
        self.covering = lru_cache(maxsize=1)(rows)

    def close(self) -> None:
        self.show("", ())

    def need(self, width: int) -> int:
        return 2 + len(self._rows(width - 2)) if self.paragraphs else 0

    def scroll_rows(self, rows: int) -> None:
        self._top += rows

    def scroll_to_the_end(self) -> None:
        self._top = maxsize

    def inside(self, width: int, height: int) -> list[Text]:
        rows = self.covering(width, height) if self.covering else self._rows(width)
        self._top = max(min(self._top, len(rows) - height), 0)
        self.foot = out_of_sight(self._top, len(rows) - self._top - height)
        return rows[self._top : self._top + height]

    def _rows(self, width: int) -> list[Text]:
        if width not in self._wrapped:
            self._wrapped[width] = [
                row for text in self.paragraphs for row in hanging(Text(" "), text, width - 1, indent=3)
            ]
        return self._wrapped[width]
