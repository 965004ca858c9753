"""A label with its value, or a list of traits, as text and spreadsheets both have them."""

import re
from dataclasses import replace

from fudge_rules.core.levels import LEGENDARY
from fudge_rules.core.traits import TRAIT_MARKS
from fudge_rules.engine.text import closest, fold, signed
from fudge_rules.engine.words import quoted
from fudgetui.sheets.draft import MAX_NAME, SheetDraft, excerpt
from fudgetui.sheets.gear import has_factor, natural_armor, read_factors, read_gear, weapon_of_skill
from fudgetui.sheets.labels import is_blank, is_common_trait, is_plural, kind_of, meaning
from fudgetui.sheets.phrases import (
    MAX_PHRASE,
    SCALE,
    Rating,
    amount,
    difficulty_mark,
    entries,
    is_prose,
    lone_level,
    masked,
    named,
    parse_trait,
    peel,
    qualified_level,
    split,
)
from fudgetui.sheets.sheet import ARMS, GEAR, LISTS, NUMBERS, ROLES, TALLIES, WOUNDS, SheetEntry, unquoted
from fudgetui.sheets.vocabulary import integer

_SEMICOLON = re.compile(r"[;\n\t•]| \| ")
# A comma before a number or a qualifier belongs to the entry: `Spear, ODF +3`, `Magic, two levels`.
_COMMA = re.compile(
    r"[\n\t•]| \| |,(?! ?(?:[od]df\b|[+−-][0-9]+(?![0-9]| (?-i:[A-Z]))|[0-9]{3}|\w+ levels?\b"
    r"|(?-i:but|which|who|when|if|for|on|in|with|only|usually|especially|except|etc)\b))",
    re.IGNORECASE,
)
_TOTEM = re.compile(r"(?:(totem spirit)|totem(?: animal)?) ?(?:\((.+)\)|[:–—-] ?(.+))", re.IGNORECASE)
_COST = re.compile(r"[0-9]{1,2}(?: (?:gifts?|faults?|levels?|points?|pts?|ep))?|free", re.IGNORECASE)
_CATEGORY = re.compile(r"(?:\w+ )?(?:knowledge|lore|languages?|craft|science|art|weapon|pilot|profession)")
_BULK = re.compile(r"\b(?:str|strength|brawn|might|muscle|body|mass|size|damage capacity)\b")
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")


def read_field(
    draft: SheetDraft, label: str, value: str, *, skills: bool = False, listed: bool = False
) -> None:
    """A value under a label that may mean anything, a trait's name included.

    Among `skills`, `Shield: +1` is a skill. If the pair is `listed`, other entries may follow its value.
    """
    label, value, vocabulary = label.strip(), value.strip(), draft.vocabulary
    if is_blank(value):
        return
    sense, keyword = meaning(label), vocabulary.keyword(label)
    first, *others = entries(value, vocabulary) or [value]
    if (listed and sense not in (*LISTS, "note", "secret", "wounds", "odf", "ddf")) or lone_level(
        first, vocabulary
    ):
        more = any(
            trait and (trait.marked or sense != "detail")
            for trait in (parse_trait(each, vocabulary) for each in others)
        )
        if (
            listed
            and others
            and (more or sense in TALLIES)
            and (
                sense not in ("attributes", "traits", "gift", "fault")
                or (not is_plural(label) and lone_level(first, vocabulary))
            )
        ):
            read_field(draft, label, first, skills=skills)
            read_traits(draft, "; ".join(others), skills=skills)
            return
    level = qualified_level(value, vocabulary) if sense is None else lone_level(value, vocabulary)
    heads = sense in ("gift", "fault", "scale") or (sense in ("attributes", "traits") and is_plural(label))
    as_skill = (
        (sense is None and not keyword)
        or fold(label) == "power"
        or (skills and sense not in (*TALLIES, "detail", "odf", "ddf"))
    )
    if level and not heads and (not level.by_number or as_skill):
        add_trait(draft, named(level, label))
    elif keyword:
        _add_keyword(draft, keyword, value.rstrip(",;"))
    elif sense == "detail" or (fold(label) == "attacks" and not re.search(r"[+−-][0-9]", value)):
        draft.note(f"{label}: {value.rstrip(',;')}")
    elif sense is None:
        draft.at.skip(f"{label}: {value}", f"does not give a level{_hint(draft, value)}")
    elif level and sense in ("attributes", "traits"):
        draft.at.skip(f"{label}: {value}", "gives a level but names no trait")
    elif not read_value(draft, sense, value):
        draft.at.skip(f"{label}: {value}")


