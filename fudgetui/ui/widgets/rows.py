"""The party, spirits and spells panes: rows whose cells line up, with their tags after them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, zip_longest

from rich.cells import cell_len
from rich.text import Text

from fudge_rules.core.view import Hint, PaneName, Row, Span
from fudgetui.ui.ink import Inked, clickable, fit, hanging, joined, over, styled
from fudgetui.ui.theme import Role
from fudgetui.ui.widgets.canvas import Pane, out_of_sight

_GUTTER = 2
# No column is squeezed below this.
_NARROWEST = 8

RowId = tuple[int, int]


def _id(row: Row) -> RowId:
    return row.who, row.effect


def _name(row: Row) -> str:
    """A spell's row starts with its caster, and a fighter's with a place in the order."""
    names = [cell.text for cell in row.cells if cell.text and not cell.text.rstrip("✓").isdigit()]
    return " ".join(names[: 2 if row.effect else 1])


class RowPane(Pane):
    def __init__(self, pane: PaneName, number: int, heading: str) -> None:
        super().__init__(pane, number, heading)
        self.pane = pane
        self.rows: Sequence[Row] = ()
        self.hints: Sequence[Hint] = ()
        # Whether the GM put the cursor where it is. Otherwise it only follows the turn.
        self.chosen = False
        self._cursor = 0
        self._top = 0
        self._scrolled = False
        self._before: dict[RowId, Row] | None = None
        self._columns: tuple[int, ...] = ()

    @property
    def selected(self) -> Row | None:
        return self.rows[self._cursor] if self.rows and not self.rows[self._cursor].heading else None

    def show(self, rows: Sequence[Row], *, mark_changes: bool = False) -> None:
        was, turn_was = self.selected, next((_id(row) for row in self.rows if row.current), None)
        self._before = {_id(row): row for row in self.rows} if mark_changes else None
        places = {_id(row): place for place, row in enumerate(rows) if not row.heading}
        gone = [
            _name(row) for row in self.rows if mark_changes and not row.heading and _id(row) not in places
        ]
        self.corner = styled(f"gone: {', '.join(gone)}" if gone else "", "past")
        self.rows, self._scrolled = rows, False
        turn = next((_id(row) for row in rows if row.current), None)
        if turn and turn != turn_was:
            self._cursor, self.chosen = places[turn], False
        elif was and _id(was) in places:
            self._cursor = places[_id(was)]
        else:
            nearest = min(places.values(), key=lambda place: abs(place - self._cursor), default=0)
            self._cursor, self.chosen = nearest, False
        cells = zip_longest(*(row.cells for row in rows if not row.heading), fillvalue=Span(""))
        self._columns = tuple(max(cell_len(cell.text) for cell in column) for column in cells)

    def move(self, rows: int) -> None:
        places = [place for place, row in enumerate(self.rows) if not row.heading]
        if places:
            self.select(places[min(max(places.index(self._cursor) + rows, 0), len(places) - 1)])

    def move_to_end(self, *, last: bool) -> None:
        self.move(len(self.rows) if last else -len(self.rows))

    def select(self, place: int) -> None:
        self._cursor, self.chosen, self._scrolled = place, True, False

    def scroll_rows(self, rows: int) -> None:
        self._top, self._scrolled = self._top + rows, True

    def least(self, width: int) -> int:
        return 2 + max(len(self.rows), 1)

    def need(self, width: int) -> int:
        if not self.rows:
            return 2 + len(self._teaching(width - 2))
        columns = _squeezed(self._columns, width - 2)
        return 2 + sum(len(_in_full(row, columns, width - 2)) for row in self.rows)

    def inside(self, width: int, height: int) -> list[Text]:
        if not self.rows:
            self.foot = Text()
            if len(teaching := self._teaching(width)) <= height or not self.hints:
                return teaching
            # With little room, the lines to type matter more than their labels.
            return [clickable(styled(f"  {hint.line}", "note"), line=hint.line) for hint in self.hints]
        self._keep_in_view(height)
        self.foot = out_of_sight(self._top, len(self.rows) - self._top - height)
        columns, spare = _squeezed(self._columns, width), height - len(self.rows)
        lines: list[Text] = []
        for place, row in enumerate(self.rows[self._top : self._top + height], self._top):
            own = _in_full(row, columns, width)
            if len(own) - 1 > max(spare, 0):
                own = (_in_short(row, columns),)
            spare -= len(own) - 1
            lines += (self._marked(place, line, width, first=not i) for i, line in enumerate(own))
        return lines

    def _keep_in_view(self, height: int) -> None:
        if not self._scrolled:
            turn = next((place for place, row in enumerate(self.rows) if row.current), self._cursor)
            place = self._cursor if self.active else turn
            # With a row to spare on each side, to show who is next and the heading above.
            margin = int(height > 3)
            self._top = min(max(self._top, place + margin - height + 1), place - margin)
        self._top = max(min(self._top, len(self.rows) - height), 0)

    def _marked(self, place: int, line: Text, width: int, *, first: bool) -> Text:
        row = self.rows[place]
        if row.heading:
            return Text.assemble(" " * _GUTTER, line)
        under_cursor = place == self._cursor and (self.active or self.chosen)
        before = row if self._before is None else self._before.get(_id(row))
        changed = before is not row and (before is None or replace(before, current=row.current) != row)
        mark = "▸" if row.current else "›" if under_cursor else "•" if changed else " "
        role: Role | None = "selected" if under_cursor and self.active else "changed" if changed else None
        return _with_mark(Inked.of(line), mark if first else " ", role, place, width)

    def _teaching(self, width: int) -> list[Text]:
        lines: list[Text] = []
        for hint in self.hints:
            example = hanging(Text("  "), Text(hint.line, "note"), width - 1, indent=4)
            lines += (
                styled(f"  {hint.label}:", "muted"),
                *(clickable(each, line=hint.line) for each in example),
            )
        return lines or [styled("  None", "muted")]


@lru_cache(maxsize=256)
def _with_mark(line: Inked, mark: str, role: Role | None, place: int, width: int) -> Text:
    marked = fit(Text.assemble((mark, "key"), " ", line.text()), width)
    return clickable(over(marked, role) if role else marked, place=place)


def _squeezed(columns: tuple[int, ...], width: int) -> tuple[int, ...]:
    """Each column with the gap after it. The widest give way first."""
    widths = list(columns)
    while sum(each + 1 for each in widths if each) > width - _GUTTER + 1 and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    roomy = sum(each + 2 for each in widths if each) + 2 * _NARROWEST <= width
    return tuple(each and each + 1 + roomy for each in widths)


def _cells(row: Row, columns: tuple[int, ...]) -> Text:
    if row.heading:
        return joined(row.cells, " ")
    line = Text()
    for cell, column in zip((*row.cells, *[Span("")] * len(columns)), columns, strict=False):
        if column:
            role: Role = "key" if row.current and cell.tone == "plain" else cell.tone
            line += fit(Text(cell.text, role), column - 1) + " "
    return line


@lru_cache(maxsize=512)
def _in_full(row: Row, columns: tuple[int, ...], width: int) -> tuple[Text, ...]:
    """With the tags that do not fit on lines of their own."""
    cells = _cells(row, columns)
    room = width - _GUTTER - cells.cell_len
    tags, comma = [tag for tag in row.tags if tag.text], ", "
    ends = accumulate(cell_len(tag.text + comma) for tag in tags)
    fitting = sum(end - len(comma) <= room for end in ends)
    first, rest = cells + joined(tags[:fitting], comma), joined(tags[fitting:], comma)
    if not rest:
        return (first,)
    # Under the first tag looks tidier, but not at the price of a line.
    if fitting and rest.cell_len <= room:
        return first, Text.assemble(" " * cells.cell_len, rest)
    return first, *hanging(styled("└ ", "frame"), rest, width - _GUTTER - 1)


@lru_cache(maxsize=256)
def _in_short(row: Row, columns: tuple[int, ...]) -> Text:
    """On one line. The tags are more urgent than a straight column, or than a description at its end."""
    *others, last = row.cells
    described = others and last.tone == "muted" and last.text[:1].isalpha()
    cells = _cells(replace(row, cells=tuple(others)) if described else row, columns)
    cells.rstrip()
    return fit(cells, max(cells.cell_len + 1, columns[0])) + joined(row.tags, ", ")
