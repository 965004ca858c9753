"""Plain lines out of Markdown, BBCode and HTML, with what the markup said about each."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from html.parser import HTMLParser
from itertools import pairwise, takewhile

from markdown_it import MarkdownIt

from fudge_rules.engine.text import clean
from fudgetui.language.hints import hints_at_secrecy
from fudgetui.language.marks import says_only_secret, speaks_of_secrecy
from fudgetui.sheets.sheet import BOLD, PLAIN, Block, SheetEntry, given, stray

MAX_LINE = 20_000
_DEEPEST_LIST = 10

# A line of the source, after its number.
NumberedLine = tuple[int, str]

_BREAKING = (
    "p|div|br|li|tr|h[1-6]|blockquote|hr|section|table|ul|ol|list|dt|dd|dl|pre|caption|article|center|"
    "figure|figcaption|aside|details|summary|form|fieldset|legend"
)
_UNSEEN = "head|script|style|nav"
_VOID = ("br", "hr", "img", "input", "meta", "link", "col", "wbr")
_MENUS = frozenset(("nav", "navbar", "menu", "breadcrumbs"))
_TAGS = (
    f"{_BREAKING}|{_UNSEEN}|b|i|u|s|em|strong|span|size|color|font|quote|code|spoiler|url|a|img|indent|"
    "tbody|thead|td|th|sblock|html|body|meta|link|title|sup|sub|small|main|header|footer|col|colgroup|"
    "tfoot|abbr|cite|time|mark|big|tt|wbr"
)
_BBCODE = re.compile(rf"\[(/?(?:{_TAGS}))(=[^\[\]]{{0,200}})?\](?!\()", re.IGNORECASE)
_SECRET_SPOILER = re.compile(
    r"\[(spoiler|sblock)\](?=.{0,400}\[/\1\])"
    # One that has no such title, and holds the traits, only folds a long post away.
    r"|\[(spoiler|sblock)\](?=(?:(?!attributes|skills|traits|good|fair|great)[^\[]){0,400}\[/\2\])",
    re.IGNORECASE,
)
_SPOILER_TAG = re.compile(r"\[(/?)(?:spoiler|sblock)(=[^\[\]]{0,200})?\](?!\()", re.IGNORECASE)
# Their values are addresses or descriptions, which say nothing of who may read the element.
_OTHER_ATTRIBUTES = ("href", "src", "alt", "content", "action")
# The parser is slow on tags that never close, and would swallow a name in angle brackets.
_NOT_A_TAG = re.compile(
    rf'<(?!(?:{_TAGS})(?:\s[^<>]*+)?/?>|\w++\s[\w-]++="[^<>]*+>|/\w++\s*+>|!--|!doctype)', re.IGNORECASE
)
_BULLET = re.compile(r"\[\*\] *|[•·▪◦‣●○■►\uf0b7][ \t]*|[–—][ \t]+")
_RULE = re.compile(r"[-+=*_~#—–─═━•·.:| ]{3,}")
_FRAMED = re.compile(r"[=~-]{2,}+ *+([^=~]{1,100}?) *[=~-]{2,}")
_SECTION_NUMBER = re.compile(r"[0-9]{1,2}(?:\.[0-9]{1,2})++\.?\s++(?:[-–—:]\s*)?(?=[^\W\d])")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_WIKI_EMPHASIS = re.compile(r"('{2,3})(?=\w)([^']++(?:'(?!')[^']++)*+)\1")
# A mark in bold or italics would run into the entry before it, once the markup is gone.
_STRESSED_END = re.compile(r"(?<=[\w)] )(\*{1,3}|_{1,2})([^*_]{1,60})\1 *$")
_TICK_BOX = re.compile(r"(?<=^[-*+] )\[[ xX]\] (?=[^\W\d])")
# What is left of a form's blank, before or after the words that were typed into it.
_BLANK_LEFT = re.compile(r"(?<=[^\W_])_{3,}+(?!\w)|(?<!\w)_{3,}+(?=[^\W_])")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["code", "fence", "hr", "reference"])
# Starts a line that stood in a secret section. It is a control character, so no cleaned text holds it.
SECRET = "\x02"


def _keeps_back(attribute: str, value: str) -> bool:
    if attribute == "class":
        return any(map(says_only_secret, value.split()))
    if attribute == "style":
        return bool(re.search(r"display: *none|visibility: *hidden", value))
    if says_only_secret(attribute.removeprefix("data-")):
        return value != "false"
    return attribute not in _OTHER_ATTRIBUTES and (says_only_secret(value) or hints_at_secrecy(value))


def _as_html(bbcode: re.Match[str]) -> str:
    title = (bbcode[2] or "").strip('="')
    is_marked = title and bbcode[1].lower() not in ("url", "img") and speaks_of_secrecy(title)
    return f'<{bbcode[1]} class="secret">' if is_marked else f"<{bbcode[1]}>"


class _Flattener(HTMLParser):
    """Writes a table's row with tabs and, if `marking`, headings, bold and list items as Markdown does."""

    def __init__(self, marking: bool) -> None:
        super().__init__()
        self.lines: list[NumberedLine] = [(1, "")]
        self._marking, self._in_cell, self._broken = marking, False, False
        # The columns that the last cell takes.
        self._span = 1
        # How many elements of each kind are open, and that count for the secret one and the menu that are.
        self._open: Counter[str] = Counter()
        self._secret: tuple[str, int] | None = None
        self._menu: tuple[str, int] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # A second break leaves an empty line.
        apart = tag == "hr" or (tag == "br" and self._broken and not self.lines[-1][1].strip())
        self._boundary(tag)
        self.lines += [(self.getpos()[0], "")] * (apart and not self._in_cell)
        self._broken = tag == "br"
        self._open[tag] += 1
        classes = (dict(attrs).get("class") or "").lower().split()
        is_marked = tag not in _VOID and any(_keeps_back(name, value or "") for name, value in attrs)
        if not self._secret and is_marked:
            self._secret = tag, self._open[tag]
        if not self._menu and tag in ("div", "ul") and not _MENUS.isdisjoint(classes):
            self._menu = tag, self._open[tag]
        if tag in ("td", "th"):
            self._write("\t" * (self._span * self._in_cell))
            span = dict(attrs).get("colspan") or ""
            self._in_cell, self._span = True, int(span) if re.fullmatch("[1-9]", span) else 1
        elif re.fullmatch("h[1-6]|li", tag) and self._marking and not self._in_cell:
            nested = "  " * min(max(self._open["ul"] + self._open["ol"] - 1, 0), _DEEPEST_LIST)
            self._write(f"{nested}* " if tag == "li" else "#" * int(tag[1]) + " ")

    def handle_endtag(self, tag: str) -> None:
        self._boundary(tag)
        self._secret = None if self._secret == (tag, self._open[tag]) else self._secret
        self._menu = None if self._menu == (tag, self._open[tag]) else self._menu
        self._open[tag] = max(self._open[tag] - 1, 0)

    def handle_data(self, data: str) -> None:
        if self._menu or any(self._open[tag] for tag in _UNSEEN.split("|")):
            return
        if not self._marking or any(self._open[tag] for tag in ("table", "ul", "ol", "body")):
            data = re.sub(r"\s+", " ", data.lstrip() if self.lines[-1][1][-1:] in "\t " else data)
        for later, text in enumerate(data.split("\n")):
            if later and (text or self.lines[-1][1] or later > 1):
                self.lines.append((self.getpos()[0] + later, ""))
            self._write(text, later)

    def _boundary(self, tag: str) -> None:
        self._in_cell &= tag not in ("tr", "table")
        if tag in ("b", "strong") and self._marking and not self._in_cell:
            self._write("**")
        elif re.fullmatch(_BREAKING, tag) and self.lines[-1][1].strip("*# "):
            self.lines += [] if self._in_cell else [(self.getpos()[0], "")]
            last = self.lines[-1][1][-1:]
            self._write(("; " if last not in ".!?:;," else " ") * (self._in_cell and last not in "\t "))

    def _write(self, text: str, later: int = 0) -> None:
        number, line = self.lines[-1]
        line = line.rstrip("; ") if text.startswith("\t") and not text.strip() else line
        secret = self._secret and text.strip() and SECRET not in line
        self.lines[-1] = (number if line else self.getpos()[0] + later, SECRET * bool(secret) + line + text)


