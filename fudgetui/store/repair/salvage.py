"""Reading whatever the journal's files still hold, trusting none of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fudgetui.store import files
from fudgetui.store.errors import Flaw
from fudgetui.store.journal import document
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.index import Progress, check_position
from fudgetui.store.journal.segment import Heading, Segment, intact_documents
from fudgetui.store.layout import JOURNAL, MANIFEST, Manifest, segment_name, segment_numbers


@dataclass(frozen=True, slots=True)
class _File:
    place: int
    heading: Heading | None
    # The number of its first entry, as far as can be told. Files are read in this order, not by name.
    first: int


class Salvage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # The first thing found wrong with each file, by its path within the campaign.
        self.faults: dict[str, str] = {}
        manifest = self._manifest()
        places = self._places()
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
        self.last_named = max((file.heading.numbers.stop - 1 for file in own if file.heading), default=0)
        self.end_known = (
            any(file.place == count and file.heading for file in own) if count else bool(manifest)
        )

    def entries(self, progress: Progress | None = None) -> Iterator[Entry]:
        """Every readable entry once, in order. `faults` is complete when this ends."""
        last = 0
        for done, file in enumerate(self._files, 1):
            for entry in sorted(self._read_entries(file.place), key=lambda entry: entry.number):
                if entry.number > last:
                    last = entry.number
                    yield entry
            if progress:
                progress(done, len(self._files))

    def _manifest(self) -> Manifest | None:
        try:
            return Manifest.read(self._folder)
        except Flaw as flaw:
            self.faults[MANIFEST] = str(flaw)
            return None

    def _places(self) -> list[int]:
        try:
            return segment_numbers(self._folder)
        except Flaw as flaw:
            self.faults[JOURNAL] = str(flaw)
            return []

    def _examine(self, place: int) -> _File:
        heading, documents = self._read(place)
        if heading:
            return _File(place, heading, heading.numbers.start)
        numbers = []
        for stored in documents:
            with suppress(Flaw):
                numbers.append(document.decode(stored).number)
        return _File(place, None, min(numbers, default=0))

    def _read(self, place: int) -> tuple[Heading | None, Sequence[bytes]]:
        """The file's heading and its intact documents."""
        name, data = segment_name(place), b""
        try:
            data = files.read(self._folder / name)[0]
            segment = Segment.parse(data)
        except Flaw as flaw:
            self.faults.setdefault(name, str(flaw))
            return Heading.find(data), intact_documents(data)
        return segment.heading, segment.documents

    def _read_entries(self, place: int) -> Iterator[Entry]:
        name = segment_name(place)
        heading, documents = self._read(place)
        numbers = []
        for stored in documents:
            try:
                entry = document.decode(stored)
                document.check_links(entry.number, entry.base, entry.previous, entry.tip)
            except Flaw as flaw:
                self.faults.setdefault(name, f"has an entry that {flaw}")
            else:
                numbers.append(entry.number)
                yield entry
        if heading and name not in self.faults and numbers != list(heading.numbers):
            self.faults[name] = "has entries out of order"

    def _note_missing(self, places: list[int], count: int) -> None:
        if JOURNAL in self.faults:
            return
        for before, after in zip([0, *places], [*places, count + 1], strict=True):
            if after - before > 1:
                others = (
                    f", and so is every file up to {segment_name(after - 1)}" if after - before > 2 else ""
                )
                self.faults[segment_name(before + 1)] = f"is missing{others}"

    def _note_misplaced(self, found: list[_File]) -> None:
        # Where the file at each place must start, if the one before it says.
        starts = {1: 1}
        for file in found:
            if file.heading:
                try:
                    check_position(file.heading, self.campaign, starts.get(file.place, file.first))
                except Flaw as flaw:
                    self.faults.setdefault(segment_name(file.place), str(flaw))
                else:
                    starts[file.place + 1] = file.heading.numbers.stop


def _likeliest_campaign(manifest: Manifest | None, found: list[_File]) -> str:
    """The one that most files name. The manifest settles a tie."""
    named = (manifest or Manifest.new()).campaign
    votes = Counter(file.heading.campaign for file in found if file.heading)
    return max(votes, key=lambda campaign: (votes[campaign], campaign == named), default=named)
