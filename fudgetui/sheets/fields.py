"""A label with its value, or a list of traits, as text and spreadsheets both have them."""

import re
from dataclasses import replace

from fudge_rules.core.gear_words import ARMOURS, is_hide
from fudge_rules.core.levels import LEGENDARY
from fudge_rules.core.traits import DIFFICULTIES, TRAIT_MARKS
from fudge_rules.engine.text import closest, fold, signed
from fudge_rules.engine.words import quoted
from fudgetui.sheets import phrases
from fudgetui.sheets.draft import MAX_NAME, Footing, SheetDraft, excerpt
from fudgetui.sheets.gear import add_arms, ends_in_a_factor, factor_in, has_factor, read_factors, read_gear
from fudgetui.sheets.labels import (
    NOTES,
    RATED,
    has_other_level,
    is_blank,
    is_common_trait,
    kind_of,
    meaning,
    only_labels,
)
from fudgetui.sheets.phrases import SCALE, Rating, amount, entries, is_prose, masked, named, parse_trait, peel
from fudgetui.sheets.secret_marks import HIDING, says_hidden
from fudgetui.sheets.sheet import (
    ARMS,
    FEATURES,
    FLAGS,
    GEAR,
    GIFT_OR_FAULT,
    LISTS,
    NUMBERS,
    ROLES,
    TALLIES,
    WOUNDS,
    SheetEntry,
)
from fudgetui.sheets.vocabulary import integer, unquoted

_SEMICOLON = re.compile(r"[;\n\t•]| \| ")
# A comma before a number or a qualifier belongs to the entry: `Spear, ODF +3`, `Magic, two levels`.
_COMMA = re.compile(
    r"[\n\t•]| \| |,(?! ?(?:(?i:[od]df|\w+ levels?)\b|[+−-][0-9]++(?! [A-Z])|(?<=,)[0-9]{3}"
    r"|(?:but|which|who|when|if|for|on|in|with|only|usually|especially|except|even|as|not|so|or|etc)\b))"
)
_CARRIED = re.compile(
    r"\b(carries|wields|wears|armed with) (?:an? )?([\w'-]++(?: [\w'-]++){0,2} \(\+[0-9][^()]{0,20}\))",
    re.IGNORECASE,
)
_PACK = re.compile(r"(?:S?[Hh]e c|C)arries ([^.]+)\.?")
_BETWEEN_THINGS = re.compile(r"(?:^|,? and |, )(?:wears |wields )?(?:an? )?")
_AND = re.compile(r" (?:and|&) ")
_SAID_TO_BE = re.compile(
    r"^(?:gift|fault|flaw)\b[ :–—-]+| ?[(\[](?:gift|fault|flaw|[gf+-])[)\]]$", re.IGNORECASE
)
_TOTEM = re.compile(r"(?:(totem spirit)|totem(?: animal)?) ?(?:\((.+)\)|[:–—-] ?(.+))", re.IGNORECASE)
_COST = re.compile(r"[0-9]{1,2}(?: (?:gifts?|faults?|levels?|points?|pts?|ep))?|free|most|average|", re.I)
_CATEGORY = re.compile(r"(?:\w+ )?(?:knowledge|lore|languages?|craft|science|art|weapon|pilot|profession)")
_BULK = re.compile(r"\b(?:str|strength|brawn|might|muscle|body|mass|size|damage capacity)\b")
_BOXES = re.compile(r"(?:[\[(][ xX✓]?[\])]|[xX✓☒☑■oO☐□ ]){1,40}")
_LEFTOVER_MARKUP = re.compile(r"[{}<>|\\]|''|__")
_THE_REST = re.compile(
    r"(?:all|any|every)(?:thing)? (?:other|else|remaining)|(?:the )?rest$|others$|default$"
)
_STATS_AFTER = re.compile(r"(?<=[\w\0])\. (?=[A-Z][^.,;]{0,30} (?:[+−–-][0-9]\b|\0{4}(?!\0)))")
_HARDNESS = {"e": "easy", "h": "hard", "vh": "very hard"}
YES, NO = ("yes", "y", "true", "x", "1", "hidden", *"✓✔☑☒✅"), ("no", "n", "false", "0")


