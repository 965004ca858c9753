"""One thing that a fighter does, with its targets settled: weighing it beforehand, and doing it."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.combat.actions import Action, offered_actions
from fudge_rules.core.combat.distance import too_far_for_blows
from fudge_rules.core.combat.engagements import Attacked, is_able
from fudge_rules.core.combat.fighting_skill import weapons_to_choose_from
from fudge_rules.core.combat.stand_ins import filled
from fudge_rules.core.combat.status import BEST, LAST_ATTACK, LAST_TARGET, is_unnoticed, tactics_of
from fudge_rules.core.combat.weapon_actions import Aim, aim_of, attack_action, each_action, is_attack
from fudge_rules.core.effects import Effect, Effects
from fudge_rules.core.levels import FAIR
from fudge_rules.core.loose_names import unnumbered
from fudge_rules.core.naming import Who, named_by_args
from fudge_rules.core.sheets.gear import weapon_in_hand
from fudge_rules.core.sides import opposed
from fudge_rules.core.timers import settle
from fudge_rules.core.traits import EVERY_TRAIT
from fudge_rules.core.turn_order import is_in_fight
from fudge_rules.engine.commands import StoredCommand, restore_command, store_command
from fudge_rules.engine.dice import RealDice
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command, leaves
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.text import fold

rules = Rules("fight")

# In place of an action's name: the weapon in hand, any that they carry, and any spell or power.
IN_HAND, ANY_WEAPON, ANY_POWER = "", "*weapon", "*power"
EVERY_ATTACK = ANY_WEAPON, ANY_POWER
_DUMMY = Character(10**6, "a target", "npc", stats=((EVERY_TRAIT.key, FAIR),))


class Deed(NamedTuple):
    who: int
    # A tactic's command, or the name of one of their actions.
    what: StoredCommand | str
    # Whom each stand-in of the command means. An action has one target, under 0.
    targets: tuple[tuple[int, tuple[int, ...]], ...] = ()
    # What the GM has given for this round.
    bonus: int = 0
    dice: RealDice | None = None


class Option(NamedTuple):
    """An attack that a fighter could make on one enemy."""

    # The mean wound for each round that it takes.
    wound: float
    name: str
    sort: str
    target: int


def _attacks(game: Game, who: Character, which: str) -> Iterator[Action]:
    if which == IN_HAND:
        yield attack_action(game, who, weapon_in_hand(game, who))
    elif which == ANY_WEAPON:
        yield from (attack_action(game, who, weapon) for weapon in weapons_to_choose_from(game, who))
    else:
        for action in offered_actions(game, who):
            if action.aim == "enemy" and (which == ANY_POWER or (action.name == which and not action.cost)):
                yield action


def _options(game: Game, who: Character, target: Character, which: str) -> Iterator[Option]:
    for action in _attacks(game, who, which):
        too_far = action.sort == "weapon" and target is not _DUMMY and too_far_for_blows(who, target)
        if action.threat is None or too_far:
            continue
        wound = round(action.threat(target).wound / action.rounds, 9)
        if wound or action.sort in ("weapon", "shot"):
            yield Option(wound, action.name, action.sort, target.id)


def sorts_at_hand(game: Game, who: int, sorts: tuple[str, ...]) -> tuple[tuple[str, bool], ...]:
    """Those of which the fighter has some attack, each with whether they are all blows.

    There are none if all that they have is a blow with the weapon in hand, which needs no weighing.
    """
    fighter = character(game, who)
    has = {which: [each.sort for each in _attacks(game, fighter, which) if each.threat] for which in sorts}
    if has == {ANY_WEAPON: ["weapon"], ANY_POWER: []}:
        return ()
    return tuple((which, set(found) == {"weapon"}) for which, found in has.items() if found)


def options_against(game: Game, who: int, enemy: int, which: str) -> tuple[Option, ...]:
    """A spell or a power that could do no harm is left out."""
    return tuple(_options(game, character(game, who), character(game, enemy), which))


def best_attack(game: Game, who: int) -> float:
    """The mean wound that it would give to someone who is Fair at everything, and has no armour."""
    roster, with_dummy = game[Roster], copy(game)
    with_dummy.state = game.state.put(replace(roster, characters=(*roster.characters, _DUMMY)))
    fighter = character(game, who)
    return max(each.wound for which in EVERY_ATTACK for each in _options(with_dummy, fighter, _DUMMY, which))


def command_of(game: Game, deed: Deed) -> Command:
    """Or a refusal, if something that it names is gone."""
    if isinstance(deed.what, StoredCommand):
        command = restore_command(game, filled(deed.what, deed.who, dict(deed.targets)))
    else:
        action = next(each for each in each_action(game, character(game, deed.who)) if each.name == deed.what)
        command = action.command(character(game, deed.targets[0][1][0]))
    if deed.bonus:
        if all(isinstance(part, str) or part.name != "bonus" for part in leaves(command.verb.parts)):
            raise NotAllowed(f"“{command.verb.name}” takes no modifier.")
        command = replace(command, args={**command.args, "bonus": command.args.get("bonus", 0) + deed.bonus})
    return command.with_common(dice=(deed.dice,)) if deed.dice else command


def take_aim(game: Game, deed: Deed) -> Aim | str:
    """For blows or a shot. Text is the reason why not."""
    try:
        return aim_of(game, command_of(game, deed))
    except Refusal as refusal:
        return refusal.reason


def prepare(game: Game, deed: Deed) -> Deed | str:
    """The deed with its action looked up, or the reason why it is not worth trying."""
    try:
        command = command_of(game, deed)
        _check_worth_doing(game, character(game, deed.who), command)
    except Refusal as refusal:
        return refusal.reason
    return Deed(deed.who, store_command(game, command)) if isinstance(deed.what, str) else deed


def perform(play: Play, deed: Deed) -> str:
    """For anything but blows or a shot. Gives the reason if it is refused, and then nothing has happened."""
    try:
        command = command_of(play, deed)
    except Refusal as refusal:
        return refusal.reason
    refused = play.attempt(command)
    if not refused:
        settle(play)
    return refused.reason if refused else ""


def _check_worth_doing(game: Game, actor: Character, command: Command) -> None:
    """The rules allow these, but nobody would waste a round on them unasked."""
    named = [character(game, who.id) for who in named_by_args(command.args)]
    targets = [who for who in named if who.id != actor.id] or [actor]
    if enemies := [who for who in targets if is_in_fight(game, who.id) and opposed(game, actor, who)]:
        if not any(is_able(game, who) for who in enemies):
            raise NotAllowed(f"{enemies[0]} is no threat now.")
        if all(is_unnoticed(game, who) for who in enemies):
            raise NotAllowed(f"{actor} has not noticed {enemies[0]}.")
    values = (value for value in command.args.values() if not isinstance(value, Character))
    names = {fold(name) for value in values if isinstance(name := getattr(value, "name", value), str)}
    running = [_running_on(game, actor, who, names) for who in targets]
    if all(running):
        raise NotAllowed(f"{running[0]} is running on {targets[0]} already.")


def _effects_on(effects: Effects, who: int) -> tuple[Effect, ...]:
    return tuple(effects.on(who))


def _running_on(game: Game, caster: Character, target: Character, names: set[str]) -> str:
    """The name of a spell or power of the caster's, by one of these names, that the target bears."""

    def is_named(effect: Effect) -> bool:
        called = (effect.name, unnumbered(effect.name), effect.spell.skill if effect.spell else "")
        return any(fold(name) in names for name in called if name)

    for effect in game.about(target.id, Effects, _effects_on):
        source = (game[Effects].get(effect.parent) if effect.parent else None) or effect
        if caster.id in (effect.caster, source.bearer if source.spell else 0) and is_named(source):
            return source.name
    return ""


@rules.on(Attacked)
def _remember_a_free_attack(play: Play, event: Attacked) -> None:
    """A player character goes on with it unasked, unless it was secret."""
    who = character(play, event.attacker)
    if who.kind != "pc":
        return
    is_theirs = not (play.secret or is_attack(play.command.verb.id)) and any(
        isinstance(value, Character) and value.id == who.id for value in play.command.args.values()
    )
    # In a forecast, one who does their best never falls back on it.
    if not (is_theirs or LAST_ATTACK.of(who)) or (play.unattended and BEST in tactics_of(who)):
        return
    target = character(play, event.foes[0]) if is_theirs and event.foes else None
    actions = offered_actions(play, who) if target else ()
    free = (action for action in actions if action.threat and action.aim == "enemy" and not action.cost)
    name = next((action.name for action in free if is_like(action.command(target), play.command)), "")
    LAST_ATTACK.set(play, who, name)
    LAST_TARGET.set(play, who, target.id if target and name else 0)


def is_like(offered: Command, given: Command) -> bool:
    """Whether they differ only in their targets, and in what the GM added."""
    return offered.verb is given.verb and all(
        isinstance(value, Character | Who) or given.args.get(name) == value
        for name, value in offered.args.items()
    )
