"""What the headings, columns and keys of a sheet mean."""

import re
from functools import lru_cache

from fudge_rules.engine.text import fold
from fudgetui.sheets.sheet import LISTS

RATED, NOTES = ("attributes", "traits"), ("note", "secret")
SECTIONS = (*RATED, *NOTES, "wounds", *LISTS)

# The first that fits counts, with or without an s at its end.
_SPELLINGS = {
    "name": "name|character|char|(?:character|char|pc|npc|full) name",
    "kind": "type|kind|pc/npc|pc or npc|character type",
    "hidden": "hidden|secret",
    "pawn": "pawn$",
    "attributes": "attribute|characteristic|attr",
    "traits": "trait|skill|stat|statistic|ability|abilities|attributes and skill",
    "gift": "gift|advantage|perk|merit",
    "fault": "fault|flaw|disadvantage|drawback",
    "power": "(?:supernormal |supernatural |super ?|special )?power",
    "totem": "totem(?: spirit| animal)?",
    "weapon": "(?:melee |ranged )?weapon|attacks",
    "gun": "gun|firearm",
    "armor": "armou?r",
    "item": "item|equipment|gear|inventory|possessions|belongings|loot|weapons and armou?r",
    "wield": "wield|wielding|in hand",
    "scale": "(?:size |strength |mass |strength/mass |size/mass )?scale$",
    "fudge points": "fudge ?point|fudge pt|fp",
    "ep": "ep|xp|experience(?: point)?",
    "wounds": "wound|wound track|damage taken",
    "scratch": "scratch(?:es)?",
    "incapacitated": "incap(?:acitated)?",
    **{word: word.replace(" ", " ?") for word in ("shield", "fatigue", "hurt", "very hurt", "near death")},
    "odf": "odf|offensive(?: damage)?(?: factor)?",
    "ddf": "ddf|defensive(?: damage)?(?: factor)?",
    "factors": "damage factor",
    "secret": "gm ?note|gm only|gm secret|secret note",
    "note": "note|description|background|backstory|history|bio|biography|comment|remark",
    # Kept as a note under its own label.
    "detail": "player(?: name)?|played by|age|sex|gender|pronouns|race|species|height|weight|hair|eyes|"
    "appearance|personality|concept|occupation|profession|job|quote|goal|motivation|tactics|quirk|languages|"
    "home|campaign|faction|money|gold|silver|coins|cash|class|rank|level|hp|hit point|damage",
}
# Headings such as `River Skills` and `Racial Gifts`.
_FAMILIES = {
    "attributes": r"\w+ attributes",
    "power": r"(?:super\w+|psi\w*|magical|special|innate|racial) (?:powers|talents|abilities)",
    "traits": r"(?:[\w/]+ ){1,2}(?:skills|traits)",
    "gift": r"\w+ gifts",
    "fault": r"\w+ faults",
}
_BUDGET = re.compile(r"\((?:[^()]*\b(?:free|taken|levels|points?|pts|spent|required|optional|vary)\b|\d+\))")
_COLUMN = r"(?:(?:name|item)(?:\W+(?:damage|[od]df))+|(?:name\W+)?(?:level|rating|value|cost|bonus|modifier))"
_DECORATION = re.compile(r"\([^()]*\)|[\s#]*[0-9]+$|[:*]")
_KINDS = re.compile(
    "(?P<pc>pc|player|player character|hero)|(?P<spirit>spirit)|"
    "(?P<npc>npc|non-player character|monster|creature|enemy|foe|villain|minor)"
)

# Only a hint as to which side of a table holds the traits, or which heading groups them.
_COMMON_TRAITS = re.compile(
    "willpower|will|psyche|resolve|mind|health|constitution|stamina|sta|body|vigor|strength|str|brawn|speed|"
    "damage capacity|reflexes|agility|agl|dexterity|dex|perception|reasoning|intelligence|psi|charisma|"
    "wisdom|con|int|sword|axe|bow|spear|knife|dodge|climbing|stealth|swimming|riding|brawling|archery|lore|"
    "first aid|tracking|persuasion|leadership"
)
_GROUPS = re.compile(
    "combat|social|physical|mental|athletic|covert|crafts?|knowledge|magic|spells|outdoor|professional|"
    "technical|general|other|melee|ranged|psionics"
)


@lru_cache(maxsize=1024)
def meaning(label: str, *, families: bool = True) -> str | None:
    """Mostly a trait-list keyword. `Gift 2` and `Skills (30 levels)` mean what their words do."""
    words = fold(_DECORATION.sub("", re.sub(r"[_-]", " ", label[:300]).replace("&", "and")))
    forms = (*_SPELLINGS.items(), *(_FAMILIES.items() if families else ()))
    return next((sense for sense, form in forms if re.fullmatch(f"(?:{form})s?", words)), None)


def only_labels(label: str) -> bool:
    """Whether it is no trait's name even with a level after it, as `History` and `Social Skills` are."""
    sense = meaning(label)
    return sense in ("name", "gift", "fault", "scale", "secret") or (sense in RATED and is_plural(label))


def is_plural(label: str) -> bool:
    """Whether it can only head a list. `Weapon`, `History` and `Social Skills` may each be an entry."""
    words = fold(_DECORATION.sub("", label[:300]))
    return bool(meaning(label, families=False)) and words.endswith(("s", "equipment", "gear", "inventory"))


def is_budget(text: str) -> bool:
    """Whether it has brackets that only keep count of what was bought: `(30 free levels, 17 taken)`."""
    return bool(_BUDGET.search(fold(text[:300])))


def is_column_heading(text: str) -> bool:
    return len(text) < 60 and bool(re.fullmatch(rf"(?:{_COLUMN}s?\W*(?:notes?\W*)?)+", fold(text)))


def kind_of(text: str) -> str | None:
    return found.lastgroup if (found := _KINDS.fullmatch(fold(text[:40]))) else None


def is_blank(value: str) -> bool:
    return bool(re.fullmatch(r"-{0,2}|—|#?n/a|na|none|\(none\)|null|nil", fold(value[:20])))


def is_trait_group(text: str) -> bool:
    return bool(_GROUPS.fullmatch(fold(text[:40]).rstrip(":")))


def is_common_trait(name: str) -> bool:
    return bool(_COMMON_TRAITS.fullmatch(fold(name[:40])))
