"""Days by name, for a table that has given its months or its weekdays."""

import re
from collections.abc import Iterable

from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Kind, Reading, Scope, new_name
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold, shortened
from fudge_rules.engine.words import Phrase

rules = Rules("time")

MAX_NAMES = 100


@record
class _Names(Kind[tuple[str, ...]]):
    label: str
    noun: str
    # Whether each name is followed by its number of days.
    with_days: bool
    reach = "rest"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[str, ...]] | None:
        if phrase.words == ["none"]:
            return Reading(())
        parts = [part for part in phrase.split() if part]
        if self.with_days and not all(
            part[:-1] and re.fullmatch("[1-9][0-9]{0,2}", part.words[-1]) for part in parts
        ):
            return None
        read = [new_name(part[:-1] if self.with_days else part) for part in parts]
        names = [name.value for name in read if name and not re.search(r"\b[0-9]|[,:=\"]", name.value)]
        if not 0 < len(names) == len(parts) <= MAX_NAMES or (len(names) == 1 and not self.with_days):
            return None
        if len(set(map(fold, names))) < len(names):
            raise Malformed("A name is given twice. Give each once.", span=phrase.span)
        days = (f" {part.words[-1]}" if self.with_days else "" for part in parts)
        return Reading(tuple(name + length for name, length in zip(names, days, strict=True)))

    def write(self, value: tuple[str, ...], scope: Scope) -> str:
        return ", ".join(value) or "none"


MONTHS = rules.house_rule(
    "months",
    _Names("NAME DAYS, …", "a list of months, each with its days, such as Frost 30, Thaw 31", with_days=True),
    (),
    "The months of the year, each with its days: Frost 30, Thaw 31",
)
WEEKDAYS = rules.house_rule(
    "weekdays",
    _Names("NAMES", "a list of names with commas between, such as Moonday, Tideday", with_days=False),
    (),
    "The days of the week",
)


def _months(game: Game) -> dict[str, int]:
    return {name: int(days) for name, _, days in (month.rpartition(" ") for month in game.rule(MONTHS))}


@record
class _Date:
    """As much of a date as was given. The places count from 0."""

    in_week: int | None
    in_year: int | None
    year: int | None


def _any_of(names: Iterable[str]) -> str:
    return "|".join(re.escape(fold(name)) for name in names) or "(?!)"


def _read_date(game: Game, text: str) -> _Date | None:
    """“Moonday 3 Thaw 1204”, “Thaw 3”, “3rd of Thaw” or “Moonday”."""
    months, weekdays = _months(game), game.rule(WEEKDAYS)
    month, day = f"({_any_of(months)})", "([0-9]{1,3})(?:st|nd|rd|th)?"
    date = f"(?:{day} (?:of )?{month}|{month} {day})(?:,? (?:year )?([0-9]{{1,6}}))?"
    found = re.fullmatch(f"({_any_of(weekdays)})?(?:(?:^|,? ){date})?", fold(text))
    if not found or not found[0]:
        return None
    in_week = [*map(fold, weekdays)].index(found[1]) if found[1] else None
    if not (found[2] or found[5]):
        return _Date(in_week, None, None)
    place, number = [*map(fold, months)].index(found[3] or found[4]), int(found[2] or found[5])
    name, days = list(months.items())[place]
    if not 1 <= number <= days:
        raise Malformed(f"{name} has {days} days. Give one from 1 to {days}.")
    return _Date(
        in_week, sum(list(months.values())[:place]) + number - 1, int(found[6]) if found[6] else None
    )


class _FirstDay(Kind[str]):
    label = "DATE"
    noun = "a date such as Moonday 3 Thaw 1204, in names that “rule months” and “rule weekdays” have given"
    reach = "rest"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        if phrase.words == ["none"]:
            return Reading("")
        return Reading(phrase.text) if _read_date(scope.game, phrase.text) else None

    def write(self, value: str, scope: Scope) -> str:
        return value or "none"


FIRST_DAY = rules.house_rule("first-day", _FirstDay(), "", "The date of day 1: Moonday 3 Thaw 1204")


def _first(game: Game) -> _Date:
    """If the months or weekdays have changed so that it is no date, day 1 begins the year and the week."""
    try:
        return _read_date(game, game.rule(FIRST_DAY)) or _Date(None, None, None)
    except Malformed:
        return _Date(None, None, None)


def day_name(game: Game, day: int) -> str:
    """“day 33”, or as much of “Moonday 3 Thaw 1204” as the table has names for."""
    months, weekdays = _months(game), game.rule(WEEKDAYS)
    if not (months or weekdays):
        return f"day {day}"
    first = _first(game)
    weekday = weekdays[((first.in_week or 0) + day - 1) % len(weekdays)] if weekdays else ""
    if not months:
        return f"{weekday}, day {day}"
    years, left = divmod((first.in_year or 0) + day - 1, sum(months.values()))
    names = iter(months)
    while left >= months[month := next(names)]:
        left -= months[month]
    year = str(first.year + years) if first.year is not None else f"year {years + 1}" if years else ""
    return " ".join(filter(None, (weekday, str(left + 1), month, year)))


def days_named(game: Game, text: str, today: int) -> list[int]:
    """The next two days from today on that the text may mean, or the one where it gives a year."""
    date = _read_date(game, text) if game.rule(MONTHS) or game.rule(WEEKDAYS) else None
    if date is None:
        return []
    first, week = _first(game), len(game.rule(WEEKDAYS))
    if date.in_year is None:
        day = today + ((date.in_week or 0) - (first.in_week or 0) - today + 1) % week
        return [day, day + week]
    year, day = sum(_months(game).values()), date.in_year - (first.in_year or 0) + 1
    if date.year is None:
        day = today + (day - today) % year
        days = [day, day + year]
    else:
        days = [day + (date.year - (1 if first.year is None else first.year)) * year]
    if date.in_week is not None and (days[0] - 1 + (first.in_week or 0)) % week != date.in_week:
        raise Malformed(f"“{shortened(text)}” falls on another weekday: it is {day_name(game, days[0])}.")
    return days


def date_words(game: Game) -> list[Choice[None]]:
    return [Choice(name, None) for name in (*game.rule(WEEKDAYS), *(f"1 {month}" for month in _months(game)))]


def day_title(game: Game, day: int) -> str:
    name = day_name(game, day)
    return name[0].upper() + name[1:]
