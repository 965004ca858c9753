"""The words of one table: its names for the levels, and the keywords of its game systems."""

import re
from functools import cached_property

from fudge_rules.core.levels import LEGENDARY, STANDARD_NAMES, SUPERB, TERRIBLE
from fudge_rules.engine.records import record
from fudge_rules.engine.text import fold
from fudgetui.sheets.sheet import SheetEntry

# A number further from Fair than this is an age, a price or the like.
_FURTHEST = 9
# Spreadsheets write a whole number as 2.0, 2,00, '+2 or ="+2".
_INTEGER = re.compile(r"""['=]?"?([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2}|\.)?"?""")
_OFFSET = re.compile(r"(.*?)( ?)([+-] ?[0-9]{1,2}|0)")
_QUOTED = re.compile(r'["“]((?:[^"“”]|(["“”])\2)*)["”]')


def unquoted(text: str) -> str:
    found = _QUOTED.fullmatch(text := text.strip())
    return re.sub(r'(["“”])\1', r"\1", found[1]) if found else text


def integer(text: str) -> int | None:
    found = _INTEGER.fullmatch(fold(text)) if len(text) < 30 else None
    return int(found[1] + found[2]) if found else None


@record
class Vocabulary:
    # From Terrible to Legendary.
    ladder: tuple[str, ...] = STANDARD_NAMES
    # Trait-list keywords that take one value, such as `magic` or `class`.
    keywords: tuple[str, ...] = ()
    # The traits that are attributes on every sheet.
    attributes: tuple[str, ...] = ()

    @cached_property
    def _levels(self) -> dict[str, int]:
        ladders = (STANDARD_NAMES, self.ladder)
        return {fold(name): level for ladder in ladders for level, name in enumerate(ladder, TERRIBLE)}

    def named_level(self, text: str) -> int | None:
        """The level of `Good`, `Superb+2` or `Good +1`, where the number only repeats the word."""
        if (text := fold(text[:80])) in self._levels:
            return self._levels[text]
        found = _OFFSET.fullmatch(text)
        if not found or found[1] not in self._levels:
            return None
        level, offset = self._levels[found[1]], int(found[3].replace(" ", ""))
        past_the_end = (level >= SUPERB and offset > 0) or (level == TERRIBLE and offset < 0)
        if offset == level and (found[2] or not past_the_end):
            return level
        return level + offset if past_the_end else None

    def level(self, text: str) -> int | None:
        """The level of a word or a number."""
        named, number = self.named_level(text), integer(text)
        return named if number is None or abs(number) > _FURTHEST else number

    def level_name(self, level: int) -> str:
        nearest = min(max(level, TERRIBLE), LEGENDARY)
        return self.ladder[nearest - TERRIBLE] + (f"{level - nearest:+}" if level != nearest else "")

    def keyword(self, label: str) -> str | None:
        return next((each for each in self.keywords if each == fold(label[:60].replace("_", " "))), None)

    def describe(self, entry: SheetEntry) -> str:
        rated = entry.keyword == "trait"
        return f"{entry.name} {self.level_name(entry.number or 0)}" if rated else str(entry).strip()
