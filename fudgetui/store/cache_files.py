"""Files that only save time. Each starts with a checksum of its key and its data, and none is flushed."""

import zlib
from contextlib import suppress
from pathlib import Path

from fudgetui.store import files


def read_cache(path: Path, key: bytes) -> memoryview | None:
    """None if it is missing or corrupt, or was written with another key."""
    with suppress(OSError):
        stored = memoryview(path.read_bytes())
        if stored[:4] == _checksum(key, stored[4:]):
            return stored[4:]
    return None


def write_cache(path: Path, key: bytes, data: bytes) -> None:
    files.write(path, _checksum(key, data) + data, durable=False)


def _checksum(key: bytes, data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(key)).to_bytes(4)
