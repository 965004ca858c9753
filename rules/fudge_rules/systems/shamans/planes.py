"""Spirits in the physical world: summoning, services, manifesting and going back."""

from dataclasses import replace

from fudge_rules.core.calendar import dated, next_new_moon
from fudge_rules.core.characters import Character, CharacterLeaving, character, openly
from fudge_rules.core.combat.fights import say_how_to_play
from fudge_rules.core.conditions import CONDITIONS, DEAD, Condition, act, check_able, check_free
from fudge_rules.core.durations import DURATION, Duration
from fudge_rules.core.effects import EffectBegan, EffectEnded
from fudge_rules.core.naming import Someone
from fudge_rules.core.sheets.sheet_items import TRAITS, TraitList, describe_items, put_items
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.engine.grammar import Arg, Maybe, flag, option
from fudge_rules.engine.kinds import TEXT
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import find_record
from fudge_rules.engine.text import plural
from fudge_rules.engine.words import typable
from fudge_rules.systems.shamans.bonds import (
    SHAMAN,
    SPIRIT,
    Bond,
    Services,
    bond_of,
    change_bond,
    check_dealing,
    is_disease,
    known_bond,
    possession_is_secret,
    possessors,
)

rules = Rules("shamans")

MANIFESTED = rules.add(CONDITIONS, Condition("manifested", "A spirit has made itself a body"))
BOUND = rules.add(CONDITIONS, Condition("bound", "A spirit cannot leave where it is, or be sent away"))


def check_unbound(play: Play, spirit: Character) -> None:
    if BOUND.on(play, spirit):
        play.forbid(f"{spirit} is bound where it is; “end {typable(spirit.name)} bound” frees it.")


def send_back(play: Play, spirit: Character) -> None:
    STAY.cancel(play, spirit.id)
    MANIFESTED.end(play, spirit)
    change_bond(
        play, spirit, lambda b: replace(b.unhosted(), physical=False, loose=False, summoner=0, for_task=False)
    )


def set_loose(play: Play, spirit: Character) -> None:
    STAY.cancel(play, spirit.id)
    change_bond(
        play, spirit, lambda bond: replace(bond, physical=True, loose=True, summoner=0, for_task=False)
    )


def leave_host(play: Play, spirit: Character) -> None:
    if host := bond_of(play, spirit).host:
        with play.secretly(spirit.hidden or possession_is_secret(play, spirit)):
            rid = "cured" if is_disease(spirit.as_known) else "free"
            play.say(f"{character(play, host)} is {rid} of {spirit}", "good")
        change_bond(play, spirit, Bond.unhosted)


def _go_back(play: Play, spirit: Character, why: str = "") -> None:
    play.say(f"{spirit} goes back to the spirit world{why}", "magic")
    leave_host(play, spirit)
    send_back(play, spirit)


def _held_back(play: Play, spirit: Character) -> bool:
    """A bound spirit outstays its summoning, and goes when the binding does."""
    if not BOUND.on(play, spirit):
        return False
    play.say(f"{spirit} would go back, but is bound", "muted", players="")
    STAY.cancel(play, spirit.id)
    change_bond(play, spirit, lambda bond: replace(bond, for_task=False))
    return True


@rules.on(EffectEnded)
def _go_once_unbound(play: Play, event: EffectEnded) -> None:
    if BOUND.matches(event.effect) and CharacterLeaving(event.effect.bearer) not in play.events:
        spirit = character(play, event.effect.bearer)
        overdue = bond_of(play, spirit).summoner and not any(STAY.pending(play, spirit.id))
        if overdue and not BOUND.on(play, spirit):
            _go_back(play, spirit, ": it is free")


def _time_is_up(play: Play, timer: Timer) -> None:
    spirit = character(play, timer.who)
    if _held_back(play, spirit):
        return
    _go_back(play, spirit, ": its time is up")
    # The players know of an open stay, so it ends for them too, even during a secret command.
    if not timer.secret:
        with openly(play):
            send_back(play, spirit)


STAY: Alarm = rules.add(
    ALARMS,
    Alarm(
        "spirit-stay",
        ring=_time_is_up,
        describe=lambda game, timer: f"{character(game, timer.who)} leaves",
        obvious=True,
    ),
)


@rules.verb(
    "summon",
    SHAMAN,
    SPIRIT,
    options=[
        option("for", DURATION, "How long it stays; never past the next new moon", "lasts"),
        flag("task", "It goes back after one service"),
    ],
    examples=["summon Bob Gale for=2h", "summon Bob Gale task"],
)
def summon(
    play: Play, shaman: Character, spirit: Character, lasts: Duration | None = None, task: bool = False
) -> None:
    """Bring a spirit into the physical world, until the next new moon unless you say otherwise."""
    check_dealing(play, shaman, spirit, "summon")
    act(play, shaman)
    check_free(play, spirit)
    bond = bond_of(play, spirit)
    if bond.loose or bond.host:
        play.forbid(f"{spirit} is in the physical world of its own will; “banish” it first.")
    if not bond.physical:
        check_unbound(play, spirit)
    take_time(play, 0)
    play.report(plane="physical", seconds=bring_over(play, shaman, spirit, lasts, task=task))


