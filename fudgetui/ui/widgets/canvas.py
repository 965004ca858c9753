"""A widget that draws its own lines, and sends the terminal only those that have changed."""

from functools import lru_cache
from itertools import zip_longest

from rich.console import Console
from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from fudgetui.ui.ink import Inked, fit, framed
from fudgetui.ui.theme import Role, painter


class Canvas(Widget):
    def __init__(self, name: str) -> None:
        super().__init__(id=name)
        self.lines: list[Text] = []
        self.drawn_size = Size()

    def draw(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def need(self, width: int) -> int:
        """The height that would show everything. With none, it is left out."""
        return 1

    def least(self, width: int) -> int:
        """The height that would show everything, if only in short."""
        return self.need(width)

    def scroll_rows(self, rows: int) -> None:
        """Down, or up if negative."""

    def redraw(self, size: Size) -> None:
        old, resized = self.lines, size != self.drawn_size
        self.lines, self.drawn_size = self.draw(*size), size
        changed = [y for y, (was, now) in enumerate(zip_longest(old, self.lines)) if was != now]
        if resized:
            self.refresh()
        elif changed:
            self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no CSS border or padding, so it skips Textual's own, slower way of putting them on."""
        width, console, paper = self.outer_size.width, painter(self.app), self.rich_style
        lines = (self.lines[y] if y < len(self.lines) else Text() for y in crop.line_range)
        strips = [_strip(Inked.of(line), width, console, paper) for line in lines]
        for line_filter in self.get_line_filters():
            _, background = self.background_colors
            strips = [strip.apply_filter(line_filter, background) for strip in strips]
        return [strip.crop(*crop.column_span) for strip in strips]


@lru_cache(maxsize=512)
def _strip(line: Inked, width: int, console: Console, paper: Style) -> Strip:
    """Kept, because most lines that a new entry changes have only moved."""
    return Strip(fit(line.text(), width).render(console), width).apply_style(paper)


class Box(Canvas):
    """A canvas in a frame, which it does without when the screen is too small."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        # Whether the keys go here.
        self.active = False
        self.frame_role: Role = "frame"
        self.title = Text()
        self.corner = Text()
        self.foot = Text()
        # The cells that the frame takes on each side, as last drawn.
        self.inset = 0

    def inside(self, width: int, height: int) -> list[Text]:
        """It may set the frame's wording as it goes."""
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Text]:
        self.inset = int(height >= 3 and width >= 8)
        if not self.inset:
            return self.inside(width, height)
        lines = self.inside(width - 2, height - 2)
        return framed(
            lines,
            width,
            height,
            title=self.title,
            corner=self.corner,
            foot=self.foot,
            role="key" if self.active else self.frame_role,
            heavy=self.active and self.app.no_color,
        )


class Pane(Box):
    """One of the four that the keys can move into."""

    def __init__(self, name: str, number: int, heading: str) -> None:
        super().__init__(name)
        self._label = str(number), heading

    def draw(self, width: int, height: int) -> list[Text]:
        number, heading = self._label
        self.title = Text.assemble((number, "muted"), " ", (heading, "key" if self.active else "strong"))
        return super().draw(width, height)

    def move(self, rows: int) -> None:
        """Move the selection down, or up if negative."""
        raise NotImplementedError

    def move_to_end(self, *, last: bool) -> None:
        raise NotImplementedError

    def select(self, place: int) -> None:
        """`place` is what the pane put on the line that was clicked."""
        raise NotImplementedError


def out_of_sight(above: int, below: int) -> Text:
    counts = (f"{arrow} {count} more" for arrow, count in (("↑", above), ("↓", below)) if count > 0)
    return Text("  ".join(counts), "muted")
