"""The creatures in a file of sheets, and telling a sheet from prose that only speaks of levels."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from fudge_rules.core.levels import NAMES, STANDARD_NAMES
from fudge_rules.core.sheets.copies import overlaid
from fudge_rules.core.sheets.shelves import Creature
from fudge_rules.engine.game import Game
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import fold, shortened
from fudgetui.library.contents import Problem
from fudgetui.library.words import has_word, is_word
from fudgetui.sheets.characters import secret_list, trait_list, vocabulary
from fudgetui.sheets.draft import Finding
from fudgetui.sheets.interpreting import SheetsRead
from fudgetui.sheets.labels import RATED, is_common_trait, meaning
from fudgetui.sheets.reading import blocks_of, read_sheets, sheets_in
from fudgetui.sheets.sheet import Block, Sheet, concealed_part

MIN_TRAITS_IN_PROSE = 3
# A longer file with fewer traits than that is not "only traits".
_SHORT_FILE = 600
# One character's note has fewer entries and paragraphs than this. A chapter of rules has more.
_MAX_LINES = 150
_STATS_HEADING = re.compile(r"^[^\w\n]*+(?:attributes|skills)\b", re.IGNORECASE | re.MULTILINE)
_SMALL_WORD = re.compile(r"\b(?:an?|the|is|are|was|you|your|it|to|if|we|very)\b")


def creatures_in_sheets(game: Game, path: Path, file: str) -> Iterator[Creature | Problem]:
    reading = read_sheets(path, vocabulary(game))
    parts = (part for sheet in reading.sheets for part in (sheet, concealed_part(sheet)))
    if reading.unread and not any(part.traits or _has_stats(part) for part in parts):
        yield Problem(file, 0, f"It has no traits, and is no random table. {reading.unread[0]}")
        return
    for sheet, key in zip(reading.sheets, reading.keys, strict=True):
        yield _creature(game, reading, sheet, key, file)


def creatures_in_prose(
    game: Game, text: str, file: str, titles: Sequence[str], skipped: set[int]
) -> list[Creature | Problem]:
    """`skipped` has the numbers of the lines that hold something else, such as random tables."""
    text = "\n".join("" if number in skipped else line for number, line in enumerate(text.split("\n"), 1))
    pattern = _level_pattern(game.rule(NAMES))
    levels = len(pattern.findall(text))
    headed = bool(_STATS_HEADING.search(text))
    about_the_game = any(map(_is_about_the_game, titles))
    if about_the_game or not (
        levels >= MIN_TRAITS_IN_PROSE or headed or (levels and len(text) < _SHORT_FILE)
    ):
        return []
    words = vocabulary(game)
    try:
        reading = sheets_in([Block("start", "The file", "", titles[0]), *blocks_of(text, words)], words)
    except Refusal as refusal:
        typical = sum(map(is_common_trait, re.findall(rf"(\w+)\W{{1,12}}(?:{pattern.pattern})", text, re.M)))
        is_sheet = levels >= MIN_TRAITS_IN_PROSE and (headed or typical > 1)
        return [Problem(file, 0, f"It looks like a sheet. {refusal.reason}")] if is_sheet else []
    found: list[Creature | Problem] = []
    for sheet, key in zip(reading.sheets, reading.keys, strict=True):
        own = [each for each in reading.findings if each.owner == key]
        named = any(fold(sheet.name) in fold(title) or fold(title) in fold(sheet.name) for title in titles)
        # `Version 1` reads as a trait, so outside a list of skills it takes a level's name or sign.
        rated = any(pattern.search(each.text) for each in own if _gives_a_trait(each))
        listed = any(meaning(each.text.partition(":")[0]) in RATED for each in own)
        if (rated or listed) and _is_a_creature(sheet, own, named=named, headed=listed):
            found.append(_creature(game, reading, sheet, key, file))
    return found


@cache
def _level_pattern(ladder: tuple[str, ...]) -> re.Pattern[str]:
    """A level as a sheet has it: with a capital, or at the end of an entry."""
    words = "|".join(map(re.escape, (*STANDARD_NAMES, *ladder)))
    return re.compile(rf"\b(?:(?:{words})\b|(?i:{words})(?= *(?:[,;(|\t]|$)))|: *[+−-][0-4] *$", re.MULTILINE)


def _gives_a_trait(finding: Finding) -> bool:
    return any(entry.keyword == "trait" for entry in finding.made)


def _is_about_the_game(title: str) -> bool:
    return has_word(title, "about_the_game") or is_word(title, "topic")


def _is_a_creature(sheet: Sheet, findings: list[Finding], *, named: bool, headed: bool) -> bool:
    """`named` is true if the file is named for it, and `headed` if it lists Attributes or Skills."""
    rated = (*sheet.traits, *concealed_part(sheet).traits)
    traits = [(name, level) for name, level in rated if _is_plain_name(name)]
    levels = [level for _, level in traits]
    typical = headed or any(is_common_trait(name) for name, _ in traits) or _has_stats(sheet)
    # A page that explains the ladder gives each level once, in order.
    explains = len(levels) > 3 and sorted(set(levels)) in (levels, levels[::-1]) and not typical
    if explains or 2 * len(traits) <= len(rated) or _is_about_the_game(sheet.name):
        return False
    stats = [each for each in findings if any(entry.keyword not in ("note", "secret") for entry in each.made)]
    others = [each for each in findings[1:] if each not in stats and (each.made or each.unread)]
    if named and not others and not any(each.unread for each in stats):
        return True
    share = sum(len(each.text) for each in stats) / sum(len(each.text) for each in findings)
    if len(findings) > _MAX_LINES and share < 0.5:
        return False
    if len(traits) < MIN_TRAITS_IN_PROSE:
        return named and typical and (headed or share > 0.3)
    unread = sum(bool(each.unread) for each in findings)
    return (
        (named or share > 0.15) and 3 * len(stats) > unread
        if typical
        else share > 0.3 and len(traits) > unread
    )


def _is_plain_name(name: str) -> bool:
    name = fold(name).partition("(")[0]
    return len(name.split()) <= 4 and not _SMALL_WORD.search(name) and not re.search(r"[0-9]|\. ", name)


def _has_stats(sheet: Sheet) -> bool:
    return any(
        entry.keyword in ("gift", "fault", "scale", "weapon", "armor", "fudge points")
        for entry in sheet.items
    )


def _creature(game: Game, reading: SheetsRead, sheet: Sheet, key: int, file: str) -> Creature:
    (items, refused), (secret, also_refused) = trait_list(game, sheet), secret_list(game, sheet)
    refused |= also_refused
    # What belongs to no character is told of with the first.
    owners = (key, None) if key == reading.keys[0] else (key,)
    own = SheetsRead((), (), [each for each in reading.findings if each.owner in owners])
    unusable = (f"{sheet.name}, ‹{shortened(str(entry))}›: {why}" for entry, why in refused.items())
    return Creature(
        sheet.name,
        file,
        0,
        "",
        "spirit" if sheet.kind == "spirit" else "npc",
        overlaid(items, secret) if secret else items,
        doubts=(*own.unread, *unusable),
        remarks=(*own.warnings, *(f"Secret note: {secret}" for secret in sheet.secrets)),
        hidden=sheet.hidden,
        known=items if secret else None,
    )
