"""What the index knows about one segment, and the cache file that keeps it between runs."""

import json
import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fudge_rules.engine.records import record
from fudgetui.store import files
from fudgetui.store.errors import Flaw
from fudgetui.store.files import Stamp
from fudgetui.store.journal import document
from fudgetui.store.journal.entry import Mark
from fudgetui.store.journal.segment import Segment
from fudgetui.store.layout import CACHE

_FILE = "index"
_ROW = struct.Struct("<IIIqiI")
# A block of the file is a checksum, these fields, the rows and the marks.
_CHECKSUM = struct.Struct("<I")
_BLOCK = struct.Struct("<IQqII")
# Change it with the layout of a row or a block: older files then fail their checksums.
_LAYOUT = b"index 1 "


class Row(NamedTuple):
    base: int
    previous: int
    head: int
    at: int
    session: int
    checksum: int


@record
class Summary:
    """Rows and marks stay packed: as objects, those of a long campaign would outweigh the app."""

    first: int
    # Of the segment's file, when it held these entries.
    stamp: Stamp
    rows: bytes = b""
    # A line of JSON for each mark.
    packed_marks: bytes = b""

    @property
    def stop(self) -> int:
        return self.first + len(self.rows) // _ROW.size

    @cached_property
    def digest(self) -> int:
        return zlib.crc32(self.rows)

    @cached_property
    def marks(self) -> list[tuple[int, Mark]]:
        listed = json.loads(b"[%s]" % b",".join(self.packed_marks.splitlines()))
        return [(number, Mark.model_validate(mark)) for number, mark in listed]

    def row(self, number: int) -> Row:
        return Row._make(_ROW.unpack_from(self.rows, (number - self.first) * _ROW.size))

    def rows_through(self, number: int) -> bytes:
        return self.rows[: (number - self.first + 1) * _ROW.size]

    def describes(self, segment: Segment) -> bool:
        checksums = [row[-1] for row in _ROW.iter_unpack(self.rows)]
        return checksums == list(map(document.checksum, segment.documents))

    def extended(self, documents: Iterable[bytes]) -> "Summary":
        rows, marks = [self.rows], [self.packed_marks]
        for number, stored in enumerate(documents, self.stop):
            try:
                fields = document.fields(stored)
                rows.append(_pack(number, fields, document.checksum(stored)))
                marks += (json.dumps([number, mark]).encode() + b"\n" for mark in fields.get("marks", ()))
            except Flaw as flaw:
                raise Flaw(f"has an entry {number} that {flaw}") from flaw
            except (KeyError, TypeError, struct.error) as error:
                raise Flaw(f"has an entry {number} with a field missing or out of range") from error
        return Summary(self.first, self.stamp, b"".join(rows), b"".join(marks))


def _pack(number: int, fields: document.Fields, checksum: int) -> bytes:
    if fields["number"] != number:
        raise Flaw(f"is numbered {fields['number']}")
    base, previous = fields["base"], fields["previous"]
    document.check_links(number, base, previous, fields.get("tip"))
    head = base if fields["action"] in ("undo", "redo") else number
    return _ROW.pack(base, previous, head, fields["at"], fields["session"], checksum)


class SummaryFile:
    """The summaries of closed segments, a block for each. Failing to read or write it costs only time."""

    def __init__(self, folder: Path, campaign: str) -> None:
        self._path = folder / CACHE / _FILE
        self._seed = zlib.crc32(_LAYOUT + campaign.encode())
        # The blocks that the file holds, if it holds nothing else.
        self._held: tuple[Summary, ...] | None = None

    def load(self) -> tuple[Summary, ...]:
        try:
            data = self._path.read_bytes()
        except OSError:
            return ()
        blocks = list(self._blocks(memoryview(data)))
        summaries = tuple(summary for summary, _ in blocks)
        if sum(size for _, size in blocks) == len(data):
            self._held = summaries
        return summaries

    def save(self, summaries: tuple[Summary, ...]) -> None:
        held, self._held = self._held, None
        with suppress(OSError):
            if held and summaries[: len(held)] == held and self._path.exists():
                with self._path.open("ab") as file:
                    file.writelines(map(self._block, summaries[len(held) :]))
            elif summaries:
                self._path.parent.mkdir(exist_ok=True)
                files.write(self._path, b"".join(map(self._block, summaries)), durable=False)
            self._held = summaries

    def _block(self, summary: Summary) -> bytes:
        rows, marks = summary.rows, summary.packed_marks
        block = _BLOCK.pack(summary.first, *summary.stamp, len(rows), len(marks)) + rows + marks
        return _CHECKSUM.pack(zlib.crc32(block, self._seed)) + block

    def _blocks(self, data: memoryview) -> Iterator[tuple[Summary, int]]:
        """Each block with its size, up to the first that is torn or corrupt."""
        rows_at = _CHECKSUM.size + _BLOCK.size
        while len(data) >= rows_at:
            first, size, modified, rows_size, marks_size = _BLOCK.unpack_from(data, _CHECKSUM.size)
            marks_at = rows_at + rows_size
            end = marks_at + marks_size
            if _CHECKSUM.unpack_from(data)[0] != zlib.crc32(data[_CHECKSUM.size : end], self._seed):
                return
            rows, marks = bytes(data[rows_at:marks_at]), bytes(data[marks_at:end])
            yield Summary(first, Stamp(size, modified), rows, marks), end
            data = data[end:]
