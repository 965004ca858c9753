"""A heading, a note or a folder that is marked as the GM's alone makes secret all that it holds."""

import re
from dataclasses import replace

from fudge_rules.core.prep.scenes import PreparedScene
from fudge_rules.core.sheets.shelves import Creature
from fudgetui.language.secret_words import has_mark
from fudgetui.library.contents import Definition, Found
from fudgetui.sheets.secret_marks import is_marked

# A whole library is the GM's notes, so a name that says only this marks nothing.
_THE_GMS_NOTES = re.compile(r"[gd]m(['’]?s)?( notes?)?\b(?! (only|eyes|secret))", re.IGNORECASE)


def marks_what_it_holds(title: str) -> bool:
    title = re.sub(r"[_\s]+|(?<=\w)-(?=\w)", " ", title).strip()
    return not _THE_GMS_NOTES.match(title) and (is_marked(title) or has_mark(title))


def made_secret(found: Found) -> Found:
    match found:
        case Creature():
            return replace(found, hidden=True)
        case PreparedScene():
            return replace(found, secret=True)
        case Definition():
            return replace(found, command=found.command.with_common(secret=True))
    return found
