"""Some folders as one library, read again as their files change."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock

from fudge_rules.core.prep.random_tables import RandomTable
from fudge_rules.core.sheets.shelves import Creature, Prepared
from fudge_rules.engine.game import Game, HouseRules
from fudge_rules.engine.state import State
from fudge_rules.engine.text import clean, fold
from fudgetui.language.parser import Language
from fudgetui.library.contents import Contents, Found, Problem
from fudgetui.store.errors import reason

# What `export wiki` leaves in its folder. Those notes only repeat the log.
WIKI_MARK = ".fudgetui-wiki"
MAX_FILES = 20_000
MAX_FOLDER_DEPTH = 12
NOTES = (".md", ".markdown")
SHEETS = (".txt", ".csv", ".tsv", ".json", ".toml", ".html", ".htm", ".xlsx", ".ods")

# A file's name from its library's folder down, its size, and when it was last changed.
Stamp = tuple[str, int, int]


class Library:
    """`contents` is a frozen value, so one thread may read it while another calls `refresh`."""

    def __init__(self) -> None:
        self.contents = Contents()
        self._lock = Lock()
        self._read: dict[tuple[str, Stamp], list[Found]] = {}
        self._seen: object = None
        self._rules = HouseRules()

    def refresh(self, folders: Sequence[Path], game: Game, wanted: Callable[[], bool] = lambda: True) -> bool:
        """Says whether anything changed. A name in an earlier folder hides the same in a later one."""
        with self._lock:
            listings = [list(_listing(folder)) for folder in folders]
            if (listings, game[HouseRules]) == (self._seen or [[]] * len(folders), self._rules):
                return False
            if game[HouseRules] != self._rules:
                self._read = {key: found for key, found in self._read.items() if not _holds_commands(found)}
            language = Language(Game(game.book, State().put(game[HouseRules])))
            read: dict[tuple[str, Stamp], list[Found]] = {}
            kept: list[Found] = []
            for listing in listings:
                found: list[Found] = [each for each in listing if isinstance(each, Problem)]
                for key in (each for each in listing if not isinstance(each, Problem)):
                    if key not in self._read and not wanted():
                        return False
                    read[key] = self._read[key] if key in self._read else _read_file(language, *key)
                    found += read[key]
                hidden = {_identity(each) for each in kept}
                kept += (each for each in _without_repeats(found) if _identity(each) not in hidden)
            self._read, self._seen, self._rules = read, listings, game[HouseRules]
            self.contents = Contents(kept)
            return True


def _identity(found: Found) -> object:
    return (type(found), fold(found.name)) if isinstance(found, Prepared) else found


def _read_file(language: Language, path: str, stamp: Stamp) -> list[Found]:
    # The readers are slow to load, and an empty library should cost a start nothing.
    from fudgetui.library.files import read_library_file

    return read_library_file(language, Path(path), stamp[0])


def _holds_commands(found: list[Found]) -> bool:
    return any(not isinstance(each, RandomTable) for each in found)


def _without_repeats(found: list[Found]) -> Iterator[Found]:
    """A creature that several scenes write out alike is one creature."""
    seen = set()
    for each in sorted(found, key=lambda each: isinstance(each, Creature) and not each.prose):
        alike = replace(each, file="", line=0, prose="") if isinstance(each, Creature) else id(each)
        if alike not in seen:
            seen.add(alike)
            yield each


def _listing(folder: Path) -> Iterator[tuple[str, Stamp] | Problem]:
    """Hidden files and folders, such as `.obsidian`, are passed over, and so are links to folders."""
    waiting, count = [(str(folder), "")], 0
    while waiting:
        path, inside = waiting.pop()
        try:
            with os.scandir(path) as entries:
                listed = sorted((each for each in entries if each.name[0] not in ".~"), key=lambda e: e.name)
            if inside and Path(path, WIKI_MARK).exists():
                continue
            for entry in listed:
                name = inside + clean(entry.name)
                if entry.is_dir(follow_symlinks=False) and name.count("/") == MAX_FOLDER_DEPTH:
                    yield Problem(name, 0, f"It is over {MAX_FOLDER_DEPTH} folders deep. Move it up.")
                elif entry.is_dir(follow_symlinks=False):
                    waiting.append((entry.path, name + "/"))
                elif name.lower().endswith(NOTES + SHEETS) and entry.is_file():
                    if (count := count + 1) > MAX_FILES:
                        yield Problem(
                            str(folder), 0, f"Only {MAX_FILES:,} files are read. Name a smaller folder."
                        )
                        return
                    status = entry.stat()
                    yield entry.path, (name, status.st_size, status.st_mtime_ns)
        except OSError as error:
            yield Problem(clean(inside or path), 0, f"It cannot be read: {reason(error)}. Check the folder.")
