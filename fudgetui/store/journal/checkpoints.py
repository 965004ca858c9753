"""Saved states in the cache. Whatever is wrong with one, it is simply not there."""

import os
import re
import shutil
import zlib
from contextlib import suppress
from pathlib import Path

import fudgetui
from fudgetui.store import files
from fudgetui.store.layout import CACHE

_NAME = re.compile(r"([0-9]+)-([0-9a-f]{8})")


class Checkpoints:
    """Each is named for its entry and for a fingerprint of the journal up to that entry."""

    def __init__(self, folder: Path) -> None:
        self._version = fudgetui.__version__
        self._folder = folder / CACHE / "checkpoints" / self._version
        self._listed: dict[int, set[int]] | None = None
        self._pruned = False

    def fingerprints(self, number: int) -> set[int]:
        """Those under which entry `number` has a checkpoint, without going to the disk each time."""
        return self._listing().get(number, set())

    def forget_listing(self) -> None:
        self._listed = None

    def load(self, number: int, fingerprint: int) -> bytes | None:
        with suppress(OSError, zlib.error):
            stored = self._path(number, fingerprint).read_bytes()
            if stored[:4] == self._seal(number, fingerprint, stored[4:]):
                return zlib.decompress(stored[4:])
        self.fingerprints(number).discard(fingerprint)
        return None

    def save(self, number: int, fingerprint: int, data: bytes) -> None:
        packed = zlib.compress(data, level=1)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            sealed = self._seal(number, fingerprint, packed) + packed
            files.write(self._path(number, fingerprint), sealed, durable=False)
            self._listing().setdefault(number, set()).add(fingerprint)
            self._drop_other_versions()

    def corrupt(self) -> list[Path]:
        listed = sorted((number, each) for number, prints in self._listing().items() for each in prints)
        return [self._path(*key) for key in listed if self.load(*key) is None]

    def _listing(self) -> dict[int, set[int]]:
        listed = self._listed
        if listed is None:
            listed = {}
            with suppress(OSError), os.scandir(self._folder) as saved:
                for file in saved:
                    if match := _NAME.fullmatch(file.name):
                        listed.setdefault(int(match[1]), set()).add(int(match[2], 16))
            self._listed = listed
        return listed

    def _path(self, number: int, fingerprint: int) -> Path:
        return self._folder / f"{number}-{fingerprint:08x}"

    def _seal(self, number: int, fingerprint: int, packed: bytes) -> bytes:
        """Covers the name too, so that a file is no good under another."""
        key = f"{self._version} {number} {fingerprint}".encode()
        return zlib.crc32(packed, zlib.crc32(key)).to_bytes(4)

    def _drop_other_versions(self) -> None:
        if not self._pruned:
            self._pruned = True
            for other in self._folder.parent.iterdir():
                if other != self._folder:
                    shutil.rmtree(other, ignore_errors=True)
