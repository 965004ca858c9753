"""Verifying a campaign, and repairing one."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from fudge_rules.engine.codec import Codec
from fudge_rules.engine.rulebook import Rulebook
from fudgetui.store import layout
from fudgetui.store.errors import reading, writing
from fudgetui.store.journal.checkpoints import Checkpoints
from fudgetui.store.journal.index import Progress
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import CACHE, REPAIR
from fudgetui.store.lock import locked
from fudgetui.store.repair import rebuild
from fudgetui.store.repair.survey import Survey


@dataclass(frozen=True, slots=True)
class CheckResult:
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


def check(folder: Path, book: Rulebook, progress: Progress | None = None) -> CheckResult:
    """Read everything and write nothing."""
    layout.require_campaign(folder)
    if os.path.lexists(folder / REPAIR):
        return CheckResult(0, ["A repair was started and has not finished. Repairing again finishes it."])
    survey = Survey(folder, Codec(book), progress)
    cache = [
        f"The checkpoint of entry {n} does not agree with the journal." for n in survey.wrong_checkpoints
    ]
    cache += (f"{_within(folder, path)} is corrupt." for path in Checkpoints(folder).corrupt())
    return CheckResult(
        max(survey.standing), survey.problems() + [f"{fault} It is only a cache." for fault in cache]
    )


def repair(folder: Path, book: Rulebook, progress: Progress | None = None) -> CheckResult:
    """Leave a campaign that opens, with every entry that stands. No file of the journal is deleted."""
    layout.require_campaign(folder)
    with locked(folder), writing(f"repair {folder}"):
        dropped = []
        if not os.path.lexists(folder / REPAIR):
            survey = Survey(folder, Codec(book), progress)
            dropped = _drop_bad_checkpoints(folder, survey.wrong_checkpoints)
            if not survey.problems():
                return CheckResult(survey.last, dropped)
            rebuild.prepare(folder, survey)
        aside = rebuild.finish(folder)
        with reading(aside):
            problems = (aside / rebuild.REPORT).read_text("utf-8", "replace").splitlines() + dropped
        entries = len(Journal.open(folder, write=False))
        ending = f"ends at entry {entries}" if entries else "has no entries"
        problems.append(f"Repaired: the campaign {ending}. Every file that was replaced is in {aside}.")
        if (aside / rebuild.LINES).exists():
            problems.append(
                f"The lines that could not be applied are in {aside / rebuild.LINES}, to type again."
            )
        return CheckResult(entries, problems, aside)


def _drop_bad_checkpoints(folder: Path, wrong: list[int]) -> list[str]:
    faults = [f"The checkpoint of entry {number} did not agree with the journal." for number in wrong]
    for path in Checkpoints(folder).corrupt():
        faults.append(f"{_within(folder, path)} was corrupt.")
        path.unlink()
    if wrong:
        shutil.rmtree(folder / CACHE)
    return [f"{fault} It was only a cache, and is made again." for fault in faults]


def _within(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()
