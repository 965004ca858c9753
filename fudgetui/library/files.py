"""Reading one file of a library. Whatever is wrong with it becomes a problem, and never an exception."""

import csv
import re
from dataclasses import replace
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
from fudgetui.library.tables.grids import names_a_roll
from fudgetui.library.tables.ranges import LEVEL
from fudgetui.sheets.grid import worksheets
from fudgetui.sheets.markup import without_html

# These are as often prose as sheets, so one with no sheet in it is not broken.
_PROSE = (".md", ".markdown", ".txt", ".html", ".htm")
_DELIMITED, _WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".ods")
_TABLE_TAG = re.compile(r"<(?:table|[ou]l|body)\b|\[/(?:table|list|b|u|size)\]", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>|</?(?:li|[ou]l|p)>", re.IGNORECASE)
_RATED = re.compile(rf"^(?:{LEVEL}|name|[+−-][0-9])$", re.IGNORECASE)
_ROWS_ABOVE_A_HEADER = 10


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
    firsts = (
        cell for _, rows in sheets for row in rows[:_ROWS_ABOVE_A_HEADER] for cell in [*filter(None, row)][:1]
    )
    # A numbered list of characters has levels in it.
    rated = any(_RATED.search(cell) for _, rows in sheets for row in rows for cell in row[1:])
    opening = r"0*1 ?[-–] ?[0-9]+" if rated else r"0*1(?: ?[-–] ?[0-9]+)?"
    if not any(names_a_roll(cell) or re.fullmatch(opening, cell) for cell in firsts):
        return ""
    return "".join(heading + "".join(map(_as_a_line, rows)) for heading, rows in sheets)


def _as_a_line(row: list[str]) -> str:
    cells = [" ".join(cell.replace("|", r"\|").split()) for cell in row]
    return f"| {' | '.join(cells)} |\n" if any(cells) else "\n"