def _without_lone_spoilers(source: str) -> str:
    """One that is not closed before the next is a mark like `[secret]`."""
    tags = list(_SPOILER_TAG.finditer(source))
    closed = {tag.start() for tag, following in pairwise(tags) if following[1]}
    return _SPOILER_TAG.sub(
        lambda tag: tag[0] if any(tag.groups()) or tag.start() in closed else "(secret)", source
    )


def without_html(source: str, *, marking: bool = True) -> list[NumberedLine]:
    """`marking` is for text that may be Markdown or BBCode too, where a line's end counts."""
    if marking:
        source = _SECRET_SPOILER.sub(r'<\1\2 class="secret">', _without_lone_spoilers(source))
        source = _NOT_A_TAG.sub("&lt;", _BBCODE.sub(_as_html, source))
    parser = _Flattener(marking)
    parser.feed(source.replace("<![", "&lt;!["))
    parser.close()
    return [(number, text.removesuffix("; ") if "\t" in text else text) for number, text in parser.lines]


def plain_lines(source: Iterable[NumberedLine]) -> list[Block]:
    """The lines that say something, each as an item. Its label is the bold words that start it."""
    lines: list[Block] = []
    blanks = 0
    for number, text in source:
        if ruled := _RULE.fullmatch(text.strip()) and "|" not in text:
            # It underlines a line that stands by itself.
            if lines and not blanks and (lines[-1].blanks or len(lines) == 1):
                lines[-1] = replace(lines[-1], rank=min(lines[-1].rank, 2 if set(text) == {"-"} else 1))
        elif text.strip("-+=:| \t") and (line := _plain(f"Line {number}", text)).text:
            lines.append(replace(line, blanks=blanks))
            blanks = 0
        blanks += 2 if ruled else not text.strip()
    return lines


