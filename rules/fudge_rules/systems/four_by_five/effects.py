"""What a woven spell does: its outcomes, and the stacking and cap of its boosts and drains."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from fudge_rules.core.characters import Character, character, players_text
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.durations import Duration
from fudge_rules.core.effects import BEARING_NAMES, Effect, Effects, Outcome, Spell
from fudge_rules.core.levels import FAIR, GOOD, LEVEL, SUPERB, TERRIBLE
from fudge_rules.core.magic.casting import targets_present
from fudge_rules.core.magic.spells import begin_spell
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.outcomes.on_gear import GEAR_BONUS
from fudge_rules.core.outcomes.on_spells import acts_with
from fudge_rules.core.outcomes.on_traits import MODIFIER
from fudge_rules.core.outcomes.on_wounds import deals, heals_one
from fudge_rules.core.outcomes.working import Working, need_a_spell
from fudge_rules.core.traits import is_attribute, same_trait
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
        yield deals(amount=damage_of(power))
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
    working.apply(all_outcomes(play, design), targets_present(play, margins))


@rules.hook(MODIFIERS)
def _cap(game: Game, check: Check) -> Iterator[Modifier]:
    """A boost takes an attribute no higher than the boost itself, unless it stood higher already."""
    who, trait = check.who, check.trait
    woven = game[Effects].caused_by(WOVEN, who.id)
    if not woven or trait is None or who.kind == "spirit" or not is_attribute(game, who, trait.name):
        return
    changes = [
        effect for effect in woven if effect.on == "trait" and same_trait(game, who, effect.trait, trait)
    ]
    amounts = [0, *(effect.amount for effect in changes)]
    boost, drain = max(amounts), min(amounts)
    over = trait.level + boost + drain - max(trait.level, boost)
    if boost and over > 0:
        yield Modifier("boost’s cap", -over, secret=any(effect.secret for effect in changes), on_trait=True)
