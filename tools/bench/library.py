"""Opening a large library, with and without what an earlier opening kept."""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from fudgetui.store.places import state_folder
from fudgetui.table.table import Table
from tools.bench.campaigns import NOTES
from tools.bench.rows import Comparison


def forget_what_was_read() -> None:
    shutil.rmtree(state_folder() / "libraries", ignore_errors=True)


def second_opening(campaign: Path) -> Comparison:
    """Each opening is a new process, timed from the open campaign until the library is ready."""

    def opening() -> float:
        return float(subprocess.check_output([sys.executable, "-m", __name__, str(campaign)]))

    forget_what_was_read()
    first = opening()
    later = median(opening() for _ in range(3))
    return Comparison(f"A second opening of {NOTES:,} unchanged notes", later, "the first", first, faster=10)


if __name__ == "__main__":
    with Table.open(Path(sys.argv[1]), write=False) as table:
        began = time.process_time()
        table.library.refresh(table.game)
        print(time.process_time() - began)
