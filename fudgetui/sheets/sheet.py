"""A character sheet apart from any file format or campaign, and the blocks that it is read from."""

from typing import Literal

from fudge_rules.core.traits import Role
from fudge_rules.engine.records import record
from fudge_rules.engine.words import quoted

SECRET_LABEL = "GM note: "
WOUNDS = ("scratch", "hurt", "very hurt", "incapacitated", "near death")
COUNTS = ("fudge points", "ep", "fatigue", *WOUNDS)
# Labels that are never the name of a skill.
TALLIES = ("scale", *COUNTS)
NUMBERS = (*TALLIES, "shield")
FEATURES = ("gift", "fault", "power", "totem")
ARMS = ("weapon", "gun", "armor")
GEAR = (*ARMS, "item")
# What stands under a heading such as "Gifts & Faults".
GIFT_OR_FAULT = "gift or fault"
LISTS = (*FEATURES, GIFT_OR_FAULT, *GEAR)
# Keywords that take no value.
FLAGS = ("hidden", "pawn")
ROLES = tuple(f"role {role.value}" for role in Role)
# The ranks of a heading that come after Markdown's 1 to 6.
BOLD, PLAIN = 7, 8


@record
class SheetEntry:
    """One thing on a sheet. Its keyword is a trait list's, or else trait, kind, hidden or secret."""

    keyword: str
    name: str = ""
    number: int | None = None  # A level, a bonus or an amount.
    count: int = 1
    written: str = ""  # In place of all those, a value that only its own game system can read.
    secret: bool = False  # It is on the sheet, and the players do not know.

    @property
    def value(self) -> str:
        """As it is typed after the keyword."""
        number = "" if self.number is None else format(self.number, "" if self.keyword in COUNTS else "+")
        parts = (self.name and quoted(self.name), number, f"x{self.count}" * (self.count != 1))
        return self.written or " ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.keyword} {self.value}".rstrip()


@record
class Sheet:
    name: str
    kind: str | None = None  # "pc", "npc" or "spirit"; None where the file does not say.
    traits: tuple[tuple[str, int], ...] = ()  # Name and level, with Fair as 0.
    items: tuple[SheetEntry, ...] = ()
    hidden: bool = False
    secrets: tuple[str, ...] = ()  # Notes for the GM alone.
    concealed: tuple[SheetEntry, ...] = ()  # Secret traits and items. Each overrides an open one.


def concealed_part(sheet: Sheet) -> Sheet:
    """Its secret traits and items, as a sheet without a name."""
    traits = tuple((each.name, each.number or 0) for each in sheet.concealed if each.keyword == "trait")
    return Sheet("", None, traits, tuple(each for each in sheet.concealed if each.keyword != "trait"))


@record
class Block:
    """A piece of a source. Every format is turned into these, and sheets are read from nothing else.

    Running text gives a `heading`, a `pair` of label and value, a list `item` or `prose`, whose meaning may
    hang on what stands above it. A `title` is certain to start a character. A `cell` is a pair that stands
    alone. What a structured file says exactly is `given`, and what it holds in vain is `stray`. A `start`
    begins a file or a worksheet, whose name serves for a character who has none.
    """

    kind: Literal["heading", "pair", "item", "prose", "title", "cell", "given", "stray", "start"]
    place: str  # `Line 4`, or the path of a field.
    text: str
    label: str = ""
    value: str = ""
    given: tuple[SheetEntry, ...] = ()
    remark: str = ""  # A doubt that the format itself raised, or why the block is stray.
    rank: int = PLAIN
    indent: int = 0
    bullet: bool = False
    blanks: int = 0  # The empty lines above it.
    secret: bool = False  # All of it is for the GM alone.
    marked: tuple[tuple[str, bool], ...] = ()  # If it had a mark of secrecy: each piece, and whether it did.


def cell(place: str, label: str, value: str) -> Block:
    return Block("cell", place, f"{label}: {value}", label, value)


def stray(place: str, text: str, reason: str = "was not understood") -> Block:
    return Block("stray", place, text, remark=reason)


def given(place: str, *entries: SheetEntry, remark: str = "") -> Block:
    """Its text reads back as the same entries, so that the GM can change it."""
    forms = {"trait": "{0.name}: {0.number:+}", "note": "Note: {0.name}", "secret": SECRET_LABEL + "{0.name}"}
    text = ", ".join(forms.get(entry.keyword, "{0}").format(entry) for entry in entries)
    return Block("given", place, text, given=entries, remark=remark)


def title(place: str, name: str, kind: str | None = None, remark: str = "") -> Block:
    name, said = " ".join(name.split()), (SheetEntry("kind", kind),) if kind else ()
    return Block("title", place, f"Name: {name}", quoted(name), given=said, remark=remark)
