"""A sheet as TOML that a person can edit and import again."""

from collections import defaultdict

import tomlkit
from tomlkit.items import Array, InlineTable

from fudgetui.sheets.draft import MAX_NAME
from fudgetui.sheets.items import ARMS, MODIFIERS, NUMBERS, ROLES, WOUNDS, Item, parse_item
from fudgetui.sheets.labels import meaning
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary, integer

_LISTS = {
    "gift": "gifts",
    "fault": "faults",
    "power": "powers",
    "totem": "totems",
    "weapon": "weapons",
    "armor": "armor",
    "item": "items",
    "note": "notes",
}
_LINE_WIDTH = 70


def write_toml(sheet: Sheet, vocabulary: Vocabulary) -> str:
    values: dict[str, object] = {"name": sheet.name}
    if sheet.kind:
        values["kind"] = sheet.kind
    if sheet.hidden:
        values["hidden"] = True
    tables: dict[str, dict[str, object]] = {
        "traits": {name: _level(level, vocabulary) for name, level in sheet.traits},
        "wounds": {},
        "roles": {},
    }
    lists: dict[str, object] = {}
    other: list[object] = []
    for keyword, sources in _grouped(sheet.items, vocabulary).items():
        items = [item for source in sources if (item := parse_item(source))]
        entries: list[object] = [_entry(item) for item in items] if keyword in _LISTS else [None]
        value = _single(items[0], vocabulary) if len(sources) == len(items) == 1 else None
        key = keyword.replace(" ", "_")
        if keyword == "totem" and len(sources) == 1 and entries and entries[0] is not None:
            values[key] = entries[0]
        elif len(entries) == len(sources) and None not in entries:
            lists[_LISTS[keyword]] = _array(entries, sum(map(len, sources)))
        elif value is None:
            other += sources
        elif keyword in WOUNDS:
            tables["wounds"][key] = value
        elif keyword.startswith("role "):
            tables["roles"][keyword.removeprefix("role ")] = value
        else:
            values[key] = value
    if other:
        lists["other"] = _array(other, _LINE_WIDTH + 1)
    filled: list[dict[str, object]] = [
        {key: table} for key, table in tables.items() if table or key == "traits"
    ]
    return "\n".join(tomlkit.dumps(part) for part in (values, lists, *filled) if part)


def _grouped(sources: tuple[str, ...], vocabulary: Vocabulary) -> dict[str, list[str]]:
    """Guns stay among the weapons, because the first of either starts in hand."""
    groups: dict[str, list[str]] = defaultdict(list)
    for source in sources:
        item = parse_item(source)
        keyword = item.keyword if item else source
        first = keyword.partition(" ")[0]
        if first in (*_LISTS, "gun") and keyword not in vocabulary.keywords:
            keyword = "weapon" if first == "gun" else first
        groups[keyword].append(source)
    return groups


def _level(level: int, vocabulary: Vocabulary) -> str | int:
    name = vocabulary.level_name(level)
    return name if vocabulary.named_level(name) == level else level


def _entry(item: Item) -> object:
    """An item as an entry of its list, or None if that would not read back the same."""
    if not item.text or not item.text.strip():
        return None
    number = item.number or ""
    if item.keyword in ARMS:
        if (bonus := integer(number)) is None or number != f"{bonus:+}":
            return None
        return _inline(name=item.text, bonus=bonus, **({"gun": True} if item.keyword == "gun" else {}))
    if item.keyword == "item" and (count := integer(number[1:])) and number == f"x{count}":
        return _inline(name=item.text, count=count)
    return item.text if item.keyword in _LISTS and not number else None


def _single(item: Item, vocabulary: Vocabulary) -> str | int | None:
    """An item as the value of its own key, or None if that would not read back the same."""
    number = integer(item.number or "")
    if item.keyword in NUMBERS:
        if item.text is not None or number is None:
            return None
        return (
            number
            if item.number == (f"{number:+}" if item.keyword in MODIFIERS else str(abs(number)))
            else None
        )
    text = item.text if item.text and item.text.strip() and not item.number else None
    if item.keyword == "wield" or item.keyword in (f"role {role}" for role in ROLES):
        return text
    if vocabulary.keyword(item.keyword) != item.keyword or meaning(item.keyword) not in (None, "detail"):
        return None
    if item.text is None and number is not None:
        # TOML forgets the plus of a number, so a bonus is written as text.
        return number if item.number == str(number) else item.number if item.number == f"{number:+}" else None
    plain = text and len(text) <= MAX_NAME and integer(text) is None and vocabulary.named_level(text) is None
    return text if plain else None


def _inline(**fields: object) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(fields)
    return table


def _array(entries: list[object], width: int) -> Array:
    array = tomlkit.array()
    array.extend(entries)
    tables = sum(isinstance(entry, InlineTable) for entry in entries)
    return array.multiline(width > _LINE_WIDTH or tables > 1)
