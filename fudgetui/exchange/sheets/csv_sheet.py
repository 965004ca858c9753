"""A spreadsheet with a character to a row, to a column, or to several rows of trait and level."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fudge_rules.engine.refusals import Ambiguous, Malformed
from fudge_rules.engine.text import clean, fold
from fudgetui.exchange.sheet import Sheet
from fudgetui.exchange.sheets.draft import Draft
from fudgetui.exchange.sheets.fields import read_field, read_value
from fudgetui.exchange.sheets.labels import LISTS, is_blank, is_common_trait, kind_of, meaning
from fudgetui.exchange.sheets.phrases import parse_trait
from fudgetui.exchange.sheets.report import MAX_LINES, Report, check_count
from fudgetui.exchange.sheets.vocabulary import Vocabulary, integer

MAX_COLUMNS = 2000
MAX_CELLS = 1_000_000

_SAMPLE_SIZE, _SAMPLE_ROWS = 200_000, 40
_LEVEL_COLUMNS = ("level", "rating", "rank", "value")
_ROW_NUMBERS = ("#", "id", "no", "no.", "nr", "index", "row", "level", "hp", "hit points", "total", "cost")
_SUMS = ("total", "totals", "sum", "average", "mean")


class Cell(NamedTuple):
    line: int
    text: str

    @property
    def place(self) -> str:
        return f"Line {self.line}"


Row = list[Cell]


def find_delimiter(text: str, vocabulary: Vocabulary) -> str | None:
    """The delimiter under which the text has a table's header, if there is one."""
    best, widest = None, 0
    for delimiter in ",;\t|":
        rows = list(islice(_rows(text[:_SAMPLE_SIZE], delimiter, sampling=True), _SAMPLE_ROWS))
        start = _header_index(rows, vocabulary)
        if start is not None and len(rows[start]) > widest:
            best, widest = delimiter, len(rows[start])
    return best


def read_csv(text: str, delimiter: str, vocabulary: Vocabulary, report: Report) -> list[Sheet]:
    rows = list(_rows(text, delimiter))
    start = _header_index(rows[:_SAMPLE_ROWS], vocabulary) or 0
    for row in rows[:start]:
        report.skip(row[0].place, _joined(row), "stands above the header and is taken for a title")
    sheets: list[Sheet] = []
    for table in _tables(rows[start:]):
        for draft in _read_table(_squared(table, delimiter), vocabulary, report):
            check_count(len(sheets) + 1, draft.place)
            sheets.append(draft.finish())
    return sheets


def _rows(text: str, delimiter: str, *, sampling: bool = False) -> Iterator[Row]:
    """The rows that hold something, without their empty cells at the end."""
    # A quote that is never closed swallows this last line, which is how it shows.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    line, cells, last = 1, 0, text.count("\n") + 2
    try:
        for values in reader:
            if values and reader.line_num >= last and not sampling:
                raise Malformed(f"Line {line}: a double quote is never closed. Close it or take it out.")
            while values and not values[-1].strip():
                values.pop()
            cells += len(values)
            if len(values) > MAX_COLUMNS or cells > MAX_CELLS or (values and line > MAX_LINES):
                raise csv.Error("the table is too large")
            joined = "".join(values).strip()
            # Neither Excel's `sep=;` nor the rule under a Markdown table's header is a row.
            if joined.strip("-:= ") and not (line == 1 and joined.lower().startswith("sep=")):
                yield [Cell(line, _cell_text(value, delimiter)) for value in values]
            line = reader.line_num + 1
    except csv.Error as error:
        if not sampling:
            raise Malformed(f"Line {line}: {error}. Look for an unclosed quote, or split the file.") from None


def _cell_text(value: str, delimiter: str) -> str:
    text = "\n".join(map(clean, value.split("\n"))).replace("\xa0", " ").strip()
    return text.strip("*") if delimiter == "|" else text