def bring_over(
    play: Play, shaman: Character, spirit: Character, lasts: Duration | None = None, *, task: bool = False
) -> int:
    """Gives the seconds of its stay."""
    new_moon = next_new_moon(play)
    until = min(play.now + lasts.seconds, new_moon) if lasts else new_moon
    stay = f"until the new moon, {dated(until, play)}" if until == new_moon else f"until {dated(until, play)}"
    if task:
        stay = f"for one task, or {stay}" if lasts else "for one task"
    play.say(f"{shaman} summons {spirit} {stay}", "magic")
    with play.secretly(shaman.hidden and not spirit.hidden):
        change_bond(
            play, spirit, lambda b: replace(b, physical=True, loose=False, summoner=shaman.id, for_task=task)
        )
        STAY.cancel(play, spirit.id)
        set_timer(play, Timer(STAY.name, until, who=spirit.id))
    return until - play.now


@rules.verb("summon", SHAMAN, SPIRIT, "for", "=", "task", examples=["summon Bob Gale for=task"])
def summon_for_task(play: Play, shaman: Character, spirit: Character) -> None:
    """The same as `task`."""
    summon(play, shaman, spirit, task=True)


def _services_to_use(bond: Bond, master: Character | None) -> Services | None:
    if master:
        return find_record(bond.services, master.id)
    if bond.for_task:
        # A service is taken from the shaman who summoned it, not from another master.
        return find_record(bond.services, bond.summoner) or find_record(bond.services, 0)
    return find_record(bond.services, bond.summoner) or next(reversed(bond.services), None)


@rules.verb(
    "service",
    SPIRIT,
    Maybe(Arg("text", TEXT)),
    options=[option("master", Someone("SHAMAN"), "Whose service it is, if the spirit owes several shamans")],
    examples=["service Gale fill the sails"],
)
def service(play: Play, spirit: Character, text: str = "", master: Character | None = None) -> None:
    """Use one of the services that a spirit owes."""
    bond = bond_of(play, spirit)
    owed = _services_to_use(bond, master)
    check_able(play, spirit)
    check_free(play, spirit)
    if owed is None and not bond.for_task:
        to_whom = f" to {master}" if master else ""
        play.forbid(f"{spirit} owes no services{to_whom}; “control” or “bargain” wins some.")
    # The master, if they do not know of that service, and the whole count would tell of a secret pact.
    is_known = not owed or any(each.id == owed.id for each in known_bond(play, spirit).services)
    if owed:
        bond = change_bond(play, spirit, lambda bond: bond.owing(owed.id, -1))
    served = f" for {character(play, owed.id)}" if owed and owed.id else ""
    deed = f": {text}" if text else ""
    does = f"{spirit} does a service{served}{deed}"
    known = f"{does} ({plural(known_bond(play, spirit).owed, 'service')} left)"
    play.say(
        f"{does} ({plural(bond.owed, 'service')} left)",
        "magic",
        players=known if is_known else f"{spirit} does a service{deed}",
        who=(owed.id,) if owed and owed.id and character(play, owed.id).hidden else (),
    )
    play.report(services=bond.owed)
    if not bond.for_task:
        say_how_to_play(play, spirit, text)
    if bond.for_task and not _held_back(play, spirit):
        with play.secretly(not known_bond(play, spirit).physical):
            _go_back(play, spirit, ", its task done")


@rules.verb("dismiss", SPIRIT, examples=["dismiss Gale"])
def dismiss(play: Play, spirit: Character) -> None:
    """Send a summoned spirit back early. It still owes its services."""
    bond = bond_of(play, spirit)
    if not bond.physical:
        raise NotAllowed(f"{spirit} is in the spirit world already. “summon” brings it here.")
    check_free(play, spirit)
    check_unbound(play, spirit)
    if bond.loose or bond.host:
        play.forbid(f"{spirit} will not go for the asking; use “banish”.")
    _go_back(play, spirit)
    play.report(plane="astral")


@rules.verb(
    "manifest",
    SPIRIT,
    Maybe(":", Maybe(Arg("items", TRAITS))),
    examples=["manifest Gale: Strength Great, Dexterity Poor"],
)
def manifest(play: Play, spirit: Character, items: TraitList = ()) -> None:
    """A spirit makes itself a body in the physical world, until it goes back.

    The body's traits stay on its sheet for the next time. Any that are not given default to its Power.
    """
    act(play, spirit)
    play.say(f"{spirit} manifests a body in the physical world", "magic")
    if items:
        play.say(describe_items(play, items), "detail", players="")
    change_bond(play, spirit, lambda bond: replace(bond, physical=True))
    if not MANIFESTED.on(play, spirit):
        MANIFESTED.begin(play, spirit)
    put_items(play, spirit, items)


@rules.on(EffectBegan)
def _when_dead(play: Play, event: EffectBegan) -> None:
    if DEAD.matches(event.effect):
        who = character(play, event.effect.bearer)
        for rider in possessors(play, who):
            with play.secretly(rider.hidden or possession_is_secret(play, rider)):
                play.say(f"{rider} leaves {who}’s body", "muted")
            change_bond(play, rider, Bond.unhosted)
        leave_host(play, who)
        send_back(play, who)
