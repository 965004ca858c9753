"""One entry of an equipment list: `Spear (ODF +3)`, `Leather +1`, `Rope x2`."""

import re
from dataclasses import replace

from fudge_rules.core.gear_words import is_hide
from fudge_rules.engine.text import fold, signed
from fudgetui.sheets.draft import MAX_NAME, Footing, SheetDraft
from fudgetui.sheets.labels import any_of, is_weapon
from fudgetui.sheets.phrases import AMOUNT, MAX_PHRASE, NUMBER, amount, masked, peel, split
from fudgetui.sheets.sheet import SheetEntry
from fudgetui.sheets.vocabulary import integer, unquoted

_FACTOR_NAME = r"odf|ddf|(?:of|de)fensive(?: damage)? factor|damage(?: bonus)?|dmg|armou?r"
_FACTOR = re.compile(
    rf"\b(?P<name>{_FACTOR_NAME})[ :=]{{0,3}}(?P<number>{NUMBER})"
    rf"|(?P<number_first>{NUMBER}) (?:to )?(?P<name_last>{_FACTOR_NAME})\b",
    re.IGNORECASE,
)
_FACTOR_END = re.compile(r"[;\n]|(?:,| or) (?=[+\-−–][0-9]|by )|(?<=[0-9\0]), |\. ")
_BONUS = re.compile(r"(?<![0-9])[+\-−–] ?[0-9]{1,3}$|^[+\-−–][0-9]{1,3}(?= )")
_ANY_BONUS = re.compile(rf"{_BONUS.pattern}|(?<![^ :])[0-9]$")
_COUNT = re.compile(r"(?<= )[x×] ?([0-9]{1,6})$|^([0-9]{1,6}) ?[x×] ", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    r"([1-9][0-9]{0,5}) (?!(?:ft|f[eo]+t|m|met[er]+|y\w*d|lb|kg|day|week|hour)s?\b)(?=[^\W\d])"
)
_ARMOR = re.compile(rf"\b{any_of('armor')}\b")
_GUN = re.compile(rf"\b{any_of('guns')}s?\b")
_SHIELD = re.compile(rf"\b{any_of('shields')}\b")
_EDGES = " :,;=-–—"


def has_factor(text: str) -> bool:
    return len(text) <= MAX_PHRASE and bool(re.search(r"\b[od]df\b", text, re.IGNORECASE))


def ends_in_a_factor(text: str) -> bool:
    """True of `Claws: +2 damage`, and not of `Damage: +2` or `Poison (+2 damage a round)`."""
    found = _FACTOR.search(text := text.rstrip(").")[:MAX_PHRASE])
    return bool(found and found.start() and found.end() == len(text) and "+" in found[0])


def read_gear(draft: SheetDraft, keyword: str, text: str) -> None:
    """`keyword` is the list that the entry stands in: weapon, gun, armor, or item for anything."""
    name, asides = peel(text) if len(text) <= MAX_PHRASE and peel(text)[0] else (text, ())
    factors, remarks, count, bonus = [], [], 1, _BONUS if keyword == "item" else _ANY_BONUS
    for aside in (part.strip() for bracket in asides for part in re.split(r"[,;/]", bracket)):
        if found := _FACTOR.search(aside):
            factors.append(factor_in(found[0]))
        elif bonus.fullmatch(aside):
            factors.append(("", integer(aside) or 0))
        elif found := re.fullmatch(r"[x×]? ?([0-9]{1,6})", aside):
            count = int(found[1])
        else:
            remarks += [aside] * bool(aside)
        remarks += [aside] * bool(found and found[0] != aside)
    if found := _COUNT.search(masked(name)):
        name, count = _without(found, name), int(found[1] or found[2])
    elif count == 1 and (found := _COUNT_FIRST.match(name)):
        name, count = name[found.end() :], int(found[1])
    # `Leather armor +1` is named Leather armor, so only the other words are cut out of a name.
    while (found := _FACTOR.search(masked(name[:MAX_PHRASE]))) and "armo" not in fold(found["name"] or ""):
        name, factors = _without(found, name), [*factors, factor_in(found[0])]
    if not factors and (found := bonus.search(masked(name))):
        name, factors = _without(found, name), [("", integer(found[0]) or 0)]
    name = unquoted(name.strip(_EDGES)) or keyword.capitalize()
    described = " ".join([name, *(f"({remark})" for remark in remarks)])
    if not factors and keyword == "item" and len(described) <= MAX_NAME:
        name, remarks = described, []
    if not factors:
        draft.add(SheetEntry("item", name, count=count))
        draft.at.doubt(f"{name} has no number, so it is an item and no {keyword}" * (keyword != "item"))
    for factor, number in factors:
        _add(draft, SheetEntry(keyword, name, number, count), factor)
    draft.note(f"{name}: {', '.join(remarks)}" if remarks else "")


