"""One file of the journal: a TinyDB database of consecutive entries."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, cast

from tinydb import TinyDB, where
from tinydb.table import Document

from fudgetui.store.errors import Flaw
from fudgetui.store.journal import document
from fudgetui.store.journal.document import Fields
from fudgetui.store.journal.storage import ENTRIES, HEADING, AtomicStorage, WriteFile
from fudgetui.store.layout import FORMAT, newer_format

# Every append writes its whole segment, so these bound the cost of one.
MOST_ENTRIES = 200
MOST_BYTES = 256 * 1024


class SegmentHeading(NamedTuple):
    campaign: str
    first: int
    last: int

    @classmethod
    def parse(cls, stored: object) -> "SegmentHeading | None":
        match stored:
            case {"campaign": str(campaign), "first": int(first), "last": int(last), "check": check}:
                heading = cls(campaign, first, last)
                return heading if check == heading.stored()["check"] else None
        return None

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)

    def stored(self) -> Fields:
        text = f"{self.campaign} {self.first} {self.last}".encode(errors="replace")
        return {**self._asdict(), "check": f"{zlib.crc32(text):08x}"}

    def require(self, campaign: str, first: int) -> None:
        if self.campaign != campaign:
            raise Flaw("belongs to another campaign")
        if self.first != first:
            raise Flaw(f"starts at entry {self.first}, where entry {first} should be")


class Segment:
    """It never changes, so any thread may read it. Appending makes another."""

    def __init__(self, database: TinyDB) -> None:
        """Use `Segment.read` or `Segment.write`."""
        self._entries = database.table(ENTRIES, cache_size=0)
        heading = SegmentHeading.parse(database.table(HEADING).get(doc_id=1))
        if heading is None:
            raise Flaw("has no valid heading")
        self.heading = heading
        self._storage = file = cast(AtomicStorage, database.storage)
        self.data, self.stamp, self.checksum = file.data, file.stamp, zlib.crc32(file.data)

    @classmethod
    def read(cls, path: Path, verified: int | None = None) -> "Segment":
        """Verifies every entry, unless the whole file has the checksum that it had when it was `verified`."""
        segment = cls(TinyDB(path, storage=AtomicStorage))
        if segment.checksum != verified:
            segment._verify()
            # A sync can deliver a segment ahead of the manifest that would have said so.
            if (
                isinstance(version := segment.get(segment.heading.last).get("format"), int)
                and version > FORMAT
            ):
                raise newer_format(path, version)
        return segment

    @classmethod
    def write(
        cls, path: Path, campaign: str, before: "Segment | None", added: Sequence[Fields], write: WriteFile
    ) -> "Segment":
        """Save the entries that the file had `before`, and those `added`."""
        first = before.heading.first if before else added[0]["number"]
        heading = SegmentHeading(campaign, first, added[-1]["number"])
        tables = {**(before._storage.read() if before else {}), HEADING: {"1": heading.stored()}}
        database = TinyDB(path, tables, write, before._storage.lines if before else (), storage=AtomicStorage)
        database.insert_multiple(Document(each, each["number"]) for each in added)
        return cls(database)

    def get(self, number: int) -> Fields:
        found = self._entries.get(doc_id=number)
        if not isinstance(found, Document):
            raise Flaw(f"lacks entry {number}")
        return found

    def documents(self) -> list[Fields]:
        return [self.get(number) for number in self.heading.numbers]

    def marked(self) -> Sequence[Fields]:
        return self._entries.search(where("marks").exists())

    def _verify(self) -> None:
        for number in self.heading.numbers:
            if not document.is_intact(self.get(number)):
                raise Flaw(f"has been altered at entry {number}")
        if not 0 < len(self._entries) == len(self.heading.numbers):
            raise Flaw("does not hold the entries that its heading names")


def is_full(entries: int, size: int) -> bool:
    return entries >= MOST_ENTRIES or size >= MOST_BYTES
