"""Items of the trait-list language, as parts and as text."""

import re
from typing import NamedTuple

from fudge_rules.core.traits import Role

WOUNDS = ("scratch", "hurt", "very hurt", "incapacitated", "near death")
COUNTS = ("fudge points", "ep", "fatigue", *WOUNDS)
MODIFIERS = ("scale", "shield")
NUMBERS = (*COUNTS, *MODIFIERS)
# Labels that are never the name of a skill.
TALLIES = ("scale", *COUNTS)
ARMS = ("weapon", "gun", "armor")
ROLES = tuple(role.value for role in Role)

_QUOTE = re.compile(r'(["“”])')
_DOUBLED = re.compile(r'(["“”])\1')
_ITEM = re.compile(r'([^"“”]{1,200}?)(?: "((?:[^"“”]|""|““|””)*+)")?(?: ([x+-]?[0-9]{1,18}))?')


class Item(NamedTuple):
    keyword: str
    text: str | None = None
    # As written: "2", "+2" or "x2".
    number: str | None = None

    def __str__(self) -> str:
        quoted = None if self.text is None else '"' + _QUOTE.sub(r"\1\1", self.text) + '"'
        return " ".join(part for part in (self.keyword, quoted, self.number) if part)


def parse_item(source: str) -> Item | None:
    found = _ITEM.fullmatch(source)
    return Item(found[1], found[2] and _DOUBLED.sub(r"\1", found[2]), found[3]) if found else None


def unquoted(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and text[0] in '"“' and text[-1] in '"”':
        inside = text[1:-1]
        if not _QUOTE.search(_DOUBLED.sub("", inside)):
            return _DOUBLED.sub(r"\1", inside)
    return text
