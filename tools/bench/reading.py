"""What follows each key of a long line: its completion, and its reading with any offers."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from fudgetui.table.table import Table
from fudgetui.ui.prompt import Prompt
from fudgetui.ui.recall import Recall
from tools.bench.campaigns import TYPED
from tools.bench.rows import Comparison, ms

MISTYPED = ("atack Hero 12 Sword vs Orc 3", "Hero 12 clmbing vs gd", "Hero 12 gives Orc 3 a hard look")


def _afresh(table: Table, work: Callable[[], object]) -> float:
    """The least of three, with nothing remembered of the line."""
    times = []
    for _ in range(3):
        table.take_up_library()
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def _read(table: Table, line: str, *, unfinished: bool) -> None:
    """As `LiveReading` does."""
    table.roles(line)
    if not (table.paraphrase(line) or unfinished):
        table.offers(line)


def after_a_key(folder: Path) -> Iterator[Comparison | str]:
    completions, readings = [], []
    with Table.open(folder, write=False) as table:
        prompt = Prompt(table, Recall())
        for line in (TYPED[: n + 1] for n in range(len(TYPED))):
            prompt.put(line)
            completions.append(_afresh(table, partial(table.complete, line)))
            readings.append(_afresh(table, partial(_read, table, line, unfinished=prompt.is_being_completed)))
        mistyped = [_afresh(table, partial(_read, table, line, unfinished=False)) for line in MISTYPED]
    for which, figure in (("a typical key", median), ("the worst key", max)):
        measure = f"The reading and offers after {which}"
        yield Comparison(measure, figure(readings), "completion", figure(completions), at_most=3)
    yield f"The offers for a mistyped line take from {ms(min(mistyped))} to {ms(max(mistyped))}."
