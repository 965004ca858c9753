"""Outcomes that arm a character, or change a piece of gear: the weapon in hand, unless one is named."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Gear, GearSet, Roster, character
from fudge_rules.core.combat.damage_kinds import BLOW_KINDS
from fudge_rules.core.effects import Effect, EffectChanged, Effects, Outcome, end_effect
from fudge_rules.core.levels import level_name
from fudge_rules.core.outcomes.working import OUTCOME_KINDS, OutcomeKind, Working, declare_outcome, in_force
from fudge_rules.core.sheets.gear import USABLE_GEAR, WEAPONS, GearGiven, held_gear, weapon_in_hand
from fudge_rules.core.timers import SETTLE
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold, signed
from fudge_rules.engine.words import typable

rules = Rules("table")


def _arm(working: Working, target: Character, outcome: Outcome) -> None:
    working.keep(target, outcome)
    in_hand = weapon_in_hand(working.play, target)
    if in_hand is None or fold(in_hand.name) != fold(outcome.name):
        line = f"wield {typable(target.name)} {typable(outcome.name)}"
        working.play.say(f"“{line}” takes it up", "detail", players="")


NATURAL_WEAPON = rules.add(
    OUTCOME_KINDS,
    OutcomeKind(
        "natural-weapon",
        ("natural weapon NAME ±N", "weapon NAME ±N"),
        "Claws, fangs or the like, in hand when no other weapon is",
        work=_arm,
    ),
)
SHOT = rules.add(
    OUTCOME_KINDS,
    OutcomeKind(
        "shot",
        ("shot NAME ±N", "shot NAME ±N KIND"),
        "A natural weapon that owes nothing to strength or Scale",
        work=_arm,
    ),
)


@rules.hook(BLOW_KINDS)
def _of_a_shot(game: Game, who: Character, trait: str) -> str:
    kinds = {fold(outcome.name): outcome.damage_kind for _, outcome in SHOT.on(game, who)}
    in_hand = weapon_in_hand(game, who) if kinds else None
    return kinds.get(fold(in_hand.name), "") if in_hand else ""


def _gear(working: Working, target: Character, outcome: Outcome) -> Gear | None:
    """A natural weapon is part of its bearer, and so is no gear."""
    named, in_hand = working.item or outcome.name, weapon_in_hand(working.play, target)
    gear = held_gear(target, named or (in_hand.name if in_hand else ""))
    if gear is None:
        lacks = f"carries no {named}" if named else "has no weapon in hand, and no item= is named"
        working.nothing(f"{target} {lacks}, so no gear changes")
    return gear


def _change(working: Working, target: Character, outcome: Outcome) -> None:
    """The effect's outcome names the gear, and its value is the spell's level."""
    gear = _gear(working, target, outcome)
    if gear and outcome.kind == GEAR_ARMOR.name and gear.sort in WEAPONS:
        working.nothing(f"{target}’s {gear.name} is a weapon, and cannot be worn. item= names what can")
    elif gear:
        effect = working.keep(target, replace(outcome, name=gear.name))
        working.play.emit(EffectChanged(replace(effect, value=working.level)))


def _carried(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(gear.name, gear.name) for who in scope.game[Roster].characters for gear in who.gear)


def _lasting(name: str, forms: tuple[str, ...], help: str) -> OutcomeKind:
    return rules.add(OUTCOME_KINDS, OutcomeKind(name, forms, help, work=_change, names=_carried))


GEAR_BONUS = _lasting(
    "gear-bonus",
    ("gear NAME ±N", "gear ±N", "weapon ±N"),
    "A weapon, armour or shield is better or worse, down to +0",
)
GEAR_ARMOR: OutcomeKind = _lasting(
    "gear-armor",
    ("NAME is armour ±N", "NAME is armor ±N", "gear is armour ±N", "gear is armor ±N"),
    "An item serves as armour",
)
UNBREAKABLE = _lasting(
    "unbreakable",
    ("NAME is unbreakable", "gear is unbreakable", "gear unbreakable"),
    "Only a spell at least as strong can destroy it",
)
_ON_GEAR = (GEAR_BONUS, GEAR_ARMOR, UNBREAKABLE)


def _on(game: Game, who: Character, gear: Gear, kind: OutcomeKind) -> list[tuple[Effect, Outcome]]:
    return [
        (effect, outcome) for effect, outcome in kind.on(game, who) if fold(outcome.name) == fold(gear.name)
    ]


@declare_outcome(rules, "destroy", "destroys gear NAME", "destroys gear", "destroys weapon", names=_carried)
def destroys(working: Working, target: Character, outcome: Outcome) -> None:
    """A piece of gear is gone from the sheet."""
    if gear := _gear(working, target, outcome):
        _destroy(working, target, gear)


@declare_outcome(rules, "break", "breaks gear NAME at ±N", "breaks gear at ±N", names=_carried)
def breaks(working: Working, target: Character, outcome: Outcome) -> None:
    """An offensive factor against a thing: gear whose own number is lower is destroyed."""
    gear = _gear(working, target, outcome)
    if gear and (bonus := _changed(working.play, target, gear).bonus) >= outcome.amount:
        holds = f"{target}’s {gear.name} holds"
        working.play.say(f"{holds}: {signed(bonus)} against {signed(outcome.amount)}", players=holds)
    elif gear:
        _destroy(working, target, gear)


def _destroy(working: Working, target: Character, gear: Gear) -> None:
    play = working.play
    if wards := [
        effect for effect, _ in _on(play, target, gear, UNBREAKABLE) if effect.value > working.level
    ]:
        holds = f"{target}’s {gear.name} holds"
        play.say(f"{holds}: {wards[0].name} is {level_name(play, wards[0].value)}", players=holds)
        return
    play.say(f"{target}’s {gear.name} is destroyed", "bad")
    play.stakes.append(f"{gear.name} destroyed")
    play.emit(GearSet(target.id, replace(gear, count=gear.count - 1)))


def _changed(game: Game, who: Character, gear: Gear) -> Gear:
    """Of like spells on one piece, only the strongest counts."""
    if armor := [outcome.amount for _, outcome in _on(game, who, gear, GEAR_ARMOR)]:
        worn = [gear.bonus] if gear.sort == "armor" else []
        gear = replace(gear, sort="armor", bonus=max(*armor, *worn, 0))
    amounts = [0, *(outcome.amount for _, outcome in _on(game, who, gear, GEAR_BONUS))]
    return replace(gear, bonus=max(gear.bonus + max(amounts) + min(amounts), min(gear.bonus, 0)))


@rules.hook(USABLE_GEAR)
def _usable(game: Game, who: Character, gear: tuple[Gear, ...]) -> tuple[Gear, ...]:
    if not in_force(game, who, NATURAL_WEAPON, SHOT, *_ON_GEAR):
        return gear
    natural = {
        fold(outcome.name): Gear("gun" if SHOT.matches(effect) else "weapon", outcome.name, outcome.amount)
        for effect, outcome in in_force(game, who, NATURAL_WEAPON, SHOT)
    }
    return (*(_changed(game, who, each) for each in gear), *natural.values())


def _on_gear_in(effects: Effects) -> tuple[tuple[Effect, str], ...]:
    active = effects.active
    return tuple([(e, e.outcome.name) for e in active if e.outcome and any(k.matches(e) for k in _ON_GEAR)])


def _on_gear(game: Game) -> tuple[tuple[Effect, str], ...]:
    return game.among(Effects, _on_gear_in)


@rules.on(GearGiven)
def _go_with_the_gear(play: Play, event: GearGiven) -> None:
    if not held_gear(character(play, event.giver), event.name):
        for effect, name in _on_gear(play):
            if (effect.bearer, fold(name)) == (event.giver, fold(event.name)):
                play.emit(EffectChanged(replace(effect, bearer=event.taker)))


@rules.hook(SETTLE)
def _end_with_the_gear(play: Play) -> None:
    for effect, name in _on_gear(play):
        if not held_gear(character(play, effect.bearer), name):
            end_effect(play, effect, why=f"{name} is gone")
