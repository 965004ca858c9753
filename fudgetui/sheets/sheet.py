"""A character sheet apart from any file format or campaign, and the blocks that it is read from."""

import re
from typing import Literal

from fudge_rules.core.traits import Role
from fudge_rules.engine.records import record
from fudge_rules.engine.words import quoted

MAX_CHARACTERS = 500

WOUNDS = ("scratch", "hurt", "very hurt", "incapacitated", "near death")
COUNTS = ("fudge points", "ep", "fatigue", *WOUNDS)
# Labels that are never the name of a skill.
TALLIES = ("scale", *COUNTS)
NUMBERS = (*TALLIES, "shield")
FEATURES = ("gift", "fault", "power", "totem")
ARMS = ("weapon", "gun", "armor")
GEAR = (*ARMS, "item")
LISTS = (*FEATURES, *GEAR)
ROLES = tuple(f"role {role.value}" for role in Role)

# The ranks of a heading that come after Markdown's 1 to 6.
BOLD, PLAIN = 7, 8

_QUOTE = re.compile(r'["“”]')
_DOUBLED = re.compile(r'(["“”])\1')


@record
class SheetEntry:
    """One thing on a sheet. Its keyword is a trait list's, or else trait, kind, hidden or secret."""

    keyword: str
    name: str = ""
    # A level, a bonus or an amount.
    number: int | None = None
    count: int = 1
    # In place of all those, a value that only its own game system can read.
    written: str = ""

    @property
    def value(self) -> str:
        """As it is typed after the keyword."""
        number = "" if self.number is None else format(self.number, "" if self.keyword in COUNTS else "+")
        parts = (self.name and quoted(self.name), number, f"x{self.count}" * (self.count != 1))
        return self.written or " ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.keyword} {self.value}"


@record
class Sheet:
    name: str
    # "pc", "npc" or "spirit"; None where the file does not say.
    kind: str | None = None
    # Name and level, with Fair as 0.
    traits: tuple[tuple[str, int], ...] = ()
    items: tuple[SheetEntry, ...] = ()
    hidden: bool = False
    # Notes for the GM alone.
    secrets: tuple[str, ...] = ()


@record
class Block:
    """A piece of a source. Every format is turned into these, and sheets are read from nothing else.

    Running text gives a `heading`, a `pair` of label and value, a list `item` or `prose`, whose meaning may
    hang on what stands above it. A `title` is certain to start a character. A `cell` is a pair that stands
    alone. What a structured file says exactly is `given`, and what it holds in vain is `stray`. A `start`
    begins a file or a worksheet.
    """

    kind: Literal["heading", "pair", "item", "prose", "title", "cell", "given", "stray", "start"]
    # Where it stands: `Line 4`, or the path of a field.
    place: str
    # As the GM is shown it.
    text: str
    label: str = ""
    value: str = ""
    given: tuple[SheetEntry, ...] = ()
    # A doubt that the format itself raised, or why the block is stray.
    remark: str = ""
    rank: int = PLAIN
    indent: int = 0
    bullet: bool = False
    # How many empty lines stand above it.
    blanks: int = 0


def cell(place: str, label: str, value: str) -> Block:
    return Block("cell", place, f"{label}: {value}", label, value)


def stray(place: str, text: str, reason: str = "was not understood") -> Block:
    return Block("stray", place, text, remark=reason)


def given(place: str, *entries: SheetEntry, remark: str = "") -> Block:
    shown = (f"{each.name}: {each.number:+}" if each.keyword == "trait" else str(each) for each in entries)
    return Block("given", place, ", ".join(shown), given=entries, remark=remark)


def unquoted(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and text[0] in '"“' and text[-1] in '"”':
        inside = text[1:-1]
        if not _QUOTE.search(_DOUBLED.sub("", inside)):
            return _DOUBLED.sub(r"\1", inside)
    return text
