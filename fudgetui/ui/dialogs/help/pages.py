"""Setting a page of help: prose wraps, and tables keep their columns."""

import re
from collections.abc import Callable, Iterator

from rich.text import Text

from fudge_rules.engine.wording import Tone
from fudgetui.language.help import Page
from fudgetui.ui.dialogs.typeset import BLANK, GAP, wrapped
from fudgetui.ui.ink import hanging

Ink = Callable[[str, Tone], Text]

# A table's last column wraps within itself if it has this much room. With less, the row runs off the edge.
NARROWEST_COLUMN = 14
# Two spaces together make a line a row of a table.
_BEFORE_LAST_COLUMN = re.compile(r".*\S {2,}(?=\S)")
_DEFINED = re.compile(r"[^:.“]{1,32}(?=: )")


def prose(text: str, tone: Tone, ink: Ink) -> Text:
    """What the help puts in backticks is for typing."""
    parts = re.split(r"`([^`]+)`", text)
    return Text.assemble(*(ink(part, "note" if at % 2 else tone) for at, part in enumerate(parts)))


def set_page(page: Page, width: int, ink: Ink) -> Iterator[Text]:
    yield from wrapped(ink(page.title, "heading"), width)
    if not any(page.summary in text for text, _ in page.lines):
        yield from wrapped(prose(page.summary, "muted", ink), width)
    before: Tone | None = None
    for text, tone in page.lines:
        if before not in (tone, "heading"):
            yield BLANK
        yield from _set_line(text, tone, width, ink)
        before = tone


def _set_line(text: str, tone: Tone, width: int, ink: Ink) -> list[Text]:
    if row := _BEFORE_LAST_COLUMN.match(text):
        lead, last = ink(row[0], tone), ink(text[row.end() :], tone)
        return wrapped(last, width, lead) if width - lead.cell_len >= NARROWEST_COLUMN else [lead + last]
    line, indent = prose(text, tone, ink), GAP if tone == "detail" else ""
    if tone in ("plain", "detail") and (term := _DEFINED.match(line.plain)):
        line = Text.assemble((term[0], "bold"), line[term.end() :])
    # The later lines of a paragraph hang, so that the eye finds where each begins.
    return hanging(Text(indent), line, width, len(indent + GAP))
