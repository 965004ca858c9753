"""Actors exported from Foundry VTT's Fudge system, in every shape it has had."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.levels import SUPERB
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudgetui.language.marks import has_mark
from fudgetui.sheets.documents import Keyed, members, shown, take_number
from fudgetui.sheets.draft import excerpt
from fudgetui.sheets.labels import kind_of, meaning
from fudgetui.sheets.marking_cells import marks_its_entry
from fudgetui.sheets.markup import SECRET, without_html
from fudgetui.sheets.secret_marks import says_it_is_kept
from fudgetui.sheets.sheet import WOUNDS, Block, SheetEntry, cell, given, stray, title
from fudgetui.sheets.vocabulary import Vocabulary

# Foundry's wound boxes unless they are changed, and then this app's.
_USUAL_BOXES = dict(zip(WOUNDS, ((3,), (2, 1), (1,), (1,), (1,)), strict=True))
# These say nothing about the character. An item's description is the rulebook's text on it.
_BOOKKEEPING = re.compile(
    r"_.*|img|\w*token|folder|sort|ownership|permission|flags|unspent|fivepoint|group[2s]?|description"
)
# `@UUID[Actor.abc]{Baron Voss}` is shown as its label.
_LINK = re.compile(r"@\w++\[([^\[\]]*+)\](?:\{([^{}]*+)\})?")


def foundry_blocks(value: object, vocabulary: Vocabulary, path: str = "") -> Iterator[Block]:
    """An export holds one actor; macros and packs give lists of them, bare or under a key."""
    table = _table(value)
    if isinstance(table.get("items"), list) or "wounds" in _parts(value)[2]:
        yield from _actor(f"{path}.".lstrip("."), value, vocabulary)
    elif value and isinstance(value, list | dict) and "name" not in table and len(path) < 100:
        for place, entry in [(f"{path}.{k[:40]}", v) for k, v in table.items()] or members(path, value):
            yield from foundry_blocks(entry, vocabulary, place.lstrip("."))
    else:
        yield stray(path or "The top level", shown(value), "is not a Foundry actor")


def _table(value: object) -> Keyed:
    return {key.strip().lower(): entry for key, entry in value.items()} if isinstance(value, dict) else {}


def _parts(value: object) -> tuple[str, str, Keyed, Keyed]:
    """A document's name, its type, the game's own fields (called `data` up to Foundry 9), and the rest."""
    rest = _table(value)
    name, kind = (shown(rest.pop(key, None) or "").strip() for key in ("name", "type"))
    return name, fold(kind[:40]), _table(rest.pop("system" if "system" in rest else "data", None)), rest


def _listed(path: str, value: object) -> list[tuple[str, object]]:
    """Foundry's forms turn a list into an object keyed by index."""
    indexed = isinstance(value, dict) and all(key.isdigit() for key in value)
    return members(path, [*_table(value).values()] if indexed else value or [])


def _actor(prefix: str, value: object, vocabulary: Vocabulary) -> Iterator[Block]:
    name, kind, system, actor = _parts(value)
    items, stats = _listed(f"{prefix}items", actor.pop("items", None)), _table(actor.get("_stats"))
    source = _table(stats.get("exportsource") or _table(actor.get("flags")).get("exportsource"))
    game = shown(stats.get("systemid") or source.get("systemid") or source.get("system") or "")
    alike = {"fp", "wounds"} <= system.keys() or any(_parts(item)[1] == "attributeset" for _, item in items)
    if not (fold(game) in ("fudge", "fudge-rpg") if game else alike):
        origin = f"the game system {excerpt(game)}" if game else "some other game system"
        fix = "Export it from a Fudge world, or write its traits as text"
        raise Malformed(f"{excerpt(name)} is an actor of {origin}, whose numbers are not Fudge’s. {fix}.")
    yield title(f"{prefix}name", name, kind_of(kind))
    for place, item in items:
        blocks = _item(place, item, vocabulary)
        yield from (replace(each, secret=True) for each in blocks) if _is_kept_back(item) else blocks
    for key, entry in list(system.items()):
        place, sense = f"{prefix}system.{key[:40]}", meaning(key)
        if sense == "wounds" and isinstance(entry, dict):
            yield from _wounds(place, _table(system.pop(key)))
        elif sense in ("note", "secret") and isinstance(entry, str):
            for _, line in without_html(shown(system.pop(key)), marking=False):
                text = _LINK.sub(lambda link: link[2] or link[1] * ("." not in link[1]), line).lstrip(SECRET)
                if text.strip():
                    yield given(place, SheetEntry("secret" if SECRET in line else sense or "", text.strip()))
        elif key in ("fp", "ep") or (vocabulary.keyword(key) and entry):
            yield cell(place, key, shown(system.pop(key)))
    yield from (*_rest(f"{prefix}system.", system), *_rest(prefix, actor))


