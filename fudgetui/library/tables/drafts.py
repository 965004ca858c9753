"""A table as it is written, before its dice and its name are settled."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate
from math import lcm

from fudge_rules.core.rolls.plain_dice import MAX_SIDES
from fudgetui.library.tables.ranges import Ranges, ends, ranges_in


@dataclass
class Row:
    line: int
    # Its numbers as they are written. Empty in a table of equally likely rows.
    label: str
    cells: list[str]
    # In a two-way grid, the rows of the second roll.
    across: "list[Row]" = field(default_factory=list)
    # The words of a row above it that only divides the table.
    divider: str = ""

    @property
    def ranges(self) -> Ranges:
        return ranges_in(self.label)


@dataclass
class TableDraft:
    line: int
    rows: list[Row]
    columns: list[str] = field(default_factory=list)
    # The header of its column of ranges, which may name dice.
    header: str = ""
    # What tells it from others under the same heading.
    qualifier: str = ""
    # Whether its own layout shows that it is a random table, and whether that shows it to be none.
    certain: bool = False
    unlikely: bool = False
    is_list: bool = False
    # Plain lines with no marks, which are a table only if dice or a block id say so.
    lines_only: bool = False
    flaw: str = ""
    # The line just above it, and all the text between it and the table or heading before.
    caption: str = ""
    lead: str = ""
    # A better name than its caption, if there is one: the words in bold, or a title above the caption.
    title: str = ""
    block_ids: list[str] = field(default_factory=list)
    last_line: int = 0

    @property
    def numbered(self) -> bool:
        return any(row.label for row in self.rows)

    @property
    def ranges(self) -> list[Ranges]:
        return [row.ranges for row in self.rows]


def parted_at_restarts(draft: TableDraft) -> Iterator[TableDraft]:
    """Where the numbers begin again, another table begins."""
    parts: list[list[Row]] = [[]]
    for row in draft.rows:
        part = parts[-1]
        if part[1:] and row.ranges and part[0].ranges and ends([row.ranges])[0] == ends([part[0].ranges])[0]:
            parts.append(part := [])
        part.append(row)
    # A single stray row is an overlap.
    if not parts[1:] or not parts[-1][1:]:
        yield draft
        return
    for part in parts:
        yield replace(draft, line=part[0].line, rows=part, qualifier=part[0].divider or draft.qualifier)


def weighted(draft: TableDraft, weights: list[str], *, percent: bool) -> TableDraft:
    """With ranges as wide as the weights. Percentages that come to less than 100 leave a gap."""
    shares = [Fraction(each.strip("% ").replace(",", ".")) for each in weights]
    total = sum(shares)
    if percent and total > 100:
        flaw = f"Its percentages come to {float(total):g}. Make them come to 100."
        return replace(draft, flaw=flaw, certain=True)
    scale = lcm(*(share.denominator for share in shares))
    sides = int((100 if percent else total) * scale)
    if not 2 <= sides <= MAX_SIDES:
        flaw = f"Its chances would take a die of {sides:,} sides, and the limit is {MAX_SIDES:,}. Round them."
        return replace(draft, flaw=flaw, certain=True)
    rows = [
        replace(row, label=f"{(top - share) * scale + 1}-{top * scale}")
        for row, share, top in zip(draft.rows, shares, accumulate(shares), strict=True)
        if share
    ]
    return replace(draft, rows=rows, header=f"d{sides:04}", certain=True)
