"""An entry as a TinyDB document: its fields, a checksum of them, and its tie to the entries before it."""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic_core import ValidationError, to_json

from fudge_rules.engine.schemas import from_plain, to_plain
from fudgetui.store.errors import Flaw
from fudgetui.store.journal.entry import Entry
from fudgetui.store.old_formats.step import has_tie

Fields = Mapping[str, Any]

CHECKSUM = "crc"
FOLLOWS = "follows"
# Far above any real entry. It bounds what restoring a backup has to read.
MOST_BYTES = 32 * 2**20

_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def encode(entry: Entry, digest: int) -> tuple[Fields, int]:
    """The document and its size in bytes. `digest` is that of the journal before the entry."""
    tie = {FOLLOWS: f"{digest:08x}"} if has_tie(entry.format) else {}
    try:
        fields = tie | to_plain(Entry, entry, brief=True)
        body = _compact(fields).encode()
    except (ValueError, TypeError) as error:
        raise Flaw(f"holds something that cannot be stored ({' '.join(str(error).split())})") from error
    if len(body) > MOST_BYTES:
        raise Flaw(f"is larger than {MOST_BYTES // 2**20} MB")
    return {CHECKSUM: f"{zlib.crc32(body):08x}", **fields}, len(body)


def decode(stored: Fields) -> Entry:
    try:
        fields = {key: stored[key] for key in stored if key not in (CHECKSUM, FOLLOWS)}
        entry = from_plain(Entry, fields, forbid_extra=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise Flaw(f"is not a valid entry ({'.'.join(map(str, first['loc']))}: {first['msg']})") from error
    check_links(entry.number, entry.base, entry.previous, entry.tip)
    return entry


def is_intact(stored: Fields) -> bool:
    fields = {key: stored[key] for key in stored if key != CHECKSUM}
    # pydantic is several times faster, and differs from json only in how it spells a very small float.
    with suppress(ValueError):
        if stored.get(CHECKSUM) == f"{zlib.crc32(to_json(fields)):08x}":
            return True
    return stored.get(CHECKSUM) == f"{zlib.crc32(_compact(fields).encode(errors='replace')):08x}"


def follows(stored: Fields, digest: int) -> bool:
    """Whether it was written after the entries that have this digest. One with no tie passes."""
    return FOLLOWS not in stored or stored[FOLLOWS] == f"{digest:08x}"


def from_another_copy(number: int) -> str:
    return (
        f"comes from another copy of the campaign: its entry {number} does not follow the entries before it"
    )


def digest_before(stored: Fields, otherwise: int) -> int:
    """The digest that it says it follows."""
    with suppress(KeyError, TypeError, ValueError):
        return int(stored[FOLLOWS], 16)
    return otherwise


def digest_after(stored: Fields, digest: int) -> int:
    """The digest of a journal is the CRC-32 of its entries' checksums, end to end."""
    return zlib.crc32(stored[CHECKSUM].encode(), digest)


def check_links(number: int, *links: int | None) -> None:
    """An entry links only to earlier ones, so every chain ends."""
    for link in links:
        if link is not None and not 0 <= link < number:
            raise Flaw(f"refers to entry {link}, which does not come before it")
