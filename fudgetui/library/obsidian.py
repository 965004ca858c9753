"""What Obsidian and its Dice Roller plugin add to Markdown."""

import re
from urllib.parse import unquote

from markdown_it import MarkdownIt

from fudge_rules.engine.text import clean
from fudgetui.sheets.note_marks import STRUCK_OUT

_INLINE = MarkdownIt("commonmark", {"html": False})
_MARKED = re.compile(r"[*_\[\\&<=^`~]")
# Wiki links alone are no reason to call the parser, which is slow.
_EMPHASIS_OR_LINK = re.compile(r"[*_\\&<`]|\]\(")
_TAG = re.compile(r"</?(?:(br|p|li)|b|i|u|em|strong|span|small|su[bp]|font|center)\b[^<>]{0,200}>", re.I)
_PLACEHOLDER = re.compile(r"\{\{.*\}\}|<%.*%>")
_CALLOUT = re.compile(r"\A\[!([\w-]+)\][-+]? *(.*)")
_HIGHLIGHT = re.compile(r"==(\S(?:.*?\S)?)==")
BLOCK_ID = re.compile(r"(?:^|(?<=[\s|]))(\^[A-Za-z0-9-]+) *$", re.MULTILINE)

_ATTACHMENT = re.compile(
    r"!?\[\[[^\[\]|#]*\.(?:png|jpe?g|gif|svg|webp|pdf|mp3|mp4|canvas)\b[^\[\]]*\]\]", re.I
)
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]]*)\]\(<?((?:[^()<>#:]*\.md)?(?:[#^][^()<>]*)?)(?<!\()>?\)")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|]+?)(?:\\?\|([^\[\]]*))?\]\]")
_COUNT = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?|[0-9]{1,3}"
_ROLLER = re.compile(r"`dice(?:-mod|[+-])?: *([^`]+)`", re.IGNORECASE)
_DRAW = re.compile(rf"(?:({_COUNT})d? ?)?\[\[([^\[\]|]+)[^\[\]]*\]\](.*)")
_COUNTED_LINK = re.compile(rf"(?<![\w×])({_COUNT})\[\[([^\[\]|×]+)[^\[\]]*\]\]")
_FORMULA = re.compile(r"[0-9]*d(?:[0-9]+|f|%)(?:[+-]+(?:[0-9]*d)?[0-9]+)*", re.IGNORECASE)
# They change only how the plugin shows a roll.
_DISPLAY_FLAG = re.compile(r"nodice|(?:no)?(?:render|form|round)|avg|none|ceil|floor|signed|line|text\(.*\)|")


def is_template(line: str) -> bool:
    return bool(_PLACEHOLDER.search(line))


def plain(text: str) -> str:
    """Without its emphasis. Backticks stay, and so do links, in the one form that `draw` follows."""
    if _MARKED.search(text) and _EMPHASIS_OR_LINK.search(text := _without_marks(text)):
        text = "".join(
            f"`{each.content}`"
            if each.type == "code_inline"
            else " "
            if "break" in each.type
            else each.content
            for each in _INLINE.parseInline(text)[0].children or ()
            if each.type != "image"
        )
    return " ".join(clean(text).split())


def _without_marks(text: str) -> str:
    """A callout keeps its title."""
    text = _CALLOUT.sub(lambda found: f"{found[2] or found[1].capitalize()}:", text)
    text = _TAG.sub(lambda found: " " * bool(found[1]), _ATTACHMENT.sub("", STRUCK_OUT.sub("", text)))
    text = _MARKDOWN_LINK.sub(lambda found: _link(unquote(found[2]), found[1]), text)
    text = _WIKI_LINK.sub(lambda found: _link(found[1], found[2]), text)
    text = _ROLLER.sub(_rolled, text)
    text = _COUNTED_LINK.sub(lambda found: f"[[{found[1].replace(' ', '')}×{found[2]}]]", text)
    return BLOCK_ID.sub("", _HIGHLIGHT.sub(r"\1", text))


def _link(target: str, words: str | None) -> str:
    target = re.sub(r"\.md(?=#|$)", "", re.sub(r"#?\^", "#^", target))
    return f"[[{target}|{words}]]" if words else f"[[{target}]]"


def _rolled(roller: re.Match[str]) -> str:
    text = roller[1].replace("\\|", "|").strip()
    if draw := _DRAW.fullmatch(text):
        flags = [flag.strip() for flag in draw[3].split("|")]
        column = next((f"|{flag}" for flag in flags if not _DISPLAY_FLAG.fullmatch(flag)), "")
        return f"[[{(draw[1] or '1').replace(' ', '')}×{draw[2]}{column}]]"
    formula = text.partition("|")[0].strip()
    return f"[[{tight}×]]" if _FORMULA.fullmatch(tight := formula.replace(" ", "")) else formula
