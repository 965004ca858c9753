"""The four factor tables, and reading a factor as a level or a measure."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Literal

from fudge_rules.core.durations import DAY, DURATION, HOUR, MINUTE, MONTH, WEEK, YEAR, spoken
from fudge_rules.core.levels import FAIR, LEGENDARY, LEVEL, POOR, TERRIBLE, level_name
from fudge_rules.core.view import TOPICS, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Kind, Number, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase

rules = Rules("four-by-five")

Extent = Literal["range", "area", "duration"]
HIGHEST = LEGENDARY + 2
LEVELS = range(TERRIBLE, HIGHEST + 1)

# Lengths are in millimetres, so that a mile is a whole number.
CENTIMETRE = 10
METRE = 1000
MILE = 1_609_344
_UNITS: dict[str, Fraction | int] = {
    "cm": CENTIMETRE,
    "ft foot feet": Fraction(MILE, 5280),
    "yd yard yards": Fraction(MILE, 1760),
    "m metre metres meter meters": METRE,
    "km": 1000 * METRE,
    "mi mile miles": MILE,
}
_LENGTHS = {spelling: size for spellings, size in _UNITS.items() for spelling in spellings.split()}


def _times(unit: int, *counts: float) -> tuple[int, ...]:
    return tuple(int(unit * count) for count in counts)


# Up to Fair the two columns agree. A house rule gives the Poor area.
_NEAR = _times(METRE, 0, 1, 10, 20)
_SMALL = _times(METRE, 0, 0, 0.5, 1)
_BRIEF = (1, 5, MINUTE, 10 * MINUTE)
# From Terrible up: the physical column, then the subtle one.
_TABLES: dict[Extent, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "range": (
        (*_NEAR, *_times(METRE, 40, 120), *_times(MILE, 1, 5, 35, 200)),
        (*_NEAR, *_times(METRE, 160, 960), *_times(MILE, 3.5, 20, 120, 700)),
    ),
    "area": ((*_SMALL, *_times(METRE, 2, 3, 4, 8, 16, 40)), (*_SMALL, *_times(METRE, 3, 4, 8, 12, 24, 60))),
    "duration": (
        (*_BRIEF, *_times(HOUR, 1, 3, 9), *_times(DAY, 1, 3, 9)),
        (*_BRIEF, 4 * HOUR, DAY, WEEK, 6 * WEEK, 9 * MONTH, 4 * YEAR),
    ),
}
_DAMAGE = (1, 2, 4, 8, 14, 22, 32)

POOR_AREA = rules.house_rule(
    "poor-area-cm", Number(highest=50), 25, "The radius of a Poor area, in centimetres"
)


def damage_of(power: int) -> int:
    return _DAMAGE[max(power, FAIR)]


def trait_change_of(power: int) -> int:
    return max(power, FAIR) + 1


def scale_change_of(power: int) -> int:
    return max(power, FAIR)


def reach(game: Game, extent: Extent, level: int, *, subtle: bool) -> int:
    """In millimetres or seconds."""
    if (extent, level) == ("area", POOR):
        return game.rule(POOR_AREA) * CENTIMETRE
    physical_column, subtle_column = _TABLES[extent]
    return (subtle_column if subtle else physical_column)[level - TERRIBLE]


def meaning(game: Game, extent: Extent, level: int, *, subtle: bool) -> str:
    size = reach(game, extent, level, subtle=subtle)
    if extent == "duration":
        for unit, name in ((YEAR, "years"), (MONTH, "months"), (WEEK, "weeks")):
            if size > unit and size % unit == 0:
                return f"{size // unit} {name}"
        return spoken(size)
    if not size:
        return "self"
    length = f"{size / MILE:g} mi" if size >= MILE else f"{size / METRE:g} m"
    return f"{length} radius" if extent == "area" else length


def power_meaning(power: int) -> str:
    scale = f", Scale ±{scale_change_of(power)}" if power > FAIR else ""
    return f"damage +{damage_of(power)}, trait ±{trait_change_of(power)}{scale}"


@record
class Measure:
    size: Fraction
    text: str


Factor = int | Measure


def level_of(game: Game, extent: Extent, factor: Factor, *, subtle: bool) -> int:
    """The lowest level that covers a measure."""
    if isinstance(factor, int):
        return factor
    for level in LEVELS:
        if reach(game, extent, level, subtle=subtle) >= factor.size:
            return level
    most = f"{meaning(game, extent, HIGHEST, subtle=subtle)}, at {level_name(game, HIGHEST)}"
    raise Malformed(f"{factor.text} is past the end of the {extent.title()} table. The most is {most}.")


@record
class FactorOf(Kind[Factor]):
    # None for Power, which has no measure.
    extent: Extent | None
    label: str = "LEVEL|MEASURE"
    noun: str = "a level or a measure such as 100m, 2mi or 2h"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Factor] | None:
        text = fold(phrase.text)
        if self.extent == "duration" and (duration := DURATION.read(phrase, scope)):
            return Reading(Measure(Fraction(duration.value.seconds), text))
        length = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{1,4})?|\.[0-9]{1,4}) ?([a-z]+)", text)
        if self.extent in ("range", "area") and length and length[2] in _LENGTHS:
            return Reading(Measure(Fraction(length[1]) * _LENGTHS[length[2]], text))
        level = LEVEL.read(phrase, scope)
        if level and level.value not in LEVELS:
            low, high = (level_name(scope.game, end) for end in (TERRIBLE, HIGHEST))
            raise Malformed(
                f"The factor tables run from {low} to {high}. Give one of those.", span=phrase.span
            )
        return Reading(level.value, level.cost) if level else None

    def write(self, value: Factor, scope: Scope) -> str:
        return value.text if isinstance(value, Measure) else LEVEL.write(value, scope)

    def choices(self, scope: Scope) -> Iterable[Choice[int]]:
        game, subtle = scope.game, "subtle" in scope.args
        for level in LEVELS if self.extent else range(FAIR, HIGHEST + 1):
            means = meaning(game, self.extent, level, subtle=subtle) if self.extent else power_meaning(level)
            yield Choice(level_name(game, level), level, means)


def _cell(game: Game, extent: Extent, level: int) -> str:
    columns = (meaning(game, extent, level, subtle=subtle) for subtle in (False, True))
    return "/".join(dict.fromkeys(column.removesuffix(" radius") for column in columns))


def _tables(game: Game) -> Iterator[str]:
    row = "{:<13}{:<16}{:<15}{}"
    yield "Where two figures stand, the second is for a subtle spell."
    yield row.format("", "Range", "Area (radius)", "Duration")
    for level in LEVELS:
        yield row.format(level_name(game, level), *(_cell(game, extent, level) for extent in _TABLES))
    yield "Power"
    yield from (f"{level_name(game, level):<13}{power_meaning(level)}" for level in range(FAIR, HIGHEST + 1))


rules.add(TOPICS, Topic("factors", "Four by Five’s tables of Power, Range, Area and Duration", _tables))
