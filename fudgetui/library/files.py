"""Reading one file of a library. Whatever is wrong with it becomes a problem, and never an exception."""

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
from fudgetui.library.secrecy import made_secret, marks_what_it_holds
from fudgetui.library.tables.spreadsheets import SPREADSHEETS, as_a_note, is_of_characters
from fudgetui.sheets.markup import without_html

# These are as often prose as sheets, so one with no sheet in it is not broken.
_PROSE = (".md", ".markdown", ".txt", ".html", ".htm")
_TABLE_TAG = re.compile(
    r"<(?:table|[ou]l|body)\b|^<(?:div|p|h[1-6])\b|\[/(?:table|list|b|u|size)\]", re.I | re.M
)
_BREAK = re.compile(r"<br ?/?>|</?(?:li|[ou]l|p)>", re.IGNORECASE)
_RANGES_NEEDED = "Give each row a number or a range, such as 3 or 1-5."


def read_library_file(language: Language, path: Path, name: str) -> list[Found]:
    """`name` is its path from the library's folder down."""
    found = _read(language, path, name)
    is_secret = any(map(marks_what_it_holds, Path(name).with_suffix("").parts))
    return [*map(made_secret, found)] if is_secret else found


def _read(language: Language, path: Path, name: str) -> list[Found]:
    title, suffix = clean(path.stem), path.suffix.lower()
    try:
        if suffix in _PROSE:
            decoded = decode(read_file(path))
            return _with_doubt(_in_prose(language, decoded.text, name, title), decoded.doubt, name)
        if suffix in SPREADSHEETS and (note := as_a_note(path)):
            found = list(read_note(language, note, name, title))
            if any(isinstance(each, RandomTable) and each.listed for each in found):
                return [replace(each, prose="") if isinstance(each, Note) else each for each in found]
            if not is_of_characters(note.split("|")):
                return [Problem(name, 0, f"Its rows cannot be read as a random table. {_RANGES_NEEDED}")]
        return [*creatures_in_sheets(language.game, path, name)]
    except Refusal as refusal:
        if suffix in _PROSE:
            return [Problem(name, 0, refusal.reason)]
        return [Creature(title, name, 0, "", "npc", (), flaw=refusal.reason)]


def _with_doubt(found: list[Found], doubt: str, name: str) -> list[Found]:
    """A guessed encoding is a problem only in a file that holds more than prose."""
    if not doubt or all(isinstance(each, Note) for each in found):
        return found
    # The library has no way to be told an encoding.
    doubt = doubt.partition(", or name")[0] + "."
    warned = (replace(e, remarks=(doubt, *e.remarks)) if isinstance(e, Creature) else e for e in found)
    return [*warned, Problem(name, 0, doubt)]


def _in_prose(language: Language, text: str, name: str, title: str) -> list[Found]:
    if not _TABLE_TAG.search(text):
        return list(read_note(language, text, name, title))
    # A break within a Markdown table's cell must not end its row.
    rows = (_BREAK.sub(" ", line) if line.startswith("|") else line for line in text.split("\n"))
    numbers, lines = zip(*without_html("\n".join(rows)), strict=True)
    found = read_note(language, "\n".join(lines), name, title)
    return [replace(each, line=each.line and numbers[each.line - 1]) for each in found]
