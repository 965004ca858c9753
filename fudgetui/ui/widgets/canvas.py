"""A part of the screen that draws its own lines. The `Surface` puts them on the screen."""

from rich.text import Text
from textual.geometry import Size

from fudgetui.ui.ink import framed
from fudgetui.ui.theme import Role


class Canvas:
    def __init__(self, name: str) -> None:
        self.id = name
        # The surface sets these: the room that it was last given, and whether the terminal shows no colours.
        self.drawn_size = Size()
        self.colourless = False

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
            heavy=self.active and self.colourless,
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
