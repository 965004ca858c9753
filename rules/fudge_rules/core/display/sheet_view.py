"""A character's whole sheet as plain data, with everything that bears on it now."""

from fudge_rules.core.characters import Character, Roster, Trait
from fudge_rules.core.combat.wounds import Severity, drawn_track, marked, wounds_of
from fudge_rules.core.levels import LADDER, level_name
from fudge_rules.core.modifiers import Check, gather, total, trait_changes
from fudge_rules.core.traits import aptitude, is_attribute
from fudge_rules.core.view import DETAILS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.text import signed

RUNGS = len(LADDER)


@record
class TraitView:
    name: str
    attribute: bool
    level: int
    level_name: str
    # How many of the ladder's rungs it reaches, and how far it is from the level on the sheet.
    rungs: int
    change: int
    # "Good −1 fatigue", or nothing if it stands as on the sheet.
    why: str


@record
class SheetView:
    name: str
    title: str
    traits: tuple[TraitView, ...]
    # The label of each wound level over its boxes, coloured if any is marked.
    track: tuple[tuple[Span, str], ...]
    details: tuple[Detail, ...]


def _trait(game: Game, who: Character, trait: Trait) -> TraitView:
    changes = trait_changes(game, who, aptitude(game, who, trait.name))
    level = trait.level + total(changes)
    why = " ".join((level_name(game, trait.level), *map(str, changes))) if changes else ""
    attribute, rungs = is_attribute(game, who, trait.name), sum(rung <= level for rung in LADDER)
    return TraitView(trait.name, attribute, level, level_name(game, level), rungs, total(changes), why)


def _track(game: Game, who: Character) -> tuple[tuple[Span, str], ...]:
    wounds = wounds_of(game, who)
    return tuple(
        (
            Span(
                each.label,
                ("warn" if each is Severity.SCRATCH else "bad") if marked(wounds, each) else "muted",
            ),
            boxes,
        )
        for each, boxes in zip(Severity, drawn_track(game, who).split(), strict=True)
    )


def everyone(game: Game) -> list[int]:
    return list(game[Roster].by_id)


def sheet_view(game: Game, who_id: int) -> SheetView:
    who = game[Roster].by_id[who_id]
    kind = {"pc": "player character", "npc": "non-player character", "spirit": "spirit"}[who.kind]
    states = [state for state, holds in (("away", who.away), ("hidden", who.hidden)) if holds]
    traits = tuple(_trait(game, who, trait) for trait in who.traits)
    described = (f"{each.name} {each.level_name}" + (f" ({each.why})" if each.why else "") for each in traits)
    every_roll = gather(game, Check(who))
    penalty = ", ".join(map(str, every_roll))
    if len(every_roll) > 1:
        penalty = f"{signed(total(every_roll))} ({penalty})"
    details = (
        Detail("Traits", ", ".join(described), {"traits": {each.name: each.level for each in traits}}),
        Detail("Every roll", penalty, {"penalty": total(every_roll)}),
        *(detail for details_of in game.added(DETAILS) for detail in details_of(game, who)),
    )
    return SheetView(who.name, ", ".join((f"{who} · {kind}", *states)), traits, _track(game, who), details)
