"""The TinyDB storage that writes a segment."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from tinydb.storages import Storage

from fudgetui.store import files
from fudgetui.store.journal import document
from fudgetui.store.journal.segment import ENTRIES_TABLE, Segment

Tables = dict[str, dict[str, Any]]


class SegmentStorage(Storage):
    """Replaces its file atomically. Documents are only ever added, so each is serialised once."""

    def __init__(self, path: Path, segment: Segment) -> None:
        self._path = path
        self._table = {
            str(number): json.loads(stored) for number, stored in enumerate(segment.documents, segment.first)
        }
        self.segment = segment
        self.stamp = files.UNWRITTEN

    def read(self) -> Tables:
        return {ENTRIES_TABLE: self._table}

    def write(self, data: Tables) -> None:
        table = data[ENTRIES_TABLE]
        added = map(document.rewrite, list(table.values())[len(self._table) :])
        segment = replace(self.segment, documents=(*self.segment.documents, *added))
        self.stamp = files.write(self._path, segment.render())
        self._table, self.segment = table, segment
