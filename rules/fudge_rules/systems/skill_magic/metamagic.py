"""Spells held back by Trigger Spell or Bind Spell, and letting them go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character, Gear, GearSet, Roster, character
from fudge_rules.core.checks import explain
from fudge_rules.core.combat.secret_orders import under_secret_orders
from fudge_rules.core.conditions import act
from fudge_rules.core.durations import DAY, SECONDS, Duration
from fudge_rules.core.effects import Effect, EffectChanged, Effects, Spell, end_effect
from fudge_rules.core.levels import result_name
from fudge_rules.core.magic.casting import check_targets
from fudge_rules.core.magic.spells import begin_spell, resist, spell_kind, spells
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.sheets.gear import held_gear
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import Role
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import ROW_KEYS, Move, Row
from fudge_rules.engine.fields import declare_verb, optional
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import MODIFIER
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import plural
from fudge_rules.engine.words import typable
from fudge_rules.systems.skill_magic.castings import Casting, CastingHeld, Held, held_as
from fudge_rules.systems.skill_magic.outcomes import resistance_to
from fudge_rules.systems.skill_magic.upkeep import take_effect

rules = Rules("skill-magic")

BINDING_LASTS = rules.house_rule("binding", SECONDS, DAY, "How long a spell stays bound to an item")


def _waiting_spell(game: Game) -> list[Effect]:
    """Other systems have waiting effects too, which nothing fires."""
    return [spell for spell in spells(game, None, "waiting", "bound") if held_as(game, spell.id)]


HELD_SPELL = spell_kind("a waiting or bound spell", lambda scope: _waiting_spell(scope.game))


@record
class Targets:
    willing: Who | None = optional(WHO, None, after="on")
    targets: Who | None = optional(WHO, None, after="vs")
    resisted_by: str = optional(TraitOf("targets"), "", within="targets")
    their_bonus: int = optional(MODIFIER, 0, within="targets")

    def named(self) -> list[Character]:
        if self.willing and self.targets:
            raise Malformed("A target is willing or resists. Give “on” or “vs”, not both.")
        return list(self.willing or self.targets or ())


def _note(game: Game, casting: Casting) -> str:
    parts = []
    if casting.item:
        parts.append(f"in {casting.item}")
    if casting.charges is not None:
        parts.append(plural(casting.charges, "charge"))
    if casting.when:
        parts.append(f"when {casting.when}")
    if chained := game[Effects].get(casting.then):
        parts.append(f"then {chained.name}")
    return ", ".join(parts)


def _holder(play: Play, caster: Character, item: str) -> Character:
    """Whoever carries the item. One that nobody has becomes the caster's."""
    for who in (caster, *play[Roster].characters):
        if held_gear(who, item):
            return who
    play.emit(GearSet(caster.id, Gear("item", item)))
    return caster


def keep_waiting(play: Play, casting: Casting, result: int) -> None:
    caster, note = character(play, casting.caster), _note(play, casting)
    if casting.item:
        lasts = None if casting.permanent else casting.lasts or Duration(play.rule(BINDING_LASTS))
        holder, state = _holder(play, caster, casting.item).id, f"is bound for {lasts or 'good'}"
    else:
        lasts, holder, state = None, 0, "waits"
    spell = Spell(casting.skill, casting.difficulty, "bound" if casting.item else "waiting", note)
    effect = begin_spell(play, Effect(casting.name, caster.id, spell=spell), lasts)
    play.emit(CastingHeld(Held(effect.id, casting, result=result, holder=holder)))
    held = f"{effect.name} {state}"
    play.say(f"{held}: {note}" if note else held, "detail", players=held if caster.kind == "pc" else "")


def set_charges(play: Play, effect: Effect, held: Held, charges: int) -> None:
    assert effect.spell
    casting = replace(held.casting, charges=charges)
    play.emit(CastingHeld(replace(held, casting=casting)))
    play.emit(EffectChanged(replace(effect, spell=replace(effect.spell, note=_note(play, casting)))))
    play.report(charges=charges)


