"""Delimited text as tables of cells, each starting at its header."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from fudge_rules.engine.refusals import Ambiguous, Malformed
from fudge_rules.engine.text import clean, fold
from fudgetui.sheets.labels import is_common_trait, is_level_heading, meaning
from fudgetui.sheets.markup import NumberedLine
from fudgetui.sheets.phrases import parse_trait
from fudgetui.sheets.sheet import LISTS
from fudgetui.sheets.vocabulary import Vocabulary, integer

MAX_COLUMNS = 2000
MAX_CELLS = 300_000

_SAMPLE_ROWS = 40


class Cell(NamedTuple):
    line: int
    text: str

    @property
    def place(self) -> str:
        return f"Line {self.line}"


Cells = list[Cell]


def joined(row: Cells) -> str:
    return ", ".join(_filled(row))


def delimited(lines: Sequence[NumberedLine], vocabulary: Vocabulary) -> tuple[list[Cells], str] | None:
    """The rows under the delimiter that gives the text a table's header, if there is one."""
    best, widest = None, 0
    for delimiter in ",;\t|":
        rows = list(islice(_rows(lines, delimiter, sampling=True), _SAMPLE_ROWS))
        start = header_index(rows, vocabulary)
        if start is not None and len(rows[start]) > widest:
            best, widest = delimiter, len(rows[start])
    return (list(_rows(lines, best)), best) if best else _refolded(lines, vocabulary)


def _refolded(lines: Sequence[NumberedLine], vocabulary: Vocabulary) -> tuple[list[Cells], str] | None:
    """A table of characters that was copied one cell to a line. Its header ends with the first one's name."""
    cells = [Cell(number, clean(text).strip()) for number, text in lines if text.strip()]
    if not cells or meaning(cells[0].text) != "name" or ":" in cells[0].text:
        return None
    levels = [vocabulary.level(each.text) is not None for each in cells]
    for width in range(3, min(levels.index(True) if True in levels else 0, MAX_COLUMNS)):
        starts = range(width, len(cells), width)
        shapes = {tuple(levels[start : start + width]) for start in starts}
        if len(shapes) == 1 < len(starts) and not levels[width] and meaning(cells[width].text) is None:
            return [cells[start : start + width] for start in (0, *starts)], ","
    return None


def tables(rows: list[Cells], delimiter: str) -> Iterator[list[Cells]]:
    """Rows of one width, from the header on. Another row with `Name` in it starts another table."""
    start = 0
    for index in range(1, len(rows) + 1):
        if index == len(rows) or _says_name(rows[index][:3]):
            yield _squared(rows[start:index], delimiter)
            start = index


def _rows(lines: Sequence[NumberedLine], delimiter: str, *, sampling: bool = False) -> Iterator[Cells]:
    # A quote that is never closed swallows the added last line, which is how it shows.
    texts = chain((text + "\n" for _, text in lines), ["\n"])
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for values in reader:
            if values and reader.line_num > len(lines):
                raise csv.Error("a double quote is never closed")
            # Excel may start a file with `sep=;`.
            if values and not (start == 0 and values[0].lower().startswith("sep=")):
                yield from filter(None, [as_row(lines[start][0], values)])
            start = reader.line_num
    except csv.Error as error:
        if not sampling:
            raise Malformed(f"Line {lines[start][0]}: {error}. Check the quotes there.") from None
        # The header above may still make this a table, whose fault is then reported.
        yield [Cell(lines[start][0], "?")]


def as_row(line: int, values: Iterable[str]) -> Cells:
    """Without its empty cells at the end. The rule under a Markdown table's header is no row."""
    texts = ["\n".join(map(clean, value.split("\n"))).replace("\xa0", " ").strip() for value in values]
    while texts and not texts[-1]:
        texts.pop()
    row = [Cell(line, re.sub(r"^(\*\*|__)([^*]+)\1$", r"\2", text)) for text in texts]
    return row if "".join(texts).strip("-:= ") else []


def _filled(row: Cells) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _says_name(row: Cells) -> bool:
    return len(row) > 1 and any(meaning(cell.text) == "name" for cell in row)


def header_index(rows: list[Cells], vocabulary: Vocabulary) -> int | None:
    """The row that says `Name`; failing that, the row of plain words above the first levels."""
    above = None
    for index, row in enumerate(rows[:_SAMPLE_ROWS]):
        filled = _filled(row)
        if any(vocabulary.named_level(text) is not None for text in filled):
            near = above is not None and index - above <= 2 and len(row) > 1
            return above if near and _could_be_header(rows[above or 0], vocabulary) else None
        if len(filled) > 1 and _says_name(row):
            one_sheet = len(filled) == 2 and is_level_heading(filled[1])
            return None if one_sheet or index + 1 == len(rows) else index
        if (trait := parse_trait(filled[0], vocabulary)) and ":" in filled[0] and not trait.by_number:
            return None
        if above is not None and any(integer(text) is not None for text in filled[1:]):
            known = any(map(is_common_trait, (*_filled(rows[above]), filled[0])))
            if known and _could_be_header(rows[above], vocabulary):
                return above
        elif len(row) > 1 and (above is None or len(row) > len(rows[above])):
            above = index
    return None


def _could_be_header(row: Cells, vocabulary: Vocabulary) -> bool:
    """`Skill, Level` heads one character's stat block, and `Tove, Shaman` is a title. Both are text."""
    labels = _filled(row)
    if any(":" in text or is_level_heading(text) or parse_trait(text, vocabulary) for text in labels):
        return False
    return len(labels) > 2 or not row[0].text or fold(labels[0][:20]) in ("trait", "pc", "npc")


def _squared(rows: list[Cells], delimiter: str) -> list[Cells]:
    """The rows at one width, without the empty columns to their left."""
    header = rows[0]
    lists = [meaning(cell.text) in (*LISTS, "note", "attributes", "traits") for cell in header]
    # An unquoted delimiter in a list moves every later value under the wrong heading.
    for row in (row for row in rows if len(row) > len(header) and any(lists[1:])):
        if not lists[-1] or sum(lists) > 1:
            raise Ambiguous(
                f"{row[0].place} has {len(row)} cells but the header has {len(header)}. Put double quotes "
                "around any cell that holds a list, or give the last column a heading."
            )
        last = len(header) - 1
        row[last:] = [Cell(row[0].line, f"{delimiter} ".join(_filled(row[last:])))]
    width = max(map(len, rows))
    if width > MAX_COLUMNS or width * len(rows) > MAX_CELLS:
        raise Malformed(f"{header[0].place}: the table is too large. Split it.")
    margin = min(next(index for index, cell in enumerate(row) if cell.text) for row in rows)
    return [(row + [Cell(row[0].line, "")] * (width - len(row)))[margin:] for row in rows]
