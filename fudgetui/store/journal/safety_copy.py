"""This computer's own copy of a journal, kept where no sync of the campaign reaches it.

The copy is a folder of segment files. Each is named for the entry that it ends with, so a list of the
names shows whether the campaign has lost anything. A file is deleted only when another holds all its entries.
"""

import os
import re
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fudgetui.store import files
from fudgetui.store.errors import reason, repair_command
from fudgetui.store.journal.index import Index
from fudgetui.store.layout import file_in, segment_name
from fudgetui.store.places import safety_folder

# How long a copy is kept after its last use, once its campaign is no longer in that folder.
DAYS_KEPT = 90

# The subfolder for play that the GM has moved on without.
_LEFT_BEHIND = "left-behind"
# Holds the path of the campaign's folder.
_ORIGIN = "folder.txt"
_NAME = re.compile(r"([0-9]{6})-([0-9]+)-([0-9a-f]{8})\.json")


class SavedSegment(NamedTuple):
    place: int
    # The number of its last entry, and the digest of the journal up to that entry.
    last: int
    digest: int
    # The campaign lost it, and the GM then played on or restored a backup.
    left_behind: bool = False

    @classmethod
    def of(cls, index: Index, place: int) -> "SavedSegment":
        known = index.segments[place - 1]
        return cls(place, known.last, known.row(known.last).digest)

    @property
    def name(self) -> str:
        name = f"{self.place:06}-{self.last}-{self.digest:08x}.json"
        return f"{_LEFT_BEHIND}/{name}" if self.left_behind else name

    def is_in(self, index: Index) -> bool:
        return index.passes_through(self.last, self.digest)


class SafetyCopy:
    """Make it before reading the campaign, or a writer's newest entry may look lost.

    It belongs to one folder, because a copy of the campaign elsewhere may rightly be behind.
    """

    def __init__(self, folder: Path, campaign: str) -> None:
        self._folder = folder
        self.path = _home(folder) / campaign
        self.saved = self._listed()
        # Why the last update failed, for the GM. Play goes on without the copy.
        self.failure = ""

    def lost(self, index: Index) -> list[SavedSegment]:
        """Those with entries that the campaign no longer holds, unless the GM has left them behind."""
        return sorted(each for each in tuple(self.saved) if not (each.left_behind or each.is_in(index)))

    def update(self, index: Index, before: Index | None = None) -> None:
        """For the writer. `before` is the journal as it was last copied, if it has only grown since."""
        try:
            if self.failure or not (before and self._extend(index, before)):
                self._match(index)
            self.failure = ""
        except OSError as error:
            self.failure = (
                f"Could not update this computer’s safety copy of {self._folder.name} in {self.path}: "
                f"{reason(error)}. Your play is saved in the campaign. Make room there, or make it writable."
            )

    def leave_behind(self, lost: list[SavedSegment]) -> None:
        """Stop warning of these. A repair can still make a campaign of them."""
        with suppress(OSError):
            for each in lost:
                (self.path / _LEFT_BEHIND).mkdir(exist_ok=True)
                files.move(self.path / each.name, self.path / each._replace(left_behind=True).name)
                self.saved = self.saved - {each} | {each._replace(left_behind=True)}

    def set_aside(self, index: Index, target: Path) -> None:
        """After a repair, which has dealt with every entry that the campaign still lacks."""
        for each in [each for each in self.saved if not each.is_in(index)]:
            with suppress(OSError):
                target.mkdir(exist_ok=True)
                shutil.move(self.path / each.name, target / Path(each.name).name)
                self.saved.remove(each)

    def _listed(self) -> set[SavedSegment]:
        return {*_saved_in(self.path, False), *_saved_in(self.path / _LEFT_BEHIND, True)}

    def _extend(self, index: Index, before: Index) -> bool:
        """The work of most commands: the last segment has grown. False if there is more to do.

        It is written in place, because making a new file costs several times as much. The campaign
        already holds these entries, so the next opening mends a write that is cut short.
        """
        place = len(index.segments)
        if not (index.tail and place == len(before.segments)):
            return False
        old, new = SavedSegment.of(before, place), SavedSegment.of(index, place)
        try:
            # The next command's old name is this one's new name.
            file_in(self.path, old.name).rename(path := file_in(self.path, new.name))
            with path.open("r+b") as file:
                file.write(index.tail.data)
                file.truncate()
        except OSError:
            return False
        self.saved.discard(old)
        self.saved.add(new)
        return True

    def _match(self, index: Index) -> None:
        if not index.segments:
            return
        if not (self.path.is_dir() and (self.path.parent / _ORIGIN).exists()):
            _delete_abandoned()
            self.path.mkdir(parents=True, exist_ok=True)
            (self.path.parent / _ORIGIN).write_bytes(os.fsencode(os.path.realpath(self._folder)))
        os.utime(self.path)
        self.saved = self._listed()
        wanted = [SavedSegment.of(index, place) for place in range(1, len(index.segments) + 1)]
        for each, known in zip(wanted, index.segments, strict=True):
            # The copy is not flushed, so a power cut can leave a file short.
            found = files.stamp(self.path / each.name)
            if found is None or found.size != known.stamp.size:
                self._save(each, index)
        if self.saved.issuperset(wanted):
            for each in [each for each in self.saved.difference(wanted) if each.is_in(index)]:
                # On Windows a reader may have it open. It is then deleted the next time.
                with suppress(OSError):
                    (self.path / each.name).unlink()
                    self.saved.remove(each)

    def _save(self, segment: SavedSegment, index: Index) -> None:
        if index.tail and segment.place == len(index.segments):
            data = index.tail.data
        else:
            data = (self._folder / segment_name(segment.place)).read_bytes()
            if zlib.crc32(data) != index.segments[segment.place - 1].checksum:
                return
        files.write(self.path / segment.name, data, durable=False)
        self.saved.add(segment)


