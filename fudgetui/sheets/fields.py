"""A label with its value, or a list of traits, as text and spreadsheets both have them."""

import re
from dataclasses import replace

from fudge_rules.core.levels import LEGENDARY
from fudge_rules.engine.text import closest, fold, signed
from fudgetui.sheets.draft import SheetDraft
from fudgetui.sheets.gear import has_factor, read_gear
from fudgetui.sheets.items import ARMS, NUMBERS, ROLES, TALLIES, WOUNDS, unquoted
from fudgetui.sheets.labels import LISTS, is_blank, kind_of, meaning
from fudgetui.sheets.phrases import (
    MAX_PHRASE,
    RatedName,
    entries,
    lone_level,
    masked,
    parse_trait,
    peel,
    split,
)
from fudgetui.sheets.report import MAX_LINE, excerpt
from fudgetui.sheets.vocabulary import integer

_SEMICOLON = re.compile(r"[;\n\t•]| \| ")
# A comma before a number belongs to the entry: `Spear, ODF +3`.
_COMMA = re.compile(r"[\n\t•]| \| |,(?! ?(?:[od]df\b|[+−-][0-9]+(?![0-9]| [A-Z])|[0-9]{3}))", re.IGNORECASE)
_TOTEM = re.compile(r"(?:(totem spirit)|totem(?: animal)?) ?(?:\((.+)\)|[:–—-] ?(.+))", re.IGNORECASE)
_COST = re.compile(r"[0-9]{1,2}(?: (?:gifts?|faults?|levels?|points?|pts?|ep))?|free", re.IGNORECASE)
_CATEGORY = re.compile(r"(?:\w+ )?(?:knowledge|lore|languages?|craft|science|art|weapon|pilot|profession)")
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")


def read_field(draft: SheetDraft, place: str, label: str, value: str) -> None:
    """One value under a label that may mean anything, a trait's name included."""
    label, value = label.strip(), value.strip()
    if is_blank(value):
        return
    sense, keyword = meaning(label), draft.vocabulary.keyword(label)
    level = lone_level(value, draft.vocabulary)
    if level and not level.by_number and sense not in ("gift", "fault"):
        add_trait(draft, place, replace(level, name=label))
    elif keyword:
        draft.set_keyword(place, keyword, unquoted(value))
    elif level and (sense is None or fold(label) == "power"):
        add_trait(draft, place, replace(level, name=label))
    elif sense == "detail":
        draft.add_note(place, f"{label}: {value}")
    elif sense is None:
        draft.report.skip(place, f"{label}: {value}", f"does not give a level{_hint(draft, value)}")
    elif not read_value(draft, place, sense, value):
        draft.report.skip(place, f"{label}: {value}")


def read_value(draft: SheetDraft, place: str, sense: str, value: str) -> bool:
    """Whether the value suits what its label means."""
    if sense == "traits":
        read_traits(draft, place, value, skills=True)
    elif sense in LISTS:
        for entry in split(value, _SEMICOLON if ";" in masked(value) else _COMMA):
            _read_listed(draft, place, sense, entry)
    elif sense in NUMBERS:
        return _read_number(draft, place, sense, value)
    elif sense == "wounds":
        for entry in entries(value, draft.vocabulary):
            if (wound := meaning(entry)) in WOUNDS and not re.search(r"[0-9(]", entry):
                draft.set_number(place, wound, 1)
            elif not _read_item(draft, place, entry):
                draft.report.skip(place, entry)
    elif sense in ("odf", "ddf") and (total := integer(value)) is not None:
        draft.add_factor(place, "weapon" if sense == "odf" else "armor", total)
    elif sense == "odf":
        return read_value(draft, place, "weapon", re.sub(r"[+−-][0-9]", r"ODF \g<0>", value))
    elif sense == "note":
        draft.add_note(place, unquoted(value))
    elif sense == "wield":
        draft.add_named(place, sense, unquoted(value))
    elif sense == "kind" and (kind := kind_of(value)):
        draft.kind = kind
    elif sense == "kind":
        draft.add_note(place, f"Type: {value}")
    elif sense == "hidden" and fold(value[:10]) in _YES + _NO:
        draft.hidden = fold(value) in _YES
    else:
        return False
    return True


