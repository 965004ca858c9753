"""Setting text in lines and columns. Nothing here reads markup, so whatever the GM typed stays as typed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich import get_console
from rich.cells import cell_len
from rich.text import Text

GAP = "  "
BLANK = Text()


def widest(texts: Iterable[str], most: int) -> int:
    return min(max(map(cell_len, texts), default=0), most)


def fitted(text: Text, width: int) -> Text:
    """Padded or cut to exactly this many cells."""
    cell = text.copy()
    cell.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return cell


def wrapped(text: Text, width: int, lead: Text | str = "") -> list[Text]:
    """Later lines hang under the end of `lead`."""
    indent = cell_len(str(lead))
    lines = text.wrap(get_console(), max(width - indent, 2))
    for line in lines:
        line.rstrip()
    return [Text.assemble(" " * indent if at else lead, line) for at, line in enumerate(lines)]


def labelled(pairs: Sequence[tuple[Text, Text]], width: int) -> Iterator[Text]:
    """A column of labels, each with its text wrapped beside it."""
    column = widest((label.plain for label, _ in pairs), width // 3)
    for label, text in pairs:
        if label.cell_len > column:
            yield from wrapped(label, width)
            label = BLANK
        yield from wrapped(text, width, Text.assemble(fitted(label, column), GAP))


def side_by_side(columns: Sequence[Sequence[Text]], width: int) -> Iterator[Text]:
    """`width` is that of each column."""
    for cells in zip_longest(*columns, fillvalue=BLANK):
        yield Text(GAP).join(fitted(cell, width) for cell in cells)


def ruled(title: Text, width: int) -> Text:
    """A heading with a rule that runs on to the edge."""
    title = Text.assemble(title, " " * bool(title))
    return Text.assemble(title, ("─" * (width - title.cell_len), "dim"))
