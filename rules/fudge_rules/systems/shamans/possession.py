"""Possession, orders, helpers, banishing and disease."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster, Stat, Trait, TraitSet, character
from fudge_rules.core.checks import explain, report_roll, require_skill, roll
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import CONDITIONS, Condition, act, fallen
from fudge_rules.core.durations import DAY, SECONDS
from fudge_rules.core.levels import FAIR, GOOD, LEVEL, level_name
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls import BONUS, by_gm
from fudge_rules.core.roster import add_character
from fudge_rules.core.traits import POWER, Role
from fudge_rules.core.view import TAGS, Span
from fudge_rules.core.waits import declare_wait
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, option
from fudge_rules.engine.kinds import TEXT, Choice, Name, Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold, plural
from fudge_rules.engine.wording import Audience
from fudge_rules.systems.shamans.bonds import SHAMAN, SPIRIT, bond_of, rebind, spirits_where
from fudge_rules.systems.shamans.planes import send_back
from fudge_rules.systems.shamans.projection import PROJECTING
from fudge_rules.systems.shamans.terms import BANISH_SPIRIT

rules = Rules("shamans")

CLASS = Stat("spirit-class", "")
MAX_FAILURES = 3

BANISH_WAIT = rules.house_rule(
    "banish-wait", SECONDS, DAY, "The wait between one shaman’s tries at banishing one spirit"
)
POSSESS_AGAIN = declare_wait(rules, "possess-wait", lambda spirit, target: f"{spirit} may try {target} again")
BANISH_AGAIN = declare_wait(
    rules, "banish-wait", lambda shaman, spirit: f"{shaman} may try to banish {spirit} again"
)


def riders(game: Game, who: Character, audience: Audience = "gm") -> list[Character]:
    return spirits_where(game, lambda bond: bond.host == who.id, audience)


rules.add(
    CONDITIONS,
    Condition(
        "possessed",
        "A spirit rides them; “banish”, “set SPIRIT: host NAME” and “unset SPIRIT: host” change that",
        holds=lambda game, who, audience: bool(riders(game, who, audience)),
    ),
)


def is_disease(spirit: Character) -> bool:
    return CLASS.of(spirit) == "disease"


def enter(play: Play, spirit: Character, host: Character, orders: int = 0) -> None:
    if spirit.id == host.id:
        raise NotAllowed(f"{spirit} cannot possess itself. Name someone else.")
    rebind(
        play,
        spirit,
        lambda b: replace(b, physical=True, host=host.id, orders=orders + b.orders * (b.host == host.id)),
    )


@rules.verb("possess", SPIRIT, Arg("target", NAME), BONUS, examples=["possess Imp Kara"])
def possess(play: Play, spirit: Character, target: Character, bonus: int = 0) -> None:
    """A spirit in the physical world tries to enter someone. It must win, with Good or better.

    A helper resists too, and alone while the shaman is projecting. After a failure the spirit waits a day,
    and after three it may never try that target again.
    """
    bond = bond_of(play, spirit)
    if target.id in (spirit.id, bond.host):
        raise NotAllowed(
            f"{spirit} {'is in' if target.id == bond.host else 'cannot possess'} {target}. Name someone else."
        )
    act(play, spirit)
    if not bond.physical:
        play.forbid(f"{spirit} is in the spirit world; summon it, or “set {spirit}: plane physical”.")
    if bond.repelled_by.count(target.id) >= MAX_FAILURES:
        play.forbid(f"{spirit} has failed three times, and may never try {target} again.")
    POSSESS_AGAIN.check(play, spirit, target)

    helpers = spirits_where(play, lambda bond: bond.helps == target.id)
    guards = [target] * (not PROJECTING.on(play, target))
    guards += (helper for helper in helpers if helper.id != spirit.id and not fallen(play, helper))
    attempt = roll(
        play, spirit, Role.WILL, "possession", against=None if guards else GOOD, extra=by_gm(bonus)
    )
    defences = [roll(play, guard, Role.WILL, "possession") for guard in guards]
    best = max((defence.result for defence in defences), default=None)
    won = best is None or attempt.result > best
    entered = won and attempt.result >= GOOD
    take_time(play, 0)
    if entered:
        play.say(
            f"{target} falls ill with {spirit}" if is_disease(spirit) else f"{spirit} possesses {target}",
            "bad",
        )
    else:
        short = f", short of {level_name(play, GOOD)}" * won
        play.say(f"{spirit} fails to possess {target}{short}", "good")
    explain(play, attempt, *defences)
    report_roll(play, attempt, entered, best)
    if entered:
        enter(play, spirit, target)
        return
    failures = rebind(play, spirit, lambda b: replace(b, repelled_by=(*b.repelled_by, target.id))).repelled_by
    if failures.count(target.id) >= MAX_FAILURES:
        play.say(f"{spirit} may never try {target} again", "muted")
    else:
        POSSESS_AGAIN.start(play, play.now + DAY, spirit, target)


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
    act(play, spirit)
    host = character(play, bond.host)
    obeys = f"{host} obeys {spirit}: {text}"
    if PROJECTING.on(play, host):
        play.say(f"{spirit} moves {host}’s empty body: {text}", "bad")
        play.report(success=True)
    elif bond.orders:
        bond = rebind(play, spirit, lambda bond: replace(bond, orders=max(bond.orders - 1, 0)))
        play.say(f"{obeys} ({plural(bond.orders, 'free order')} left)", "bad", players=obeys)
        play.report(success=True)
    else:
        command = roll(play, spirit, Role.WILL, "order")
        refusal = roll(play, host, Role.WILL, "order", extra=[Modifier("propriety", resist)])
        obeyed = command.result > refusal.result
        play.say(obeys if obeyed else f"{host} refuses {spirit}: {text}", "bad" if obeyed else "good")
        explain(play, command, refusal)
        report_roll(play, command, obeyed, refusal.result)
    play.report(orders=bond.orders)


@rules.verb("banish", SHAMAN, SPIRIT, BONUS, examples=["banish Bob Wraith"])
def banish(play: Play, shaman: Character, spirit: Character, bonus: int = 0) -> None:
    """Drive a spirit back to its own world, with a win of Banish Spirit against its will. One try a day.

    It exorcises a possessing spirit, and so cures a disease.
    """
    if shaman.id == spirit.id:
        raise NotAllowed(f"{spirit} cannot banish itself. Name the shaman first.")
    act(play, shaman)
    skill = require_skill(play, shaman, BANISH_SPIRIT)
    bond = bond_of(play, spirit)
    if not bond.physical:
        play.forbid(f"{spirit} is in the spirit world already.")
    BANISH_AGAIN.check(play, shaman, spirit)
    attempt = roll(play, shaman, skill, "banishing", extra=by_gm(bonus))
    defence = roll(play, spirit, Role.WILL, "banishing")
    banished = attempt.result > defence.result
    take_time(play, 0)
    play.say(
        f"{shaman} {'banishes' if banished else 'fails to banish'} {spirit}", "good" if banished else "bad"
    )
    explain(play, attempt, defence)
    report_roll(play, attempt, banished, defence.result)
    if banished:
        if bond.host:
            with play.secretly(not bond_of(play, spirit, "players").host):
                rid = "cured" if is_disease(spirit) else "free"
                play.say(f"{character(play, bond.host)} is {rid} of {spirit}", "good")
        send_back(play, spirit)
    BANISH_AGAIN.start(play, play.now + play.rule(BANISH_WAIT), shaman, spirit)


_KNOWN_SPIRIT = Name(known=lambda s: (Choice(who.name, who.name) for who in s.game[Roster].present("spirit")))


@rules.verb(
    "helper",
    SHAMAN,
    Arg("name", _KNOWN_SPIRIT),
    Maybe(Arg("power", LEVEL)),
    examples=["helper Bob Wren Good"],
)
def helper(play: Play, shaman: Character, name: str, power: int | None = None) -> None:
    """Give a shaman a helper spirit, new or known, which resists possession and minds the empty body.

    Its Power is Fair unless given. Name it again with a level to raise it.
    """
    known = play[Roster].by_name.get(fold(name))
    if known and (known.kind != "spirit" or known.id == shaman.id):
        raise NotAllowed(f"{known} cannot be {shaman}’s helper. Give a spirit, or a new name.")
    for other in spirits_where(play, lambda bond: bond.helps == shaman.id):
        if other != known:
            play.forbid(f"{shaman} has a helper already, {other}; “unset {other}: helps” parts them.")
    spirit = known or add_character(play, "spirit", name, (Trait(POWER, FAIR),))
    if power is not None:
        play.emit(TraitSet(spirit.id, POWER, power))
    is_helper = f"{spirit} is {shaman}’s helper"
    at = "" if power is None else f", at Power {level_name(play, power)}"
    play.say(is_helper + at, "magic", players=is_helper)
    rebind(play, spirit, lambda bond: replace(bond.knowing(shaman), helps=shaman.id))


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    for rider in riders(game, who, audience):
        yield Span(f"{'ill with' if is_disease(rider) else 'possessed by'} {rider}", "bad")
