"""A heading, a line, a note or a folder that is marked as the GM's alone makes secret all that it holds."""

import re
from dataclasses import replace

from fudge_rules.core.prep.scenes import PreparedScene
from fudge_rules.core.sheets.shelves import Creature
from fudgetui.language.marks import has_mark
from fudgetui.library.contents import Definition, Found
from fudgetui.sheets.secret_marks import is_marked

# A whole library is the GM's notes, so a name that says only this marks nothing.
_THE_GMS_NOTES = re.compile(r"[gd]m(['’]?s)?( notes?)?\b(?! (only|eyes|secret))", re.IGNORECASE)
# In words.
_LONGEST_LABEL = 6
_MARKUP = re.compile(r"</?\w+>|[*_=#!()\[\]]|^-+|-+$")
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")


def marks_what_it_holds(title: str) -> bool:
    title = re.sub(r"[_\s]+|(?<=\w)-(?=\w)", " ", title).strip()
    return not _THE_GMS_NOTES.match(title) and (is_marked(title) or has_mark(title))


def speaks_of_secrecy(remark: str) -> bool:
    """For words that can only be about the lines below them, such as a comment in a fence."""
    words = _MARKUP.sub(" ", remark[:200]).replace("-", " ").split()
    return has_mark(f"({' '.join(words)})")


def is_a_marking_line(line: str) -> bool:
    """A label such as `**GM only**` or `#secret`, as against a sentence that holds a secret of its own."""
    text = _MARKUP.sub("", line[:200]).strip()
    is_a_sentence = text.endswith(".") and not has_mark(text)
    is_short = len(text.split()) <= _LONGEST_LABEL and not (is_a_sentence or re.search(r": \S", text))
    tags = " ".join(_TAG.findall(line)).replace("/", " ")
    return speaks_of_secrecy(text if is_short or text.endswith(":") else tags)


def made_secret(found: Found) -> Found:
    match found:
        case Creature():
            return replace(found, hidden=True)
        case PreparedScene():
            return replace(found, secret=True)
        case Definition():
            return replace(found, command=found.command.with_common(secret=True))
    return found
