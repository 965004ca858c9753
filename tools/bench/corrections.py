"""What storing commands costs on disk, and how long a correction far back takes."""

import time
from collections.abc import Iterator
from pathlib import Path

from fudgetui.store.layout import JOURNAL
from fudgetui.table.table import Table
from tools.bench.campaigns import build
from tools.bench.rows import Comparison, ms

ENTRIES = 1000
BACK = 400
# The same 1,000 entries, as release 0.2 stored them.
FORMAT_2_BYTES = 1199


def entry_size(scratch: Path) -> Comparison:
    build(folder := scratch / "sized", ENTRIES, None)
    size = sum(path.stat().st_size for path in (folder / JOURNAL).iterdir()) / ENTRIES
    return Comparison(
        "An entry on disk", size, "in format 2", FORMAT_2_BYTES, 1.3, unit="{:,.0f} bytes".format
    )


def far_amendment(scratch: Path) -> str:
    """In the campaign that `entry_size` played. A newcomer in place of a note changes every later state."""
    with Table.open(scratch / "sized") as table:
        began = time.process_time()
        started = table.run(f"amend {next(_notes(table))} pc Stranger", quickly=True)
        held = time.process_time() - began
        assert started.later and started.later(lambda done, total: None).write
    whole = time.process_time() - began
    return f"Amending {BACK} entries back takes {ms(whole)}, of which the screen waits for {ms(held)}."


def _notes(table: Table) -> Iterator[int]:
    return (n for n in range(ENTRIES - BACK, 0, -1) if table.log[n].typed.startswith("note"))
