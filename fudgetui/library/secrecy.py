"""A heading, a line, a note or a folder that is marked as the GM's alone makes secret all that it holds."""

import re
from dataclasses import replace

from fudge_rules.core.prep.scenes import PreparedScene
from fudge_rules.core.sheets.shelves import Creature
from fudge_rules.engine.state import Concealable
from fudgetui.language.marks import has_mark, says_only_secret, speaks_of_secrecy
from fudgetui.library.contents import Definition, Found
from fudgetui.sheets.marking_cells import marks_its_entry
from fudgetui.sheets.secret_marks import is_marked

# A whole library is the GM's notes, so a name that says only this marks nothing.
_THE_GMS_NOTES = re.compile(r"[gd]m(['’]?s)?( notes?)?\b(?! (only|eyes|secret))", re.IGNORECASE)
# In words.
_LONGEST_LABEL = 6
_MARKUP = re.compile(r"</?\w+>|[*_=#!()\[\]]|^-+|-+$")
_ENDS_IN_A_MARK = re.compile(r"\.(secret|hidden|[gd]m)\b|^(secret|hidden) \w+: ", re.IGNORECASE)
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")


def marks_what_it_holds(title: str) -> bool:
    title = re.sub(r"[_\s]+|(?<=\w)-(?=\w)", " ", title).strip()
    is_one = is_marked(title) or has_mark(title) or says_only_secret(title) or _ENDS_IN_A_MARK.search(title)
    return bool(is_one) and not _THE_GMS_NOTES.match(title)


def hides_its_creature(line: str) -> bool:
    """For a line anywhere in a creature's own section. `Secret: it fears fire` hides only those words."""
    label, _, value = _MARKUP.sub("", line[:400]).strip("•>| ").replace("::", ":").partition(": ")
    if value and says_only_secret(label):
        return marks_its_entry(label, value)
    tags = " ".join(_TAG.findall(line)).replace("/", " ")
    is_said = marks_its_entry(label, value) if value else has_mark(label) or says_only_secret(label)
    return (
        is_said and not line.rstrip("* ").endswith(":") and not _THE_GMS_NOTES.match(label)
    ) or marks_the_lines_below(tags)


def marks_the_lines_below(remark: str) -> bool:
    """For words that can only be about those, such as a comment in a fence."""
    return speaks_of_secrecy(" ".join(_MARKUP.sub(" ", remark[:200]).replace("-", " ").split()))


def is_a_marking_line(line: str) -> bool:
    """A label such as `**GM only**` or `#secret`, as against a sentence that holds a secret of its own."""
    text = _MARKUP.sub("", line[:200]).strip()
    if text == "||":
        return True
    is_a_sentence = text.endswith(".") and not (has_mark(text) or says_only_secret(text))
    is_short = len(text.split()) <= _LONGEST_LABEL and not (is_a_sentence or re.search(r": \S", text))
    tags = " ".join(_TAG.findall(line)).replace("/", " ")
    points_down = text.endswith(":") or re.search(r"\b(the following|below|what follows)\W*$", text)
    return marks_the_lines_below(text if is_short or points_down else tags)


def holds_a_secret(line: str) -> bool:
    text = _MARKUP.sub("", line[:400]).strip()
    return not _THE_GMS_NOTES.match(text) and (has_mark(text) or speaks_of_secrecy(text))


def made_secret(found: Found) -> Found:
    match found:
        case Creature():
            return replace(found, hidden=True)
        case PreparedScene():
            return replace(found, secret=True)
        case Definition():
            events = tuple(e.concealed() if isinstance(e, Concealable) else e for e in found.events)
            return replace(found, command=found.command.with_common(secret=True), events=events)
    return found
