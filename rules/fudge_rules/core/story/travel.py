"""`go to`: who comes along, who stays behind, and who is waiting at the other end."""

from fudge_rules.core.characters import LEFT_AT, Character, CharacterChanged, Roster
from fudge_rules.core.conditions import DEAD, PRISONER, fallen
from fudge_rules.core.durations import DURATION, Duration
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.core.sides import side_of
from fudge_rules.core.story.naming import PLACE, KnownOrNew
from fudge_rules.core.story.places import (
    ROAD,
    PartyMoved,
    Whereabouts,
    first_place,
    known_or_added,
    leave_at,
    party_place,
)
from fudge_rules.core.story.subjects import Subject, Subjects
from fudge_rules.core.time.clock import AdvanceStopped, StoppedAdvance, advance_until
from fudge_rules.core.time.rest import break_off_rests
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed

rules = Rules("time")

_MOST_NAMED = 5


def _destination(game: Game, timer: Timer) -> Subject | None:
    """None for players who do not know of the place."""
    return game[Subjects].by_id.get(int(timer.topic))


def whereabouts(game: Game) -> str:
    """The party's place, or the road that it is on. Nothing in a campaign that has not travelled."""
    if game[Whereabouts].here != ROAD:
        return str(party_place(game) or "")
    bound_for = next((_destination(game, timer) for timer in ARRIVAL.pending(game)), None)
    return f"on the road to {bound_for}" if bound_for else "on the road"


def _staying(game: Game) -> list[Character]:
    """The NPCs here, but for living allies and prisoners. Each keeps to the side that the players know."""

    def comes_along(who: Character) -> bool:
        return side_of(game, who if who.hidden else who.as_known) == "party" or PRISONER.on(game, who)

    return [who for who in game[Roster].present("npc") if DEAD.on(game, who) or not comes_along(who)]


def _tell_gm(play: Play, everyone: list[Character], one: str, many: str) -> None:
    standing = [who for who in everyone if not fallen(play, who)]
    if len(standing) > _MOST_NAMED:
        named = ", ".join(who.name for who in standing[: _MOST_NAMED - 1])
        play.say(f"{named} and {len(standing) - _MOST_NAMED + 1} others {many}", "detail", players="")
    elif standing:
        play.say(names_with_verb(standing, one, many), "detail", players="")


def _set_out(play: Play, bound_for: Subject) -> None:
    was = play[Whereabouts].here
    first = 0 if was else (first_place(play) or bound_for).id
    staying = _staying(play)
    if (was or first) != bound_for.id:
        _tell_gm(play, staying, "stays behind", "stay behind")
    for who in staying:
        leave_at(play, who, was or first)
    break_off_rests(play)
    play.emit(PartyMoved(ROAD, play.secret, first))


def _arrive(play: Play, place: Subject) -> None:
    play.marks.append(("scene", place.name))
    # One who has only just turned up, or is fighting the party, is not left on the road.
    for who in _staying(play):
        if who.id in play.before[Roster].by_id and not play[Fight].holds(who.id):
            leave_at(play, who, ROAD)
    play.emit(PartyMoved(place.id, play.secret))
    waiting = [who for who in play[Roster].characters if who.away and LEFT_AT.of(who) == place.id]
    _tell_gm(play, waiting, "is here", "are here")
    for who in waiting:
        play.emit(CharacterChanged(who.id, away=False))
    if place.secret and not play.secret:
        play.say(f"{place} is still a secret. “reveal {place}” tells the players", "warn")


def _announce(play: Play, words: str, place: Subject) -> None:
    with play.secretly(place.secret):
        known = f"The party {words} {place.known_as or place}"
        play.say(f"The party {words} {place}", "heading", players=known, kind="journey")


def _ring(play: Play, timer: Timer) -> None:
    if place := _destination(play, timer):
        _announce(play, "reaches", place)
        _arrive(play, place)


def _describe(game: Game, timer: Timer) -> str | None:
    place = _destination(game, timer)
    return f"reach {place}" if place else None


ARRIVAL: Alarm = rules.add(ALARMS, Alarm("arrival", _ring, _describe))


@rules.verb(
    "go",
    "to",
    Arg("place", KnownOrNew(PLACE, "PLACE")),
    Maybe("in", Arg("duration", DURATION)),
    examples=["go to Harrowmere", "go to Gallows Ford in 2h"],
    new_name="place",
)
def go_to(play: Play, place: Subject | str, duration: Duration | None = None) -> None:
    """Travel, with the party's allies, prisoners and spirits. A new name is a new place.

    Other NPCs stay where they were met, out of the panes and of fights, until the party is back. The clock
    moves as with `advance`. If it stops on the way, the party is on the road until `advance` goes on.
    """
    if isinstance(place, Subject) and place.id == play[Whereabouts].here:
        raise NotAllowed(f"The party is at {place} already. To let time pass, use “advance”.")
    if "time" in play.command.common:
        raise Malformed(f"Give the time after “in”, as in “go to {place} in 2h”.")
    if play[Fight].round:
        play.forbid("A fight is on. Say “fight end” first.")
    bound_for = known_or_added(play, place)
    if any(timer.due == play[StoppedAdvance].until for timer in ARRIVAL.pending(play)):
        play.emit(AdvanceStopped(0))
    ARRIVAL.cancel(play, 0)
    seconds = duration.seconds if duration else 0
    _announce(play, "sets out for" if seconds else "comes to", bound_for)
    _set_out(play, bound_for)
    if seconds:
        set_timer(play, Timer(ARRIVAL.name, play.now + seconds, topic=str(bound_for.id)))
        advance_until(play, play.now + seconds)
    else:
        _arrive(play, bound_for)
    here = party_place(play)
    play.report(place=here and here.name)
