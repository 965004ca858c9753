"""Our own TOML, as it is written and as people then edit it."""

import re
from collections.abc import Iterator

from fudge_rules.core.traits import DIFFICULTIES
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold
from fudge_rules.engine.words import quoted
from fudgetui.sheets.documents import Keyed, parse_toml, shown, whole_number
from fudgetui.sheets.labels import kind_of, meaning
from fudgetui.sheets.phrases import first_trait
from fudgetui.sheets.sheet import ARMS, LISTS, ROLES, TALLIES, WOUNDS, Block, SheetEntry, cell, given, stray
from fudgetui.sheets.vocabulary import Vocabulary

_KEYWORD_AND_VALUE = re.compile(r'([^"“”]{1,200}?) (["“+\-−0-9].*|\S+)')


def toml_blocks(text: str, vocabulary: Vocabulary) -> Iterator[Block]:
    """The document is a character, or else its tables are, such as each `[[character]]` or `[[npc]]`."""
    document = parse_toml(text)
    if _name_key(document):
        yield from _character("", document, None, vocabulary)
        return
    found = False
    for key, value in document.items():
        for path, entry in _listed(key[:60], value):
            # Weapons have names too, so a sheet that lost its own must not become a list of them.
            if isinstance(entry, dict) and _name_key(entry) and meaning(key) in (None, "name", "detail"):
                yield from _character(f"{path}.", entry, kind_of(key.removesuffix("s")), vocabulary)
                found = True
            else:
                yield stray(path, shown(entry), "is not a character with a name")
    if not found:
        raise Malformed('This TOML names no character. Put name = "…" on its first line, above any [table].')


def _name_key(table: Keyed) -> str:
    return next((key for key in table if meaning(key) == "name" and isinstance(table[key], str)), "")


def _listed(path: str, value: object) -> list[tuple[str, object]]:
    if isinstance(value, list):
        return [(f"{path}[{index}]", entry) for index, entry in enumerate(value)]
    return [(path, value)]


def _character(prefix: str, table: Keyed, kind: str | None, vocabulary: Vocabulary) -> Iterator[Block]:
    name = shown(table.pop(key := _name_key(table)))
    kinds = [SheetEntry("kind", kind)] if kind and "kind" not in map(meaning, table) else []
    yield Block("title", prefix + key, name, quoted(name), given=tuple(kinds))
    for key, value in table.items():
        yield from _key(prefix + key[:60], key, value, vocabulary)


def _key(path: str, key: str, value: object, vocabulary: Vocabulary) -> Iterator[Block]:
    sense, word = meaning(key), fold(key[:40])
    if word == "other":
        for place, entry in _listed(path, value):
            item = _KEYWORD_AND_VALUE.fullmatch(clean(entry)) if isinstance(entry, str) else None
            yield given(place, SheetEntry(item[1], written=item[2])) if item else stray(place, shown(entry))
    elif (word == "roles" or sense == "wounds") and isinstance(value, dict):
        for part, inner in value.items():
            place = f"{path}.{part[:60]}"
            if f"role {fold(part)}" in ROLES and isinstance(inner, str):
                yield given(place, SheetEntry(f"role {fold(part)}", inner))
            else:
                yield (
                    _plain(place, part, inner)
                    if meaning(part) in (*WOUNDS, *TALLIES)
                    else stray(place, shown(inner))
                )
    elif (mark := word.replace("_", " ").removesuffix("s")) in DIFFICULTIES and not isinstance(value, dict):
        for place, entry in _listed(path, value):
            yield from _entry(place, mark, entry)
    elif sense in ("attributes", "traits"):
        yield from _traits(path, value, vocabulary, attributes=sense == "attributes")
    elif sense in (*LISTS, "note", "secret", "wield") and not (
        word == "power" and vocabulary.level(shown(value)) is not None
    ):
        if isinstance(value, dict) and "name" not in map(fold, value):
            field = "count" if sense == "item" else "bonus"
            value = [{"name": name, field: number} for name, number in value.items()]
        for place, entry in _listed(path, value):
            yield from _entry(place, sense or "", entry)
    else:
        yield _plain(path, key, value)


def _plain(path: str, key: str, value: object) -> Block:
    nested = isinstance(value, list | dict)
    return stray(path, shown(value)) if nested else cell(path, key.replace("_", " "), shown(value))


def _traits(path: str, value: object, vocabulary: Vocabulary, *, attributes: bool) -> Iterator[Block]:
    if not isinstance(value, dict):
        for place, entry in _listed(path, value):
            if isinstance(entry, dict) and entry.keys() == {"name", "level"}:
                yield from _traits(
                    place, {shown(entry["name"]): entry["level"]}, vocabulary, attributes=attributes
                )
            elif isinstance(entry, str) and attributes and not first_trait(entry, vocabulary):
                yield given(place, SheetEntry("attribute", entry))
            else:
                yield _plain(place, "Attributes" if attributes else "Skills", entry)
        return
    for name, inner in value.items():
        place = f"{path}.{name[:60]}"
        level = vocabulary.named_level(inner) if isinstance(inner, str) else None
        if level is None and meaning(name) not in TALLIES:
            level = whole_number(inner)
        if level is not None:
            yield given(
                place, SheetEntry("trait", name, level), *[SheetEntry("attribute", name)] * attributes
            )
        elif isinstance(inner, dict) and place.count(".") < 10:
            yield from _traits(
                place, inner, vocabulary, attributes=attributes or meaning(name) == "attributes"
            )
        # A key added at the end of the file lands in the last table.
        elif meaning(name) and isinstance(inner, list):
            yield from _key(place, name, inner, vocabulary)
        else:
            yield (
                _plain(place, name, inner)
                if shown(inner).strip()
                else stray(place, name, "does not give a level")
            )


def _entry(place: str, keyword: str, entry: object) -> Iterator[Block]:
    fields = {fold(key): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    name = fields.pop("name", entry)
    if not isinstance(name, str):
        yield stray(place, shown(entry), "has no name in quotes")
        return
    count, bonus = (whole_number(fields.get(key)) for key in ("count", "bonus"))
    if count is None or count < 1 or keyword not in (*ARMS, "item"):
        count = 1
    else:
        del fields["count"]
    if keyword in ARMS and bonus is not None:
        del fields["bonus"]
        gun = keyword == "weapon" and isinstance(fields.get("gun"), bool) and fields.pop("gun")
        yield given(place, SheetEntry("gun" if gun else keyword, name, bonus, count))
    else:
        yield (
            cell(place, keyword, name)
            if keyword in ARMS
            else given(place, SheetEntry(keyword, name, count=count))
        )
    yield from (stray(f"{place}.{key[:60]}", shown(value)) for key, value in fields.items())
