"""Moving the clock: the time that actions take, and `advance`."""

from collections.abc import Callable, Iterable

from fudge_rules.core import calendar
from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.conditions import is_resting
from fudge_rules.core.durations import DURATION, Duration, spoken
from fudge_rules.core.house_rules import RuleChanged
from fudge_rules.core.timers import Timer, Timers, TimersCounted, ring_due, settle
from fudge_rules.core.turn_order import Fight, fight_is_on
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, option
from fudge_rules.engine.kinds import one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import COMMON_OPTIONS, FINISH, Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.state import Clock, Event, State

rules = Rules("time")

MAX_ROLLS_IN_AN_ADVANCE = 500

MOMENTS: dict[str, Callable[[Game], int]] = {
    "sunrise": calendar.next_sunrise,
    "midnight": lambda game: calendar.next_time(game, 0),
    "new moon": calendar.next_new_moon,
    "full moon": calendar.next_full_moon,
}

rules.add(COMMON_OPTIONS, option("time", DURATION, "How long the action takes, whatever its rule says"))


@rules.slice("advance")
@record
class StoppedAdvance:
    until: int = 0


@rules.event("clock-moved")
@record
class ClockMoved(Event):
    to: int

    def evolve(self, state: State) -> State:
        state = state.put(Clock(self.to))
        return state.put(StoppedAdvance()) if 0 < state[StoppedAdvance].until <= self.to else state


@rules.event("advance-stopped")
@record
class AdvanceStopped(Event):
    """An `until` of 0 forgets an advance that was stopped earlier."""

    until: int

    def evolve(self, state: State) -> State:
        return state.put(StoppedAdvance(self.until))


def _is_due(game: Game, timer: Timer) -> bool:
    return timer.due <= game.now if timer.counts == "clock" else timer.counts == "rest" and timer.due <= 0


def pass_time(play: Play, until: int, stop: Callable[[], bool] = lambda: False) -> None:
    """Move the clock one deadline at a time, so that two short advances equal one long one."""
    settle(play)
    while True:
        ring_due(play, lambda timer: _is_due(play, timer))
        if play.now >= until or stop():
            return
        pending = play[Timers].pending
        resting = [t for t in pending if t.counts == "rest" and is_resting(play, character(play, t.who))]
        deadlines = [t.due for t in pending if t.counts == "clock"] + [play.now + t.due for t in resting]
        to = min([until, *deadlines])
        if resting:
            play.emit(TimersCounted(tuple(timer.id for timer in resting), to - play.now))
        play.emit(ClockMoved(to))


def time_given(play: Play) -> Duration | None:
    """The value of `time=`. The caller must then move the clock itself."""
    play.timed = True
    given: Duration | None = play.command.common.get("time")
    return given


def take_time(play: Play, seconds: int) -> None:
    """The action takes this long. In a fight only a new round moves the clock."""
    again = play.timed
    given = time_given(play)
    if fight_is_on(play):
        if given is None or again:
            return
        check_no_fight(play)
    if given is not None:
        seconds = 0 if again else given.seconds
    if seconds:
        pass_time(play, play.now + seconds)


def take_given_time(play: Play, involved: Iterable[Character] = ()) -> None:
    """For an action of no length of its own: `time=` passes now, so that what it causes starts afterwards."""
    take_time(play, 0)
    for who in involved:
        if who.id not in play[Roster].by_id:
            raise NotAllowed(f"{who} would be gone before that time is up. Give a shorter time=.")


def check_no_fight(play: Play) -> None:
    if play[Fight].round:
        play.forbid("In a fight only a new round moves the clock: use “next”, or “fight end” first.")


@rules.hook(FINISH)
def _finish(play: Play) -> None:
    if not play.timed:
        take_given_time(play)
    # A timer of zero length rings now.
    pass_time(play, play.now)


def advance_until(play: Play, until: int) -> None:
    if until <= play.now:
        raise NotAllowed("That is no time at all. Give a duration such as 10m.")
    if time_given(play) is not None:
        raise Malformed("That already says how long it takes. Leave time= out.")
    check_no_fight(play)
    began, rolls = play.now, play.rolls + MAX_ROLLS_IN_AN_ADVANCE
    pass_time(play, until, lambda: play.needs_gm or play.rolls >= rolls)
    stopped = play.now < until
    if stopped or play[StoppedAdvance].until:
        play.emit(AdvanceStopped(until if stopped else 0))
    if play.now > began:
        play.say(f"After {spoken(play.now - began)}, it is {calendar.dated(play.now, play)}", "muted")
    if stopped:
        why = "for the GM" if play.needs_gm else f"after {MAX_ROLLS_IN_AN_ADVANCE} rolls"
        play.say(f"The clock stopped {why}. “advance” goes on to {calendar.dated(until, play)}", "warn")
    play.report(stopped=stopped)


@rules.verb(
    "advance", Arg("duration", DURATION), aliases=["wait"], examples=["advance 10m", "advance 2 days"]
)
def advance(play: Play, duration: Duration) -> None:
    """Let time pass.

    Deadlines fall in order. The clock stops early at anything that needs the GM, or after 500 rolls.
    """
    advance_until(play, play.now + duration.seconds)


@rules.verb(
    "advance", "to", Arg("when", calendar.WHEN), examples=["advance to 19:00", "advance to day 3 19:00"]
)
def advance_to_time(play: Play, when: int) -> None:
    """Let time pass until the clock next shows this. A day with no time means its sunrise."""
    calendar.check_to_come(play, when)
    advance_until(play, when)


@rules.verb(
    "advance", Maybe("to"), Arg("moment", one_of("|".join(MOMENTS), *MOMENTS)), examples=["advance sunrise"]
)
def advance_to_moment(play: Play, moment: str) -> None:
    """Let time pass until the next sunrise, midnight, new moon or full moon."""
    advance_until(play, MOMENTS[moment](play))


@rules.verb("advance", examples=["advance"])
def go_on(play: Play) -> None:
    """Finish an advance, rest or sleep that was stopped."""
    if not play[StoppedAdvance].until:
        raise NotAllowed("No advance was stopped. Say how far: “advance 10m” or “advance sunrise”.")
    advance_until(play, play[StoppedAdvance].until)


@rules.on(RuleChanged)
def _set_the_start(play: Play, event: RuleChanged) -> None:
    if event.name != calendar.START.name:
        return
    waiting = any(timer.counts == "clock" for timer in play[Timers].pending)
    if play.now == play.before.rule(calendar.START) and not waiting:
        play.emit(ClockMoved(play.rule(calendar.START)))
    else:
        play.say("The clock is already running, and stays where it is", "muted")
