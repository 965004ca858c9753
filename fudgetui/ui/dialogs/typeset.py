"""Setting text in lines and columns. Nothing here reads markup, so whatever the GM typed stays as typed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from fudgetui.ui.ink import fit, hanging

GAP = "  "
BLANK = Text()


def widest(texts: Iterable[str], most: int) -> int:
    return min(max(map(cell_len, texts), default=0), most)


def wrapped(text: Text, width: int, lead: Text | str = "") -> list[Text]:
    """Later lines hang under the end of `lead`."""
    return hanging(Text.assemble(lead), text, width)


def labelled(pairs: Sequence[tuple[Text, Text]], width: int) -> Iterator[Text]:
    """A column of labels, each with its text wrapped beside it."""
    column = widest((label.plain for label, _ in pairs), width * 2 // 5)
    for label, text in pairs:
        if label.cell_len > column:
            yield from wrapped(label, width)
            label = BLANK
        yield from wrapped(text, width, Text.assemble(fit(label, column), GAP))


def side_by_side(columns: Sequence[Sequence[Text]], width: int) -> Iterator[Text]:
    """`width` is that of each column."""
    for cells in zip_longest(*columns, fillvalue=BLANK):
        yield Text(GAP).join(fit(cell, width) for cell in cells)


def ruled(title: Text, width: int) -> Text:
    """A heading with a rule that runs on to the edge."""
    title = Text.assemble(title, " " if title else "")
    return Text.assemble(title, ("─" * (width - title.cell_len), "dim"))
