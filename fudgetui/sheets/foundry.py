"""Actors exported from Foundry VTT's Fudge system, in every shape it has had."""

import re
from collections.abc import Generator, Iterator

from fudge_rules.core.levels import SUPERB
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import quoted
from fudgetui.sheets.documents import Keyed, parse_json, shown, whole_number
from fudgetui.sheets.draft import excerpt
from fudgetui.sheets.gear import as_gun
from fudgetui.sheets.labels import kind_of, meaning
from fudgetui.sheets.markup import SECRET, without_html
from fudgetui.sheets.sheet import WOUNDS, Block, SheetEntry, cell, given, stray
from fudgetui.sheets.vocabulary import Vocabulary

_SYSTEMS = ("fudge", "fudge-rpg")
_ROLES = {"muscleweapon": "role strength", "damagecap": "role capacity"}
# Foundry's wound boxes unless they are changed, and then this app's.
_USUAL_BOXES = dict(zip(WOUNDS, ((3,), (2, 1), (1,), (1,), (1,)), strict=True))
# Foundry's own bookkeeping, which says nothing about the character.
_BOOKKEEPING = (
    "img", "prototypetoken", "token", "folder", "sort", "ownership", "permission", "flags",
    "unspent", "fivepoint", "group", "group2", "groups",
)  # fmt: skip
# `@UUID[Actor.abc]{Baron Voss}` is shown as its label.
_LINK = re.compile(r"@\w++\[([^\[\]]*+)\](?:\{([^{}]*+)\})?")


def foundry_blocks(text: str, vocabulary: Vocabulary) -> Iterator[Block]:
    """An export holds one actor; macros and packs give lists of them, bare or under a key."""
    values = parse_json(text)
    pending = [(f"[{index}]" if len(values) > 1 else "", value) for index, value in enumerate(values)][::-1]
    while pending:
        path, value = pending.pop()
        table = _table(value)
        if isinstance(table.get("items"), list) or "wounds" in _system(dict(table)):
            yield from _actor(f"{path}." if path else "", table, vocabulary)
        elif isinstance(value, list) and value:
            pending += [(f"{path}[{index}]", entry) for index, entry in enumerate(value)][::-1]
        elif "name" not in table and any(isinstance(entry, list | dict) for entry in table.values()):
            pending += [(f"{path}.{key[:40]}".lstrip("."), entry) for key, entry in table.items()][::-1]
        else:
            yield stray(path[:100] or "The top level", shown(value), "is not a Foundry actor")


def _table(value: object) -> Keyed:
    return {key.strip().lower(): entry for key, entry in value.items()} if isinstance(value, dict) else {}


def _system(document: Keyed) -> Keyed:
    """Takes out the game's own data, which Foundry called `data` up to version 9."""
    return _table(document.pop("system" if "system" in document else "data", None))


def _check_system(name: str, actor: Keyed) -> None:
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
        f"{excerpt(name)} is an actor of {origin}, whose numbers mean something else than Fudge's. "
        "Export it from a Fudge world, or write its traits as text."
    )


def _actor(prefix: str, actor: Keyed, vocabulary: Vocabulary) -> Iterator[Block]:
    name, kind = shown(actor.pop("name", None) or "").strip(), kind_of(shown(actor.pop("type", "")))
    _check_system(name, actor)
    yield Block(
        "title", f"{prefix}name", name, quoted(name), given=(SheetEntry("kind", kind),) if kind else ()
    )
    system, path = _system(actor), f"{prefix}system"
    for place, item in _entries(f"{prefix}items", actor.pop("items", None)):
        yield from (
            _item(place, _table(item), vocabulary) if isinstance(item, dict) else [stray(place, shown(item))]
        )
    for key, keyword in (("fp", "fudge points"), ("ep", "ep")):
        if (points := (yield from _number(path, system, key))) is not None:
            yield given(f"{path}.{key}", SheetEntry(keyword, number=points))
    if isinstance(system.get("wounds"), dict):
        yield from _wounds(f"{path}.wounds", _table(system.pop("wounds")))
    for key, value in list(system.items()):
        if key in ("notes", "description", "biography") and isinstance(value, str):
            yield from _notes(f"{path}.{key}", shown(system.pop(key)))
        elif vocabulary.keyword(key) and value and isinstance(value, str | int | float):
            yield cell(f"{path}.{key}", key, shown(system.pop(key)))
    yield from _rest(f"{path}.", system)
    yield from _rest(prefix, actor)


def _notes(path: str, source: str) -> Iterator[Block]:
    for _, line in without_html(source, marking=False):
        if text := _LINK.sub(lambda link: link[2] or link[1] * ("." not in link[1]), line).strip(
            f"{SECRET} \t"
        ):
            yield given(path, SheetEntry("secret" if line.startswith(SECRET) else "note", text))


