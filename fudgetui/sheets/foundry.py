"""Actors exported from Foundry VTT's Fudge system, in every shape it has had."""

from collections.abc import Iterator

from fudge_rules.core.levels import SUPERB
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold
from fudgetui.sheets.documents import Keyed, parse_json, shown, whole_number
from fudgetui.sheets.draft import SheetDraft
from fudgetui.sheets.items import WOUNDS
from fudgetui.sheets.labels import kind_of, meaning
from fudgetui.sheets.markup import html_paragraphs
from fudgetui.sheets.report import Remarks, check_count, excerpt
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary

_SYSTEMS = ("fudge", "fudge-rpg")
_ROLES = {"muscleweapon": "strength", "damagecap": "capacity"}
_DEFAULT_BOXES = dict(zip(WOUNDS, (3, 1, 1, 1, 1), strict=True))
# Foundry's own bookkeeping, which says nothing about the character.
_HOUSEKEEPING = ("img", "prototypetoken", "token", "folder", "sort", "ownership", "permission", "flags")
# What a Five-Point Fudge actor holds before anything is chosen.
_UNUSED_FIVE_POINT = {"unspent": 5}


def read_foundry(text: str, vocabulary: Vocabulary, report: Remarks) -> list[Sheet]:
    actors = list(_actors(parse_json(text), report))
    check_count(len(actors), "Actors")
    sheets = []
    for path, actor in actors:
        prefix = f"{path}." if len(actors) > 1 else ""
        draft = SheetDraft(shown(actor.pop("name", None) or "").strip(), f"{prefix}name", vocabulary, report)
        _check_system(draft, actor)
        _read_actor(draft, prefix, actor)
        sheets.append(draft.finish())
    return sheets


def _actors(values: list[object], report: Remarks) -> Iterator[tuple[str, Keyed]]:
    """An export holds one actor; macros and packs give lists of them, bare or under a key."""
    pending = [(f"[{index}]" if len(values) > 1 else "", value) for index, value in enumerate(values)][::-1]
    while pending:
        path, value = pending.pop()
        table = _table(value)
        if isinstance(table.get("items"), list) or "wounds" in _system(dict(table)):
            yield path, table
        elif isinstance(value, list) and value:
            pending += [(f"{path}[{index}]", entry) for index, entry in enumerate(value)][::-1]
        elif "name" not in table and any(isinstance(entry, list | dict) for entry in table.values()):
            keyed = [(f"{path}.{clean(key[:40])}".lstrip("."), entry) for key, entry in table.items()]
            pending += keyed[::-1]
        else:
            report.skip(path or "The top level", shown(value), "is not a Foundry actor")


def _table(value: object) -> Keyed:
    return {key.strip().lower(): entry for key, entry in value.items()} if isinstance(value, dict) else {}


def _system(document: Keyed) -> Keyed:
    """Takes out the game's own data, which Foundry called `data` up to version 9."""
    return _table(document.pop("system" if "system" in document else "data", None))


def _check_system(draft: SheetDraft, actor: Keyed) -> None:
    stats = _table(actor.get("_stats"))
    sources = (_table(stats.get("exportsource")), _table(_table(actor.get("flags")).get("exportsource")))
    names = (stats.get("systemid"), sources[0].get("systemid"), sources[1].get("system"))
    system = next((shown(name) for name in names if name), None)
    if system is None:
        items = actor.get("items")
        types = [_table(item).get("type") for item in items] if isinstance(items, list) else []
        if "attributeset" in types or {"fp", "wounds"} <= _system(dict(actor)).keys():
            return
    elif fold(system) in _SYSTEMS:
        return
    origin = f"the game system {excerpt(system)}" if system else "some other game system"
    raise Malformed(
        f"{excerpt(draft.name)} is an actor of {origin}, whose numbers mean something else than Fudge's. "
        "Export it from a Fudge world, or write its traits as text."
    )


def _read_actor(draft: SheetDraft, prefix: str, actor: Keyed) -> None:
    draft.kind = kind_of(shown(actor.pop("type", "")))
    system = _system(actor)
    for path, item in _entries(draft, f"{prefix}items", actor.pop("items", None)):
        _read_item(draft, path, item)
    for key in ("fp", "ep"):
        if (points := _take_number(draft, f"{prefix}system", system, key)) is not None:
            draft.set_number(f"{prefix}system.{key}", "fudge points" if key == "fp" else key, points)
    if isinstance(system.get("wounds"), dict):
        _read_wounds(draft, f"{prefix}system.wounds", _table(system.pop("wounds")))
    _take_notes(draft, f"{prefix}system", system, "")
    if _without_blanks(system.get("fivepoint")) == _UNUSED_FIVE_POINT:
        del system["fivepoint"]
    for key, value in list(system.items()):
        if (keyword := draft.vocabulary.keyword(key)) and value and isinstance(value, str | int | float):
            number = whole_number(system.pop(key))
            draft.set_keyword(f"{prefix}system.{key}", keyword, shown(value if number is None else number))
    _skip_rest(draft, f"{prefix}system.", system)
    _skip_rest(draft, prefix, actor)