def _joined(row: Row) -> str:
    return ", ".join(cell.text for cell in row if cell.text)


def _name_column(row: Row) -> int | None:
    for wanted in (lambda text: meaning(text) == "name", lambda text: fold(text[:9]) in ("pc", "npc")):
        found = next((index for index, cell in enumerate(row) if wanted(cell.text)), None)
        if found is not None:
            return found
    return None


def _header_index(rows: list[Row], vocabulary: Vocabulary) -> int | None:
    """The row that says `Name`; failing that, the row of plain words above the first levels."""
    for index, row in enumerate(rows):
        filled = [cell.text for cell in row if cell.text]
        if any(vocabulary.named_level(text) is not None for text in filled):
            above = rows[index - 1] if index else []
            labels = [cell.text for cell in above if cell.text]
            wide = len(labels) > 2 or (
                len(above) > 1
                and not above[0].text
                and not (len(above) == 3 and meaning(labels[0]) == "traits")
            )
            plain = not any(":" in text or fold(text[:9]) in _LEVEL_COLUMNS for text in labels)
            return (
                index - 1
                if wide and plain and not any(parse_trait(text, vocabulary) for text in labels)
                else None
            )
        if len(filled) > 1 and any(meaning(text) == "name" for text in filled):
            return (
                index
                if index + 1 < len(rows) and not (len(filled) == 2 and fold(filled[1][:9]) in _LEVEL_COLUMNS)
                else None
            )
        below = rows[index + 1] if index + 1 < len(rows) else []
        numbers = sum(integer(cell.text) is not None for cell in below[1:])
        if (
            numbers
            and len(row) > 2
            and len(below) <= len(row)
            and any(is_common_trait(cell.text) for cell in (*row, below[0]))
            and not any(fold(text[:9]) in _LEVEL_COLUMNS or ":" in text for text in filled)
        ):
            return index
    return None


def _tables(rows: list[Row]) -> Iterator[list[Row]]:
    """Another row with `Name` in it starts another table."""
    start = 0
    for index, row in enumerate(rows):
        if index and len(row) > 1 and any(meaning(cell.text) == "name" for cell in row[:3]):
            yield rows[start:index]
            start = index
    yield rows[start:]


def _squared(rows: list[Row], delimiter: str) -> list[Row]:
    """The rows at one width, without the empty columns to their left."""
    header = rows[0]
    for row in rows[1:]:
        # An unquoted comma in a cell moves every later value under the wrong heading.
        if len(row) > len(header) and meaning(header[-1].text) in (*LISTS, "note", "traits"):
            last = len(header) - 1
            row[last:] = [Cell(row[0].line, f"{delimiter} ".join(cell.text for cell in row[last:]))]
        elif len(row) > len(header) and any(meaning(cell.text) in (*LISTS, "note") for cell in header):
            raise Ambiguous(
                f"{row[0].place} has {len(row)} cells but the header has {len(header)}. Put double quotes "
                f"around any cell that holds “{delimiter}”, or give the last column a heading."
            )
    width = max(map(len, rows))
    if width * len(rows) > MAX_CELLS:
        raise Malformed(f"{header[0].place}: the table has more than {MAX_CELLS:,} cells. Split it.")
    margin = min(next((index for index, cell in enumerate(row) if cell.text), width) for row in rows)
    return [(row + [Cell(row[0].line, "")] * (width - len(row)))[margin:] for row in rows]


def _read_table(rows: list[Row], vocabulary: Vocabulary, report: Report) -> Iterator[Draft]:
    header = rows[0]
    if not header:
        return
    trait = next((index for index, cell in enumerate(header) if meaning(cell.text) == "traits"), None)
    level = next((index for index, cell in enumerate(header) if fold(cell.text[:9]) in _LEVEL_COLUMNS), None)
    name = _name_column(header)
    if trait is not None and level is not None and name is not None:
        yield from _read_long(rows, (name, trait, level), vocabulary, report)
        return
    if not name and _by_column(rows, vocabulary, report):
        rows, name = [list(column) for column in zip(*rows, strict=True)], 0
    yield from _read_wide(rows, name or 0, vocabulary, report)


