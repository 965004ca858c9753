"""Noticing that something else has changed an open campaign: its writer, a repair, or a file-sync service."""

import os
from contextlib import suppress
from pathlib import Path

from fudgetui.store import files
from fudgetui.store.errors import Flaw, StoreError, repair_command
from fudgetui.store.journal.document import CHECKSUM
from fudgetui.store.journal.index import Index
from fudgetui.store.layout import Manifest, segment_copies, segment_name

# How many of the last segments are looked at before every write. The rest are checked on opening.
RECENT = 4


def has_changed(folder: Path, index: Index) -> bool:
    count = len(index.segments)
    manifest = _manifest(folder)
    if manifest is None or manifest.segments > count:
        return True
    if (manifest.campaign, manifest.format) != (index.manifest.campaign, index.manifest.format):
        return True
    # By content, because this is the file that an append replaces.
    if index.tail and not files.holds(folder / segment_name(count), index.tail.data):
        return True
    closed = range(max(1, count + 1 - RECENT), count)
    if any(files.stamp(folder / segment_name(n)) != index.segments[n - 1].stamp for n in closed):
        return True
    return files.stamp(folder / segment_name(count + 1)) is not None


def renamed(folder: Path, identity: os.stat_result, manifest: Manifest) -> Path | None:
    """The folder's new name, if it has one. A restored backup has the same id, so the id is not enough."""

    def is_ours(path: Path) -> bool:
        return (found := _manifest(path)) is not None and found.campaign == manifest.campaign

    with suppress(OSError):
        for other in () if is_ours(folder) else folder.parent.iterdir():
            if other.is_dir() and os.path.samestat(other.stat(), identity) and is_ours(other):
                return other
    return None


def copies_warning(folder: Path) -> str:
    """Empty if the campaign has no conflicted copy."""
    if not (copies := list(segment_copies(folder))):
        return ""
    others = f" and {len(copies) - 1} more like it" if len(copies) > 1 else ""
    return (
        f"{folder.name} has a conflicted copy, which may hold play that is not in the log: "
        f"{copies[0]}{others}. `{repair_command(folder)}` makes that play a campaign of its own."
    )


class RecentSegments:
    """A writer's last segments, kept in memory in case a sync replaces their files with other play."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # By place: the file's content, and the checksum of its last entry.
        self._held: dict[int, tuple[bytes, str]] = {}

    def hold(self, index: Index) -> None:
        if index.tail:
            place = len(index.segments)
            self._held[place] = index.tail.data, index.tail.get(index.last)[CHECKSUM]
            self._held.pop(place - RECENT, None)

    def rescue(self) -> None:
        """Save as a conflicted copy each one whose entries are no longer all in its file."""
        for place, (data, checksum) in list(self._held.items()):
            path = self._folder / segment_name(place)
            with suppress(OSError):
                if not path.exists() or f'"{checksum}"'.encode() not in path.read_bytes():
                    files.write(path.with_stem(f"{path.stem} (replaced while open {checksum})"), data)
                    del self._held[place]


def _manifest(folder: Path) -> Manifest | None:
    with suppress(Flaw, StoreError):
        return Manifest.read(folder)
    return None
