"""What the headings, columns and keys of a sheet mean."""

import re
from functools import lru_cache

from fudge_rules.engine.text import fold
from fudgetui.sheets.sheet import LISTS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


SECTIONS = ("attributes", "traits", "note", "secret", "wounds", *LISTS)

_SPELLINGS = {
    "name": "name, character, character name, char name, char, pc name, npc name, full name",
    "kind": "type, kind, pc/npc, pc or npc, character type",
    "hidden": "hidden, secret",
    "attributes": "attribute, characteristic, attrs",
    "traits": "trait, skill, stat, statistics, ability, abilities, attributes and skills",
    "gift": "gift, advantage, perk, merit",
    "fault": "fault, flaw, disadvantage, drawback",
    "power": "power, supernormal power, supernatural power, super power, superpower, special power",
    "totem": "totem, totem spirit, totem animal",
    "weapon": "weapon, attacks, melee weapon, ranged weapon",
    "gun": "gun, firearm",
    "armor": "armor, armour",
    "item": "item, equipment, gear, inventory, possessions, belongings, loot, weapons and armor",
    "wield": "wield, wielding, in hand",
    "scale": "scale, size scale, strength scale, mass scale, strength/mass scale, size/mass scale",
    "shield": "shield",
    "fudge points": "fudge point, fudgepoint, fudge pts, fp",
    "ep": "ep, xp, experience, experience point",
    "fatigue": "fatigue",
    "wounds": "wound, wound track, damage taken",
    "scratch": "scratch, scratches",
    "hurt": "hurt",
    "very hurt": "very hurt, veryhurt",
    "incapacitated": "incapacitated, incap",
    "near death": "near death, neardeath",
    "odf": "odf, offensive damage factor, offensive factor, offensive",
    "ddf": "ddf, defensive damage factor, defensive factor, defensive",
    "factors": "damage factor",
    "secret": "gm note, gm only, gm secret, secret note",
    "note": "note, description, background, backstory, history, bio, biography, comment, remark",
    # Kept as a note under its own label.
    "detail": "player, player name, played by, age, sex, gender, pronouns, race, species, height, weight, "
    "hair, eyes, appearance, personality, concept, occupation, profession, job, quote, goal, motivation, "
    "tactics, quirk, languages, home, campaign, faction, money, gold, silver, coins, cash, class, rank, "
    "level, hp, hit point, damage",
}
_MEANINGS = {
    spelling + ending: meaning
    for ending in ("s", "")
    for meaning, spellings in _SPELLINGS.items()
    for spelling in spellings.split(", ")
    if spelling + ending != "scales"
}
# Headings such as `River Skills` and `Racial Gifts`.
_FAMILIES = {
    "attributes": re.compile(r"\w+ attributes"),
    "power": re.compile(r"(?:super\w+|psi\w*|magical|special|innate|racial) (?:powers|talents|abilities)"),
    "traits": re.compile(r"(?:[\w/]+ ){1,2}(?:skills|traits)"),
    "gift": re.compile(r"\w+ gifts"),
    "fault": re.compile(r"\w+ faults"),
}
_BUDGET = re.compile(
    r"\([^()]*\b(?:free|taken|levels|points?|pts|balanced|spent|required|optional|vary|varies)\b[^()]*\)|\([0-9]+\)"
)
_COLUMNS = re.compile(
    r"(?:(?:name\W+)?(?:level|rating|value|cost|bonus|modifier)s?\W*(?:(?:note|rank)s?\W*)?)+"
)
_DECORATION = re.compile(r"\([^()]*\)|[\s#]*[0-9]+$|[:*]")
_KINDS = {
    "pc": "pc, player, player character, hero",
    "npc": "npc, non-player character, monster, creature, enemy, foe, villain, minor",
    "spirit": "spirit",
}
_BLANKS = {"", "-", "--", "—", "n/a", "#n/a", "na", "none", "(none)", "null", "nil"}

# Only a hint as to which side of a table holds the traits, or which heading groups them.
_COMMON_TRAITS = _words(
    "willpower, will, psyche, resolve, mind, health, constitution, stamina, sta, body, vigor, strength, str, "
    "brawn, damage capacity, reflexes, speed, agility, agl, dexterity, dex, perception, reasoning, "
    "intelligence, psi, charisma, wisdom, con, int, sword, axe, bow, spear, knife, dodge, climbing, stealth, "
    "swimming, riding, brawling, archery, lore, first aid, tracking, persuasion, leadership"
)
_GROUPS = _words(
    "combat, social, physical, mental, athletic, covert, craft, crafts, knowledge, magic, spells, outdoor, "
    "professional, technical, general, other, melee, ranged, psionics"
)


@lru_cache(maxsize=1024)
def meaning(label: str) -> str | None:
    """Mostly a trait-list keyword. `Gift 2` and `Skills (30 levels)` mean what their words do."""
    if len(label) > 200:
        return None
    words = fold(_DECORATION.sub("", re.sub(r"[_-]", " ", label).replace("&", "and")))
    return _MEANINGS.get(words) or next(
        (sense for sense, form in _FAMILIES.items() if form.fullmatch(words)), None
    )


def is_plural(label: str) -> bool:
    """Whether it can only head a list. `Weapon`, `History` and `Social Skills` may each be an entry."""
    words = fold(_DECORATION.sub("", label[:200]))
    return words in _MEANINGS and (words.endswith("s") or words in ("equipment", "gear", "inventory"))


def is_budget(text: str) -> bool:
    """Whether it has brackets that only keep count of what was bought: `(30 free levels, 17 taken)`."""
    return bool(_BUDGET.search(fold(text[:300])))


def is_column_heading(text: str) -> bool:
    return len(text) < 60 and bool(_COLUMNS.fullmatch(fold(text)))


def kind_of(text: str) -> str | None:
    wanted = fold(text[:40])
    return next((kind for kind, words in _KINDS.items() if wanted in words.split(", ")), None)


def is_blank(value: str) -> bool:
    return len(value) < 20 and fold(value) in _BLANKS


def is_level_heading(text: str) -> bool:
    return fold(text[:20]) in ("level", "rating", "rank", "value")


def is_trait_group(text: str) -> bool:
    return fold(text[:40]).rstrip(":") in _GROUPS


def is_common_trait(name: str) -> bool:
    return fold(name[:40]) in _COMMON_TRAITS
