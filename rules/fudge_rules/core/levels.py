"""The ladder: Terrible −3 to Legendary +4, and on."""

import re
from collections.abc import Iterable
from functools import lru_cache

from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Kind, Reading, Scope, pick
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold, signed
from fudge_rules.engine.words import DIFFICULTY, Phrase

rules = Rules("dice")

TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY = LADDER = range(-3, 5)
STANDARD_NAMES = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary")
MAX_LEVEL = 30

_PAST_THE_END = re.compile(r"(?P<name>.+?)(?P<steps>[+-][0-9]{1,2})")


class LadderNames(Kind[tuple[str, ...]]):
    label = "NAMES"
    noun = "eight names with commas"
    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[str, ...]]:
        names = tuple(" ".join(part.text.split()) for part in phrase.split())
        readable = all(re.fullmatch(r"[^\W\d_]{1,20}( [^\W\d_]{1,20})?", name) for name in names)
        if not readable or not len(names) == len(set(map(fold, names))) == len(LADDER):
            raise Malformed(
                "The ladder needs eight different names of one or two words, lowest first, such as "
                f"{', '.join(STANDARD_NAMES)}.",
                span=phrase.span,
            )
        return Reading(names)

    def write(self, value: tuple[str, ...], scope: Scope) -> str:
        return ", ".join(value)


NAMES = rules.house_rule("ladder", LadderNames(), STANDARD_NAMES, "The names of the levels from −3 to +4")


def level_name(game: Game, level: int) -> str:
    rung = min(max(level, TERRIBLE), LEGENDARY)
    return game.rule(NAMES)[rung - TERRIBLE] + (signed(level - rung) if level != rung else "")


def result_name(game: Game, level: int) -> str:
    """A rolled degree past the top is counted from Superb, as the rulebook counts it."""
    return (
        level_name(game, level) if level <= LEGENDARY else level_name(game, SUPERB) + signed(level - SUPERB)
    )


@lru_cache(maxsize=8)
def _spellings(names: tuple[str, ...]) -> list[Choice[int]]:
    """The table's own names, then the standard ones, so that old scripts and sheets still read."""
    own = [Choice(name, level, signed(level)) for level, name in zip(LADDER, names, strict=True)]
    taken = set(map(fold, names))
    standard = zip(LADDER, STANDARD_NAMES, strict=True)
    return own + [Choice(name, level) for level, name in standard if fold(name) not in taken]


@record
class Level(Kind[int]):
    label: str = "LEVEL"
    noun: str = "a level"
    own_word = True
    small_words = DIFFICULTY | {"at", "a"}
    moves = "later"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        if phrase.quoted or len(phrase) > 2:
            return None
        steps = 0
        if scope.hurried and phrase.text.startswith("(") and phrase.text.endswith(")"):
            phrase = Phrase.of(phrase.text[1:-1])
        if past := _PAST_THE_END.fullmatch(fold(phrase.text)):
            if past["name"].endswith(" "):
                return None
            phrase, steps = Phrase.of(past["name"]), int(past["steps"])
        rung = pick(phrase, self.spellings(scope.game))
        if rung is None:
            return None
        if abs(rung.value + steps) > MAX_LEVEL:
            raise Malformed(f"Levels run from {signed(-MAX_LEVEL)} to +{MAX_LEVEL}. Give a nearer one.")
        return Reading(rung.value + steps, rung.cost)

    def write(self, value: int, scope: Scope) -> str:
        return level_name(scope.game, value)

    def stands_alone(self, phrase: Phrase) -> bool:
        return True

    def choices(self, scope: Scope) -> Iterable[Choice[int]]:
        return self.spellings(scope.game)[: len(LADDER)]

    def spellings(self, game: Game) -> list[Choice[int]]:
        return _spellings(game.rule(NAMES))


LEVEL = Level()
