"""Running text as headings, pairs, list items and prose, each judged by its own words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from fudge_rules.engine.text import fold
from fudgetui.sheets.labels import SECTIONS, is_budget, is_column_heading, is_plural, meaning
from fudgetui.sheets.markup import NumberedLine, plain_lines
from fudgetui.sheets.mending import mended
from fudgetui.sheets.phrases import entries, first_trait, is_prose, lone_level, masked, peel
from fudgetui.sheets.sheet import PLAIN, Block, SheetEntry
from fudgetui.sheets.vocabulary import Vocabulary

_ADDING = re.compile(r'(secret +)?(pc|npc|spirit) +("(?:[^"]|"")++"[^:]*+|[^:]++)(?::(.*))?', re.IGNORECASE)
_LABEL = re.compile(r"(?:^|(?<=[,;.|\t•])|(?<=  )) ?([^\W\d][\w /&'-]{0,30}+(?: ?\0++)*+) ?[:=]")
_LOOSE_LABEL = re.compile(r"([^\W\d][\w /&'-]{0,30}?)(?:\t|  | [-–—]+ |[,;](?! ))[\s.,;]*+(?:[-–—]++ )?")
_RUN_IN = re.compile(
    r"(^|\S+ )(Attributes|Skills|Gifts|Faults|(?:Supernormal )?Powers|Equipment)( ?\0+)?(:? )(?=[A-Z])"
)
_AFTER_LABEL = re.compile(r": | [-–—]+ |—|\t|   ")


def outline(source: Iterable[NumberedLine], vocabulary: Vocabulary) -> list[Block]:
    lines = mended(list(plain_lines(source)), vocabulary)
    return [
        block for line in lines for block in (_blocks(line, vocabulary) if line.kind == "item" else [line])
    ]


def _blocks(line: Block, vocabulary: Vocabulary) -> Iterator[Block]:
    if adding := _adding(line, vocabulary):
        yield adding
    elif _is_heading(line.text, vocabulary):
        yield replace(line, kind="heading", label=line.text.rstrip(": "))
    elif not is_column_heading(line.text):
        parts = list(_at_known_labels(_with_colons(line, vocabulary), vocabulary))
        if parts and not parts[0][0] and is_prose(parts[0][1]) and not _all_traits(parts[0][1], vocabulary):
            parts = [("", line.text)]
        for index, (label, text) in enumerate(parts):
            part = replace(line, text=text, blanks=0 if index else line.blanks)
            yield _labelled(part, label, vocabulary) if label else _unlabelled(part, vocabulary)


def _adding(line: Block, vocabulary: Vocabulary) -> Block | None:
    """The app's own way to add a character. `Spirit Walk: Good` and `Spirit Tongue` are not that."""
    found = _ADDING.fullmatch(line.text)
    if not found or meaning(line.text.partition(":")[0]):
        return None
    kind, name, traits = found[2].lower(), found[3].strip(), (found[4] or "").strip()
    if kind == "spirit":
        first = entries(traits, vocabulary)[:1]
        if not first or lone_level(first[0], vocabulary) or "," in masked(name):
            return None
        if found[2] != kind and not first_trait(traits, vocabulary):
            return None
    said = (SheetEntry("kind", kind), *[SheetEntry("hidden")] * bool(found[1]))
    return replace(line, kind="title", label=name, value=traits, given=said)


def _is_heading(text: str, vocabulary: Vocabulary) -> bool:
    """Whether the text is a section's label and nothing more. `Totem (Owl)` and `Weapon 2` are more."""
    name, asides = peel(text.rstrip(":. "))
    if meaning(name) not in (*SECTIONS, "factors") or name[-1].isdigit() or ":" in name.rstrip(":"):
        return False
    rated = any(lone_level(aside, vocabulary) and not aside.isdigit() for aside in asides)
    return not rated and (
        is_plural(name) or text.endswith(":") or all(is_budget(f"({each})") for each in asides)
    )


def _with_colons(line: Block, vocabulary: Vocabulary) -> str:
    """The line, with a colon after each known label that bold, a tab or the like has set off."""
    text = line.text
    if meaning(line.label) and text.startswith(line.label):
        rest = text[len(line.label) :]
        if not masked(rest).lstrip("\0 ").startswith(":"):
            text = f"{line.label.rstrip('.')}: {re.sub(r'^[ .,;]*(?:[-–—]+ )?', '', rest)}"
    elif (loose := _LOOSE_LABEL.match(text)) and meaning(loose[1]) and text[loose.end() :][:1] != ":":
        text = f"{loose[1]}: {text[loose.end() :]}"
    for found in reversed([*_RUN_IN.finditer(masked(text))]):
        before = found[1].strip()
        leads = not before and (found[3] or found[2] in ("Attributes", "Skills"))
        if leads or before.endswith("\0") or vocabulary.named_level(before) is not None:
            text = f"{text[: found.start(2)]}\t{text[found.start(2) : found.start(4)]}: {text[found.end() :]}"
    return text.lstrip()


def _at_known_labels(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """Each stretch of the line, after the known label that starts it, if one does."""
    label, start = "", 0
    for found in _LABEL.finditer(masked(text)):
        name = text[found.start(1) : found.end(1)].strip()
        sense = meaning(name)
        if sense or vocabulary.keyword(name) or (not found.start() and fold(name) in ("pc", "npc")):
            if stretch := text[start : found.start(1)].strip().rstrip("|•").strip():
                yield label, stretch
            label, start = name, found.start(1)
            if sense in ("note", "secret") and not lone_level(
                text[found.end() :].partition(",")[0], vocabulary
            ):
                break
    yield label, text[start:].strip()


def _labelled(part: Block, label: str, vocabulary: Vocabulary) -> Block:
    value, sense = part.text[len(label) :].lstrip()[1:].strip(), meaning(label)
    if value and (sense == "name" or fold(label) in ("pc", "npc")):
        said = () if sense else (SheetEntry("kind", fold(label)),)
        return replace(part, kind="title", label=value.strip(" ,;"), given=said)
    if sense in SECTIONS:
        budget = re.match(r"\([^()]*\):?", value)
        value = value[budget.end() :].strip() if budget and is_budget(budget[0]) else value
        value = "" if is_column_heading(value) else value
    return replace(part, kind="pair" if value else "heading", label=label, value=value)


def _unlabelled(part: Block, vocabulary: Vocabulary) -> Block:
    text, lead = part.text, part.label
    rated = first_trait(text, vocabulary)
    if lead and text.startswith(lead):
        aside = re.match(r" ?\([^()]*+\)", text[len(lead) :])
        end = len(lead) + (aside.end() if aside else 0)
    else:
        lead, end = "", joint.start() if (joint := _AFTER_LABEL.search(masked(text))) else 0
    label, value = text[:end].strip(), text[end:].lstrip(" \t.:-–—")
    if is_prose(text) and not _all_traits(text, vocabulary) and not _all_traits(value, vocabulary):
        if not (rated and rated.marked):
            return replace(part, kind="prose", label="")
    elif (part.rank < PLAIN or text.endswith(":")) and not (
        rated and (rated.marked or not rated.level_first)
    ):
        return replace(part, kind="heading", label=text.rstrip(": "))
    if label and value:
        return replace(part, kind="pair", label=label, value=value, rank=min(part.rank, PLAIN - bool(lead)))
    return replace(part, label="")


def _all_traits(text: str, vocabulary: Vocabulary) -> bool:
    pieces = entries(text, vocabulary)
    return bool(pieces) and all(first_trait(piece, vocabulary) for piece in pieces)
