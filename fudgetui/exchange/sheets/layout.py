"""What a line of a stat block is, judged by its own words and its neighbours'."""

import re
from dataclasses import replace
from typing import NamedTuple

from fudge_rules.engine.text import fold
from fudgetui.exchange.sheets.draft import MAX_NAME
from fudgetui.exchange.sheets.gear import has_factor
from fudgetui.exchange.sheets.labels import LISTS, TRAIT_GROUPS, meaning
from fudgetui.exchange.sheets.markup import PLAIN, Line
from fudgetui.exchange.sheets.phrases import MAX_PHRASE, Trait, entries, lone_level, masked, parse_trait
from fudgetui.exchange.sheets.vocabulary import Vocabulary

SECTIONS = ("traits", "note", "wounds", *LISTS)

_COMMAND = re.compile(r'(secret +)?(pc|npc|spirit) +("(?:[^"]|"")++"[^:]*+|[^:]++)(?::(.*))?', re.IGNORECASE)
_LABEL = re.compile(r"(?:^|(?<=[,;.|\t•])|(?<=  )) ?([^\W\d][\w /&'-]{0,30}+\0{0,80}+) ?[:=]")
_LOOSE_LABEL = re.compile(r"([^\W\d][\w /&'-]{0,30}?)(?:\t|  | [-–—]+ |[,;](?! ))")
_AFTER_LABEL = re.compile(r"^[\s.,;]*+(?:[-–—]++ )?")
_TABLE_HEADER = re.compile(r"(?:(?:level|rating|rank|value|cost|bonus|modifier|notes?|name)s?\W*)+")
_BOOKKEEPING = re.compile(r"\([^()]*\b(?:free|taken|levels?|balanced)\b[^()]*\)", re.IGNORECASE)
_NAME_END = re.compile(r", | [-–—]+ |: |\t| [(\[]")
# A line at least this long may have been broken only because the page ended.
_FULL_LINE = 45


class Segment(NamedTuple):
    """A stretch of a line. One that no known label leads has an empty label."""

    label: str
    value: str


class Command(NamedTuple):
    hidden: bool
    kind: str
    name: str
    traits: str


def command(line: Line, vocabulary: Vocabulary) -> Command | None:
    """The app's own way to add a character. `Spirit Walk: Good` and `Spirit Tongue` are not that."""
    found = _COMMAND.fullmatch(line.text)
    if not found or meaning(line.text.partition(":")[0]):
        return None
    name, traits = found[3].strip(), (found[4] or "").strip()
    if found[2].lower() == "spirit":
        first = entries(traits[:MAX_PHRASE], vocabulary)[:1]
        if not first or lone_level(first[0], vocabulary) or "," in masked(name):
            return None
        if found[2] != "spirit" and not first_trait(traits, vocabulary):
            return None
    return Command(bool(found[1]), found[2].lower(), name, traits)


def segments(line: Line, vocabulary: Vocabulary) -> list[Segment]:
    text = line.text
    if _is_heading(line):
        return [Segment(text.rstrip(": "), "")]
    loose = _LOOSE_LABEL.match(text)
    for label in (line.lead.rstrip("."), loose[1] if loose else ""):
        if meaning(label) and text.startswith(label) and not text[len(label) :].lstrip().startswith(":"):
            text = f"{label}: {_AFTER_LABEL.sub('', text[len(label) :])}"
            break
    found, label, start = [], "", 0
    for match in _LABEL.finditer(masked(text)):
        name = text[match.start(1) : match.end(1)].strip()
        if meaning(name) or vocabulary.keyword(name):
            found.append(Segment(label, text[start : match.start()]))
            label, start = name, match.end()
            if meaning(name) == "note" and not lone_level(text[start:].partition(",")[0], vocabulary):
                break
    found.append(Segment(label, text[start:]))
    return [Segment(label, _value(label, value)) for label, value in found if label or value.strip()]


def _is_heading(line: Line) -> bool:
    """Whether the line is a section's label and nothing more."""
    sense, marked = meaning(line.text), line.rank < PLAIN or line.text.endswith(":")
    if sense is None or re.search(r"[0-9]$|: *\S", _BOOKKEEPING.sub("", line.text).rstrip()):
        return False
    if "(" in _BOOKKEEPING.sub("", line.text):
        return False
    # A bare `Gun` or `Armor` may as well be an entry in a list.
    return marked or (sense in SECTIONS and not line.bullet and (not line.indent or "s" in line.text.lower()))