def _wounds(path: str, wounds: Keyed) -> Iterator[Block]:
    for key, value in list(wounds.items()):
        if (wound := meaning(key) or "") not in WOUNDS:
            continue
        place, boxes = f"{path}.{key}", None
        if isinstance(value, dict):
            track = _table(wounds.pop(key))
            marked, boxes = (
                (yield from _number(place, track, "value")),
                (yield from _number(place, track, "max")),
            )
            yield from _rest(f"{place}.", track)
        else:
            marked = yield from _number(path, wounds, key)
        if marked:
            yield given(place, SheetEntry(wound, number=marked))
        if boxes and boxes not in _USUAL_BOXES[wound]:
            remark = f"Foundry has {boxes} {wound.title()} boxes for this actor; here a house rule sets that"
            yield Block("given", f"{place}.max", str(boxes), remark=remark)
    yield from _rest(f"{path}.", wounds)


def _item(path: str, item: Keyed, vocabulary: Vocabulary) -> Iterator[Block]:
    name, kind = shown(item.pop("name", None) or "").strip(), fold(shown(item.pop("type", ""))[:40])
    system = _system(item)
    # It is the rulebook's text on the skill or gift, and not about the character.
    system.pop("description", None)
    if kind == "attributeset":
        names = {}
        for place, value in _entries(f"{path}.system.attributes", system.pop("attributes", None)):
            attribute = _table(value)
            name = shown(attribute.pop("name", None) or "").strip()
            names[fold(name)] = name
            yield _trait(place, name, attribute.pop("level", None), vocabulary, SheetEntry("attribute", name))
            yield from _rest(f"{place}.", attribute)
        for key, role in _ROLES.items():
            if trait := names.get(fold(shown(system.get(key, "")))):
                yield given(f"{path}.system.{key}", SheetEntry(role, trait))
                del system[key]
    elif kind == "skill":
        yield _trait(f"{path}.system.level", name, system.pop("level", None), vocabulary)
    elif kind in ("gift", "fault", "power"):
        yield given(path, SheetEntry(kind, name))
    elif kind == "equipment":
        yield from _equipment(path, name, system)
    else:
        # A ladder only names the levels, and the numbers stand without it.
        yield from [stray(path, name, f"is of the unknown type {excerpt(kind)}")] * (kind != "traitladder")
        return
    yield from _rest(f"{path}.system.", system)
    yield from _rest(f"{path}.", item)


def _equipment(path: str, name: str, system: Keyed) -> Iterator[Block]:
    """Foundry adds attributes to these factors itself, so they need no converting."""
    odf = yield from _number(f"{path}.system", system, "odf")
    ddf = yield from _number(f"{path}.system", system, "ddf")
    count = max((yield from _number(f"{path}.system", system, "quantity")) or 1, 1)
    if odf:
        weapon, remark = as_gun(SheetEntry("weapon", name, odf, count))
        yield given(path, weapon, remark=remark)
    if ddf:
        yield given(path, SheetEntry("armor", name, ddf, 1 if odf else count))
    if not odf and not ddf:
        yield given(path, SheetEntry("item", name, count=count))


def _trait(path: str, name: str, value: object, vocabulary: Vocabulary, *more: SheetEntry) -> Block:
    level = vocabulary.level(shown(value))
    if level is None:
        return stray(path, f"{name}: {shown(value)}", "does not give a level")
    remark = (
        f"{excerpt(name)} is {level:+}, read as {vocabulary.level_name(level)}. Foundry’s ladder may differ"
    )
    return given(path, SheetEntry("trait", name, level), *more, remark=remark * (level > SUPERB))


def _entries(path: str, value: object) -> Iterator[tuple[str, object]]:
    # Foundry's forms turn a list into an object keyed by index.
    if isinstance(value, dict) and all(key.isdigit() for key in value):
        value = list(value.values())
    for index, entry in enumerate(value if isinstance(value, list) else [value] if value else []):
        yield f"{path}[{index}]", entry


def _number(path: str, table: Keyed, key: str) -> Generator[Block, None, int | None]:
    value = table.pop(key, None)
    number = whole_number(value)
    if number is None and value not in (None, ""):
        yield stray(f"{path}.{key}", shown(value), "is not a whole number")
    return number


def _rest(prefix: str, table: Keyed) -> Iterator[Block]:
    for key, value in table.items():
        filled = any(value.values()) if isinstance(value, dict) else value
        if filled and key not in _BOOKKEEPING and not key.startswith("_"):
            yield stray(prefix + key[:40], shown(value), "has no place on a sheet here")
