"""One entry of an equipment list: `Spear (ODF +3)`, `Leather +1`, `Rope x2`."""

import re
from dataclasses import replace

from fudge_rules.engine.text import fold, signed
from fudgetui.sheets.draft import MAX_NAME, Footing, SheetDraft
from fudgetui.sheets.phrases import AMOUNT, MAX_PHRASE, NUMBER, amount, masked, peel, split
from fudgetui.sheets.sheet import SheetEntry, unquoted

_FACTOR_NAME = r"odf|ddf|(?:of|de)fensive(?: damage)? factor|damage(?: bonus)?|dmg|armou?r"
_FACTOR = re.compile(
    rf"\b(?P<name>{_FACTOR_NAME})[ :=]{{0,3}}(?P<number>{NUMBER})"
    rf"|(?P<number_first>{NUMBER}) (?:to )?(?P<name_last>{_FACTOR_NAME})\b",
    re.IGNORECASE,
)
_FACTOR_END = re.compile(r"[;\n]|(?:,| or) (?=[+\-−–][0-9]|by )|(?<=[0-9\0]), |\. ")
_BONUS = re.compile(r"(?<![0-9])[+\-−–] ?[0-9]{1,3}$|^[+\-−–][0-9]{1,3}(?= )")
_BARE_BONUS = re.compile(r"(?<![^ :])[0-9]$")
_COUNT = re.compile(r"(?<= )[x×] ?([0-9]{1,6})$|^([0-9]{1,6}) ?[x×] ", re.IGNORECASE)
_ARMOR = re.compile(r"\b(armou?r|\w*mail|\w*plate|leathers?|hide|helm|helmet|coat|jacket|vest|jerkin)\b")
_WEAPON = re.compile(
    r"(sword|axe|bow|spear|knife|dagger|mace|club|staff|hammer|blade|rapier|lance|whip|sling|sabre|saber|"
    r"cutlass|scimitar|katana|halberd|flail|javelin|claw|bite|gun|pistol|revolver|rifle|musket|blaster)s?\b"
)
_GUN = re.compile(r"\b(\w{0,8}gun|pistol|revolver|rifle|musket|carbine|blaster|derringer|smg)s?\b")
_SHIELD = re.compile(r"\b(shield|buckler)\b")
_EDGES = " :,;=-–—"


def has_factor(text: str) -> bool:
    return len(text) <= MAX_PHRASE and bool(re.search(r"\b[od]df\b", text, re.IGNORECASE))


def read_gear(draft: SheetDraft, keyword: str, text: str) -> None:
    """`keyword` is the list that the entry stands in: weapon, gun, armor, or item for anything."""
    if len(text) > MAX_PHRASE:
        draft.add(SheetEntry(keyword, text))
        return
    body, asides = peel(text)
    name, factors, remarks = _take_factors(body or text, asides if body else (), keyword)
    count = 1
    if counted := _COUNT.search(masked(name)):
        name, count = name[: counted.start()] + name[counted.end() :], int(counted[1] or counted[2])
    elif len(remarks) == 1 and (counted := re.fullmatch(r"[x×]? ?([0-9]{1,6})", remarks[0])):
        remarks, count = [], int(counted[1])
    name = unquoted(name.strip(_EDGES)) or keyword.capitalize()
    described = " ".join([name, *(f"({remark})" for remark in remarks)])
    if not factors and keyword == "item" and len(described) <= MAX_NAME:
        name, remarks = described, []
    if not factors:
        draft.add(SheetEntry("item", name, count=count))
        if keyword != "item":
            draft.at.doubt(f"{name} has no number, so it is kept as an item and not as {keyword}")
    for factor, bonus in factors:
        _add(draft, SheetEntry(keyword, name, bonus, count), factor)
    if remarks:
        draft.note(f"{name}: {', '.join(remarks)}")


def read_factors(draft: SheetDraft, keyword: str, text: str) -> None:
    """What an ODF or DDF on a line of its own gives: `+4`, `+5 (horns); +2 bite`, `Claws +3`."""
    for piece in split(text, _FACTOR_END):
        body, asides = peel(piece.rstrip(".,"))
        found = re.search(rf"^{AMOUNT}|(?<= ){AMOUNT}$", body[:MAX_PHRASE])
        number = found and amount(found[0])
        if not found or not number:
            draft.note(f"{'ODF' if keyword == 'weapon' else 'DDF'}: {piece}")
            continue
        words = [re.sub(r"^(?:with|for) ", "", body.replace(found[0], "", 1).strip(_EDGES)), *asides]
        name = next((each for each in words if 0 < len(each.split()) <= 4 and len(each) <= MAX_NAME), "")
        draft.at.doubt(number[1])
        if keyword == "weapon":
            add_weapon(draft, SheetEntry(keyword, name or "Attack", number[0]), "summary")
        else:
            draft.add(SheetEntry(keyword, name or "Armor", number[0]), "summary")
        if remarks := [each for each in words if each and each != name]:
            draft.note(f"{name or keyword.capitalize()}: {', '.join(remarks)}")


