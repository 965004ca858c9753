"""What a woven spell does: its outcomes, and the stacking and cap of its boosts and drains."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from fudge_rules.core.characters import Character, character, players_text
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.durations import Duration
from fudge_rules.core.effects import BEARING_NAMES, Effect, Outcome, Spell, caused_on
from fudge_rules.core.levels import FAIR, GOOD, LEVEL, SUPERB, TERRIBLE, level_name
from fudge_rules.core.magic.casting import targets_present
from fudge_rules.core.magic.spells import begin_spell
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.outcomes.on_gear import GEAR_BONUS
from fudge_rules.core.outcomes.on_spells import acts_with
from fudge_rules.core.outcomes.on_traits import MODIFIER
from fudge_rules.core.outcomes.on_wounds import deals, heals_one
from fudge_rules.core.outcomes.working import Working, need_a_spell
from fudge_rules.core.traits import Aptitude, aptitude, is_attribute, same_trait
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold
from fudge_rules.systems.four_by_five.designs import ARMOR, Design
from fudge_rules.systems.four_by_five.factors import damage_of, reach, scale_change_of, trait_change_of
from fudge_rules.systems.four_by_five.weavings import Weaving

rules = Rules("four-by-five")

WOVEN = "four-by-five"
PIERCE_DAMAGE = -2
# The shamans' outcome that a Superb Duration makes permanent.
BIND = "bind"

HEALS_HURT = rules.house_rule(
    "weave-heals", LEVEL, GOOD, "The Power that heals a Hurt; each level more heals the next wound up"
)


def _of_the_effect(game: Game, design: Design) -> Iterator[Outcome]:
    power, sign = max(design.power, FAIR), 1 if design.action == "Enhance" else -1
    if design.effect == "damage":
        yield replace(deals(amount=damage_of(power)), damage_kind=design.damage_kind)
    elif design.effect == "heals":
        wound = Severity.HURT + power - game.rule(HEALS_HURT)
        yield heals_one(amount=int(min(max(wound, Severity.SCRATCH), Severity.NEAR_DEATH)))
    elif design.changes_sheet:
        size = sign * (scale_change_of if design.effect == "scale" else trait_change_of)(power)
        # Matter is never its bearer, but armour with no item named is whatever they wear.
        if design.realm == "Matter" and (design.trait not in ARMOR or design.item):
            yield GEAR_BONUS(amount=size)
        else:
            yield MODIFIER(design.trait or BEARING_NAMES["scale"], size)


def all_outcomes(game: Game, design: Design) -> tuple[Outcome, ...]:
    return (*_of_the_effect(game, design), *design.does)


class _Woven(Working):
    """Of like spells on one trait only the strongest counts, and a spirit is one level harder to change."""

    def shaped(self, target: Character, outcome: Outcome) -> Effect:
        effect = super().shaped(target, outcome)
        if outcome.kind != MODIFIER.name or effect.on not in ("trait", "scale", "armor"):
            return effect
        action, step = ("Enhance", 1) if effect.amount > 0 else ("Diminish", -1)
        amount = effect.amount - step if effect.amount and target.kind == "spirit" else effect.amount
        return replace(effect, amount=amount, group=f"{action} {effect.on} {fold(effect.trait)}", cause=WOVEN)

    def bring_about(self, outcome: Outcome, target: Character) -> None:
        sized = outcome.kind == MODIFIER.name and not self.shaped(target, outcome).amount
        if sized or (outcome.kind == GEAR_BONUS.name and not outcome.amount):
            self.play.say(f"{target} is unchanged: that takes more Power", "muted")
        else:
            super().bring_about(outcome, target)


def _set_running(play: Play, caster: Character, weaving: Weaving) -> Effect | None:
    """A reversed Duration is the time that the work takes, and a blast or a cure is over at once."""
    design, outcomes = weaving.design, all_outcomes(play, weaving.design)
    if design.duration is None or design.reversed:
        return None
    spent = bool(outcomes) and not design.sustained and all(each.kind != acts_with.name for each in outcomes)
    if (design.duration == TERRIBLE or spent) and not need_a_spell(play, outcomes):
        return None
    for_good = design.duration >= SUPERB and any(outcome.kind == BIND for outcome in outcomes)
    lasts = None if for_good else Duration(reach(play, "duration", design.duration, subtle=design.subtle))
    running = Spell(design.skill, weaving.ease, "permanent" if for_good else "timed")
    spell = begin_spell(play, Effect(weaving.name, caster.id, spell=running), lasts)
    play.say(f"{spell.name} lasts {lasts or 'for good'}", "detail", players=players_text(caster))
    return spell


def take_effect(play: Play, weaving: Weaving, margins: Mapping[int, int]) -> None:
    """`margins` has each target that the spell reached, with what its aim adds to damage."""
    caster, design = character(play, weaving.caster), weaving.design
    working = _Woven(
        play=play,
        caster=caster,
        name=weaving.name,
        level=max(design.power, FAIR),
        spell=_set_running(play, caster, weaving),
        trait=design.trait,
        item=design.item,
        margins=margins,
        offence=[Modifier("piercing", PIERCE_DAMAGE)] if design.pierce else [],
        ignores_armor=design.pierce,
    )
    # The time that the weaving took may have seen a target leave.
    targets = targets_present(play, margins)
    capped = list(boosts_capped(play, design, targets))
    working.apply(all_outcomes(play, design), targets)
    for warning in capped:
        play.say(warning, "warn")


def _changes(game: Game, who: Character, trait: Aptitude) -> list[Effect]:
    woven = caused_on(game, who, WOVEN)
    return [each for each in woven if each.on == "trait" and same_trait(game, who, each.trait, trait)]


def _has_a_cap(game: Game, who: Character, trait: Aptitude) -> bool:
    return who.kind != "spirit" and is_attribute(game, who, trait.name)


def _with_changes(trait: Aptitude, amounts: Sequence[int]) -> tuple[int, int]:
    """The level after these boosts and drains, and what the cap has taken off it.

    A boost takes an attribute no higher than the boost itself, unless it stood higher already.
    """
    boost, drain = max((0, *amounts)), min((0, *amounts))
    over = max(trait.level + boost + drain - max(trait.level, boost), 0) if boost else 0
    return trait.level + boost + drain - over, over


@rules.hook(MODIFIERS)
def _cap(game: Game, check: Check) -> Iterator[Modifier]:
    who, trait = check.who, check.trait
    if trait and (changes := _changes(game, who, trait)) and _has_a_cap(game, who, trait):
        _, over = _with_changes(trait, [effect.amount for effect in changes])
        yield Modifier("boost’s cap", -over, secret=any(effect.secret for effect in changes), on_trait=True)


def boosts_capped(game: Game, design: Design, targets: Iterable[Character]) -> Iterator[str]:
    """A warning for each of the spell's boosts that the cap would cancel or lessen."""
    boosts = [each for each in all_outcomes(game, design) if each.kind == MODIFIER.name and each.amount > 0]
    for who, boost in product(targets, boosts):
        trait = aptitude(game, who, boost.name)
        if boost.once or boost.on_caster or not _has_a_cap(game, who, trait):
            continue
        amounts = [effect.amount for effect in _changes(game, who, trait)]
        (was, _), (now, over) = _with_changes(trait, amounts), _with_changes(trait, [*amounts, boost.amount])
        if over and now <= was:
            yield f"The cap cancels the boost: {who}’s {trait.name} stays {level_name(game, was)}"
        elif over:
            yield f"The cap holds {who}’s {trait.name} to {level_name(game, now)}"
