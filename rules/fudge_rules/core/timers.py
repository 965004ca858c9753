"""Deadlines as data: a game second, so much rest, or so many of a character's turns."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal

from fudge_rules.core.characters import CharacterLeaving, openly
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import FINISH, Play
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Clock, Event, State, with_record, without_record

rules = Rules("time")
rules.slice("clock")(Clock)

Counts = Literal["clock", "rest", "turn-start", "turn-end"]


@record
class Timer:
    alarm: str
    # By the clock, the game second. Otherwise, the seconds of rest or the turns still to go.
    due: int
    counts: Counts = "clock"
    # A timer goes when either character, or the effect, does.
    who: int = 0
    other: int = 0
    effect: int = 0
    topic: str = ""
    secret: bool = False
    id: int = 0
    # The seconds after which its alarm sets it again.
    every: int = 0


@rules.slice("timers")
@record
class Timers:
    pending: tuple[Timer, ...] = ()
    last_id: int = 0

    @cached_property
    def by_turns(self) -> dict[int, list[Timer]]:
        """Those that count a character's turns, by the character."""
        found: dict[int, list[Timer]] = {}
        for timer in self.pending:
            if timer.counts.startswith("turn"):
                found.setdefault(timer.who, []).append(timer)
        return found

    @cached_property
    def first_by_effect(self) -> dict[int, Timer]:
        return {timer.effect: timer for timer in reversed(self.pending)}


def _of_alarm(timers: Timers, alarm: str) -> tuple[Timer, ...]:
    return tuple([timer for timer in timers.pending if timer.alarm == alarm])


@record
class Alarm:
    """What a kind of timer does. `describe` words it for the line of coming events; None leaves it out."""

    name: str
    ring: Callable[[Play, Timer], None]
    describe: Callable[[Game, Timer], str | None] = lambda game, timer: None
    # The players know of it even when it is a foe's.
    obvious: bool = False

    def pending(self, game: Game, who: int | None = None, topic: str | None = None) -> Iterator[Timer]:
        for timer in game.among(Timers, _of_alarm, self.name):
            if who in (None, timer.who) and topic in (None, timer.topic):
                yield timer

    def keep_running(self, play: Play, who: int, due: int, counts: Counts) -> None:
        """Set the timer if it is not set. It is never secret: its alarm decides what the players read."""
        if not any(self.pending(play, who)):
            with openly(play):
                set_timer(play, Timer(self.name, due, counts, who=who))

    def cancel(self, play: Play, who: int, topic: str | None = None) -> None:
        for timer in self.pending(play, who, topic):
            play.emit(TimerCleared(timer.id))


ALARMS: Hook[Alarm] = Hook()
# Run after every timer and command, to end whatever no longer holds.
SETTLE: Hook[Callable[[Play], None]] = Hook()


@rules.event("timer-set")
@record
class TimerSet(Event):
    timer: Timer

    def evolve(self, state: State) -> State:
        timers = state[Timers]
        return state.put(Timers(with_record(timers.pending, self.timer), max(timers.last_id, self.timer.id)))


@rules.event("timer-cleared")
@record
class TimerCleared(Event):
    timer: int

    def evolve(self, state: State) -> State:
        timers = state[Timers]
        return state.put(replace(timers, pending=without_record(timers.pending, self.timer)))


@rules.event("timers-counted")
@record
class TimersCounted(Event):
    """So many seconds of rest, or one turn, went by for these timers."""

    timers: tuple[int, ...]
    by: int

    def evolve(self, state: State) -> State:
        timers = state[Timers]
        pending = (replace(t, due=t.due - self.by) if t.id in self.timers else t for t in timers.pending)
        return state.put(replace(timers, pending=tuple(pending)))


def set_timer(play: Play, timer: Timer) -> None:
    # Straight from the state, or a forecast would take it that the step depends on every timer.
    last_id = play.state[Timers].last_id
    play.emit(TimerSet(replace(timer, id=last_id + 1, secret=timer.secret or play.secret)))


def alarm_of(game: Game, timer: Timer) -> Alarm:
    return next(alarm for alarm in game.added(ALARMS) if alarm.name == timer.alarm)


def ring_due(play: Play, is_due: Callable[[Timer], bool]) -> None:
    """Ring timers in the order they were set, along with any that those set off."""
    while timer := next(filter(is_due, play[Timers].pending), None):
        play.emit(TimerCleared(timer.id))
        with play.consequence(secret=timer.secret):
            alarm_of(play, timer).ring(play, timer)
            settle(play)


@rules.hook(FINISH)
def settle(play: Play) -> None:
    """Run the SETTLE hooks until none of them changes the state."""
    with play.consequence():
        events = -1
        while events != len(play.events):
            events = len(play.events)
            for put_right in play.added(SETTLE):
                put_right(play)


@rules.on(CharacterLeaving)
def _clear_timers(play: Play, event: CharacterLeaving) -> None:
    for timer in play[Timers].pending:
        if event.who in (timer.who, timer.other):
            play.emit(TimerCleared(timer.id))