def _without(found: re.Match[str], name: str) -> str:
    return f"{name[: found.start()].rstrip(_EDGES)} {name[found.end() :].lstrip(_EDGES)}".strip()


def read_factors(draft: SheetDraft, keyword: str, text: str) -> None:
    """What an ODF or DDF on a line of its own gives: `+4`, `+5 (horns); +2 bite`, `Claws +3`."""
    for piece in split(text, _FACTOR_END):
        body, asides = peel(piece.rstrip(".,"))
        found = re.search(rf"^{AMOUNT}|(?<= ){AMOUNT}$", body[:MAX_PHRASE])
        if not found or not (number := amount(found[0])):
            draft.note(f"{'ODF' if keyword == 'weapon' else 'DDF'}: {piece}")
            continue
        words = [re.sub(r"^(?:with|for) ", "", body.replace(found[0], "", 1).strip(_EDGES)), *asides]
        words = [*asides, words[0]] if piece.startswith(f"{found[0]} (") else words
        name = next((each for each in words if 0 < len(each.split()) <= 4 and len(each) <= MAX_NAME), "")
        draft.at.doubt(number[1])
        gear = SheetEntry(keyword, name or ("Attack" if keyword == "weapon" else "Armor"), number[0])
        add_arms(draft, gear, "summary")
        if remarks := [each for each in words if each and each != name]:
            draft.note(f"{name or keyword.capitalize()}: {', '.join(remarks)}")


def factor_in(text: str) -> tuple[str, int]:
    """The factor and number of `+2 DDF` or `damage +1`. Of anything else, no factor."""
    if not (found := _FACTOR.fullmatch(text)):
        return "", 0
    word = (found["name"] or found["name_last"]).lower().split()[0]
    number = integer(found["number"] or found["number_first"]) or 0
    return {"offensive": "odf", "defensive": "ddf"}.get(word, word), number


def add_arms(draft: SheetDraft, gear: SheetEntry, footing: Footing = "") -> None:
    if gear.keyword == "weapon" and _GUN.search(fold(gear.name[:MAX_NAME])):
        draft.at.doubt(f"{gear.name} is taken for a gun, which ignores Strength and Scale")
        gear = replace(gear, keyword="gun")
    draft.add(gear, "" if gear.keyword == "gun" else footing)


def _add(draft: SheetDraft, gear: SheetEntry, factor: str) -> None:
    """In a general list of equipment, a plain number goes by the name."""
    words, keyword = fold(gear.name), gear.keyword
    if keyword != "gun" and factor:
        keyword = "weapon" if factor in ("odf", "damage", "dmg") else "armor"
    elif keyword in ("item", "armor") and _SHIELD.search(words):
        keyword, gear = "shield", SheetEntry("shield", number=gear.number)
    elif keyword == "item":
        worn = _ARMOR.search(words) or is_hide(words)
        keyword = "weapon" if is_weapon(words) or _GUN.search(words) else "armor" if worn else keyword
    if keyword == "item":
        draft.at.doubt(f"{gear.name} is kept as an item. List it under Weapons or Armor if it is one")
        gear = replace(gear, name=f"{gear.name} {signed(gear.number or 0)}", number=None)
    if keyword == "armor" and is_hide(words):
        add_arms(draft, replace(gear, keyword=keyword), "natural")
    else:
        add_arms(draft, replace(gear, keyword=keyword), "total" if factor in ("odf", "ddf") else "")