def read_field(draft: SheetDraft, label: str, value: str) -> None:
    """A value under a label that may mean anything, a trait's name included."""
    if is_blank(value := value.strip()):
        return
    sense, keyword = meaning(label), draft.vocabulary.keyword(label)
    level = (phrases.lone_level if sense else phrases.qualified_level)(value, draft.vocabulary)
    takes_number = (sense in (None, *RATED) and not keyword) or fold(label) == "power"
    if sense in (None, "detail") and not keyword and says_hidden(label, value):
        draft.add(SheetEntry("hidden"))
        draft.at.doubt(f"{excerpt(f'{label}: {value}')} is taken to hide {draft.name} from the players")
    elif level and not only_labels(label) and (takes_number or not level.by_number):
        _add_trait(draft, named(level, label))
    elif keyword:
        # A game system's own item, whose meaning is left to that system.
        number = integer(value := value.rstrip(",;"))
        written = quoted(unquoted(value)) if number is None else format(number, "+" if "+" in value else "")
        draft.add(SheetEntry(keyword, written=written))
    elif sense == "detail" or (fold(label) == "attacks" and not re.search(r"[+−-][0-9]", value)):
        draft.note(f"{label}: {value.rstrip(',;')}")
    elif level and sense in RATED:
        draft.at.skip(f"{label}: {value}", "gives a level but names no trait")
    elif sense is None or not read_value(draft, sense, value):
        _skip(draft, f"{label}: {value}", "was not understood" if sense else "does not give a level")


def read_value(draft: SheetDraft, sense: str, value: str) -> bool:
    """Whether the value suits what its label means."""
    if sense in (*RATED, "factors"):
        was, draft.among_attributes = draft.among_attributes, sense == "attributes"
        read_traits(draft, value, skills=sense in RATED)
        draft.among_attributes = was
    elif sense in LISTS:
        read_list(draft, sense, value)
    elif sense in NUMBERS:
        return _read_number(draft, sense, value)
    elif sense == "wounds":
        for entry in entries(value, draft.vocabulary):
            read_traits(draft, f"{entry} 1" if meaning(entry) in WOUNDS and entry[-1].isalpha() else entry)
    elif sense in ("odf", "ddf"):
        read_factors(draft, "weapon" if sense == "odf" else "armor", value)
    elif sense in FLAGS and fold(value[:10]) in YES + NO:
        if fold(value) in YES:
            draft.add(SheetEntry(sense))
    elif sense == "hidden" and (trait := parse_trait(value, draft.vocabulary)) and trait.in_words:
        draft.add(SheetEntry("trait", trait.name, trait.level, secret=True))
    elif sense in NOTES and HIDING.fullmatch(value.strip("()[]")):
        draft.add(SheetEntry("hidden"))
    elif sense in (*NOTES, "hidden", "wield"):
        draft.add(SheetEntry(sense.replace("hidden", "secret"), unquoted(value)))
    elif sense == "kind":
        if (plain := HIDING.sub("", value)) != value:
            draft.add(SheetEntry("hidden"))
        kind = kind_of(plain) or (None if plain else "npc")
        draft.add(SheetEntry("kind", kind) if kind else SheetEntry("note", f"Type: {value}"))
    else:
        return False
    return True


def read_traits(draft: SheetDraft, text: str, *, skills: bool = False, level: int | None = None) -> None:
    """A list of traits and items. Among `skills`, `Shield +1` is one. A bare name has `level`, if given."""
    pieces = entries(text.replace("\n", ";"), draft.vocabulary)
    traits = [parse_trait(piece, draft.vocabulary) for piece in pieces]
    remark = pieces and not traits[0] and ":" in masked(pieces[0]) and not meaning(text.partition(":")[0])
    if remark or text.endswith(("!", "?")) or (is_prose(text) and not all(traits)):
        # In a remark, a level word is no evidence without its colon.
        traits = [trait if trait and trait.marked else None for trait in traits]
    waiting: list[str] = []
    for piece, trait in zip(pieces, traits, strict=True):
        if trait and trait.by_number and "+" in piece and _is_armor(trait.name):
            read_gear(draft, "armor", piece)
            continue
        skill = trait and skills and meaning(trait.name) not in (*TALLIES, "odf", "ddf")
        sure = skill or (trait and trait.in_words and not trait.level_first)
        if not sure and not (remark and piece[0].islower()) and _read_item(draft, piece):
            continue
        if trait is None and level is not None and (has_other_level(piece) or _has_own_level(piece, traits)):
            _skip(draft, piece, "may have a level that is not on this ladder")
            level = None
        elif trait is None and level is not None and not re.search(r"[:0-9]", masked(piece)):
            _add_traits_after_level(draft, named(Rating(level), piece.removeprefix("and ").rstrip(".")))
        elif trait is None:
            # What follows `Average: Cooking` has that level, and not the one before.
            level = None if ":" in masked(piece) else level
            waiting.append(piece)
        else:
            if waiting and not trait.level_first:
                trait = _with_waiting(draft, waiting, trait, alone=len(waiting) == len(pieces) - 1)
            _skip(draft, ", ".join(waiting))
            (_add_traits_after_level if trait.level_first else _add_trait)(draft, trait)
            level, waiting = trait.level if trait.level_first else None, []
    _skip(draft, ", ".join(waiting))


