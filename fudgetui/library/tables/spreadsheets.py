"""A spreadsheet of random tables, turned into the Markdown that the reader of notes takes."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from fudgetui.decoding import decode, read_file
from fudgetui.library.tables.dice import dice_in
from fudgetui.library.tables.grids import ends_by_name, names_a_roll
from fudgetui.library.tables.ranges import LEVEL
from fudgetui.sheets.grid import worksheets
from fudgetui.sheets.labels import is_common_trait, meaning

_WORKBOOKS = (".xlsx", ".ods")
SPREADSHEETS = (".csv", ".tsv", *_WORKBOOKS)
_RATED = re.compile(rf"{LEVEL}|[+−-][0-9]", re.IGNORECASE)
_FIRST_RANGE = re.compile(r"0*1 ?[-–] ?[0-9]+")
_NOT_DATA = re.compile(r"# |sep=|```")
_ROWS_ABOVE_A_HEADER, _CELLS_LOOKED_AT = 10, 200


def as_a_note(path: Path) -> str:
    """A spreadsheet of random tables as Markdown, with a line for each row. Empty for any other."""
    if path.suffix.lower() in _WORKBOOKS:
        sheets = [
            (f"# {name}\n", [[cell.text for cell in row] for row in rows or ()])
            for name, rows in worksheets(read_file(path))
        ]
    else:
        lines = decode(read_file(path)).text.splitlines(keepends=True)
        delimiter = max(",;\t", key=lambda each: sum(each in line for line in lines))
        try:
            sheets = [("", list(csv.reader(lines, delimiter=delimiter)))]
        except csv.Error:
            return ""
    if not any(_holds_a_table(rows) for _, rows in sheets):
        return ""
    return "".join(heading + "".join(_as_lines(rows)) for heading, rows in sheets)


def is_of_characters(cells: Iterable[str]) -> bool:
    return any(
        _RATED.fullmatch(cell) or meaning(cell) == "name" or is_common_trait(cell)
        for cell in map(str.strip, islice(cells, _CELLS_LOOKED_AT))
    )


def _holds_a_table(rows: list[list[str]]) -> bool:
    """Among characters, only a header with dice, or a first column of ranges, says so."""
    top = [filled for row in rows[:_ROWS_ABOVE_A_HEADER] if (filled := [*filter(None, map(str.strip, row))])]
    rated = is_of_characters(cell for row in top for cell in row)
    cells = [cell for row in top for cell in (row[:1] if rated else row)]
    opening = any(map(_FIRST_RANGE.fullmatch, cells)) or (not rated and any(row[0] == "1" for row in top))
    header = next((row for row in top if row[1:]), [])
    cells += filter(dice_in, header)
    return opening or any(map(names_a_roll, cells)) or any(map(ends_by_name, top))


def _as_lines(rows: list[list[str]]) -> Iterator[str]:
    """A lone cell above the header is a title, unless the exporting program wrote it."""
    header = next((at for at, row in enumerate(rows) if [*filter(str.strip, row)][1:]), 0)
    for at, row in enumerate(rows):
        cells = [" ".join(cell.replace("|", r"\|").split()) for cell in row]
        if not any(cells) or (_NOT_DATA.match(cells[0]) and (at < header or not any(cells[1:]))):
            yield "\n"
        else:
            yield f"{''.join(cells)}\n" if at < header else f"| {' | '.join(cells)} |\n"
