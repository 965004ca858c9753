"""A Markdown note as the sections under its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from fudge_rules.engine.text import clean, fold
from fudgetui.library.obsidian import (
    block_id,
    with_aliases_escaped,
    without_comments,
    without_links,
    without_marks,
)

# Only blocks are parsed. A cell's backticks and [[links]] are wanted as written, and it is much quicker.
_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline").use(front_matter_plugin)
_INLINE = MarkdownIt("commonmark", {"html": False})
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)

Grid = list[tuple[int, list[str]]]


@dataclass
class NoteSection:
    """Lines are numbered from 1, as an editor shows them."""

    heading: str
    line: int
    paragraphs: list[str] = field(default_factory=list)
    # The lines of its `fudge` fences.
    commands: list[tuple[int, str]] = field(default_factory=list)
    # Its tables, each as numbered rows of cells.
    grids: list[Grid] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    # Whether it holds anything but a list.
    mixed: bool = False
    # The name by which a link finds its table, as in [[Note#^name]].
    block_id: str = ""

    @property
    def prose(self) -> str:
        return "\n".join(filter(None, (without_links(plain(each)) for each in self.paragraphs)))


def plain(text: str) -> str:
    """Without its emphasis and link addresses. Backticks stay, because they mark a command."""
    if not any(mark in text for mark in "*_[\\&<=^`"):
        return " ".join(clean(text).split())
    words = (
        f"`{each.content}`" if each.type == "code_inline" else " " if "break" in each.type else each.content
        for each in _INLINE.parseInline(_BREAK.sub(" ", without_marks(text)))[0].children or ()
    )
    return " ".join(clean("".join(words)).split())


def sections(text: str, title: str) -> list[NoteSection]:
    """What comes before the first heading is under `title`."""
    found = [NoteSection(title, 1)]
    opened: list[Token] = []
    # Markdown takes only a plain space after a heading's or a list's mark.
    text = without_comments(text.replace("\N{NO-BREAK SPACE}", " "))
    for token in _BLOCKS.parse(with_aliases_escaped(text)):
        section = found[-1]
        if token.nesting < 0:
            opened.pop()
        elif token.nesting:
            opened.append(token)
            if token.type == "table_open":
                section.grids.append([])
            elif token.type == "tr_open":
                section.grids[-1].append((_line(token), []))
            elif token.type == "list_item_open" and _list_depth(opened) == 1:
                section.items.append("")
        elif token.type == "inline" and opened[-1].type == "heading_open":
            found.append(NoteSection(without_links(plain(token.content)), _line(token)))
        elif token.type == "inline":
            _add_text(section, token.content, opened)
        elif token.type in ("fence", "code_block"):
            section.mixed = True
            section.commands += _commands(token)
    return found


def _line(token: Token) -> int:
    return token.map[0] + 1 if token.map else 0


def _list_depth(opened: list[Token]) -> int:
    return sum(each.type == "list_item_open" for each in opened)


def _add_text(section: NoteSection, text: str, opened: list[Token]) -> None:
    if text == f"^{block_id(text)}":
        section.block_id = text
    elif opened[-1].type in ("td_open", "th_open"):
        section.mixed = True
        section.grids[-1][-1][1].append(text)
    elif _list_depth(opened):
        section.items[-1] += f"; {text}" if section.items[-1] else text
        section.paragraphs.append(f"• {text}")
    else:
        section.mixed = True
        section.paragraphs.append(text)


def _commands(fence: Token) -> Iterator[tuple[int, str]]:
    if fold(fence.info).split()[:1] == ["fudge"]:
        for number, line in enumerate(fence.content.split("\n"), _line(fence) + 1):
            if (command := clean(line).strip()) and not command.startswith("#"):
                yield number, command
