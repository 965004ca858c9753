"""Reading whatever the journal's files still hold. Only a damaged file is read without TinyDB."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fudgetui.store import files
from fudgetui.store.errors import Flaw
from fudgetui.store.journal import document
from fudgetui.store.journal.document import Fields
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.index import Progress
from fudgetui.store.journal.segment import Segment, SegmentHeading
from fudgetui.store.layout import JOURNAL, MANIFEST, Manifest, segment_name, segment_numbers


class _File(NamedTuple):
    place: int
    heading: SegmentHeading | None
    # The number of its first entry, as far as can be told. Files are read in this order, not by name.
    first: int


class Salvage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # The first thing found wrong with each file, by its path within the campaign.
        self.faults: dict[str, str] = {}
        # For each entry, the last one that builds on it.
        self.last_use: dict[int, int] = {}
        manifest, places = None, []
        try:
            manifest = Manifest.read(folder)
        except Flaw as flaw:
            self.faults[MANIFEST] = str(flaw)
        try:
            places = segment_numbers(folder)
        except Flaw as flaw:
            self.faults[JOURNAL] = str(flaw)
        found = [self._examine(place) for place in places]
        self.campaign = _likeliest_campaign(manifest, found)
        if manifest and manifest.campaign != self.campaign:
            self.faults[MANIFEST] = "belongs to another campaign"
        count = max([manifest.segments if manifest else 0, *places])
        self._note_missing(places, count)
        self._note_misplaced(found)
        own = [file for file in found if file.heading is None or file.heading.campaign == self.campaign]
        self._files = sorted(own, key=lambda file: file.first)
        # The highest entry that a heading names, and whether the journal is sure to have ended there.
        self.last_named = max((file.heading.last for file in own if file.heading), default=0)
        self.end_known = (
            any(file.place == count and file.heading for file in own) if count else bool(manifest)
        )

    def entries(self, progress: Progress | None = None) -> Iterator[Entry]:
        """Every readable entry once, in order. `faults` is complete when this ends."""
        last, digest, unbroken = 0, 0, True
        for done, file in enumerate(self._files, 1):
            for stored in self._read(file.place)[1]:
                try:
                    entry = document.decode(stored)
                except Flaw as flaw:
                    self.faults.setdefault(segment_name(file.place), f"has an entry that {flaw}")
                    continue
                if entry.number <= last:
                    continue
                unbroken &= entry.number == last + 1
                if unbroken and not document.follows(stored, digest):
                    self.faults.setdefault(segment_name(file.place), document.from_another_copy(entry.number))
                    unbroken = False
                last, digest = entry.number, document.digest_after(stored, digest)
                yield entry
            if progress:
                progress(done, len(self._files))

    def _examine(self, place: int) -> _File:
        heading, documents = self._read(place)
        for stored in documents:
            self.last_use[stored["base"]] = max(stored["number"], self.last_use.get(stored["base"], 0))
        return _File(place, heading, heading.first if heading else documents[0]["number"] if documents else 0)

    def _read(self, place: int) -> tuple[SegmentHeading | None, list[Fields]]:
        """The file's heading, and its intact documents in order."""
        name, text = segment_name(place), ""
        try:
            segment = Segment.read(self._folder / name)
            if [stored.get("number") for stored in segment.documents()] != list(segment.heading.numbers):
                raise Flaw("has entries out of order")
            if not all(map(_is_linked, segment.documents())):
                raise Flaw("has an entry with a field missing")
            return segment.heading, segment.documents()
        except Flaw as flaw:
            self.faults.setdefault(name, str(flaw))
        with suppress(Flaw):
            text = files.read(self._folder / name)[0].decode(errors="replace")
        intact = filter(_is_linked, filter(document.is_intact, _objects(text, document.CHECKSUM)))
        heading = SegmentHeading.parse(next(_objects(text[:512], "campaign"), None))
        return heading, sorted(intact, key=lambda stored: stored["number"])

    def _note_missing(self, places: list[int], count: int) -> None:
        for before, after in zip([0, *places], [*places, count + 1], strict=True):
            if after - before > 1 and JOURNAL not in self.faults:
                others = f", and so is every file up to {segment_name(after - 1)}" * (after - before > 2)
                self.faults[segment_name(before + 1)] = f"is missing{others}"

    def _note_misplaced(self, found: list[_File]) -> None:
        # Where the file at each place must start, if the one before it says.
        starts = {1: 1}
        for file in found:
            if file.heading:
                try:
                    file.heading.require(self.campaign, starts.get(file.place, file.first))
                    starts[file.place + 1] = file.heading.last + 1
                except Flaw as flaw:
                    self.faults.setdefault(segment_name(file.place), str(flaw))


def _is_linked(stored: Fields) -> bool:
    return isinstance(stored.get("number"), int) and isinstance(stored.get("base"), int)


def _objects(text: str, first_key: str) -> Iterator[Fields]:
    """Each whole JSON object that starts with this key, whatever surrounds it."""
    decoder = json.JSONDecoder()
    for start in re.finditer(rf'{{\s*"{first_key}"\s*:', text):
        with suppress(ValueError, RecursionError):
            yield decoder.raw_decode(text, start.start())[0]


def _likeliest_campaign(manifest: Manifest | None, found: list[_File]) -> str:
    """The one that most files name. The manifest settles a tie."""
    named = (manifest or Manifest.new()).campaign
    votes = Counter(file.heading.campaign for file in found if file.heading)
    return max(votes, key=lambda campaign: (votes[campaign], campaign == named), default=named)
