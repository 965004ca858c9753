"""Fitting a name into a column."""

import re

from rich.cells import cell_len, set_cell_size

# What tells one copy from another, as in "Gob 12", "Gob 1, 5" and "Gob 2-4".
_NUMBERS = re.compile(r"( [0-9]+((, |-)[0-9]+)*)$")
_BETWEEN_NAMES = re.compile(r", (?![0-9])")
_AND_MORE = ", …"


def fit_name(name: str, width: int) -> str:
    """Padded, or cut in its middle, so that its number stays whole. Of several, the first is kept."""
    if cell_len(name) <= width:
        return set_cell_size(name, width)
    first, *others = _BETWEEN_NAMES.split(name)
    if others and width > 2 * len(_AND_MORE):
        return set_cell_size(fit_name(first, width - len(_AND_MORE)).rstrip() + _AND_MORE, width)
    numbers = _NUMBERS.search(name)
    end = numbers[0] if numbers else name[len(name) - (width - 1) // 3 :]
    start = width - 1 - cell_len(end)
    if start < 1:
        return set_cell_size(name, width - 1) + "…"
    return set_cell_size(name, start) + "…" + end
