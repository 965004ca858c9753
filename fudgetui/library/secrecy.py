"""A heading, a line, a note or a folder that is marked as the GM's alone makes secret all that it holds."""

import re
from dataclasses import replace

from fudge_rules.core.prep.scenes import PreparedScene
from fudge_rules.core.sheets.shelves import Creature
from fudgetui.language.secret_words import has_mark
from fudgetui.library.contents import Definition, Found
from fudgetui.sheets.secret_marks import is_marked, is_only_a_mark

# A whole library is the GM's notes, so a name that says only this marks nothing.
_THE_GMS_NOTES = re.compile(r"[gd]m(['’]?s)?( notes?)?\b(?! (only|eyes|secret))", re.IGNORECASE)
_MARKUP = re.compile(r"</?\w+>|\[!\w+\][-+]?|[*_=#()\[\]]|^-+|-+$")
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")


def marks_what_it_holds(title: str) -> bool:
    title = re.sub(r"[_\s]+|(?<=\w)-(?=\w)", " ", title).strip()
    return not _THE_GMS_NOTES.match(title) and (is_marked(title) or has_mark(title))


def is_a_marking_line(line: str) -> bool:
    """`**GM only:**` or `#secret`, as against a sentence that holds a secret of its own."""
    text = _MARKUP.sub("", line[:200]).strip()
    tags = (tag.rpartition("/")[2] for tag in _TAG.findall(line))
    is_a_label = is_only_a_mark(text) or text.endswith(":")
    return (is_a_label and marks_what_it_holds(text.rstrip(":"))) or any(map(marks_what_it_holds, tags))


def made_secret(found: Found) -> Found:
    match found:
        case Creature():
            return replace(found, hidden=True)
        case PreparedScene():
            return replace(found, secret=True)
        case Definition():
            return replace(found, command=found.command.with_common(secret=True))
    return found
