"""Replacing a damaged journal with the entries that stand.

The new journal is built in full beside the old one, and one rename commits to it. Each step after
that can be repeated, so the next repair finishes one that was killed.
"""

import os
import shutil
from collections.abc import Iterable
from datetime import datetime
from itertools import count
from pathlib import Path

from fudge_rules.engine.progress import Progress
from fudgetui.store import files, layout
from fudgetui.store.campaigns.catalog import LONGEST_NAME
from fudgetui.store.errors import blaming
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import JOURNAL, MANIFEST, REBUILT, REPAIR, SET_ASIDE, Manifest, segment_name
from fudgetui.store.repair.salvage import Salvage
from fudgetui.store.repair.survey import Referee, Survey

REPORT = "report.txt"
LINES = "lines.txt"
OTHER = "other"

_LINES_HEADING = "# Each line that could not stand, with its dice, under what the log said of it."


def prepare(salvage: Salvage, referee: Referee, problems: list[str], progress: Progress | None) -> None:
    """Build a new journal for each line of play and commit to them, without touching the old."""
    folder = salvage.folder
    draft = folder / (REPAIR + files.TEMPORARY)
    shutil.rmtree(draft, ignore_errors=True)
    try:
        for place, branch in enumerate([*salvage.branches, *salvage.left_behind]):
            target = draft / (f"{OTHER}-{place}" if place else REBUILT)
            # Its entries raise the format, so that a repair alone never shuts out an older release.
            layout.lay_out(target, Manifest(Manifest.new().campaign if place else salvage.campaign, 0, 1))
            if place:
                layout.copy_libraries(folder, target)
            survey = Survey(salvage, branch, referee)
            with Journal.open(target, write=True, scratch=True) as rebuilt:
                rebuilt.extend(survey.kept(progress))
            if survey.found.lines:
                files.write(
                    (target if place else draft) / LINES, _text([_LINES_HEADING, *survey.found.lines])
                )
        files.write(draft / REPORT, _text(problems))
        files.move(draft, folder / REPAIR)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    files.sync_folder(folder)


def finish(folder: Path) -> tuple[Path, list[Path]]:
    """Put the prepared journals in place. Returns where the displaced files are, and the new campaigns."""
    repair = folder / REPAIR
    # The manifest is the last file to move.
    if (repair / REBUILT / MANIFEST).exists():
        _exchange(folder)
    shutil.rmtree(repair / REBUILT, ignore_errors=True)
    others = [moved for other in sorted(repair.glob(f"{OTHER}-*")) if (moved := _move_beside(other, folder))]
    (folder / SET_ASIDE).mkdir(exist_ok=True)
    today = f"{datetime.now():%Y-%m-%d}"
    names = (folder / SET_ASIDE / f"{today}-{number}" for number in count(1))
    aside = next(path for path in names if not os.path.lexists(path))
    files.move(repair, aside)
    files.sync_folder(aside.parent)
    files.sync_folder(folder)
    return aside, others + sorted(aside.glob(f"{OTHER}-*"))


def _move_beside(other: Path, folder: Path) -> Path | None:
    """Where the folder above cannot be written, the campaign stays among the files that are set aside."""
    stem = f"{folder.name[: LONGEST_NAME - 10]}-{OTHER}"
    names = (folder.absolute().with_name(f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    target = next(path for path in names if not os.path.lexists(path))
    try:
        other.rename(target)
    except OSError:
        return None
    files.sync_folder(target.parent)
    return target


def _exchange(folder: Path) -> None:
    rebuilt = folder / REPAIR / REBUILT
    with blaming(folder, f"{REPAIR}/{REBUILT}/{MANIFEST}"):
        segments = Manifest.read(rebuilt).segments
    if not (folder / JOURNAL).is_dir():
        _set_aside(folder, JOURNAL)
        (folder / JOURNAL).mkdir()
    with blaming(folder, JOURNAL):
        surplus = [number for number in layout.segment_numbers(folder) if number > segments]
    for name in [*map(segment_name, surplus), *layout.segment_copies(folder)]:
        _set_aside(folder, name)
    for name in [*map(segment_name, range(1, segments + 1)), MANIFEST]:
        new = rebuilt / name
        if new.exists() and not files.holds(folder / name, new.read_bytes()):
            _set_aside(folder, name)
            files.move(new, folder / name)
            files.sync_folder((folder / name).parent)
    files.sync_folder(folder / JOURNAL)
    (rebuilt / MANIFEST).unlink(missing_ok=True)


def _set_aside(folder: Path, name: str) -> None:
    if os.path.lexists(folder / name):
        files.move(folder / name, folder / REPAIR / Path(name).name)
        files.sync_folder(folder / REPAIR)


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
