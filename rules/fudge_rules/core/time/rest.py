"""Resting, sleeping and waking. What rest brings back is counted by each rule's own timers."""

from fudge_rules.core.characters import Character, character, remaining
from fudge_rules.core.conditions import (
    ASLEEP,
    RESTING,
    UNCONSCIOUS,
    Condition,
    check_free,
    end_rest,
    is_resting,
    living,
)
from fudge_rules.core.durations import DURATION, Duration
from fudge_rules.core.effects import Effects, deadline, end_effect
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.core.sheets.secrecy import say_of
from fudge_rules.core.time.clock import advance_until
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed

rules = Rules("time")


def _get_up(play: Play, timer: Timer) -> None:
    """Those who lay down together get up together, in one line of the log."""
    together = [
        timer,
        *(t for t in GETTING_UP.pending(play) if (t.due, t.secret) == (timer.due, timer.secret)),
    ]
    ending = [effect for each in together if (effect := play[Effects].get(each.effect))]
    sleepers = [character(play, effect.bearer) for effect in ending if effect.name == ASLEEP.name]
    if waking := [who for who in sleepers if not UNCONSCIOUS.on(play, who)]:
        say_of(play, waking, "wakes", "wake", "muted")
    for effect in ending:
        end_effect(play, effect, quietly=True)


GETTING_UP = rules.add(ALARMS, Alarm("getting-up", _get_up))


def break_off_rests(play: Play) -> None:
    """End those that were given a length. One who rests until further notice is carried."""
    for timer in tuple(GETTING_UP.pending(play)):
        if not (who := character(play, timer.who)).away:
            end_rest(play, who)


def _begin(play: Play, who: Character, how: Condition, duration: Duration | None) -> None:
    RESTING.end(play, who)
    ASLEEP.end(play, who)
    lying = how.begin(play, who)
    if duration:
        # By the clock, even where it was given in rounds.
        set_timer(play, deadline(play, GETTING_UP, lying, Duration(duration.seconds)))


def _lie_down(play: Play, who: Who, how: Condition, duration: Duration | None) -> None:
    lying = living(play, who)
    for each in lying:
        check_free(play, each, to_wait=True)
    verb = "sleep" if how is ASLEEP else "rest"
    how_long = f" for {duration}" if duration else ""
    say_of(play, lying, f"{verb}s{how_long}", verb + how_long)
    for each in remaining(play, lying):
        _begin(play, each, how, duration)
    if duration:
        advance_until(play, play.now + duration.seconds)


_FOR = (Arg("who", WHO), Maybe(Arg("duration", DURATION)))


@rules.verb("rest", *_FOR, examples=["rest party 2h", "rest Mira"])
def rest(play: Play, who: Who, duration: Duration | None = None) -> None:
    """Rest, which brings back fatigue and mana and mends wounds. Short rests add up.

    With a duration the clock advances. Without one it lasts while others act, until they wake or act.
    """
    _lie_down(play, who, RESTING, duration)


@rules.verb("sleep", *_FOR, examples=["sleep party 8h"])
def sleep(play: Play, who: Who, duration: Duration | None = None) -> None:
    """Sleep: as rest, but maintained spells end and the sleeper does not defend."""
    _lie_down(play, who, ASLEEP, duration)


@rules.verb("wake", Arg("who", WHO), examples=["wake Kara"])
def wake(play: Play, who: Who) -> None:
    """End a rest or a sleep. With `force` it rouses the unconscious too."""
    lying = [each for each in who if is_resting(play, each)]
    if not lying:
        raise NotAllowed(f"{names_with_verb(who, 'is', 'are')} not resting or asleep. Name someone who is.")
    waking = [each for each in lying if play.force or not UNCONSCIOUS.on(play, each)] or lying
    for each in waking:
        if UNCONSCIOUS.on(play, each):
            play.forbid(f"{each} is unconscious, not asleep.")
        for condition in (RESTING, ASLEEP, UNCONSCIOUS):
            condition.end(play, each)
    say_of(play, waking, "is up", "are up")
