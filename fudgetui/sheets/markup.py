"""Plain lines out of Markdown, BBCode and HTML, with what the markup said about each."""

import html
import re
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import takewhile

from markdown_it import MarkdownIt

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean
from fudgetui.sheets.report import MAX_LINE, Remarks

# Room for the most characters that a file may hold, at 60 lines and 3,000 letters each.
MAX_LINES, MAX_TEXT = 30_000, 1_500_000

# The ranks of a heading that come after Markdown's 1 to 6.
BOLD, PLAIN = 7, 8

_BLOCKS = {"p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "hr"}
_TAGS = (
    r"b|i|u|s|em|strong|p|div|span|br|hr|ul|ol|li|list|h[1-6]|size|color|font|center|quote|code|pre|spoiler|"
    r"url|a|indent|table|tbody|thead|tr|td|th|sblock|blockquote|html|body"
)
_TAG = re.compile(rf"\[(/?)({_TAGS})(?:=[^\[\]]{{0,200}})?\]|<(/?)({_TAGS})(?: [^<>]{{0,200}})?/?>", re.I)
_STRAY_BRACKET = re.compile(r"<(?![a-zA-Z/!][^<>]*+>)")
_BULLET = re.compile(r"\[\*\] *|[•·▪◦‣●○■►\uf0b7][ \t]*|(?:[-*+–—]|[0-9]{1,2}[.)])[ \t]+")
_RULE = re.compile(r"[-+=*_~#—–─═━•·.:| ]{3,}|```\w*")
_FRAMED = re.compile(r"[=~-]{2,}+ *+([^=~]{1,100}?) *[=~-]{2,}")
_MARKDOWN = MarkdownIt("zero").enable(["heading", "emphasis", "link", "backticks"])


@dataclass
class SourceLine:
    number: int
    text: str
    indent: int = 0
    bullet: bool = False
    rank: int = PLAIN
    # The words in bold that start a longer line.
    lead: str = ""
    # Whether an empty line or a rule comes before it.
    gap: bool = False

    @property
    def place(self) -> str:
        return f"Line {self.number}"


def plain_lines(text: str, report: Remarks) -> list[SourceLine]:
    """The lines that say something."""
    lines: list[SourceLine] = []
    gap, last_rule, count, size = True, -1, 0, 0
    for number, source in enumerate(text.split("\n"), 1):
        if not source or source.isspace():
            gap = True
            continue
        count, size = count + 1, size + min(len(source), MAX_LINE)
        if count > MAX_LINES or size > MAX_TEXT:
            raise Malformed(f"Line {number}: this is more text than 500 characters take. Split the file.")
        if len(source) > MAX_LINE:
            report.skip(f"Line {number}", source, f"is over {MAX_LINE:,} characters long")
        elif _RULE.fullmatch(source.strip()):
            if lines and lines[-1].number == number - 1 and lines[-1].gap and "|" not in source:
                boxed = last_rule == number - 2
                lines[-1].rank = min(lines[-1].rank, 1 if boxed or "=" in source else 2)
            gap, last_rule = "|" not in source, number
        elif (line := _plain(number, source, gap)).text:
            lines.append(line)
            gap = False
    return lines


def _plain(number: int, source: str, gap: bool) -> SourceLine:
    text = html.unescape(_TAG.sub(_as_markdown, source))
    text = re.sub(r"^(?:> ?)++", "", "\t".join(map(clean, text.split("\t"))).replace("\xa0", " "))
    line = SourceLine(number, "", indent=len(text) - len(text.lstrip()), gap=gap)
    text = text.strip()
    if text.startswith("|"):
        text = "\t".join(cell.strip() for cell in text.strip("|").split("|")).strip()
    if framed := _FRAMED.fullmatch(text):
        line.rank, text = 2, framed[1]
    elif bullet := _BULLET.match(text):
        line.bullet, text = True, text[bullet.end() :]
    tokens = _MARKDOWN.parse(text)
    if tokens and tokens[0].type == "heading_open":
        line.rank = int(tokens[0].tag[1])
    spans = [
        span for span in (tokens[1].children or [] if tokens else []) if span.content or span.tag == "strong"
    ]
    line.text = "".join(span.content for span in spans).replace("*", "").strip().removesuffix("\\").rstrip()
    if spans[1:] and spans[0].type == "strong_open":
        bold = "".join(span.content for span in takewhile(lambda span: span.type != "strong_close", spans))
        if bold.strip(" :") == line.text.strip(" :"):
            line.rank = min(line.rank, BOLD)
        else:
            line.lead = bold.strip(" :")
    return line


def _as_markdown(tag: re.Match[str]) -> str:
    closing, name = tag[1] or tag[3], (tag[2] or tag[4]).lower()
    if name in ("b", "strong"):
        return "**"
    if closing:
        return "\t" if name in ("td", "th", "li", "p") else ""
    if name[1:].isdigit():
        return "#" * int(name[1:]) + " "
    return {"li": "* ", "br": "\t"}.get(name, "")


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        self.parts.append(data.replace("\n", " "))


def html_paragraphs(source: str) -> list[str]:
    parser = _Paragraphs()
    # The parser is slow on tags that never close and fails on unknown `<![`, so it gets those as text.
    parser.feed(_STRAY_BRACKET.sub("&lt;", source).replace("<![", "&lt;!["))
    parser.close()
    return [text for paragraph in "".join(parser.parts).split("\n") if (text := " ".join(paragraph.split()))]
