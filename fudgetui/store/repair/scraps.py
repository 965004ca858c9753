"""Reading a segment that TinyDB cannot: one that is torn, altered, or holds both sides of a merge."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from fudgetui.store.journal import document
from fudgetui.store.journal.document import Fields
from fudgetui.store.journal.segment import SegmentHeading

# Restored is one changed byte put right. Altered still parses, but fails its checksum.
Condition = Literal["intact", "restored", "altered"]

_CONFLICT = re.compile(
    rb"^<{7} [^\n]*\n(.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\r?\n(.*?)^>{7} [^\n]*\n?", re.DOTALL | re.MULTILINE
)
_OPENING = b'{"crc":"%08x",'
_ENTRY_LINE = re.compile(rb'\n"\d+":(.{18})(.*?)(?=,\n"\d+":|\n\}\}|\Z)', re.DOTALL)
_CRC32_POLYNOMIAL = 0xEDB88320


class Scrap(NamedTuple):
    stored: Fields
    condition: Condition = "intact"

    @property
    def number(self) -> int:
        return int(self.stored["number"])


def sides(data: bytes) -> list[bytes]:
    """Our side of a merge conflict and theirs, or only the file if it has no conflict."""
    return [_CONFLICT.sub(side, data) for side in (rb"\1", rb"\2")] if _CONFLICT.search(data) else [data]


def heading_in(data: bytes) -> SegmentHeading | None:
    return SegmentHeading.parse(next(_objects(data[:512], "campaign"), None))


def scraps_in(data: bytes) -> list[Scrap]:
    """The best that there is of each entry, in order."""
    found = [Scrap(stored, "restored") for line in _restored_lines(data) for stored in _objects(line, "crc")]
    found += (
        Scrap(each, "intact" if document.is_intact(each) else "altered") for each in _objects(data, "crc")
    )
    best = sorted(found, key=lambda scrap: ("altered", "restored", "intact").index(scrap.condition))
    by_number = {scrap.number: scrap for scrap in best if is_linked(scrap.stored)}
    # The number of an altered entry may be what was altered.
    heading = heading_in(data)
    return [
        scrap
        for number, scrap in sorted(by_number.items())
        if scrap.condition != "altered" or (heading and number in heading.numbers)
    ]


def is_linked(stored: Fields) -> bool:
    links = stored.get("number"), stored.get("base")
    return all(isinstance(link, int) for link in links) and isinstance(stored.get(document.CHECKSUM), str)


def _objects(data: bytes, first_key: str) -> Iterator[Fields]:
    """Each whole JSON object that starts with this key, whatever surrounds it."""
    text, decoder = data.decode(errors="replace"), json.JSONDecoder()
    for start in re.finditer(rf'{{\s*"{first_key}"\s*:', text):
        with suppress(ValueError, RecursionError):
            yield decoder.raw_decode(text, start.start())[0]


def _restored_lines(data: bytes) -> Iterator[bytes]:
    for opening, rest in _ENTRY_LINE.findall(data.replace(b"\r\n", b"\n")):
        checksum = zlib.crc32(b"{" + rest)
        differing = sum(a != b for a, b in zip(opening, _OPENING % checksum, strict=True))
        if differing == 1:
            yield _OPENING % checksum + rest
        elif differing and (written := re.fullmatch(rb'\{"crc":"([0-9a-f]{8})",', opening)):
            yield from (opening + each for each in _one_byte_changed(rest, checksum ^ int(written[1], 16)))


def _one_byte_changed(data: bytes, difference: int) -> Iterator[bytes]:
    """The data as it was, if one changed byte explains the `difference` between its CRC-32 then and now.

    A CRC is linear, so running it backwards turns the difference into the change, at the byte that changed.
    """
    for place in reversed(range(len(data))):
        for _ in range(8):
            difference = (difference ^ _CRC32_POLYNOMIAL) << 1 | 1 if difference >> 31 else difference << 1
        if difference < 256:
            yield data[:place] + bytes([data[place] ^ difference]) + data[place + 1 :]