def _by_column(rows: list[Row], vocabulary: Vocabulary, report: Report) -> bool:
    """Whether the first column, rather than the first row, names the traits."""

    def known(cells: Row) -> int:
        texts = [cell.text for cell in cells]
        return sum(bool(meaning(text) or is_common_trait(text) or vocabulary.keyword(text)) for text in texts)

    corner = rows[0][0]
    across, down = known(rows[0][1:]), known([row[0] for row in rows[1:]])
    if across != down:
        return down > across
    if meaning(corner.text) == "traits":
        return True
    if not corner.text:
        raise Ambiguous(
            f"{corner.place}: the characters could be the rows or the columns. In the first cell, "
            "write Name if each row is a character, or Trait if each row is a trait."
        )
    report.warn(
        corner.place, "each row is taken for a character. If it is a trait, write Trait in the first cell"
    )
    return False


def _read_wide(rows: list[Row], name: int, vocabulary: Vocabulary, report: Report) -> Iterator[Draft]:
    header, *records = rows
    labels = [" ".join(cell.text.split()).rstrip(":") for cell in header]
    quantities = [
        _is_quantity(label, [record[index].text for record in records], vocabulary)
        for index, label in enumerate(labels)
    ]
    for record in records:
        title = record[name]
        cells = [(index, cell) for index, cell in enumerate(record) if index != name and cell.text]
        if not title.text or not cells or fold(title.text[:9]) in _SUMS or title.text.startswith("#"):
            if _joined(record):
                report.skip(title.place, _joined(record), "is not a character with a name and stats")
            continue
        draft = Draft(" ".join(title.text.split()), title.place, vocabulary, report)
        for index, cell in cells:
            if not labels[index]:
                report.skip(cell.place, cell.text, "has no heading")
            elif quantities[index] and not is_blank(cell.text):
                report.skip(cell.place, f"{labels[index]}: {cell.text}", "looks like a quantity, not a level")
            else:
                read_field(draft, cell.place, labels[index], cell.text)
        yield draft


def _is_quantity(label: str, values: list[str], vocabulary: Vocabulary) -> bool:
    """Where one character has 120 of something, another's 3 is no level either."""
    if meaning(label) or vocabulary.keyword(label) or is_common_trait(label):
        return False
    if any(vocabulary.named_level(value) is not None for value in values):
        return False
    beyond = any(integer(value) is not None and vocabulary.level(value) is None for value in values)
    return beyond or fold(label[:20]) in _ROW_NUMBERS


def _read_long(
    rows: list[Row], columns: tuple[int, int, int], vocabulary: Vocabulary, report: Report
) -> Iterator[Draft]:
    """A trait to a row. A row without a name belongs to the character above it."""
    header, *records = rows
    drafts: dict[str, Draft] = {}
    draft = None
    for record in records:
        name, trait, level = (record[index] for index in columns)
        if name.text:
            draft = drafts.setdefault(fold(name.text), Draft(name.text, name.place, vocabulary, report))
            check_count(len(drafts), name.place)
        if draft is None:
            report.skip(name.place, _joined(record), "is not part of any character")
            continue
        sense = None
        for index, cell in enumerate(record):
            if index in columns or not cell.text:
                continue
            if meaning(cell.text) in (*LISTS, "traits") and not kind_of(cell.text):
                sense = meaning(cell.text)
            else:
                read_field(draft, cell.place, header[index].text, cell.text)
        if sense in LISTS:
            read_value(draft, trait.place, str(sense), f"{trait.text} {level.text}".strip())
        elif level.text:
            read_field(draft, trait.place, trait.text, level.text)
        elif trait.text:
            report.skip(trait.place, trait.text, "does not give a level")
    yield from drafts.values()
