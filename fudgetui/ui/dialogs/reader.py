"""The widget that holds all of a dialog's text: lines set for its width, drawn only where visible."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

Draw = Callable[[int], Iterable[Text]]


def as_target(text: Text, place: int, *, selected: bool) -> Text:
    """Mark text as something to choose: a click on it names its place, and it lights up when selected."""
    target = Text.assemble(text)
    target.stylize(Style.from_meta({"place": place, "selected": selected}))
    return target


class Reader(ScrollView, can_focus=False):
    """It never takes the focus: the dialog's own keys scroll it, so a search field can keep the letters."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"reader--selected"}
    DEFAULT_CSS = """
    Reader {
        height: auto;
        max-height: 100%;
        background: transparent;
        overflow-x: hidden;
        scrollbar-gutter: stable;
        scrollbar-size: 0 1;
        scrollbar-background: $surface;
        scrollbar-color: $primary 50%;
        & > .reader--selected { background: $primary 20%; }
    }
    """

    class Clicked(Message):
        def __init__(self, place: int) -> None:
            super().__init__()
            self.place = place

    class Opened(Message):
        """A double click, which is the mouse's Enter."""

    class Overflowed(Message):
        """Its lines have begun, or ceased, to be more than it can show."""

    def __init__(self, draw: Draw, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._width = 0
        self.lines: list[Text] = []

    def redraw(self) -> None:
        """Whatever `draw` shows has changed."""
        if self._width:
            self.lines = list(self._draw(self._width))
            self.virtual_size = Size(max((line.cell_len for line in self.lines), default=0), len(self.lines))
            self.refresh(layout=True)

    def reveal_selection(self) -> None:
        """Scroll no further than it takes to show the selection, and the line above it."""
        rows = [y for y, line in enumerate(self.lines) if any(_selected(line))]
        if rows and (height := self.scrollable_content_region.height):
            top = max(min(self.scroll_offset.y, rows[0] - 1), rows[-1] + 1 - height)
            self.scroll_to(y=min(top, rows[0]), animate=False)

    def scroll_by(self, *, lines: int = 0, pages: int = 0, columns: int = 0) -> None:
        x, y = self.scroll_offset
        self.scroll_to(x + columns, y + lines + pages * max(self.size.height - 1, 1), animate=False)

    def _set_for(self, width: int) -> None:
        if (width := max(width - self.styles.scrollbar_size_vertical, 1)) != self._width:
            self._width = width
            self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._set_for(width)
        return len(self.lines)

    def watch_show_vertical_scrollbar(self) -> None:
        self.post_message(self.Overflowed())

    def on_resize(self) -> None:
        self._set_for(self.content_size.width)
        self.reveal_selection()

    def on_click(self, event: events.Click) -> None:
        if (place := event.style.meta.get("place")) is not None:
            self.post_message(self.Clicked(place) if event.chain == 1 else self.Opened())

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        line = self.lines[top + y] if top + y < len(self.lines) else Text()
        paper, lit = self.rich_style, self.get_component_rich_style("reader--selected")
        segments = (
            Segment(text, (lit if style and style.meta.get("selected") else paper) + style)
            for text, style, _ in Text.assemble(line).render(self.app.console)
        )
        return Strip(segments).crop_extend(left, left + self.size.width, paper)


def _selected(line: Text) -> Iterable[bool]:
    return (isinstance(span.style, Style) and span.style.meta.get("selected", False) for span in line.spans)
