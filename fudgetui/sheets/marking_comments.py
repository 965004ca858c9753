"""Comments such as `# secret` in TOML and YAML, which the parsers of both drop."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from fudge_rules.engine.text import mentions
from fudgetui.language.marks import speaks_of_secrecy
from fudgetui.sheets.sheet import Block

_COMMENTED = re.compile(r"""((?:[^"'#]|"[^"]*+"|'[^']*+'|['"])*+)(?:#(.*))?""")
_NEXT_CHARACTER = re.compile(r"\[\[(?:character|n?pc|spirit)s?\]\]", re.IGNORECASE)
_NAME = re.compile(r"""\s*["']?name\b""", re.IGNORECASE)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _reach(code: str, comment: str, below: Iterable[str]) -> int:
    """How many of the lines below go with a comment that follows this code."""
    if not code.strip():
        first = next(lines := iter(below), "")
        is_a_divider = not first.strip() or "below" in comment.lower()
        if not is_a_divider:
            return 1 + len(list(takewhile(str.strip, lines)))
        rest = [first, *lines]
        own = list(takewhile(lambda line: not _NEXT_CHARACTER.match(line), rest))
        # Between two characters, it covers all who follow.
        return len(own if any(map(str.strip, own)) else rest)
    if code.lstrip().startswith("[") and "=" not in code:
        return len(list(takewhile(lambda line: not line.startswith("["), below)))
    is_under = (
        (lambda line: _indent(line) > _indent(code) or line.startswith("- ", _indent(code)))
        if code.rstrip().endswith(":")
        else (lambda line: _indent(line) > _indent(code))
    )
    return len(list(takewhile(is_under, below)))


def marked_lines(text: str) -> dict[int, str]:
    """By number from 0: those with such a comment, and what is under them or, if it stands alone, below."""
    parts = [found for line in text.split("\n") if (found := _COMMENTED.match(line))] if "#" in text else []
    marked: dict[int, str] = {}
    for number, found in enumerate(parts):
        if number not in marked and found[2] and speaks_of_secrecy(found[2].strip("# ")):
            reach = _reach(found[1], found[2], (parts[at][0] for at in range(number + 1, len(parts))))
            marked |= {at: parts[at][1] for at in range(number, min(number + reach + 1, len(parts)))}
    return marked


def _without_sheets(marked: dict[int, str]) -> Iterator[str]:
    """Of a whole character only the name is marked, or anyone else with the same skill would lose it."""
    is_whole = False
    for number, code in marked.items():
        is_whole = bool(_NEXT_CHARACTER.match(code)) or (is_whole and number - 1 in marked)
        if not is_whole or _NAME.match(code):
            yield code


def with_marks_from_comments(blocks: Iterable[Block], text: str) -> Iterator[Block]:
    """TOML's parser gives no line numbers, so whatever the marked lines name is secret."""
    marked = "\n".join(_without_sheets(marked_lines(text))).replace("_", " ")
    for block in blocks:
        listed = block.value if block.label and "[" in block.place else ""
        names = (
            [entry.name or entry.written for entry in block.given]
            if block.kind == "given"
            else [listed or block.label]
        )
        is_named = marked and any(name and mentions(marked, name.strip('"')) for name in names)
        yield replace(block, secret=True) if is_named else block
