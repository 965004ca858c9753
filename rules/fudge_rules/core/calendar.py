"""Days, sunrise and the moon."""

import re
from collections.abc import Callable, Iterable

from fudge_rules.core.dates import date_words, day_name, days_named
from fudge_rules.core.durations import DAY, HOUR, MAX_DURATION, MINUTE
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import PREFIX, Choice, Kind, Number, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.state import Clock
from fudge_rules.engine.text import fold, plural
from fudge_rules.engine.words import Phrase

rules = Rules("time")


def day_of(moment: int) -> int:
    return moment // DAY + 1


def time_of(moment: int, *, seconds: bool = False) -> str:
    minutes = f"{moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"
    return f"{minutes}:{moment % MINUTE:02}" if seconds else minutes


def dated(moment: int, game: Game | None = None) -> str:
    """With the game, the day goes by the name that its calendar gives it."""
    day = day_name(game, day_of(moment)) if game else f"day {day_of(moment)}"
    return f"{day} at {time_of(moment, seconds=moment % MINUTE > 0)}"


_TIME = re.compile(r"([0-9]{1,2})(?::([0-9]{2})(?::([0-9]{2}))?)?(?: ?(?P<half>[ap])\.?m\.?)?")
# Each from the time of sunrise. The sun sets as long before midnight as it rises after it.
_NAMED_TIMES: dict[str, Callable[[int], int]] = {
    **dict.fromkeys(("dawn", "sunrise", "daybreak", "morning"), lambda sunrise: sunrise),
    **dict.fromkeys(("noon", "midday"), lambda _: 12 * HOUR),
    **dict.fromkeys(("dusk", "sunset", "nightfall", "evening", "dark"), lambda sunrise: DAY - sunrise),
    "midnight": lambda _: 0,
}


class TimeOfDay(Kind[int]):
    label = "HH:MM"
    noun = "a time such as 19:30"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        text = fold(phrase.text)
        if text in _NAMED_TIMES:
            return Reading(_NAMED_TIMES[text](scope.game.rule(SUNRISE)) % DAY, PREFIX)
        found = _TIME.fullmatch(text)
        half = found and found["half"]
        if not found or not (found[2] or half):
            return None
        hours, minutes, seconds = (int(part or 0) for part in found.groups()[:3])
        if hours > 23 or minutes > 59 or seconds > 59 or (half == "a" and hours > 12):
            raise Malformed(f"{phrase.text} is no time of day. Give 00:00 to 23:59.", span=phrase.span)
        if half:
            hours = hours % 12 + (12 if half == "p" else 0)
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


def _named_day(phrase: Phrase, scope: Scope) -> tuple[int, Phrase] | None:
    """The day that the phrase begins with, and the rest. Today counts if the time is still to come."""
    game = scope.game
    for size in range(len(phrase), 0, -1):
        rest, days = phrase[size:], days_named(game, phrase[:size].text, day_of(game.now))
        rest_of_time = rest[1:] if rest.words[:1] == ["at"] else rest
        time = TIME_OF_DAY.read(rest_of_time, scope) if days and rest_of_time else None
        if days and (time or not rest):
            since_midnight = time.value if time else game.rule(SUNRISE)
            return next((day for day in days if (day - 1) * DAY + since_midnight > game.now), days[0]), rest
    return None


class When(Kind[int]):
    """A moment to come, in any of the ways that the screen shows one."""

    label = "[day N] HH:MM"
    noun = "a time such as 19:30 or day 3 19:30"
    greedy = True
    small_words = frozenset(("at", "on", "for", "me", "the", "next"))

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        game, words = scope.game, phrase.words
        if len(words) > 1 and words[0] == "day" and re.fullmatch("[0-9]{1,12}", words[1]):
            day, rest = int(words[1]), phrase[2:]
        elif "tomorrow" in (words[0], words[-1]):
            day, rest = day_of(game.now) + 1, phrase[1:] if words[0] == "tomorrow" else phrase[:-1]
        elif named := _named_day(phrase, scope):
            day, rest = named
        else:
            time = TIME_OF_DAY.read(phrase, scope)
            return time and Reading(next_time(game, time.value), time.cost)
        rest = rest[1:] if rest.words[:1] == ["at"] and len(rest) > 1 else rest
        time = TIME_OF_DAY.read(rest, scope) if rest else Reading(game.rule(SUNRISE))
        # A time after the day is part of it, even a mistyped one, and never the start of some text.
        if not time or (not rest and re.match(r"(at )?[0-9]+:[0-9]", phrase.after)):
            return None
        moment = (day - 1) * DAY + time.value
        if moment - game.now > MAX_DURATION:
            raise Malformed("That is too far off. Give a day within 100 years.", span=phrase.span)
        return Reading(moment)

    def choices(self, scope: Scope) -> Iterable[Choice[None]]:
        return date_words(scope.game)

    def say(self, value: int, scope: Scope) -> str:
        return dated(value, scope.game)

    def stands_alone(self, phrase: Phrase) -> bool:
        # 1:30 may as well be an hour and a half.
        return not re.fullmatch(r"[0-9]:[0-9]{2}", phrase.text)

    def write(self, value: int, scope: Scope) -> str:
        time = TIME_OF_DAY.write(value % DAY, scope)
        return time if value == next_time(scope.game, value % DAY) else f"day {day_of(value)} {time}"


WHEN = When()


def check_to_come(game: Game, moment: int) -> None:
    if moment <= game.now:
        raise NotAllowed(f"It is {dated(game.now, game)} already. Give a later time.")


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
