"""A character while it is being read, and the account kept of each block that went into it."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold, shortened, signed
from fudgetui.sheets.sheet import COUNTS, GEAR, NUMBERS, ROLES, Sheet, SheetEntry
from fudgetui.sheets.vocabulary import Vocabulary, integer

MAX_NAME = 60
MAX_NOTE = 1000
MAX_ENTRIES = 1000

# What else must be known to settle an entry.
#   total: its number is a printed ODF or DDF, with an attribute and Scale in it.
#   summary: likewise, and it has a line of its own, so it counts any gear that is listed too.
#   natural: armour that a gift gives.
#   aside: it was mentioned in passing, and gives way to any other word on the matter.
Footing = Literal["", "total", "summary", "natural", "aside"]

_ROLE_NAMES = {"strength": ("strength", "str", "brawn"), "capacity": ("damage capacity",)}
_NOTE = re.compile(rf".{{1,{MAX_NOTE}}}(?: |$)|.{{{MAX_NOTE}}}")
_ONE_EACH = (*NUMBERS, *ROLES, "totem", "wield", "kind", "hidden")


def excerpt(text: str) -> str:
    return f"“{shortened(' '.join(clean(text[:400]).split()), 80)}”"


@dataclass(eq=False)
class Finding:
    """What was made of one block."""

    # The block's position, by which it is corrected.
    key: int
    place: str
    text: str
    # The key of the block that starts its character.
    owner: int | None = None
    made: list[SheetEntry] = field(default_factory=list)
    # What a block that makes no entry was taken for: "a name", "a heading".
    taken_for: str = ""
    doubts: list[str] = field(default_factory=list)
    # Each part that nothing was made of, with the reason.
    unread: list[tuple[str, str]] = field(default_factory=list)

    def doubt(self, message: str) -> None:
        if message and message not in self.doubts:
            self.doubts.append(clean(message))

    def skip(self, text: str, reason: str = "was not understood") -> None:
        self.unread.append((text, clean(reason)))


@dataclass
class _Claim:
    entry: SheetEntry
    finding: Finding
    footing: Footing = ""


@dataclass
class SheetDraft:
    """Entries are collected as they come. `finish` settles those that clash or hang on one another."""

    name: str
    vocabulary: Vocabulary
    # Of the block that starts the character, and of the one that is being read.
    title: Finding
    at: Finding
    copies: int = 0
    claims: list[_Claim] = field(default_factory=list)
    # Whether the traits now being read stand under an Attributes heading.
    among_attributes: bool = False

    @property
    def has_stats(self) -> bool:
        return any(claim.entry.keyword not in ("note", "secret") for claim in self.claims)

    @property
    def trait_names(self) -> set[str]:
        return {fold(claim.entry.name) for claim in self.claims if claim.entry.keyword == "trait"}

    def add(self, entry: SheetEntry, footing: Footing = "") -> None:
        keyword, name = entry.keyword, clean(entry.name).strip()
        if keyword in ("note", "secret"):
            parts = (found[0].strip() for found in _NOTE.finditer(name))
            self.claims += (_Claim(SheetEntry(keyword, part), self.at) for part in parts if part)
        elif not (name or entry.written or keyword in (*NUMBERS, "hidden")):
            self.at.skip(keyword, "has no name")
        elif len(name) > MAX_NAME:
            bonus = "" if entry.number is None else f" {signed(entry.number)}"
            self.note(f"{keyword.capitalize()}: {name}{bonus}")
            self.at.doubt(f"a name takes at most {MAX_NAME} characters, so this is kept as a note")
        elif keyword in COUNTS and (entry.number or 0) < 0:
            self.at.skip(str(entry), "cannot be below 0")
        else:
            self.claims.append(_Claim(replace(entry, name=name), self.at, footing))
            if keyword == "trait" and self.among_attributes and "skill" not in fold(name):
                self.add(SheetEntry("attribute", name))
        if len(self.claims) > MAX_ENTRIES:
            raise Malformed(
                f"{self.at.place}: {excerpt(self.name)} has more than {MAX_ENTRIES:,} entries. Cut some."
            )

    def note(self, text: str) -> None:
        self.add(SheetEntry("note", text))

    def finish(self) -> Sheet:
        name = " ".join(clean(self.name).split())
        if not name:
            raise Malformed(f"{self.title.place}: this character has no name. Give it one.")
        if len(name) > MAX_NAME:
            raise Malformed(
                f"{self.title.place}: {excerpt(name)} is too long a name. Cut it to {MAX_NAME} characters."
            )
        # A weapon must be on the sheet before it is taken in hand.
        self.claims.sort(key=lambda claim: (claim.entry.keyword == "wield", claim.footing == "aside"))
        self._convert_totals()
        own: dict[str, list[SheetEntry]] = {"trait": [], "kind": [], "hidden": [], "secret": []}
        items: list[SheetEntry] = []
        for claim in self._without_clashes():
            if claim.entry.keyword != "attribute" or not self.vocabulary.is_attribute(claim.entry.name):
                own.get(claim.entry.keyword, items).append(claim.entry)
                claim.finding.made.append(claim.entry)
        return Sheet(
            name,
            next((entry.name for entry in own["kind"]), None),
            tuple((entry.name, entry.number or 0) for entry in own["trait"]),
            tuple(items),
            bool(own["hidden"]),
            tuple(entry.name for entry in own["secret"]),
        )

    def _without_clashes(self) -> list[_Claim]:
        kept: dict[tuple[str, str], _Claim] = {}
        for claim in self.claims:
            first = kept.setdefault(_subject(claim.entry), claim)
            if first is claim:
                continue
            if claim.entry.keyword in GEAR and not _stack(first, claim):
                keyword, name, bonus = claim.entry.keyword, claim.entry.name, claim.entry.number
                mark = keyword if keyword != first.entry.keyword else f"{bonus:+}"
                claim.entry = replace(claim.entry, name=f"{name[: MAX_NAME - 10]} ({mark})")
                claim.finding.doubt(f"two pieces of gear cannot share a name, so one is {claim.entry.name}")
                if (twin := kept.setdefault(_subject(claim.entry), claim)) is not claim:
                    _stack(twin, claim)
            elif claim.entry.keyword in GEAR or fold(claim.entry.value) == fold(first.entry.value):
                claim.finding.taken_for = f"the same as {first.finding.place}"
            else:
                said, has = (self.vocabulary.describe(each.entry) for each in (claim, first))
                claim.finding.skip(said, f"is left out: {self.name} already has {has}")
        return list(kept.values())

    def _convert_totals(self) -> None:
        """The app adds attribute and Scale in every fight, so they come out of a printed factor."""
        listed = [claim.entry for claim in self.claims if claim.footing in ("", "total")]
        weapons = {fold(entry.name) for entry in listed if entry.keyword in ("weapon", "gun")}
        armored, converted = any(entry.keyword == "armor" for entry in listed), False
        natural = sum(claim.entry.number or 0 for claim in self.claims if claim.footing == "natural")
        for claim in (claim for claim in self.claims if claim.footing in ("total", "summary")):
            keyword, name, printed = claim.entry.keyword, claim.entry.name, claim.entry.number or 0
            if keyword == "weapon":
                bonus, factor, attribute = printed - self._base("strength"), "ODF", "Strength"
                counted = fold(name) in weapons or (bool(weapons) and name == "Attack")
            else:
                bonus, factor, attribute = printed - self._base("capacity"), "DDF", "Damage Capacity"
                bonus -= natural if claim.footing == "summary" else 0
                counted = armored or converted or bonus < 0 or (bonus == 0 and natural > 0)
            if claim.footing == "summary" and counted:
                named = "" if name in ("Attack", "Armor") else f" ({name})"
                claim.entry = SheetEntry("note", f"{factor} {signed(printed)}{named}")
                claim.finding.doubt(f"the {factor} is kept as a note, since the rest of the sheet decides it")
            elif keyword == "armor" and converted:
                claim.finding.doubt(f"{name} is armor {signed(printed)} on top of the first piece")
            else:
                converted |= keyword == "armor"
                claim.entry = replace(claim.entry, number=bonus)
                if bonus != printed:
                    claim.finding.doubt(
                        f"a printed {factor} includes {attribute} and Scale, so {name} ({factor} "
                        f"{signed(printed)}) becomes {keyword} {signed(bonus)}"
                    )

    def _base(self, role: str) -> int:
        first = {_subject(claim.entry): claim.entry for claim in reversed(self.claims)}
        own, scale = first.get((f"role {role}", "")), first.get(("scale", ""))
        names = (fold(own.name),) if own else _ROLE_NAMES[role]
        level = next((first["trait", name].number for name in names if ("trait", name) in first), 0)
        return (level or 0) + ((scale.number or 0) if scale else 0)


def _subject(entry: SheetEntry) -> tuple[str, str]:
    """A sheet holds one entry on each subject."""
    if entry.keyword in GEAR and entry.name:
        return "gear", fold(entry.name)
    single = (entry.keyword in _ONE_EACH and not entry.written) or integer(entry.written) is not None
    return entry.keyword, "" if single else fold(entry.name or entry.written)


def _stack(first: _Claim, second: _Claim) -> bool:
    """Make one of two mentions of the same gear, such as a weapon that is also listed in the pack."""
    one, other = first.entry, second.entry
    if (one.keyword, one.number) == (other.keyword, other.number):
        first.entry = replace(one, count=one.count + other.count)
        second.finding.doubt(f"{one.name} is listed twice, so there are {first.entry.count}")
    elif "item" in (one.keyword, other.keyword):
        first.entry = replace((other if one.keyword == "item" else one), count=max(one.count, other.count))
    else:
        return False
    return True
