"""A random table, from a Markdown table whose first cell is dice or from a list."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from fudge_rules.core.levels import STANDARD_NAMES, TERRIBLE
from fudge_rules.core.prep.random_tables import RandomTable, TableRow
from fudge_rules.core.rolls.plain_dice import FORMULA, MAX_SIDES, Formula, totals
from fudge_rules.engine.dice import Dice
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Scope
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.text import fold, listed, shortened
from fudge_rules.engine.words import Phrase
from fudgetui.library.sections import Grid, NoteSection, plain

_DICE = re.compile(
    r"(?:dice|die|roll)?[ :(]*([0-9]* ?d ?(?:f|%|[0-9]+)(?: ?[+-] ?[0-9d]+)*)\)?(?: roll| result)?"
)
_LADDER = {fold(name): level for level, name in enumerate(STANDARD_NAMES, TERRIBLE)}
_VALUE = rf"([+-]?[0-9]{{1,6}}|{'|'.join(_LADDER)})"
_BETWEEN = re.compile(rf"{_VALUE}(?: ?(?:-|—|to|\.\.+) ?{_VALUE})?")
_FROM = re.compile(rf"(?:>=|≥) ?{_VALUE}|{_VALUE}(?: ?\+| (?:or|and) (?:more|higher|above|over|up|better))")
_UP_TO = re.compile(rf"(?:<=|≤|up to) ?{_VALUE}|{_VALUE}(?:-| (?:or|and) (?:less|lower|below|under|worse))")
_PAST = re.compile(rf"([<>]) ?{_VALUE}")
_RANGED = re.compile(r"(([0-9]{1,4})(?: ?[-–] ?([0-9]{1,4}))?)[.:)]? (.+)")
_TASK = re.compile(r"\[.\] ")

Span = tuple[int | None, int | None]
# A line of the file, and what is wrong there.
Flaw = tuple[int, str]


def tables_in(game: Game, section: NoteSection, file: str) -> Iterator[RandomTable | Flaw]:
    for grid in section.grids:
        line, header = grid[0]
        empty = RandomTable(section.heading, file, line, section.prose, (), ())
        if found := _DICE.fullmatch(_bare(header[0])):
            yield from _table(game, empty, found[1], _in_one_column(grid))
        elif _bare(header[0]) in ("roll", "dice", "die"):
            yield replace(
                empty, flaw=f"It does not say which dice. Put d6, 4dF or the like for “{header[0]}”."
            )
    items = section.items
    if not section.mixed and 1 < len(items) <= MAX_SIDES and not any(map(_TASK.match, items)):
        yield from _list(game, RandomTable(section.heading, file, section.line, "", (), (), True), items)


def _list(game: Game, empty: RandomTable, items: list[str]) -> Iterator[RandomTable | Flaw]:
    """Each item is as likely as any other, unless they begin with ranges that run on from 1."""
    ranged = [found for item in items if (found := _RANGED.fullmatch(plain(item)))]
    spans = [(int(found[2]), int(found[3] or found[2]) or 100) for found in ranged]
    run_on = [low for low, _ in spans] == [1, *(high + 1 for _, high in spans[:-1])]
    if run_on and len(spans) == len(items) < spans[-1][1]:
        grid = [(empty.line, [found[1], found[4]]) for found in ranged]
        yield from _table(game, empty, f"d{spans[-1][1]}", [(empty.line, ["", ""]), *grid])
        return
    rows = tuple(TableRow(((face, face),), plain(item) or "nothing") for face, item in enumerate(items, 1))
    yield replace(empty, dice=((1, Dice(1, len(items))),), rows=rows)


def _in_one_column(grid: Grid) -> Grid:
    """A long table is often set in halves side by side, each under the same headings."""
    header = [_bare(cell) for cell in grid[0][1]]
    width = (header[1:] + header).index(header[0]) + 1
    if header != header[:width] * (len(header) // width):
        return grid
    halves = ((line, row[at : at + width]) for at in range(0, len(header), width) for line, row in grid[1:])
    return [(grid[0][0], grid[0][1][:width]), *halves]


def _table(game: Game, empty: RandomTable, formula: str, grid: Grid) -> Iterator[RandomTable | Flaw]:
    try:
        reading = FORMULA.read(Phrase.of(formula.replace(" ", "")), Scope(game))
        if reading is None:
            raise Malformed(f"“{formula}” is not {FORMULA.noun}.")
        totals(dice := reading.value)
    except Refusal as refusal:
        yield replace(empty, flaw=refusal.reason)
        return
    rows = list(_rows(grid, dice))
    if flaws := [row for row in rows if not isinstance(row, TableRow)]:
        yield replace(empty, line=flaws[0][0], flaw=flaws[0][1])
        yield from flaws[1:]
        return
    table = replace(empty, dice=dice, rows=tuple(row for row in rows if isinstance(row, TableRow)))
    yield table
    yield from ((table.line, flaw) for flaw in _gaps_and_overlaps(table))


def _bare(cell: str) -> str:
    return fold(plain(cell).strip("`"))


def _rows(grid: Grid, dice: Formula) -> Iterator[TableRow | Flaw]:
    labels = [plain(cell) for cell in grid[0][1][1:]]
    for line, (first, *rest) in grid[1:]:
        cells = [(label, plain(cell)) for label, cell in zip(labels, rest, strict=False) if cell]
        if not first and not cells:
            continue
        text = "; ".join(f"{label}: {cell}" if label and labels[1:] else cell for label, cell in cells)
        try:
            parts = re.split(r" ?[,/] ?| or (?=[-+0-9])", _bare(first))
            yield TableRow(tuple(span for part in parts for span in _spans(part, dice)), text or "nothing")
        except Malformed as refusal:
            yield line, refusal.reason


def _spans(text: str, dice: Formula) -> list[Span]:
    """A table that counts from 00 has the dice's highest result in its first row."""
    if (found := re.fullmatch(r"(0+) ?(?:-|—|to) ?(0*[1-9][0-9]*)", text)) and min(totals(dice)) == 1:
        return [_span(found[1], dice), (1, int(found[2][:6]))]
    return [_span(text, dice)]


