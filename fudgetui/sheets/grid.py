"""Delimited text as tables of cells, each starting at its header."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fudge_rules.engine.refusals import Ambiguous, Malformed
from fudge_rules.engine.text import clean, fold
from fudgetui.sheets.labels import LISTS, is_common_trait, is_level_heading, meaning
from fudgetui.sheets.phrases import parse_trait
from fudgetui.sheets.report import Remarks
from fudgetui.sheets.vocabulary import Vocabulary, integer

MAX_COLUMNS = 2000
MAX_CELLS = 300_000

_SAMPLE_SIZE, _SAMPLE_ROWS = 200_000, 40


class Cell(NamedTuple):
    line: int
    text: str

    @property
    def place(self) -> str:
        return f"Line {self.line}"


Row = list[Cell]


def joined(row: Row) -> str:
    return ", ".join(_filled(row))


def find_delimiter(text: str, vocabulary: Vocabulary) -> str | None:
    """The delimiter under which the text has a table's header, if there is one."""
    best, widest = None, 0
    for delimiter in ",;\t|":
        rows = list(islice(_rows(text.lstrip("\n")[:_SAMPLE_SIZE], delimiter, sampling=True), _SAMPLE_ROWS))
        start = _header_index(rows, vocabulary)
        if start is not None and len(rows[start]) > widest:
            best, widest = delimiter, len(rows[start])
    return best


def tables(text: str, delimiter: str, vocabulary: Vocabulary, report: Remarks) -> Iterator[list[Row]]:
    """Rows of one width. Another row with `Name` in it starts another table."""
    rows = list(_rows(text, delimiter))
    start = _header_index(rows[:_SAMPLE_ROWS], vocabulary) or 0
    for row in rows[:start]:
        report.skip(row[0].place, joined(row), "stands above the header and is taken for a title")
    for index in range(start + 1, len(rows) + 1):
        if index == len(rows) or _says_name(rows[index][:3]):
            yield _squared(rows[start:index], delimiter)
            start = index


def _rows(text: str, delimiter: str, *, sampling: bool = False) -> Iterator[Row]:
    """The rows that hold something, without their empty cells at the end."""
    # A quote that is never closed swallows the added last line, which is how it shows.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True)
    line, cells, last = 1, 0, text.count("\n") + 2
    try:
        for values in reader:
            if values and reader.line_num >= last:
                raise csv.Error("a double quote is never closed")
            content = "".join(values).strip()
            # Neither Excel's `sep=;` nor the rule under a Markdown table's header is a row.
            if content.strip("-:= ") and not (line == 1 and content.lower().startswith("sep=")):
                width = max(index for index, value in enumerate(values, 1) if value.strip())
                cells += width
                if width > MAX_COLUMNS or cells > MAX_CELLS:
                    raise csv.Error("the table is too large")
                if row := _row(line, values[:width], delimiter):
                    yield row
            line = reader.line_num + 1
    except csv.Error as error:
        if not sampling:
            raise Malformed(f"Line {line}: {error}. Check the quotes there, or split the file.") from None
        # The header above may still make this a table, whose fault is then reported.
        yield [Cell(line, "?")]


def _row(line: int, values: list[str], delimiter: str) -> Row:
    texts = ("\n".join(map(clean, value.split("\n"))).replace("\xa0", " ").strip() for value in values)
    row = [Cell(line, text.strip("*") if delimiter == "|" else text) for text in texts]
    return row if _filled(row) else []


def _filled(row: Row) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _says_name(row: Row) -> bool:
    return len(row) > 1 and any(meaning(cell.text) == "name" for cell in row)


def _header_index(rows: list[Row], vocabulary: Vocabulary) -> int | None:
    """The row that says `Name`; failing that, the row of plain words above the first levels."""
    above = None
    for index, row in enumerate(rows):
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


def _could_be_header(row: Row, vocabulary: Vocabulary) -> bool:
    """`Skill, Level` heads one character's stat block, and `Tove, Shaman` is a title. Both are text."""
    labels = _filled(row)
    if any(":" in text or is_level_heading(text) or parse_trait(text, vocabulary) for text in labels):
        return False
    return len(labels) > 2 or not row[0].text or fold(labels[0][:20]) in ("trait", "pc", "npc")


def _squared(rows: list[Row], delimiter: str) -> list[Row]:
    """The rows at one width, without the empty columns to their left."""
    header = rows[0]
    lists = [meaning(cell.text) in (*LISTS, "note", "traits") for cell in header]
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
    if width * len(rows) > MAX_CELLS:
        raise Malformed(f"{header[0].place}: the table has more than {MAX_CELLS:,} cells. Split it.")
    margin = min(next(index for index, cell in enumerate(row) if cell.text) for row in rows)
    return [(row + [Cell(row[0].line, "")] * (width - len(row)))[margin:] for row in rows]
