"""Adding entries to the journal's files: all of them, or none."""

import itertools
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import cast

from tinydb import TinyDB
from tinydb.table import Document

from fudgetui.store import files
from fudgetui.store.errors import Flaw, WriteFailed, writing
from fudgetui.store.journal import document
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.index import Index
from fudgetui.store.journal.segment import Segment, is_full
from fudgetui.store.journal.storage import SegmentStorage
from fudgetui.store.journal.summary import Summary
from fudgetui.store.layout import FORMAT, JOURNAL, MANIFEST, segment_name


class Appender:
    """For the holder of the campaign's lock."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # The last segment, kept open between appends.
        self._database: TinyDB | None = None
        # What the files must go back to, after a write that failed part way.
        self._unsettled: Index | None = None

    def extend(self, index: Index, entries: Iterable[Entry]) -> Index:
        with writing(f"save entry {index.last + 1} in {self._folder}"):
            self.settle()
            self._unsettled = index
            try:
                grown = self._grow(index, _encode(entries, index.last + 1))
            except BaseException:
                self._database = None
                with suppress(OSError):
                    self.settle()
                raise
            self._unsettled = None
        return grown

    def settle(self) -> None:
        """Take back whatever a failed write left, in an order that a kill cannot make into a gap."""
        index = self._unsettled
        if index is None:
            return
        count = len(index.summaries)
        later = (self._folder / segment_name(number) for number in itertools.count(count + 1))
        if extra := list(itertools.takewhile(Path.is_file, later)):
            # The manifest may count the extra segments only while they are there.
            self._put_back(MANIFEST, index.manifest.render())
            for path in reversed(extra):
                path.unlink()
            files.sync_folder(self._folder / JOURNAL)
        if count:
            self._put_back(segment_name(count), index.tail.render())
        self._unsettled = None

    def _put_back(self, name: str, data: bytes) -> None:
        # A full disk refuses even a write that changes nothing.
        if not files.holds(self._folder / name, data):
            files.write(self._folder / name, data)

    def _grow(self, index: Index, documents: Iterator[bytes]) -> Index:
        count = len(index.summaries)
        if index.format < FORMAT:
            index = replace(index, format=FORMAT)
            index.manifest.write(self._folder)
        for opens_segment, batch in _batches(index.tail, documents):
            index = self._insert(index, batch, opens_segment)
        if len(index.summaries) > count:
            index.manifest.write(self._folder)
        return index

    def _insert(self, index: Index, batch: list[bytes], opens_segment: bool) -> Index:
        first = index.last + 1
        if opens_segment:
            closed, summary = index.summaries, Summary(first, files.UNWRITTEN)
            tail, self._database = Segment(index.tail.campaign, first), None
        else:
            closed, summary, tail = index.summaries[:-1], index.summaries[-1], index.tail
        try:
            summary = summary.extended(batch)
        except Flaw as flaw:
            raise _bug(f"the journal {flaw}") from flaw
        if self._database is None:
            path = self._folder / segment_name(len(closed) + 1)
            self._database = TinyDB(path, tail, storage=SegmentStorage)
        self._database.insert_multiple(
            Document(json.loads(stored), number) for number, stored in enumerate(batch, first)
        )
        storage = cast(SegmentStorage, self._database.storage)
        return Index((*closed, replace(summary, stamp=storage.stamp)), storage.segment, index.format)


def _encode(entries: Iterable[Entry], first: int) -> Iterator[bytes]:
    for number, entry in enumerate(entries, first):
        try:
            stored = document.encode(entry)
            # A model can be built unchecked, and what is saved must be readable for good.
            document.decode(stored)
        except Flaw as flaw:
            raise _bug(f"entry {number} {flaw}") from flaw
        yield stored


def _batches(tail: Segment, documents: Iterator[bytes]) -> Iterator[tuple[bool, list[bytes]]]:
    """The documents that go to each file, and whether that file is a new one."""
    opens_segment = not tail.documents
    count, size = len(tail.documents), sum(map(len, tail.documents))
    batch: list[bytes] = []
    for stored in documents:
        if is_full(count, size):
            if batch:
                yield opens_segment, batch
            opens_segment, batch, count, size = True, [], 0, 0
        batch.append(stored)
        count, size = count + 1, size + len(stored)
    if batch:
        yield opens_segment, batch


def _bug(fault: str) -> WriteFailed:
    return WriteFailed(f"Nothing was saved, because {fault}. This is a fault in fudgetui; please report it.")
