"""What was read from each file of a folder, kept between runs by the file's size and time.

The cache is in this user's own state folder, and never in a campaign or a vault, which others may write to.
Whatever in it cannot be used is read again from the file.
"""

import io
import pickle
import sys
import zlib
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any

import fudgetui
from fudge_rules.core.levels import NAMES
from fudge_rules.core.prep.table_shelf import RandomTable
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS
from fudge_rules.core.sheets.shelves import Note
from fudge_rules.engine.game import Game, HouseRules
from fudge_rules.engine.grammar import VERBS
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.state import State
from fudgetui.library.contents import Found, Problem
from fudgetui.store.cache_files import read_cache, write_cache
from fudgetui.store.places import state_folder

# A file's name from its library's folder down, its size, and when it was last changed.
Stamp = tuple[str, int, int]

# What loading or saving a pickle may raise.
_FAULTS = (pickle.PickleError, OSError, EOFError, AttributeError, LookupError, TypeError, ValueError)


class _Packer(pickle.Pickler):
    """Verbs and sheet items hold functions, so each is stored as its place in the rulebook."""

    places: dict[int, int]

    def persistent_id(self, value: object) -> int | None:
        return self.places.get(id(value))


class _Unpacker(pickle.Unpickler):
    """It makes records and plain values, and calls nothing else."""

    declared: list[object]

    def persistent_load(self, place: int) -> object:
        return self.declared[place]

    def find_class(self, module: str, name: str) -> type:
        kind = vars(sys.modules[module])[name]
        if isinstance(kind, type) and (is_dataclass(kind) or issubclass(kind, Enum)):
            return kind
        raise pickle.UnpicklingError(name)


class FolderCache:
    def __init__(self, folder: Path, book: Rulebook) -> None:
        place = str(folder.absolute()).encode(errors="surrogateescape")
        self._path = state_folder() / "libraries" / f"{zlib.crc32(place):08x}"
        self._declared: list[object] = [*book.added(SHEET_ITEMS), *book.added(VERBS)]
        self._places = {id(each): place for place, each in enumerate(self._declared)}
        # Another release or another set of game systems may read the same file differently.
        systems = [system.name for system in book.systems]
        self._key = place + f"{fudgetui.__version__} {systems} {len(self._declared)}".encode()
        self._book, self._rules = book, HouseRules()
        self._stamps: list[Stamp] = []
        self._found: dict[Stamp, list[Found]] = {}
        self._packed: dict[Stamp, bytes] = {}
        self._unsaved = False
        if stored := read_cache(self._path, self._key):
            with suppress(*_FAULTS):
                self._rules, self._packed = self._unpack(stored)

    def unread(self, stamps: list[Stamp], rules: HouseRules) -> list[Stamp]:
        """Those that have to be read. Any file that is not among the stamps is forgotten."""
        for stamp in (each for each in stamps if each not in self._found and each in self._packed):
            with suppress(*_FAULTS):
                self._found[stamp] = self._unpack(self._packed[stamp])
        same = rules == self._rules
        # Under other names for the levels, any note may turn out to be a sheet.
        same_ladder = same or _ladder(self._book, rules) == _ladder(self._book, self._rules)
        self._found = {
            stamp: found
            for stamp in stamps
            if (found := self._found.get(stamp)) is not None
            and (same or (same_ladder and _is_free_of_rules(found)))
        }
        self._packed = {stamp: self._packed[stamp] for stamp in self._found if stamp in self._packed}
        self._stamps, self._rules = stamps, rules
        return [stamp for stamp in stamps if stamp not in self._found]

    def keep(self, stamp: Stamp, found: list[Found]) -> None:
        self._found[stamp] = found
        # A file that could not be opened may open next time with the same size and time.
        if not all(isinstance(each, Problem) or getattr(each, "flaw", "") for each in found):
            with suppress(*_FAULTS):
                self._packed[stamp], self._unsaved = self._pack(found), True

    def found(self) -> list[Found]:
        return [each for stamp in self._stamps for each in self._found[stamp]]

    def save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            with suppress(*_FAULTS):
                packed = self._pack((self._rules, self._packed))
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_cache(self._path, self._key, packed)

    def _pack(self, value: object) -> bytes:
        packer = _Packer(buffer := io.BytesIO())
        packer.places = self._places
        packer.dump(value)
        return buffer.getvalue()

    def _unpack(self, packed: bytes | memoryview) -> Any:
        unpacker = _Unpacker(io.BytesIO(packed))
        unpacker.declared = self._declared
        return unpacker.load()


def _ladder(book: Rulebook, rules: HouseRules) -> object:
    return Game(book, State().put(rules)).rule(NAMES)


def _is_free_of_rules(found: list[Found]) -> bool:
    return all(isinstance(each, RandomTable | Note) for each in found)
