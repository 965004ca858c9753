"""Fitting `previously` on a screen."""

from itertools import chain, repeat

from rich.cells import cell_len, chop_cells, set_cell_size

from fudge_rules.engine.records import record
from fudgetui.memory.items import Item, Section
from fudgetui.memory.previously import LAST_TIME, MET, MOST_ITEMS, NEXT, OWED, THREADS, TOLD_ALONE, Previously

HEADING_WIDTH = 11
# The verb that shows what a section leaves out.
_THE_REST = {THREADS: "show threads", OWED: "show debts", MET: "show people", NEXT: "show clock"}
# The rows that each section may have after each round of sharing them out. The story comes first.
_ROUNDS = (
    {LAST_TIME: 2, THREADS: 2, OWED: 2, TOLD_ALONE: 2},
    {LAST_TIME: 4, THREADS: 4, OWED: 5},
    {THREADS: 7, MET: 2, LAST_TIME: 6, TOLD_ALONE: 4},
    {THREADS: 12, LAST_TIME: 9, OWED: 8, NEXT: 2, MET: 3},
)
_MOST_ROWS_OF_AN_ITEM = 3


@record
class Row:
    # Only the first row of a section has its heading.
    heading: str
    text: str

    def __str__(self) -> str:
        return f"{self.heading:<{HEADING_WIDTH}}{self.text}"


def fitted(story: Previously, width: int, height: int) -> list[Row]:
    """At most so many rows, but at least one for each section."""
    room = max(width - HEADING_WIDTH, 30)
    fullest = {section.heading: _rows(section, room, height) for section in story.sections}
    given = dict.fromkeys(fullest, 1)
    evenly = (dict.fromkeys(fullest, most) for most in range(2, height))
    for wants in chain(_ROUNDS, evenly):
        for heading in (heading for heading in wants if heading in given):
            most = min(wants[heading], len(fullest[heading]), given[heading] + height - sum(given.values()))
            given[heading] = max(given[heading], most)
    rows: list[Row] = []
    for section in story.sections:
        texts, most = fullest[section.heading], given[section.heading]
        texts = texts if len(texts) <= most else _rows(section, room, most)
        rows += map(Row, chain([section.heading], repeat("")), texts)
    return rows


def _wrapped(item: Item, width: int, most: int = _MOST_ROWS_OF_AN_ITEM, lead: str = "") -> list[str]:
    text, entry = lead + "(secret) " * item.secret + item.text, f" #{item.entry}" * bool(item.entry)
    rows: list[str] = []
    text = text[: (most + 1) * width]
    while len(rows) < most - 1 and cell_len(text + entry) > width and text.strip():
        fits = chop_cells(text, width + 1)[0]
        space = fits.rfind(" ", width // 4)
        row = fits[:space] if space > 0 else chop_cells(text, width)[0]
        rows.append(row)
        text = f"  {text[len(row) :].lstrip()}"
    return [*rows, cut(text, width - len(entry)) + entry]


def cut(text: str, width: int) -> str:
    """To so many columns of a terminal."""
    return text if cell_len(text) <= width else set_cell_size(text, width - 1).rstrip() + "…"


def _run_together(items: tuple[Item, ...], width: int, most: int, rest: str) -> list[str]:
    """As many as fit on so many rows, and a count of the others."""
    rows: list[str] = []
    for done, item in enumerate(items):
        left = len(items) - done - 1
        more = f" · {left} more{rest and f': {rest}'}" if left else ""
        brief = item.brief or item.marked + f" #{item.entry}" * bool(item.entry)
        if rows and cell_len(f"{rows[-1]} · {brief}{more * (len(rows) == most)}") <= width:
            rows[-1] += f" · {brief}"
        elif len(rows) < most:
            rows.append(cut(brief, width - len(more) * (len(rows) == most - 1)))
        else:
            rows[-1] += f" · {left + 1} more{rest and f': {rest}'}"
            break
    return rows


def _ending(items: tuple[Item, ...], width: int, most: int) -> list[str]:
    """As many of the latest as fit, in the order that they happened."""
    rows: list[str] = []
    for item in items:
        if left := most - len(rows):
            rows[:0] = _wrapped(item, width, min(left, _MOST_ROWS_OF_AN_ITEM if most > 6 else 2))
    return rows


def _rows(section: Section, width: int, most: int) -> list[str]:
    """Each item gets a row before any gets a second, and is whole before any gets its latest note."""
    items, rest = section.items, _THE_REST.get(section.heading, "")
    if section.heading == LAST_TIME:
        return _ending(items, width, most)
    if len(items) > min(most, MOST_ITEMS):
        is_roomy = most > 4 and section.heading != OWED
        alone = min(most, MOST_ITEMS) - 1 if section.heading in (THREADS, TOLD_ALONE) or is_roomy else 0
        rows = [_wrapped(item, width, 1)[0] for item in items[:alone]]
        return rows + _run_together(items[alone:], width, 1 if alone else most, rest)
    spare, blocks = most - len(items), []
    for item in items:
        blocks.append(_wrapped(item, width, min(1 + spare, _MOST_ROWS_OF_AN_ITEM)))
        spare -= len(blocks[-1]) - 1
    for item, block in zip(items, blocks, strict=True):
        if item.latest and spare:
            latest = _wrapped(item.latest, width, min(spare, 2), f"  Noted {item.latest.when}: ")
            block += latest
            spare -= len(latest)
    return [row for block in blocks for row in block]
