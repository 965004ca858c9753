"""The random tables in one grid of cells. A column of ranges is a die, wherever it stands."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from fudge_rules.engine.text import fold
from fudgetui.library.obsidian import plain
from fudgetui.library.tables.dice import cannot_be_rolled, dice_in, fits, implied, without_dice
from fudgetui.library.tables.drafts import Row, TableDraft, parted_at_restarts, weighted
from fudgetui.library.tables.lists import Item, list_drafts, numbered_item
from fudgetui.library.tables.ranges import Ranges, ends, is_wide, ranges_in
from fudgetui.library.words import is_word

MAX_COLUMNS = 100

# Each row's line, and its cells.
Grid = list[tuple[int, list[str]]]

_NOTHING = re.compile(r"[-–—x× ]*|n/a")
_DITTO = re.compile(r'["”〃]|\'\'|ditto|same as above')
_SHARE = re.compile(r"[0-9]{1,4}(?:[.,][0-9]{1,2})? ?%?")
# The two dice of one row: `1-3;4`. In a table for d66, also `3-4` or `3,4`.
_PAIR = re.compile(r"([^;]+);([^;]+)")
_DIGIT_PAIR = re.compile(r"([1-8]) ?[-–,./: ] ?([1-8])")


def grid_drafts(source: Grid) -> Iterator[TableDraft]:
    width = min(max(len(cells) for _, cells in source), MAX_COLUMNS)
    grid = [(line, [*map(plain, _divider_first(cells)), *[""] * width][:width]) for line, cells in source]
    grid = [row for row in grid if any(row[1])]
    if grid[1:] and is_word(next(filter(None, grid[-1][1])), "sum"):
        del grid[-1]
    used = [at for at in range(width) if any(cells[at] for _, cells in grid)]
    grid = [(line, [cells[at] for at in used]) for line, cells in grid]
    starts = [
        at
        for at, (_, cells) in enumerate(grid)
        if not at or _is_header(cells, grid[0][1], grid[at + 1 : at + 3])
    ]
    for start, end in pairwise([*starts, len(grid)]):
        (line, header), *body = grid[start:end]
        if not start and _is_row(header, body, under_blank_header=line != source[0][0]):
            header, body = [""] * len(header), grid[:end]
        if body:
            for draft in _under_header(line, header, body):
                yield from parted_at_restarts(draft)


def _divider_first(cells: list[str]) -> list[str]:
    """A row with nothing but a few words in bold divides the table, whichever cell they are in."""
    filled = list(filter(None, cells))
    return filled if len(filled) == 1 and re.fullmatch(r"\*\*[^*0-9]+\*\*", filled[0]) else cells


def names_a_roll(cell: str) -> bool:
    """True of a header such as `d6`, `Roll` or `Roll (2d6)`."""
    bare = without_dice(cell)
    return is_word(bare, "roll") or cannot_be_rolled(cell) or (bool(dice_in(cell)) and is_word(bare, "empty"))


def _is_header(cells: list[str], first: list[str], below: Grid) -> bool:
    above_ranges = any(ranges_in(row[0].partition(";")[0]) for _, row in below)
    return bool(cells[1:]) and (cells == first or (names_a_roll(cells[0]) and above_ranges))


def _is_row(first: list[str], body: Grid, *, under_blank_header: bool) -> bool:
    """Markdown needs a header, so a table without one has its first row there, or a blank one."""
    if ranges_in(first[0]):
        return not all(map(ranges_in, first)) or not (first[2:] and _is_die([*map(ranges_in, first)]))
    if under_blank_header:
        numbered = any(ranges_in(cell) for _, cells in body for cell in cells)
        return not numbered and not dice_in(first[0])
    return numbered_item(first[0]) is not None


def _under_header(line: int, header: list[str], body: Grid) -> Iterator[TableDraft]:
    if header[2:]:
        header, body = _with_ends_joined(header, body)
    columns = [[cells[at] for _, cells in body] for at in range(len(header))]
    tops = list(map(ranges_in, header))
    if header[2:] and all(tops[1:]) and (_is_die(tops[1:]) or (tops[0] and _is_die(tops))):
        if all(map(ranges_in, columns[0])) and _is_die(tops[1:]):
            yield _two_way(line, header, body)
        else:
            # The ranges run across, and each row is a column of results.
            across = [(line, [cell, *column]) for cell, column in zip(header, columns, strict=True)]
            own = bool(ranges_in(header[0]))
            yield from _under_header(
                line, [""] * len(across[0][1]) if own else across[0][1], across[not own :]
            )
        return
    if header[2:] and all(not ranges_in(row[0]) and _is_wide_die(row[1:]) for _, row in body):
        # Each row is a table, and the results are in the header.
        for number, (name, *labels) in body:
            rows = [Row(number, label, [text]) for label, text in zip(labels, header[1:], strict=True)]
            yield TableDraft(number, [row for row in rows if row.ranges], qualifier=name, certain=True)
    elif (at := _weights(header, columns)) is not None:
        rest = [each for each in range(len(header)) if each != at]
        rows = [Row(number, "", [cells[each] for each in rest]) for number, cells in body]
        percent = "%" in header[at] + columns[at][0] or fold(header[at]) == "percent"
        yield weighted(TableDraft(line, rows, [header[each] for each in rest]), columns[at], percent=percent)
    elif ranged := _range_columns(header, columns):
        for dice, results in _groups(ranged, len(header)):
            yield from _with_ranges(line, header, body, dice, results)
    else:
        yield from _without_ranges(line, header, body)


def ends_by_name(header: list[str]) -> tuple[int, int] | None:
    """The columns that are headed Min and Max, or the like."""
    low, high = (
        [at for at, name in enumerate(header) if is_word(name, end)] for end in ("least", "greatest")
    )
    return (low[0], high[0]) if low and high else None


def _with_ends_joined(header: list[str], body: Grid) -> tuple[list[str], Grid]:
    """Two columns may hold the least and the greatest number of each range. They become one."""
    low, high = (named := ends_by_name(header)) or (0, 1)
    labels = [" to ".join(filter(None, (cells[low], cells[high]))) for _, cells in body]
    spans = [found for label in labels if " to " in label and (found := ranges_in(label))]
    rising = all(ends([one])[1] < ends([other])[0] for one, other in pairwise(spans))
    enough = 2 * len(spans) > len(labels) if named else len(spans) == len(labels)
    if not (enough and rising and (named or any(map(is_wide, spans))) and implied(spans)):
        return header, body
    rest = [at for at in range(len(header)) if at not in (low, high)]
    dice = next(iter(dice_in(f"{header[low]} {header[high]}")), "Roll")
    rows = [
        (line, [label, *(cells[at] for at in rest)])
        for (line, cells), label in zip(body, labels, strict=True)
    ]
    return [dice, *(header[at] for at in rest)], rows


def _is_die(ranges: list[Ranges]) -> bool:
    return bool(ranges) and (dice := implied(ranges)) is not None and fits(ranges, dice)


def _is_wide_die(cells: list[str]) -> bool:
    ranges = [ranges_in(cell) for cell in cells if not _NOTHING.fullmatch(cell)]
    return all(ranges) and any(map(is_wide, ranges)) and _is_die(ranges)


def _same_die(*columns: list[str]) -> bool:
    dice = {implied([*filter(None, map(ranges_in, each))]) for each in columns}
    return all(map(_is_wide_die, columns)) and len(dice) == 1


def _weights(header: list[str], columns: list[list[str]]) -> int | None:
    """The column of shares, if no other holds ranges."""
    for at, (name, cells) in enumerate(zip(header, columns, strict=True)):
        shares = header[1:] and all(map(_SHARE.fullmatch, cells))
        if shares and (
            is_word(without_dice(name), "weight") or (not at and all("%" in cell for cell in cells))
        ):
            others = _range_columns(header, columns)
            return (
                at
                if others in ([], [at]) and not (name == "%" and _is_die([*map(ranges_in, cells)]))
                else None
            )
    return None


def _range_columns(header: list[str], columns: list[list[str]]) -> list[int]:
    found: list[int] = []
    for at, (name, cells) in enumerate(zip(header, columns, strict=True) if header[1:] else ()):
        filled = [cell for cell in cells if not _NOTHING.fullmatch(cell)]
        ranges = [each for cell in filled if (each := ranges_in(cell.partition(";")[0]))]
        mostly = 2 * len(ranges) > len(filled)
        if names_a_roll(name):
            taken = mostly or (not at and bool(filled))
        elif not mostly:
            taken = False
        elif not at or dice_in(name):
            # A first column of prices is no die, if another is headed as one.
            taken = (
                bool(at) or not any(map(names_a_roll, header)) or any(map(is_wide, ranges)) or _is_die(ranges)
            )
        elif found and fold(name) in ("", fold(header[found[0]])) and not _is_die(ranges):
            # The second half of a table that is folded in two.
            taken = (
                at - found[-1] > 1
                and at < len(header) - (not found[0])
                and not set(filled) & set(columns[found[0]])
            )
        else:
            # Numbers that merely stand beside the results seldom fit a die with no overlap.
            rising = all(ends([one])[1] < ends([other])[0] for one, other in pairwise(ranges))
            alike = not found or any(map(is_wide, ranges)) or fold(name) == fold(header[found[0]])
            near_a_die = _is_die(ranges) or (any(map(is_wide, ranges)) and implied(ranges) is not None)
            # A column headed Day counts days, unless a column headed Night has the same die.
            paired = any(_same_die(cells, other) for other in columns if other is not cells)
            taken = rising and alike and near_a_die and (paired or not is_word(name, "counted"))
        found += [at] * taken
    # With nothing else, the last column is the result.
    return found[:-1] if len(found) == len(header) else found


def _groups(ranged: list[int], width: int) -> Iterator[tuple[list[int], list[int]]]:
    """Neighbouring columns of ranges, with the columns of results that they share."""
    parts = [list(part) for _, part in groupby(range(width), ranged.__contains__)]
    dice = [part for part in parts if part[0] in ranged]
    results = [part for part in parts if part[0] not in ranged]
    if len(dice) != len(results):
        return iter([(ranged, [at for part in results for at in part])])
    return zip(dice, results, strict=True)


def _with_ranges(
    line: int, header: list[str], body: Grid, dice: list[int], results: list[int]
) -> Iterator[TableDraft]:
    columns = [header[at] for at in results]
    second = [cells[dice[-1]] for _, cells in body if cells[dice[-1]]]
    if len(dice) == 2 and 2 * len(set(second)) <= len(second):
        # The second die's numbers come round again for each of the first's.
        first, rows = "", []
        for number, cells in body:
            first = cells[dice[0]] or first
            rows.append(Row(number, f"{first};{cells[dice[1]]}", [cells[at] for at in results]))
        yield _paired(TableDraft(line, rows, columns, ";".join(header[at] for at in dice)))
        return
    for at in dice:
        rows = list(_rows(body, at, results, alone=not dice[1:]))
        qualifier = without_dice(header[at]) if dice[1:] else columns[0]
        certain = names_a_roll(header[at]) or bool(dice_in(header[at]))
        # A few levels are more often a character's than a roll's.
        in_levels = all(row.label[:1].isalpha() for row in rows) and len(rows) < 5
        unlikely = (is_word(header[at], "counted") and not dice[1:]) or in_levels
        yield _paired(TableDraft(line, rows, columns, header[at], qualifier, certain, unlikely))


def _rows(body: Grid, at: int, results: list[int], *, alone: bool) -> Iterator[Row]:
    above, divider = None, ""
    for line, cells in body:
        label, texts = cells[at], [cells[each] for each in results]
        if _NOTHING.fullmatch(label) and (label or not alone):
            continue
        if not any(texts) and not ranges_in(label):
            divider = label
        elif not label and above:
            # A long row goes on under an empty cell.
            above.cells = [" ".join(filter(None, pair)) for pair in zip(above.cells, texts, strict=True)]
        elif not label:
            divider = " ".join(filter(None, texts))
        else:
            if above:
                texts = [was if _DITTO.fullmatch(t) else t for was, t in zip(above.cells, texts, strict=True)]
            yield (above := Row(line, label, texts, divider=divider))
            divider = ""


def _paired(draft: TableDraft) -> TableDraft:
    """If each label names two dice, a row for each result of the first, with the second's across it."""
    labels = [row.label for row in draft.rows]
    pairs = list(map(_PAIR.fullmatch, labels))
    if not all(pairs) and len(labels) >= 16:
        pairs = list(map(_DIGIT_PAIR.fullmatch, labels))
    if not pairs or not all(pairs):
        return draft
    rows: dict[str, Row] = {}
    for row, pair in zip(draft.rows, filter(None, pairs), strict=True):
        rows.setdefault(pair[1].strip(), Row(row.line, pair[1], [])).across.append(
            replace(row, label=pair[2])
        )
    return replace(draft, rows=list(rows.values()), certain=True)


