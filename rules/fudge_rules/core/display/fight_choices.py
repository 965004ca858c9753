"""What the GM can have a fighter do in this round, and to whom, each with its odds and its line."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.actions import Action, Threat
from fudge_rules.core.combat.distance import DISTANCE, distance_of
from fudge_rules.core.combat.intents import MAX_INTENTS, plan_for, targets_for
from fudge_rules.core.combat.status import Status
from fudge_rules.core.combat.weapon_actions import actions_of, aim_of
from fudge_rules.core.combat.wounds import worst_box
from fudge_rules.core.display.fight_panel import Bout, Plan
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.chance import PickedDice, middling
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import plural
from fudge_rules.engine.writing import write

_WEAPONS = ("weapon", "shot")


@record
class Target:
    bout: Bout
    # Gives the line that orders it.
    line: Callable[[], str]


@record
class Option:
    """An action, with its cost and its odds against the likeliest target."""

    bout: Bout
    # Gives the line that orders it, for one that is aimed at nobody.
    line: Callable[[], str]
    targets: Callable[[], list[Target]] | None = None


def fighters_to_order(game: Game, plan: Plan) -> list[Bout]:
    """Those who have yet to act and are free to, each with what they would do."""
    rows = []
    for who in game[Fight].sequence:
        status = Status(game, who)
        if status.able and not (status.hindered or who in game[Fight].acted):
            idle = Bout((who,), "", "only defends" if any(who in b.against for b in plan.bouts) else "")
            own = next((bout for bout in plan.bouts if who in bout.actors), idle)
            if who not in own.who:
                own = replace(own, note="", right=own.left)
            rows.append(
                Bout((who,), character(game, who).name, own.note, own.sign, own.right, magic=own.magic)
            )
    return rows


def _is_allowed(game: Game, action: Action, command: Command) -> bool:
    try:
        if action.sort in _WEAPONS:
            aim_of(game, command)
        else:
            command.verb.run(Play(game, command, PickedDice(middling)), **command.args)
    except Refusal:
        return False
    return True


def _ranked(game: Game, who: Character, action: Action) -> Iterator[tuple[Character, Threat | None]]:
    """Those whom the rules let it reach, the one it would do most to first. A cure is for the wounded."""
    estimate = action.threat or action.relief
    found = [(each, estimate and estimate(each)) for each in targets_for(game, who, action)[:MAX_INTENTS]]
    for target, threat in sorted(found, key=lambda pair: -pair[1].wound if pair[1] else 0):
        needless = action.relief and threat and not threat.wound
        if not needless and _is_allowed(game, action, action.command(target)):
            yield target, threat


def _with_odds(game: Game, bout: Bout, command: Command, threat: Threat | None) -> Bout:
    return replace(bout, chances=(threat.chance,)) if threat else replace(bout, line=write(game, command))


def _order(game: Game, who: Character, action: Action, target: Character | None = None) -> str:
    return write(game, plan_for(game, who, action, target))


def _targets(game: Game, who: Character, action: Action) -> list[Target]:
    targets: list[Target] = []
    for target, threat in _ranked(game, who, action):
        worst = worst_box(game, target)
        state = (distance_of(target) if DISTANCE.of(target) else "", worst.label if worst else "")
        bout = Bout((target.id,), target.name, ", ".join(filter(None, state)), current=not targets)
        order = partial(_order, game, who, action, target)
        targets.append(Target(_with_odds(game, bout, action.command(target), threat), order))
    return targets


def _option(game: Game, who: Character, action: Action) -> Option | None:
    """None if the rules would refuse it now."""
    cost = ", ".join(filter(None, (plural(action.rounds, "round") if action.rounds > 1 else "", action.cost)))
    bout, order = Bout((who.id,), action.name, cost), partial(_order, game, who, action)
    if action.aim == "nobody":
        command = action.command()
        return (
            Option(_with_odds(game, bout, command, None), order)
            if _is_allowed(game, action, command)
            else None
        )
    for target, threat in _ranked(game, who, action):
        return Option(
            _with_odds(game, bout, action.command(target), threat),
            order,
            partial(_targets, game, who, action),
        )
    return None


def _shelf(action: Action) -> tuple[bool, ...]:
    """Weapons come first, then attacks, cures, forms, whatever else has a target, and the rest."""
    firsts = (
        action.sort in _WEAPONS,
        action.threat,
        action.relief,
        action.sort == "form",
        action.aim != "nobody",
    )
    return tuple(not first for first in firsts)


def options_of(game: Game, who: Character) -> list[Option]:
    options = (_option(game, who, action) for action in sorted(actions_of(game, who), key=_shelf))
    return [option for option in options if option]
