"""Our own TOML, as it is written and as people then edit it."""

from collections.abc import Iterator

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold
from fudgetui.sheets.documents import Keyed, parse_toml, shown, whole_number
from fudgetui.sheets.draft import SheetDraft
from fudgetui.sheets.fields import read_field, read_traits
from fudgetui.sheets.gear import read_gear
from fudgetui.sheets.items import ARMS, NUMBERS, ROLES, TALLIES, parse_item
from fudgetui.sheets.labels import LISTS, kind_of, meaning
from fudgetui.sheets.report import Remarks, check_count
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary


def read_toml(text: str, vocabulary: Vocabulary, report: Remarks) -> list[Sheet]:
    sheets: list[Sheet] = []
    for prefix, table, kind in _characters(parse_toml(text), report):
        key = _name_key(table) or ""
        check_count(len(sheets) + 1, prefix + key)
        draft = SheetDraft(shown(table.pop(key)), prefix + key, vocabulary, report, kind)
        for key, value in table.items():
            _read_key(draft, _path(prefix, key), key, value)
        sheets.append(draft.finish())
    if not sheets:
        raise Malformed('This TOML names no character. Put name = "…" on its first line, above any [table].')
    return sheets


def _path(prefix: str, key: str) -> str:
    return prefix + clean(key[:60])


def _name_key(table: Keyed) -> str | None:
    return next((key for key in table if meaning(key) == "name" and isinstance(table[key], str)), None)


def _characters(document: Keyed, report: Remarks) -> Iterator[tuple[str, Keyed, str | None]]:
    """The document itself, or else its tables, such as each `[[character]]` or `[[npc]]`."""
    if _name_key(document):
        yield "", document, None
        return
    for key, value in document.items():
        # Weapons have names too, so a sheet that lost its own must not become a list of them.
        if meaning(key) not in (None, "name", "detail"):
            report.skip(_path("", key), shown(value), "is not part of any character")
            continue
        for path, entry in _listed(_path("", key), value):
            if isinstance(entry, dict) and _name_key(entry):
                yield f"{path}.", entry, kind_of(key.removesuffix("s"))
            else:
                report.skip(path, shown(entry), "is not a character with a name")


def _listed(path: str, value: object) -> list[tuple[str, object]]:
    if isinstance(value, list):
        return [(f"{path}[{index}]", entry) for index, entry in enumerate(value)]
    return [(path, value)]


def _read_key(draft: SheetDraft, path: str, key: str, value: object) -> None:
    sense, word = meaning(key), fold(key[:40])
    if word == "other":
        _read_other(draft, path, value)
    elif word == "roles" and isinstance(value, dict):
        for role, trait in value.items():
            if fold(role) in ROLES and isinstance(trait, str):
                draft.add_named(_path(f"{path}.", role), f"role {fold(role)}", trait)
            else:
                draft.report.skip(_path(f"{path}.", role), shown(trait), "is not a trait for a known role")
    elif sense == "wounds" and isinstance(value, dict):
        for wound, count in value.items():
            _read_plain(draft, _path(f"{path}.", wound), wound, count, known=meaning(wound) in NUMBERS)
    elif sense == "traits":
        _read_traits(draft, path, value)
    elif word == "power" and draft.vocabulary.level(shown(value)) is not None:
        _read_plain(draft, path, key, value)
    elif sense and sense in (*LISTS, "note", "wield"):
        if isinstance(value, dict) and "name" not in map(fold, value):
            field = "count" if sense == "item" else "bonus"
            value = [{"name": name, field: number} for name, number in value.items()]
        for place, entry in _listed(path, value):
            _read_entry(draft, place, sense, entry)
    else:
        _read_plain(draft, path, key, value)


def _read_plain(draft: SheetDraft, path: str, key: str, value: object, *, known: bool = True) -> None:
    keyword = draft.vocabulary.keyword(key)
    if not known or isinstance(value, list | dict):
        draft.report.skip(path, shown(value))
    elif keyword and isinstance(value, str) and value.strip() and draft.vocabulary.named_level(value) is None:
        draft.set_keyword(path, keyword, value)
    else:
        read_field(draft, path, key.replace("_", " "), shown(value))


def _read_traits(draft: SheetDraft, path: str, value: object) -> None:
    if not isinstance(value, dict):
        for place, entry in _listed(path, value):
            if isinstance(entry, str):
                read_traits(draft, place, entry, skills=True)
            elif isinstance(entry, dict) and entry.keys() == {"name", "level"}:
                _read_traits(draft, place, {shown(entry["name"]): entry["level"]})
            else:
                draft.report.skip(place, shown(entry))
        return
    for name, given in value.items():
        place = _path(f"{path}.", name)
        level = draft.vocabulary.named_level(given) if isinstance(given, str) else None
        if level is None and meaning(name) not in TALLIES:
            level = whole_number(given)
        if level is not None:
            draft.add_trait(place, name, level)
        elif isinstance(given, dict):
            _read_traits(draft, place, given)
        # A key added at the end of the file lands in the last table.
        elif meaning(name) and isinstance(given, list):
            _read_key(draft, place, name, given)
        elif shown(given).strip():
            _read_plain(draft, place, name, given)
        else:
            draft.report.skip(place, name, "does not give a level")


def _read_entry(draft: SheetDraft, place: str, keyword: str, entry: object) -> None:
    fields = {fold(key): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    name = fields.pop("name", entry)
    if not isinstance(name, str):
        draft.report.skip(place, shown(entry), "has no name in quotes")
        return
    if keyword == "note":
        draft.add_note(place, name)
    elif keyword in ARMS and (bonus := whole_number(fields.get("bonus"))) is not None:
        del fields["bonus"]
        if keyword == "weapon" and isinstance(fields.get("gun"), bool) and fields.pop("gun"):
            keyword = "gun"
        draft.add_gear(place, keyword, name, bonus)
    elif keyword in ARMS:
        read_gear(draft, place, keyword, clean(name))
    elif keyword == "item" and (count := whole_number(fields.get("count"))) and count > 0:
        del fields["count"]
        draft.add_named(place, keyword, name, f"x{count}")
    else:
        draft.add_named(place, keyword, name)
    for key, value in fields.items():
        draft.report.skip(_path(f"{place}.", key), shown(value))


def _read_other(draft: SheetDraft, path: str, value: object) -> None:
    """Items of the trait-list language that have no key of their own."""
    for place, entry in _listed(path, value):
        if isinstance(entry, str) and (item := parse_item(clean(entry))):
            draft.add(place, item)
        else:
            draft.report.skip(place, shown(entry), "is not an item of a trait list")
