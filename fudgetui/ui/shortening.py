"""Fitting a name or a tag into a column."""

import re

from rich.cells import cell_len, set_cell_size

# What tells one copy from another, as in "Gob 12", "Gob 1, 5" and "Gob 2-4".
_NUMBERS = re.compile(r"( [0-9]+((, |-)[0-9]+)*)$")
_BETWEEN_NAMES = re.compile(r", (?![0-9])")
_AND_MORE = ", …"
_SIZED = re.compile(r"([^\W\d]+)( [−+][0-9]+)")


def fit_name(name: str, width: int) -> str:
    """Padded, or cut in its middle, so that its number stays whole. Of several, the first are kept."""
    if cell_len(name) <= width:
        return set_cell_size(name, width)
    names = _BETWEEN_NAMES.split(name)
    if names[1:] and width > 2 * len(_AND_MORE):
        room = width - len(_AND_MORE)
        firsts = (", ".join(names[:count]) for count in range(len(names) - 1, 1, -1))
        kept = next((each for each in firsts if cell_len(each) <= room), fit_name(names[0], room).rstrip())
        return set_cell_size(kept + _AND_MORE, width)
    numbers = _NUMBERS.search(name)
    end = numbers[0] if numbers else name[len(name) - (width - 1) // 3 :]
    start = width - 1 - cell_len(end)
    if start < 1:
        return set_cell_size(name, width - 1) + "…"
    return set_cell_size(name, start) + "…" + end


def fit_tag(tag: str, width: int) -> str:
    """Of a word and its modifier, such as “paralysed −4”, the word gives way."""
    sized = _SIZED.fullmatch(tag)
    if not sized or not len(sized[2]) + 3 < width < cell_len(tag):
        return tag
    return set_cell_size(sized[1], width - len(sized[2]) - 1) + "…" + sized[2]
