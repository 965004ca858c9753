"""A campaign as one zip file, and back."""

import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from fudgetui.store import files, layout
from fudgetui.store.campaigns.catalog import name_fault
from fudgetui.store.campaigns.staging import staged, taken, workspace
from fudgetui.store.errors import Damaged, Flaw, StoreError, reading, repair_command, writing
from fudgetui.store.journal import document
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import JOURNAL, LIBRARIES, MANIFEST, Manifest, segment_name

LABEL = "backup.json"
# Some four million entries.
MOST_BYTES = 4 * 2**30
MOST_BYTES_A_FILE = document.MOST_BYTES + 2**20
# A segment with play that the log lacks. Once restored, it is a conflicted copy.
_STRAY = re.compile(JOURNAL + r"/[0-9]{6} \(copy [0-9]{1,6}\)\.json")


def backup(folder: Path, target: Path) -> str:
    """Save the campaign as it stands now. Its writer need not stop. Returns any warning for the GM."""
    with Journal.open(folder, write=False) as journal, writing(f"write the backup {target}"):
        if os.path.lexists(target):
            raise taken(target)
        with workspace(target.parent) as scratch:
            with (draft := scratch / "backup.zip").open("xb") as file:
                _pack(journal, file)
                file.flush()
                files.flush_to_disk(file.fileno())
            _publish(draft, target)
    # The backup exists by now, so a failure here must not be reported as a failed backup.
    with suppress(OSError):
        files.sync_folder(target.parent)
    return f"{warning} The backup holds that play too." if (warning := journal.conflict()) else ""


def restore(archive: Path, folder: Path) -> str:
    """Make a new campaign from a backup, after verifying every entry. Returns any remark for the GM."""
    with _opened(archive) as zipped:
        with _member(zipped, MANIFEST) as data:
            manifest = Manifest.parse(data, archive)
        _check_contents(zipped, manifest)
        with staged(folder) as draft:
            layout.lay_out(draft, manifest)
            # A name in the archive is used as a path only if it has one of the fixed shapes.
            extras = [name for name in zipped.namelist() if name == LIBRARIES or _STRAY.fullmatch(name)]
            for name in (*map(segment_name, range(1, manifest.segments + 1)), *extras):
                with _member(zipped, name) as data:
                    files.write(draft / name, data)
            try:
                for _ in Journal.open(draft, write=False):
                    pass
            except Damaged as damage:
                raise Flaw(f"its {damage.fault}") from damage
    journal = Journal.open(folder, write=False)
    if not journal.lost:
        return ""
    journal.leave_lost_behind()
    return (
        "This computer also has play that is not in that backup. "
        f"`{repair_command(folder)}` makes it a campaign of its own."
    )


def archived_name(archive: Path) -> str:
    """What the campaign was called, or failing that what the file is. Always a valid name, never a path."""
    with _opened(archive) as zipped, _member(zipped, LABEL) as data:
        try:
            name = json.loads(data)["name"]
        except (ValueError, LookupError, TypeError, RecursionError):
            name = None
    return next(
        each for each in (name, archive.stem, "restored") if isinstance(each, str) and not name_fault(each)
    )


def _pack(journal: Journal, file: BinaryIO) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(LABEL, json.dumps({"name": journal.folder.name}))
        zipped.writestr(MANIFEST, journal.manifest.data)
        for number, segment in enumerate(journal.segments(), 1):
            zipped.writestr(segment_name(number), segment.data)
        strays = [(journal.folder / name, n) for name, n in layout.segment_copies(journal.folder).items()]
        strays += ((journal.safety_copy.path / each.name, each.place) for each in journal.lost)
        extras = {
            f"{JOURNAL}/{place:06} (copy {number}).json": path
            for number, (path, place) in enumerate(strays, 1)
        }
        for name, path in (extras | {LIBRARIES: journal.folder / LIBRARIES}).items():
            with suppress(Flaw):
                zipped.writestr(name, files.read(path)[0])


def _publish(draft: Path, target: Path) -> None:
    """A link, unlike a rename, refuses a name that is taken."""
    try:
        os.link(draft, target)
    except OSError:
        if os.path.lexists(target):
            raise taken(target) from None
        # The FAT of a memory stick has no links.
        draft.rename(target)


@contextmanager
def _opened(archive: Path) -> Iterator[ZipFile]:
    with reading(archive), archive.open("rb") as file:
        try:
            try:
                zipped = ZipFile(file)
            except (BadZipFile, ValueError, NotImplementedError, OSError) as error:
                raise Flaw("it is not a zip file, or is cut short") from error
            with zipped:
                yield zipped
        except Flaw as flaw:
            raise StoreError(
                f"Cannot restore {archive}: {flaw}. Use an unchanged file made by `fudgetui backup`."
            ) from flaw


@contextmanager
def _member(zipped: ZipFile, name: str) -> Iterator[bytes]:
    """The content of one file in the archive. A flaw found within the block is put down to it."""
    try:
        yield _extract(zipped, name)
    except Flaw as flaw:
        raise Flaw(f"its {name} {flaw}") from flaw


def _extract(zipped: ZipFile, name: str) -> bytes:
    try:
        info = zipped.getinfo(name)
    except KeyError:
        raise Flaw("is missing") from None
    if info.file_size > MOST_BYTES_A_FILE:
        raise Flaw("is far too large")
    # The other methods unpack without a bound, whatever size is declared.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Flaw("is packed in a way that fudgetui does not use")
    try:
        with zipped.open(info) as file:
            return file.read(info.file_size + 1)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise Flaw("is corrupt") from error


def _check_contents(zipped: ZipFile, manifest: Manifest) -> None:
    members = [info for info in zipped.infolist() if not info.filename.endswith("/")]
    if sum(info.file_size for info in members) > MOST_BYTES:
        raise Flaw(f"it would unpack to more than {MOST_BYTES // 2**30} GB")
    segments = range(1, min(manifest.segments, len(members)) + 1)
    expected = {LABEL, MANIFEST, LIBRARIES, *map(segment_name, segments)}
    for info in members:
        if info.filename not in expected and not _STRAY.fullmatch(info.filename):
            raise Flaw(f"it holds {info.filename[:80]!r}, which is no part of a backup")
