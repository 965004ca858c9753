"""An entry as it is stored: one line of compact JSON that starts with a checksum of the rest."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from fudgetui.store.errors import Flaw
from fudgetui.store.journal.entry import Entry

Fields = dict[str, Any]

CHECKSUM = "crc"
# Far above any real entry. It bounds what restoring a backup has to read.
MOST_BYTES = 32 * 2**20

_OPENING = b'{"crc":"%08x",'
_OPENING_SIZE = len(_OPENING % 0)
_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def encode(entry: Entry) -> bytes:
    try:
        body = _compact(entry.model_dump(mode="json", exclude_defaults=True, warnings="error")).encode()
    except (ValueError, TypeError) as error:
        raise Flaw(f"holds something that cannot be stored ({' '.join(str(error).split())})") from error
    if len(body) > MOST_BYTES:
        raise Flaw(f"is larger than {MOST_BYTES // 2**20} MB")
    return _OPENING % zlib.crc32(body) + body[1:]


def rewrite(stored: Mapping[str, Any]) -> bytes:
    """The line for a document that was parsed with its checksum."""
    return _compact(stored).encode(errors="replace")


def is_intact(document: bytes) -> bool:
    return document.startswith(_OPENING % checksum(document))


def checksum(document: bytes) -> int:
    return zlib.crc32(_body(document))


def decode(document: bytes) -> Entry:
    try:
        return Entry.model_validate_json(_body(document))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its text"
        raise Flaw(f"is not a valid entry ({where}: {first['msg']})") from error


def fields(document: bytes) -> Fields:
    """The entry's fields, unchecked. One that has its default value is absent."""
    try:
        parsed: Fields = json.loads(_body(document))
    except (ValueError, RecursionError) as error:
        raise Flaw("is not a valid entry") from error
    return parsed


def check_links(number: int, *links: int | None) -> None:
    """An entry links only to earlier ones, so every chain ends."""
    for link in links:
        if link is not None and not 0 <= link < number:
            raise Flaw(f"refers to entry {link}, which does not come before it")


def _body(document: bytes) -> bytes:
    return b"{" + document[_OPENING_SIZE:]
