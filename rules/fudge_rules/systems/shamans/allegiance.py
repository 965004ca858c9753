"""Whose side a spirit is on, and whose side a body that it rides."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.combat.fights import join_if_fighting
from fudge_rules.core.effects import EffectBegan
from fudge_rules.core.magic.spells import AGAINST_MAGIC, AGAINST_POWERS
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.sides import LEADERS, SPIRITS_PRESENT
from fudge_rules.core.traits import Role, aptitude
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.systems.shamans.bonds import SpiritBound, bond_of, possessors
from fudge_rules.systems.shamans.planes import MANIFESTED
from fudge_rules.systems.shamans.projection import PROJECTING
from fudge_rules.systems.shamans.terms import attack_powers

rules = Rules("shamans")


def _rider(game: Game, who: Character) -> Character | None:
    """The spirit that has the body while its owner is out of it."""
    riders = possessors(game, who)
    return riders[0] if riders and PROJECTING.on(game, who) else None


@rules.hook(LEADERS)
def _leader(game: Game, who: Character) -> Character | None:
    if who.kind != "spirit":
        return _rider(game, who)
    bond = bond_of(game, who)
    return game[Roster].by_id.get(bond.summoner or bond.helps or bond.master)


@rules.hook(SPIRITS_PRESENT)
def _is_present(game: Game, spirit: Character) -> bool:
    """One with no body takes part only if it has tactics, or a power to attack with."""
    bond, can_act = bond_of(game, spirit), bool(spirit.tactics or attack_powers(spirit))
    return MANIFESTED.on(game, spirit) or (can_act and bond.physical and not bond.host)


@rules.on(SpiritBound)
def _join_on_being_summoned(play: Play, event: SpiritBound) -> None:
    spirit = play[Roster].by_id.get(event.bound.id)
    is_summoned = spirit and event.bound.bond.summoner and not bond_of(play.before, spirit).physical
    if spirit and is_summoned and _is_present(play, spirit):
        join_if_fighting(play, spirit)


@rules.on(EffectBegan)
def _join_on_manifesting(play: Play, event: EffectBegan) -> None:
    if MANIFESTED.matches(event.effect):
        join_if_fighting(play, character(play, event.effect.bearer))


@rules.hook(MODIFIERS)
def _a_rider_resists(game: Game, check: Check) -> Iterator[Modifier]:
    if check.trait and check.tags & {AGAINST_MAGIC, AGAINST_POWERS} and (rider := _rider(game, check.who)):
        own, theirs = (aptitude(game, who, Role.WILL) for who in (check.who, rider))
        if check.trait.name == own.name:
            yield Modifier(f"{rider}’s will", theirs.level - own.level)
