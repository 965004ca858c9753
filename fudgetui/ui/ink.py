"""Fitting, wrapping and framing styled text by terminal cells. Nothing here reads markup."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from rich.style import Style, StyleType
from rich.text import Span as TextSpan
from rich.text import Text

from fudge_rules.core.view import Span
from fudgetui.ui.theme import Role

# A throw of dice, "[+ 0 − +]", is one word, and so is each of "= Good" and "vs Fair".
_WORD = re.compile(r"\[[-+−→\d ]{1,15}\]\S*|(?:=|vs) \S+|\S+")
_ROUND, _HEAVY = "╭─╮│╰╯", "┏━┓┃┗┛"


class Inked(NamedTuple):
    """A text as a key for a cache. Most lines are the same from one repaint to the next."""

    plain: str
    style: StyleType
    spans: tuple[TextSpan, ...]

    @classmethod
    def of(cls, text: Text) -> "Inked":
        return cls(text.plain, text.style, tuple(text.spans))

    def text(self) -> Text:
        return Text(self.plain, self.style, spans=list(self.spans))


def styled(text: str, role: Role = "plain") -> Text:
    return Text.assemble((text, role))


def joined(spans: Iterable[Span], between: str) -> Text:
    return styled(between, "muted").join(Text(span.text, span.tone) for span in spans if span.text)


def over(text: Text, role: Role) -> Text:
    """With the role laid over whatever styles it has."""
    text = text.copy()
    text.stylize(role)
    return text


def clickable(text: Text, **target: object) -> Text:
    """A click on it reaches the screen with `target`."""
    text = text.copy()
    text.stylize(_leading_to(*target.items()))
    return text


@lru_cache(maxsize=512)
def _leading_to(*target: tuple[str, object]) -> Style:
    return Style.from_meta(dict(target))


def cut(text: Text, width: int, *, pad: bool = False) -> Text:
    if width <= 0:
        return Text()
    text = Text.assemble(text)
    if (spare := width - text.cell_len) < 0:
        text.truncate(width, overflow="ellipsis")
    elif pad:
        text.append(" " * spare)
    return text


def fit(text: Text, width: int) -> Text:
    return cut(text, width, pad=True)


def spread(left: Text, right: Text, width: int) -> Text:
    """One at each end. The left gives way."""
    right = cut(right, width)
    return fit(left, width - right.cell_len) + right


def as_many_as_fit(parts: Iterable[Text], between: Text, width: int) -> Text:
    """The first is always there, if only in part."""
    line = Text()
    for part in parts:
        longer = Text.assemble(line, between, part) if line else part
        if line and longer.cell_len > width:
            break
        line = longer
    return cut(line, width)


def wrap(text: Text, width: int, *, first: int | None = None) -> list[Text]:
    """Break between words. `first` is the width of the first line, where that differs."""
    plain, room = text.plain, max(width if first is None else first, 2)
    if cell_len(plain) <= room:
        return [text]
    breaks, start = [], 0
    for word in _WORD.finditer(plain):
        if cell_len(plain[start : word.end()]) > room and plain[start : word.start()].strip():
            breaks.append(start := word.start())
            room = max(width, 2)
        while cell_len(plain[start : word.end()]) > room:
            breaks.append(start := start + (len(chop_cells(plain[start : word.end()], room)[0]) or 1))
            room = max(width, 2)
    lines = list(text.divide(breaks))
    for line in lines:
        line.rstrip()
    return lines


def hanging(lead: Text, text: Text, width: int, indent: int | None = None) -> list[Text]:
    """Wrapped after `lead`, with the later lines under the text unless `indent` says otherwise."""
    indent = lead.cell_len if indent is None else indent
    first, *rest = wrap(text, width - indent, first=width - lead.cell_len)
    return [Text.assemble(lead, first), *(Text.assemble(" " * indent, line) for line in rest)]


def framed(
    lines: Sequence[Text],
    width: int,
    height: int,
    *,
    title: Text,
    corner: Text,
    foot: Text,
    role: Role,
    heavy: bool,
) -> list[Text]:
    """A box, with `title` and `corner` at the ends of its top and `foot` in its bottom."""
    top_left, across, top_right, side, bottom_left, bottom_right = tuple(_HEAVY if heavy else _ROUND)

    inside = [*lines, *[Text()] * (height - 2 - len(lines))][: height - 2]
    return [
        _edge(top_left + across + top_right, Inked.of(title), Inked.of(corner), width, role),
        *(_walled(Inked.of(line), width, side, role) for line in inside),
        _edge(bottom_left + across + bottom_right, Inked.of(foot), Inked.of(Text()), width, role),
    ]


@lru_cache(maxsize=64)
def _edge(strokes: str, at_left: Inked, at_right: Inked, width: int, role: Role) -> Text:
    start, across, end = tuple(strokes)
    left = Text.assemble(" ", cut(at_left.text(), width - 5), " ") if at_left.plain else Text()
    room = width - 6 - left.cell_len
    right = Text.assemble(" ", cut(at_right.text(), room), " ") if at_right.plain and room > 5 else Text()
    rule = across * (width - 3 - left.cell_len - right.cell_len)
    return Text.assemble((start, role), left, (rule, role), right, (across + end, role))


@lru_cache(maxsize=512)
def _walled(line: Inked, width: int, side: str, role: Role) -> Text:
    return Text.assemble((side, role), fit(line.text(), width - 2), (side, role))
