"""Lengths of game time: reading them, and saying them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Kind, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold, in_figures, plural
from fudge_rules.engine.words import Phrase

rules = Rules("time")

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
MAX_DURATION = 100 * YEAR

_UNITS = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk week weeks",
        MONTH: "mo month months",
        YEAR: "y yr year years",
    }.items()
    for spelling in spellings.split()
}
_ROUNDS = ("r", "rd", "rds", "rnd", "rnds", "round", "rounds", "turn", "turns")
_TERM = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,4})?) ?([a-z]+) ?")
# Lengths as they are spoken, and how each is written.
_SPOKEN = (
    (r"^\+(?=[0-9])", ""),
    (r"^half an? ", "0.5 "),
    (r"^an? ", "1 "),
    (r"^([0-9]+) and a half ([a-z]+)$", r"\1.5 \2"),
    (r"^([0-9]+) ?([a-z]+) and a half$", r"\1.5 \2"),
    (r"(?<=[a-z])(?: and|,) (?=[0-9])", " "),
    (r"^([0-9]+h)([0-9]{2})$", r"\1\2m"),
)


@record
class Duration:
    seconds: int
    # Kept apart because in a fight, rounds are counted in turns.
    rounds: int = 0

    def __str__(self) -> str:
        return plural(self.rounds, "round") if self.rounds else spoken(self.seconds)


def _parts(seconds: int) -> list[tuple[int, str]]:
    parts = []
    for size, unit in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (1, "s")):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append((count, unit))
    return parts or [(0, "s")]


def spoken(seconds: int, precision: int = 4) -> str:
    """As in "2 days 3 h" or "5 min", to so many units."""
    return " ".join(
        plural(count, "day") if unit == "d" else f"{count} {'min' if unit == 'm' else unit}"
        for count, unit in _parts(seconds)[:precision]
    )


def in_rounds(game: Game, count: int) -> Duration:
    return Duration(count * game.rule(ROUND), count)


class Length(Kind[Duration]):
    label = "DURATION"
    noun = "a duration such as 30s, 10m, 1h30m, 2 days or 3 rounds"
    greedy = True
    small_words = frozenset(("for", "in", "by", "after", "another", "me"))

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Duration] | None:
        text = in_figures(fold(phrase.text))
        for spoken_form, written in _SPOKEN:
            text = re.sub(spoken_form, written, text)
        if text == "0":
            return Reading(Duration(0))
        if (dice := re.fullmatch(r"([0-9]+d[0-9]+) ([a-z]+)", text)) and dice[2] in (*_UNITS, *_ROUNDS):
            raise Malformed(
                f"A duration takes no dice. Say “roll {dice[1]}”, and give the number.", span=phrase.span
            )
        terms = _TERM.findall(text)
        if not terms or _TERM.sub("", text) or any(u not in _UNITS and u not in _ROUNDS for _, u in terms):
            return None
        a_round = scope.game.rule(ROUND)
        seconds = sum(Fraction(count) * _UNITS.get(unit, a_round) for count, unit in terms)
        if seconds > MAX_DURATION:
            raise Malformed("That is too long. A duration is at most 100 years.", span=phrase.span)
        if all(unit in _ROUNDS for _, unit in terms) and seconds % a_round == 0:
            return Reading(in_rounds(scope.game, int(seconds // a_round)))
        return Reading(Duration(round(seconds)))

    def write(self, value: Duration, scope: Scope) -> str:
        return str(value) if value.rounds else "".join(f"{n}{unit}" for n, unit in _parts(value.seconds))

    def say(self, value: Duration, scope: Scope) -> str:
        return str(value)

    def stands_alone(self, phrase: Phrase) -> bool:
        return phrase.text != "0"

    def choices(self, scope: Scope) -> Iterable[Choice[None]]:
        return [Choice(example, None) for example in ("10m", "1h", "8h", "1 day", "3 rounds")]


DURATION = Length()


@record
class Seconds(Kind[int]):
    """A duration as a house rule holds it."""

    longest: int = YEAR
    label: str = "DURATION"
    noun: str = "a duration such as 30s, 10m or 2 days"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        every_one = phrase.before.endswith("every") and phrase.words[0] in _UNITS and len(phrase) == 1
        duration = DURATION.read(Phrase.of(f"1 {phrase.text}") if every_one else phrase, scope)
        if duration and not 0 < duration.value.seconds <= self.longest:
            raise Malformed(f"Give a duration from 1 s to {spoken(self.longest)}.", span=phrase.span)
        return Reading(duration.value.seconds) if duration else None

    def write(self, value: int, scope: Scope) -> str:
        return DURATION.write(Duration(value), scope)


SECONDS = Seconds()
ROUND = rules.house_rule("round", Seconds(HOUR), 5, "The length of a round")
