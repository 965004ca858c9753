"""A spreadsheet with a character to a row, to a column, or to several rows of trait and level."""

import re
from collections.abc import Iterator

from fudge_rules.engine.refusals import Ambiguous
from fudge_rules.engine.text import fold
from fudgetui.sheets.draft import SheetDraft
from fudgetui.sheets.fields import read_field, read_value
from fudgetui.sheets.grid import Cell, Row, joined, tables
from fudgetui.sheets.items import ARMS
from fudgetui.sheets.labels import LISTS, is_blank, is_common_trait, is_level_heading, meaning
from fudgetui.sheets.report import Remarks, check_count
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary, integer

_ROW_NUMBERS = ("#", "id", "no", "no.", "nr", "index", "row", "total", "cost")
_NOT_NAMES = ("total", "totals", "sum", "average", "mean", "pc", "npc", "notes", "remarks", "comments")
# A column that holds the number for the skill, weapon or armour named in the column before it.
_COMPANION = re.compile(r"(?:\w+ )?(odf|ddf|damage|dmg|bonus|level|rating|value)(?: ?[0-9]+)?")


def read_csv(text: str, delimiter: str, vocabulary: Vocabulary, report: Remarks) -> list[Sheet]:
    sheets: list[Sheet] = []
    for table in tables(text, delimiter, vocabulary, report):
        for draft in _read_table(table, vocabulary, report):
            check_count(len(sheets) + 1, draft.place)
            sheets.append(draft.finish())
    return sheets


def _read_table(rows: list[Row], vocabulary: Vocabulary, report: Remarks) -> Iterator[SheetDraft]:
    header = rows[0]
    names, traits = (_columns(header, sense) for sense in ("name", "traits"))
    levels = [index for index, cell in enumerate(header) if is_level_heading(cell.text)]
    if names and len(traits) == len(levels) == 1 and traits < levels:
        return _read_long(rows, (names[0], traits[0], levels[0]), vocabulary, report)
    if not names and len(traits) == 1 and fold(header[traits[0]].text) == "trait":
        rows = [[row[traits[0]], *row[: traits[0]], *row[traits[0] + 1 :]] for row in rows]
    name = names[0] if names else 0
    if name == 0 and _by_column(rows, vocabulary, report):
        rows = [list(column) for column in zip(*rows, strict=True)]
    return _read_wide(rows, name, vocabulary, report)


def _columns(header: Row, sense: str) -> list[int]:
    return [index for index, cell in enumerate(header) if meaning(cell.text) == sense]


def _by_column(rows: list[Row], vocabulary: Vocabulary, report: Remarks) -> bool:
    """Whether the first column, rather than the first row, names the traits."""

    def known(cells: Row) -> int:
        texts = [cell.text for cell in cells]
        return sum(bool(meaning(text) or is_common_trait(text) or vocabulary.keyword(text)) for text in texts)

    corner = rows[0][0]
    if meaning(corner.text) == "traits":
        return True
    across, down = known(rows[0][1:]), known([row[0] for row in rows[1:]])
    if across != down:
        return down > across
    advice = "write Trait in the first cell if each row is a trait"
    if not corner.text:
        raise Ambiguous(
            f"{corner.place}: the characters could be the rows or the columns. To settle it, {advice}, "
            "or Name if each row is a character."
        )
    report.warn(corner.place, f"each row is taken for a character; {advice}")
    return False


def _read_wide(rows: list[Row], name: int, vocabulary: Vocabulary, report: Remarks) -> Iterator[SheetDraft]:
    header, *records = rows
    labels = [" ".join(cell.text.split()).rstrip(":") for cell in header]
    quantities = [
        _is_quantity(label, [record[index].text for record in records], vocabulary)
        for index, label in enumerate(labels)
    ]
    for record in records:
        title = record[name]
        named = title.text and fold(title.text[:20]) not in _NOT_NAMES and not title.text.startswith("#")
        if not named or joined(record) == title.text:
            if joined(record):
                report.skip(title.place, joined(record), "is not a character with a name and stats")
            continue
        draft = SheetDraft(" ".join(title.text.split()), title.place, vocabulary, report)
        for index, cell in enumerate(_paired(labels, record)):
            if index == name or is_blank(cell.text):
                continue
            if not labels[index]:
                report.skip(cell.place, cell.text, "has no heading")
            elif quantities[index]:
                report.skip(cell.place, f"{labels[index]}: {cell.text}", "looks like a quantity, not a level")
            else:
                read_field(draft, cell.place, labels[index], cell.text)
        yield draft


def _paired(labels: list[str], record: Row) -> Row:
    """The record, with `Sword` and `+3` under Weapon and Damage made one cell."""
    cells = list(record)
    for index, label in enumerate(labels[1:]):
        first, second = cells[index : index + 2]
        companion = _COMPANION.fullmatch(fold(label[:40]))
        sense = meaning(labels[index]) if companion and first.text else None
        if companion and sense in ("traits", *ARMS) and not is_blank(second.text):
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


def _read_long(
    rows: list[Row], columns: tuple[int, int, int], vocabulary: Vocabulary, report: Remarks
) -> Iterator[SheetDraft]:
    """A trait to a row. A row without a name belongs to the character above it."""
    header, *records = rows
    drafts: dict[str, SheetDraft] = {}
    draft = None
    for record in records:
        name, trait, level = (record[index] for index in columns)
        if name.text:
            draft = drafts.setdefault(fold(name.text), SheetDraft(name.text, name.place, vocabulary, report))
            check_count(len(drafts), name.place)
        if draft is None:
            report.skip(name.place, joined(record), "is not part of any character")
            continue
        category = None
        for index, cell in enumerate(record):
            if index not in columns and meaning(cell.text) in (*LISTS, "traits"):
                category = meaning(cell.text)
            elif index not in columns:
                read_field(draft, cell.place, header[index].text, cell.text)
        if category and category in LISTS:
            read_value(draft, trait.place, category, f"{trait.text} {level.text}".strip())
        elif level.text:
            read_field(draft, trait.place, trait.text, level.text)
        elif trait.text:
            read_value(draft, trait.place, "traits", trait.text)
    yield from drafts.values()