def read_value(draft: SheetDraft, sense: str, value: str) -> bool:
    """Whether the value suits what its label means."""
    if sense in ("attributes", "traits"):
        was, draft.among_attributes = draft.among_attributes, sense == "attributes"
        read_traits(draft, value, skills=True)
        draft.among_attributes = was
    elif sense in LISTS:
        read_list(draft, sense, value)
    elif sense in NUMBERS:
        return _read_number(draft, sense, value)
    elif sense == "wounds":
        for entry in entries(value, draft.vocabulary):
            if (wound := meaning(entry)) in WOUNDS and not re.search(r"[0-9(]", entry):
                draft.add(SheetEntry(wound, number=1))
            elif not _read_item(draft, entry):
                draft.at.skip(entry)
    elif sense in ("odf", "ddf"):
        read_factors(draft, "weapon" if sense == "odf" else "armor", value)
    elif sense == "factors":
        read_traits(draft, value)
    elif sense == "hidden" and fold(value[:10]) in _YES + _NO:
        if fold(value) in _YES:
            draft.add(SheetEntry("hidden"))
    elif sense in ("note", "secret", "hidden", "wield"):
        draft.add(SheetEntry(sense.replace("hidden", "secret"), unquoted(value)))
    elif sense == "kind":
        draft.add(
            SheetEntry("kind", kind) if (kind := kind_of(value)) else SheetEntry("note", f"Type: {value}")
        )
    else:
        return False
    return True


def read_traits(draft: SheetDraft, text: str, *, skills: bool = False, level: int | None = None) -> None:
    """A list of traits and items. Under a heading such as `Good:`, a bare name has that `level`."""
    pieces = entries(text.replace("\n", ";"), draft.vocabulary)
    traits = [None if text.endswith(("!", "?")) else parse_trait(piece, draft.vocabulary) for piece in pieces]
    if (
        pieces
        and not traits[0]
        and (":" in masked(pieces[0]) or is_prose(text))
        and not _says_what(draft, pieces[0])
    ):
        # It starts as a remark does, so a level word further on is no evidence without its colon.
        traits = [trait if trait and trait.marked else None for trait in traits]
    waiting: list[str] = []
    for piece, trait in zip(pieces, traits, strict=True):
        named_last = trait and trait.in_words and not trait.level_first
        skill = skills and trait and meaning(trait.name) not in (*TALLIES, "odf", "ddf")
        if not named_last and not skill and _read_item(draft, piece):
            continue
        if trait is None and level is not None and not re.search(r"[:0-9]", masked(piece)):
            add_trait(draft, named(Rating(level), piece.removeprefix("and ").rstrip(".")))
        elif trait is None:
            waiting.append(piece)
        else:
            if waiting and not trait.level_first:
                trait = _with_waiting(draft, waiting, trait, alone=len(waiting) == len(pieces) - 1)
            _skip_all(draft, waiting)
            add_trait(draft, trait)
            level = trait.level if trait.level_first else None
    only = traits[0] if len(waiting) == len(pieces) - 1 > 0 else None
    if only and only.marked and all(piece[0].islower() != text[0].islower() for piece in waiting):
        draft.note(f"{only.name}: {', '.join(waiting)}")
        draft.at.doubt(f"{excerpt(', '.join(waiting))} is kept as a note, and the level always counts")
    else:
        _skip_all(draft, waiting)


def add_trait(draft: SheetDraft, trait: Rating) -> None:
    vocabulary, asides = draft.vocabulary, list(trait.asides)
    if trait.level is None:
        if not _BULK.search(fold(trait.name)):
            draft.at.skip(f"{trait.name}: {asides[0]}", "does not give a level")
            return
    else:
        name = trait.name if len(trait.name) <= MAX_NAME else peel(trait.name)[0]
        draft.add(SheetEntry("trait", name, trait.level))
        if trait.difficulty:
            draft.add(SheetEntry(trait.difficulty, name))
    taken = f"{excerpt(trait.name)} is read as {vocabulary.level_name(trait.level or 0)}"
    draft.at.doubt(trait.doubt)
    if trait.by_number and (trait.level or 0) > LEGENDARY and not trait.doubt:
        draft.at.doubt(f"{taken}, since numbers count from {vocabulary.level_name(0)} as 0")
    if any(vocabulary.named_level(word) is not None for word in trait.name.split()[1:-1]):
        draft.at.doubt(f"{taken}. If that is two traits, put a comma between them")
    for aside in asides:
        remarks = [part for part in re.split(r"[,;] ", aside) if not _read_aside(draft, trait, part, taken)]
        if remarks:
            draft.note(f"{trait.name}: {', '.join(remarks)}")


