"""Verifying a campaign, and repairing one."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fudgetui.store import layout
from fudgetui.store.errors import reading, writing
from fudgetui.store.journal.checkpoints import Checkpoints
from fudgetui.store.journal.index import Progress
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import REPAIR
from fudgetui.store.lock import locked
from fudgetui.store.repair import rebuild
from fudgetui.store.repair.salvage import Salvage
from fudgetui.store.repair.survey import Survey, Verify


@dataclass(frozen=True, slots=True)
class Report:
    # The last entry that stands: the campaign's length, once it is repaired.
    entries: int
    # Whole sentences. After a repair, they go on to say what it did.
    problems: list[str]
    # Where a repair put the files that it replaced.
    set_aside: Path | None = None

    @property
    def ok(self) -> bool:
        """Nothing was found wrong. A repair that had work to do is not `ok`, though it succeeded."""
        return not self.problems


def check(folder: Path, *, verify: Verify | None = None, progress: Progress | None = None) -> Report:
    """Read everything and write nothing. `verify` is given, in order, each entry whose base stands."""
    layout.require_campaign(folder)
    if os.path.lexists(folder / REPAIR):
        return Report(0, ["A repair was started and has not finished. Repairing again finishes it."])
    survey = Survey.take(Salvage(folder), verify, progress)
    corrupt = [
        f"{_within(folder, path)} is corrupt. It is only a cache." for path in Checkpoints(folder).corrupt()
    ]
    return Report(max(survey.standing), survey.problems() + corrupt)


def repair(folder: Path, *, verify: Verify | None = None, progress: Progress | None = None) -> Report:
    """Leave a campaign that opens, with every entry that stands. No file of the journal is deleted."""
    layout.require_campaign(folder)
    with locked(folder), writing(f"repair {folder}"):
        if not os.path.lexists(folder / REPAIR):
            survey = Survey.take(Salvage(folder), verify, progress)
            if not survey.problems():
                return Report(survey.last, _drop_corrupt_checkpoints(folder))
            rebuild.prepare(folder, survey)
        aside = rebuild.finish(folder)
        with reading(aside):
            problems = (aside / rebuild.REPORT).read_text("utf-8", "replace").splitlines()
        problems += _drop_corrupt_checkpoints(folder)
        with Journal.open(folder, write=False) as journal:
            entries = len(journal)
        ending = f"ends at entry {entries}" if entries else "has no entries"
        problems.append(f"Repaired: the campaign {ending}. Every file that was replaced is in {aside}.")
        if (aside / rebuild.LINES).exists():
            problems.append(
                f"The lines that could not be applied are in {aside / rebuild.LINES}, to type again."
            )
        return Report(entries, problems, aside)


def _drop_corrupt_checkpoints(folder: Path) -> list[str]:
    corrupt = Checkpoints(folder).corrupt()
    for path in corrupt:
        with suppress(OSError):
            path.unlink()
    return [
        f"{_within(folder, path)} was corrupt. It was only a cache, and is made again." for path in corrupt
    ]


def _within(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()