def _is_armor(name: str) -> bool:
    return is_hide(fold(name)) or fold(name).endswith(ARMOURS)


def _has_own_level(piece: str, traits: list[Rating | None]) -> bool:
    """Where each other entry begins with its level, so does this one, if it has a word to spare."""
    others = [trait for trait in traits if trait]
    each_has_one = len(others) == len(traits) - 1 > 1 and all(t.level_first and not t.marked for t in others)
    return each_has_one and " " in peel(piece)[0] and not piece.startswith("and ")


def _add_traits_after_level(draft: SheetDraft, trait: Rating) -> None:
    """`Great Sailing and Haggling` is two traits."""
    *first, last = phrases.split(trait.name, _AND) or [trait.name]
    for name in first:
        _add_trait(draft, replace(trait, name=name, asides=()))
        draft.at.doubt(f"{excerpt(trait.name)} is read as two traits. If it is one, put its level after it")
    _add_trait(draft, replace(trait, name=last))


def _add_trait(draft: SheetDraft, trait: Rating) -> None:
    vocabulary, level = draft.vocabulary, trait.level or 0
    if _THE_REST.match(fold(trait.name)):
        draft.at.skip(
            f"{trait.name} {vocabulary.level_name(level)}", "names no trait. List those that matter"
        )
        return
    if trait.level is not None:
        name = trait.name if len(trait.name) <= MAX_NAME else peel(trait.name)[0]
        draft.add(SheetEntry("trait", name, level), "number" if trait.by_number else "")
    taken = f"{excerpt(trait.name)} is read as {vocabulary.level_name(level)}"
    draft.at.doubt(trait.doubt)
    if _LEFTOVER_MARKUP.search(trait.name):
        draft.at.doubt(f"the name {excerpt(trait.name)} may hold markup. Take that out, or rename the trait")
    if trait.by_number and level > LEGENDARY:
        draft.at.doubt(f"{taken}, since numbers count from {vocabulary.level_name(0)} as 0")
    if any(vocabulary.named_level(word.strip(".:")) is not None for word in trait.name.split()[1:-1]):
        draft.at.doubt(f"{taken}. If that is two traits, put a comma between them")
    for aside in (part for bracket in trait.asides for part in re.split(r"[,;] ", bracket)):
        echo, scale, (factor, bonus) = vocabulary.level(aside), SCALE.match(aside), factor_in(aside)
        # The rulebook prints the refund for a low trait as a negative cost.
        if _COST.fullmatch(aside) or echo == level or (echo is not None and max(echo, level) < 0):
            continue
        if (mark := f"{_HARDNESS.get(fold(aside), fold(aside))} skill") in DIFFICULTIES:
            draft.add(SheetEntry(mark, trait.name))
        elif echo is not None:
            draft.at.doubt(f"{taken}, though {signed(echo)} stands beside it")
        elif scale and _BULK.search(fold(trait.name)):
            _read_number(draft, "scale", scale[1], "aside")
        elif factor in ("odf", "damage", "dmg"):
            total = fold(aside).startswith("odf")
            add_arms(draft, SheetEntry("weapon", trait.name, bonus), "total" if total else "")
        elif factor in ("ddf", "armor", "armour"):
            total = fold(aside).startswith("ddf")
            add_arms(draft, SheetEntry("armor", trait.name, bonus), "total" if total else "natural")
        elif scale or factor or not _read_item(draft, aside):
            draft.note(f"{trait.name}: {aside}")
            draft.at.doubt(f"the Scale of {trait.name} is a note, and not the character’s" if scale else "")


def _skip(draft: SheetDraft, text: str, reason: str = "is not a trait with a level") -> None:
    word = peel(text[-200:])[0].rpartition(" ")[2]
    slip = closest(word, draft.vocabulary.ladder) if draft.vocabulary.level(word) is None else None
    is_sentence = text.endswith(".") and " " in text and not re.search(r"[:0-9]", text)
    if (
        is_sentence
        and not slip
        and all(draft.vocabulary.named_level(w) is None for w in re.findall(r"\w+", text))
    ):
        draft.note(text)
    elif text:
        draft.at.skip(text, f"{reason} (is it {slip}?)" if slip else reason)


