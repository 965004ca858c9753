import io

import pytest

from fudge_rules.engine.refusals import Malformed
from fudgetui.decoding import MAX_BYTES, decode, read_file, stream_lines

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


class Pipe(io.RawIOBase):
    """Gives its chunks one at a time, and counts how many were asked for."""

    def __init__(self, chunks):
        self.chunks, self.asked = iter(chunks), 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.asked += 1
        chunk = next(self.chunks, b"")
        buffer[: len(chunk)] = chunk
        return len(chunk)


def lines(pipe):
    return [line.text.rstrip("\n") for line in stream_lines(pipe)]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_and_line_end_gives_the_same_text(encoding):
    decoded = decode("Zoë’s\r\ncafé\rx\n".encode(encoding))
    assert (decoded.text, bool(decoded.doubt)) == ("Zoë’s\ncafé\nx\n", encoding == "cp1252")


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("# Plotki\n- Wiedźma mieszka w lesie\n- Młynarz ukrywa złoto\n", "1250"),
        ("Баба Яга\nClaws: Good\n", "1251"),
        *((f"{name}\nSword: Good\n", "1252") for name in ("Åsa", "Þórr", "Muñoz", "Hélène", "½ lb, ¼ mile")),
    ],
)
def test_a_code_page_is_told_by_its_text_and_named(text, page):
    decoded = decode(text.encode(f"cp{page}"))
    assert decoded.text == text and f"read as Windows-{page}" in decoded.doubt


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["note ½\n", "note €5\n", "é\n", "note \x1b[31mred\x07\n"])
def test_a_few_letters_are_enough_to_go_by(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize(
    "data", [b"PK\x03\x04\x14\x00", b"Bob\nSword\x00 Good", b"Bob\n\x81", "Bob\nAnn".encode("utf-16")[:-1]]
)
def test_what_is_not_text_is_refused_with_the_fix(data):
    with pytest.raises(Malformed, match="save it as UTF-8"):
        decode(data)


def test_a_missing_file_a_folder_and_a_huge_file_are_each_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for name, cause in [("absent", "no file"), (".", "is a folder"), ("huge", "over 10 MB")]:
        with pytest.raises(Malformed, match=cause):
            read_file(tmp_path / name)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("size", [1, 3, 100])
def test_a_stream_gives_the_same_lines_however_it_is_cut_after_the_first(encoding, size):
    data = "pc Zoë\r\n\r\nnote café\rlast".encode(encoding)
    first = len("pc Zoë\r\n".encode(encoding))
    pipe = Pipe([data[:first], *(data[start : start + size] for start in range(first, len(data), size))])
    assert lines(pipe) == ["pc Zoë", "", "note café", "last"]


def test_windows_1252_may_first_show_late_in_a_stream():
    assert lines(Pipe([b"roll\n", b"note caf\xe9\n"])) == ["roll", "note café"]


@pytest.mark.parametrize("line", [b"\n", b"roll\n", b"roll\r", b"caf\xe9\n", "roll\r\n".encode("utf-16")])
def test_a_line_is_given_without_waiting_for_the_next(line):
    pipe = Pipe([line, line])
    next(stream_lines(pipe))
    assert pipe.asked == 1


def test_an_endless_line_is_refused():
    with pytest.raises(Malformed, match="A line is over"):
        next(stream_lines(Pipe(iter(lambda: b"x" * 4096, None))))


def test_an_empty_stream_has_no_lines():
    assert list(stream_lines(io.BytesIO())) == []
