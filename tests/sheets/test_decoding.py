import io

import pytest

from fudge_rules.engine.refusals import Malformed
from fudgetui.decoding import MAX_BYTES, decode, read_file, stream_lines

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


class Pipe:
    """Gives its chunks one at a time, and counts how many were asked for."""

    def __init__(self, chunks):
        self.chunks, self.asked = iter(chunks), 0

    def read(self, size):
        self.asked += 1
        return next(self.chunks, b"")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_and_line_end_gives_the_same_text(encoding):
    assert decode("Zoë’s\r\ncafé\rx\n".encode(encoding)) == "Zoë’s\ncafé\nx\n"


def test_a_file_edited_in_two_encodings_is_read_line_by_line():
    assert decode("Zoë\n".encode() + "Björn".encode("cp1252")) == "Zoë\nBjörn"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "xlsx.*CSV"),
        (b"%PDF-1.7", "PDF.*paste"),
        (b"{\\rtf1", "RTF"),
        (b"Bob\nSword\x00 Good", "Line 2 is binary"),
        (b"Bob\n\x81", "Line 2 is not UTF-8"),
        ("Bob\nAnn".encode("utf-16")[:-1], "Line 2 is binary or damaged"),
    ],
)
def test_what_is_not_text_is_refused_by_name(data, cause):
    with pytest.raises(Malformed, match=cause):
        decode(data)


def test_a_missing_file_a_folder_and_a_huge_file_are_each_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for name, cause in [("absent", "no file"), (".", "is a folder"), ("huge", "over 10 MB")]:
        with pytest.raises(Malformed, match=cause):
            read_file(tmp_path / name)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("size", [1, 3, 100])
def test_a_stream_gives_the_same_lines_however_it_is_cut(encoding, size):
    data = "pc Zoë\r\n\r\nnote café\rlast".encode(encoding)
    pipe = Pipe(data[start : start + size] for start in range(0, len(data), size))
    assert list(stream_lines(pipe)) == ["pc Zoë", "", "note café", "last"]


@pytest.mark.parametrize("line", [b"\n", b"roll\n", b"roll\r", b"caf\xe9\n", "roll\r\n".encode("utf-16")])
def test_a_line_is_given_without_waiting_for_the_next(line):
    pipe = Pipe([line, line])
    next(stream_lines(pipe))
    assert pipe.asked == 1


def test_an_endless_line_is_refused():
    with pytest.raises(Malformed, match="Line 1 is over"):
        next(stream_lines(Pipe(iter(lambda: b"x" * 65_536, None))))


def test_an_empty_stream_has_no_lines():
    assert list(stream_lines(io.BytesIO())) == []