def _two_way(line: int, header: list[str], body: Grid) -> TableDraft:
    rows = [
        Row(
            number,
            first,
            [],
            [Row(number, label, [cell]) for label, cell in zip(header[1:], cells, strict=True)],
        )
        for number, (first, *cells) in body
    ]
    return TableDraft(
        line, rows, [""], header[0], "", bool(dice_in(header[0])), is_word(header[0], "counted")
    )


def _without_ranges(line: int, header: list[str], body: Grid) -> Iterator[TableDraft]:
    columns = [[Item(number, cells[at]) for number, cells in body if cells[at]] for at in range(len(header))]
    filled = [(name, items) for name, items in zip(header, columns, strict=True) if items]
    # Each cell may have its own number, or each column its own die.
    numbered = all(numbered_item(item.text) for _, items in filled for item in items)
    if numbered or (filled[1:] and all(dice_in(name) for name, _ in filled)):
        for name, items in filled:
            for draft in list_drafts(items):
                yield replace(draft, line=line, header=name, qualifier=without_dice(name), is_list=False)
        return
    used = [at for at, items in enumerate(columns) if items]
    rows = [Row(number, "", [cells[at] for at in used]) for number, cells in body]
    names = [without_dice(name) for name, _ in filled]
    dice = header[0] if dice_in(header[0]) else ""
    yield TableDraft(line, rows, names, dice, names[0], certain=bool(dice) or not names[1:])
