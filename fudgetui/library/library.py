"""Some folders as one library, read again as their files change."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from threading import RLock

from fudge_rules.core.sheets.shelves import Creature, Prepared
from fudge_rules.engine.game import Game, HouseRules
from fudge_rules.engine.state import State
from fudge_rules.engine.text import clean
from fudgetui.language.parser import Language
from fudgetui.library.cache import FolderCache, Stamp
from fudgetui.library.contents import Contents, Found, Problem
from fudgetui.store.errors import reason
from fudgetui.store.places import WIKI_RECORD

MAX_FILES = 20_000
MAX_FOLDER_DEPTH = 12
# So many files take a fraction of a second, which a line may wait for.
QUICKLY_READ = 100

_SUFFIXES = (".md", ".markdown", ".txt", ".csv", ".tsv", ".json", ".toml", ".html", ".htm", ".xlsx", ".ods")
_NOT_THE_GMS = ("node_modules", "__pycache__", "__MACOSX")


class Library:
    """`contents` is a frozen value, so one thread may read it while another calls `refresh`."""

    def __init__(self) -> None:
        self.contents = Contents()
        # How many files have been read, of those that the latest refresh found new or changed.
        self.progress = 0, 0
        self._lock = RLock()
        self._caches: dict[Path, FolderCache] = {}
        self._seen: list[tuple[Path, list[Stamp | Problem]]] = []
        self._rules = HouseRules()

    def refresh(self, folders: Sequence[Path], game: Game, wanted: Callable[[], bool] = lambda: True) -> bool:
        """Says whether anything changed. Of namesakes, the one in an earlier folder has the name."""
        with self._lock:
            listings = {folder: list(_listing(folder)) for folder in folders}
            if (list(listings.items()), game[HouseRules]) == (self._seen, self._rules) or not (
                listings or self._seen
            ):
                return False
            empty_table = Game(game.book, State().put(game[HouseRules]))
            self._caches = {each: self._caches.get(each) or FolderCache(each, game.book) for each in listings}
            unread = [
                (folder, stamp)
                for folder, listing in listings.items()
                for stamp in self._caches[folder].unread(
                    [s for s in listing if isinstance(s, tuple)], game[HouseRules]
                )
            ]
            if not self._read(unread, Language(empty_table), wanted):
                return False
            kept: list[Found] = []
            for folder, listing in listings.items():
                kept += (each for each in listing if isinstance(each, Problem))
                kept += _without_repeats(self._caches[folder].found())
            self._seen, self._rules = list(listings.items()), game[HouseRules]
            self.contents, self.progress = Contents(kept), (0, 0)
            return True

    def refresh_if_quick(self, folders: Sequence[Path], game: Game) -> bool:
        """False, at once, if many files are still to be read here or on another thread."""

        def few_are_left() -> bool:
            done, total = self.progress
            return total - done <= QUICKLY_READ

        while not self._lock.acquire(timeout=0.02):
            if not few_are_left():
                return False
        try:
            self.progress = 0, 0
            self.refresh(folders, game, few_are_left)
            return few_are_left()
        finally:
            self._lock.release()

    def _read(self, unread: list[tuple[Path, Stamp]], language: Language, wanted: Callable[[], bool]) -> bool:
        """What is read is kept, even if the rest is no longer wanted."""
        try:
            for done, (folder, stamp) in enumerate(unread):
                self.progress = done, len(unread)
                if not wanted():
                    return False
                self._caches[folder].keep(stamp, _read_file(language, folder, stamp[0]))
            return True
        finally:
            for cache in self._caches.values():
                cache.save()


def _read_file(language: Language, folder: Path, name: str) -> list[Found]:
    # The readers are slow to load, and a library that is empty or unchanged needs none of them.
    from fudgetui.library.files import read_library_file

    found = read_library_file(language, folder / name, clean(name))
    return [
        replace(each, folder=clean(str(folder))) if isinstance(each, Prepared) else each for each in found
    ]


def _without_repeats(found: list[Found]) -> Iterator[Found]:
    """A creature that several scenes write out alike is one creature."""
    creatures = sorted(
        (each for each in found if isinstance(each, Creature)), key=lambda each: not each.prose
    )
    alike: dict[object, Creature] = {}
    for each in creatures:
        alike.setdefault((each.name, each.kind, each.items, each.flaw, each.hidden), each)
    yield from (each for each in found if not isinstance(each, Creature))
    yield from alike.values()


def _listing(folder: Path) -> Iterator[Stamp | Problem]:
    """Hidden files and folders, such as `.obsidian`, are passed over, and so are links to folders."""
    waiting, count = [(str(folder), "")], 0
    while waiting:
        path, inside = waiting.pop()
        try:
            with os.scandir(path) as entries:
                listed = {entry.name: entry for entry in entries}
            for own_name, entry in sorted(listed.items()) if not inside or WIKI_RECORD not in listed else ():
                name = inside + own_name
                if own_name[0] in ".~" or own_name in _NOT_THE_GMS:
                    continue
                if entry.is_dir(follow_symlinks=False) and name.count("/") == MAX_FOLDER_DEPTH:
                    yield Problem(clean(name), 0, f"It is over {MAX_FOLDER_DEPTH} folders deep. Move it up.")
                elif entry.is_dir(follow_symlinks=False):
                    waiting.append((entry.path, name + "/"))
                elif name.lower().endswith(_SUFFIXES) and entry.is_file():
                    if (count := count + 1) > MAX_FILES:
                        yield Problem(
                            str(folder), 0, f"Only {MAX_FILES:,} files are read. Name a smaller folder."
                        )
                        return
                    status = entry.stat()
                    yield name, status.st_size, status.st_mtime_ns
        except OSError as error:
            yield Problem(clean(inside or path), 0, f"It cannot be read: {reason(error)}. Check the folder.")
