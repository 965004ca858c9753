"""A sheet as TOML that a person can edit and import again."""

import re
from collections import Counter

import tomlkit
from tomlkit.items import Array, InlineTable

from fudge_rules.core.traits import TRAIT_MARKS
from fudgetui.sheets.labels import is_blank, meaning
from fudgetui.sheets.phrases import first_trait, lone_level
from fudgetui.sheets.sheet import FLAGS, LISTS, NUMBERS, ROLES, WOUNDS, Sheet, SheetEntry, concealed_part
from fudgetui.sheets.vocabulary import Vocabulary, integer

_PLURALS = {key: f"{key}s".replace(" ", "_") for key in (*TRAIT_MARKS, *LISTS, "note") if key != "totem"}
# Guns stay among the weapons, because the first of either starts in hand.
_LISTS = _PLURALS | {"gun": "weapons", "armor": "armor"}
_LINE_WIDTH = 70


def write_toml(sheet: Sheet, vocabulary: Vocabulary) -> str:
    parts = _parts(sheet, vocabulary)
    if sheet.concealed:
        values, arrays, tables = _parts(concealed_part(sheet), vocabulary)
        parts += ({"secret": values | arrays | {key: table for key, table in tables.items() if table}},)
    return "\n".join(tomlkit.dumps(part) for part in parts if part)


def _parts(sheet: Sheet, vocabulary: Vocabulary) -> tuple[dict[str, object], ...]:
    """The plain values, the arrays and the tables."""
    values: dict[str, object] = {
        "name": sheet.name or None,
        "kind": sheet.kind,
        "hidden": sheet.hidden or None,
    }
    words = ((name, level, vocabulary.level_name(level)) for name, level in sheet.traits)
    traits = {name: word if vocabulary.named_level(word) == level else level for name, level, word in words}
    tables: dict[str, dict[str, object]] = {"wounds": {}, "roles": {}}
    lists: dict[str, list[object]] = {}
    counts = Counter(entry.keyword for entry in sheet.items)
    for entry in sheet.items:
        keyword, key = entry.keyword, entry.keyword.replace(" ", "_")
        if keyword in _LISTS and not (keyword == "attribute" and first_trait(entry.name, vocabulary)):
            lists.setdefault(_LISTS[keyword], []).append(_listed(entry))
        elif keyword in FLAGS:
            values[key] = True
        elif counts[keyword] > 1 or (value := _single(entry, vocabulary)) is None:
            lists.setdefault("other", []).append(str(entry))
        elif keyword in WOUNDS:
            tables["wounds"][key] = value
        elif keyword in ROLES:
            tables["roles"][keyword.removeprefix("role ")] = value
        else:
            values[key] = value
    known = {key: value for key, value in values.items() if value is not None}
    arrays: dict[str, object] = {key: _array(entries) for key, entries in lists.items()}
    filled: dict[str, object] = {"traits": traits, **{key: table for key, table in tables.items() if table}}
    return known, arrays, filled


def _listed(entry: SheetEntry) -> object:
    count = entry.count if entry.count != 1 else None
    more = {"bonus": entry.number, "gun": entry.keyword == "gun" or None, "count": count}
    table = tomlkit.inline_table()
    table.update({"name": entry.name} | {key: value for key, value in more.items() if value is not None})
    return table if len(table) > 1 else entry.name


def _single(entry: SheetEntry, vocabulary: Vocabulary) -> str | int | None:
    """An entry as the value of its own key, or None if that would not read back the same."""
    if not entry.written:
        return entry.number if entry.keyword in NUMBERS else entry.name
    if not vocabulary.keyword(entry.keyword) or meaning(entry.keyword) not in (None, "detail"):
        return None
    if (number := integer(entry.written)) is not None:
        # TOML forgets the plus of a number, so a bonus is written as text.
        return number if entry.written == str(number) else entry.written
    word = re.fullmatch(r'"?([^\W\d][\w -]*\w)"?', entry.written)
    return word[1] if word and not is_blank(word[1]) and not lone_level(word[1], vocabulary) else None


def _array(entries: list[object]) -> Array:
    array = tomlkit.array()
    array.extend(entries)
    tables = sum(isinstance(entry, InlineTable) for entry in entries)
    return array.multiline(len(array.as_string()) > _LINE_WIDTH or tables > 1)
