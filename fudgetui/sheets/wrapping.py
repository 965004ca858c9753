"""Joining again the lines that a narrow page broke in the middle of an entry."""

import re
from dataclasses import replace

from fudgetui.sheets.gear import has_factor
from fudgetui.sheets.labels import LISTS, meaning
from fudgetui.sheets.layout import command, first_trait, segments
from fudgetui.sheets.markup import PLAIN, SourceLine
from fudgetui.sheets.phrases import entries, lone_level, parse_trait
from fudgetui.sheets.vocabulary import Vocabulary

# A line at least this long may have been broken only because the page ended.
_FULL_LINE = 45
_MAX_PARAGRAPH = 1500
_HYPHENATED = re.compile(r"[^\W\d][-\xad]")


def unwrapped(lines: list[SourceLine], vocabulary: Vocabulary) -> list[SourceLine]:
    joined: list[SourceLine] = []
    section, width = "", 0
    for line in lines:
        if joined and _continues(joined[-1], line, section, width >= _FULL_LINE, vocabulary):
            joined[-1] = replace(joined[-1], text=_join(joined[-1].text, line.text))
        else:
            joined.append(line)
        section = segments(line, vocabulary)[-1].label or ("" if line.gap else section)
        width = len(line.text)
    return joined


def _join(first: str, second: str) -> str:
    if not _HYPHENATED.fullmatch(first[-2:]):
        return f"{first} {second}"
    return (first[:-1] if second[0].islower() else first) + second


def _continues(above: SourceLine, line: SourceLine, section: str, full: bool, vocabulary: Vocabulary) -> bool:
    marked = line.bullet or line.lead or min(line.rank, above.rank) < PLAIN
    if marked or line.gap or len(above.text) > _MAX_PARAGRAPH or command(line, vocabulary):
        return False
    if above.text.count("(") > above.text.count(")") and line.text.count(")") > line.text.count("("):
        return True
    label, value = segments(above, vocabulary)[-1]
    if not value or segments(line, vocabulary)[0].label:
        return False
    if value.endswith(",") or _HYPHENATED.fullmatch(value[-2:]):
        return bool(section or "," in value[:-1] or first_trait(value, vocabulary))
    if value[-1] in ".;":
        return False
    if meaning(section) in (*LISTS, "note") or meaning(label) == "detail":
        return _list_runs_on(label, value, line.text, full, vocabulary)
    return _traits_run_on(value, line.text, vocabulary)


def _list_runs_on(label: str, value: str, text: str, full: bool, vocabulary: Vocabulary) -> bool:
    trait = first_trait(text, vocabulary)
    if trait and not trait.level_first and not has_factor(text):
        return False
    if ";" in value and (full or ";" in text):
        return True
    mid_sentence = text[0] in "(+" or (text[0].islower() and not (label or value)[0].islower())
    several, more = (len(entries(part, vocabulary)) > 1 for part in (value, text))
    if label and several:
        return full or more or mid_sentence
    return full and (mid_sentence or (several and more))


def _traits_run_on(value: str, text: str, vocabulary: Vocabulary) -> bool:
    pieces, following = entries(value, vocabulary), entries(text, vocabulary)
    if not pieces or not following:
        return False
    level_next = lone_level(following[0], vocabulary) and not text.endswith(":")
    if parse_trait(pieces[-1], vocabulary) or lone_level(value, vocabulary):
        return bool(level_next) and text[0] == "("
    if level_next:
        return True
    before = parse_trait(pieces[-2], vocabulary) if len(pieces) > 1 else None
    is_item = re.search(r'[0-9"]', pieces[-1]) or meaning(pieces[-1].partition(" ")[0])
    return bool(before and not before.level_first and not is_item and parse_trait(following[0], vocabulary))
