"""Running text as headings, pairs, list items and prose, each judged by its own words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudgetui.language.hints import hints_at_secrecy
from fudgetui.sheets import labels, phrases
from fudgetui.sheets.labels import NOTES, SECTIONS, is_budget, is_column_heading, is_plural, meaning
from fudgetui.sheets.marking_cells import with_rows_marked
from fudgetui.sheets.markup import NumberedLine, plain_lines
from fudgetui.sheets.mending import mended
from fudgetui.sheets.phrases import entries, first_trait, is_prose, lone_level, masked, peel
from fudgetui.sheets.secret_sections import with_lone_marks_bare
from fudgetui.sheets.sheet import LISTS, PLAIN, Block, SheetEntry
from fudgetui.sheets.vocabulary import Vocabulary

_MAX_TEXT = 2_000_000
_ADDING = re.compile(r'(secret +)?(pc|npc|spirit) +("(?:[^"]|"")++"[^:]*+|[^:]++)(?::(.*))?', re.IGNORECASE)
_LABEL = re.compile(
    r"(?:^|(?<=[,;.|\t•])|(?<=  )|(?<=\d )(?=[OD]DF)) ?([^\W\d][\w /&'-]{0,30}+(?: ?\0++)*+) ?[:=]"
)
_LOOSE_LABEL = re.compile(r"([^\W\d][\w /&'-]{0,30}?)(?:\t|  | [-–—]+ |[,;](?! ))[-–—\s.,;]*(?<!-)(?![ :])")
_RUN_IN = re.compile(r"(^|\S+ )(Attributes|Skills|Gifts|Faults|Powers|Equipment)( ?\0+)?(:? )(?=[A-Z])")
_HAS_A_VERB = re.compile(r"[\w'’ ]{1,80} (?:is|are|stays?|must|should) [\w ]+$")
_AFTER_LABEL = re.compile(r": | [-–—]+ |—|\t|   ")


def outline(source: list[NumberedLine], vocabulary: Vocabulary) -> list[Block]:
    if sum(len(text) + 20 for _, text in source) > _MAX_TEXT:
        raise Malformed("This is more text than 500 characters take. Split it.")
    lines = [
        line for line in plain_lines(with_rows_marked(source)) if not labels.is_blank_wound_track(line.text)
    ]
    return [
        each
        for line in mended([*with_lone_marks_bare(lines)], vocabulary)
        for each in blocks_in(line, vocabulary)
    ]


def blocks_in(line: Block, vocabulary: Vocabulary) -> Iterator[Block]:
    if line.kind != "item":
        yield line
    elif adding := _adding(line, vocabulary):
        yield adding
    elif _is_heading(line.text, vocabulary):
        yield replace(line, kind="heading", label=line.text.rstrip(": "))
    elif label := labels.heading_of_columns(line.text):
        yield replace(line, kind="heading", label=label, text=f"{label}:")
    elif not is_column_heading(line.text):
        parts = list(_at_known_labels(_with_colons(line, vocabulary), vocabulary))
        whole = not parts[0][0] and _is_prose(parts[0][1], vocabulary)
        for index, (label, text) in enumerate([("", line.text)] if whole else parts):
            part = replace(line, text=text, blanks=0 if index else line.blanks)
            yield _labelled(part, label) if label else _unlabelled(part, vocabulary)


def _adding(line: Block, vocabulary: Vocabulary) -> Block | None:
    """The app's own way to add a character. `Spirit Walk: Good` and `Spirit Tongue` are not that."""
    found = _ADDING.fullmatch(line.text)
    if not found or meaning(line.text.partition(":")[0]):
        return None
    kind, name, traits = found[2].lower(), found[3].strip(), (found[4] or "").strip()
    if kind == "spirit" and ("," in masked(name) or not first_trait(traits, vocabulary)):
        return None
    said = (SheetEntry("kind", kind), *[SheetEntry("hidden")] * bool(found[1]))
    return replace(line, kind="title", label=name, value=traits, given=said)


def _is_heading(text: str, vocabulary: Vocabulary) -> bool:
    """Whether the text is a section's label and nothing more. `Totem (Owl)` and `Weapon 2` are more."""
    name, asides = peel(text.rstrip(":. "))
    if meaning(name) not in (*SECTIONS, "factors") or name[-1].isdigit() or ":" in name.rstrip(":"):
        return False
    rated = any(lone_level(aside, vocabulary) and not aside.isdigit() for aside in asides)
    return not rated and (is_plural(name) or text[-1] == ":" or all(is_budget(f"({a})") for a in asides))


