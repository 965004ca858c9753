"""Reading one file of a library. Whatever is wrong with it becomes a problem, and never an exception."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from fudge_rules.core.prep.table_shelf import RandomTable
from fudge_rules.core.sheets.shelves import Creature, Note
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import clean
from fudgetui.decoding import decode, read_file
from fudgetui.language.parser import Language
from fudgetui.library.contents import Found, Problem
from fudgetui.library.creatures import creatures_in_sheets
from fudgetui.library.notes import read_note
from fudgetui.library.tables.grids import ends_by_name, names_a_roll
from fudgetui.library.tables.ranges import LEVEL
from fudgetui.sheets.grid import worksheets
from fudgetui.sheets.labels import is_common_trait, meaning
from fudgetui.sheets.markup import without_html

# These are as often prose as sheets, so one with no sheet in it is not broken.
_PROSE = (".md", ".markdown", ".txt", ".html", ".htm")
_DELIMITED, _WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".ods")
_TABLE_TAG = re.compile(r"<(?:table|[ou]l|body)\b|\[/(?:table|list|b|u|size)\]", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>|</?(?:li|[ou]l|p)>", re.IGNORECASE)
_RATED = re.compile(rf"{LEVEL}|[+−-][0-9]", re.IGNORECASE)
_FIRST_RANGE = re.compile(r"0*1 ?[-–] ?[0-9]+")
_NOT_DATA = re.compile(r"# |sep=|```")
_ROWS_ABOVE_A_HEADER, _CELLS_LOOKED_AT = 10, 200
_RANGES_NEEDED = "Give each row a number or a range, such as 3 or 1-5."


def read_library_file(language: Language, path: Path, name: str) -> list[Found]:
    title, suffix = clean(path.stem), path.suffix.lower()
    try:
        if suffix in _PROSE:
            decoded = decode(read_file(path))
            found = _in_prose(language, decoded.text, name, title)
            used = any(not isinstance(each, Note) for each in found)
            if not (decoded.doubt and used):
                return found
            # The library has no way to be told an encoding.
            doubt = decoded.doubt.partition(", or name")[0] + "."
            warned = (
                replace(e, remarks=(doubt, *e.remarks)) if isinstance(e, Creature) else e for e in found
            )
            return [*warned, Problem(name, 0, doubt)]
        if suffix in (*_DELIMITED, *_WORKBOOKS) and (note := _as_a_note(path)):
            found = list(read_note(language, note, name, title))
            if any(isinstance(each, RandomTable) and each.listed for each in found):
                return [replace(each, prose="") if isinstance(each, Note) else each for each in found]
            if not _is_of_characters(note.split("|")):
                return [Problem(name, 0, f"Its rows cannot be read as a random table. {_RANGES_NEEDED}")]
        return [*creatures_in_sheets(language.game, path, name)]
    except Refusal as refusal:
        if suffix in _PROSE:
            return [Problem(name, 0, refusal.reason)]
        return [Creature(title, name, 0, "", "npc", (), flaw=refusal.reason)]


def _in_prose(language: Language, text: str, name: str, title: str) -> list[Found]:
    if not _TABLE_TAG.search(text):
        return list(read_note(language, text, name, title))
    # A break within a Markdown table's cell must not end its row.
    rows = (_BREAK.sub(" ", line) if line.startswith("|") else line for line in text.split("\n"))
    numbers, lines = zip(*without_html("\n".join(rows)), strict=True)
    found = read_note(language, "\n".join(lines), name, title)
    return [replace(each, line=each.line and numbers[each.line - 1]) for each in found]


def _as_a_note(path: Path) -> str:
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


def _is_of_characters(cells: Iterable[str]) -> bool:
    return any(
        _RATED.fullmatch(cell) or meaning(cell) == "name" or is_common_trait(cell)
        for cell in map(str.strip, islice(cells, _CELLS_LOOKED_AT))
    )


def _holds_a_table(rows: list[list[str]]) -> bool:
    """Among characters, only a first column of dice or ranges says so."""
    top = [filled for row in rows[:_ROWS_ABOVE_A_HEADER] if (filled := [*filter(None, map(str.strip, row))])]
    rated = _is_of_characters(cell for row in top for cell in row)
    cells = [cell for row in top for cell in (row[:1] if rated else row)]
    opening = any(map(_FIRST_RANGE.fullmatch, cells)) or (not rated and any(row[0] == "1" for row in top))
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