def loss_warning(folder: Path, index: Index, lost: list[SavedSegment]) -> str:
    """Empty if nothing is lost."""
    if not lost:
        return ""
    last = max(each.last for each in lost)
    what = (
        f"ends at entry {index.last}, but this computer has seen it reach entry {last}"
        if index.last < last
        else f"no longer holds all of the {last} entries that this computer last saw"
    )
    return (
        f"{folder.name} {what}. `{repair_command(folder)}` brings them back from this computer’s safety "
        "copy. If you put the campaign back on purpose, just play on."
    )


def latest_campaign(folder: Path) -> str | None:
    """The id of the campaign that was last copied from this folder."""
    with suppress(OSError, ValueError):
        return max(_copies(_home(folder)), key=os.path.getmtime).name
    return None


def follow_rename(old_folder: Path, new_folder: Path) -> None:
    with suppress(OSError):
        home = _home(new_folder)
        for copy in _copies(_home(old_folder)):
            home.mkdir(exist_ok=True)
            (home / _ORIGIN).write_bytes(os.fsencode(os.path.realpath(new_folder)))
            # File by file, because the new name may have a copy of the same campaign from before.
            for path in list(copy.rglob("*.json")):
                target = home / path.relative_to(copy.parent)
                target.parent.mkdir(parents=True, exist_ok=True)
                files.move(path, target)
        if not _home(old_folder).samefile(home):
            shutil.rmtree(_home(old_folder))


def _home(folder: Path) -> Path:
    """Holds a copy of each campaign that has been in this folder, by its id."""
    real = os.path.realpath(folder)
    return safety_folder() / f"{Path(real).name[:40]}-{zlib.crc32(os.fsencode(os.path.normcase(real))):08x}"


def _copies(home: Path) -> list[Path]:
    return list(home.glob("[0-9a-f]" * 16))


def _saved_in(folder: Path, left_behind: bool) -> Iterator[SavedSegment]:
    with suppress(OSError):
        for path in folder.iterdir():
            if match := _NAME.fullmatch(path.name):
                yield SavedSegment(int(match[1]), int(match[2]), int(match[3], 16), left_behind)


def _delete_abandoned() -> None:
    """Copies of campaigns that were deleted, moved or made anew, and have not been used for a long time."""
    for origin in list(safety_folder().glob(f"*/{_ORIGIN}")):
        with suppress(OSError):
            home, in_use = origin.parent, Path(os.fsdecode(origin.read_bytes())).exists()
            copies = sorted(_copies(home), key=os.path.getmtime)
            for copy in copies[:-1] if in_use else copies:
                if time.time() - copy.stat().st_mtime > DAYS_KEPT * 24 * 3600:
                    shutil.rmtree(copy)
            if not _copies(home):
                shutil.rmtree(home)
