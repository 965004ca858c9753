"""A campaign's journal: entries numbered from 1, only ever appended."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from pydantic import ValidationError

from fudgetui.store import files, layout
from fudgetui.store.errors import Damaged, Flaw, WriteFailed, blaming, reading, writing
from fudgetui.store.journal import document
from fudgetui.store.journal.checkpoints import Checkpoints
from fudgetui.store.journal.entry import Entry, Mark
from fudgetui.store.journal.index import Index, Progress
from fudgetui.store.journal.segment import Segment
from fudgetui.store.journal.summary import Summary, SummaryFile
from fudgetui.store.layout import MANIFEST, REPAIR, Manifest, segment_name

if TYPE_CHECKING:
    from fudgetui.store.journal.appender import Appender

T = TypeVar("T")

_SEGMENTS_KEPT = 8
_ENTRIES_KEPT = 400


class Journal:
    """Any thread may read. One thread at a time may append, refresh or close."""

    def __init__(self, folder: Path, lock: ExitStack | None, progress: Progress | None) -> None:
        """Use `Journal.open`."""
        self.folder = folder
        self._lock = lock
        manifest = _read_manifest(folder)
        self._summary_file = SummaryFile(folder, manifest.campaign)
        self._index = Index.load(folder, manifest, self._summary_file.load(), progress)
        self._checkpoints = Checkpoints(folder)
        self._appender: Appender | None = None
        self._kept_segment = lru_cache(_SEGMENTS_KEPT)(partial(_read_segment, folder))
        self._kept_entry = lru_cache(_ENTRIES_KEPT)(document.decode)
        self._marks: tuple[Index, Sequence[tuple[int, Mark]]] | None = None
        if self.writable:
            if manifest != self._index.manifest:
                with writing(f"open {folder} for writing"):
                    self._index.manifest.write(folder)
            self._summary_file.save(self._index.summaries[:-1])

    @classmethod
    def open(
        cls, folder: Path, *, write: bool, create: bool = False, progress: Progress | None = None
    ) -> Self:
        """Open a campaign. Only a writer can `create` one. `progress` hears of an index being rebuilt."""
        with reading(folder):
            folder = folder.absolute()
        creating = write and create and layout.is_vacant(folder)
        if not creating:
            layout.require_campaign(folder)
        if not write:
            return cls(folder, None, progress)

        from fudgetui.store.lock import locked

        with ExitStack() as stack:
            with writing(f"create {folder}"):
                folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(locked(folder))
                # Another writer may have created it since the first look.
                if creating and layout.is_vacant(folder):
                    layout.lay_out(folder, Manifest.new())
            journal = cls(folder, stack, progress)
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
                if self._appender:
                    self._appender.settle()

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
        index = self._index
        place = index.segment_of(number)
        is_tail = place == len(index.summaries)
        segment = index.tail if is_tail else self._kept_segment(place, index.summaries[place - 1])
        return self._parse(self._kept_entry, segment, place, number)

    def entries(self, start: int = 1, stop: int | None = None) -> Iterator[Entry]:
        """Entries from `start` up to but not including `stop`, among those there at the call."""
        return self._stream(document.decode, self._index, start, stop)

    def scan(self, start: int = 1, stop: int | None = None) -> Iterator[document.Fields]:
        """As `entries`, but faster: plain data, without the fields that have their default value."""
        return self._stream(document.fields, self._index, start, stop)

    def segments(self) -> Iterator[Segment]:
        """Every segment, verified, as the journal stands at the call."""
        index = self._index
        return (self._segment(index, place) for place in range(1, len(index.summaries) + 1))

    def refresh(self) -> bool:
        """Pick up what a live writer has added. Says whether anything changed."""
        index = self._index
        if self.writable or not self._has_moved_on(index):
            return False
        self._index = Index.load(self.folder, _read_manifest(self.folder), index.summaries)
        self._checkpoints.forget_listing()
        return [each.rows for each in self._index.summaries] != [each.rows for each in index.summaries]

    def _has_moved_on(self, index: Index) -> bool:
        count = len(index.summaries)
        if count and files.stamp(self.folder / segment_name(count)) != index.summaries[-1].stamp:
            return True
        return files.stamp(self.folder / segment_name(count + 1)) is not None

    def _stream(self, parse: Callable[[bytes], T], index: Index, start: int, stop: int | None) -> Iterator[T]:
        start = max(start, 1)
        stop = index.last + 1 if stop is None else min(stop, index.last + 1)
        while start < stop:
            place = index.segment_of(start)
            segment = self._segment(index, place)
            for number in range(start, min(stop, segment.numbers.stop)):
                yield self._parse(parse, segment, place, number)
            start = segment.numbers.stop

    def _segment(self, index: Index, place: int) -> Segment:
        """Read past the cache, so that one long search does not push out what is on screen."""
        if place == len(index.summaries):
            return index.tail
        return _read_segment(self.folder, place, index.summaries[place - 1])

    def _parse(self, parse: Callable[[bytes], T], segment: Segment, place: int, number: int) -> T:
        try:
            return parse(segment.documents[number - segment.first])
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

    def marks(self) -> Sequence[tuple[int, Mark]]:
        """Every mark with its entry's number, in order."""
        index, known = self._index, self._marks
        if known is None or known[0] is not index:
            marks: list[tuple[int, Mark]] = []
            for place, summary in enumerate(index.summaries, 1):
                try:
                    marks += summary.marks
                except ValidationError as error:
                    raise Damaged.at(self.folder, segment_name(place), "has an invalid mark") from error
            known = self._marks = index, marks
        return known[1]

    # Writing

    def append(self, entry: Entry) -> None:
        """The entry is on disk when this returns. After `WriteFailed`, the journal is as it was."""
        self.extend([entry])

    def extend(self, entries: Iterable[Entry]) -> None:
        """Append many, writing each segment once. A failure keeps none; a kill may keep the first few."""
        if not self.writable:
            raise WriteFailed(f"Nothing was saved: the campaign {self.folder.name} is not open for writing.")
        if self._appender is None:
            from fudgetui.store.journal.appender import Appender

            self._appender = Appender(self.folder)
        before = self._index
        self._index = self._appender.extend(before, entries)
        if len(self._index.summaries) > len(before.summaries):
            self._summary_file.save(self._index.summaries[:-1])

    # Checkpoints

    def has_checkpoint(self, number: int) -> bool:
        """Does not read it: a corrupt one counts until `checkpoint` has found it out."""
        index = self._index
        saved = self._checkpoints.fingerprints(number)
        return bool(saved) and 1 <= number <= index.last and index.fingerprint(number) in saved

    def checkpoint(self, number: int) -> bytes | None:
        """What this release saved for this entry of this very history."""
        index = self._index
        return (
            self._checkpoints.load(number, index.fingerprint(number)) if 1 <= number <= index.last else None
        )

    def save_checkpoint(self, number: int, data: bytes) -> None:
        index = self._index
        if self.writable and 1 <= number <= index.last:
            self._checkpoints.save(number, index.fingerprint(number), data)


def _read_manifest(folder: Path) -> Manifest:
    with blaming(folder, MANIFEST):
        manifest = Manifest.read(folder)
    if files.stamp(folder / REPAIR) is not None:
        raise Damaged.at(folder, REPAIR, "holds a repair that has not finished")
    return manifest


def _read_segment(folder: Path, place: int, summary: Summary) -> Segment:
    name = segment_name(place)
    with blaming(folder, name):
        segment = Segment.parse(files.read(folder / name)[0])
        if not summary.describes(segment):
            raise Flaw("no longer holds the entries that it did")
    return segment
