"""From bytes as people save them to text with plain line ends."""

import codecs
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from fudge_rules.engine.refusals import Malformed

MAX_BYTES = 10 * 1024 * 1024
MAX_LINE = 1_000_000

_CHUNK = 65_536
_LINE_END = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
# What `surrogateescape` leaves where a byte is not UTF-8.
_NOT_UTF8 = re.compile(r"[\udc80-\udcff]")
# UTF-32 comes first because its mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = (
    (b"PK\x03\x04", "an xlsx, ods, docx or zip file. Save it as CSV or plain text"),
    (b"\xd0\xcf\x11\xe0", "an xls or doc file. Save it as CSV or plain text"),
    (b"%PDF-", "a PDF. Copy its text and paste it, or save it as plain text"),
    (b"{\\rtf", "an RTF document. Save it as plain text"),
    (b"\x1f\x8b", "a gzip archive. Unpack it first"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"), "a picture. Type or paste its text"),
)


def read_file(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Malformed(f"{path} is a folder. Name a file in it.")
        if path.stat().st_size <= MAX_BYTES:
            with path.open("rb") as file:
                # A pipe reports no size, so the read is bounded too.
                data = file.read(MAX_BYTES + 1)
            if len(data) <= MAX_BYTES:
                return data
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Malformed(f"There is no file {path}. Check the name and the folder.") from None
    except OSError as error:
        raise Malformed(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from None
    raise Malformed(f"{path} is over 10 MB. Split it, or save only the part that you need.")


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Malformed("This is over 10 MB. Split it, or save only the part that you need.")
    text = _LINE_END.sub("\n", _decoder(data[:_CHUNK]).decode(data, final=True))
    if "\0" in text or _NOT_UTF8.search(text):
        text = "\n".join(_checked(line, number) for number, line in enumerate(text.split("\n"), 1))
    # Files joined end to end have a mark at each seam, and DOS ends a file with Ctrl-Z.
    return text.replace("\ufeff", "").removesuffix("\x1a")


def stream_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line, without its end, as soon as that end arrives."""
    number, pending, after_return = 1, "", False
    for text in _decoded_chunks(stream):
        # A line is given out at its \r, so the \n of the pair may come with the next chunk.
        *lines, pending = _LINE_END.split(pending + (text.removeprefix("\n") if after_return else text))
        after_return = text.endswith("\r")
        for line in lines:
            yield _checked(line, number).replace("\ufeff", "")
            number += 1
        if len(pending) > MAX_LINE:
            raise Malformed(f"Line {number} is over {MAX_LINE:,} characters long. Put one command on a line.")
    if last := _checked(pending, number).replace("\ufeff", "").removesuffix("\x1a"):
        yield last


def _decoded_chunks(stream: BinaryIO) -> Iterator[str]:
    # A buffered `read` waits until it has all that was asked for; `read1` does not.
    read: Callable[[int], bytes] = getattr(stream, "read1", stream.read)
    head = b""
    while chunk := read(_CHUNK):
        head += chunk
        if b"\n" in chunk or b"\r" in chunk or len(head) >= _CHUNK:
            break
    decoder = _decoder(head)
    if text := decoder.decode(head):
        yield text
    while chunk and (chunk := read(_CHUNK)):
        if text := decoder.decode(chunk):
            yield text
    yield decoder.decode(b"", final=True)


def _decoder(head: bytes) -> codecs.IncrementalDecoder:
    for signature, description in _NOT_TEXT:
        if head.startswith(signature):
            raise Malformed(f"This is not text but {description}.")
    if encoding := _wide_encoding(head):
        return codecs.getincrementaldecoder(encoding)(_DAMAGE)
    return codecs.getincrementaldecoder("utf-8")("surrogateescape")


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of every space, digit and Latin letter.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(head) // 10, 1):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _checked(line: str, number: int) -> str:
    """The line, read as Windows-1252 if it is not UTF-8. Going by line suits a file edited in both."""
    if "\0" in line:
        raise Malformed(f"Line {number} is binary or damaged, not text. Save the file as UTF-8 text or CSV.")
    if not _NOT_UTF8.search(line):
        return line
    try:
        return line.encode("utf-8", "surrogateescape").removeprefix(codecs.BOM_UTF8).decode("cp1252")
    except UnicodeDecodeError:
        raise Malformed(f"Line {number} is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.") from None


# Damage in UTF-16 becomes a zero, so that it is refused with its line number like any binary data.
_DAMAGE = "fudgetui.zero"
codecs.register_error(_DAMAGE, lambda error: ("\0", getattr(error, "end", 0)))
