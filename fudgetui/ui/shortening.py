"""Fitting a name into a column."""

import re

from rich.cells import cell_len, set_cell_size

# What tells one copy from another, as in "Gob 12" and "Gob 1, 5".
_NUMBERS = re.compile(r"( [0-9]+(, [0-9]+)*)$")


def fit_name(name: str, width: int) -> str:
    """Padded, or cut in its middle, so that its number stays whole."""
    if cell_len(name) <= width:
        return set_cell_size(name, width)
    numbers = _NUMBERS.search(name)
    end = numbers[0] if numbers else name[len(name) - (width - 1) // 3 :]
    start = width - 1 - cell_len(end)
    if start < 1:
        return set_cell_size(name, width - 1) + "…"
    return set_cell_size(name, start) + "…" + end
