"""The party, spirits and spells panes: rows whose cells line up, with their tags after them."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from fudge_rules.core.display.fight_panel import short_names
from fudge_rules.core.story.subjects import Subject
from fudge_rules.core.view import Hint, PaneName, Row, Span
from fudge_rules.engine.words import typable
from fudgetui.ui.ink import Inked, clickable, cut, fit, hanging, joined, over, styled
from fudgetui.ui.shortening import fit_name, fit_tag
from fudgetui.ui.theme import Role
from fudgetui.ui.widgets.canvas import Pane, out_of_sight

_GUTTER = 2
# No column is squeezed below this.
_NARROWEST = 8

# The least height that holds a frame and a row. With less, a pane is one line.
FRAMED = 3

RowId = tuple[int, int]


class Column(NamedTuple):
    width: int
    # Only words can be cut. Boxes and numbers stay whole.
    is_words: bool


def _column(cells: Sequence[Span]) -> Column:
    texts = {cell.text for cell in cells}
    return Column(max(map(cell_len, texts)), any(letter.isalpha() for text in texts for letter in text))


def _id(row: Row) -> RowId:
    return row.who, row.effect


def _name(row: Row) -> str:
    """A spell's row starts with its caster, and a fighter's with a place in the order."""
    names = [cell.text for cell in row.cells if cell.text and not cell.text.rstrip("✓").isdigit()]
    return " ".join(names[: 2 if row.effect else 1])


def _gist(row: Row) -> list[Span]:
    return [*([cell for cell in row.cells if cell.tone != "muted"] or row.cells[:1]), *row.tags[:1]]


class RowPane(Pane):
    def __init__(self, pane: PaneName, number: int, heading: str) -> None:
        super().__init__(pane, number, heading)
        self.pane = pane
        self._number = number
        self.rows: Sequence[Row] = ()
        self.hints: Sequence[Hint] = ()
        # The open threads, for room that the rows leave.
        self.threads: Sequence[Subject] = ()
        # False if every system that would fill it is off.
        self.in_use = True
        # While a target is being chosen, the letter of each character who can be picked.
        self.letters: Mapping[int, str] = {}
        # Whether the GM put the cursor where it is. Otherwise it only follows the turn.
        self.chosen = False
        self._cursor = 0
        self._top = 0
        self._scrolled = False
        self._before: dict[RowId, Row] | None = None
        self._columns: tuple[Column, ...] = ()

    @property
    def selected(self) -> Row | None:
        return self.rows[self._cursor] if self.rows and not self.rows[self._cursor].heading else None

    def show(self, rows: Sequence[Row], *, mark_changes: bool = False) -> None:
        if rows is self.rows and not mark_changes and self._before is None:
            self._scrolled = False
            return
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
        self._columns = tuple(map(_column, cells))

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
        if self.rows or self.active:
            return 2 + max(len(self.rows), 1)
        return FRAMED if self.hints else int(self.in_use)

    def need(self, width: int) -> int:
        if not self.rows:
            return 2 + len(self._teaching(width - 2)) if self.hints else self.least(width)
        columns = _squeezed(self._columns, width - 2)
        return 2 + sum(len(_in_full(row, columns, width - 2)) for row in self.rows)

    def draw(self, width: int, height: int) -> list[Text]:
        return [self._in_one_line(width)] if height == 1 else super().draw(width, height)

    def _in_one_line(self, width: int) -> Text:
        """The title, and as much of the rows as fits after it."""
        rows = [row for row in self.rows if not row.heading]
        told = styled(" · ", "muted").join(joined(_gist(row), " ") for row in rows[:4])
        title = (self.pane.title(), "strong" if rows else "muted")
        line = Text.assemble(("╶ ", "frame"), (f"{self._number} ", "muted"), title)
        line = cut(line + styled(": ", "muted") + told if rows else line, width - 3)
        return Text.assemble(line, (" " + "─" * (width - line.cell_len - 2) + "╴", "frame"))

    def inside(self, width: int, height: int) -> list[Text]:
        if not self.rows:
            self.foot = Text()
            if len(teaching := self._teaching(width)) <= height or not self.hints:
                return teaching
            # With little room, the lines to type matter more than their labels.
            return [clickable(styled(f"  {hint.line}", "note"), line=hint.line) for hint in self.hints]
        places = self._places_shown(height)
        self._keep_in_view(places, height)
        shown = set(places)
        down = short_names(_name(row) for place, row in enumerate(self.rows) if place not in shown)
        feet = (
            out_of_sight(self._top, len(places) - self._top - height),
            styled(down and f"down: {down}", "muted"),
        )
        self.foot = Text("  ").join(filter(None, feet))
        columns, spare = _squeezed(self._columns, width), height - len(self.rows)
        # Those who are down get a second line only when everyone can have theirs.
        all_fit = spare > 0 and self.need(width + 2) <= height + 2
        lines: list[Text] = []
        for place in places[self._top : self._top + height]:
            row = self.rows[place]
            own = _in_full(row, columns, width)
            if len(own) - 1 > (0 if row.down and not all_fit else max(spare, 0)):
                own = (_in_short(row, columns, width),)
            spare -= len(own) - 1
            lines += (self._marked(place, line, width, first=not i) for i, line in enumerate(own))
        return [*lines, *self._thread_lines(width, height - len(lines))]

    def _thread_lines(self, width: int, room: int) -> list[Text]:
        if not self.threads or room < 2:
            return []
        gap = [Text()] * (room > len(self.threads) + 1)
        shown = self.threads[: room - 1]
        left_out = f" ({len(self.threads) - len(shown)} more)" if shown != self.threads else ""
        heading = Text.assemble(" " * _GUTTER, ("Threads", "heading"), (left_out, "muted"))
        lines = [*gap, heading]
        for thread in shown:
            title = Text.assemble(" " * _GUTTER, ("secret · " * thread.secret, "warn"), (thread.name, "note"))
            lines.append(clickable(cut(title, width), line=f"show {typable(thread.name)}"))
        return lines

    def _places_shown(self, height: int) -> list[int]:
        """Where not all fit, those who are down give way, the last first, until the keys come here."""
        too_many = 0 if self.active or self.chosen else max(len(self.rows) - height, 0)
        down = [place for place, row in enumerate(self.rows) if row.down and not row.current]
        giving_way = set(down[::-1][:too_many])
        return [place for place in range(len(self.rows)) if place not in giving_way]

    def _keep_in_view(self, places: list[int], height: int) -> None:
        if not self._scrolled:
            turn = next((place for place, row in enumerate(self.rows) if row.current), self._cursor)
            lettered = (place for place in places if self.rows[place].who in self.letters)
            place = bisect_left(places, self._cursor if self.active else next(lettered, turn))
            # With a row to spare on each side, to show who is next and the heading above.
            margin = int(height > 3)
            self._top = min(max(self._top, place + margin - height + 1), place - margin)
        self._top = max(min(self._top, len(places) - height), 0)

    def _marked(self, place: int, line: Text, width: int, *, first: bool) -> Text:
        row = self.rows[place]
        if row.heading:
            return Text.assemble(" " * _GUTTER, line)
        under_cursor = place == self._cursor and (self.active or self.chosen)
        before = row if self._before is None else self._before.get(_id(row))
        changed = before is not row and (before is None or replace(before, current=row.current) != row)
        mark = "▸" if row.current else "›" if under_cursor else "•" if changed else " "
        role: Role | None = "selected" if under_cursor and self.active else "changed" if changed else None
        if letter := first and self.letters.get(row.who):
            return clickable(fit(Text.assemble((letter, "hit"), " ", line), width), key=letter)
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


def _squeezed(columns: tuple[Column, ...], width: int) -> tuple[int, ...]:
    """Each column with the gap after it. The widest give way first."""
    widths = [column.width for column in columns]
    while sum(each + 1 for each in widths if each) > width - _GUTTER:
        widest = max(range(len(widths)), key=lambda place: (columns[place].is_words, widths[place]))
        if widths[widest] <= _NARROWEST:
            break
        widths[widest] -= 1
    roomy = sum(each + 2 for each in widths if each) + 2 * _NARROWEST <= width
    return tuple(each and each + 1 + roomy for each in widths)


def _cells(row: Row, columns: tuple[int, ...]) -> Text:
    if row.heading:
        return joined(row.cells, " ")
    line = Text()
    for cell, column in zip((*row.cells, *[Span("")] * len(columns)), columns, strict=False):
        if column:
            role: Role = "key" if row.current and cell.tone == "plain" else cell.tone
            line += Text(fit_name(cell.text, column - 1), role) + " "
    return line


@lru_cache(maxsize=512)
def _in_full(row: Row, columns: tuple[int, ...], width: int) -> tuple[Text, ...]:
    """With the tags that do not fit on lines of their own."""
    cells = _cells(row, columns)
    room = width - _GUTTER - cells.cell_len
    tags, comma = [tag for tag in row.tags if tag.text], ", "
    ends = accumulate(cell_len(tag.text + comma) for tag in tags)
    fitting = sum(end - len(comma) <= room for end in ends)
    first, rest = (
        cells + joined(tags[:fitting], comma),
        joined(tags[fitting : len(tags) - row.repeats], comma),
    )
    if not rest:
        return (first,)
    # Under the first tag looks tidier, but not at the price of a line.
    if fitting and rest.cell_len <= room:
        return first, Text.assemble(" " * cells.cell_len, rest)
    return first, *hanging(styled("└ ", "frame"), rest, width - _GUTTER - 1)


@lru_cache(maxsize=256)
def _in_short(row: Row, columns: tuple[int, ...], width: int) -> Text:
    """On one line. The tags are more urgent than a straight column, or than a description at its end."""
    *others, last = row.cells
    described = others and last.tone == "muted" and last.text[:1].isalpha()
    cells = _cells(replace(row, cells=tuple(others)) if described else row, columns)
    cells.rstrip()
    tags = row.tags[: len(row.tags) - row.repeats]
    cells = fit(cells, max(cells.cell_len + 1, columns[0]))
    first = (tag._replace(text=fit_tag(tag.text, width - _GUTTER - cells.cell_len)) for tag in tags[:1])
    return cells + joined((*first, *tags[1:]), ", ")
