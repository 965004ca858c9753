"""Reminders: deadlines of the GM's own."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.calendar import WHEN, check_to_come, dated
from fudge_rules.core.durations import DURATION, SECONDS, Duration, spoken
from fudge_rules.core.time.clock import take_given_time
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import REST_OF_LINE, Choice, Named, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play

rules = Rules("time")


def _ring(play: Play, timer: Timer) -> None:
    play.alert(f"Reminder: {timer.topic}")
    if timer.every:
        set_timer(play, replace(timer, due=play.now + timer.every))


REMINDER = rules.add(ALARMS, Alarm("reminder", _ring, describe=lambda game, timer: timer.topic))


def _set(play: Play, due: int, text: str) -> None:
    set_timer(play, Timer(REMINDER.name, due, topic=text, secret=True))
    play.say(f"Reminder set for {dated(due, play)}: {text}", players="")


@rules.verb(
    "remind", Arg("duration", DURATION), Arg("text", REST_OF_LINE), examples=["remind 3h the patrol returns"]
)
def remind(play: Play, duration: Duration, text: str) -> None:
    """Stop the clock after this long, and say why. The players never see a reminder."""
    take_given_time(play)
    _set(play, play.now + duration.seconds, text)


@rules.verb(
    "remind",
    Maybe("at"),
    Arg("when", WHEN),
    Arg("text", REST_OF_LINE),
    examples=["remind at 19:00 the gates close", "remind day 3 the caravan leaves"],
)
def remind_at(play: Play, when: int, text: str) -> None:
    """Stop the clock when it next shows this, and say why. A day with no time means its sunrise."""
    take_given_time(play)
    check_to_come(play, when)
    _set(play, when, text)


@rules.verb(
    "remind",
    "every",
    Arg("every", SECONDS),
    Arg("text", REST_OF_LINE),
    examples=["remind every 6h the watch changes"],
)
def remind_every(play: Play, every: int, text: str) -> None:
    """Stop the clock each time that this long has passed, until `unremind`."""
    take_given_time(play)
    set_timer(play, Timer(REMINDER.name, play.now + every, topic=text, secret=True, every=every))
    play.say(
        f"Reminder set for every {spoken(every)}, from {dated(play.now + every, play)}: {text}", players=""
    )


class _Reminder(Named[str]):
    reach = "rest"


def _pending(scope: Scope) -> Iterator[Choice[str]]:
    return (
        Choice(timer.topic, timer.topic, dated(timer.due, scope.game))
        for timer in REMINDER.pending(scope.game)
    )


@rules.verb(
    "unremind",
    Arg("text", _Reminder("TEXT", "the start of a reminder", _pending)),
    examples=["unremind the patrol"],
)
def unremind(play: Play, text: str) -> None:
    """Cancel a reminder, named by its first words."""
    play.say(f"Reminder cancelled: {text}", players="")
    REMINDER.cancel(play, who=0, topic=text)