def _read_aside(draft: SheetDraft, trait: Rating, aside: str, taken: str) -> bool:
    """Whether it is more than a remark."""
    echo = draft.vocabulary.level(aside)
    if not aside or _COST.fullmatch(aside) or echo is not None:
        # The rulebook prints the refund for a low trait as a negative cost.
        refund = aside[:1] in "-−–" and (trait.level or 0) < 0
        if aside and not aside.isdigit() and echo not in (None, trait.level) and not refund:
            draft.at.doubt(f"{taken}, though {signed(echo or 0)} stands beside it")
        return True
    if mark := difficulty_mark(aside):
        draft.add(SheetEntry(mark, trait.name))
        return True
    if scale := SCALE.search(aside):
        # The Scale of a trait such as Speed is that trait's own.
        if not _BULK.search(fold(trait.name)):
            draft.at.doubt(f"the Scale of {trait.name} is kept as a note, and is not the character’s")
            return False
        _read_number(draft, "scale", scale[1])
        return scale[0] == aside
    return weapon_of_skill(draft, trait.name, aside) or (not has_factor(aside) and _read_item(draft, aside))


def _hint(draft: SheetDraft, word: str) -> str:
    slip = closest(word[:40], draft.vocabulary.ladder)
    return f" (is it {slip}?)" if slip and fold(slip) != fold(word[:40]) else ""


def _skip_all(draft: SheetDraft, pieces: list[str]) -> None:
    if pieces:
        hint = _hint(draft, peel(pieces[-1])[0].rpartition(" ")[2])
        draft.at.skip(", ".join(pieces), f"is not a trait with a level{hint}")
        pieces.clear()


def _with_waiting(draft: SheetDraft, waiting: list[str], trait: Rating, *, alone: bool) -> Rating:
    """`Knowledge, Herbs: Fair` is one trait, and `Climbing, Riding, Swimming: Good` is three."""
    category = _CATEGORY.fullmatch(fold(waiting[-1][:40]))
    bare = alone and not any(":" in piece or len(piece.split()) > 4 for piece in waiting)
    if bare and len(waiting) > 1 and trait.marked and not trait.asides:
        draft.at.doubt(f"{excerpt(', '.join(waiting))} are given the level of {excerpt(trait.name)}")
        while waiting:
            draft.add(SheetEntry("trait", waiting.pop(0), trait.level))
        return trait
    if not bare and not category:
        return trait
    taken = len(waiting) if bare else 1
    name = ", ".join((*waiting[-taken:], trait.name))
    del waiting[-taken:]
    if not category:
        draft.at.doubt(f"{excerpt(name)} is read as one trait. If it is more, give each a level")
    return replace(trait, name=name)


def _says_what(draft: SheetDraft, text: str) -> bool:
    label = text.partition(":")[0]
    return bool(meaning(label) or draft.vocabulary.keyword(label))


def _read_item(draft: SheetDraft, text: str) -> bool:
    """An entry that says what it is: `gift Lucky`, `Scale: +1`, `3 Fudge Points`, `Spear (ODF +3)`."""
    words = re.sub(r"^([^\":=]*+)[:=]", r"\1 ", text, count=1).split(" ")
    for size in (3, 2, 1) if draft.vocabulary.keyword(" ".join(words[:2])) else (1, 2, 3):
        label, value = " ".join(words[:size]), " ".join(words[size:]).strip()
        if value and not re.search(r"[0-9(]", label) and _read_labelled(draft, label, value):
            return True
    sense = meaning(" ".join(words[1:]))
    if sense in NUMBERS and _read_number(draft, sense, words[0]):
        return True
    if has_factor(text) and len(peel(text)[0].split()) <= 6:
        read_gear(draft, "item", text)
        return True
    return False


