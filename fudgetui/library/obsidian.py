"""What Obsidian adds to Markdown."""

import re

from fudge_rules.core.prep.random_tables import LINK, link_words

# Code is matched only so that the marks within it are left alone.
_COMMENT = re.compile(
    r"(?P<code>^[ >]*(?P<fence>`{3,}(?![^\n]*`)|~{3,}).*?(?:^[ >]*(?P=fence)|\Z)|`[^`\n]+`)"
    r"|%%[^\n]*?%%|^%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)",
    re.DOTALL | re.MULTILINE,
)
_PLACEHOLDER = re.compile(r"\{\{.*\}\}|<%.*%>")
_CALLOUT = re.compile(r"\A\[!([\w-]+)\][-+]? *(.*)")
_HIGHLIGHT = re.compile(r"==(\S(?:.*?\S)?)==")
_BLOCK_ID = re.compile(r"(?:^|\s)\^([A-Za-z0-9-]+)$")
# An embedded table, and the Dice Roller plugin's way to roll on one.
_DRAW = re.compile(r"(?:!|`dice: *)\[\[([^\[\]]+?)(?:#?(\^[\w-]+))?\]\]`?")
_ROLL = re.compile(r"(?<=`)dice: *")
_ALIAS_IN_ROW = re.compile(r"(\[\[[^\[\]|\n]*[^\[\]|\\\n])\|(?=[^\[\]|\n]*\]\])")


def with_aliases_escaped(text: str) -> str:
    """Otherwise the bar of [[Note|words]] would end a table's cell, and the rest of the row be lost."""
    rows = text.split("\n")
    return "\n".join(_ALIAS_IN_ROW.sub(r"\1\\|", row) if row.lstrip("> ")[:1] == "|" else row for row in rows)


def without_comments(text: str) -> str:
    """Every other line keeps its number."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _COMMENT.sub(lambda found: found["code"] or "\n" * found[0].count("\n"), text)


def is_template(line: str) -> bool:
    return bool(_PLACEHOLDER.search(line))


def block_id(paragraph: str) -> str:
    return found[1] if (found := _BLOCK_ID.search(paragraph)) else ""


def without_marks(text: str) -> str:
    """A callout keeps its title. Links stay, in the one form that `draw` follows."""
    text = _CALLOUT.sub(lambda found: f"{found[2] or found[1].capitalize()}:", text)
    text = _DRAW.sub(lambda found: f"[[{found[1]}{'#' + found[2] if found[2] else ''}]]", text)
    return _ROLL.sub("roll ", _BLOCK_ID.sub("", _HIGHLIGHT.sub(r"\1", text)))


def without_links(text: str) -> str:
    return LINK.sub(link_words, text)
