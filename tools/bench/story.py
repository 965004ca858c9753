"""What it costs to ask about the story of a long campaign."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from fudgetui.memory.mentions import writings
from fudgetui.table.table import Table
from tools.bench.campaigns import run
from tools.bench.costs import _in_turn, _once
from tools.bench.plans import Plan
from tools.bench.rows import Comparison


def questions(plan: Plan, folder: Path, size: int) -> Iterator[Comparison]:
    """Each follows a command, so each has a new entry to read first."""
    with Table.open(folder, seed=1) as table:
        dossiers = table.memory().dossiers(table.game)
        listed = dossiers.index()
        busiest = max(listed, key=lambda each: dossiers.shelves.count(writings(each.key)))
        commands = cycle(("force roll Hero 1 Climbing", "effect Hero 2 Lucky"))

        def command() -> float:
            return _once(partial(run, table, next(commands)))

        asked = ("previously", f"show {busiest.name}")
        timings = (
            timing for line in asked for timing in (command, partial(_once, partial(run, table, line)))
        )
        first, previously, second, dossier = _in_turn(plan, *timings)
    where = f"at {size:,}, with {len(listed)} subjects"
    yield Comparison(f"`previously` {where}", previously, "a command", (first + second) / 2, 3)
    yield Comparison(f"The longest dossier {where}", dossier, "a command", (first + second) / 2, 3)