def _as_markdown(text: str) -> str:
    """Without the marks of wikis, checklists and printed forms."""
    text = _WIKI_EMPHASIS.sub(lambda found: found[2].join(["*" * (len(found[1]) - 1)] * 2), text)
    text = _STRESSED_END.sub(lambda found: f"({found[2]})" if says_only_secret(found[2]) else found[0], text)
    text = _BLANK_LEFT.sub(lambda found: " " * len(found[0]), _TICK_BOX.sub("", text))
    return _WIKI_LINK.sub(r"\1", text).strip()


def _plain(place: str, source: str) -> Block:
    if source.startswith(SECRET):
        return given(place, SheetEntry("secret", clean(source).replace("**", "").strip("*# ")))
    if len(source) > MAX_LINE:
        return stray(place, source, f"is over {MAX_LINE:,} characters long")
    source = "\t".join(map(clean, source.split("\t"))).replace("\xa0", " ").replace("::", ":")
    text, rank, bullet, lead = _as_markdown(source.strip()), PLAIN, False, ""
    if text.startswith("|"):
        text = "\t".join(cell.strip() for cell in text.strip("|").split("|")).strip()
    if framed := _FRAMED.fullmatch(text):
        rank, text = 2, framed[1]
    elif marker := _BULLET.match(text):
        bullet, text = True, text[marker.end() :]
    if re.search(r"^(?:[-+#>]|[0-9]+[.)] )|[*_`&\[\\]", text):
        tokens = _MARKDOWN.parse(re.sub(r"^#+(?=[^\W\d])", r"\g<0> ", text))
        rank = min([rank, *(int(token.tag[1]) for token in tokens if token.type == "heading_open")])
        bullet |= any(token.type == "list_item_open" for token in tokens)
        spans = [span for token in tokens for span in token.children or () if span.type != "image"]
        spans = [span for span in spans if span.content or span.tag == "strong"]
        text = "".join(span.content for span in spans).replace("*", "").strip().removesuffix("\\").rstrip()
        if spans and spans[0].type == "strong_open":
            lead = "".join(span.content for span in takewhile(lambda span: span.nesting >= 0, spans))
    if (lead := lead.strip(" :")) and lead == text.strip(" :"):
        rank, lead = rank if bullet else min(rank, BOLD), ""
    if number := _SECTION_NUMBER.match(text):
        rank, text = min(rank, 2), text[number.end() :]
    indent = len(source) - len(source.lstrip())
    return Block("item", place, text, lead, rank=rank, indent=indent, bullet=bullet)
