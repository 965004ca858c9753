"""Spirits in the physical world: summoning, services, manifesting and going back."""

from dataclasses import replace

from fudge_rules.core.calendar import dated, next_new_moon
from fudge_rules.core.characters import Character, character
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import CONDITIONS, Condition, act, check_free
from fudge_rules.core.durations import DURATION, Duration
from fudge_rules.core.naming import Someone
from fudge_rules.core.sheet_items import TRAITS, TraitList, describe_items, put_items
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.engine.grammar import Arg, Maybe, flag, option
from fudge_rules.engine.kinds import TEXT
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import find_record
from fudge_rules.engine.text import plural
from fudge_rules.systems.shamans.bonds import SHAMAN, SPIRIT, bond_of, rebind

rules = Rules("shamans")

MANIFESTED = rules.add(CONDITIONS, Condition("manifested", "A spirit has made itself a body"))


def send_back(play: Play, spirit: Character) -> None:
    STAY.cancel(play, spirit.id)
    MANIFESTED.end(play, spirit)
    rebind(
        play,
        spirit,
        lambda b: replace(b, physical=False, loose=False, summoner=0, for_task=False, host=0, orders=0),
    )


def set_loose(play: Play, spirit: Character) -> None:
    STAY.cancel(play, spirit.id)
    rebind(play, spirit, lambda bond: replace(bond, physical=True, loose=True, summoner=0, for_task=False))


def _go_back(play: Play, spirit: Character, why: str = "") -> None:
    play.say(f"{spirit} goes back to the spirit world{why}", "magic")
    if host := bond_of(play, spirit, "gm").host:
        with play.secretly(not bond_of(play, spirit, "players").host):
            play.say(f"{character(play, host)} is free of {spirit}", "good")
    send_back(play, spirit)


STAY = rules.add(
    ALARMS,
    Alarm(
        "spirit-stay",
        lambda play, timer: _go_back(play, character(play, timer.who), ": its time is up"),
        lambda game, timer: f"{character(game, timer.who)} leaves",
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
    if shaman.id == spirit.id:
        raise NotAllowed(f"{spirit} cannot summon itself. Name the shaman first.")
    act(play, shaman)
    bond = bond_of(play, spirit)
    if bond.loose or bond.host:
        play.forbid(f"{spirit} is in the physical world of its own will; control or banish it.")
    take_time(play, 0)
    new_moon = next_new_moon(play)
    until = min(play.now + lasts.seconds, new_moon) if lasts else new_moon
    stay = (
        "for one task"
        if task and not lasts
        else f"until {'the new moon, ' * (until == new_moon)}{dated(until)}"
    )
    play.say(f"{shaman} summons {spirit} {stay}", "magic")
    rebind(play, spirit, lambda b: replace(b, physical=True, loose=False, summoner=shaman.id, for_task=task))
    STAY.cancel(play, spirit.id)
    set_timer(play, Timer(STAY.name, until, who=spirit.id))
    play.report(plane="physical", seconds=until - play.now)


@rules.verb("summon", SHAMAN, SPIRIT, "for", "=", "task", examples=["summon Bob Gale for=task"])
def summon_for_task(play: Play, shaman: Character, spirit: Character) -> None:
    """The same as `task`."""
    summon(play, shaman, spirit, task=True)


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
    called_by = master.id if master else bond.summoner
    owed = find_record(bond.services, called_by) or (None if master else next(reversed(bond.services), None))
    check_free(play, spirit)
    if owed is None and not bond.for_task:
        play.forbid(
            f"{spirit} owes no services{f' to {master}' if master else ''}; “control” or “bargain” wins some."
        )
    bond = rebind(play, spirit, lambda bond: bond.owing(owed.id, -1) if owed else bond)
    served = f" for {character(play, owed.id)}" if owed and owed.id else ""
    does = f"{spirit} does a service{served}" + f": {text}" * bool(text)
    known = bond_of(play, spirit, "players") == bond
    play.say(f"{does} ({plural(bond.owed, 'service')} left)", "magic", players=None if known else does)
    play.report(services=bond.owed)
    if bond.for_task:
        _go_back(play, spirit, ", its task done")


@rules.verb("dismiss", SPIRIT, examples=["dismiss Gale"])
def dismiss(play: Play, spirit: Character) -> None:
    """Send a summoned spirit back early. It still owes its services."""
    bond = bond_of(play, spirit)
    if not bond.physical:
        raise NotAllowed(f"{spirit} is in the spirit world already.")
    check_free(play, spirit)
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
    play.say(f"{spirit} manifests a body", "magic")
    if items:
        play.say(describe_items(play, items), "detail", players="")
    rebind(play, spirit, lambda bond: replace(bond, physical=True))
    put_items(play, spirit, items)
    if not MANIFESTED.on(play, spirit):
        MANIFESTED.begin(play, spirit)
