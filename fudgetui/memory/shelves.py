"""Mentions, filed by subject. They stay packed, so that a long story costs nothing until a part is read."""

import json
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Self

from fudge_rules.engine.text import fold
from fudgetui.memory.mentions import NOTES, Mention

# For each of the NOTES, where its text starts in `_words`.
_WORDS = "words"
_NAMED = Mention._fields.index("named")


def _mention(fields: list[Any]) -> Mention:
    fields[_NAMED] = tuple(map(tuple, fields[_NAMED]))
    return Mention(*fields)


class Shelves:
    def __init__(self) -> None:
        # Lines of JSON, in the order of play. Each is a list that starts with its entry.
        self._rows = bytearray()
        # For each shelf, where its rows start.
        self._shelves: dict[str, array[int]] = defaultdict(partial(array, "I"))
        # The folded text of every note, to search.
        self._words = bytearray()

    def put(self, row: Iterable[object], *shelves: str) -> None:
        for shelf in shelves:
            self._shelves[shelf].append(len(self._rows))
        line = json.dumps(tuple(row), ensure_ascii=False, separators=(",", ":"))
        self._rows += line.encode(errors="replace") + b"\n"

    def file(self, mention: Mention) -> None:
        shelves = mention.shelves
        self.put(mention, *shelves)
        if NOTES in shelves:
            self._shelves[_WORDS].append(len(self._words))
            self._words += fold.__wrapped__(mention.text).encode(errors="replace") + b"\n"

    def _line(self, start: int) -> bytearray:
        return self._rows[start : self._rows.index(b"\n", start)]

    def _entry(self, start: int) -> int:
        return int(self._rows[start + 1 : self._rows.index(b",", start)])

    def forget_after(self, entry: int) -> None:
        end = len(self._rows)
        while end and self._entry(start := self._rows.rfind(b"\n", 0, end - 1) + 1) > entry:
            end = start
        if end == len(self._rows):
            return
        del self._rows[end:]
        texts = self._shelves[_WORDS]
        for starts in self._shelves.values():
            if starts is not texts:
                del starts[bisect_left(starts, end) :]
        if len(texts) > (notes := self.count(NOTES)):
            del self._words[texts[notes] :], texts[notes:]

    def count(self, shelf: str) -> int:
        return len(self._shelves.get(shelf, ()))

    def rows_from_last(self, shelf: str) -> Iterator[list[Any]]:
        return (json.loads(self._line(start)) for start in reversed(self._shelves.get(shelf, ())))

    def latest(self, shelf: str) -> Iterator[Mention]:
        return map(_mention, self.rows_from_last(shelf))

    def first(self, shelf: str) -> Mention | None:
        return next(iter(self._mentions(self._shelves.get(shelf, ())[:1])), None)

    def all(self, shelf: str) -> list[Mention]:
        return self._mentions(self._shelves.get(shelf, ()))

    def _mentions(self, starts: Iterable[int]) -> list[Mention]:
        return list(map(_mention, json.loads(b"[" + b",".join(map(self._line, starts)) + b"]")))

    def notes_holding(self, words: Iterable[str], last_entry: int) -> list[Mention]:
        """The notes up to an entry whose folded text holds any of these, even inside a word."""
        notes, texts = self._shelves[NOTES], self._shelves[_WORDS]
        count = bisect_right(notes, last_entry, key=self._entry)
        end, places = texts[count] if count < len(texts) else len(self._words), set()
        for word in (word.encode(errors="replace") for word in words if word):
            found = self._words.find(word, 0, end)
            while found >= 0:
                places.add(bisect_right(texts, found) - 1)
                found = self._words.find(word, found + 1, end)
        return self._mentions(notes[place] for place in sorted(places))

    def pack(self) -> bytes:
        parts: list[bytes | bytearray] = [
            self._rows,
            self._words,
            *(starts.tobytes() for starts in self._shelves.values()),
        ]
        heading = json.dumps({"shelves": list(self._shelves), "sizes": list(map(len, parts))})
        return b"".join((heading.encode(), b"\n", *parts))

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        end = data.index(b"\n") + 1
        heading, parts = json.loads(data[:end]), []
        for size in heading["sizes"]:
            parts.append(memoryview(data)[end : (end := end + size)])
        shelves = cls()
        shelves._rows, shelves._words = bytearray(parts[0]), bytearray(parts[1])
        for shelf, starts in zip(heading["shelves"], parts[2:], strict=True):
            shelves._shelves[shelf].frombytes(starts)
        return shelves
