"""Checking a character against the text that it came from, whatever the layout was.

The reader cannot know every layout. So whatever looks odd in its result, or is missing from it, is a doubt.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from fudge_rules.engine.text import fold
from fudgetui.sheets.draft import Finding, excerpt
from fudgetui.sheets.labels import (
    SECTIONS,
    describes_the_page,
    is_budget,
    is_filler,
    is_weapon,
    meaning,
    names_no_trait,
)
from fudgetui.sheets.phrases import SCALE, masked
from fudgetui.sheets.sheet import FEATURES, GEAR, WOUNDS, SheetEntry
from fudgetui.sheets.vocabulary import Vocabulary

MAX_TRAIT_WORDS = 7

_WORD = re.compile(r"[^\W\d_]{3,}")
_SIGNED = re.compile(r"(?<![\w+])[+−–-][0-9](?![0-9])")
_NUMBER = re.compile(rf"{_SIGNED.pattern}|: *[0-9]")
_GAP = re.compile(r"(\w+)(?:\t| {3,})\s*(\w+)")
_BARE_BONUS = re.compile(r" \(?\+[0-9]\)?$")
_BREAK = re.compile(r"(?<=\w{3})[.!?] \w|(?<=[0-9])\. \w|;")
_LABEL = re.compile(r"([^\W\d]+):")
_ARMED = re.compile(r"([^\W\d]+):? \(?[+][0-9](?![0-9])")


def look_again(findings: Sequence[Finding], name: str, vocabulary: Vocabulary) -> None:
    """`findings` are those of one character's running text."""
    kept = _words((name, *vocabulary.keywords, *(str(entry) for each in findings for entry in each.made)))
    for finding in findings:
        was_doubted = bool(finding.doubts)
        for entry in finding.made:
            if not was_doubted or entry.keyword in (*WOUNDS, "note"):
                finding.doubt(next(_oddities(entry, finding, vocabulary), ""))
        if not (finding.doubts or finding.unread) and (lost := _lost_words(finding.text, kept, vocabulary)):
            finding.doubt(f"nothing on the sheet holds {excerpt(' '.join(lost))}")


def _oddities(entry: SheetEntry, finding: Finding, vocabulary: Vocabulary) -> Iterator[str]:
    name, bare, beside = entry.name, masked(entry.name), finding.made
    spans_columns = any(re.search(rf"{one}\s+{other}", name) for one, other in _GAP.findall(finding.text))
    said, labelled = excerpt(name), any(meaning(each) in SECTIONS for each in _LABEL.findall(bare)[-1:])
    levels = [word for word in _WORD.findall(name) if word[0].isupper() and _is_level(word, vocabulary)]
    rated = any(each.keyword == "trait" for each in beside)
    if entry.keyword == "trait":
        is_odd = _BREAK.search(bare) or _NUMBER.search(name) or len(bare.split()) > MAX_TRAIT_WORDS
        if is_odd or spans_columns or names_no_trait(name) or (levels and not is_weapon(name)):
            yield f"{said} is an odd name for a trait. Check that it is one"
    elif entry.keyword in (*FEATURES, *GEAR):
        sort = "armour" if entry.keyword == "armor" else entry.keyword
        has_parts = _BREAK.search(bare) or (entry.keyword in GEAR and re.search(r", ", bare))
        if has_parts or spans_columns or (labelled and not _LABEL.match(bare)):
            yield f"{said} is read as one {sort}. If it is more, give each its own line"
        if any(not name.startswith(each) for each in levels) and not rated:
            yield f"{said} names a level, but is read as a {sort} and no trait"
        if _SIGNED.search(name) and (entry.keyword in GEAR or _BARE_BONUS.search(name)):
            yield f"the number in {said} is only part of its name"
    elif entry.keyword in WOUNDS and entry.number:
        yield "this is read as wounds that the character has now"
    elif entry.keyword == "note":
        taken = _words(each.name for each in beside if each.keyword in (*GEAR, "trait"))
        armed = any(is_weapon(word) and fold(word) not in taken for word in _ARMED.findall(name))
        in_sentence = any(re.search(rf"[^.!?:] \(?{each}\b", name) for each in levels)
        if armed or (len(beside) == 1 and not finding.doubts and (SCALE.search(name) or in_sentence)):
            yield "this names a level or a number, but it is kept as a note"


def _is_level(word: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.named_level(word) is not None


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in _WORD.findall(fold(text))}


def _lost_words(text: str, kept: set[str], vocabulary: Vocabulary) -> list[str]:
    """Labels, levels and the words of costs have no place on a sheet."""
    label, _, rest = text.partition(":")
    is_label = meaning(label) or describes_the_page(label) or is_budget(label)
    return [
        word
        for word in _WORD.findall(rest if is_label else text)
        if not (fold(word) in kept or meaning(word) or is_filler(word) or _is_level(word, vocabulary))
    ]
