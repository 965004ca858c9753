"""Outcomes that change rolls: modifiers, a trait at a level, and conditions."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.checks import LEARNED
from fudge_rules.core.combat.actions import Threat
from fudge_rules.core.conditions import ASLEEP, CONDITIONS, FLYING, HELD, STUNNED, UNCONSCIOUS, conditions_of
from fudge_rules.core.effects import BEARING_NAMES, Bearing, Effect, Outcome
from fudge_rules.core.levels import FAIR, POOR
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.outcomes.prospects import Prospect, foresees
from fudge_rules.core.outcomes.working import (
    OUTCOME_KINDS,
    TRAIT_NAMED,
    OutcomeKind,
    Working,
    declare_outcome,
    in_force,
)
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, feature_item
from fudge_rules.core.traits import (
    CLASS_MARKS,
    POWER,
    Aptitude,
    Role,
    aptitude,
    attribute_names,
    is_attribute,
    role_of,
    same_trait,
)
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Name, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import fold

rules = Rules("table")

# Each word for something that a modifier bears on, folded.
BEARINGS: dict[str, Bearing] = {
    **{bearing: bearing for bearing in BEARING_NAMES if "-" not in bearing},
    **{fold(name): bearing for bearing, name in BEARING_NAMES.items()},
    "all rolls": "rolls",
    "defense": "defence",
    "physical skills": "physical",
    "mental skills": "mental",
    "resistance": "against-magic",
}


def _traits(scope: Scope) -> Iterator[Choice[str]]:
    on_sheets = (trait.name for who in scope.game[Roster].characters for trait in who.traits)
    for name in dict.fromkeys((*on_sheets, *attribute_names(scope.game), TRAIT_NAMED)):
        yield Choice(name, name)


def _bearings_and_traits(scope: Scope) -> Iterator[Choice[str]]:
    yield from _traits(scope)
    yield from (Choice(word, BEARING_NAMES[bearing]) for word, bearing in BEARINGS.items())


def _modify(game: Game, who: Character, effect: Effect) -> Effect:
    assert effect.outcome
    name, effect = (
        effect.outcome.name,
        replace(effect, amount=effect.outcome.amount, once=effect.outcome.once),
    )
    if fold(name) in BEARINGS:
        return replace(effect, on=BEARINGS[fold(name)])
    trait = aptitude(game, who, name).name
    if who.kind == "spirit" and role_of(game, trait) is Role.WILL and not who.trait(trait):
        trait = POWER
    return replace(effect, on="trait-rolls" if effect.once else "trait", trait=trait)


MODIFIER = rules.add(
    OUTCOME_KINDS,
    OutcomeKind(
        "modifier",
        ("±N to NAME", "±N NAME", "NAME ±N"),
        f"A modifier to a trait, or to one of: {', '.join(BEARING_NAMES.values())}",
        shape=_modify,
        names=_bearings_and_traits,
    ),
)
AT_LEAST = rules.add(
    OUTCOME_KINDS,
    OutcomeKind("at-least", ("NAME at least LEVEL",), "A trait is no lower than this", names=_traits),
)
AT_LEVEL = rules.add(
    OUTCOME_KINDS, OutcomeKind("at-level", ("NAME at LEVEL",), "A trait is at this level", names=_traits)
)


@declare_outcome(rules, "lent", "NAME at the caster’s level", "lends NAME", lasts=True, names=_traits)
def lent(working: Working, target: Character, outcome: Outcome) -> None:
    """A trait is at the level that the caster learned it."""
    theirs = aptitude(working.play, working.caster, outcome.name)
    if theirs.untrained:
        working.nothing(f"{working.caster} has no {theirs.name} to lend")
    else:
        working.keep(target, replace(outcome, kind=AT_LEVEL.name, name=theirs.name, amount=theirs.level))


UNTRAINED = rules.add(
    OUTCOME_KINDS,
    OutcomeKind(
        "untrained",
        ("NAME untrained", "forgets NAME"),
        "A trait is no better than its default",
        names=_traits,
        helps=lambda _: False,
    ),
)


def _level_set(game: Game, who: Character, outcome: Outcome, level: int) -> int:
    if outcome.kind == UNTRAINED.name:
        return min(level, FAIR if is_attribute(game, who, outcome.name) else POOR)
    return max(level, outcome.amount) if outcome.kind == AT_LEAST.name else outcome.amount


@rules.hook(MODIFIERS)
def _set_levels(game: Game, check: Check) -> Iterator[Modifier]:
    """Each stands in for the sheet's level, the latest last, so wounds and other modifiers still count."""
    if check.trait is None:
        return
    level = check.trait.level
    for effect, outcome in in_force(game, check.who, AT_LEAST, AT_LEVEL, UNTRAINED):
        if same_trait(game, check.who, outcome.name, check.trait):
            was, level = level, _level_set(game, check.who, outcome, level)
            yield Modifier(effect.name, level - was, secret=effect.secret, on_trait=True)


@rules.hook(LEARNED)
def _as_known(game: Game, who: Character, trait: Aptitude) -> Aptitude:
    for _, outcome in in_force(game, who, AT_LEAST, AT_LEVEL, UNTRAINED):
        if same_trait(game, who, outcome.name, trait):
            level = _level_set(game, who, outcome, trait.level)
            trait = replace(trait, level=level, untrained=outcome.kind == UNTRAINED.name)
    return trait


def _conditions(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(c.name, c.name, c.help) for c in scope.game.added(CONDITIONS) if not c.holds)


def _make_condition(game: Game, who: Character, effect: Effect) -> Effect:
    assert effect.outcome
    return replace(effect, name=effect.outcome.name, condition=True)


CONDITION = rules.add(
    OUTCOME_KINDS,
    OutcomeKind(
        "condition",
        ("NAME",),
        "A condition that the rules know, such as held, flying or turned",
        shape=_make_condition,
        names=_conditions,
        closed=True,
        helps=lambda outcome: outcome.name == FLYING.name,
    ),
)
rules.add(
    OUTCOME_KINDS,
    OutcomeKind(
        "is",
        ("is NAME",),
        "A condition in any word of your own",
        shape=_make_condition,
        names=_conditions,
        helps=lambda _: False,
    ),
)

_DISABLING = {condition.name for condition in (HELD, STUNNED, ASLEEP, UNCONSCIOUS)}


@foresees(rules, CONDITION, applies=lambda outcome: outcome.name in _DISABLING)
def _likely_disabled(prospect: Prospect, outcome: Outcome) -> Threat:
    already = any(each.name in _DISABLING for each in conditions_of(prospect.game, prospect.target))
    return Threat() if already else Threat.of_disabling(prospect.chance)


for _sort, _mark in CLASS_MARKS.items():
    _about = f"A skill that is a {_mark} on this sheet, whatever the house rules say"
    rules.add(SHEET_ITEMS, feature_item(_mark, Name("SKILL", anything=True), _about))


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    for mark in CLASS_MARKS.values():
        yield Detail(f"{mark.capitalize()}s", ", ".join(who.features_of(mark)))
