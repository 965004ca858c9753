"""What a woven spell does: boosts, drains and Scale, with their stacking and cap; and damage."""

from collections.abc import Iterator, Sequence

from fudge_rules.core.characters import Character, players_text
from fudge_rules.core.combat.damage import Blow, defensive_factors, land, prepared_damage
from fudge_rules.core.durations import Duration
from fudge_rules.core.effects import Bearing, Effect, Effects, Spell, strength
from fudge_rules.core.levels import TERRIBLE
from fudge_rules.core.magic.spells import begin_spell, put_on_target
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.traits import POWER, Role, aptitude, is_attribute, role_of, same_trait
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold
from fudge_rules.systems.four_by_five.designs import ARMOR, Design
from fudge_rules.systems.four_by_five.factors import damage_of, reach, scale_change_of, trait_change_of

rules = Rules("four-by-five")

WOVEN = "four-by-five"
PIERCE_DAMAGE = -2


def lasts(design: Design) -> bool:
    """A reversed Duration is the time that the work takes, and a blast is over at once."""
    if design.changes_sheet:
        return True
    at_once = design.reversed or (design.effect == "damage" and not design.sustained)
    return design.duration is not None and design.duration > TERRIBLE and not at_once


def set_running(
    play: Play, caster: Character, name: str, design: Design, ease: int, targets: Sequence[Character]
) -> None:
    assert design.duration is not None
    duration = Duration(reach(play, "duration", design.duration, subtle=design.subtle))
    spell = begin_spell(play, Effect(name, caster.id, spell=Spell(design.skill, ease, "timed")), duration)
    play.say(f"{spell.name} lasts {duration}", "detail", players=players_text(caster))
    if design.changes_sheet and not targets:
        play.say("No target is named, so no sheet changes", "detail", players="")
    for target in targets:
        if design.changes_sheet:
            _change(play, spell, design, target)
        else:
            put_on_target(play, spell, Effect(spell.name, target.id))


def _bearing(game: Game, design: Design, target: Character) -> tuple[Bearing, str]:
    """What the spell changes on this target, and which trait if it is one."""
    if design.effect == "scale":
        return "scale", ""
    if design.trait in ARMOR:
        return "armor", ""
    trait = aptitude(game, target, design.trait).name
    if target.kind == "spirit" and role_of(game, trait) is Role.WILL and not target.trait(trait):
        return "trait", POWER
    return "trait", trait


def _change(play: Play, spell: Effect, design: Design, target: Character) -> None:
    size = scale_change_of(design.power) if design.effect == "scale" else trait_change_of(design.power)
    if target.kind == "spirit":
        size -= 1
    if size <= 0:
        play.say(f"{target} is unchanged: that takes more Power", "muted")
        return
    bearing, trait = _bearing(play, design, target)
    boost = design.action == "Enhance"
    change = Effect(
        spell.name,
        target.id,
        amount=size if boost else -size,
        on=bearing,
        trait=trait,
        group=f"{design.action} {bearing} {fold(trait)}",
        cause=WOVEN,
    )
    play.say(f"{target}: {strength(change)}", "good" if boost else "bad", players=players_text(target))
    put_on_target(play, spell, change)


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
    amounts = [0, *(effect.amount for effect in changes)]
    boost, drain = max(amounts), min(amounts)
    over = trait.level + boost + drain - max(trait.level, boost)
    if boost and over > 0:
        yield Modifier("boost’s cap", -over, secret=any(effect.secret for effect in changes), on_trait=True)


def blast(play: Play, caster: Character, design: Design, target: Character, margin: int) -> dict[str, object]:
    """Spells do not graze. Gives the facts."""
    offence = [Modifier("Power", damage_of(design.power)), *prepared_damage(play, caster)]
    if design.pierce:
        offence.append(Modifier("piercing", PIERCE_DAMAGE))
    blow = Blow(offence, defensive_factors(play, target, armor=not design.pierce), degree=margin)
    box = land(play, blow, caster, target)
    return {"damage": blow.damage, "wound": box and box.fact}
