"""Days, sunrise and the moon."""

import re

from fudge_rules.core.durations import DAY, HOUR, MAX_DURATION, MINUTE
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Kind, Number, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.state import Clock
from fudge_rules.engine.text import plural
from fudge_rules.engine.words import Phrase

rules = Rules("time")


def day_of(moment: int) -> int:
    return moment // DAY + 1


def time_of(moment: int, *, seconds: bool = False) -> str:
    minutes = f"{moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"
    return f"{minutes}:{moment % MINUTE:02}" if seconds else minutes


def dated(moment: int) -> str:
    return f"day {day_of(moment)} at {time_of(moment, seconds=moment % MINUTE > 0)}"


class TimeOfDay(Kind[int]):
    label = "HH:MM"
    noun = "a time such as 19:30"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        found = re.fullmatch(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?", phrase.text)
        if not found:
            return None
        hours, minutes, seconds = (int(part or 0) for part in found.groups())
        if hours > 23 or minutes > 59 or seconds > 59:
            raise Malformed(f"{phrase.text} is no time of day. Give 00:00 to 23:59.", span=phrase.span)
        return Reading(hours * HOUR + minutes * MINUTE + seconds)

    def write(self, value: int, scope: Scope) -> str:
        return time_of(value, seconds=value % MINUTE > 0)


TIME_OF_DAY = TimeOfDay()
START = rules.house_rule("start", TIME_OF_DAY, Clock().now, "The time on day 1 at which a campaign starts")
SUNRISE = rules.house_rule("sunrise", TIME_OF_DAY, 6 * HOUR, "The time of sunrise")
MOON_DAYS = rules.house_rule("moon", Number(lowest=4), 28, "Days from one new moon to the next")
NEW_MOON_DAY = rules.house_rule("new-moon", Number(), 1, "A day that begins with a new moon")


def _next(game: Game, first: int, period: int) -> int:
    return game.now + period - (game.now - first) % period


def next_time(game: Game, time_of_day: int) -> int:
    return _next(game, time_of_day, DAY)


def next_sunrise(game: Game) -> int:
    return next_time(game, game.rule(SUNRISE))


class When(Kind[int]):
    """A moment to come, in any of the ways that the screen shows one."""

    label = "[day N] HH:MM"
    noun = "a time such as 19:30 or day 3 19:30"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        game, words = scope.game, phrase.words
        if len(words) < 2 or words[0] != "day" or not re.fullmatch("[0-9]{1,12}", words[1]):
            time = TIME_OF_DAY.read(phrase, scope)
            return Reading(next_time(game, time.value)) if time else None
        rest = phrase[3:] if words[2:3] == ["at"] and words[3:] else phrase[2:]
        time = TIME_OF_DAY.read(rest, scope) if rest else Reading(game.rule(SUNRISE))
        # A time after the day is part of it, even a mistyped one, and never the start of some text.
        if not time or (not rest and re.match(r"(?i)\s+(at\s+)?[0-9]+:[0-9]", phrase.line[phrase.span[1] :])):
            return None
        moment = (int(words[1]) - 1) * DAY + time.value
        if moment - game.now > MAX_DURATION:
            raise Malformed("That is too far off. Give a day within 100 years.", span=phrase.span)
        return Reading(moment)

    def write(self, value: int, scope: Scope) -> str:
        time = TIME_OF_DAY.write(value % DAY, scope)
        return time if value == next_time(scope.game, value % DAY) else f"day {day_of(value)} {time}"


WHEN = When()


def check_to_come(game: Game, moment: int) -> None:
    if moment <= game.now:
        raise NotAllowed(f"It is {dated(game.now)} already. Give a later time.")


def _next_in_month(game: Game, since_new_moon: int) -> int:
    return _next(game, (game.rule(NEW_MOON_DAY) - 1) * DAY + since_new_moon, game.rule(MOON_DAYS) * DAY)


def next_new_moon(game: Game) -> int:
    return _next_in_month(game, 0)


def next_full_moon(game: Game) -> int:
    """The moon is full from this sunrise to the next."""
    return _next_in_month(game, game.rule(MOON_DAYS) // 2 * DAY + game.rule(SUNRISE))


def next_full_moon_midnight(game: Game) -> int:
    return _next_in_month(game, (game.rule(MOON_DAYS) // 2 + 1) * DAY)


def moon_is_full(game: Game) -> bool:
    return next_full_moon(game) - game.now > (game.rule(MOON_DAYS) - 1) * DAY


def moon_phase(game: Game) -> str:
    if moon_is_full(game):
        return "full moon"
    to_full, to_new = (day_of(moment(game)) - day_of(game.now) for moment in (next_full_moon, next_new_moon))
    if to_new == game.rule(MOON_DAYS):
        return "new moon"
    if to_full < to_new:
        return f"waxing, full in {plural(to_full, 'day')}" if to_full else "waxing, full at sunrise"
    return f"waning, new in {plural(to_new, 'day')}"
