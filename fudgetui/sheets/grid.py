"""Delimited text and workbooks as tables of cells, each starting at its header."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, dropwhile, groupby, islice, pairwise
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from fudge_rules.engine.refusals import Ambiguous, Malformed
from fudge_rules.engine.text import clean, fold
from fudgetui.sheets.formulas import uncomputed_cells
from fudgetui.sheets.labels import RATED, is_column_heading, is_common_trait, meaning
from fudgetui.sheets.markup import NumberedLine
from fudgetui.sheets.phrases import parse_trait
from fudgetui.sheets.sheet import LISTS
from fudgetui.sheets.vocabulary import Vocabulary, integer

MAX_COLUMNS, MAX_CELLS = 2000, 300_000
_SAMPLE_ROWS, _MAX_UNPACKED = 40, 50 * 1024 * 1024
# How the zip of an .xlsx or .ods file starts, and how an .xls file does.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Cell(NamedTuple):
    line: int
    text: str

    @property
    def place(self) -> str:
        return f"Line {self.line}"


Cells = list[Cell]


def joined(row: Cells) -> str:
    return ", ".join(_filled(row))


def worksheets(data: bytes) -> Iterator[tuple[str, list[Cells] | None]]:
    """Each one's name and rows, or None for the rows of one that is hidden."""
    uncomputed = {}
    try:
        with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
                raise Malformed("This unpacks to over 50 MB. Save the characters in a workbook of their own.")
            uncomputed = uncomputed_cells(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                yield about.name, None
                continue
            sheet = book.get_sheet_by_name(about.name)
            if sheet.total_height * sheet.total_width > MAX_CELLS:
                raise Malformed(f"The worksheet {about.name} has over {MAX_CELLS:,} cells. Cut it down.")
            texts = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            for (name, down, across), text in uncomputed.items():
                if name == about.name and (down + 1) * (across + 1) <= MAX_CELLS:
                    texts += ([] for _ in range(down + 1 - len(texts)))
                    texts[down] += [""] * (across + 1 - len(texts[down]))
                    texts[down][across] = text
            rows = (_row(line, row) for line, row in enumerate(texts, 1))
            yield about.name, [row for row in rows if row]
    except (CalamineError, NotImplementedError, OSError, ValueError, LookupError, SyntaxError, zlib.error):
        fault = "This is no workbook that can be opened: it may be a document, damaged, or locked"
        raise Malformed(f"{fault}. Save it as .xlsx, .ods, CSV or plain text.") from None


def _as_text(value: object) -> str:
    """Only a number loses its .0, and not a text such as Version 2.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def delimited(lines: Sequence[NumberedLine], vocabulary: Vocabulary) -> tuple[list[Cells], str] | None:
    """The rows under the delimiter that gives the widest header, or that pads every row to one width."""
    widths: dict[int, str] = {}
    for delimiter in ",;\t|":
        rows = list(islice(_rows(lines, delimiter, sampling=True), _SAMPLE_ROWS))
        if (start := header_index(rows, vocabulary)) is not None:
            widths.setdefault(len(rows[start]), delimiter)
        elif delimiter != "|" and _is_padded(lines, delimiter):
            widths.setdefault(0, delimiter)
    return (list(_rows(lines, best := widths[max(widths)])), best) if widths else _refolded(lines, vocabulary)


def _is_padded(lines: Sequence[NumberedLine], delimiter: str) -> bool:
    """Whether empty cells bring the rows to one width. A few lines above them may be a program's own."""
    bare = [
        re.sub(r'"[^"]*+"', lambda found: found[0][1:-1] and "x", text) for _, text in lines[:_SAMPLE_ROWS]
    ]
    rows = [text.split(delimiter) for text in bare if text.strip(" ")]
    width = len(rows[-1]) if rows else 0
    body = list(dropwhile(lambda row: len(row) != width, rows))
    even = all(len(row) == width for row in body) and len(body) > 2 * (len(rows) - len(body))
    return even and width > 1 + (delimiter == "\t") and any(not row[-1].strip() for row in body)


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
    starts = [n for n, row in enumerate(rows) if not n or "name" in map(meaning, _filled(row[:3]))]
    return (_squared(rows[start:end], delimiter) for start, end in pairwise([*starts, len(rows)]))


def form_lines(rows: list[Cells]) -> list[NumberedLine]:
    """The lines of one sheet that is laid out in cells. Sections side by side go one below the other."""
    lines: list[NumberedLine] = []
    for _, run in groupby(enumerate(rows), lambda pair: pair[1][0].line - pair[0]):
        band = [row for _, row in run]
        top = next((row for row in band if _filled(row)[1:]), band[0])
        empty = [not any(row[at:] and row[at].text for row in band) for at in range(len(top))]
        starts = [at for at, cell in enumerate(top) if at and empty[at - 1] and meaning(cell.text)]
        starts = [at for at in starts if not is_column_heading(top[at].text) and not all(empty[:at])]
        for left, right in pairwise([0, *starts, MAX_COLUMNS]):
            texts = ("\t".join(each.text.replace("\n", "; ") for each in row[left:right]) for row in band)
            lines += ((row[0].line, text) for row, text in zip(band, texts, strict=True) if text.strip())
            lines.append((band[-1][0].line + 1, ""))
    return lines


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
                yield from filter(None, [_row(lines[start][0], values)])
            start = reader.line_num
    except csv.Error as error:
        # In a sample, the header above may still make this a table, whose fault is then reported.
        if not sampling:
            raise Malformed(f"Line {lines[start][0]}: {error}. Check the quotes there.") from None
        yield [Cell(lines[start][0], "?")]


def _row(line: int, values: Iterable[str]) -> Cells:
    """Without its empty cells at the end. The rule under a Markdown table's header is no row."""
    texts = ["\n".join(map(clean, value.split("\n"))).replace("\xa0", " ").strip() for value in values]
    while texts and not texts[-1]:
        texts.pop()
    row = [Cell(line, re.sub(r"^(\*\*|__)([^*]+)\1$", r"\2", text)) for text in texts]
    return row if "".join(texts).strip("-:= ") else []


def _filled(row: Cells) -> list[str]:
    return [cell.text for cell in row if cell.text]


def header_index(rows: list[Cells], vocabulary: Vocabulary) -> int | None:
    """The row that says `Name`; failing that, the row of plain words above the first levels."""
    above = None
    for index, row in enumerate(rows[:_SAMPLE_ROWS]):
        filled = _filled(row)
        if any(vocabulary.named_level(text.partition(" (")[0]) is not None for text in filled):
            # A row of nothing but levels has no character's name.
            if all(vocabulary.named_level(text) is not None for text in filled):
                return None
            near = above is not None and index - above < 3 and row[1:] and ": " not in rows[index - 1][0].text
            return above if near and _could_be_header(rows[above or 0], vocabulary) else None
        if len(filled) > 1 and "name" in map(meaning, filled):
            below = _filled(rows[index + 1])[:2] if rows[index + 1 :] else []
            one_sheet = not below or is_column_heading(f"Name {filled[1]}") or heads_levels(below)
            return None if (one_sheet and len(filled) == 2) or _tops_a_form(row) else index
        if (trait := parse_trait(filled[0], vocabulary)) and ":" in filled[0] and not trait.by_number:
            return None
        if above is not None and any(integer(text) is not None for text in filled[1:]):
            known = any(map(is_common_trait, (*_filled(rows[above]), filled[0])))
            if known and _could_be_header(rows[above], vocabulary):
                return above
        elif len(row) > 1 and (above is None or len(row) > len(rows[above])):
            above = index
    return None


def heads_levels(cells: Sequence[str]) -> bool:
    """True of `Skill, Level`, whatever other columns follow."""
    return bool(cells[1:] and meaning(cells[0])) and fold(cells[1]) == "level"


def _tops_a_form(row: Cells) -> bool:
    """True of `Name, Yeva, , Player, Priya`: labels and their values, with a gap between the pairs."""
    filled, texts = _filled(row), [cell.text for cell in row]
    pairs = len(filled) % 2 == 0 and all(map(meaning, filled[::2])) and not any(map(meaning, filled[1::2]))
    return pairs and "" in texts[texts.index(filled[0]) :] and not any(map(is_common_trait, filled))


def _could_be_header(row: Cells, vocabulary: Vocabulary) -> bool:
    """`Skill, Level` heads one character's stat block, and `Tove, Shaman` is a title. Both are text."""
    labels = _filled(row)
    if any(integer(text) is not None for text in labels[1:2]) and not labels[2:]:
        return False
    if any(":" in text or is_column_heading(text) or parse_trait(text, vocabulary) for text in labels):
        return False
    wide = len(labels) > 2 and meaning(labels[0]) not in LISTS
    return wide or not row[0].text or fold(labels[0][:20]) in ("trait", "pc", "npc")


def _squared(rows: list[Cells], delimiter: str) -> list[Cells]:
    """The rows at one width, without the empty columns to their left."""
    header, last = rows[0], len(rows[0]) - 1
    lists = [meaning(cell.text) in (*LISTS, *RATED, "note") for cell in header]
    # An unquoted delimiter in a list moves every later value under the wrong heading.
    for row in (row for row in rows if len(row) > len(header) and any(lists[1:])):
        if not lists[-1] or sum(lists) > 1:
            fix = "Put double quotes around any cell that holds a list, or give the last column a heading"
            raise Ambiguous(f"{row[0].place} has {len(row)} cells but the header has {len(header)}. {fix}.")
        row[last:] = [Cell(row[0].line, f"{delimiter} ".join(_filled(row[last:])))]
    width = max(map(len, rows))
    if width > MAX_COLUMNS or width * len(rows) > MAX_CELLS:
        raise Malformed(f"{header[0].place}: the table is too large. Split it.")
    margin = min(next(index for index, cell in enumerate(row) if cell.text) for row in rows)
    return [(row + [Cell(row[0].line, "")] * (width - len(row)))[margin:] for row in rows]