def _with_colons(line: Block, vocabulary: Vocabulary) -> str:
    """The line, with a colon after each known label that bold, a tab or the like has set off."""
    text, rest = line.text, line.text[len(line.label) :]
    if meaning(line.label) and not masked(rest).lstrip("\0 ").startswith(":"):
        text = f"{line.label.rstrip('.')}: {re.sub(r'^[ .,;]*(?:[-–—]+ )?', '', rest)}"
    elif (loose := _LOOSE_LABEL.match(text)) and meaning(loose[1]):
        text = f"{loose[1]}: {text[loose.end() :]}"
    for found in reversed([*_RUN_IN.finditer(masked(text))]):
        before = found[1].strip()
        leads = not before and (found[3] or found[2] in ("Attributes", "Skills"))
        if leads or before.endswith("\0") or vocabulary.named_level(before) is not None:
            text = f"{text[: found.start(2)]}\t{text[found.start(2) : found.start(4)]}: {text[found.end() :]}"
    return text.lstrip()


def _at_known_labels(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """Each stretch of the line, after the known label that starts it. `History: Good` has none."""
    label, start = "", 0
    for found in _LABEL.finditer(masked(text)):
        name = text[found.start(1) : found.end(1)].strip()
        known = meaning(name) or vocabulary.keyword(name) or fold(name) in ("pc", "npc")
        level = lone_level(phrases.first_entry(text[found.end() :], vocabulary), vocabulary)
        skill = meaning(name) in ("note", *(*LISTS, "shield") * (meaning(label) in labels.RATED))
        rated = level and not labels.only_labels(name) and (skill or not level.by_number)
        if known and not rated and meaning(label) not in NOTES:
            if stretch := text[start : found.start(1)].strip(" \t|•"):
                yield label, stretch
            label, start = name, found.start(1)
    yield label, text[start:].strip()


def _labelled(part: Block, label: str) -> Block:
    value, sense = part.text[len(label) :].lstrip()[1:].strip(), meaning(label)
    if value and (sense == "name" or fold(label) in ("pc", "npc")):
        said = () if sense else (SheetEntry("kind", fold(label)),)
        return replace(part, kind="title", label=value.strip(" ,;"), given=said)
    if sense in SECTIONS and (budget := re.match(r"\([^()]*\):?", value)) and is_budget(budget[0]):
        value = value[budget.end() :].strip()
    value = "" if sense in SECTIONS and is_column_heading(value) else value
    return replace(part, kind="pair" if value else "heading", label=label, value=value)


def _unlabelled(part: Block, vocabulary: Vocabulary) -> Block:
    text, trait = part.text, first_trait(part.text, vocabulary)
    lead = re.match(rf"{re.escape(part.label)}(?: ?\([^()]*+\))?", text) if part.label else None
    end = lead.end() if lead else joint.start() if (joint := _AFTER_LABEL.search(masked(text))) else 0
    label, value = text[:end].strip(), text[end:].lstrip(" \t.:-–—")
    if _is_prose(text, vocabulary):
        return replace(part, kind="prose", label="")
    if (part.rank < PLAIN or text.endswith(":")) and not (trait and (trait.marked or not trait.level_first)):
        return replace(part, kind="heading", label=text.rstrip(": "))
    level = phrases.qualified_level(phrases.first_entry(value, vocabulary), vocabulary)
    if label and value and not meaning(label) and (not level or level.by_number):
        return replace(part, kind="pair", label=label, value=value, rank=min(part.rank, PLAIN - bool(lead)))
    return replace(part, label="")


def _is_prose(text: str, vocabulary: Vocabulary) -> bool:
    """A long line is none if it starts with a trait and its colon, or is all traits."""
    pieces, first = entries(text, vocabulary), first_trait(text, vocabulary)
    stats = (first and first.marked) or all(first_trait(piece, vocabulary) for piece in pieces)
    return (is_prose(text) or bool(_HAS_A_VERB.match(text) and hints_at_secrecy(text))) and not stats
