"""Saved states in the cache. One that is corrupt counts as missing."""

import shutil
import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import fudgetui
from fudgetui.store.cache_files import read_cache, write_cache
from fudgetui.store.layout import CACHE, cache_folder


class Checkpoints:
    """Each is named for its entry and for the digest of the journal up to that entry."""

    def __init__(self, folder: Path) -> None:
        self._campaign = folder
        self._folder = folder / CACHE / "checkpoints" / fudgetui.__version__

    @cached_property
    def _names(self) -> set[str]:
        """Listed once, because folding asks about every entry on its way."""
        return {path.name for path in self._folder.glob("[0-9]*-" + "[0-9a-f]" * 8)}

    def load(self, number: int, digest: int) -> bytes | None:
        name = f"{number}-{digest:08x}"
        return self._read(name) if name in self._names else None

    def save(self, number: int, digest: int, data: bytes) -> None:
        name, packed = f"{number}-{digest:08x}", zlib.compress(data, level=1)
        with suppress(OSError):
            if not self._folder.is_dir():
                # Whatever is there was saved by another release.
                shutil.rmtree(cache_folder(self._campaign) / "checkpoints", ignore_errors=True)
                self._folder.mkdir(parents=True)
            write_cache(self._folder / name, self._key(name), packed)
            self._names.add(name)

    def corrupt(self) -> list[Path]:
        return [self._folder / name for name in sorted(self._names) if self._read(name) is None]

    def _read(self, name: str) -> bytes | None:
        if packed := read_cache(self._folder / name, self._key(name)):
            with suppress(zlib.error):
                return zlib.decompress(packed)
        return None

    def _key(self, name: str) -> bytes:
        """Covers the release, the entry and the digest, so that a renamed file is refused."""
        number, _, digest = name.rpartition("-")
        return f"{self._folder.name} {number} {int(digest, 16)}".encode()
