"""What a line of a stat block is, judged by its own words."""

import re
from typing import NamedTuple

from fudge_rules.engine.text import fold
from fudgetui.sheets.draft import MAX_NAME
from fudgetui.sheets.gear import has_factor
from fudgetui.sheets.labels import LISTS, meaning
from fudgetui.sheets.markup import PLAIN, SourceLine
from fudgetui.sheets.phrases import MAX_PHRASE, RatedName, entries, lone_level, masked, parse_trait, peel
from fudgetui.sheets.vocabulary import Vocabulary

SECTIONS = ("traits", "note", "wounds", *LISTS)

_COMMAND = re.compile(r'(secret +)?(pc|npc|spirit) +("(?:[^"]|"")++"[^:]*+|[^:]++)(?::(.*))?', re.IGNORECASE)
_LABEL = re.compile(r"(?:^|(?<=[,;.|\t•])|(?<=  )) ?([^\W\d][\w /&'-]{0,30}+\0{0,80}+) ?[:=]")
_LOOSE_LABEL = re.compile(r"([^\W\d][\w /&'-]{0,30}?)(?:\t|  | [-–—]+ |[,;](?! ))")
_AFTER_LABEL = re.compile(r"^[\s.,;]*+(?:[-–—]++ )?")
_TABLE_HEADER = re.compile(r"(?:(?:level|rating|rank|value|cost|bonus|modifier|notes?|name)s?\W*)+")
_BOOKKEEPING = re.compile(r"\([^()]*\b(?:free|taken|levels?|balanced)\b[^()]*\)", re.IGNORECASE)
_NAME_END = re.compile(r", | [-–—]+ |: |\t| [(\[]")


class Labelled(NamedTuple):
    """A stretch of a line. One that no known label leads has an empty label."""

    label: str
    value: str


class AddingLine(NamedTuple):
    hidden: bool
    kind: str
    name: str
    traits: str


def command(line: SourceLine, vocabulary: Vocabulary) -> AddingLine | None:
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
    return AddingLine(bool(found[1]), found[2].lower(), name, traits)


def segments(line: SourceLine, vocabulary: Vocabulary) -> list[Labelled]:
    text = line.text
    if _is_heading(line):
        return [Labelled(text.rstrip(": "), "")]
    loose = _LOOSE_LABEL.match(text)
    for label in (line.lead.rstrip("."), loose[1] if loose else ""):
        if meaning(label) and text.startswith(label) and not text[len(label) :].lstrip().startswith(":"):
            text = f"{label}: {_AFTER_LABEL.sub('', text[len(label) :])}"
            break
    found, label, start = [], "", 0
    for match in _LABEL.finditer(masked(text)):
        name = text[match.start(1) : match.end(1)].strip()
        if meaning(name) or vocabulary.keyword(name) or (not match.start() and fold(name) in ("pc", "npc")):
            found.append(Labelled(label, text[start : match.start()]))
            label, start = name, match.end()
            if meaning(name) == "note" and not lone_level(text[start:].partition(",")[0], vocabulary):
                break
    found.append(Labelled(label, text[start:]))
    return [Labelled(label, _value(label, value)) for label, value in found if label or value.strip()]


def _is_heading(line: SourceLine) -> bool:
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


def has_stats(line: SourceLine, vocabulary: Vocabulary) -> bool:
    label, value = segments(line, vocabulary)[0]
    return meaning(label) not in ("note", "detail") if label else first_trait(value, vocabulary) is not None


def first_trait(text: str, vocabulary: Vocabulary) -> RatedName | None:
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
    rest = text[end.start() :].lstrip(",:-–— \t")
    body, asides = peel(rest[:MAX_PHRASE])
    return text[: end.start()].strip(), rest if body else ", ".join(asides)


def could_be_name(line: SourceLine) -> bool:
    name, rest = split_title(line.text)
    if len(name) > MAX_NAME or not any(letter.isalpha() for letter in name) or has_factor(line.text):
        return False
    if line.rank < PLAIN or line.lead:
        return True
    sentence = len(name.split()) > 6 or (line.text[-1] in ".!?," and not re.search(r"\b[JS]r\.$", line.text))
    return not sentence and not line.bullet and ": " not in masked(line.text) and len(rest) < 2 * MAX_NAME
