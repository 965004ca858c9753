"""Verifying a campaign, and repairing one."""

import os
import shutil
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fudge_rules.engine.progress import Progress
from fudgetui.store import layout
from fudgetui.store.errors import Damaged, NoSuchCampaign, reading, repair_command, shell_argument, writing
from fudgetui.store.journal.checkpoints import Checkpoints
from fudgetui.store.journal.journal import Journal
from fudgetui.store.journal.safety_copy import latest_campaign
from fudgetui.store.layout import CACHE, REPAIR, Manifest
from fudgetui.store.lock import locked
from fudgetui.store.repair import rebuild
from fudgetui.store.repair.branches import Branch, entries_in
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
    # What a repair could bring back, though nothing is wrong.
    remarks: Sequence[str] = ()

    @property
    def ok(self) -> bool:
        """Nothing was found wrong. A repair that had work to do is not `ok`, though it succeeded."""
        return not self.problems


def check(folder: Path, referee: Referee, progress: Progress | None = None) -> CheckResult:
    """Read everything and write nothing. It tells what a repair would make of each entry."""
    if layout.is_vacant(folder) and latest_campaign(folder):
        raise NoSuchCampaign(
            f"There is no campaign at {folder}, but this computer has a safety copy of the one that was "
            f"there. `{repair_command(folder)}` brings it back."
        )
    layout.require_campaign(folder)
    if os.path.lexists(folder / REPAIR):
        return CheckResult(0, ["A repair was started and has not finished. Repairing again finishes it."])
    salvage = Salvage(folder)
    found, problems = _examine(salvage, referee, progress)
    cache = [f"The checkpoint of entry {n} does not agree with the journal." for n in found.wrong_checkpoints]
    cache += (f"{_within(folder, path)} is corrupt." for path in Checkpoints(folder).corrupt())
    problems += (f"{fault} It is only a cache." for fault in cache)
    return CheckResult(found.entries, problems, remarks=tuple(_left_behind(salvage)))


def repair(folder: Path, referee: Referee, progress: Progress | None = None) -> CheckResult:
    """Leave a campaign that opens, with every entry that stands. No file of the journal is deleted."""
    if layout.is_vacant(folder) and (deleted := latest_campaign(folder)):
        with writing(f"repair {folder}"):
            layout.lay_out(folder, Manifest(deleted, 0, 1))
    layout.require_campaign(folder)
    with locked(folder), writing(f"repair {folder}"):
        dropped = []
        if not os.path.lexists(folder / REPAIR):
            salvage = Salvage(folder)
            found, problems = _examine(salvage, referee, progress)
            problems += _left_behind(salvage)
            dropped = _drop_bad_checkpoints(folder, found.wrong_checkpoints)
            if not problems:
                return CheckResult(found.entries, dropped)
            rebuild.prepare(salvage, referee, problems, progress)
        aside, others = rebuild.finish(folder)
        repaired = Journal.open(folder, write=False)
        repaired.restart_safety_copy(aside / "safety-copy")
        with reading(aside):
            problems = (aside / rebuild.REPORT).read_text("utf-8", "replace").splitlines() + dropped
        entries = len(repaired)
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
    if salvage.brought_back:
        problems.insert(0, f"Missing, but in this computer’s safety copy: {listed(salvage.brought_back)}.")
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
    ours, theirs = entries_in(own), entries_in(other)
    only_ours, only_theirs = ([number for number, _ in a - b] for a, b in ((ours, theirs), (theirs, ours)))
    stays = f" This campaign goes on with its own {listed(only_ours)}." if only_ours else ""
    return f"There is another line of play, with its own {listed(set(only_theirs))}.{stays}"


def _left_behind(salvage: Salvage) -> list[str]:
    own = entries_in(salvage.branches[0]) if salvage.left_behind else set()
    return [
        "This computer’s safety copy has a line of play that the campaign went on without, "
        f"with its own {listed({number for number, _ in entries_in(line) - own})}."
        for line in salvage.left_behind
    ]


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
