"""Reading one file of a library. Whatever is wrong with it becomes a problem, and never an exception."""

import re
from collections.abc import Iterator
from pathlib import Path

from fudge_rules.core.levels import NAMES
from fudge_rules.core.prep.random_tables import RandomTable
from fudge_rules.core.prep.scenes import PreparedScene
from fudge_rules.core.sheets.shelves import Creature
from fudge_rules.engine.game import Game
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import clean, shortened
from fudgetui.decoding import decode, read_file
from fudgetui.language.parser import Language
from fudgetui.library.contents import Found, Problem
from fudgetui.library.notes import read_note
from fudgetui.sheets.characters import trait_list, vocabulary
from fudgetui.sheets.reading import read_sheets

NOTES = (".md", ".markdown")
# These are as often prose as sheets, so one with no sheet in it is not broken.
PROSE = (*NOTES, ".txt", ".html", ".htm")
MIN_TRAITS_IN_PROSE = 3
NOT_UNICODE = "It is not Unicode, and was read as Windows-1252. If any letters look wrong, save it as UTF-8."


def read_library_file(language: Language, path: Path, name: str) -> list[Found]:
    title, suffix = clean(path.stem), path.suffix.lower()
    try:
        if suffix not in PROSE:
            return list(_creatures(language.game, path, name, 0))
        decoded = decode(read_file(path))
        found = list(read_note(language, decoded.text, name, title)) if suffix in NOTES else []
        if not any(isinstance(each, PreparedScene) or _is_grid(each) for each in found) and _has_levels(
            language.game, decoded.text
        ):
            found = (
                [*found[:1], *sheets] if (sheets := _sheets_in_prose(language.game, path, name)) else found
            )
        return [*found, Problem(name, 0, NOT_UNICODE)] if decoded.guessed and found else found
    except Refusal as refusal:
        if suffix in PROSE:
            return [Problem(name, 0, refusal.reason)]
        return [Creature(title, name, 0, "", "npc", (), flaw=refusal.reason)]


def _is_grid(found: Found) -> bool:
    """A list under a heading may as well be a sheet's skills, but a table of dice may not."""
    return isinstance(found, RandomTable) and not found.from_list


def _has_levels(game: Game, text: str) -> bool:
    levels = "|".join(map(re.escape, game.rule(NAMES)))
    return len(re.findall(rf"\b(?:{levels})\b", text)) >= MIN_TRAITS_IN_PROSE


def _sheets_in_prose(game: Game, path: Path, name: str) -> list[Creature]:
    try:
        return list(_creatures(game, path, name, MIN_TRAITS_IN_PROSE))
    except Refusal:
        return []


def _creatures(game: Game, path: Path, name: str, least_traits: int) -> Iterator[Creature]:
    reading = read_sheets(path, vocabulary(game))
    for sheet in reading.sheets:
        items, refused = trait_list(game, sheet)
        if len(sheet.traits) >= least_traits:
            yield Creature(
                sheet.name,
                name,
                0,
                "",
                "spirit" if sheet.kind == "spirit" else "npc",
                items,
                (
                    *reading.unread,
                    *(f"{sheet.name}, ‹{shortened(str(entry))}›: {why}" for entry, why in refused.items()),
                    *(f"Secret note: {secret}" for secret in sheet.secrets),
                ),
                hidden=sheet.hidden,
            )
