"""Verifying a campaign, and repairing one."""

import os
import shutil
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fudgetui.store import layout
from fudgetui.store.errors import Damaged, reading, shell_argument, writing
from fudgetui.store.journal.checkpoints import Checkpoints
from fudgetui.store.journal.index import Progress
from fudgetui.store.journal.journal import Journal
from fudgetui.store.journal.seen import LastSeen
from fudgetui.store.layout import CACHE, REPAIR
from fudgetui.store.lock import locked
from fudgetui.store.repair import rebuild
from fudgetui.store.repair.branches import Branch
from fudgetui.store.repair.findings import Findings, listed
from fudgetui.store.repair.salvage import Salvage
from fudgetui.store.repair.survey import Referee, Survey


@dataclass(frozen=True, slots=True)
class CheckResult:
    # The last entry that stands: the campaign's length, once it is repaired.
    entries: int
    # Whole sentences. After a repair, they go on to say what it did.
    problems: list[str]
    # Where a repair put the files that it replaced.
    set_aside: Path | None = None
    # Only the sentences that say what a repair did.
    outcome: Sequence[str] = ()

    @property
    def ok(self) -> bool:
        """Nothing was found wrong. A repair that had work to do is not `ok`, though it succeeded."""
        return not self.problems


def check(folder: Path, referee: Referee, progress: Progress | None = None) -> CheckResult:
    """Read everything and write nothing. It tells what a repair would make of each entry."""
    layout.require_campaign(folder)
    if os.path.lexists(folder / REPAIR):
        return CheckResult(0, ["A repair was started and has not finished. Repairing again finishes it."])
    found, problems = _examine(Salvage(folder), referee, progress)
    cache = [f"The checkpoint of entry {n} does not agree with the journal." for n in found.wrong_checkpoints]
    cache += (f"{_within(folder, path)} is corrupt." for path in Checkpoints(folder).corrupt())
    return CheckResult(found.entries, problems + [f"{fault} It is only a cache." for fault in cache])


def repair(folder: Path, referee: Referee, progress: Progress | None = None) -> CheckResult:
    """Leave a campaign that opens, with every entry that stands. No file of the journal is deleted."""
    layout.require_campaign(folder)
    with locked(folder), writing(f"repair {folder}"):
        dropped = []
        if not os.path.lexists(folder / REPAIR):
            salvage = Salvage(folder)
            found, problems = _examine(salvage, referee, progress)
            dropped = _drop_bad_checkpoints(folder, found.wrong_checkpoints)
            if not problems:
                return CheckResult(found.entries, dropped)
            rebuild.prepare(salvage, referee, problems, progress)
        aside, others = rebuild.finish(folder)
        LastSeen(folder).forget()
        with reading(aside):
            problems = (aside / rebuild.REPORT).read_text("utf-8", "replace").splitlines() + dropped
        entries = len(Journal.open(folder, write=False))
        ending = f"ends at entry {entries}" if entries else "has no entries"
        outcome = [f"Repaired: the campaign {ending}. Every file that was replaced is in {aside}."]
        outcome += (
            f"The other line of play is now a campaign of its own: `fudgetui play {shell_argument(other)}`."
            for other in others
        )
        outcome += (
            f"What could not stand as it was is in {place / rebuild.LINES}, with its dice."
            for place in (aside, *others)
            if (place / rebuild.LINES).exists()
        )
        return CheckResult(entries, problems + outcome, aside, outcome)


def _examine(salvage: Salvage, referee: Referee, progress: Progress | None) -> tuple[Findings, list[str]]:
    """What becomes of the campaign's own line of play, and all that is wrong with the journal."""
    own, *others = salvage.branches
    cached = None
    # A journal that does not open has no checkpoints in use, and a repair leaves none that it spoils.
    with suppress(Damaged):
        cached = None if salvage.faults else Journal.open(salvage.folder, write=False)
    found = _survey(Survey(salvage, own, referee, cached), progress)
    problems = found.problems()
    if not salvage.end_known:
        problems.append(
            f"Lost: anything from entry {found.last + 1} on. No file says how far the journal went."
        )
    for branch in others:
        other = _survey(Survey(salvage, branch, referee), progress)
        problems.append(_parting(own, branch))
        problems += (f"In that other line: {problem}" for problem in other.problems())
    return found, [f"{name} {fault}." for name, fault in sorted(salvage.faults.items())] + problems


def _survey(survey: Survey, progress: Progress | None) -> Findings:
    deque(survey.kept(progress), maxlen=0)
    return survey.found


def _parting(own: Branch, other: Branch) -> str:
    ours, theirs = (
        {(tie["number"], tie["crc"]) for each in line for tie in each.ties} for line in (own, other)
    )
    only_ours, only_theirs = ([number for number, _ in a - b] for a, b in ((ours, theirs), (theirs, ours)))
    stays = f" This campaign goes on with its own {listed(only_ours)}." if only_ours else ""
    return f"There is another line of play, with its own {listed(set(only_theirs))}.{stays}"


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
