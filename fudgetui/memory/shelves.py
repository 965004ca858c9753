"""Mentions, filed by subject. They stay packed, so that a long story costs nothing until a part is read."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, Self

from fudge_rules.engine.text import fold
from fudgetui.memory.mentions import NOTES, Mention

# The folded text of each of the NOTES, in the same order.
_WORDS = "words"


def _mention(fields: list[Any]) -> Mention:
    fields[8] = tuple(map(tuple, fields[8]))
    return Mention(*fields)


def _entry(line: bytes | bytearray) -> int:
    return int(line[1 : line.index(b",")])


class Shelves:
    """Each shelf is lines of JSON, in the order of play. Each line is a list that starts with its entry."""

    def __init__(self) -> None:
        self._lines: dict[str, bytearray] = {}

    def put(self, shelf: str, row: Iterable[object]) -> None:
        line = json.dumps(tuple(row), ensure_ascii=False, separators=(",", ":"))
        self._lines.setdefault(shelf, bytearray()).extend(line.encode(errors="replace") + b"\n")

    def file(self, mention: Mention) -> None:
        for shelf in mention.shelves:
            self.put(shelf, mention)
            if shelf == NOTES:
                self.put(_WORDS, (mention.entry, fold.__wrapped__(mention.text)))

    def forget_after(self, entry: int) -> None:
        for lines in self._lines.values():
            while lines and _entry(lines[(start := lines.rfind(b"\n", 0, -1) + 1) :]) > entry:
                del lines[start:]

    def count(self, shelf: str) -> int:
        return self._lines.get(shelf, b"").count(b"\n")

    def rows_from_last(self, shelf: str) -> Iterator[list[Any]]:
        lines = self._lines.get(shelf, b"")
        end = len(lines)
        while end:
            start = lines.rfind(b"\n", 0, end - 1) + 1
            yield json.loads(lines[start:end])
            end = start

    def latest(self, shelf: str) -> Iterator[Mention]:
        return map(_mention, self.rows_from_last(shelf))

    def first(self, shelf: str) -> Mention | None:
        lines = self._lines.get(shelf)
        return _mention(json.loads(lines[: lines.index(b"\n")])) if lines else None

    def all(self, shelf: str) -> list[Mention]:
        lines = self._lines.get(shelf, b"")
        return list(map(_mention, json.loads(b"[" + lines[:-1].replace(b"\n", b",") + b"]")))

    def notes_holding(self, words: Iterable[str], before: int) -> list[Mention]:
        """The notes up to an entry that may have any of these folded words or names."""
        texts, places = self._lines.get(_WORDS, b""), set()
        for word in words:
            place = counted = 0
            for found in re.finditer(re.escape(json.dumps(word, ensure_ascii=False)[1:-1].encode()), texts):
                start = texts.rfind(b"\n", 0, found.start()) + 1
                if _entry(texts[start : start + 20]) > before:
                    break
                place, counted = place + texts.count(b"\n", counted, start), start
                places.add(place)
        lines = self._lines[NOTES].split(b"\n", max(places) + 1) if places else []
        return [_mention(json.loads(lines[place])) for place in sorted(places)]

    def pack(self) -> bytes:
        sizes = {shelf: len(lines) for shelf, lines in self._lines.items()}
        return b"".join((json.dumps(sizes).encode(), b"\n", *self._lines.values()))

    @classmethod
    def unpack(cls, data: bytes, start: int) -> Self:
        shelves, view = cls(), memoryview(data)
        at = data.index(b"\n", start) + 1
        for shelf, size in json.loads(data[start:at]).items():
            shelves._lines[shelf] = bytearray(view[at : at + size])
            at += size
        return shelves
