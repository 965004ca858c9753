"""The folders that make up one campaign's library."""

from collections.abc import Callable
from pathlib import Path

from fudge_rules.engine.game import Game
from fudgetui.library.contents import Contents
from fudgetui.library.library import QUICKLY_READ, Library
from fudgetui.store import files
from fudgetui.store.errors import writing
from fudgetui.store.layout import LIBRARIES
from fudgetui.store.places import data_folder

STARTER = "starter"


def own_folder() -> Path:
    """The library that every campaign has."""
    return data_folder() / "library"


def folder_named(name: str) -> Path:
    return Path(__file__).with_name(STARTER) if name == STARTER else Path(name).expanduser()


class CampaignLibrary:
    def __init__(self, campaign: Path) -> None:
        self._list = campaign / LIBRARIES
        self._library = Library()
        # Told of a line that cannot wait for all that is unread, so that the app reads on in the background.
        self.on_falling_behind: Callable[[str], None] = lambda line: None

    @property
    def contents(self) -> Contents:
        return self._library.contents

    def added(self) -> list[str]:
        """In the order that they were added."""
        try:
            text = self._list.read_text(encoding="utf-8-sig", errors="surrogateescape")
        except OSError:
            return []
        return [line.strip() for line in text.splitlines() if line.strip()]

    def set_added(self, names: list[str]) -> None:
        with writing(f"save {self._list}"):
            files.write(self._list, "".join(f"{name}\n" for name in names).encode(errors="surrogateescape"))

    def folders(self) -> list[Path]:
        """Where two have the same name, the first wins."""
        added = self.added()[::-1]
        own = [own_folder()] if own_folder().is_dir() else []
        starter = [folder_named(STARTER)] if STARTER in added else []
        return [*(folder_named(name) for name in added if name != STARTER), *own, *starter]

    def refresh(self, game: Game, wanted: Callable[[], bool] = lambda: True) -> bool:
        """Read whatever has changed, and say whether anything has. Safe on a worker thread."""
        return self._library.refresh(self.folders(), game, wanted)

    def refresh_if_quick(self, game: Game, line: str = "") -> bool:
        """Says whether the library is now up to date."""
        if not (done := self._library.refresh_if_quick(self.folders(), game)):
            self.on_falling_behind(line)
        return done

    @property
    def progress(self) -> str:
        """How far a long reading has come. Empty at any other time."""
        done, total = self._library.progress
        return f"{done:,} of {total:,} files" if total > QUICKLY_READ else ""
