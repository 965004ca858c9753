"""Noticing that something else has changed an open campaign: its writer, a repair, or a file-sync service."""

import math
import os
from contextlib import suppress
from pathlib import Path

from fudgetui.store import files
from fudgetui.store.errors import Flaw, StoreError, repair_command
from fudgetui.store.journal.index import Index
from fudgetui.store.layout import MANIFEST, Manifest, file_in, segment_copies, segment_name

# So many older segments are looked at each time, which bounds the cost in a long campaign.
OLDER_AT_A_TIME = 8


def has_changed(folder: Path, index: Index, look: int) -> bool:
    """`look` counts the calls. The older segments take turns, so each is looked at before long."""
    count = len(index.segments)
    is_as_written = files.holds(file_in(folder, MANIFEST), index.manifest.data)
    manifest = index.manifest if is_as_written else _manifest(folder)
    if manifest is None or manifest.segments > count:
        return True
    if (manifest.campaign, manifest.format) != (index.manifest.campaign, index.manifest.format):
        return True
    # By content, because this is the file that an append replaces.
    if index.tail and not files.holds(file_in(folder, segment_name(count)), index.tail.data):
        return True
    turns = max(1, math.ceil(count / OLDER_AT_A_TIME))
    # An older copy that is put over the campaign changes the segment that its manifest ends with.
    closed = {count - 1, manifest.segments, *range(1 + look % turns, count, turns)} - {-1, 0, count}
    if any(files.stamp(file_in(folder, segment_name(n))) != index.segments[n - 1].stamp for n in closed):
        return True
    return files.stamp(file_in(folder, segment_name(count + 1))) is not None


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


def _manifest(folder: Path) -> Manifest | None:
    with suppress(Flaw, StoreError):
        return Manifest.read(folder)
    return None
