"""Spells held back by Trigger Spell or Bind Spell, and letting them go."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Gear, GearSet, Roster, character, veiled
from fudge_rules.core.checks import explain
from fudge_rules.core.durations import DAY, SECONDS, Duration
from fudge_rules.core.effects import Effect, EffectChanged, Effects, Spell, end_effect
from fudge_rules.core.gear import USES, GearGiven, held_gear
from fudge_rules.core.levels import result_name
from fudge_rules.core.naming import WHO, TraitOf, Who
from fudge_rules.core.spells import begin_spell, resist, spell_kind
from fudge_rules.core.traits import Role
from fudge_rules.core.view import ROW_KEYS, Move, Row
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import COUNT, MODIFIER
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold, plural
from fudge_rules.engine.words import typable
from fudge_rules.systems.skill_magic.castings import Casting, CastingHeld, Castings, Held, held_as
from fudge_rules.systems.skill_magic.upkeep import keep_running

rules = Rules("skill-magic")

BINDING_LASTS = rules.house_rule("binding", SECONDS, DAY, "How long a spell stays bound to an item")

HELD_SPELL = spell_kind("a waiting or bound spell", "waiting", "bound")
RESISTED = Maybe(
    "vs",
    Arg("targets", WHO),
    Maybe(Arg("resisted_by", TraitOf("targets"))),
    Maybe(Arg("their_bonus", MODIFIER)),
)


def _note(casting: Casting) -> str:
    charges = "" if casting.charges is None else plural(casting.charges, "charge")
    parts = (f"in {casting.item}" * bool(casting.item), charges, f"when {casting.when}" * bool(casting.when))
    return ", ".join(filter(None, parts))


def _holder(play: Play, caster: Character, item: str) -> Character:
    """Whoever carries the item. One that nobody has becomes the caster's."""
    carriers = [who for who in (caster, *play[Roster].characters) if held_gear(who, item)]
    if not carriers:
        play.emit(GearSet(caster.id, Gear("item", item)))
    return carriers[0] if carriers else caster


def hold_back(play: Play, casting: Casting, result: int) -> None:
    caster, bound = character(play, casting.caster), bool(casting.item)
    lasts = (
        casting.lasts or Duration(play.rule(BINDING_LASTS)) if bound and casting.keep != "permanent" else None
    )
    spell = Spell(casting.skill, casting.difficulty, "bound" if bound else "waiting", _note(casting))
    effect = begin_spell(play, Effect(casting.name, caster.id, spell=spell), lasts)
    holder = _holder(play, caster, casting.item).id if bound else 0
    play.emit(CastingHeld(Held(effect.id, casting, result, holder)))
    how_long = f" for {lasts}" if lasts else " for good" * bound
    waits = f"{effect.name} {'is bound' if bound else 'waits'}{how_long}" + f": {spell.note}" * bool(
        spell.note
    )
    play.say(waits, "detail", players=veiled(caster))


def _set_charges(play: Play, effect: Effect, held: Held, charges: int) -> None:
    assert effect.spell
    casting = replace(held.casting, charges=charges)
    play.emit(CastingHeld(replace(held, casting=casting)))
    play.emit(EffectChanged(replace(effect, spell=replace(effect.spell, note=_note(casting)))))
    play.report(charges=charges)


@rules.verb(
    "fire", Arg("spell", HELD_SPELL), RESISTED, examples=["fire Alarm", "fire Alarm vs Orc Willpower"]
)
def fire(
    play: Play, spell: Effect, targets: Who | None = None, resisted_by: str = "", their_bonus: int = 0
) -> None:
    """Set off a waiting or bound spell, and any that is chained to it.

    A target resists against the result that it was cast with. A bound spell uses a charge, if it has any.
    """
    held = held_as(play, spell.id)
    if held is None:
        raise NotAllowed(f"{spell.name} is used up by a roll, and is not fired. Make the roll.")
    if held.casting.charges == 0:
        play.forbid(f"{spell.name} has no charges left; restore some with “recharge {spell.name} 1”.")
    fired: set[int] = set()
    next_up: Effect | None = spell
    while next_up and (held := held_as(play, next_up.id)) and next_up.id not in fired:
        if fired and held.casting.charges == 0:
            break
        fired.add(next_up.id)
        took_hold = _go_off(
            play, next_up, held, targets if len(fired) == 1 else None, resisted_by, their_bonus
        )
        if len(fired) == 1:
            play.report(success=took_hold)
        next_up = play[Effects].get(held.casting.then)
    play.report(fired=len(fired))


def _go_off(
    play: Play, effect: Effect, held: Held, targets: Who | None, resisted_by: str, their_bonus: int
) -> bool:
    casting, caster = held.casting, character(play, effect.bearer)
    left = "" if casting.charges is None else f" ({plural(max(casting.charges - 1, 0), 'charge')} left)"
    players = "A spell goes off" if effect.secret or caster.hidden else veiled(caster, "A spell goes off")
    play.say(f"{caster}’s {effect.name} goes off{left}", "magic", players=players)
    took_hold = targets is None
    for target in targets or ():
        rolled = resist(play, target, resisted_by or Role.WILL, their_bonus)
        yields = held.result >= rolled.result
        verdict = f"{target} {'fails to resist' if yields else 'resists'}"
        play.say(
            f"{verdict} its {result_name(play, held.result)}", "bad" if yields else "good", players=verdict
        )
        explain(play, rolled)
        play.report(rolled=held.result, against=rolled.result, margin=held.result - rolled.result)
        took_hold |= yields
    if casting.charges is not None:
        _set_charges(play, effect, held, max(casting.charges - 1, 0))
    elif not casting.item:
        end_effect(play, effect, quietly=True)
        if took_hold:
            with play.secretly(effect.secret):
                keep_running(play, casting)
    return took_hold


@rules.verb(
    "recharge",
    Arg("spell", spell_kind("a bound spell", "bound")),
    Arg("charges", COUNT),
    examples=["recharge Spark 3"],
)
def recharge(play: Play, spell: Effect, charges: int) -> None:
    """Add charges to a bound spell."""
    held = held_as(play, spell.id)
    if held is None or held.casting.charges is None:
        raise NotAllowed(f"{spell.name} has no limit on its uses, so it needs no charges.")
    total = held.casting.charges + charges
    with play.secretly(spell.secret):
        play.say(
            f"{spell.name} is recharged, to {plural(total, 'charge')}",
            "magic",
            players=veiled(character(play, spell.bearer)),
        )
    _set_charges(play, spell, held, total)


def _bound_to(game: Game, holder: int, item: str) -> list[Held]:
    return [
        held
        for held in game[Castings].held
        if held.holder == holder and fold(held.casting.item) == fold(item)
    ]


@rules.hook(USES)
def _use_magic_item(play: Play, who: Character, gear: Gear) -> bool:
    bound = _bound_to(play, who.id, gear.name)
    if bound:
        play.say(f"{who} uses {gear.name}")
    for held in bound:
        if effect := play[Effects].get(held.id):
            fire(play, effect)
    return bool(bound)


@rules.on(GearGiven)
def _go_with_the_item(play: Play, event: GearGiven) -> None:
    for held in _bound_to(play, event.giver, event.name):
        play.emit(CastingHeld(replace(held, holder=event.taker)))


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    effect = game[Effects].get(row.effect)
    if effect and effect.spell and effect.spell.mode != "casting" and held_as(game, effect.id):
        yield Move("Fire", f"fire {typable(effect.name)} ", "f")
