"""A character while it is being read. Every format builds its sheets here, under the same limits."""

import re
from dataclasses import dataclass, field

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold, signed
from fudgetui.sheets.items import COUNTS, MODIFIERS, Item
from fudgetui.sheets.report import Remarks, excerpt
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary, integer

MAX_NAME = 60
MAX_NOTE = 1000
MAX_ENTRIES = 1000

_ROLE_NAMES = {"strength": ("strength", "str", "brawn"), "capacity": ("damage capacity",)}
_NOTE = re.compile(rf".{{1,{MAX_NOTE}}}(?: |$)|.{{{MAX_NOTE}}}")
_GUN = re.compile(r"\b(\w{0,8}gun|pistol|revolver|rifle|musket|carbine|blaster|derringer|smg)s?\b")


@dataclass
class SheetDraft:
    name: str
    place: str
    vocabulary: Vocabulary
    report: Remarks
    kind: str | None = None
    hidden: bool = False
    # By folded name.
    traits: dict[str, tuple[str, int]] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    # Where each item stands whose number is a printed ODF or DDF, by its index.
    _totals: dict[int, str] = field(default_factory=dict)
    # Each ODF or DDF that is printed with no weapon or armour beside it: place, keyword and number.
    _factors: list[tuple[str, str, int]] = field(default_factory=list)

    @property
    def has_stats(self) -> bool:
        return bool(self.traits or self.kind or self._factors) or any(
            item.keyword != "note" for item in self.items
        )

    def add_trait(self, place: str, name: str, level: int) -> None:
        name = clean(name)
        if not name.strip() or len(name) > MAX_NAME:
            self.report.skip(place, name, f"cannot name a trait, which takes 1 to {MAX_NAME} characters")
        elif (first := self.traits.setdefault(fold(name), (name, level))[1]) != level:
            given, kept = self.vocabulary.level_name(level), self.vocabulary.level_name(first)
            self.report.skip(place, f"{name} {given}", f"is left out: {self.name} already has it at {kept}")
        self._check_size(place)

    def add(self, place: str, item: Item) -> None:
        self.items.append(item)
        self._check_size(place)

    def add_named(self, place: str, keyword: str, name: str, number: str | None = None) -> bool:
        """Whether it could be kept as what it is."""
        name = clean(name)
        if not name.strip():
            self.report.skip(place, keyword, "has no name")
        elif len(name) > MAX_NAME:
            self.add_note(place, f"{keyword.capitalize()}: {name} {number or ''}".rstrip())
            self.report.warn(place, f"{excerpt(name)} is over {MAX_NAME} characters, so it is kept as a note")
        else:
            self.add(place, Item(keyword, name, number))
            return True
        return False

    def add_note(self, place: str, text: str) -> None:
        text = clean(text)
        for part in [text] if len(text) <= MAX_NOTE else (found[0].strip() for found in _NOTE.finditer(text)):
            if part.strip():
                self.add(place, Item("note", part))

    def add_weapon(self, place: str, name: str, bonus: int, *, total: bool = False) -> None:
        """For formats that do not tell guns from other weapons. A total is a printed ODF."""
        if _GUN.search(fold(name[:MAX_NAME])):
            self.add_named(place, "gun", name, f"{bonus:+}")
            self.report.warn(place, f"{excerpt(name)} is taken for a gun, which ignores Strength and Scale")
        else:
            self.add_gear(place, "weapon", name, bonus, total=total)

    def add_gear(self, place: str, keyword: str, name: str, bonus: int, *, total: bool = False) -> None:
        if self.add_named(place, keyword, name, f"{bonus:+}") and total:
            self._totals[len(self.items) - 1] = place

    def add_factor(self, place: str, keyword: str, printed: int) -> None:
        self._factors.append((place, keyword, printed))
        self._check_size(place)

    def set_number(self, place: str, keyword: str, number: int) -> None:
        if keyword in COUNTS and number < 0:
            self.report.skip(place, f"{keyword} {number}", "cannot be below 0")
        else:
            self._set(place, Item(keyword, None, f"{number:+}" if keyword in MODIFIERS else str(number)))

    def set_keyword(self, place: str, keyword: str, value: str) -> None:
        """A game system's own item, whose meaning is left to that system."""
        if (number := integer(value)) is not None:
            self._set(place, Item(keyword, None, f"{number:+}" if "+" in value else str(number)))
        elif len(value) > MAX_NAME:
            self.add_named(place, keyword, value)
        else:
            self._set(place, Item(keyword, clean(value)))

    def finish(self) -> Sheet:
        name = clean(self.name)
        if not name.strip():
            raise Malformed(f"{self.place}: this character has no name. Give it one.")
        if len(name) > MAX_NAME:
            raise Malformed(
                f"{self.place}: {excerpt(name)} is too long a name. Cut it to {MAX_NAME} characters."
            )
        self._name_factors()
        self._convert_totals()
        # A weapon must be on the sheet before it is taken in hand.
        items = sorted(self.items, key=lambda item: item.keyword == "wield")
        return Sheet(name, self.kind, tuple(self.traits.values()), tuple(map(str, items)), self.hidden)

    def _set(self, place: str, item: Item) -> None:
        if (first := self._first(item.keyword)) is None:
            self.add(place, item)
        elif first == item:
            self.report.count_entry(place)
        else:
            self.report.skip(place, str(item), f"is left out: {self.name} already has {first}")

    def _first(self, keyword: str) -> Item | None:
        return next((item for item in self.items if item.keyword == keyword), None)

    def _check_size(self, place: str) -> None:
        self.report.count_entry(place)
        if len(self.traits) + len(self.items) > MAX_ENTRIES:
            raise Malformed(
                f"{place}: {excerpt(self.name)} has more than {MAX_ENTRIES:,} traits and items. Cut some."
            )

    def _name_factors(self) -> None:
        """A factor on its own already counts any gear that is listed, so it stands in only for none."""
        for place, keyword, printed in self._factors:
            name, factor = ("Attack", "ODF") if keyword == "weapon" else ("Armor", "DDF")
            if self._first(keyword) or (keyword == "weapon" and self._first("gun")):
                self.add_note(place, f"{factor} {signed(printed)}")
                self.report.warn(place, f"the {factor} is kept as a note, since the listed gear gives it")
            else:
                self.add_gear(place, keyword, name, printed, total=True)
        self._factors.clear()

    def _convert_totals(self) -> None:
        """The app adds attribute and Scale in every fight, so they come out of a printed factor."""
        armored = False
        for index, place in self._totals.items():
            item = self.items[index]
            printed = int(item.number or 0)
            if item.keyword == "weapon":
                bonus, factor, attribute = printed - self._base("strength"), "ODF", "Strength"
            elif armored:
                self.report.warn(place, f"{item.text} is armor {signed(printed)} on top of the first piece")
                continue
            else:
                bonus, factor, attribute = printed - self._base("capacity"), "DDF", "Damage Capacity"
                armored = True
            self.items[index] = item._replace(number=f"{bonus:+}")
            self.report.warn(
                place,
                f"a printed {factor} includes {attribute} and Scale, so {item.text} ({factor} "
                f"{signed(printed)}) becomes {item.keyword} {signed(bonus)}",
            )
        self._totals.clear()

    def _base(self, role: str) -> int:
        own, scale = self._first(f"role {role}"), self._first("scale")
        names = (fold(own.text),) if own and own.text else _ROLE_NAMES[role]
        level = next((self.traits[name][1] for name in names if name in self.traits), 0)
        return level + int((scale and scale.number) or 0)
