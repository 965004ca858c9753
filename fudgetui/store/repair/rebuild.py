"""Replacing a damaged journal with the entries that stand.

The new journal is built in full beside the old one, and one rename commits to it. Each step after
that can be repeated, so the next repair finishes one that was killed.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

from fudge_rules.engine.wording import Line
from fudgetui.store import files, layout
from fudgetui.store.errors import blaming
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import JOURNAL, MANIFEST, REBUILT, REPAIR, SET_ASIDE, Manifest, segment_name
from fudgetui.store.repair.survey import Survey

REPORT = "report.txt"
LINES = "lines.txt"


def prepare(folder: Path, survey: Survey) -> None:
    """Build the new journal and commit to it, without touching the old."""
    draft = folder / (REPAIR + files.TEMPORARY)
    shutil.rmtree(draft, ignore_errors=True)
    try:
        layout.lay_out(draft / REBUILT, Manifest(survey.salvage.campaign, 0, format=1))
        with Journal.open(draft / REBUILT, write=True) as rebuilt:
            rebuilt.extend(_kept(survey))
        if survey.refused or survey.stranded:
            files.write(draft / LINES, _text(_lines(survey)))
        files.write(draft / REPORT, _text(survey.problems()))
        files.move(draft, folder / REPAIR)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    files.sync_folder(folder)


def finish(folder: Path) -> Path:
    """Put the prepared journal in place. Returns the folder that holds every file it displaced."""
    repair = folder / REPAIR
    # The manifest is the last file to move.
    if (repair / REBUILT / MANIFEST).exists():
        _exchange(folder)
    shutil.rmtree(repair / REBUILT, ignore_errors=True)
    (folder / SET_ASIDE).mkdir(exist_ok=True)
    today = f"{datetime.now():%Y-%m-%d}"
    names = (folder / SET_ASIDE / f"{today}-{number}" for number in count(1))
    aside = next(path for path in names if not os.path.lexists(path))
    files.move(repair, aside)
    files.sync_folder(aside.parent)
    files.sync_folder(folder)
    return aside


def _exchange(folder: Path) -> None:
    rebuilt = folder / REPAIR / REBUILT
    with blaming(folder, f"{REPAIR}/{REBUILT}/{MANIFEST}"):
        segments = Manifest.read(rebuilt).segments
    if not (folder / JOURNAL).is_dir():
        _set_aside(folder, JOURNAL)
        (folder / JOURNAL).mkdir()
    with blaming(folder, JOURNAL):
        surplus = [number for number in layout.segment_numbers(folder) if number > segments]
    for number in surplus:
        _set_aside(folder, segment_name(number))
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


def _kept(survey: Survey) -> Iterator[Entry]:
    """The entries that stand, under their own numbers: links, amendments and the log's wording name them."""
    latest: Entry | None = None
    for entry in survey.salvage.entries():
        if entry.number in survey.standing:
            for number in range(latest.number + 1 if latest else 1, entry.number):
                yield _stand_in(number, latest, entry.written)
            # Undo and redo must not lead to an entry that is gone.
            links = {"previous": entry.previous, "tip": entry.tip}
            gone = [name for name, link in links.items() if link and link not in survey.standing]
            latest = entry.model_copy(update=dict.fromkeys(gone, entry.base))
            yield latest


def _stand_in(number: int, latest: Entry | None, written: str) -> Entry:
    """Holds the place of an entry that is gone. It changes nothing, and nothing links to it."""
    head, at, session = (latest.head, latest.at, latest.session) if latest else (0, 0, 0)
    note = Line(f"Entry {number} could not be kept when the campaign was repaired.", at, "muted", players="")
    return Entry(
        number=number,
        action="play",
        written=written,
        at=at,
        session=session,
        typed="",
        base=head,
        previous=head,
        wording=(note,),
    )


def _lines(survey: Survey) -> Iterator[str]:
    yield "# What was typed for each entry that could be read but not applied, under what the log said of it."
    for entry in survey.salvage.entries():
        if entry.number not in survey.standing:
            yield f"\n# Entry {entry.number}, session {entry.session}"
            for line in entry.said:
                yield from (f"#   {text}" for text in line.text.splitlines())
            yield entry.typed


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