def _with_waiting(draft: SheetDraft, waiting: list[str], trait: Rating, *, alone: bool) -> Rating:
    """`Knowledge, Herbs: Fair` is one trait, and `Climbing, Riding, Swimming: Good` is three."""
    bare = alone and not any(":" in piece or len(piece.split()) > 4 for piece in waiting)
    if _CATEGORY.fullmatch(fold(waiting[-1][:40])):
        return replace(trait, name=f"{waiting.pop()}, {trait.name}")
    if bare and len(waiting) > 1 and trait.marked and not trait.asides:
        draft.at.doubt(f"{excerpt(', '.join(waiting))} are given the level of {excerpt(trait.name)}")
        while waiting:
            draft.add(SheetEntry("trait", waiting.pop(0), trait.level))
    elif bare:
        trait = replace(trait, name=", ".join((*waiting, trait.name)))
        draft.at.doubt(f"{excerpt(trait.name)} is read as one trait. If it is more, give each a level")
        waiting.clear()
    return trait


def _read_item(draft: SheetDraft, text: str) -> bool:
    """An entry that says what it is: `gift Lucky`, `Age: 30`, `3 Fudge Points`, `Spear (ODF +3)`."""
    if fold(text[:9]).rstrip(".") == "pawn":
        draft.add(SheetEntry("pawn"))
        return True
    label, _, value = text.partition(":")
    if value.strip() and (
        meaning(label) or draft.vocabulary.keyword(label) or says_hidden(label, value.strip())
    ):
        read_field(draft, label.strip(), value)
        return True
    words = text.replace("=", " ", 1).split()
    for size in (3, 2, 1) if draft.vocabulary.keyword(" ".join(words[:2])) else (1, 2, 3):
        label, value = " ".join(words[:size]), " ".join(words[size:])
        if value and not re.search(r"[0-9(]", label) and _read_labelled(draft, label, value):
            return True
    if (sense := meaning(" ".join(words[1:]))) in NUMBERS and _read_number(draft, sense, words[0]):
        return True
    if is_gear := (has_factor(text) or ends_in_a_factor(text)) and len(peel(text)[0].split()) <= 6:
        read_gear(draft, "item", text)
    return is_gear


def _read_labelled(draft: SheetDraft, label: str, value: str) -> bool:
    number, sense, keyword = integer(value), meaning(label), draft.vocabulary.keyword(label)
    # `Magic Lore +2` is a trait.
    short = integer(value.rpartition(" ")[2]) is None and len(masked(value).split()) <= 3
    if fold(label) in (*ROLES, *TRAIT_MARKS, "note"):
        draft.add(SheetEntry(fold(label), unquoted(value)))
    elif keyword and (number is not None or short):
        read_field(draft, label, value)
    elif sense in LISTS and (number is None or sense in ARMS) and not is_prose(f"{value}."):
        _read_listed(draft, sense, value)
    else:
        usable = sense in (*NUMBERS, "wield") or (sense in ("odf", "ddf") and number is not None)
        return bool(sense and usable and read_value(draft, sense, value))
    return True


def _read_number(draft: SheetDraft, keyword: str, value: str, footing: Footing = "") -> bool:
    if keyword in WOUNDS and _BOXES.fullmatch(value):
        value = str(len(re.findall(r"[xX✓☒☑■]", value)))
    body, asides = peel(value[: phrases.MAX_PHRASE].rstrip(".,;"))
    if found := amount(body.partition("/")[0] if keyword in WOUNDS else body):
        draft.add(SheetEntry(keyword, number=found[0]), footing)
        draft.at.doubt(found[1])
        draft.note(", ".join(f"{keyword.capitalize()}: {a}" for a in asides if not _COST.fullmatch(a)))
    return bool(found)


def read_prose(draft: SheetDraft, text: str) -> None:
    """It is a note. Only gear with its number is taken from it: `She carries a cutlass (+2)`."""
    draft.note(text)
    pack = phrases.split(found[1], _BETWEEN_THINGS) if (found := _PACK.fullmatch(text)) else []
    if pack and "(+" in text and all(len(peel(entry)[0].split()) <= 4 for entry in pack):
        for entry in pack:
            read_gear(draft, "item", entry)
        draft.at.doubt("this gear is taken from a sentence")
        return
    for found in _CARRIED.finditer(text):
        read_gear(draft, "armor" if fold(found[1]) == "wears" else "item", found[2])
        draft.at.doubt(f"{excerpt(found[2])} is taken from a sentence")
    if any(word.istitle() and phrases.lone_level(word, draft.vocabulary) for word in text.split()[1:]):
        draft.at.doubt("this names a level, but it is prose, so it is kept as a note")


