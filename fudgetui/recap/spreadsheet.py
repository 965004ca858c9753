"""A row for each roll, as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

from fudge_rules.core.calendar import day_of, time_of
from fudge_rules.core.modifiers import total
from fudge_rules.engine.text import fold
from fudgetui.recap.passages import Passage, passages_of
from fudgetui.recap.rolls import Roll
from fudgetui.recap.selection import Moment, Selection

Cell = str | int | None

COLUMNS = (
    "entry", "session", "day", "time", "who", "purpose", "trait", "level", "modifiers", "modifier_total",
    "faces", "natural", "result", "result_name", "against", "secret", "log",
)  # fmt: skip
_GM_ONLY = ("entry", "level", "modifiers", "modifier_total", "secret")


def write_spreadsheet(selection: Selection) -> Iterator[str]:
    columns = [column for column in COLUMNS if selection.audience == "gm" or column not in _GM_ONLY]
    yield _line(columns)
    for moment in selection.moments():
        for passage in passages_of(selection, moment):
            for roll in passage.rolls:
                cells = _cells(moment, passage, roll)
                yield _line(cells[column] for column in columns)


def _cells(moment: Moment, passage: Passage, roll: Roll) -> dict[str, Cell]:
    return {
        "entry": moment.step.origin,
        "session": moment.step.session,
        "day": day_of(roll.at),
        "time": time_of(roll.at, seconds=True),
        "who": roll.who,
        "purpose": roll.purpose,
        "trait": roll.trait,
        "level": roll.base.level if roll.base else None,
        "modifiers": ", ".join(f"{modifier.name} {modifier.amount:+}" for modifier in roll.modifiers),
        "modifier_total": total(roll.modifiers) if roll.base else None,
        "faces": roll.faces,
        "natural": roll.natural,
        "result": roll.result.level,
        "result_name": "" if roll.throws and not roll.dice else roll.result.name,
        "against": roll.against.level if roll.against else None,
        "secret": "yes" if passage.line.secret else "",
        "log": passage.line.text,
    }


def _line(cells: Iterable[Cell]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_as_text, cells))
    return line.getvalue()


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula. The apostrophe tells it not to."""
    return f"'{cell}" if isinstance(cell, str) and fold(cell).startswith(tuple("=+-@")) else cell
