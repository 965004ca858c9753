"""A cell that makes its row secret: `yes` under Secret, `no` under Known, or `GM only` anywhere."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from fudge_rules.engine.text import fold
from fudgetui.language.hints import hints_at_secrecy
from fudgetui.language.marks import beside_secrecy, is_a_switch_for_secrecy, says_only_secret
from fudgetui.sheets.fields import NO, YES
from fudgetui.sheets.grid import Cells, heads_levels
from fudgetui.sheets.labels import NOTES, is_blank, meaning
from fudgetui.sheets.markup import NumberedLine
from fudgetui.sheets.secret_marks import says_hidden


def is_a_flag(label: str) -> bool:
    """True of a label or a key such as `Secret` or `visible`."""
    return says_only_secret(label) or says_hidden(label, "no")


def marks_its_entry(label: str, value: str) -> bool:
    if fold(value) in YES:
        return is_a_switch_for_secrecy(label) or says_only_secret(value)
    return says_hidden(label, value) or (fold(value) not in NO and says_only_secret(value))


def marks_its_row(label: str, value: str) -> bool:
    """Where a row is one trait, a cell may go on after its mark: `secret, learned from assassins`."""
    opening = re.split(r"[:,;]| - | (?=skill|trait|gift|fault|power)", value[:80])[0]
    is_hinted = meaning(label) in NOTES and hints_at_secrecy(value)
    return marks_its_entry(label, value) or says_only_secret(opening) or is_hinted


def with_mark_moved(header: Sequence[str], row: Sequence[str]) -> list[str]:
    """Without its flags, and with `(secret)` after its first cell if any of them was set."""
    cells, secret = list(row), False
    for at, (label, value) in enumerate(zip_longest(header[: len(row)], row, fillvalue="")):
        marks = marks_its_entry(label, value)
        secret |= bool(at) and marks_its_row(label, value)
        if at and (marks or (is_a_flag(label) and fold(value) in (*YES, *NO))):
            cells[at] = ""
    if secret and cells[0]:
        cells[0] += " (secret)"
    return cells


def is_a_dividing_cell(text: str) -> bool:
    """With no values beside it, it makes secret all that comes after it. It may only be an empty field."""
    return says_only_secret(text) or (hints_at_secrecy(text[:60]) and len(beside_secrecy(text[:60])) < 3)


def is_a_dividing_row(row: Cells) -> bool:
    texts = [each.text for each in row if not is_blank(each.text)]
    return bool(texts) and all(map(is_a_dividing_cell, texts))


def names_sections(heading: str) -> bool:
    return fold(heading[:20]) in ("section", "category", "group", "part")


def with_sections_marked(rows: list[Cells]) -> list[Cells]:
    """A secret section is named in its first row only, where its cells were merged."""
    marked = [list(row) for row in rows]
    for at in (at for at, heading in enumerate(rows[0]) if names_sections(heading.text)):
        for above, row in pairwise(marked[1:]):
            if not row[at].text and says_only_secret(above[at].text):
                row[at] = row[at]._replace(text=above[at].text)
    return marked


def with_header_marked(rows: list[Cells], start: int) -> list[Cells]:
    """A mark over a column or straight under its heading is that column's, and so is a flag in its row."""
    header, marked = rows[start], set[int]()
    for row in rows[:start]:
        # A merged cell is saved in its first column only.
        texts = [each.text for each in row]
        over: Iterator[str] = accumulate(texts, lambda left, own: own or left)
        spread = [*over, *[row[-1].text] * (len(header) - len(row))]
        first = None if any(texts[1:]) else texts[0]
        marked |= {at for at, text in enumerate(spread) if text != first and is_a_dividing_cell(text)}
    flags = [row for row in rows[start + 1 :] if _only_flags_columns(row)]
    for row in flags:
        marked |= {at for at, each in enumerate(row) if at and marks_its_entry(row[0].text, each.text)}
    header = [
        each._replace(text=f"{each.text} (secret)") if at in marked and _takes_a_mark(each.text) else each
        for at, each in enumerate(header)
    ]
    return [*rows[:start], header, *rows[start + 1 :]]


def _takes_a_mark(heading: str) -> bool:
    return bool(heading) and meaning(heading) not in ("name", "kind") and not is_a_flag(heading)


def _only_flags_columns(row: Cells) -> bool:
    values = (each.text for each in row[1:] if each.text)
    is_labelled_so = not row[0].text or (is_a_flag(row[0].text) and not is_a_dividing_row(row))
    return is_labelled_so and all(is_a_flag(text) or fold(text) in (*YES, *NO) for text in values)


class ColumnFlag(NamedTuple):
    """A column such as `Fault is secret` or `Fault known?`, which is about the cell under Fault."""

    at: int
    about: int
    label: str


def column_flags(header: Sequence[str]) -> list[ColumnFlag]:
    places, flags = {fold(label): at for at, label in enumerate(header)}, []
    for at, words in enumerate(fold(label[:60]).split() for label in header):
        for cut in range(1, len(words)):
            about, label = " ".join(words[:cut]), " ".join(words[cut:]).strip("(?)")
            if about in places and is_a_flag(label):
                flags.append(ColumnFlag(at, places[about], label))
    return flags


def with_column_marks_moved(flags: Iterable[ColumnFlag], row: Sequence[str]) -> list[str]:
    cells = list(row)
    for flag in flags:
        cells[flag.at] = ""
        if cells[flag.about] and marks_its_entry(flag.label, row[flag.at]):
            cells[flag.about] += " (secret)"
    return cells


def with_rows_marked(lines: Sequence[NumberedLine]) -> Iterator[NumberedLine]:
    """For the tables in running text, whose cells are parted by tabs or bars."""
    header: list[str] = []
    for number, line in lines:
        is_barred = line.lstrip().startswith("|")
        cells = [
            each.strip() for each in (line.strip().strip("|").split("|") if is_barred else line.split("\t"))
        ]
        header = [] if heads_levels(cells) else header
        marked = with_mark_moved(header, cells) if header and cells[1:] else cells
        if cells[2:] and heads_levels(cells):
            marked = [each for each in cells if not is_a_flag(each)]
        header = (header or cells) if cells[1:] else []
        yield number, line if marked == cells else "\t".join(filter(None, marked))
