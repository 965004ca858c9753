"""The TinyDB storage of a segment. Stock storage writes in place, and opens an empty file as a database."""

import codecs
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from tinydb.storages import Storage

from fudgetui.store import files
from fudgetui.store.layout import unreadable

Tables = dict[str, dict[str, Any]]
WriteFile = Callable[[Path, bytes], files.Stamp]

HEADING = "segment"
ENTRIES = "_default"


class AtomicStorage(Storage):
    """Replaces its file in one step. It reads the file once, or not at all if it is given the `tables`."""

    def __init__(
        self,
        path: Path,
        tables: Tables | None = None,
        write: WriteFile = files.write,
        lines: Sequence[bytes] = (),
    ) -> None:
        self._path, self._tables, self._write = path, tables, write
        # Entries are only ever added, so those already written need not be serialised again.
        self.lines = list(lines)
        # The file as it was last read or written.
        self.data, self.stamp = b"", files.Stamp(0, 0)

    def read(self) -> Tables:
        if self._tables is None:
            self.data, self.stamp = files.read(self._path)
            self._tables = _parse(self.data)
        return self._tables

    def write(self, data: Tables) -> None:
        """The heading goes first and each entry has a line, so that a torn file loses as little as it can."""
        added = islice(data[ENTRIES].items(), len(self.lines), None)
        self.lines += (b'"%s":%s' % (key.encode(), to_json(each)) for key, each in added)
        self.data = b'{"segment":%s,"_default":{\n%s\n}}\n' % (
            to_json(data[HEADING]),
            b",\n".join(self.lines),
        )
        self.stamp = self._write(self._path, self.data)
        self._tables = data


def _parse(data: bytes) -> Tables:
    with suppress(ValueError, AttributeError):
        tables: Tables = from_json(data.removeprefix(codecs.BOM_UTF8))
        if all(isinstance(each, dict) for table in tables.values() for each in table.values()):
            return tables
    raise unreadable(data, "is cut short or garbled")
