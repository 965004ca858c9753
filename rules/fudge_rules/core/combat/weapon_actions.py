"""A fighter's weapons as actions, and what an attack with one comes to."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from fudge_rules.core.characters import Character, Gear, StatSet, character
from fudge_rules.core.combat.actions import Action, Threat, command_for, offered_actions
from fudge_rules.core.combat.attack import before_dice, blow_of
from fudge_rules.core.combat.attack_line import AttackLine, Foe, with_names
from fudge_rules.core.combat.engagements import Combatant, Engagement, is_able, is_harmless
from fudge_rules.core.combat.exchange import Hit, degrees_won_by
from fudge_rules.core.combat.fighting_skill import (
    TAKEN_UP,
    calls_for,
    lacks_the_weapon,
    shot_with,
    usual_traits,
)
from fudge_rules.core.combat.orders import as_told, attack
from fudge_rules.core.combat.pairing import out_of_reach, readied
from fudge_rules.core.combat.status import is_hindered, is_unnoticed
from fudge_rules.core.levels import POOR
from fudge_rules.core.naming import who_of
from fudge_rules.core.sheets.gear import WEAPONS, WIELDED, usable_gear, weapon_in_hand, wield
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed


def holding(game: Game, who: Character, weapon: str) -> tuple[Game, Character]:
    """The game and the fighter as they would be with this weapon in hand. Empty changes nothing."""
    if not weapon:
        return game, who
    changed = copy(game)
    changed.state = StatSet(who.id, WIELDED.key, weapon).evolve(game.state)
    return changed, character(changed, who.id)


def take_up(play: Play, who: int, weapon: str) -> None:
    fighter = character(play, who)
    wield(play, fighter, weapon)
    TAKEN_UP.set(play, fighter, weapon)


def _threat(game: Game, who: Character, trait: str, target: Character) -> Threat:
    ours = replace(Combatant.of(game, who), trait=trait)
    engagement = Engagement(ours, (Combatant.of(game, target),), oneway=bool(shot_with(game, who, trait)))
    (ready,) = readied(game, engagement, attackers=[who.id])
    exchange = before_dice(game, ready)
    degrees = degrees_won_by(exchange.anonymous)
    blow = blow_of(game, ready, Hit(exchange.attacker, exchange.foes[0], 0))
    wounds = ((blow.by_degree(degree).severity or 0) * chance for degree, chance in degrees.items())
    return Threat(sum(degrees.values()), 0 if is_harmless(game, who, target) else sum(wounds))


def attack_action(game: Game, who: Character, weapon: Gear | None, trait: str = "") -> Action:
    """An attack with a weapon, or with a trait such as a spirit's power. None is bare hands."""
    drawn = weapon.name if weapon and weapon != weapon_in_hand(game, who) else ""
    armed, fighter = holding(game, who, drawn)
    skill = trait or usual_traits(armed, fighter)[0]

    def command(target: Character) -> Command:
        given = {name: value for name, value in (("trait", trait), ("using", drawn)) if value}
        return command_for(game, attack, attackers=who_of(who), foes=(Foe(who_of(target)),), **given)

    return Action(
        trait or (weapon.name if weapon else skill),
        "shot" if shot_with(armed, fighter, skill) else "weapon",
        command,
        threat=lambda target: _threat(armed, fighter, skill, target),
    )


def actions_of(game: Game, who: Character) -> list[Action]:
    return list(each_action(game, who))


def each_action(game: Game, who: Character) -> Iterator[Action]:
    """All that they could do with a round: their weapons, the one in hand first, and what systems offer."""
    in_hand = weapon_in_hand(game, who)
    weapons = (in_hand, *(each for each in usable_gear(game, who, *WEAPONS) if each != in_hand))
    yield from (attack_action(game, who, weapon) for weapon in weapons)
    yield from offered_actions(game, who)


def is_attack(form: str) -> bool:
    """Whether a verb's id is that of blows or a shot."""
    return form.partition(".")[0] == "attack"


class Aim(NamedTuple):
    engagement: Engagement
    # The weapon to take up first, if any.
    weapon: str


def aim_of(game: Game, command: Command) -> Aim:
    """What one fighter's `attack` comes to as an order, or a refusal."""
    line = with_names(game, AttackLine.of(command.args), None)
    who = line.attackers.members[0]
    if is_hindered(game, who):
        raise NotAllowed(f"{who} cannot attack just now.")
    drawn = line.using or _called_for(game, who, line.trait)
    game, who = holding(game, who, drawn)
    usual = usual_traits(game, who)[0]
    if lacks_the_weapon(game, who, line.trait):
        raise NotAllowed(f"{who} can hold no weapon for {line.trait} in this form.")
    line = replace(line, trait="" if line.trait == usual else line.trait)
    for target in line.targets:
        if target.id == who.id or not is_able(game, target):
            raise NotAllowed(f"{target} is no threat now.")
        if is_harmless(game, who, target):
            raise NotAllowed(f"{who} can do {target} no harm.")
        if is_unnoticed(game, target):
            raise NotAllowed(f"{who} has not noticed {target}.")
        if why := out_of_reach(game, who, line.trait or usual, target):
            raise NotAllowed(why)
    orders = as_told(line, {each.id: Combatant.of(game, each) for each in (who, *line.targets)})
    if command.common.get("secret"):
        orders[who.id] = replace(orders[who.id], secret=True, secret_orders=True)
    oneway = line.oneway or bool(shot_with(game, who, line.trait or usual))
    foes = tuple(orders[each.id] for each in (line.targets[:1] if oneway else line.targets))
    least = line.least[:1]
    return Aim(Engagement(orders[who.id], foes, oneway, least[0] if least else POOR, least), drawn)


def _called_for(game: Game, who: Character, trait: str) -> str:
    """The weapon for this skill, if it is not in hand."""
    fitting = [each for each in usable_gear(game, who, *WEAPONS) if trait and calls_for(trait, each)]
    return fitting[0].name if fitting and weapon_in_hand(game, who) not in fitting else ""
