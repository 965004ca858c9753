"""How far this computer has seen a campaign go. It is kept where no sync of the campaign reaches it."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from fudgetui.store.journal.journal import Journal
from fudgetui.store.places import state_folder

CAMPAIGNS_KEPT = 200


class LastSeen:
    """It only gives a warning, so a failure to read or write it is ignored."""

    def __init__(self, folder: Path) -> None:
        # By folder, because a copy or a restored backup elsewhere may rightly be behind.
        self._path = state_folder() / "seen" / f"{zlib.crc32(os.fsencode(os.path.realpath(folder))):08x}"

    def note(self, journal: Journal) -> None:
        with suppress(OSError):
            if not self._path.exists():
                self._path.parent.mkdir(parents=True, exist_ok=True)
                for old in sorted(self._path.parent.iterdir(), key=os.path.getmtime)[:-CAMPAIGNS_KEPT]:
                    old.unlink()
                self._path.touch()
            # Of a fixed length and written in place, so that it adds no flush to an append.
            with self._path.open("r+", encoding="ascii") as file:
                file.write(
                    f"{journal.manifest.campaign} {len(journal):10} {journal.digest(len(journal)):10}\n"
                )

    def warning(self, journal: Journal) -> str | None:
        try:
            campaign, *numbers = self._path.read_text("ascii").split()
            last, digest = map(int, numbers)
        except (OSError, ValueError):
            return None
        if campaign != journal.manifest.campaign or journal.passes_through(last, digest):
            return None
        if len(journal) < last:
            return (
                f"{journal.folder.name} ends at entry {len(journal)}, but this computer has seen it reach "
                f"entry {last}. If the folder is synced, let the sync finish before you play on."
            )
        return (
            f"{journal.folder.name} no longer holds all of the {last} entries that this computer last saw. "
            "Play or a repair on another computer has replaced some. Look over the log before you play on."
        )

    def forget(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def move_to(self, folder: Path) -> None:
        with suppress(OSError):
            self._path.replace(LastSeen(folder)._path)
