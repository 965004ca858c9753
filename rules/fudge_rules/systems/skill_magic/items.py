"""Magic items: a bound spell goes where its item goes, fires when it is used, and can be recharged."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Gear, Roster, character
from fudge_rules.core.effects import Effect, Effects, end_effect
from fudge_rules.core.magic.spells import spell_kind, spells
from fudge_rules.core.outcomes.working import harms
from fudge_rules.core.sheets.gear import USES, GearGiven, held_gear
from fudge_rules.core.timers import SETTLE
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold, plural
from fudge_rules.engine.words import typable
from fudge_rules.systems.skill_magic.castings import CastingHeld, Castings, Held, held_as
from fudge_rules.systems.skill_magic.metamagic import Targets, set_charges, set_off

rules = Rules("skill-magic")


@rules.verb(
    "recharge",
    Arg("spell", spell_kind("a bound spell", lambda scope: spells(scope.game, None, "bound"))),
    Arg("charges", Number(lowest=-999)),
    examples=["recharge Spark 3"],
)
def recharge(play: Play, spell: Effect, charges: int) -> None:
    """Add charges to a bound spell, or with a minus sign take some away."""
    held = held_as(play, spell.id)
    if held is None or held.casting.charges is None:
        raise NotAllowed(f"{spell.name} has no limit on its uses, so it needs no charges.")
    total = max(held.casting.charges + charges, 0)
    with play.secretly(spell.secret):
        caster = character(play, spell.bearer)
        change = f"{spell.name} {'loses' if charges < 0 else 'gains'} {plural(abs(charges), 'charge')}"
        told = change if caster.kind == "pc" else ""
        play.say(f"{spell.name} now has {plural(total, 'charge')}", "magic", players=told)
    set_charges(play, spell, held, total)


def _bindings(game: Game) -> Iterator[tuple[Effect, Held]]:
    for held in game[Castings].held:
        if held.holder and (spell := game[Effects].get(held.id)):
            yield spell, held


def _bound_to(game: Game, holder: int, item: str) -> list[tuple[Effect, Held]]:
    return [
        (spell, held)
        for spell, held in _bindings(game)
        if held.holder == holder and fold(held.casting.item) == fold(item)
    ]


@rules.hook(USES)
def _use_magic_item(play: Play, who: Character, gear: Gear) -> bool:
    bound = _bound_to(play, who.id, gear.name)
    if not bound:
        return False
    play.say(f"{who} uses {gear.name}")
    charged = [(spell, held) for spell, held in bound if held.casting.charges != 0]
    # With every spell spent, firing the first gives the refusal.
    for spell, held in charged or bound[:1]:
        # One spell in an item may have set off another already.
        if held_as(play, spell.id) == held:
            if harms(play, held.casting.does) and held.casting.charges != 0:
                play.forbid(f"{spell.name} needs a target. Say “fire {typable(spell.name)} vs NAME”.")
            set_off(play, spell, Targets())
    return True


@rules.on(GearGiven)
def _go_with_the_item(play: Play, event: GearGiven) -> None:
    for _, held in _bound_to(play, event.giver, event.name):
        play.emit(CastingHeld(replace(held, holder=event.taker)))


@rules.hook(SETTLE)
def _end_with_the_item(play: Play) -> None:
    for spell, held in _bindings(play):
        holder = play[Roster].by_id.get(held.holder)
        if holder is None or not held_gear(holder, held.casting.item):
            end_effect(play, spell, why=f"{held.casting.item} is gone")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    carried = (
        f"{spell.name} {spell.spell.note}"
        for spell, held in _bindings(game)
        if held.holder == who.id and spell.spell
    )
    yield Detail("Magic items", "; ".join(carried))
