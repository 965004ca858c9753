"""The journal at one moment: a summary of every segment, and the last segment itself."""

import struct
import zlib
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from fudge_rules.engine.records import record
from fudgetui.store import files
from fudgetui.store.errors import Flaw, blaming
from fudgetui.store.journal.segment import Heading, Segment
from fudgetui.store.journal.summary import Row, Summary
from fudgetui.store.layout import JOURNAL, Manifest, segment_name, segment_numbers

# Called with how much is done, and how much there is in all.
Progress = Callable[[int, int], None]

_EMPTY_CAMPAIGN = Row(base=0, previous=0, head=0, at=0, session=0, checksum=0)


@record
class Index:
    """Never changed, only replaced, so a thread that holds one needs no lock."""

    summaries: tuple[Summary, ...]
    tail: Segment
    format: int

    @classmethod
    def load(
        cls, folder: Path, manifest: Manifest, known: Sequence[Summary], progress: Progress | None = None
    ) -> "Index":
        """Read the last segment, and any other whose `known` summary is missing or out of date."""
        with blaming(folder, JOURNAL):
            # A segment is written before the manifest counts it, so there may be more.
            count = max([manifest.segments, *segment_numbers(folder)])
        summaries: list[Summary] = []
        segment = Segment(manifest.campaign, first=1)
        for number in range(1, count + 1):
            name = segment_name(number)
            first = summaries[-1].stop if summaries else 1
            summary = known[number - 1] if number < count and number <= len(known) else None
            if summary is None or (summary.first, summary.stamp) != (first, files.stamp(folder / name)):
                with blaming(folder, name):
                    data, stamp = files.read(folder / name)
                    segment = Segment.parse(data)
                    summary = summarise(segment, stamp, manifest.campaign, first)
                if progress and number < count:
                    progress(number, count - 1)
            summaries.append(summary)
        return cls(tuple(summaries), segment, manifest.format)

    @property
    def last(self) -> int:
        return self.tail.numbers.stop - 1

    @property
    def manifest(self) -> Manifest:
        return Manifest(self.tail.campaign, len(self.summaries), self.format)

    @cached_property
    def _firsts(self) -> list[int]:
        return [summary.first for summary in self.summaries]

    def segment_of(self, number: int) -> int:
        if not 1 <= number <= self.last:
            raise IndexError(f"There is no entry {number}: the journal has {self.last}.")
        return bisect_right(self._firsts, number)

    def row(self, number: int) -> Row:
        return self.summaries[self.segment_of(number) - 1].row(number) if number else _EMPTY_CAMPAIGN

    def fingerprint(self, number: int) -> int:
        """A checksum of entries 1 to `number`."""
        *earlier, own = self.summaries[: self.segment_of(number)]
        digests = struct.pack(f"<{len(earlier)}I", *(summary.digest for summary in earlier))
        return zlib.crc32(self.tail.campaign.encode() + digests + own.rows_through(number))


def summarise(segment: Segment, stamp: files.Stamp, campaign: str, first: int) -> Summary:
    check_position(segment.heading, campaign, first)
    return Summary(first, stamp).extended(segment.documents)


def check_position(heading: Heading, campaign: str, first: int) -> None:
    """The segment should belong to `campaign` and start at entry `first`."""
    if heading.campaign != campaign:
        raise Flaw("belongs to another campaign")
    if heading.numbers.start != first:
        raise Flaw(f"starts at entry {heading.numbers.start}, where entry {first} should be")