def _is_kept_back(document: object) -> bool:
    """By a field or a flag such as `hidden`, or by a description that is all secret or says that it is."""
    _, _, system, rest = _parts(document)
    fields = [*system.items(), *rest.items()]
    fields += (each for flags in _table(rest.get("flags")).values() for each in _table(flags).items())
    if any(marks_its_entry(key, shown(value)) for key, value in fields if isinstance(value, bool | str)):
        return True
    lines = [line for _, line in without_html(shown(system.get("description") or ""), marking=False)]
    lines = [line for line in lines if line.strip(SECRET + " ")]
    is_all_secret = bool(lines) and all(SECRET in line for line in lines)
    return is_all_secret or any(says_it_is_kept(line) or has_mark(line[:400]) for line in lines)


def _wounds(path: str, wounds: Keyed) -> Iterator[Block]:
    for key, wound in [(key, sense) for key in wounds if (sense := meaning(key)) in WOUNDS]:
        place, value = f"{path}.{key}", wounds.pop(key)
        track = _table(value) or {"value": value}
        if marked := take_number(track, "value"):
            yield given(place, SheetEntry(wound, number=marked))
        if (boxes := take_number(track, "max")) and boxes not in _USUAL_BOXES[wound]:
            remark = f"Foundry has {boxes} {wound.title()} boxes for this actor; here a house rule sets that"
            yield Block("given", f"{place}.max", str(boxes), remark=remark)
        yield from _rest(f"{place}.", track)
    yield from _rest(f"{path}.", wounds)


def _item(path: str, value: object, vocabulary: Vocabulary) -> Iterator[Block]:
    name, kind, system, item = _parts(value)
    if kind == "attributeset":
        names = {}
        for place, entry in _listed(f"{path}.system.attributes", system.pop("attributes", None)):
            name, _, _, fields = _parts(entry)
            names[fold(name)] = name
            trait = _trait(place, name, fields.pop("level", None), vocabulary, SheetEntry("attribute", name))
            yield replace(trait, secret=_is_kept_back(entry))
            yield from _rest(f"{place}.", fields)
        for key, role in (("muscleweapon", "role strength"), ("damagecap", "role capacity")):
            if fold(shown(system.get(key))) in names:
                yield given(f"{path}.system.{key}", SheetEntry(role, names[fold(shown(system.pop(key)))]))
    elif kind == "skill":
        yield _trait(f"{path}.system.level", name, system.pop("level", None), vocabulary)
    elif kind in ("gift", "fault", "power"):
        yield given(path, SheetEntry(kind, name))
    elif kind == "equipment":
        # Foundry adds attributes to these factors itself, so they need no converting.
        odf, ddf, count = (take_number(system, key) or 0 for key in ("odf", "ddf", "quantity"))
        gear = SheetEntry("armor" if ddf else "item", name, ddf or None, 1 if odf else max(count, 1))
        yield from [cell(path, "Weapon", SheetEntry("weapon", name, odf, max(count, 1)).value)] * bool(odf)
        yield from [given(path, gear)] * bool(ddf or not odf)
    else:
        # A ladder only names the levels, and the numbers stand without it.
        yield from [stray(path, name or shown(value), "is of no known type")] * (kind != "traitladder")
        return
    yield from (*_rest(f"{path}.system.", system), *_rest(f"{path}.", item))


def _trait(path: str, name: str, value: object, vocabulary: Vocabulary, *more: SheetEntry) -> Block:
    if (level := vocabulary.level(shown(value))) is None:
        return stray(path, f"{name}: {shown(value)}", "does not give a level")
    remark = f"{excerpt(name)} is {level:+}, read as {vocabulary.level_name(level)}; its ladder may differ"
    return given(path, SheetEntry("trait", name, level), *more, remark=remark * (level > SUPERB))


def _rest(prefix: str, table: Keyed) -> Iterator[Block]:
    for key, value in table.items():
        if (any(value.values()) if isinstance(value, dict) else value) and not _BOOKKEEPING.fullmatch(key):
            yield stray(prefix + key[:40], shown(value))