@declare_verb(
    rules, "fire", Arg("spell", HELD_SPELL), Targets, examples=["fire Alarm", "fire Alarm vs Orc Willpower"]
)
def fire(play: Play, spell: Effect, line: Targets) -> None:
    """Set off a waiting or bound spell, and any that is chained to it.

    A target resists against the result that it was cast with. A bound spell uses a charge, if it has any.
    In a fight, one that waits for no trigger takes its holder's action.
    """
    held = held_as(play, spell.id)
    if held and play[Fight].holds(held.holder) and not held.casting.when:
        act(play, character(play, held.holder))
    set_off(play, spell, line)


def set_off(play: Play, spell: Effect, line: Targets) -> None:
    held = held_as(play, spell.id)
    assert held
    if held.casting.charges == 0:
        play.forbid(
            f"{spell.name} has no charges left; restore some with “recharge {typable(spell.name)} 1”."
        )
    named, user = line.named(), character(play, held.holder or spell.bearer)
    check_targets(play, user, held.casting.skill, named)
    _announce(play, spell, held)
    trait = line.resisted_by or resistance_to(held.casting.skill)
    affected = _resisted(play, held, named, trait, line.their_bonus) if line.targets else named
    took_hold = bool(affected) or line.targets is None
    _use_up(play, spell, held, affected if took_hold else None)
    with play.consequence():
        chained = _fire_chain(play, held.casting.then)
    play.report(success=took_hold, fired=1 + chained)


def _fire_chain(play: Play, link: int) -> int:
    """How many spells went off. A chain has an end, as each link is older than the last."""
    fired = 0
    while (spell := play[Effects].get(link)) and (held := held_as(play, link)):
        if held.casting.charges == 0:
            play.say(f"The chain stops at {spell.name}, which has no charges left", "muted", players="")
            break
        with under_secret_orders(play, secret=spell.secret):
            _announce(play, spell, held)
        _use_up(play, spell, held, affected=())
        fired, link = fired + 1, held.casting.then
    return fired


def _announce(play: Play, spell: Effect, held: Held) -> None:
    caster, charges = character(play, spell.bearer), held.casting.charges
    left = "" if charges is None else f" ({plural(max(charges - 1, 0), 'charge')} left)"
    known = caster.kind == "pc" and not (spell.secret or caster.hidden)
    # The players get no count of charges, since some may have been spent or added in secret.
    goes_off = f"{caster}’s {spell.name} goes off"
    play.say(goes_off + left, "magic", players=goes_off if known else "A spell goes off")


def _resisted(
    play: Play, held: Held, targets: Sequence[Character], trait: str | Role, bonus: int
) -> list[Character]:
    """The targets who fail to resist."""
    affected, results = [], []
    cast_at = f"a spell cast at {result_name(play, held.result)}"
    for target in targets:
        rolled = resist(
            play, target, trait, bonus, caster=character(play, held.casting.caster), spell=held.casting.name
        )
        results.append(rolled.result)
        if held.result >= rolled.result:
            affected.append(target)
            play.say(f"{target} fails to resist {cast_at}", "bad", players=f"{target} fails to resist")
        else:
            play.say(f"{target} resists {cast_at}", "good", players=f"{target} resists")
        explain(play, rolled)
    play.notes.append(f"the target’s roll, against {cast_at}")
    play.report(rolled=held.result, against=min(results), margin=held.result - min(results))
    play.report(affected=[target.name for target in affected])
    return affected


def _use_up(play: Play, spell: Effect, held: Held, affected: Sequence[Character] | None) -> None:
    """`affected` is None where every target resisted."""
    casting = held.casting
    if casting.charges is not None:
        set_charges(play, spell, held, max(casting.charges - 1, 0))
    elif not casting.item:
        end_effect(play, spell, quietly=True)
    if affected is not None:
        with under_secret_orders(play, secret=spell.secret or character(play, spell.bearer).hidden):
            take_effect(play, casting, affected, play[Roster].by_id.get(held.holder))


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    for spell in _waiting_spell(game):
        if spell.id == row.effect:
            yield Move("Fire", f"fire {typable(spell.name)} ", "f")
