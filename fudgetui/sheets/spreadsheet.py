"""A spreadsheet with a character to a row, to a column, or to several rows of trait and level."""

import re
from collections.abc import Iterator

from fudge_rules.engine.refusals import Ambiguous
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import quoted
from fudgetui.sheets.grid import Cell, Cells, header_index, joined, tables
from fudgetui.sheets.labels import is_blank, is_common_trait, is_level_heading, meaning
from fudgetui.sheets.sheet import ARMS, LISTS, Block, cell, stray
from fudgetui.sheets.vocabulary import Vocabulary, integer

_TRAITS = ("attributes", "traits")
_ADVICE = "write Trait in the first cell if each row is a trait"
_ROW_NUMBERS = ("#", "id", "no", "no.", "nr", "index", "row", "total", "cost")
_NOT_NAMES = ("total", "totals", "sum", "average", "mean", "pc", "npc", "notes", "remarks", "comments")
# A column that holds the number for the skill, weapon or armour named in the column before it.
_COMPANION = re.compile(r"(?:\w+ )?(odf|ddf|damage|dmg|bonus|level|rating|value)(?: ?[0-9]+)?")


def table_blocks(rows: list[Cells], delimiter: str, vocabulary: Vocabulary) -> Iterator[Block]:
    start = header_index(rows, vocabulary) or 0
    for row in rows[:start]:
        yield stray(row[0].place, joined(row), "stands above the header and is taken for a title")
    for table in tables(rows[start:], delimiter):
        yield from _table(table, vocabulary)


def _title(name: Cell, remark: str = "") -> Block:
    text = " ".join(name.text.split())
    return Block("title", name.place, text, quoted(text), remark=remark)


def _table(rows: list[Cells], vocabulary: Vocabulary) -> Iterator[Block]:
    header = rows[0]
    names, traits = _columns(header, "name"), _columns(header, *_TRAITS)
    levels = [index for index, each in enumerate(header) if is_level_heading(each.text)]
    if names and len(traits) == len(levels) == 1 and traits < levels:
        return _long(rows, (names[0], traits[0], levels[0]))
    if not names and len(traits) == 1 and fold(header[traits[0]].text) == "trait":
        rows = [[row[traits[0]], *row[: traits[0]], *row[traits[0] + 1 :]] for row in rows]
    name = names[0] if names else 0
    by_column = name == 0 and _by_column(rows, vocabulary)
    if by_column:
        rows = [list(column) for column in zip(*rows, strict=True)]
    return _wide(
        rows, name, vocabulary, f"each row is taken for a character; {_ADVICE}" * (by_column is None)
    )


def _columns(header: Cells, *senses: str) -> list[int]:
    return [index for index, each in enumerate(header) if meaning(each.text) in senses]


def _by_column(rows: list[Cells], vocabulary: Vocabulary) -> bool | None:
    """Whether the first column, rather than the first row, names the traits. None if nothing shows it."""

    def known(cells: Cells) -> int:
        texts = [each.text for each in cells]
        return sum(bool(meaning(text) or is_common_trait(text) or vocabulary.keyword(text)) for text in texts)

    corner = rows[0][0]
    if meaning(corner.text) in _TRAITS:
        return True
    across, down = known(rows[0][1:]), known([row[0] for row in rows[1:]])
    if across != down:
        return down > across
    if not corner.text:
        raise Ambiguous(
            f"{corner.place}: the characters could be the rows or the columns. To settle it, {_ADVICE}, "
            "or Name if each row is a character."
        )
    return None


def _wide(rows: list[Cells], name: int, vocabulary: Vocabulary, remark: str) -> Iterator[Block]:
    header, *records = rows
    labels = [" ".join(each.text.split()).rstrip(":") for each in header]
    columns = [[record[index].text for record in records] for index in range(len(labels))]
    quantities = [
        _is_quantity(label, column, vocabulary) for label, column in zip(labels, columns, strict=True)
    ]
    # A label with no values, such as Attributes, heads those that follow it.
    heads = [
        meaning(label) in _TRAITS and not any(column) for label, column in zip(labels, columns, strict=True)
    ]
    for record in records:
        title = record[name]
        named = title.text and fold(title.text[:20]) not in _NOT_NAMES and not title.text.startswith("#")
        if not named or joined(record) == title.text:
            if joined(record):
                yield stray(title.place, joined(record), "is not a character with a name and stats")
            continue
        yield _title(title, remark)
        remark = ""
        for index, (label, value) in enumerate(zip(labels, _paired(labels, record), strict=True)):
            if heads[index]:
                yield Block("heading", value.place, label, label)
            elif index == name or is_blank(value.text):
                continue
            elif not label:
                yield stray(value.place, value.text, "has no heading")
            elif quantities[index]:
                yield stray(value.place, f"{label}: {value.text}", "looks like a quantity, not a level")
            else:
                yield cell(value.place, label, value.text)


def _paired(labels: list[str], record: Cells) -> Cells:
    """The record, with `Sword` and `+3` under Weapon and Damage made one cell."""
    cells = list(record)
    for index, label in enumerate(labels[1:]):
        first, second = cells[index : index + 2]
        companion = _COMPANION.fullmatch(fold(label[:40]))
        sense = meaning(labels[index]) if companion and first.text else None
        if companion and sense in (*_TRAITS, *ARMS) and not is_blank(second.text):
            factor = companion[1] if companion[1] in ("odf", "ddf") else ""
            value = f"{first.text} ({f'{factor} {second.text}'.strip()})"
            cells[index : index + 2] = Cell(first.line, value), Cell(second.line, "")
    return cells


def _is_quantity(label: str, values: list[str], vocabulary: Vocabulary) -> bool:
    """Where one character has 120 of something, another's 3 is no level either."""
    if meaning(label) or vocabulary.keyword(label) or is_common_trait(label):
        return False
    if any(vocabulary.named_level(value) is not None for value in values):
        return False
    beyond = any(integer(value) is not None and vocabulary.level(value) is None for value in values)
    return beyond or fold(label[:20]) in _ROW_NUMBERS


def _long(rows: list[Cells], columns: tuple[int, int, int]) -> Iterator[Block]:
    """A trait to a row. A row without a name belongs to the character above it."""
    header, *records = rows
    characters: dict[str, list[Block]] = {}
    blocks = None
    for record in records:
        name, trait, level = (record[index] for index in columns)
        if name.text:
            blocks = characters.setdefault(fold(name.text), [_title(name)])
        if blocks is None:
            yield stray(name.place, joined(record), "is not part of any character")
            continue
        category = header[columns[1]].text
        for index, value in enumerate(record):
            if index not in columns and meaning(value.text) in (*LISTS, *_TRAITS):
                category = value.text
            elif index not in columns and value.text:
                blocks.append(cell(value.place, header[index].text, value.text))
        if meaning(category) in LISTS or not level.text:
            blocks.append(cell(trait.place, category, f"{trait.text} {level.text}".strip()))
        else:
            blocks += (
                Block("heading", trait.place, category, category),
                cell(trait.place, trait.text, level.text),
            )
    yield from (block for blocks in characters.values() for block in blocks)
