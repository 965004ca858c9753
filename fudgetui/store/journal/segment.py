"""One file of the journal: a TinyDB database of consecutive entries, one to a line."""

import json
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass

from fudgetui.store.errors import Flaw
from fudgetui.store.journal import document

# Every append writes its whole segment, so these bound the cost of one.
MOST_ENTRIES = 200
MOST_BYTES = 256 * 1024

ENTRIES_TABLE = "_default"

# The heading comes first so that a file cut short still says which entries it held.
_HEADING = b'{"segment":{"1":{"campaign":"%s","first":%d,"last":%d,"check":"%s"}},"_default":{\n'
_HEADING_PATTERN = re.compile(
    rb'"campaign":\s*"([0-9a-f]{16})",\s*"first":\s*([0-9]+),\s*"last":\s*([0-9]+),\s*"check":\s*"(\w+)"'
)
_ENDING = b"\n}}\n"
_DOCUMENT_START = re.compile(rf'{{\s*"{document.CHECKSUM}"\s*:')


@dataclass(frozen=True, slots=True)
class Heading:
    campaign: str
    numbers: range

    @classmethod
    def find(cls, data: bytes) -> "Heading | None":
        match = _HEADING_PATTERN.search(data, endpos=512)
        if match is None:
            return None
        heading = cls(match[1].decode(), range(int(match[2]), int(match[3]) + 1))
        return heading if heading._check() == match[4] else None

    def render(self) -> bytes:
        return _HEADING % (self.campaign.encode(), self.numbers.start, self.numbers.stop - 1, self._check())

    def _check(self) -> bytes:
        return b"%08x" % zlib.crc32(f"{self.campaign} {self.numbers.start} {self.numbers.stop - 1}".encode())


@dataclass(frozen=True, slots=True)
class Segment:
    campaign: str
    first: int
    documents: tuple[bytes, ...] = ()

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + len(self.documents))

    @property
    def heading(self) -> Heading:
        return Heading(self.campaign, self.numbers)

    def render(self) -> bytes:
        lines = (b'"%d":%s' % numbered for numbered in enumerate(self.documents, self.first))
        return b"".join((self.heading.render(), b",\n".join(lines), _ENDING))

    @classmethod
    def parse(cls, data: bytes) -> "Segment":
        """Read a segment, and verify each entry's checksum."""
        heading = Heading.find(data)
        if heading is None:
            raise Flaw("has no valid heading" if data else "is empty")
        lines = data.removesuffix(_ENDING).split(b",\n")
        lines[0] = lines[0].partition(b"\n")[2]
        documents = tuple(line.partition(b":")[2] for line in lines)
        segment = cls(heading.campaign, heading.numbers.start, documents)
        if segment.render() != data or not all(map(document.is_intact, documents)):
            segment = cls(heading.campaign, heading.numbers.start, _parse_any_layout(data, heading))
        return segment


def is_full(entries: int, size: int) -> bool:
    return entries >= MOST_ENTRIES or size >= MOST_BYTES


def _parse_any_layout(data: bytes, heading: Heading) -> tuple[bytes, ...]:
    """The slow way, which also reads a file whose spacing or line ends another program has changed."""
    try:
        table = json.loads(data)[ENTRIES_TABLE]
        documents = {int(key): document.rewrite(stored) for key, stored in table.items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Flaw("is cut short or garbled") from None
    for number in heading.numbers:
        if number not in documents:
            raise Flaw(f"lacks entry {number}")
        if not document.is_intact(documents[number]):
            raise Flaw(f"has been altered at entry {number}")
    if not documents or len(documents) != len(heading.numbers):
        raise Flaw("does not hold the entries that its heading names")
    return tuple(documents[number] for number in heading.numbers)


def intact_documents(data: bytes) -> list[bytes]:
    """Every document with a good checksum, whatever surrounds it."""
    text = data.decode(errors="replace")
    decoder = json.JSONDecoder()
    found = []
    for start in _DOCUMENT_START.finditer(text):
        with suppress(ValueError, RecursionError):
            found.append(document.rewrite(decoder.raw_decode(text, start.start())[0]))
    return list(filter(document.is_intact, found))
