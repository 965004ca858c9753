"""A spreadsheet with a character to a row, to a column, or to several rows of trait and level."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fudge_rules.engine.refusals import Ambiguous
from fudge_rules.engine.text import fold
from fudgetui.sheets.grid import Cell, Cells, header_index, joined, tables
from fudgetui.sheets.labels import NOTES, RATED, is_blank, is_common_trait, meaning
from fudgetui.sheets.marking_cells import (
    column_flags,
    is_a_dividing_cell,
    is_a_dividing_row,
    is_a_flag,
    marks_its_entry,
    marks_its_row,
    names_sections,
    with_column_marks_moved,
    with_header_marked,
    with_mark_moved,
    with_sections_marked,
)
from fudgetui.sheets.secret_marks import is_marked
from fudgetui.sheets.sheet import ARMS, LISTS, Block, cell, stray, title
from fudgetui.sheets.vocabulary import Vocabulary, integer

_ADVICE = "write Trait in the first cell if each row is a trait"
_LEVEL = re.compile("level|rating|rank|value", re.IGNORECASE)
_ROW_NUMBERS = ("#", "id", "no", "no.", "nr", "index", "row", "total", "cost")
_NOT_NAMES = ("total", "totals", "sum", "average", "mean", "pc", "npc", "notes", "remarks", "comments")
# A column that holds the number for the skill, weapon or armour named in the column before it.
_COMPANION = re.compile(r"(?:\w+ )?(odf|ddf|damage|dmg|bonus|level|rating|value)(?: ?[0-9]+)?")


def table_blocks(rows: list[Cells], delimiter: str, vocabulary: Vocabulary) -> Iterator[Block]:
    start = header_index(rows, vocabulary) or 0
    for row in rows[:start]:
        yield stray(row[0].place, joined(row), "stands above the header and is taken for a title")
    covered = any(row[0].text and is_a_dividing_row(row) for row in rows[:start])
    for table in tables(with_header_marked(rows, start)[start:], delimiter):
        for block in _table(with_sections_marked(table), vocabulary):
            yield replace(block, secret=True) if covered and block.kind == "title" else block
        covered |= is_a_dividing_row(table[-1])


def _table(rows: list[Cells], vocabulary: Vocabulary) -> Iterator[Block]:
    senses = [meaning(each.text) for each in rows[0]]
    name = senses.index("name") if "name" in senses else 0
    traits = [index for index, sense in enumerate(senses) if sense in RATED]
    levels = [index for index, each in enumerate(rows[0]) if _LEVEL.fullmatch(each.text)]
    if "name" in senses and len(traits) == len(levels) == 1 and traits < levels:
        return _long(rows, (name, traits[0], levels[0]))
    if "name" not in senses and len(traits) == 1 and fold(rows[0][traits[0]].text) == "trait":
        rows = _moved_first(rows, traits[0])
    elif name and _by_column(turned := _moved_first(rows, name), vocabulary):
        rows, name = turned, 0
    if by_column := name == 0 and _by_column(rows, vocabulary):
        rows = [list(column) for column in zip(*_with_traits_marked(rows), strict=True)]
    remark = f"each row is taken for a character; {_ADVICE}" if by_column is None else ""
    return _wide(rows, name, vocabulary, remark)


def _with_traits_marked(rows: list[Cells]) -> list[Cells]:
    """Where each row is a trait. A mark under a character's name is a value like any other."""
    header = [each.text for each in rows[0]]
    remarks = (
        at
        for at, label in enumerate(header)
        if not label or is_a_flag(label) or names_sections(label) or meaning(label) in NOTES
    )
    beside = sorted({0, *remarks})
    marked = [list(row) for row in rows]
    for row in marked[1:]:
        texts = with_mark_moved([header[at] for at in beside], [row[at].text for at in beside])
        for at, text in zip(beside, texts, strict=True):
            row[at] = row[at]._replace(text=text)
    return marked


def _moved_first(rows: list[Cells], column: int) -> list[Cells]:
    return [[row[column], *row[:column], *row[column + 1 :]] for row in rows]


def _by_column(rows: list[Cells], vocabulary: Vocabulary) -> bool | None:
    """Whether the first column, rather than the first row, names the traits. None if nothing shows it."""
    across, down = (
        sum(bool(meaning(c.text) or is_common_trait(c.text) or vocabulary.keyword(c.text)) for c in side)
        for side in (rows[0][1:], [row[0] for row in rows[1:]])
    )
    if (headed := meaning(rows[0][0].text) in RATED) or across != down:
        return headed or down > across
    if not rows[0][0].text:
        fix = f"To settle it, {_ADVICE}, or Name if each row is a character"
        raise Ambiguous(f"{rows[0][0].place}: the characters could be the rows or the columns. {fix}.")
    return None


