"""Sheets with their items as they would be typed, which are easier to compare by eye."""

from dataclasses import replace

from fudgetui.sheets.reading import read_sheets


def read_typed(source, vocabulary):
    read = read_sheets(source, vocabulary)
    return replace(read, sheets=tuple(replace(s, items=tuple(map(str, s.items))) for s in read.sheets))