def read_traits(
    draft: SheetDraft, place: str, text: str, *, skills: bool = False, level: int | None = None
) -> None:
    """A list of traits and items. Under a heading of `skills`, `Shield +1` is a skill and not a shield."""
    if len(text) > MAX_LINE:
        draft.report.skip(place, text, f"is over {MAX_LINE:,} characters long")
        return
    pieces = entries(text.replace("\n", ";"), draft.vocabulary)
    traits = [parse_trait(piece, draft.vocabulary) for piece in pieces]
    waiting: list[str] = []
    for piece, trait in zip(pieces, traits, strict=True):
        named_last = trait and not trait.by_number and not trait.level_first
        skill = skills and trait and meaning(trait.name) not in TALLIES
        if not named_last and not skill and _read_item(draft, place, piece):
            continue
        if trait is None and level is not None:
            add_trait(draft, place, RatedName(unquoted(piece.removeprefix("and ").rstrip(".")), level))
        elif trait is None:
            waiting.append(piece)
        else:
            if len(waiting) == len(pieces) - 1 > 1 and ":" in piece and ":" not in "".join(waiting):
                _share_level(draft, place, waiting, trait)
            elif waiting and not trait.level_first:
                trait = _with_comma(draft, place, waiting, trait, alone=len(pieces) == 2)
            add_trait(draft, place, trait)
            level = trait.level if trait.level_first else None
            _skip_all(draft, place, waiting)
    _skip_all(draft, place, waiting)


def add_trait(draft: SheetDraft, place: str, trait: RatedName) -> None:
    vocabulary = draft.vocabulary
    draft.add_trait(place, trait.name, trait.level)
    taken = f"{excerpt(trait.name)} is read as {vocabulary.level_name(trait.level)}"
    if trait.by_number and trait.level > LEGENDARY:
        draft.report.warn(place, f"{taken}, since numbers count from {vocabulary.level_name(0)} as 0")
    if any(vocabulary.named_level(word) is not None for word in trait.name.split()[1:-1]):
        draft.report.warn(place, f"{taken}. If that is two traits, put a comma between them")
    for aside in (part.strip() for bracket in trait.asides for part in bracket.split(",")):
        if _COST.fullmatch(aside) or (echo := vocabulary.level(aside)) == trait.level:
            continue
        if echo is None and not _read_item(draft, place, aside):
            draft.add_note(place, f"{trait.name}: {aside}")
        # The rulebook prints a low attribute's refund as a negative cost, which equals its level.
        elif echo is not None:
            draft.report.warn(place, f"{taken}, though {signed(echo)} stands beside it")


def _hint(draft: SheetDraft, word: str) -> str:
    slip = closest(word[:40], draft.vocabulary.ladder)
    return f" (is it {slip}?)" if slip else ""


def _skip_all(draft: SheetDraft, place: str, pieces: list[str]) -> None:
    if pieces:
        hint = _hint(draft, pieces[-1].rpartition(" ")[2])
        draft.report.skip(place, ", ".join(pieces), f"is not a trait with a level{hint}")
        pieces.clear()


def _share_level(draft: SheetDraft, place: str, waiting: list[str], trait: RatedName) -> None:
    """`Climbing, Riding, Swimming: Good` is three traits."""
    for name in waiting:
        draft.add_trait(place, name, trait.level)
    draft.report.warn(place, f"{excerpt(', '.join(waiting))} are given the level of {excerpt(trait.name)}")
    waiting.clear()


