"""Sorting the versions of segments that a sync has left into lines of play."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from typing import Literal

from fudgetui.store.journal import document
from fudgetui.store.journal.document import CHECKSUM, FOLLOWS, Fields
from fudgetui.store.journal.segment import SegmentHeading
from fudgetui.store.repair.scraps import Scrap

# Where a version was found: in the campaign's folder, or in either part of this computer's safety copy.
Origin = Literal["campaign", "safety copy", "left behind"]


@dataclass(frozen=True, slots=True)
class SegmentVersion:
    """A segment's file, a conflicted copy of it, or one side of a merge conflict in it."""

    name: str
    place: int
    side: int
    heading: SegmentHeading | None
    first: int
    last: int
    # Of each entry whose content is certain: its number, its checksum and what it follows.
    ties: tuple[Fields, ...]
    origin: Origin = "campaign"

    @classmethod
    def of(
        cls, name: str, place: int, side: int, heading: SegmentHeading | None, scraps: list[Scrap]
    ) -> "SegmentVersion":
        first, last = (heading.first, heading.last) if heading else (scraps[0].number, scraps[-1].number)
        certain = (scrap.stored for scrap in scraps if scrap.condition != "altered")
        ties = tuple(
            {key: each[key] for key in ("number", CHECKSUM, FOLLOWS) if key in each} for each in certain
        )
        return cls(name, place, side, heading, first, last, ties)

    @property
    def source(self) -> tuple[str, int]:
        """The same for versions that came from the same computer, as far as their names tell."""
        if self.origin != "campaign":
            return self.origin, 0
        return PurePosixPath(self.name).name.replace(f"{self.place:06}", ""), self.side

    def holds_all_of(self, other: "SegmentVersion") -> bool:
        return {tie[CHECKSUM] for tie in other.ties} <= {tie[CHECKSUM] for tie in self.ties}


# A line of play. Where two of its versions overlap, the later one has the entries.
Branch = list[SegmentVersion]


def entries_in(versions: Iterable[SegmentVersion]) -> set[tuple[int, str]]:
    """The number and checksum of each entry whose content is certain."""
    return {(tie["number"], tie[CHECKSUM]) for each in versions for tie in each.ties}


def branches(versions: list[SegmentVersion]) -> list[Branch]:
    """The first is that of the campaign's own files, which must come first among `versions`."""
    found: list[Branch] = [[]]
    for version in sorted(_distinct(versions), key=lambda each: each.first):
        line = max(found, key=partial(_suitability, version)) if len(found) > 1 else found[0]
        if not line or line[-1].last < version.first:
            line.append(version)
        else:
            found.append([*_before(version, line), version])
    own, *others = found
    found, known = [own], entries_in(own) if others else set()
    for line in others:
        if not entries_in(line) <= known:
            found.append(line)
            known |= entries_in(line)
    return found


def _distinct(versions: list[SegmentVersion]) -> list[SegmentVersion]:
    """Without any that only repeats entries of another. A version that goes further takes its place."""
    by_first: dict[int, list[SegmentVersion]] = {}
    for version in versions:
        rivals = by_first.setdefault(_start(version, versions), [])
        for place, rival in enumerate(rivals):
            if rival.holds_all_of(version) or version.holds_all_of(rival):
                fuller = max(rival, version, key=lambda each: (len(each.ties), each.heading is not None))
                rivals[place] = replace(fuller, last=max(rival.last, version.last))
                break
        else:
            rivals.append(version)
    return [version for rivals in by_first.values() for version in rivals]


def _start(version: SegmentVersion, versions: list[SegmentVersion]) -> int:
    """A file that has lost its heading starts where a whole version of it does."""
    if version.heading:
        return version.first
    whole = (each for each in versions if each.heading and each.holds_all_of(version))
    return next(whole, version).first


def _before(version: SegmentVersion, line: Branch) -> Branch:
    return [each for each in line if each.first < version.first]


def _suitability(version: SegmentVersion, line: Branch) -> tuple[int, ...]:
    """How well the version carries on from that line. Format 1 has no ties, so lesser signs count too."""
    stem = _before(version, line)
    reach, digest = stem[-1].last if stem else 0, 0
    for tie in (tie for each in stem for tie in each.ties):
        digest = document.digest_after(tie, document.digest_before(tie, digest))
    tied = reach + 1 == version.first and all(document.follows(tie, digest) for tie in version.ties[:1])
    same_source = bool(stem) and stem[-1].source == version.source
    return tied, reach if reach < version.first else -1, len(stem) == len(line), same_source
