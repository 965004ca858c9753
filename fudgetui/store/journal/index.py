"""What is known of every entry without reading it, and the cache file that keeps this between runs."""

import json
import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fudge_rules.engine.progress import Progress
from fudge_rules.engine.records import record
from fudge_rules.engine.schemas import from_plain
from fudgetui.store import files
from fudgetui.store.cache_files import read_cache, write_cache
from fudgetui.store.errors import Flaw, blaming
from fudgetui.store.journal import document
from fudgetui.store.journal.entry import Mark
from fudgetui.store.journal.segment import Segment
from fudgetui.store.layout import CACHE, JOURNAL, Manifest, cache_folder, segment_name, segment_numbers

_ROW = struct.Struct("<IIIqiI")
# The file is a checksum, and then for each segment these fields, its rows and its marks.
_BLOCK = struct.Struct("<IIIQqII")
# Change it with the layout of a row or a block: older files then fail their checksums.
_LAYOUT = b"index 2 "


class IndexRow(NamedTuple):
    base: int = 0
    previous: int = 0
    head: int = 0
    at: int = 0
    session: int = 0
    # Of the journal up to and including this entry.
    digest: int = 0


@record
class SegmentIndex:
    """Rows and marks stay packed: as objects, those of a long campaign would outweigh the app."""

    first: int
    # The digest of the journal before this segment.
    follows: int
    # These two are of the segment's file.
    checksum: int
    stamp: files.Stamp
    rows: bytes
    packed_marks: bytes

    @classmethod
    def of(cls, segment: Segment, follows: int, known: "SegmentIndex | None" = None) -> "SegmentIndex":
        """`known` is that of the same segment before its latest entries were added."""
        rows, digest = ([known.rows], known.row(known.last).digest) if known else ([], follows)
        marks = known.packed_marks if known else b"[]"
        gained_marks = False
        for number in range(known.last + 1 if known else segment.heading.first, segment.heading.last + 1):
            stored = segment.get(number)
            if not document.follows(stored, digest):
                raise Flaw(document.from_another_copy(number))
            try:
                rows.append(_row(number, stored, digest))
            except Flaw as flaw:
                raise Flaw(f"has an entry {number} that {flaw}") from flaw
            digest = document.digest_after(stored, digest)
            gained_marks |= "marks" in stored
        if gained_marks:
            marks = json.dumps([(stored["number"], stored["marks"]) for stored in segment.marked()]).encode()
        return cls(segment.heading.first, follows, segment.checksum, segment.stamp, b"".join(rows), marks)

    @property
    def last(self) -> int:
        return self.first + len(self.rows) // _ROW.size - 1

    @cached_property
    def marks(self) -> list[tuple[int, Mark]]:
        listed = json.loads(self.packed_marks)
        return [
            (number, from_plain(Mark, mark, forbid_extra=True)) for number, marks in listed for mark in marks
        ]

    def row(self, number: int) -> IndexRow:
        return IndexRow._make(_ROW.unpack_from(self.rows, (number - self.first) * _ROW.size))


def _row(number: int, stored: document.Fields, digest: int) -> bytes:
    try:
        if stored["number"] != number:
            raise Flaw(f"is numbered {stored['number']}")
        base, previous = stored["base"], stored["previous"]
        document.check_links(number, base, previous, stored.get("tip"))
        head = base if stored["action"] in ("undo", "redo") else number
        digest = document.digest_after(stored, digest)
        return _ROW.pack(base, previous, head, stored["at"], stored["session"], digest)
    except (KeyError, TypeError, struct.error) as error:
        raise Flaw("has a field missing or out of range") from error


@record
class Index:
    """The journal at one moment. It is only ever replaced, so a thread that holds one needs no lock."""

    manifest: Manifest
    segments: tuple[SegmentIndex, ...] = ()
    # The last segment.
    tail: Segment | None = None

    @classmethod
    def load(
        cls, folder: Path, manifest: Manifest, known: Sequence[SegmentIndex], progress: Progress | None = None
    ) -> "Index":
        """Read the last segment, and any other that is not `known` as it now stands."""
        with blaming(folder, JOURNAL):
            # A segment is written before the manifest counts it, so there may be more.
            count = max([manifest.segments, *segment_numbers(folder, manifest)])
        segments, tail, first, digest = [], None, 1, 0
        for place in range(1, count + 1):
            name = segment_name(place)
            each = known[place - 1] if place < count and place <= len(known) else None
            if not each or (each.first, each.follows, each.stamp) != (
                first,
                digest,
                files.stamp(folder / name),
            ):
                with blaming(folder, name):
                    tail = Segment.read(folder / name)
                    tail.heading.require(manifest.campaign, first)
                    each = SegmentIndex.of(tail, digest)
                if progress and place < count:
                    progress(place, count - 1)
            segments.append(each)
            first, digest = each.last + 1, each.row(each.last).digest
        return cls(replace(manifest, segments=count), tuple(segments), tail)

    @property
    def last(self) -> int:
        return self.tail.heading.last if self.tail else 0

    @property
    def digest(self) -> int:
        return self.row(self.last).digest

    @cached_property
    def _firsts(self) -> list[int]:
        return [each.first for each in self.segments]

    def place_of(self, number: int) -> int:
        """Which segment holds the entry, counted from 1."""
        if not 1 <= number <= self.last:
            raise IndexError(f"There is no entry {number}: the journal has {self.last}.")
        return bisect_right(self._firsts, number)

    def row(self, number: int) -> IndexRow:
        return self.segments[self.place_of(number) - 1].row(number) if number else IndexRow()

    def passes_through(self, number: int, digest: int) -> bool:
        """Whether it begins with the very entries that had this digest."""
        return 0 <= number <= self.last and self.row(number).digest == digest


def load_cached(folder: Path, campaign: str) -> tuple[SegmentIndex, ...]:
    """Those of the closed segments. Failing to read or write the file costs only time."""
    data = read_cache(folder / CACHE / "index", _LAYOUT + campaign.encode())
    return tuple(_unpack(data)) if data else ()


def save_cached(folder: Path, index: Index) -> None:
    data = b"".join(map(_pack, index.segments[:-1]))
    with suppress(OSError):
        write_cache(cache_folder(folder) / "index", _LAYOUT + index.manifest.campaign.encode(), data)


def _pack(each: SegmentIndex) -> bytes:
    sizes = len(each.rows), len(each.packed_marks)
    return (
        _BLOCK.pack(each.first, each.follows, each.checksum, *each.stamp, *sizes)
        + each.rows
        + each.packed_marks
    )


def _unpack(data: memoryview) -> Iterator[SegmentIndex]:
    while data:
        first, follows, checksum, size, modified, rows_size, marks_size = _BLOCK.unpack_from(data)
        marks_at = _BLOCK.size + rows_size
        rows, marks = bytes(data[_BLOCK.size : marks_at]), bytes(data[marks_at : marks_at + marks_size])
        yield SegmentIndex(first, follows, checksum, files.Stamp(size, modified), rows, marks)
        data = data[marks_at + marks_size :]
