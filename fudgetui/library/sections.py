"""A Markdown note as the sections under its headings."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.token import Token

from fudge_rules.core.prep.table_shelf import without_links
from fudge_rules.engine.text import clean, fold
from fudgetui.language.marks import points_up
from fudgetui.library.obsidian import plain
from fudgetui.library.secrecy import holds_a_secret, is_a_marking_line, marks_the_lines_below
from fudgetui.sheets.note_marks import secret_callouts

# Only blocks are parsed, which is much quicker. `plain` takes the marks out of what is kept.
_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
# A fence in one of these languages may hold a table.
_TEXT_FENCES = ("", "text", "txt", "plain", "md", "markdown")

# Lines are numbered from 1, as an editor shows them.
NumberedLine = tuple[int, str]


@dataclass(eq=False)
class NoteSection:
    heading: str
    line: int
    # From 1 to 6, or 0 for what stands before the first heading.
    level: int = 0
    parent: "NoteSection | None" = None
    children: "list[NoteSection]" = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    # The lines of its `fudge` fences.
    commands: list[NumberedLine] = field(default_factory=list)
    # Its source, with code left blank.
    lines: list[NumberedLine] = field(default_factory=list)
    # A line before its heading marks all that follows as the GM's alone.
    is_under_a_mark: bool = False

    @cached_property
    def prose(self) -> str:
        return "\n".join(filter(None, (without_links(plain(each)) for each in self.paragraphs)))

    def with_all_below(self) -> "Iterator[NoteSection]":
        yield self
        for child in self.children:
            yield from child.with_all_below()

    @property
    def headings(self) -> tuple[str, ...]:
        """From the note's title down to its own."""
        return (*self.parent.headings, self.heading) if self.parent else (self.heading,)


class _Marks:
    """How far a line such as `GM only:` reaches, as a note is read from the top.

    In a quote it reaches to the end of the quote, and otherwise to the next heading. It reaches to the end of
    the note if it stands before the first heading, or is the last line before a heading.
    """

    def __init__(self, callouts: set[int]) -> None:
        self._callouts = callouts
        self._quote_ends = 0
        self._in_section = self._in_note = self._is_last = False

    def read(self, paragraph: str, *, quote_ends: int, opens_the_note: bool) -> None:
        marking = [is_a_marking_line(line) for line in paragraph.split("\n")]
        if quote_ends:
            self._quote_ends = quote_ends if any(marking) else self._quote_ends
        else:
            self._in_section |= any(marking)
            self._in_note |= any(marking) and opens_the_note
        self._is_last = marking[-1] and not quote_ends

    def pass_heading(self) -> bool:
        self._in_note |= self._is_last
        self._in_section = self._is_last = False
        return self._in_note

    def pass_fence(self, line: int) -> bool:
        self._is_last = False
        return self._in_note or self._in_section or line <= self._quote_ends or line in self._callouts


def sections(text: str, title: str) -> list[NoteSection]:
    """What comes before the first heading is under `title`."""
    # Markdown takes only a plain space after a heading's or a list's mark.
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    found, lines, opened = [NoteSection(title, 1)], text.split("\n"), list[Token]()
    marks, fence_ends = _Marks(secret_callouts(text)), -1
    for token in _BLOCKS.parse(text):
        start, end = token.map or (0, 0)
        if token.nesting > 0:
            opened.append(token)
        elif token.nesting < 0:
            opened.pop()
        # Several lines above a rule are a list or a paragraph, though Markdown makes a heading of them.
        elif token.type == "inline" and opened[-1].type == "heading_open" and "\n" not in token.content:
            found.append(_under(found[-1], without_links(plain(token.content)), start + 1, opened[-1]))
            found[-1].is_under_a_mark = marks.pass_heading()
            lines[start] = ""
        elif token.type == "inline" and opened[-1].type not in ("td_open", "th_open"):
            in_list = any(each.type == "list_item_open" for each in opened)
            found[-1].paragraphs.append("• " * in_list + token.content)
            quotes = (each.map[1] for each in opened if each.type == "blockquote_open" and each.map)
            quote_ends = next(quotes, 0)
            # A quote that ends with its mark is about what follows it.
            ends_with_it = quote_ends == end and is_a_marking_line(token.content.rpartition("\n")[2])
            marks.read(
                token.content, quote_ends=0 if ends_with_it else quote_ends, opens_the_note=len(found) == 1
            )
            if _marks_the_fences_above(token.content.split("\n"), touches=start == fence_ends):
                found[-1].commands = [(number, _in_secret(each)) for number, each in found[-1].commands]
        elif token.type == "fence":
            fence_ends = end
            secret = marks.pass_fence(start + 1) or (start > 0 and holds_a_secret(lines[start - 1]))
            found[-1].commands += _commands(token, secret=secret)
            is_text = fold(token.info).partition(" ")[0] in _TEXT_FENCES
            lines[start:end] = [each * (is_text and token.markup not in each) for each in lines[start:end]]
    for section, after in zip(found, [*(each.line - 1 for each in found[1:]), len(lines)], strict=True):
        section.lines = list(enumerate(lines[section.line - 1 : after], section.line))
    return found


def _marks_the_fences_above(paragraph: list[str], *, touches: bool) -> bool:
    is_a_caption = touches and is_a_marking_line(paragraph[0]) and not paragraph[0].endswith(":")
    return is_a_caption or any(is_a_marking_line(line) and points_up(line) for line in paragraph)


def _under(before: NoteSection, heading: str, line: int, opening: Token) -> NoteSection:
    level = int(opening.tag[1])
    while before.parent and before.level >= level:
        before = before.parent
    before.children.append(NoteSection(heading, line, level, before))
    return before.children[-1]


def _commands(fence: Token, *, secret: bool) -> Iterator[NumberedLine]:
    """A mark after `fudge`, or in a comment, makes the lines after it secret too."""
    language, _, remark = fold(fence.info).partition(" ")
    if fence.map and language == "fudge":
        secret |= marks_the_lines_below(remark)
        for number, line in enumerate(fence.content.split("\n"), fence.map[0] + 2):
            if (command := clean(line).strip()).startswith("#"):
                secret |= marks_the_lines_below(command)
            elif command:
                yield number, _in_secret(command) if secret else command


def _in_secret(command: str) -> str:
    return command if fold(command).startswith("secret") else f"secret {command}"
