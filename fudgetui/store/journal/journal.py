"""A campaign's journal: entries numbered from 1, only ever appended."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import Self

from fudge_rules.engine.progress import Progress
from fudgetui.store import files, layout
from fudgetui.store.errors import ChangedOnDisk, Damaged, Flaw, WriteFailed, blaming, reading, writing
from fudgetui.store.journal import document, sync
from fudgetui.store.journal.appender import Appender
from fudgetui.store.journal.checkpoints import Checkpoints
from fudgetui.store.journal.entry import Entry, Mark
from fudgetui.store.journal.index import Index, SegmentIndex, load_cached, save_cached
from fudgetui.store.journal.safety_copy import SafetyCopy, SavedSegment, loss_warning
from fudgetui.store.journal.segment import Segment
from fudgetui.store.layout import MANIFEST, REPAIR, Manifest, segment_name
from fudgetui.store.lock import locked

_SEGMENTS_KEPT = 3
# More than a screen shows, since the log reads those again after each command.
_ENTRIES_KEPT = 128


class Journal:
    """Any thread may read. One thread at a time may append, refresh or close."""

    def __init__(
        self, folder: Path, lock: ExitStack | None, progress: Progress | None, *, scratch: bool = False
    ) -> None:
        """Use `Journal.open`."""
        self._lock, self._scratch = lock, scratch
        manifest = _read_manifest(folder)
        self.safety_copy = SafetyCopy(folder, manifest.campaign)
        cached = load_cached(folder, manifest.campaign)
        self._index = Index.load(folder, manifest, cached, progress)
        self._use(folder)
        self._locked_folder = self._identity
        self._appender = Appender(folder)
        self._looks = count()
        self._marks: tuple[Index, Sequence[tuple[int, Mark]]] | None = None
        # What the safety copy holds and the campaign no longer does.
        self.lost: list[SavedSegment] = self.safety_copy.lost(self._index)
        if self.writable:
            self._update_safety_copy()
            layout.hide_from_git(folder)
            if manifest != self.manifest:
                with writing(f"open {folder} for writing"):
                    self.manifest.write(folder)
            if cached != self._index.segments[:-1]:
                save_cached(folder, self._index)

    def _use(self, folder: Path) -> None:
        self.folder = folder
        with reading(folder):
            self._identity = folder.stat()
        self._checkpoints = Checkpoints(folder)
        self._kept_segment = lru_cache(_SEGMENTS_KEPT)(partial(_read_segment, folder))
        self._kept_entry = lru_cache(_ENTRIES_KEPT)(self._read_entry)

    @classmethod
    def open(
        cls,
        folder: Path,
        *,
        write: bool,
        create: bool = False,
        scratch: bool = False,
        progress: Progress | None = None,
    ) -> Self:
        """Open a campaign. Only a writer can `create` one. `progress` hears of an index being rebuilt.

        A `scratch` campaign is in a temporary folder, and gets no safety copy.
        """
        with reading(folder):
            folder = folder.absolute()
        creating = write and create and layout.is_vacant(folder)
        if not creating:
            layout.require_campaign(folder)
        if not write:
            return cls(folder, None, progress)
        with ExitStack() as stack:
            with writing(f"create {folder}"):
                folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(locked(folder))
                # Another writer may have created it since the first look.
                if creating and layout.is_vacant(folder):
                    layout.lay_out(folder, Manifest.new())
            journal = cls(folder, stack, progress, scratch=scratch)
            journal._lock = stack.pop_all()
        return journal

    @property
    def writable(self) -> bool:
        return self._lock is not None

    @property
    def manifest(self) -> Manifest:
        return self._index.manifest

    def close(self) -> None:
        lock, self._lock = self._lock, None
        if lock is not None:
            with lock, suppress(OSError):
                self._appender.roll_back()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Reading

    def __len__(self) -> int:
        return self._index.last

    def __bool__(self) -> bool:
        # Or `if journal:` would take a new campaign for no campaign.
        return True

    def __iter__(self) -> Iterator[Entry]:
        return self.entries()

    def __getitem__(self, number: int) -> Entry:
        return self._kept_entry(number, self.digest(number))

    def _read_entry(self, number: int, digest: int) -> Entry:
        """The digest tells it from an entry of the same number that a sync has replaced."""
        index = self._index
        place = index.place_of(number)
        if index.tail and place == len(index.segments):
            return self._decode(index.tail, place, number)
        return self._decode(self._kept_segment(place, index.segments[place - 1]), place, number)

    def entries(self, start: int = 1, stop: int | None = None) -> Iterator[Entry]:
        """Entries from `start` up to but not including `stop`, among those there at the call."""
        index = self._index
        wanted = range(max(start, 1), index.last + 1 if stop is None else min(stop, index.last + 1))
        places = range(index.place_of(wanted[0]), index.place_of(wanted[-1]) + 1) if wanted else ()
        return (
            self._decode(segment, place, number)
            for place, segment in zip(places, self._read(index, places), strict=True)
            for number in segment.heading.numbers
            if number in wanted
        )

    def latest_first(self, wanted: Callable[[range, bytes], bool]) -> Iterator[Entry]:
        """The entries there at the call, less each segment whose numbers and text are not `wanted`."""
        index = self._index
        for place, known in reversed(list(enumerate(index.segments, 1))):
            numbers = range(known.first, known.last + 1)
            tail = index.tail if place == len(index.segments) else None
            with blaming(self.folder, segment_name(place)):
                data = tail.data if tail else files.read(self.folder / segment_name(place))[0]
            if wanted(numbers, data) or zlib.crc32(data) != known.checksum:
                segment = tail or _read_segment(self.folder, place, known)
                yield from (self._decode(segment, place, number) for number in reversed(numbers))

    def segments(self) -> Iterator[Segment]:
        """Every segment, verified, as the journal stands at the call."""
        index = self._index
        return self._read(index, range(1, len(index.segments) + 1))

    def refresh(self) -> bool:
        """Take up what has changed on disk. Says whether the entries or the folder are now different."""
        folder, before = self.folder, self._index
        if not self.writable and (moved := sync.renamed(folder, self._identity, self.manifest)):
            self._use(moved)
        index = self._on_disk()
        if index is not before:
            self._use(self.folder)
            self._adopt(index)
        return self.folder != folder or index.digest != before.digest

    def _on_disk(self) -> Index:
        with writing(f"save entry {len(self) + 1} in {self.folder}"):
            self._appender.roll_back()
        self._keep_lock()
        if not sync.has_changed(self.folder, self._index, next(self._looks)):
            return self._index
        layout.require_campaign(self.folder)
        return Index.load(self.folder, _read_manifest(self.folder), self._index.segments)

    def _keep_lock(self) -> None:
        """If the whole folder has been replaced, the lock went with the old one. Windows prevents that."""
        if self._lock is None or files.WINDOWS:
            return
        with suppress(OSError):
            if not os.path.samestat(present := self.folder.stat(), self._locked_folder):
                self._lock.enter_context(locked(self.folder))
                self._locked_folder = present

    def _adopt(self, index: Index) -> None:
        """Take up a journal that something else has changed."""
        if index.manifest.campaign != self.manifest.campaign:
            self.safety_copy = SafetyCopy(self.folder, index.manifest.campaign)
        self._index = index
        self.lost = self.safety_copy.lost(index)
        if self.writable:
            self._update_safety_copy()
            save_cached(self.folder, index)

    def _update_safety_copy(self, before: Index | None = None) -> None:
        if not self._scratch:
            self.safety_copy.update(self._index, before)

    def _read(self, index: Index, places: Iterable[int]) -> Iterator[Segment]:
        """Bypasses the kept segments, so that one long search does not push out those on screen."""
        for place in places:
            tail = index.tail if place == len(index.segments) else None
            yield tail or _read_segment(self.folder, place, index.segments[place - 1])

    def _decode(self, segment: Segment, place: int, number: int) -> Entry:
        try:
            return document.decode(segment.get(number))
        except Flaw as flaw:
            raise Damaged.at(self.folder, segment_name(place), f"has an entry {number} that {flaw}") from flaw

    # From the index. Entry 0, the empty campaign, answers 0 to each.

    def base(self, number: int) -> int:
        return self._index.row(number).base

    def previous(self, number: int) -> int:
        return self._index.row(number).previous

    def head(self, number: int) -> int:
        return self._index.row(number).head

    def at(self, number: int) -> int:
        return self._index.row(number).at

    def session(self, number: int) -> int:
        return self._index.row(number).session

    def digest(self, number: int) -> int:
        """A checksum of entries 1 to `number`."""
        return self._index.row(number).digest

    def passes_through(self, number: int, digest: int) -> bool:
        """Whether it begins with the very entries that had this digest."""
        return self._index.passes_through(number, digest)

    def marks(self) -> Sequence[tuple[int, Mark]]:
        """Every mark with its entry's number, in order."""
        index, known = self._index, self._marks
        if known is None or known[0] is not index:
            marks: list[tuple[int, Mark]] = []
            for place, each in enumerate(index.segments, 1):
                try:
                    marks += each.marks
                except (ValueError, TypeError) as error:
                    raise Damaged.at(self.folder, segment_name(place), "has an invalid mark") from error
            known = self._marks = index, marks
        return known[1]

    # Writing

    def append(self, entry: Entry) -> None:
        """The entry is on disk when this returns. After a `StoreError`, the journal is as it was."""
        self.extend([entry])

    def extend(self, entries: Iterable[Entry]) -> None:
        """Append many, writing each segment once. A failure keeps none; a kill may keep the first few."""
        if not self.writable:
            raise WriteFailed(f"Nothing was saved: the campaign {self.folder.name} is not open for writing.")
        index = self._on_disk()
        if index.digest != self._index.digest:
            raise ChangedOnDisk(
                f"Nothing was saved: a sync has just changed {self.folder.name} on disk. Try again."
            )
        if index is not self._index:
            self._adopt(index)
        self._index = self._appender.extend(index, entries)
        self._update_safety_copy(index)
        if len(self._index.segments) != len(index.segments):
            save_cached(self.folder, self._index)
        self.leave_lost_behind()

    # What a sync or a copy has overwritten

    def conflict(self) -> str:
        """The warning of play that is not in the log, and that a repair would bring back. Empty if none."""
        return sync.copies_warning(self.folder) or loss_warning(self.folder, self._index, self.lost)

    def leave_lost_behind(self) -> None:
        """The GM has chosen the campaign as it stands, by playing on or by restoring it."""
        self.safety_copy.leave_behind(self.lost)
        self.lost = []

    def restart_safety_copy(self, aside: Path) -> None:
        """After a repair. The files that the campaign still lacks are moved to `aside`."""
        self.safety_copy.set_aside(self._index, aside)
        self.safety_copy.update(self._index)

    # Checkpoints

    def checkpoint(self, number: int) -> bytes | None:
        """What this release saved for this entry of this very history."""
        return self._checkpoints.load(number, self.digest(number)) if 1 <= number <= len(self) else None

    def save_checkpoint(self, number: int, data: bytes) -> None:
        if self.writable and 1 <= number <= len(self):
            self._checkpoints.save(number, self.digest(number), data)


def _read_manifest(folder: Path) -> Manifest:
    with blaming(folder, MANIFEST):
        manifest = Manifest.read(folder)
    if files.stamp(folder / REPAIR) is not None:
        raise Damaged.at(folder, REPAIR, "holds a repair that has not finished")
    return manifest


def _read_segment(folder: Path, place: int, known: SegmentIndex) -> Segment:
    name = segment_name(place)
    with blaming(folder, name):
        segment = Segment.read(folder / name, verified=known.checksum)
        if segment.checksum != known.checksum and SegmentIndex.of(segment, known.follows).rows != known.rows:
            raise Flaw("no longer holds the entries that it did")
    return segment
