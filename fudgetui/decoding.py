"""From bytes as people save them to text with plain line ends."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed

MAX_BYTES = 10 * 1024 * 1024
MAX_LINE = 1_000_000

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253")
# A few accents in a short text tell chardet nothing. Below this, it takes Åsa for Polish.
_LEAST_CONFIDENCE = 0.04
_FIX = (
    "save it as UTF-8, or name its encoding, such as cp1250 for Polish or cp1251 for Russian: "
    "--encoding NAME in the shell, encoding=NAME in the app"
)


@record
class Decoded:
    text: str
    # A warning, if the text is in a code page that had to be guessed.
    doubt: str = ""


def read_file(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Malformed(f"{path} is a folder. Name a file in it.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Malformed(f"There is no file {path}. Check the name and the folder.") from None
    except OSError as error:
        raise Malformed(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from None
    if len(data) > MAX_BYTES:
        raise Malformed(f"{path} is over 10 MB. Split it, or save only the part that you need.")
    return data


def known_encoding(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise Malformed(f"“{name}” is no encoding. Try one such as utf-8, cp1250 or cp1251.") from None


def _detect(data: bytes) -> str:
    # Loading it takes 0.1 s, which the app's start should not pay.
    import chardet

    found = chardet.detect(data, include_encodings=(*_UNICODE, *_CODE_PAGES), max_bytes=MAX_BYTES)
    name = codecs.lookup(found["encoding"] or "utf-8").name
    return "cp1252" if name in _CODE_PAGES and found["confidence"] < _LEAST_CONFIDENCE else name


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    used = known_encoding(encoding) if encoding else _detect(data)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), used).read()
    except UnicodeError:
        raise Malformed(f"This cannot be read as {used} text. If it is text, {_FIX}.") from None
    if "\0" in text:
        raise Malformed(f"This is binary or damaged, not text. If it is text, {_FIX}.")
    doubt = f"This is not Unicode, and was read as Windows-{used[2:]}. If any letters look wrong, {_FIX}."
    guessed = used in _CODE_PAGES and not encoding and not text.isascii()
    # Files joined end to end have a byte-order mark at each seam, and DOS ends a file with Ctrl-Z.
    return Decoded(text.replace("\ufeff", "").removesuffix("\x1a"), doubt if guessed else "")


def stream_lines(stream: BinaryIO, encoding: str | None = None) -> Iterator[Decoded]:
    """Each line as soon as it has arrived. The first bytes show UTF-16; any other line is decoded alone."""
    stream = (
        stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(io.RawIOBase, stream))
    )
    head = stream.peek()
    used = known_encoding(encoding) if encoding else _detect(head)
    whole = used if encoding or used.startswith(("utf-16", "utf-32")) else None
    # Told nothing, the reader holds a line that ends in CR until it sees whether LF follows.
    newline = "\r" if b"\r" in head and b"\n" not in head else None
    lines = io.TextIOWrapper(stream, whole or "latin-1", newline=newline)
    try:
        while line := lines.readline(MAX_LINE):
            if len(line) == MAX_LINE:
                raise Malformed(f"A line is over {MAX_LINE:,} characters long. Put one command on a line.")
            yield decode(line.encode(), "utf-8") if whole else decode(line.encode("latin-1"))
    except UnicodeError:
        raise Malformed(f"This cannot be read as {whole} text. If it is text, {_FIX}.") from None