def _span(text: str, dice: Formula) -> Span:
    def value(word: str) -> int:
        # Percentile dice show 100 as 00, and a d10 shows 10 as 0.
        highest = max(totals(dice))
        shows_top = (word, highest) in (("00", 100), ("0", 10), ("000", 1000)) and 0 not in totals(dice)
        return highest if shows_top else _LADDER[word] if word in _LADDER else int(word)

    if found := _BETWEEN.fullmatch(text):
        words = sorted((found[1], found[2] or found[1]), key=value)
        # Whatever is past an end of the ladder is still read as that end.
        return None if words[0] == "terrible" else value(words[0]), value(words[1])
    if found := _FROM.fullmatch(text):
        return value(found[1] or found[2]), None
    if found := _UP_TO.fullmatch(text):
        return None, value(found[1] or found[2])
    if found := _PAST.fullmatch(text):
        return (value(found[2]) + 1, None) if found[1] == ">" else (None, value(found[2]) - 1)
    raise Malformed(f"“{shortened(text)}” is no range. Write one such as 3, 1-5, -4 to -2, 6+ or Good.")


def _gaps_and_overlaps(table: RandomTable) -> Iterator[str]:
    covered = {total: sum(row.covers(total) for row in table.rows) for total in totals(table.dice)}
    if gaps := [total for total, rows in covered.items() if not rows]:
        yield f"“{table.name}” has no row for {_runs(gaps)}. Add one, or widen a range."
    if overlaps := [total for total, rows in covered.items() if rows > 1]:
        yield f"“{table.name}” has several rows for {_runs(overlaps)}, and the first counts. Narrow a range."


def _runs(numbers: Iterable[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return listed(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