def read_list(draft: SheetDraft, keyword: str, text: str, *, whole: bool = False) -> None:
    """Gifts, gear or the like. Commas part them, unless semicolons do or the text is known to be `whole`."""
    parts = phrases.split(text, _STATS_AFTER)
    if parts[1:] and keyword in FEATURES and not (is_prose(text) or _CARRIED.search(text)):
        read_list(draft, keyword, parts[0], whole=whole)
        for part in parts[1:]:
            if "(+" in part:
                read_list(draft, "item", part)
            else:
                read_traits(draft, part.rstrip("."))
        return
    first, *later = phrases.split(text, phrases.SENTENCE_END) or [""]
    goes_on = (is_prose(text) and "," in masked(first)) or _CARRIED.search(" ".join(later))
    if later and not whole and goes_on and not is_prose(f"{first}."):
        # The list ends with its sentence.
        read_list(draft, keyword, first)
        read_prose(draft, text[text.index(first) + len(first) :].lstrip(". "))
        return
    whole = whole or ";" in masked(text) or is_prose(text)
    text = row[0] if "\t" in text and len(row := entries(text, draft.vocabulary)) == 1 else text
    for entry in phrases.split(text, _SEMICOLON if whole else _COMMA):
        if not is_blank(entry := entry.removeprefix("and ").lstrip("-*• ").rstrip(",;. ")):
            _read_listed(draft, keyword, entry)


def _read_listed(draft: SheetDraft, keyword: str, entry: str) -> None:
    trait, totem = phrases.rated_name(entry, draft.vocabulary), _TOTEM.fullmatch(entry)
    head, _, remark = re.sub(" [–—] ", " - ", entry).partition(" - ")
    if meaning(re.sub(r"[-+−0-9]", "", entry[:60])) in TALLIES and _read_item(draft, entry):
        return
    if not peel(entry)[0]:
        draft.note(entry)
    elif keyword == GIFT_OR_FAULT:
        _read_gift_or_fault(draft, entry)
    elif keyword in GEAR:
        read_gear(draft, keyword, entry)
    elif totem:
        if totem[1] and keyword != "totem":
            draft.add(SheetEntry(keyword, totem[1]))
        draft.add(SheetEntry("totem", totem[2] or totem[3]))
    elif trait and keyword == "power" and (trait.in_words or trait.marked):
        draft.add(SheetEntry(keyword, trait.name))
        _add_trait(draft, trait)
    elif keyword == "power" and remark and phrases.rated_name(head, draft.vocabulary):
        _read_listed(draft, keyword, head)
        draft.note(f"{peel(head)[0]}: {remark}")
    else:
        _add_feature(draft, keyword, entry, trait if trait and trait.in_words else None)


def _read_gift_or_fault(draft: SheetDraft, entry: str) -> None:
    if said := _SAID_TO_BE.search(entry):
        keyword = "gift" if fold(said[0].strip("([ "))[0] in "g+" else "fault"
        _read_listed(draft, keyword, entry.replace(said[0], "", 1).strip())
    else:
        draft.note(f"Gift or fault: {entry}")
        draft.at.doubt(
            f"{excerpt(entry)} is kept as a note. Write Gift: or Fault: before it to say which it is"
        )


def _add_feature(draft: SheetDraft, keyword: str, entry: str, trait: Rating | None) -> None:
    """`Halfling (Scale -2)` gives a Scale, and `Thick Skin (+2 DDF)` adds to the factor."""
    name, asides = peel(entry)
    aside = asides[0] if len(asides) == 1 else ""
    if trait and (rated := is_common_trait(trait.name)):
        draft.add(SheetEntry("trait", trait.name, trait.level))
    draft.at.doubt(f"{excerpt(entry)} ends in a level, but stands among the {keyword}s" if trait else "")
    (factor, bonus), short = factor_in(aside), re.split(r" [-–—] |: |, ", name)[0]
    if (scale := SCALE.match(aside)) and len(name.split()) <= 3:
        _read_number(draft, "scale", scale[1], "aside")
        draft.at.doubt(f"this {keyword} mentions a Scale, which counts if the sheet gives no other")
    if armored := keyword != "fault" and not (trait and rated) and factor in ("ddf", "armor", "armour"):
        draft.add(SheetEntry("armor", name, bonus), "natural")
    if len(entry) > MAX_NAME >= len(short):
        draft.note(entry)
        entry = short
    draft.add(SheetEntry(keyword, unquoted(name if armored or (aside and _COST.fullmatch(aside)) else entry)))
