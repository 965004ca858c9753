"""Adding entries to the journal's files: all of them, or none."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from fudgetui.store import files
from fudgetui.store.errors import Flaw, WriteFailed, writing
from fudgetui.store.journal import document
from fudgetui.store.journal.document import Fields
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.index import Index, SegmentIndex
from fudgetui.store.journal.segment import Segment, is_full
from fudgetui.store.layout import MANIFEST, Manifest, file_in, segment_name


class Appender:
    """For the holder of the campaign's lock."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # For each write of an unfinished append: the file, a checksum of the new content, and the old.
        self._writes: list[tuple[Path, int, bytes | None]] = []

    def extend(self, index: Index, entries: Iterable[Entry]) -> Index:
        with writing(f"save entry {index.last + 1} in {self._folder}"):
            try:
                grown = self._grow(index, entries)
            except BaseException as error:
                with suppress(OSError):
                    self.roll_back()
                if isinstance(error, Flaw):
                    raise WriteFailed(
                        f"Nothing was saved, because the journal {error}. "
                        "This is a fault in fudgetui; please report it."
                    ) from error
                raise
            self._writes.clear()
        return grown

    def roll_back(self) -> None:
        """Take back the writes of a failed append, the last first, so that a kill leaves no gap."""
        while self._writes:
            path, written, before = self._writes[-1]
            if path.is_file() and zlib.crc32(path.read_bytes()) == written:
                if before is None:
                    path.unlink()
                    files.sync_folder(path.parent)
                else:
                    files.write(path, before)
            self._writes.pop()

    def _write(self, path: Path, data: bytes, before: Segment | None = None) -> files.Stamp:
        """The writer has just checked that the file holds what it did `before`, so that is not read again."""
        old = before.data if before else path.read_bytes() if path.exists() else None
        self._writes.append((path, zlib.crc32(data), old))
        return files.write(path, data)

    def _grow(self, index: Index, entries: Iterable[Entry]) -> Index:
        for opens_segment, batch in _batches(index, entries):
            # Before the entry, so that an older release never meets one that it would take for damage.
            if (newest := max(stored.get("format", 1) for stored in batch)) > index.manifest.format:
                index = self._declare(index, replace(index.manifest, format=newest))
            steps = (step for stored in batch for step in stored.get("steps", ()))
            if needs := dict(pair for step in steps for pair in step.get("needs", {}).items()):
                index = self._declare(index, replace(index.manifest, needs={**index.manifest.needs, **needs}))
            closed, before = (index.segments, None) if opens_segment else (index.segments[:-1], index.tail)
            path = file_in(self._folder, segment_name(len(closed) + 1))
            if not index.segments:
                # git keeps no empty folder.
                path.parent.mkdir(exist_ok=True)
            tail = Segment.write(
                path, index.manifest.campaign, before, batch, partial(self._write, before=before)
            )
            follows = index.row(tail.heading.first - 1).digest
            indexed = SegmentIndex.of(tail, follows, index.segments[-1] if before else None)
            index = Index(index.manifest, (*closed, indexed), tail)
        return self._declare(index, replace(index.manifest, segments=len(index.segments)))

    def _declare(self, index: Index, manifest: Manifest) -> Index:
        if manifest == index.manifest:
            return index
        self._write(self._folder / MANIFEST, manifest.data)
        return replace(index, manifest=manifest)


def _batches(index: Index, entries: Iterable[Entry]) -> Iterator[tuple[bool, list[Fields]]]:
    """The documents that go to each file, and whether that file is a new one."""
    tail, digest = index.tail, index.digest
    count, size = (len(tail.heading.numbers), len(tail.data)) if tail else (0, 0)
    opens_segment = tail is None
    batch: list[Fields] = []
    for number, entry in enumerate(entries, index.last + 1):
        try:
            stored, length = document.encode(entry, digest)
            # A model can be built unchecked, and what is saved must be readable for good.
            if document.decode(stored).number != number:
                raise Flaw(f"is numbered {entry.number}")
        except Flaw as flaw:
            raise Flaw(f"would have an entry {number} that {flaw}") from flaw
        if is_full(count, size):
            if batch:
                yield opens_segment, batch
            opens_segment, batch, count, size = True, [], 0, 0
        batch.append(stored)
        count, size, digest = count + 1, size + length, document.digest_after(stored, digest)
    if batch:
        yield opens_segment, batch
