"""Sections printed side by side, put one below the other."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from fudgetui.sheets.labels import LISTS, meaning
from fudgetui.sheets.markup import PLAIN, SourceLine

_CELL = re.compile(r"\S++(?: {1,2}\S++)*+")


def stacked(lines: list[SourceLine]) -> list[SourceLine]:
    result: list[SourceLine] = []
    index = 0
    while index < len(lines):
        header = lines[index]
        index += 1
        if not _heads_columns(header):
            result.append(header)
            continue
        rows = list(takewhile(_is_row, (lines[later] for later in range(index, len(lines)))))
        index += len(rows)
        columns = {start: [replace(header, text=f"{text.rstrip(':')}:")] for start, text in _cells(header)}
        for row in rows:
            parts: dict[int, list[str]] = {}
            for start, text in _cells(row):
                parts.setdefault(_column_at(start, list(columns)), []).append(text)
            for start, texts in parts.items():
                columns[start].append(replace(row, text="\t".join(texts), indent=header.indent + 1))
        result += [line for column in columns.values() for line in column]
    return result


def _cells(line: SourceLine) -> Iterator[tuple[int, str]]:
    """Each stretch of words with where it starts, counted in tabs if the line has any."""
    for found in _CELL.finditer(line.text):
        before = line.text[: found.start()]
        yield line.indent + (before.count("\t") if "\t" in line.text else len(before)), found[0]


def _column_at(position: int, starts: list[int]) -> int:
    return max((start for start in starts if start <= position), default=starts[0])


def _heads_columns(line: SourceLine) -> bool:
    if len(line.text) > 200:
        return False
    labels = [text for _, text in _cells(line)]
    bare = all(meaning(text) in ("traits", *LISTS) and not re.search(r"[0-9]$", text) for text in labels)
    return len(labels) > 1 and bare


def _is_row(line: SourceLine) -> bool:
    labelled = ":" in line.text and meaning(line.text.partition(":")[0]) in ("name", "note", "traits", *LISTS)
    return not (line.gap or labelled or line.rank < PLAIN or len(line.text) > 200 or _heads_columns(line))