def natural_armor(draft: SheetDraft, name: str, asides: tuple[str, ...]) -> bool:
    """A gift such as `Thick Skin (+2 DDF)` adds to the factor, and is not a total."""
    found = _FACTOR.fullmatch(asides[0]) if len(asides) == 1 and len(name) <= MAX_NAME else None
    if not found or _factor(found)[0] not in ("ddf", "armor", "armour"):
        return False
    draft.add(SheetEntry("armor", name, _factor(found)[1]), "natural")
    return True


def weapon_of_skill(draft: SheetDraft, name: str, aside: str) -> bool:
    """`Sword: Good (ODF +4)` gives a total, and `Claws: Good (+2 damage)` a bonus."""
    found = _FACTOR.fullmatch(aside)
    if not found or _factor(found)[0] not in ("odf", "damage", "dmg"):
        return False
    total = found["name"] and _factor(found)[0] == "odf"
    add_weapon(draft, SheetEntry("weapon", name, _factor(found)[1]), "total" if total else "")
    return True


def as_gun(weapon: SheetEntry) -> tuple[SheetEntry, str]:
    """For formats that do not tell guns from other weapons. It comes with the doubt, if it is one."""
    if not _GUN.search(fold(weapon.name[:MAX_NAME])):
        return weapon, ""
    return replace(
        weapon, keyword="gun"
    ), f"{weapon.name} is taken for a gun, which ignores Strength and Scale"


def add_weapon(draft: SheetDraft, weapon: SheetEntry, footing: Footing = "") -> None:
    weapon, doubt = as_gun(replace(weapon, keyword="weapon"))
    draft.add(weapon, "" if doubt else footing)
    draft.at.doubt(doubt)


def _take_factors(
    name: str, asides: tuple[str, ...], keyword: str
) -> tuple[str, list[tuple[str, int]], list[str]]:
    """The name, each number with the word beside it (if any), and what else the brackets say."""
    factors, remarks = [], []
    for aside in (part.strip() for bracket in asides for part in re.split(r"[,;/]", bracket)):
        if found := _FACTOR.search(aside):
            factors.append(_factor(found))
            if found[0] != aside:
                remarks.append(aside)
        elif _BONUS.fullmatch(aside) or (keyword != "item" and re.fullmatch("[0-9]", aside)):
            factors.append(("", _number(aside)))
        elif aside:
            remarks.append(aside)
    # `Leather armor +1` is named Leather armor, so only the other words are cut out of a name.
    while (found := _FACTOR.search(masked(name))) and not _factor(found)[0].startswith("armo"):
        factors.append(_factor(found))
        name = f"{name[: found.start()].rstrip(_EDGES)} {name[found.end() :].lstrip(_EDGES)}".strip()
    bonus = _BONUS.search(masked(name)) or (_BARE_BONUS.search(name) if keyword != "item" else None)
    if bonus and not factors:
        factors.append(("", _number(bonus[0])))
        name = name[: bonus.start()] + name[bonus.end() :]
    return name, factors, remarks


def _factor(found: re.Match[str]) -> tuple[str, int]:
    word = (found["name"] or found["name_last"]).lower().split()[0]
    return {"offensive": "odf", "defensive": "ddf"}.get(word, word), _number(
        found["number"] or found["number_first"]
    )


def _number(text: str) -> int:
    return int(fold(text).replace(" ", ""))


def _add(draft: SheetDraft, gear: SheetEntry, factor: str) -> None:
    words = fold(gear.name)
    footing: Footing = "total" if factor in ("odf", "ddf") else ""
    if gear.keyword == "gun":
        draft.add(gear)
    elif factor in ("odf", "damage", "dmg") or (not factor and gear.keyword == "weapon"):
        add_weapon(draft, gear, footing)
    elif not factor and _SHIELD.search(words):
        draft.add(SheetEntry("shield", number=gear.number))
    elif factor or gear.keyword == "armor" or (_ARMOR.search(words) and not _WEAPON.search(words)):
        draft.add(replace(gear, keyword="armor"), footing)
    elif _WEAPON.search(words):
        add_weapon(draft, gear)
    else:
        draft.add(replace(gear, name=f"{gear.name} {signed(gear.number or 0)}", number=None))
        draft.at.doubt(f"{gear.name} is kept as an item. List it under Weapons or Armor if it is one")