def _with_comma(
    draft: SheetDraft, place: str, waiting: list[str], trait: RatedName, *, alone: bool
) -> RatedName:
    """`Knowledge, Herbs: Fair` is one trait."""
    category = _CATEGORY.fullmatch(fold(waiting[-1][:40]))
    if not category and (not alone or ":" in waiting[-1] or len(waiting[-1].split()) > 2):
        return trait
    name = f"{waiting.pop()}, {trait.name}"
    if not category:
        draft.report.warn(place, f"{excerpt(name)} is read as one trait. If it is two, give each a level")
    return replace(trait, name=name)


def _read_item(draft: SheetDraft, place: str, text: str) -> bool:
    """An entry that says what it is: `gift Lucky`, `Scale: +1`, `3 Fudge Points`, `Spear (ODF +3)`."""
    words = re.sub(r"^([^\":=]*+)[:=]", r"\1 ", text, count=1).split(" ")
    if len(words) > 2 and fold(words[0]) == "role" and fold(words[1]) in ROLES:
        draft.add_named(place, f"role {fold(words[1])}", unquoted(" ".join(words[2:])))
        return True
    for size in (1, 2, 3):
        label, value = " ".join(words[:size]), " ".join(words[size:]).strip()
        if value and not re.search(r"[0-9(]", label) and _read_labelled(draft, place, label, value):
            return True
    sense = meaning(" ".join(words[1:]))
    if sense in NUMBERS and _read_number(draft, place, sense, words[0]):
        return True
    if has_factor(text):
        read_gear(draft, place, "item", text)
        return True
    return False


def _read_labelled(draft: SheetDraft, place: str, label: str, value: str) -> bool:
    number, sense = integer(value), meaning(label)
    if keyword := draft.vocabulary.keyword(label):
        # `Magic Lore +2` is a trait.
        if number is None and integer(value.rpartition(" ")[2]) is not None:
            return False
        draft.set_keyword(place, keyword, unquoted(value))
        return True
    if sense in LISTS and (number is None or sense in ARMS):
        _read_listed(draft, place, sense, value)
        return True
    if sense is None:
        return False
    factor = sense in ("odf", "ddf") and number is not None
    usable = factor or sense in (*NUMBERS, "wield") or fold(label) == "note"
    return usable and read_value(draft, place, sense, value)


def _read_number(draft: SheetDraft, place: str, keyword: str, value: str) -> bool:
    body, asides = peel(value[:MAX_PHRASE].rstrip("."))
    number = integer(body)
    if keyword in WOUNDS and re.fullmatch(r"(?:[\[(][ xX✓]?[\])]|[xX✓☒☑■oO☐□ ])+", value[:MAX_PHRASE]):
        number, asides = len(re.findall(r"[xX✓☒☑■]", value)), ()
    elif keyword in WOUNDS and (boxes := re.fullmatch(r"([0-9]) ?/ ?[0-9]", body)):
        number = int(boxes[1])
    if number is None:
        return False
    draft.set_number(place, keyword, number)
    if asides:
        draft.add_note(place, f"{keyword.capitalize()}: {', '.join(asides)}")
    return True


def _read_listed(draft: SheetDraft, place: str, keyword: str, entry: str) -> None:
    entry = entry.removeprefix("and ").lstrip("-*• ").rstrip(",;. ")
    if is_blank(entry):
        return
    if keyword in (*ARMS, "item"):
        read_gear(draft, place, keyword, entry)
    elif len(entry) > MAX_PHRASE:
        draft.add_named(place, keyword, entry)
    elif totem := _TOTEM.fullmatch(entry):
        if totem[1] and keyword != "totem":
            draft.add_named(place, keyword, totem[1])
        draft.add_named(place, "totem", (totem[2] or totem[3]).strip())
    elif re.match(r"scale\b", entry, re.IGNORECASE) and _read_item(draft, place, entry):
        return
    elif keyword == "power" and (trait := parse_trait(entry, draft.vocabulary)) and not trait.level_first:
        draft.add_named(place, keyword, trait.name)
        add_trait(draft, place, trait)
    else:
        name, asides = peel(entry)
        costed = len(asides) == 1 and _COST.fullmatch(asides[0])
        draft.add_named(place, keyword, unquoted(name if costed else entry))