def _value(label: str, value: str) -> str:
    value = value.strip().rstrip("|•").strip()
    if meaning(label) in SECTIONS and len(value) < MAX_PHRASE:
        if bookkeeping := _BOOKKEEPING.match(value):
            return value[bookkeeping.end() :].strip()
        if _TABLE_HEADER.fullmatch(fold(value)):
            return ""
    return value


def is_trait_group(line: Line) -> bool:
    return fold(line.text[:40]).rstrip(":") in TRAIT_GROUPS


def first_trait(text: str, vocabulary: Vocabulary) -> Trait | None:
    """The trait that the text starts with. `Orc 2` is not one."""
    for piece in entries(text[: 2 * MAX_PHRASE], vocabulary)[:1]:
        trait = parse_trait(piece, vocabulary)
        if trait and not (trait.by_number and re.search(r"[^\W\d] #?[0-9]$", piece)):
            return trait
    return None


def split_title(text: str) -> tuple[str, str]:
    """A name, and what follows it: `Tove Reed, Marsh Shaman`."""
    text = text.rstrip(":")
    end = _NAME_END.search(text)
    if not end or text.startswith('"'):
        return text, ""
    return text[: end.start()].strip(), text[end.start() :].lstrip(",:-–— \t")


def could_be_name(line: Line) -> bool:
    name, rest = split_title(line.text)
    if len(name) > MAX_NAME or not any(letter.isalpha() for letter in name) or has_factor(line.text):
        return False
    if line.rank < PLAIN or line.lead:
        return True
    sentence = len(name.split()) > 6 or (line.text[-1] in ".!?," and not re.search(r"\b[JS]r\.$", line.text))
    return not sentence and not line.bullet and ": " not in masked(line.text) and len(rest) < 2 * MAX_NAME


def unwrapped(lines: list[Line], vocabulary: Vocabulary) -> list[Line]:
    """The lines, with those joined again that a narrow page broke in the middle of an entry."""
    joined: list[Line] = []
    for before, line in zip([None, *lines], lines, strict=False):
        if (
            before
            and len(joined[-1].text) < 10 * MAX_PHRASE
            and _continues(joined[-1], before, line, vocabulary)
        ):
            text = joined[-1].text
            if re.search(r"[^\W\d][-\xad]$", text[-2:]):
                text = text[:-1] if line.text[0].islower() else text
            else:
                text += " "
            joined[-1] = replace(joined[-1], text=text + line.text)
        else:
            joined.append(line)
    return joined


def _continues(whole: Line, before: Line, line: Line, vocabulary: Vocabulary) -> bool:
    if line.gap or line.bullet or line.lead or line.rank < PLAIN or command(line, vocabulary):
        return False
    if whole.text.count("(") > whole.text.count(")") and ")" in line.text:
        return True
    if segments(line, vocabulary)[0].label and not before.text.endswith(","):
        return False
    label, value = segments(whole, vocabulary)[-1]
    if not value or whole.rank < PLAIN:
        return False
    if value.endswith(",") or re.search(r"[^\W\d][-\xad]$", value[-2:]):
        return bool(label) or "," in value[:-1] or bool(first_trait(value, vocabulary))
    pieces, following = entries(value, vocabulary), entries(line.text, vocabulary)
    if not pieces or not following or value[-1] in ".;":
        return False
    sense = meaning(label)
    if sense in (*LISTS, "note", "detail"):
        if (
            (trait := first_trait(line.text, vocabulary))
            and not trait.level_first
            and not has_factor(line.text)
        ):
            return False
        runs_on = line.text[0].islower() or line.text[0] in "(+" or (len(pieces) > 1 and len(following) > 1)
        return (len(pieces) > 1 or len(before.text) >= _FULL_LINE) and (
            runs_on or len(before.text) >= _FULL_LINE
        )
    last = parse_trait(pieces[-1], vocabulary)
    if last or lone_level(value, vocabulary):
        return line.text[0] == "(" and bool(lone_level(following[0], vocabulary))
    if lone_level(following[0], vocabulary) and not line.text.endswith(":"):
        return True
    if lone_level(pieces[-1], vocabulary):
        return True
    listing = len(pieces) > 1 and parse_trait(pieces[-2], vocabulary)
    dangling = not re.search(r"[0-9\"]", pieces[-1]) and not meaning(pieces[-1].partition(" ")[0])
    return bool(listing and not listing.level_first and dangling and parse_trait(following[0], vocabulary))
