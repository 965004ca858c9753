"""Possession, and the orders that a spirit gives its host."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import Rolled, explain, report_roll, roll
from fudge_rules.core.combat.fights import say_how_to_play
from fudge_rules.core.conditions import CONDITIONS, Condition, act, check_opponent
from fudge_rules.core.durations import DAY
from fudge_rules.core.levels import GOOD, level_name
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls.rolls import BONUS, by_gm
from fudge_rules.core.time.clock import take_given_time
from fudge_rules.core.traits import Role
from fudge_rules.core.view import TAGS, Span
from fudge_rules.core.waits import declare_wait
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, option
from fudge_rules.engine.kinds import TEXT, Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Audience
from fudge_rules.systems.shamans.bonds import (
    SPIRIT,
    Bond,
    able_helpers,
    bond_of,
    change_bond,
    helpers,
    is_disease,
    is_secret_helper,
    possession_is_secret,
    possessors,
)
from fudge_rules.systems.shamans.planes import MANIFESTED, leave_host
from fudge_rules.systems.shamans.projection import PROJECTING

rules = Rules("shamans")

MAX_FAILURES = 3

POSSESS_AGAIN = declare_wait(rules, "possess-wait", lambda spirit, target: f"{spirit} may try {target} again")

rules.add(
    CONDITIONS,
    Condition(
        "possessed",
        "A spirit rides them; “banish”, “set SPIRIT: host NAME” and “unset SPIRIT: host” change that",
        holds=lambda game, who: bool(possessors(game, who)),
    ),
)


def _check_not_itself(spirit: Character, host: Character) -> None:
    if spirit.id == host.id:
        raise NotAllowed(f"{spirit} cannot possess itself. Name someone else.")


def enter(play: Play, spirit: Character, host: Character, orders: int = 0) -> None:
    """A spirit has one host at a time, and its free orders are over that host alone."""
    _check_not_itself(spirit, host)
    if bond_of(play, spirit).host != host.id:
        leave_host(play, spirit)

    def ride(bond: Bond) -> Bond:
        kept = bond.orders if bond.host == host.id else 0
        return replace(bond, physical=True, host=host.id, orders=kept + orders)

    change_bond(play, spirit, ride)


def _check_may_try(play: Play, spirit: Character, target: Character) -> None:
    _check_not_itself(spirit, target)
    bond = bond_of(play, spirit)
    if target.id == bond.host:
        raise NotAllowed(f"{spirit} possesses {target} already. “order {spirit} TEXT” commands the host.")
    check_opponent(play, target)
    if target.kind == "spirit" and not MANIFESTED.on(play, target):
        play.forbid(f"{target} has no body to possess; “manifest {target}” gives it one.")
    if not bond.physical:
        play.forbid(f"{spirit} is in the spirit world; summon it, or “set {spirit}: plane physical”.")
    if bond.repelled_by.count(target.id) >= MAX_FAILURES:
        play.forbid(f"{spirit} has failed three times, and may never try {target} again.")
    POSSESS_AGAIN.check(play, spirit, target)


def _guards(game: Game, spirit: Character, target: Character) -> list[Character]:
    helping = [helper for helper in able_helpers(game, target) if helper.id != spirit.id]
    return helping if PROJECTING.on(game, target) else [target, *helping]


def _explain_defences(play: Play, target: Character, defences: list[Rolled]) -> None:
    known = {
        target.id,
        *(helper.id for helper in helpers(play, target) if not is_secret_helper(play, helper)),
    }
    for defence in defences:
        with play.secretly(defence.who not in known):
            explain(play, defence, named=True)


def _repel(play: Play, spirit: Character, target: Character) -> None:
    bond = change_bond(play, spirit, lambda bond: replace(bond, repelled_by=(*bond.repelled_by, target.id)))
    if bond.repelled_by.count(target.id) >= MAX_FAILURES:
        play.say(f"{spirit} may never try {target} again", "muted", players="")
    else:
        POSSESS_AGAIN.start(play, play.now + DAY, spirit, target)


@rules.verb("possess", SPIRIT, Arg("target", NAME), BONUS, examples=["possess Imp Kara"])
def possess(play: Play, spirit: Character, target: Character, bonus: int = 0) -> None:
    """A spirit in the physical world tries to enter someone. It must win, with Good or better.

    A helper resists too, and alone while the shaman is projecting. After a failure the spirit waits a day,
    and after three it may never try that target again. Possession by a disease is an illness.
    """
    act(play, spirit)
    _check_may_try(play, spirit, target)
    guards = _guards(play, spirit, target)
    attempt = roll(
        play, spirit, Role.WILL, "possession", against=None if guards else GOOD, extra=by_gm(bonus)
    )
    defences = [
        roll(play, guard, Role.WILL, "possession", why="resisting possession", facing=[spirit])
        for guard in guards
    ]
    best = max((defence.result for defence in defences), default=None)
    won = best is None or attempt.result > best
    entered = won and attempt.result >= GOOD
    was_here = bond_of(play, spirit).physical
    take_given_time(play, (spirit, target))
    if was_here and not bond_of(play, spirit).physical:
        play.forbid(f"{spirit} would be back in the spirit world by then. Give a shorter time=.")
    if not entered:
        short = f", falling short of {level_name(play, GOOD)}" if won else ""
        play.say(f"{spirit} fails to possess {target}{short}", "good")
    elif is_disease(spirit):
        known = None if is_disease(spirit.as_known) else f"{spirit} possesses {target}"
        play.say(f"{target} falls ill with {spirit}", "bad", players=known)
    else:
        play.say(f"{spirit} possesses {target}", "bad")
    explain(play, attempt, named=True)
    _explain_defences(play, target, defences)
    report_roll(play, attempt, entered, best)
    if entered:
        enter(play, spirit, target)
    else:
        _repel(play, spirit, target)


def _order_freely(play: Play, spirit: Character, host: Character, text: str) -> None:
    bond = change_bond(play, spirit, lambda bond: replace(bond, orders=max(bond.orders - 1, 0)))
    obeys = f"{host} obeys {spirit}: {text}"
    play.say(f"{obeys} ({plural(bond.orders, 'free order')} left)", "bad", players=obeys)
    play.report(success=True)


def _order_by_will(play: Play, spirit: Character, host: Character, text: str, resist: int) -> None:
    command = roll(play, spirit, Role.WILL, "order")
    refusal = roll(
        play,
        host,
        Role.WILL,
        "order",
        extra=[Modifier("propriety", resist)],
        why="refusing an order",
        facing=[spirit],
    )
    obeyed = command.result > refusal.result
    play.say(f"{host} {'obeys' if obeyed else 'refuses'} {spirit}: {text}", "bad" if obeyed else "good")
    explain(play, command, refusal)
    report_roll(play, command, obeyed, refusal.result)


@rules.verb(
    "order",
    SPIRIT,
    Arg("text", TEXT),
    options=[
        option("resist", Number("±N", -3, 3), "How far it goes against the host’s nature, from −3 to +3")
    ],
    examples=["order Wraith attack Kara resist=+2"],
)
def order(play: Play, spirit: Character, text: str, resist: int = 0) -> None:
    """A spirit commands its host. A free order is used first; after that it must win a roll of wills."""
    bond = bond_of(play, spirit)
    if not bond.host:
        raise NotAllowed(f"{spirit} possesses nobody. Use “possess”, or “set {spirit}: host NAME”.")
    host = character(play, bond.host)
    play.secret |= possession_is_secret(play, spirit)
    act(play, spirit)
    check_opponent(play, host)
    if PROJECTING.on(play, host):
        play.say(f"{spirit} moves {host}’s empty body: {text}", "bad")
        play.report(success=True)
    elif bond.orders:
        _order_freely(play, spirit, host, text)
    else:
        _order_by_will(play, spirit, host, text, resist)
    if play.facts.get("success"):
        say_how_to_play(play, host, text)
    play.report(orders=bond_of(play, spirit).orders)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    for rider in possessors(game, who):
        yield Span(f"{'ill with' if is_disease(rider) else 'possessed by'} {rider}", "bad")
