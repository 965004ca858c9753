"""What the journal's files still hold, and what is wrong with each."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fudge_rules.engine.progress import Progress
from fudgetui.store import files, layout
from fudgetui.store.errors import Flaw
from fudgetui.store.journal.safety_copy import SafetyCopy, latest_campaign
from fudgetui.store.journal.segment import Segment, SegmentHeading
from fudgetui.store.layout import FORMAT, JOURNAL, MANIFEST, Manifest, segment_name
from fudgetui.store.repair.branches import Branch, Origin, SegmentVersion, branches, entries_in
from fudgetui.store.repair.scraps import Scrap, heading_in, is_linked, scraps_in, sides

_Content = tuple[SegmentHeading | None, list[Scrap]]


class Salvage:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # The first thing found wrong with each file, by its path within the campaign.
        self.faults: dict[str, str] = {}
        # For each entry, the last one that builds on it.
        self.last_use: dict[int, int] = {}
        manifest, places = None, []
        try:
            manifest = Manifest.read(folder)
        except Flaw as flaw:
            self.faults[MANIFEST] = str(flaw)
        named = manifest.campaign if manifest else latest_campaign(folder) or Manifest.new().campaign
        safety_copy = SafetyCopy(folder, named)
        try:
            places = layout.segment_numbers(folder, manifest)
        except Flaw as flaw:
            self.faults[JOURNAL] = str(flaw)
        copies = layout.segment_copies(folder)
        self.faults |= dict.fromkeys(copies, "is a conflicted copy")
        names = {segment_name(place): place for place in places} | copies
        found = [version for name, place in names.items() for version in self._versions(name, place)]
        # A manifest is believed if this computer has played that campaign here.
        self.campaign = named if manifest and safety_copy.saved else _likeliest_campaign(named, found)
        if self.campaign != named:
            safety_copy = SafetyCopy(folder, self.campaign)
            if manifest:
                self.faults[MANIFEST] = "belongs to another campaign"
        count = max([manifest.segments if manifest else 0, *places])
        self._note_missing(places, count)
        self._note_misplaced([each for each in found if each.name not in copies])
        own = [each for each in found if each.heading is None or each.heading.campaign == self.campaign]
        present = entries_in(own)
        saved = [each for each in self._saved(safety_copy) if not entries_in([each]) <= present]
        own += (each for each in saved if each.origin == "safety copy")
        # The campaign's own line of play, and then any that was played beside it.
        self.branches = branches(own)
        # The entries of its own line that only the safety copy has.
        self.brought_back = {number for number, _ in entries_in(self.branches[0]) - present}
        # Lines of play that the GM has moved on without. Nothing is wrong with the campaign for that.
        self.left_behind: list[Branch] = []
        if left := [each for each in saved if each.origin == "left behind"]:
            known = entries_in(own)
            self.left_behind = [line for line in branches(own + left) if not entries_in(line) <= known]
        # Whether the journal is sure to have ended where its last heading says.
        self.end_known = any(each.place >= count and each.heading for each in own) or bool(
            manifest and not count
        )

    def scraps(self, branch: Branch, progress: Progress | None = None) -> Iterator[tuple[str, Scrap]]:
        """Each readable entry of a line of play, in order, with the name of its file."""
        for done, version in enumerate(branch, 1):
            following = branch[done].first if done < len(branch) else None
            for scrap in self._read(version.name)[version.side][1]:
                if following is None or scrap.number < following:
                    yield version.name, scrap
            if progress:
                progress(done, len(branch))

    def _saved(self, safety_copy: SafetyCopy) -> Iterator[SegmentVersion]:
        """What can be read of the safety copy. A fault in that is no fault of the campaign."""
        for saved in sorted(safety_copy.saved):
            path = safety_copy.path / saved.name
            origin: Origin = "left behind" if saved.left_behind else "safety copy"
            with suppress(OSError):
                if files.holds(self.folder / segment_name(saved.place), path.read_bytes()):
                    continue
                for version in self._versions(str(path), saved.place):
                    # If it holds more than its name says, a writer has added to it since the reading.
                    if all(tie["number"] <= saved.last for tie in version.ties):
                        yield replace(version, origin=origin)

    def _versions(self, name: str, place: int) -> Iterator[SegmentVersion]:
        for side, (heading, scraps) in enumerate(self._read(name)):
            for scrap in scraps:
                base, version = scrap.stored["base"], scrap.stored.get("format")
                self.last_use[base] = max(scrap.number, self.last_use.get(base, 0))
                if scrap.condition == "intact" and isinstance(version, int) and version > FORMAT:
                    raise layout.newer_format(self.folder / name, version)
            if heading or scraps:
                yield SegmentVersion.of(name, place, side, heading, scraps)

    def _read(self, name: str) -> list[_Content]:
        """The file's content, or that of each side of a merge conflict. The safety copy's go by full path."""
        try:
            segment = Segment.read(self.folder / name)
            documents = segment.documents()
            if [stored.get("number") for stored in documents] != list(segment.heading.numbers):
                raise Flaw("has entries out of order")
            if not all(map(is_linked, documents)):
                raise Flaw("has an entry with a field missing")
            return [(segment.heading, list(map(Scrap, documents)))]
        except Flaw as flaw:
            if not Path(name).is_absolute():
                self.faults.setdefault(name, str(flaw))
        data = b""
        with suppress(Flaw):
            data = files.read(self.folder / name)[0]
        return [(heading_in(side), scraps_in(side)) for side in sides(data)]

    def _note_missing(self, places: list[int], count: int) -> None:
        for before, after in zip([0, *places], [*places, count + 1], strict=True):
            if after - before > 1 and JOURNAL not in self.faults:
                others = f", and so is every file up to {segment_name(after - 1)}" * (after - before > 2)
                self.faults[segment_name(before + 1)] = f"is missing{others}"

    def _note_misplaced(self, found: list[SegmentVersion]) -> None:
        # Where the file at each place must start, if the one before it says.
        starts = {1: 1}
        for each in found:
            if each.heading:
                try:
                    each.heading.require(self.campaign, starts.get(each.place, each.first))
                    starts[each.place + 1] = each.heading.last + 1
                except Flaw as flaw:
                    self.faults.setdefault(each.name, str(flaw))


def _likeliest_campaign(named: str, found: list[SegmentVersion]) -> str:
    """The one that most files name. The one that was `named` wins a tie."""
    votes = Counter(each.heading.campaign for each in found if each.heading)
    return max(votes, key=lambda campaign: (votes[campaign], campaign == named), default=named)