def _read_labelled(draft: SheetDraft, label: str, value: str) -> bool:
    number, sense = integer(value), meaning(label)
    if fold(label) in (*ROLES, *TRAIT_MARKS):
        draft.add(SheetEntry(fold(label), unquoted(value)))
    elif keyword := draft.vocabulary.keyword(label):
        # `Magic Lore +2` is a trait.
        if number is None and (
            integer(value.rpartition(" ")[2]) is not None or len(masked(value).split()) > 3
        ):
            return False
        _add_keyword(draft, keyword, value)
    elif sense in LISTS and (number is None or sense in ARMS) and not is_prose(f"{value}."):
        _read_listed(draft, sense, value)
    else:
        usable = sense in (*NUMBERS, "wield") or (sense in ("odf", "ddf") and number is not None)
        return bool(sense and (usable or fold(label) == "note") and read_value(draft, sense, value))
    return True


def _add_keyword(draft: SheetDraft, keyword: str, value: str) -> None:
    """A game system's own item, whose meaning is left to that system."""
    number = integer(value)
    written = quoted(unquoted(value)) if number is None else format(number, "+" if "+" in value else "")
    draft.add(SheetEntry(keyword, written=written))


def _read_number(draft: SheetDraft, keyword: str, value: str) -> bool:
    body, asides = peel(value[:MAX_PHRASE].rstrip(".,;"))
    found = amount(body)
    if keyword in WOUNDS and re.fullmatch(r"(?:[\[(][ xX✓]?[\])]|[xX✓☒☑■oO☐□ ])+", value[:MAX_PHRASE]):
        found, asides = (len(re.findall(r"[xX✓☒☑■]", value)), ""), ()
    elif keyword in WOUNDS and (boxes := re.fullmatch(r"([0-9]) ?/ ?[0-9]", body)):
        found = int(boxes[1]), ""
    if found is None:
        return False
    draft.add(SheetEntry(keyword, number=found[0]))
    draft.at.doubt(found[1])
    if asides:
        draft.note(f"{keyword.capitalize()}: {', '.join(asides)}")
    return True


def read_list(draft: SheetDraft, keyword: str, text: str, *, whole: bool = False) -> None:
    """Gifts, gear or the like. Commas part them, unless semicolons do or the text is known to be `whole`."""
    for entry in split(text, _SEMICOLON if whole or ";" in masked(text) or is_prose(text) else _COMMA):
        _read_listed(draft, keyword, entry)


def _read_listed(draft: SheetDraft, keyword: str, entry: str) -> None:
    entry = entry.removeprefix("and ").lstrip("-*• ").rstrip(",;. ")
    name, asides = peel(entry)
    trait, scale = parse_trait(entry, draft.vocabulary), SCALE.search(entry)
    if is_blank(entry) or (
        meaning(re.sub(r"[-+−0-9]", "", name[:40])) in TALLIES and _read_item(draft, entry)
    ):
        return
    if keyword in GEAR:
        read_gear(draft, keyword, entry)
        return
    if totem := _TOTEM.fullmatch(entry):
        if totem[1] and keyword != "totem":
            draft.add(SheetEntry(keyword, totem[1]))
        draft.add(SheetEntry("totem", totem[2] or totem[3]))
        return
    if trait and not trait.level_first and trait.level is not None:
        if keyword == "power":
            draft.add(SheetEntry(keyword, trait.name))
            add_trait(draft, trait)
            return
        if trait.in_words and is_common_trait(trait.name):
            draft.add(SheetEntry("trait", trait.name, trait.level))
            draft.at.doubt(f"this {keyword} also sets the trait {trait.name}")
    if scale and (size := amount(scale[1])):
        draft.add(SheetEntry("scale", number=size[0]), "aside")
        draft.at.doubt(f"this {keyword} mentions a Scale, which counts if the sheet gives no other")
    armored = keyword != "fault" and natural_armor(draft, name, asides)
    short = re.split(r" [-–—] |: |, ", name)[0]
    if len(entry) > MAX_NAME >= len(short):
        draft.note(entry)
        entry = short
    elif armored or (len(asides) == 1 and _COST.fullmatch(asides[0])):
        entry = name
    draft.add(SheetEntry(keyword, unquoted(entry)))
