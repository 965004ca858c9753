"""The folder that a wiki is written to. It never changes a file that it did not make."""

import hashlib
import os
import unicodedata
from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold
from fudgetui.recap.saving import save
from fudgetui.store import files
from fudgetui.store.errors import StoreError, writing
from fudgetui.store.places import WIKI_RECORD

_FOLDERS = ("", "Party", "People", "Places", "Threads", "Sessions")
_MOST_BYTES_IN_A_NAME = 100
_DEVICES = frozenset(
    ("con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in "0123456789"))
)


class _Record(BaseModel):
    campaign: str
    for_players: bool
    # The checksums of the pages as they were written. A page that the GM has since edited is theirs.
    pages: set[str] = set()


def _checksum(path: str, data: bytes) -> str:
    return hashlib.sha256(fold(path).encode() + b"\0" + data).hexdigest()[:20]


def file_name(name: str) -> str:
    """One that Windows, macOS, Linux and a link in Obsidian all take."""
    kept = (each if unicodedata.category(each)[0] in "LMN" or each in "'’-" else " " for each in name)
    words = " ".join("".join(kept).split()).encode()[:_MOST_BYTES_IN_A_NAME].decode(errors="ignore")
    words = words.strip(" -") or "Unnamed"
    return f"{words} page" if fold(words) in _DEVICES else words


def _record_in(folder: Path) -> _Record | None:
    try:
        return _Record.model_validate_json((folder / WIKI_RECORD).read_bytes())
    except (OSError, ValidationError):
        return None


class WikiFolder:
    def __init__(self, path: Path, record: _Record) -> None:
        """Use `WikiFolder.at`."""
        self.path, self._record = path, record
        self._own: set[str] = set()
        # The GM's own files, and the pages that they have edited.
        self.left_alone: list[str] = []
        for folder in _FOLDERS:
            if (path / folder).is_symlink() and folder:
                raise NotAllowed(
                    f"{path / folder} is a link to somewhere else. Move it, or choose another folder."
                )
            for file in sorted((path / folder).glob("*.[mM][dD]")):
                name = file.relative_to(path).as_posix()
                is_own = (
                    file.is_file()
                    and not file.is_symlink()
                    and _checksum(name, file.read_bytes()) in record.pages
                )
                if is_own:
                    self._own.add(name)
                else:
                    self.left_alone.append(name)
        # A link names a page without its folder, and some systems ignore case and accents.
        self._taken = {fold(Path(name).stem) for name in self.left_alone}

    @classmethod
    def at(cls, wanted: Path | None, name: str, campaign: str, *, for_players: bool) -> Self:
        """A folder that holds anything else gets the wiki in a folder of its own."""
        new = _Record(campaign=campaign, for_players=for_players)
        outer = (wanted or Path()).absolute()
        with writing(f"write {outer}"):
            if os.path.lexists(outer) and not outer.is_dir():
                raise NotAllowed(f"{outer} is a file, and a wiki is a folder. Name a folder.")
            if not outer.parent.is_dir():
                raise StoreError(f"There is no folder {outer.parent}. Make it first, or choose another.")
            if wanted and (record := _record_in(outer)) and not _is_same(record, new):
                whose = "the players’" if record.for_players else "the GM’s"
                which = whose if record.campaign == campaign else "another campaign’s"
                raise NotAllowed(f"{outer} holds {which} wiki. Name another folder.")
            stem = f"{file_name(name)}-wiki{'-players' * for_players}"
            inner = (outer / (f"{stem}-{number}" if number > 1 else stem) for number in count(1))
            candidates = chain([outer] if wanted else [], inner)
            path = next(each for each in candidates if _is_vacant(each) or _is_same(_record_in(each), new))
            return cls(path, _record_in(path) or new)

    def path_for(self, folder: str, name: str) -> str:
        """A path that nothing else has, from the wiki's folder down."""
        stem = file_name(name)
        numbered = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
        stem = next(each for each in numbered if fold(each) not in self._taken)
        self._taken.add(fold(stem))
        return f"{folder}/{stem}.md".lstrip("/")

    def write(self, pages: Mapping[str, str]) -> None:
        """Pages of an earlier export that are no longer wanted go."""
        encoded = {name: text.encode() for name, text in pages.items()}
        checksums = {_checksum(name, data) for name, data in encoded.items()}
        with writing(f"write {self.path}"):
            self.path.mkdir(exist_ok=True)
            # Old and new pages both count as its own until all are written, in case it is stopped midway.
            self._save_record(self._record.pages | checksums)
            for name in self._own - encoded.keys():
                (self.path / name).unlink()
            for name, data in encoded.items():
                (self.path / name).parent.mkdir(exist_ok=True)
                if not files.holds(self.path / name, data):
                    save(self.path / name, [pages[name]])
            self._save_record(checksums)

    def _save_record(self, checksums: set[str]) -> None:
        record = self._record.model_copy(update={"pages": checksums})
        files.write(self.path / WIKI_RECORD, record.model_dump_json().encode(), durable=False)


def _is_same(one: _Record | None, other: _Record) -> bool:
    return one is not None and (one.campaign, one.for_players) == (other.campaign, other.for_players)


def _is_vacant(path: Path) -> bool:
    return not os.path.lexists(path) or (path.is_dir() and not any(path.iterdir()))
