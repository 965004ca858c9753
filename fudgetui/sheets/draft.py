"""A character while it is being read, and the account kept of each block that went into it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold, shortened, signed
from fudgetui.sheets.labels import is_weapon
from fudgetui.sheets.secret_marks import SECRET_LABEL, SECRET_PART
from fudgetui.sheets.sheet import FLAGS, GEAR, NUMBERS, ROLES, Block, Sheet, SheetEntry
from fudgetui.sheets.vocabulary import Vocabulary, integer

MAX_NAME, MAX_NOTE, MAX_ENTRIES = 60, 1000, 1000

# What else must be known to settle an entry.
#   total: its number is a printed ODF or DDF, with an attribute and Scale in it.
#   summary: likewise, and it has a line of its own, so it counts any gear that is listed too.
#   natural: armour that a gift gives.
#   number: a trait whose level is a signed number, which may be a weapon's instead.
#   aside: it was mentioned in passing, and gives way to any other word on the matter.
Footing = Literal["", "total", "summary", "natural", "number", "aside"]

_NOTE = re.compile(rf".{{1,{MAX_NOTE}}}(?: |$)|.{{{MAX_NOTE}}}")
_ONE_EACH = (*NUMBERS, *ROLES, "totem", "wield", "kind", *FLAGS)


def excerpt(text: str) -> str:
    return f"“{shortened(' '.join(clean(text[:400]).split()), 80)}”"


@dataclass(eq=False)
class Finding:
    """What was made of one block. Its key is its position, and its owner that of its character's first."""

    key: int
    place: str
    text: str
    owner: int | None = None
    made: list[SheetEntry] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    # It is a mark of secrecy that has had its effect, or it stands under one.
    heeded: bool = False

    def doubt(self, message: str) -> None:
        if message and message not in self.doubts:
            self.doubts.append(message)

    def skip(self, text: str, reason: str) -> None:
        self.unread.append(f"{excerpt(text)} {reason}")


@dataclass
class Claim:
    entry: SheetEntry
    finding: Finding
    footing: Footing = ""

    def conceal(self) -> None:
        is_note = self.entry.keyword in ("note", "secret")
        self.entry = replace(self.entry, keyword="secret") if is_note else replace(self.entry, secret=True)


