"""The list that every dialog chooses from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from rich.text import Text
from textual.message import Message

from fudgetui.ui.dialogs.reader import Reader, as_target
from fudgetui.ui.dialogs.typeset import BLANK, ruled, wrapped
from fudgetui.ui.ink import fit
from fudgetui.ui.theme import tone_style

T = TypeVar("T")

# The selection has a mark as well as a colour.
POINTER = "▸ "


def pointer(selected: bool) -> str:
    return POINTER if selected else " " * len(POINTER)


class Listing(Reader, Generic[T]):
    """`draw` gives an item's lines for a width. Each new `section` gets a heading."""

    class Moved(Message):
        """The GM has selected another item."""

    def __init__(
        self,
        draw: Callable[[T, int], Iterable[Text]],
        *,
        section: Callable[[T], str] = lambda _: "",
        empty: str = "",
    ) -> None:
        super().__init__(self._all_lines)
        self._draw_item = draw
        self._section = section
        self._empty = empty
        self.items: Sequence[T] = ()
        self.place = 0
        # Drawn once, by place and width: a move then redraws only the selected item.
        self._drawn: dict[tuple[int, int], list[Text]] = {}

    @property
    def selected(self) -> T | None:
        return self.items[self.place] if self.items else None

    def fill(self, items: Iterable[T], *, select: Callable[[T], bool] = lambda _: True) -> None:
        """The first item that `select` accepts is selected."""
        self.items = list(items)
        self._drawn.clear()
        self._show(next((place for place, item in enumerate(self.items) if select(item)), 0))

    def select(self, place: int) -> None:
        self._show(max(min(place, len(self.items) - 1), 0))
        self.post_message(self.Moved())

    def scroll_by(self, *, lines: int = 0, pages: int = 0, columns: int = 0) -> None:
        """A list scrolls by moving its selection. Single steps go round from one end to the other."""
        if self.items:
            self.select((self.place + lines) % len(self.items) + pages * max(self.size.height - 1, 1))

    def on_reader_clicked(self, event: Reader.Clicked) -> None:
        event.stop()
        self.select(event.place)

    def _show(self, place: int) -> None:
        self.place = place
        self.redraw()
        self.reveal_selection()

    def _all_lines(self, width: int) -> Iterator[Text]:
        if not self.items:
            yield from wrapped(Text(self._empty, tone_style(self.app, "muted")), width, pointer(False))
        section = ""
        for place, item in enumerate(self.items):
            if section != (section := self._section(item)):
                if place:
                    yield BLANK
                yield fit(ruled(Text(section, tone_style(self.app, "heading")), width), width)
            if place == self.place:
                yield from self._rows(place, width, selected=True)
                continue
            if (place, width) not in self._drawn:
                self._drawn[place, width] = list(self._rows(place, width, selected=False))
            yield from self._drawn[place, width]

    def _rows(self, place: int, width: int, *, selected: bool) -> Iterator[Text]:
        for at, line in enumerate(self._draw_item(self.items[place], width - len(POINTER))):
            row = fit(Text.assemble(pointer(selected and not at), line), width)
            yield as_target(row, place, selected=selected)
