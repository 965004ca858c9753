"""What a woven spell does: boosts, drains and Scale, with their stacking and cap; and damage."""

from collections.abc import Iterator, Sequence

from fudge_rules.core.characters import Character, veiled
from fudge_rules.core.damage import Blow, defensive_factors, land, prepared_damage
from fudge_rules.core.durations import Duration
from fudge_rules.core.effects import Effect, Effects, Spell, begin_effect, strength
from fudge_rules.core.levels import TERRIBLE
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.spells import begin_spell
from fudge_rules.core.traits import POWER, Role, aptitude, is_attribute, role_of, same_trait
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold
from fudge_rules.systems.four_by_five.designs import Design
from fudge_rules.systems.four_by_five.factors import damage_of, reach, scale_change_of, trait_change_of

rules = Rules("four-by-five")

WOVEN = "four-by-five"
PIERCE_DAMAGE = -2


def lasts(design: Design) -> bool:
    """A reversed Duration is the time that the work takes, and a blast is over at once."""
    if design.effect in ("trait", "scale"):
        return True
    at_once = design.reversed or (design.effect == "damage" and not design.sustained)
    return design.duration is not None and design.duration > TERRIBLE and not at_once


def set_running(
    play: Play, caster: Character, name: str, design: Design, ease: int, targets: Sequence[Character]
) -> None:
    assert design.duration is not None
    duration = Duration(reach(play, "duration", design.duration, subtle=design.subtle))
    spell = begin_spell(play, Effect(name, caster.id, spell=Spell(design.skill, ease, "timed")), duration)
    play.say(f"{spell.name} lasts {duration}", "detail", players=veiled(caster))
    for target in targets if design.effect in ("trait", "scale") else ():
        change = _change(play, spell, design, target)
        if change.amount:
            begin_effect(play, change)
            play.say(
                f"{target}: {strength(change)}",
                "good" if change.amount > 0 else "bad",
                players=veiled(target),
            )
        else:
            play.say(f"{target} is unchanged: that takes more Power", "muted")


def _change(game: Game, spell: Effect, design: Design, target: Character) -> Effect:
    on_scale = design.effect == "scale"
    size = max(
        (scale_change_of if on_scale else trait_change_of)(design.power) - (target.kind == "spirit"), 0
    )
    trait = "" if on_scale else aptitude(game, target, design.trait).name
    if target.kind == "spirit" and role_of(game, trait) is Role.WILL and not target.trait(trait):
        trait = POWER
    return Effect(
        spell.name,
        target.id,
        size if design.action == "Enhance" else -size,
        "scale" if on_scale else "trait",
        trait,
        group=f"{design.action} {fold(trait)}",
        cause=WOVEN,
        parent=spell.id,
    )


@rules.hook(MODIFIERS)
def _cap(game: Game, check: Check) -> Iterator[Modifier]:
    """A boost takes an attribute no higher than the boost itself, unless it stood higher already."""
    who, trait = check.who, check.trait
    woven = game[Effects].caused_by(WOVEN, who.id)
    if not woven or trait is None or who.kind == "spirit" or not is_attribute(game, who, trait.name):
        return
    changes = [
        effect
        for effect in woven
        if effect.on == "trait"
        and same_trait(game, who, effect.trait, trait)
        and (check.audience == "gm" or not effect.secret)
    ]
    boost, drain = max(0, 0, *(e.amount for e in changes)), min(0, 0, *(e.amount for e in changes))
    over = trait.level + boost + drain - max(trait.level, boost)
    if boost and over > 0:
        yield Modifier("boost’s cap", -over, any(effect.secret for effect in changes), on_trait=True)


def blast(play: Play, caster: Character, design: Design, target: Character, margin: int) -> dict[str, object]:
    """Spells do not graze. Gives the facts."""
    offence = [
        Modifier("Power", damage_of(design.power)),
        Modifier("piercing", PIERCE_DAMAGE * design.pierce),
    ]
    blow = Blow(
        [*offence, *prepared_damage(play, caster)],
        defensive_factors(play, target, armor=not design.pierce),
        margin,
    )
    box = land(play, blow, caster, target)
    return {"damage": blow.damage, "wound": box and box.fact}
