"""The one widget of a main screen. It shows every canvas, and sends the terminal only the rows that change.

A widget for each canvas would slow the start, and every repaint.
"""

from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from fudgetui.ui.ink import Inked, fit
from fudgetui.ui.theme import painter
from fudgetui.ui.widgets.canvas import Canvas

# A later one lies over an earlier one.
Places = dict[Canvas, Region]
# The lines that cross one row of the screen, each with its column and its width.
_Row = tuple[tuple[int, int, Inked], ...]

_BLANK = Inked.of(Text())


class _Look(NamedTuple):
    """All that the theme and the terminal decide about how a line is drawn."""

    console: Console
    paper: Style
    filters: tuple[LineFilter, ...]
    background: Color


class Surface(Widget):
    DEFAULT_CSS = "Surface { width: 100%; height: 100%; }"

    def __init__(self) -> None:
        super().__init__()
        self.places: Places = {}
        self._lines: dict[Canvas, list[Inked]] = {}
        self._rows: list[_Row] = []

    def show(self, places: Places) -> None:
        self.places = places
        self._lines = {part: self._drawn(part) for part in places}
        self._refresh_changed_rows()

    def redraw(self, part: Canvas) -> None:
        """That part alone, where it already is."""
        if part in self.places:
            self._lines[part] = self._drawn(part)
            self._refresh_changed_rows()

    def _drawn(self, part: Canvas) -> list[Inked]:
        part.colourless = self.app.no_color
        part.drawn_size = width, height = self.places[part].size
        lines = [Inked.of(line) for line in part.draw(width, height)[:height]]
        return lines + [_BLANK] * (height - len(lines))

    def _refresh_changed_rows(self) -> None:
        height = max((place.bottom for place in self.places.values()), default=0)
        rows: list[_Row] = [()] * height
        for part, (x, top, width, _) in self.places.items():
            for y, line in enumerate(self._lines[part], top):
                rows[y] += ((x, width, line),)
        old, self._rows, width = self._rows, rows, self.app.size.width
        if changed := [Region(0, y, width, 1) for y, (a, b) in enumerate(zip_longest(old, rows)) if a != b]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """It has no CSS border or padding, so it skips Textual's own, slower way of putting them on."""
        filters, background = tuple(self.get_line_filters()), self.background_colors[1]
        look = _Look(painter(self.app), self.rich_style, filters, background)
        rows = (self._rows[y] if y < len(self._rows) else () for y in crop.line_range)
        width, (left, right) = self.outer_size.width, crop.column_span
        return [_strip(row, width, look).crop(left, right) for row in rows]


@lru_cache(maxsize=256)
def _strip(row: _Row, width: int, look: _Look) -> Strip:
    whole: list[Segment] = []
    end = 0
    for x, cells, line in row:
        if x < end:
            before, _, after = Segment.divide(whole, [x, min(x + cells, end), end])
            whole = [*before, *_segments(line, cells, look), *after]
        else:
            whole += _segments(_BLANK, x - end, look) if x > end else ()
            whole += _segments(line, cells, look)
        end = max(end, x + cells)
    whole += _segments(_BLANK, width - end, look) if width > end else ()
    return Strip(whole, max(width, end))


@lru_cache(maxsize=512)
def _segments(line: Inked, width: int, look: _Look) -> list[Segment]:
    """Kept, because most lines that a new entry changes have only moved."""
    segments = list(Segment.apply_style(fit(line.text(), width).render(look.console), look.paper))
    for line_filter in look.filters:
        segments = line_filter.apply(segments, look.background)
    return list(Segment.simplify(segments))