@dataclass
class SheetDraft:
    """Entries are collected as they come. `finish` settles those that clash or hang on one another."""

    name: str
    vocabulary: Vocabulary
    # The block that starts the character, its finding, and that of the block being read.
    head: Block
    title: Finding
    at: Finding
    copies: int = 0
    claims: list[Claim] = field(default_factory=list)
    # The findings of its running text.
    read: list[Finding] = field(default_factory=list)
    subjects: set[str] = field(default_factory=set)
    among_attributes: bool = False
    semicolons: bool = False  # They end the lines of its lists, so a comma there parts nothing.

    @property
    def has_stats(self) -> bool:
        return any(claim.entry.keyword not in ("note", "secret") for claim in self.claims)

    def add(self, entry: SheetEntry, footing: Footing = "") -> None:
        keyword, name = entry.keyword, clean(entry.name).strip()
        if keyword == "note" and (label := SECRET_PART.search(name)):
            self.add(SheetEntry("note", name[: label.start()]))
            self.add(SheetEntry("secret", name[label.end() :]))
        elif keyword in ("note", "secret"):
            parts = (found[0].strip() for found in _NOTE.finditer(name))
            self.claims += (Claim(SheetEntry(keyword, part), self.at) for part in parts if part)
        elif label := SECRET_LABEL.match(name):
            self.add(replace(entry, name=name[label.end() :], secret=True), footing)
        elif not (name or entry.written or keyword in (*NUMBERS, *FLAGS)):
            self.at.skip(keyword, "has no name")
        elif len(name) > MAX_NAME:
            text = f"{keyword.capitalize()}: {name} {signed(entry.number) if entry.number else ''}"
            self.add(SheetEntry("secret" if entry.secret else "note", text))
            self.at.doubt(f"a name takes at most {MAX_NAME} characters, so this is kept as a note")
        elif keyword != "attribute" or fold(name) not in map(fold, self.vocabulary.attributes):
            self.claims.append(Claim(replace(entry, name=name), self.at, footing))
            if keyword == "trait" and self.among_attributes and "skill" not in fold(name):
                self.add(SheetEntry("attribute", name))
        if len(self.claims) > MAX_ENTRIES:
            raise Malformed(f"{self.at.place}: one character has over {MAX_ENTRIES:,} entries. Cut some.")

    def note(self, text: str) -> None:
        self.add(SheetEntry("note", text))

    def conceal(self, start: int, hides: Callable[[str], bool]) -> None:
        """Of the claims from that one on, make those secret whose names it hides."""
        for claim in self.claims[start:]:
            entry = claim.entry
            if entry.keyword == "kind" and hides(entry.name):
                self.add(SheetEntry("hidden"))
            elif entry.keyword not in ("kind", "hidden", "secret") and hides(entry.name or entry.keyword):
                claim.conceal()

    def finish(self) -> list[Sheet]:
        """One sheet for each copy."""
        name = " ".join(clean(self.name).split())
        if not 0 < len(name) <= MAX_NAME:
            fault = f"{excerpt(name)} is too long a name" if name else "this character has no name"
            raise Malformed(f"{self.title.place}: {fault}. Give it one of at most {MAX_NAME} characters.")
        # A weapon must be on the sheet before it is taken in hand.
        self.claims.sort(key=lambda claim: (claim.entry.keyword == "wield", claim.footing == "aside"))
        self._doubt_stray_numbers()
        self._convert_totals()
        own: dict[str, list[SheetEntry]] = {"trait": [], "kind": [], "hidden": [], "secret": [], "": []}
        concealed: list[SheetEntry] = []
        for claim in self._without_clashes():
            (concealed if claim.entry.secret else own.get(claim.entry.keyword, own[""])).append(claim.entry)
            claim.finding.made.append(claim.entry)
        kind, secrets = next((e.name for e in own["kind"]), None), tuple(e.name for e in own["secret"])
        traits = tuple((entry.name, entry.number or 0) for entry in own["trait"])
        names = [f"{name} {number + 1}" for number in range(self.copies)] or [name]
        items, hidden = tuple(own[""]), bool(own["hidden"])
        return [Sheet(each, kind, traits, items, hidden, secrets, tuple(concealed)) for each in names]

    def _without_clashes(self) -> list[Claim]:
        kept, numbers = dict[tuple[tuple[str, str], bool], Claim](), count(2)
        for claim in self.claims:
            secret = claim.entry.secret
            while (first := kept.setdefault((subject_of(entry := claim.entry), secret), claim)) is not claim:
                if entry.keyword not in GEAR and fold(entry.value) != fold(first.entry.value):
                    said, has = map(self.vocabulary.describe, (entry, first.entry))
                    claim.finding.skip(said, f"is left out: {self.name} already has {has}")
                if entry.keyword not in GEAR or _stack(first, claim):
                    break
                claim.entry = replace(entry, name=f"{entry.name[: MAX_NAME - 7]} ({next(numbers)})")
                claim.finding.doubt(f"two pieces of gear cannot share a name, so one is {claim.entry.name}")
        return list(kept.values())

    def _doubt_stray_numbers(self) -> None:
        """Where the levels are words, `Fangs +2` is a weapon, and any other such number may be a bonus."""
        traits = [claim for claim in self.claims if claim.entry.keyword == "trait"]
        numbered = [claim for claim in traits if claim.footing == "number"]
        for claim in numbered if 2 * len(numbered) < len(traits) else ():
            entry, taken = claim.entry, f"{claim.entry.name} {signed(claim.entry.number or 0)}"
            if is_weapon(entry.name) and (entry.number or 0) > 0:
                claim.entry, claim.footing = replace(entry, keyword="weapon"), ""
            claim.finding.doubt(
                f"{excerpt(taken)} is read as a {claim.entry.keyword}, among levels that are words"
            )

    def _convert_totals(self) -> None:
        """The app adds attribute and Scale in every fight, so they come out of a printed factor."""
        listed = [claim.entry for claim in self.claims if claim.footing in ("", "total")]
        weapons = {fold(entry.name) for entry in listed if entry.keyword in ("weapon", "gun")}
        armored, converted = any(entry.keyword == "armor" for entry in listed), False
        natural = sum(claim.entry.number or 0 for claim in self.claims if claim.footing == "natural")
        for claim in (claim for claim in self.claims if claim.footing in ("total", "summary")):
            entry, summary, armor = claim.entry, claim.footing == "summary", claim.entry.keyword == "armor"
            factor, attribute = ("DDF", "Damage Capacity") if armor else ("ODF", "Strength")
            printed, unnamed = f"{factor} {signed(entry.number or 0)}", entry.name in ("Attack", "Armor")
            bonus = (entry.number or 0) - self._base(armor) - natural * (armor and summary)
            worn = armored or converted or bonus < (natural > 0)
            if summary and (worn if armor else fold(entry.name) in weapons or (weapons and unnamed)):
                claim.entry = SheetEntry("note", printed if unnamed else f"{printed} ({entry.name})")
                claim.finding.doubt(f"the {factor} is kept as a note, since the rest of the sheet decides it")
            elif armor and converted:
                claim.finding.doubt(f"{entry.name} keeps its {printed}, on top of the first piece")
            elif bonus != entry.number:
                claim.entry, change = replace(entry, number=bonus), f"{entry.keyword} {signed(bonus)}"
                reason = f"a printed {factor} includes {attribute} and Scale"
                claim.finding.doubt(f"{reason}, so {entry.name} ({printed}) becomes {change}")
            converted |= claim.entry.keyword == "armor"

    def _base(self, armor: bool) -> int:
        first = {subject_of(claim.entry): claim.entry for claim in reversed(self.claims)}
        own = first.get(("role capacity" if armor else "role strength", ""))
        names = [fold(own.name)] if own else ["damage capacity"] if armor else ["strength", "str", "brawn"]
        trait = [first[key] for name in names if (key := ("trait", name)) in first][:1]
        return sum(entry.number or 0 for entry in (*trait, first.get(("scale", ""))) if entry)


def subject_of(entry: SheetEntry) -> tuple[str, str]:
    """A sheet holds one entry on each subject."""
    single = (entry.keyword in _ONE_EACH and not entry.written) or integer(entry.written) is not None
    sort = "gear" if entry.keyword in GEAR and entry.name else entry.keyword
    return sort, "" if single else fold(entry.name or entry.written)


def _stack(first: Claim, second: Claim) -> bool:
    """Make one of two mentions of the same gear, such as a weapon that is also listed in the pack."""
    one, other = first.entry, second.entry
    if same := (one.keyword, one.number) == (other.keyword, other.number):
        first.entry = replace(one, count=one.count + other.count)
        second.finding.doubt(f"{one.name} is listed twice, so there are {first.entry.count}")
    elif same := "item" in (one.keyword, other.keyword):
        first.entry = replace(other if one.keyword == "item" else one, count=max(one.count, other.count))
    return same