def _wide(rows: list[Cells], name: int, vocabulary: Vocabulary, remark: str) -> Iterator[Block]:
    header, *records = rows
    labels = [" ".join(each.text.split()).rstrip(":") for each in header]
    columns = [[record[index].text for record in records] for index in range(len(labels))]
    quantities = [_is_quantity(*each, vocabulary) for each in zip(labels, columns, strict=True)]
    # A label with no values, such as Attributes, heads those that follow it.
    heads = [meaning(label) in RATED and not any(columns[index]) for index, label in enumerate(labels)]
    dividers = (at for at, column in enumerate(zip(*rows, strict=True)) if _divides(column))
    first_secret, covered = next(dividers, len(labels)), False
    filled = list(_with_columns_marked(labels, filter(joined, records)))
    for record in filled:
        own = record[name]
        if is_a_dividing_row(record) and record is not filled[-1]:
            covered = True
            continue
        named = own.text and fold(own.text[:20]) not in _NOT_NAMES and not own.text.startswith("#")
        if joined(record) == own.text and is_a_flag(own.text):
            continue
        if not named or joined(record) == own.text:
            yield stray(own.place, joined(record), "is not a character with a name and stats")
            continue
        yield replace(title(own.place, own.text, remark=remark), secret=covered)
        remark = ""
        for index, (label, value) in enumerate(zip(labels, _paired(labels, record), strict=True)):
            if heads[index]:
                yield Block("heading", value.place, label, label)
            elif index == name or is_blank(value.text):
                continue
            elif not label or quantities[index] or re.fullmatch(r"\([0-9.,]+\)", value.text):
                reason = "looks like a quantity, not a level" if label else "has no heading"
                yield stray(value.place, f"{label}: {value.text}".lstrip(": "), reason)
            else:
                is_after = index > first_secret
                why = f"this is secret, since it comes after “{labels[first_secret]}”" if is_after else ""
                yield replace(cell(value.place, label, value.text), secret=is_after, remark=why)


def _with_columns_marked(labels: list[str], records: Iterable[Cells]) -> Iterator[Cells]:
    flags = column_flags(labels)
    for record in records:
        texts = with_column_marks_moved(flags, [each.text for each in record])
        yield [each._replace(text=text) for each, text in zip(record, texts, strict=True)]


def _divides(column: Sequence[Cell]) -> bool:
    """Whether it has a mark and no values. A merged cell may repeat the mark."""
    heading, *values = (each.text for each in column)
    return is_a_dividing_cell(heading) and all(is_blank(each) or each == heading for each in values)


def _paired(labels: list[str], record: Cells) -> Cells:
    """The record, with `Sword` and `+3` under Weapon and Damage made one cell."""
    cells = list(record)
    for index, label in enumerate(labels[1:]):
        first, second = cells[index : index + 2]
        companion = _COMPANION.fullmatch(fold(label[:40]))
        sense = meaning(labels[index]) if companion and first.text else None
        if companion and sense in (*RATED, *ARMS) and not is_blank(second.text):
            factor = companion[1] if companion[1] in ("odf", "ddf") else ""
            value = f"{first.text} ({f'{factor} {second.text}'.strip()})"
            cells[index : index + 2] = Cell(first.line, value), Cell(second.line, "")
    return cells


def _is_quantity(label: str, values: list[str], vocabulary: Vocabulary) -> bool:
    """Where one character has 120 of something, another's 3 is no level either."""
    known = meaning(label) or vocabulary.keyword(label) or is_common_trait(label)
    worded = any(vocabulary.named_level(value) is not None for value in values)
    beyond = any(integer(value) is not None and vocabulary.level(value) is None for value in values)
    return not (known or worded) and (beyond or fold(label[:20]) in _ROW_NUMBERS)


def _long(rows: list[Cells], columns: tuple[int, int, int]) -> Iterator[Block]:
    """A trait to a row. A row without a name belongs to the character above it."""
    header, *records = rows
    characters: dict[str, list[Block]] = {}
    blocks, covered = None, False
    for record in records:
        name, trait, level = (record[index] for index in columns)
        if is_a_dividing_row(record):
            covered = True
            continue
        if name.text:
            blocks = characters.setdefault(fold(name.text), [title(name.place, name.text)])
        if blocks is None:
            yield stray(name.place, joined(record), "is not part of any character")
            continue
        category, own = header[columns[1]].text, []
        secret = covered or any(is_marked(each.text) for each in (trait, level))
        for index, value in enumerate(record):
            if index in columns or not value.text:
                continue
            if meaning(value.text) in (*LISTS, *RATED):
                category = value.text
            elif trait.text and marks_its_entry(header[index].text, value.text):
                secret = True
            else:
                secret |= bool(trait.text) and marks_its_row(header[index].text, value.text)
                own.append(cell(value.place, header[index].text, value.text))
        if meaning(category) in LISTS or not level.text:
            own.append(cell(trait.place, category, f"{trait.text} {level.text}".strip()))
        else:
            own += (
                Block("heading", trait.place, category, category),
                cell(trait.place, trait.text, level.text),
            )
        blocks += (replace(each, secret=secret and each.kind != "heading") for each in own)
    yield from (block for blocks in characters.values() for block in blocks)
