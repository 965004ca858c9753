"""One entry of an equipment list: `Spear (ODF +3)`, `Leather +1`, `Rope x2`."""

import re

from fudge_rules.engine.text import fold, signed
from fudgetui.sheets.draft import SheetDraft
from fudgetui.sheets.items import unquoted
from fudgetui.sheets.phrases import MAX_PHRASE, masked, peel

_NUMBER = r"[+\-−–]? ?[0-9]{1,3}(?![0-9])"
_FACTOR_NAME = r"odf|ddf|damage|dmg|armou?r"
_FACTOR = re.compile(
    rf"\b(?P<name>{_FACTOR_NAME})[ :=]{{0,3}}(?P<number>{_NUMBER})"
    rf"|(?P<number_first>{_NUMBER}) (?:to )?(?P<name_last>{_FACTOR_NAME})\b",
    re.IGNORECASE,
)
_BONUS = re.compile(r"(?<![0-9])[+\-−–] ?[0-9]{1,3}$|^[+\-−–][0-9]{1,3}(?= )")
_BARE_BONUS = re.compile(r"(?<![^ :])[0-9]$")
_COUNT = re.compile(r"(?<= )[x×] ?([0-9]{1,6})$|^([0-9]{1,6}) ?[x×] ", re.IGNORECASE)
_ARMOR = re.compile(r"\b(armou?r|\w*mail|\w*plate|leathers?|hide|helm|helmet|coat|jacket|vest|jerkin)\b")
_WEAPON = re.compile(
    r"(sword|axe|bow|spear|knife|dagger|mace|club|staff|hammer|blade|rapier|lance|whip|sling|sabre|saber|"
    r"cutlass|scimitar|katana|halberd|flail|javelin|claw|bite|gun|pistol|revolver|rifle|musket|blaster)s?\b"
)
_SHIELD = re.compile(r"\b(shield|buckler)\b")
_EDGES = " :,;=-–—"


def has_factor(text: str) -> bool:
    return len(text) <= MAX_PHRASE and bool(re.search(r"\b[od]df\b", text, re.IGNORECASE))


def read_gear(draft: SheetDraft, place: str, keyword: str, text: str) -> None:
    """`keyword` is the list that the entry stands in: weapon, gun, armor, or item for anything."""
    if len(text) > MAX_PHRASE:
        draft.add_named(place, keyword, text)
        return
    body, asides = peel(text)
    name, factors, remarks = _take_factors(body or text, asides if body else (), keyword)
    count = _COUNT.search(masked(name))
    if count:
        name = name[: count.start()] + name[count.end() :]
    name = unquoted(name.strip(_EDGES)) or keyword.capitalize()
    if not factors and keyword == "item":
        counts = [found[1] for remark in remarks if (found := re.fullmatch(r"[x×]? ?([0-9]{1,6})", remark))]
        if len(counts) == len(remarks) == 1:
            draft.add_named(place, "item", name, f"x{int(counts[0])}")
        else:
            name = " ".join([name, *(f"({remark})" for remark in remarks)])
            draft.add_named(place, "item", name, count and f"x{int(count[1] or count[2])}")
        return
    if not factors:
        draft.add_named(place, "item", name)
        draft.report.warn(place, f"{name} has no number, so it is kept as an item and not as {keyword}")
    for factor, bonus in factors:
        _add(draft, place, keyword, name, factor, bonus)
    if remarks := [*remarks, *([count[0].strip()] if count else [])]:
        draft.add_note(place, f"{name}: {', '.join(remarks)}")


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
    return (found["name"] or found["name_last"]).lower(), _number(found["number"] or found["number_first"])


def _number(text: str) -> int:
    return int(fold(text).replace(" ", ""))


def _add(draft: SheetDraft, place: str, keyword: str, name: str, factor: str, bonus: int) -> None:
    words = fold(name)
    offensive = factor in ("odf", "damage", "dmg")
    if keyword == "gun":
        draft.add_gear(place, "gun", name, bonus)
    elif offensive or (not factor and keyword == "weapon"):
        draft.add_weapon(place, name, bonus, total=factor == "odf")
    elif not factor and _SHIELD.search(words):
        draft.set_number(place, "shield", bonus)
    elif factor or keyword == "armor" or (_ARMOR.search(words) and not _WEAPON.search(words)):
        draft.add_gear(place, "armor", name, bonus, total=factor == "ddf")
    elif _WEAPON.search(words):
        draft.add_weapon(place, name, bonus)
    else:
        draft.add_named(place, "item", f"{name} {signed(bonus)}")
        draft.report.warn(place, f"{name} is kept as an item. List it under Weapons or Armor if it is one")
