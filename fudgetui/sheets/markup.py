"""Plain lines out of Markdown, BBCode and HTML, with what the markup said about each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html.parser import HTMLParser
from itertools import takewhile

from markdown_it import MarkdownIt

from fudge_rules.engine.text import clean
from fudgetui.sheets.sheet import BOLD, PLAIN, Block, SheetEntry, given, stray

MAX_LINE = 20_000

# A line of the source, after its number.
NumberedLine = tuple[int, str]

_BREAKING = "p|div|br|li|tr|h[1-6]|blockquote|hr|section|table|ul|ol|list|dt|dd|dl|pre|caption|article|center"
_UNSEEN = "head|script|style|nav"
_TAGS = (
    f"{_BREAKING}|{_UNSEEN}|b|i|u|s|em|strong|span|size|color|font|quote|code|spoiler|url|a|img|indent|"
    "tbody|thead|td|th|sblock|html|body|meta|link|title|sup|sub|small|main|header|footer|col|colgroup"
)
_BBCODE = re.compile(rf"\[(/?(?:{_TAGS}))(?:=[^\[\]]{{0,200}})?\](?!\()", re.IGNORECASE)
_TAG = rf"/?(?:{_TAGS})(?:\s[^<>]*+)?/?>"
# The parser is slow on tags that never close, and would swallow a name in angle brackets.
_NOT_A_TAG = re.compile(rf"<(?!{_TAG}|!--|!doctype)", re.IGNORECASE)
_BULLET = re.compile(r"\[\*\] *|[•·▪◦‣●○■►\uf0b7][ \t]*|[–—][ \t]+")
_RULE = re.compile(r"[-+=*_~#—–─═━•·.:| ]{3,}")
_FRAMED = re.compile(r"[=~-]{2,}+ *+([^=~]{1,100}?) *[=~-]{2,}")
_SECTION_NUMBER = re.compile(r"[0-9]{1,2}(?:\.[0-9]{1,2})++\.?\s++(?:[-–—:]\s*)?(?=[^\W\d])")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_MARKDOWN = MarkdownIt("zero").enable(
    ["heading", "list", "blockquote", "emphasis", "link", "image", "backticks", "escape", "entity"]
)
# Starts a line that stood in a secret section. It is a control character, so no cleaned text holds it.
SECRET = "\x02"


class _Flattener(HTMLParser):
    """Writes headings, bold and list items as Markdown does, and a table's row with tabs."""

    def __init__(self, *, marking: bool) -> None:
        super().__init__()
        self.lines: list[NumberedLine] = [(1, "")]
        self._marking = marking
        # Each open element, and whether it is secret.
        self._open: list[tuple[str, bool]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._boundary(tag)
        if re.fullmatch(f"section|div|table|ul|ol|body|{_UNSEEN}|t[dh]", tag) and len(self._open) < 200:
            self._open.append((tag, "secret" in (dict(attrs).get("class") or "").lower().split()))
        if re.fullmatch("h[1-6]", tag) and self._marking and not self._inside("t[dh]"):
            self._write("#" * int(tag[1]) + " ")
        elif tag == "li" and self._marking and not self._inside("t[dh]"):
            self._write("* ")

    def handle_endtag(self, tag: str) -> None:
        if tag in (names := [name for name, _ in self._open]):
            del self._open[len(names) - 1 - names[::-1].index(tag) :]
        if tag in ("td", "th"):
            self.lines[-1] = (self.lines[-1][0], self.lines[-1][1].rstrip(" ;") + "\t")
        self._boundary(tag)

    def handle_data(self, data: str) -> None:
        if self._inside(_UNSEEN):
            return
        if not self._marking or self._inside("table|ul|ol|body"):
            fresh = self.lines[-1][1][-1:] in ("", "\t", " ")
            self._write(re.sub(r"\s+", " ", data.lstrip() if fresh else data))
            return
        for later, text in enumerate(data.split("\n")):
            if later and (text or self.lines[-1][1] or later > 1):
                self.lines.append((self.getpos()[0] + later, ""))
            self._write(text, later)

    def _inside(self, tags: str) -> bool:
        return any(re.fullmatch(tags, name) for name, _ in self._open)

    def _boundary(self, tag: str) -> None:
        text = self.lines[-1][1]
        if tag in ("b", "strong") and self._marking and not self._inside("t[dh]"):
            self._write("**")
        elif tag not in ("tr", "table", "section") and self._inside("t[dh]"):
            self._write("; " if re.fullmatch(_BREAKING, tag) and text[-1:] not in "\t " else "")
        elif re.fullmatch(_BREAKING, tag) and text.strip("*# "):
            self.lines.append((self.getpos()[0], ""))

    def _write(self, text: str, later: int = 0) -> None:
        number, line = self.lines[-1]
        secret = text.strip() and any(secret for _, secret in self._open) and not line.startswith(SECRET)
        self.lines[-1] = (number if line else self.getpos()[0] + later, SECRET * bool(secret) + line + text)


def without_html(source: str, *, marking: bool = True) -> list[NumberedLine]:
    """`marking` is for text that may be Markdown or BBCode too, where a line's end counts."""
    source = source.replace(SECRET, "")
    if marking:
        source = _BBCODE.sub(r"<\1>", source)
        if not re.search(f"<{_TAG}", source, re.IGNORECASE):
            return list(enumerate(source.split("\n"), 1))
    parser = _Flattener(marking=marking)
    parser.feed(_NOT_A_TAG.sub("&lt;", source) if marking else source.replace("<![", "&lt;!["))
    parser.close()
    return parser.lines


def plain_lines(source: Iterable[NumberedLine]) -> Iterator[Block]:
    """The lines that say something, each as an item. Its label is the bold words that start it."""
    last: Block | None = None
    blanks, ruled, boxed = 0, False, False
    for number, text in source:
        if not text.strip():
            blanks, ruled = blanks + 1, False
        elif _RULE.fullmatch(text.strip()):
            if "|" in text:
                continue
            if last and not blanks and (last.blanks or number <= 2 or boxed):
                last = replace(last, rank=min(last.rank, 1 if boxed or "=" in text else 2))
            blanks, ruled = blanks + 2, True
        elif (line := _plain(f"Line {number}", text)).text:
            yield from filter(None, [last])
            last, blanks, boxed, ruled = replace(line, blanks=blanks), 0, ruled, False
    yield from filter(None, [last])


def _plain(place: str, source: str) -> Block:
    if source.startswith(SECRET):
        return given(place, SheetEntry("secret", clean(source).strip("*# ")))
    if len(source) > MAX_LINE:
        return stray(place, source, f"is over {MAX_LINE:,} characters long")
    source = "\t".join(map(clean, source.split("\t"))).replace("\xa0", " ").replace("::", ":")
    text, rank, bullet, lead = _WIKI_LINK.sub(r"\1", source.strip()), PLAIN, False, ""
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
    return Block(
        "item", place, text, lead, rank=rank, indent=len(source) - len(source.lstrip()), bullet=bullet
    )
