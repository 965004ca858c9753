"""Our own TOML, as it is written and as people then edit it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.traits import DIFFICULTIES
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold
from fudgetui.language.marks import says_only_secret
from fudgetui.sheets.documents import Keyed, members, shown, take_number
from fudgetui.sheets.labels import NOTES, RATED, kind_of, meaning
from fudgetui.sheets.marking_cells import is_a_flag, marks_its_entry
from fudgetui.sheets.phrases import first_trait
from fudgetui.sheets.secret_marks import SECRET_PREFIX
from fudgetui.sheets.sheet import ARMS, LISTS, ROLES, TALLIES, Block, SheetEntry, cell, given, stray, title
from fudgetui.sheets.vocabulary import Vocabulary

_KEYWORD_AND_VALUE = re.compile(r'([^"“”]{1,200}?) (["“+\-−0-9].*|\S+)')


def toml_blocks(document: Keyed, vocabulary: Vocabulary) -> Iterator[Block]:
    """The document is a character, or else its tables are, such as each `[[character]]` or `[[npc]]`."""
    top: Keyed = {"": document} if _name_key(document) else document
    tables = [(key, *each) for key, value in top.items() for each in members(key[:60], value)]
    # Weapons have names too, so a sheet that lost its own must not become a list of them.
    if not any(_name_key(table) and meaning(key) not in LISTS for key, _, table in tables):
        raise Malformed('This TOML names no character. Put name = "…" on its first line, above any [table].')
    for key, path, table in tables:
        if not isinstance(table, dict) or not (name := _name_key(table)) or meaning(key) in LISTS:
            yield stray(path, shown(table), "is not a character with a name")
            continue
        kind = None if "kind" in map(meaning, table) else kind_of(key.removesuffix("s"))
        yield title(f"{path}.{name}".lstrip("."), table.pop(name), kind)
        for inner, value in table.items():
            yield from _key(f"{path}.{inner[:60]}".lstrip("."), inner, value, vocabulary)


def _name_key(table: object) -> str:
    fields = table.items() if isinstance(table, dict) else ()
    return next((key for key, value in fields if meaning(key) == "name" and isinstance(value, str)), "")


def _key(path: str, key: str, value: object, vocabulary: Vocabulary) -> Iterator[Block]:
    sense, word = meaning(key), fold(key[:40])
    if word == "other":
        for place, entry in members(path, value):
            item = _KEYWORD_AND_VALUE.fullmatch(clean(entry)) if isinstance(entry, str) else None
            yield given(place, SheetEntry(item[1], written=item[2])) if item else stray(place, shown(entry))
    elif says_only_secret(word) and isinstance(value, dict) and path.count(".") < 10:
        for part, inner in value.items():
            blocks = _key(f"{path}.{part[:60]}", part, inner, vocabulary)
            yield from (replace(block, secret=True) for block in blocks)
    elif says_only_secret(word) and isinstance(value, list):
        yield from (given(place, SheetEntry("secret", shown(each))) for place, each in members(path, value))
    elif (prefix := SECRET_PREFIX.match(word)) and meaning(key[prefix.end() :]) in (*LISTS, *RATED):
        blocks = _key(path, key[prefix.end() :], value, vocabulary)
        yield from (replace(block, secret=True) for block in blocks)
    elif (word == "roles" or sense == "wounds") and isinstance(value, dict):
        for part, inner in value.items():
            place, role = f"{path}.{part[:60]}", f"role {fold(part)}"
            if role in ROLES and isinstance(inner, str):
                yield given(place, SheetEntry(role, inner))
            else:
                yield _plain(place, part, inner) if meaning(part) in TALLIES else stray(place, shown(inner))
    elif (mark := word.replace("_", " ").removesuffix("s")) in DIFFICULTIES and not isinstance(value, dict):
        yield from (block for place, entry in members(path, value) for block in _entry(place, mark, entry))
    elif sense in RATED:
        for place, entry in members(path, value):
            yield from _traits(place, entry, vocabulary, sense == "attributes")
    elif sense in (*LISTS, *NOTES, "wield") and (word != "power" or vocabulary.level(shown(value)) is None):
        if isinstance(value, dict) and "name" not in map(fold, value):
            value = [{"name": name, "count" if sense == "item" else "bonus": n} for name, n in value.items()]
        for place, entry in members(path, value):
            yield from _entry(place, sense, entry)
    else:
        yield _plain(path, key, value)


def _plain(path: str, key: str, value: object) -> Block:
    odd = isinstance(value, list | dict) or value == ""
    field = cell(path, key.replace("_", " "), shown(value))
    return stray(path, field.text.rstrip(": ")) if odd else field


def _traits(path: str, value: object, vocabulary: Vocabulary, attributes: bool) -> Iterator[Block]:
    if not isinstance(value, dict):
        bare = attributes and isinstance(value, str) and not first_trait(value, vocabulary)
        label = "Attributes" if attributes else "Skills"
        yield given(path, SheetEntry("attribute", shown(value))) if bare else _plain(path, label, value)
        return
    if flags := [key for key, flag in value.items() if isinstance(flag, bool) and is_a_flag(key)]:
        rest = {key: inner for key, inner in value.items() if key not in flags}
        rest = {path.rpartition(".")[2]: rest["level"]} if rest.keys() == {"level"} else rest
        secret = any(marks_its_entry(key, shown(value[key])) for key in flags)
        yield from (replace(each, secret=secret) for each in _traits(path, rest, vocabulary, attributes))
        return
    table = {shown(value["name"]): value["level"]} if value.keys() == {"name", "level"} else value
    for name, inner in list(table.items()):
        place, level = f"{path}.{name[:60]}", vocabulary.named_level(shown(inner))
        level = take_number(table, name) if level is None and meaning(name) not in TALLIES else level
        if level is not None:
            mark = [SheetEntry("attribute", name)] if attributes else []
            yield given(place, SheetEntry("trait", name, level), *mark)
        elif isinstance(inner, dict) and place.count(".") < 10:
            blocks = _traits(place, inner, vocabulary, attributes or meaning(name) == "attributes")
            yield from (replace(block, secret=block.secret or says_only_secret(name)) for block in blocks)
        else:
            # A key added at the end of the file lands in the last table.
            listed = isinstance(inner, list)
            yield from _key(place, name, inner, vocabulary) if listed else [_plain(place, name, inner)]


def _entry(place: str, keyword: str, entry: object) -> Iterator[Block]:
    fields = {fold(key): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    if not isinstance(name := fields.pop("name", entry), str):
        yield stray(place, shown(entry), "has no name in quotes")
        return
    count = take_number(fields, "count") if keyword in (*ARMS, "item") else None
    bonus = take_number(fields, "bonus") if keyword in ARMS else None
    gun = keyword == "weapon" and isinstance(fields.get("gun"), bool) and fields.pop("gun")
    secret = any(marks_its_entry(key, shown(value)) for key, value in fields.items())
    fields = {key: value for key, value in fields.items() if not (is_a_flag(key) and isinstance(value, bool))}
    if keyword in ARMS and bonus is None:
        block = cell(place, keyword, name)
    else:
        block = given(
            place, SheetEntry("gun" if gun else keyword, name, bonus, 1 if count is None else count)
        )
    yield replace(block, secret=secret)
    yield from (stray(f"{place}.{key[:60]}", shown(value)) for key, value in fields.items())