def _read_wounds(draft: SheetDraft, path: str, wounds: Keyed) -> None:
    for key, value in list(wounds.items()):
        if (wound := meaning(key) or "") not in WOUNDS:
            continue
        if isinstance(value, dict):
            track = _table(wounds.pop(key))
            marked, boxes = (_take_number(draft, f"{path}.{key}", track, part) for part in ("value", "max"))
            _skip_rest(draft, f"{path}.{key}.", track)
        else:
            marked, boxes = _take_number(draft, path, wounds, key), None
        if marked:
            draft.set_number(f"{path}.{key}", wound, marked)
        if boxes and boxes != _DEFAULT_BOXES[wound]:
            draft.report.warn(
                f"{path}.{key}.max",
                f"{draft.name} has {boxes} for {wound.title()} boxes in Foundry; here a house rule sets that",
            )
    _skip_rest(draft, f"{path}.", wounds)


def _read_item(draft: SheetDraft, path: str, item: Keyed) -> None:
    name, kind = shown(item.pop("name", None) or "").strip(), fold(shown(item.pop("type", ""))[:40])
    system = _system(item)
    if kind == "attributeset":
        for place, attribute in _entries(draft, f"{path}.system.attributes", system.pop("attributes", None)):
            _add_trait(draft, place, shown(attribute.pop("name", None) or ""), attribute.pop("level", None))
            _skip_rest(draft, f"{place}.", attribute)
        for key, role in _ROLES.items():
            trait = shown(system.get(key, "")).strip()
            if fold(trait) in draft.traits:
                draft.add_named(f"{path}.system.{key}", f"role {role}", draft.traits[fold(trait)][0])
                del system[key]
    elif kind == "skill":
        _add_trait(draft, f"{path}.system.level", name, system.pop("level", None))
        # Groups only sort the skill list in Foundry.
        system = {key: value for key, value in system.items() if key not in ("group", "groups")}
    elif kind in ("gift", "fault", "power"):
        draft.add_named(path, kind, name)
    elif kind == "equipment":
        _read_equipment(draft, path, name, system)
    else:
        draft.report.skip(path, name, f"is of the unknown type {excerpt(kind)}")
        return
    _take_notes(draft, f"{path}.system", system, f"{name}: ")
    _skip_rest(draft, f"{path}.system.", system)
    _skip_rest(draft, f"{path}.", item)


def _read_equipment(draft: SheetDraft, path: str, name: str, system: Keyed) -> None:
    """Foundry adds attributes to these factors itself, so they need no converting."""
    odf, ddf, count = (
        _take_number(draft, f"{path}.system", system, key) for key in ("odf", "ddf", "quantity")
    )
    if odf:
        draft.add_weapon(path, name, odf)
    if ddf:
        draft.add_gear(path, "armor", name, ddf)
    if count and count > 1:
        draft.add_named(path, "item", name, f"x{count}")
    elif not odf and not ddf:
        draft.add_named(path, "item", name)


def _add_trait(draft: SheetDraft, path: str, name: str, value: object) -> None:
    level = draft.vocabulary.level(shown(value))
    if level is None:
        draft.report.skip(path, f"{name}: {shown(value)}", "does not give a level")
        return
    draft.add_trait(path, name.strip(), level)
    if level > SUPERB:
        draft.report.warn(
            path,
            f"{excerpt(name)} is {level:+}, read as {draft.vocabulary.level_name(level)}. "
            "Foundry does not export its ladder, so check it",
        )


def _entries(draft: SheetDraft, path: str, value: object) -> Iterator[tuple[str, Keyed]]:
    # Foundry's forms turn a list into an object keyed by index.
    if isinstance(value, dict) and all(key.isdigit() for key in value):
        value = list(value.values())
    for index, entry in enumerate(value if isinstance(value, list) else [value] if value else []):
        if isinstance(entry, dict):
            yield f"{path}[{index}]", _table(entry)
        else:
            draft.report.skip(f"{path}[{index}]", shown(entry))


def _take_number(draft: SheetDraft, path: str, table: Keyed, key: str) -> int | None:
    value = table.pop(key, None)
    number = whole_number(value)
    if number is None and value not in (None, ""):
        draft.report.skip(f"{path}.{key}", shown(value), "is not a whole number")
    return number


def _take_notes(draft: SheetDraft, path: str, table: Keyed, lead: str) -> None:
    for key in ("notes", "description", "biography"):
        if isinstance(source := table.get(key), str):
            del table[key]
            for paragraph in html_paragraphs(source):
                draft.add_note(f"{path}.{key}", lead + paragraph)


def _without_blanks(value: object) -> object:
    if isinstance(value, dict):
        return {key: kept for key, entry in value.items() if (kept := _without_blanks(entry))}
    return value


def _skip_rest(draft: SheetDraft, prefix: str, table: Keyed) -> None:
    for key, value in table.items():
        if key not in _HOUSEKEEPING and not key.startswith("_") and (kept := _without_blanks(value)):
            draft.report.skip(prefix + clean(key[:40]), shown(kept), "has no place on a sheet here")
