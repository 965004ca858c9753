"""How each character's dice fell, beside how they should fall."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt

from fudge_rules.core.checks import CRITICAL
from fudge_rules.engine.dice import Dice, chances
from fudge_rules.engine.records import record
from fudge_rules.engine.text import MINUS, listed

NATURALS = range(-CRITICAL, CRITICAL + 1)
# Fewer rolls than this say nothing about luck.
ENOUGH_ROLLS = 5
# Standard deviations from the expected mean, and the word for a run at least that good.
_VERDICTS = ((2.0, "charmed"), (1.0, "lucky"), (-1.0, "about even"), (-2.0, "unlucky"))


def _column(natural: int) -> int:
    return max(-CRITICAL, min(natural, CRITICAL))


@dataclass
class Luck:
    name: str
    in_party: bool
    # The ±5 of 4d6 is counted with ±4.
    fell: Counter[int] = field(default_factory=Counter)
    total: int = 0
    # A table may change its dice midway.
    thrown: Counter[Dice] = field(default_factory=Counter)

    def count(self, natural: int, dice: Dice) -> None:
        self.fell[_column(natural)] += 1
        self.total += natural
        self.thrown[dice] += 1

    @property
    def rolls(self) -> int:
        return self.fell.total()

    @property
    def mean(self) -> str:
        mean = round(self.total / self.rolls, 2)
        return f"{mean:+.2f}".replace("-", MINUS) if mean else "0.00"

    @property
    def seen(self) -> list[int]:
        return [self.fell[natural] for natural in NATURALS]

    @property
    def expected(self) -> list[float]:
        return [sum(n for natural, n in self._due() if _column(natural) == column) for column in NATURALS]

    @property
    def tallest(self) -> float:
        return max(*self.seen, *self.expected)

    @property
    def verdict(self) -> str:
        if self.rolls < ENOUGH_ROLLS:
            return "too few to tell"
        # Every set of dice is symmetrical about 0.
        spread = sqrt(sum(n * natural**2 for natural, n in self._due()))
        return next((word for least, word in _VERDICTS if self.total / spread >= least), "cursed")

    def _due(self) -> Iterator[tuple[int, float]]:
        """How often each result should have come."""
        for dice, count in self.thrown.items():
            yield from ((natural, count * chance) for natural, chance in chances(dice).items())


@record
class LuckTable:
    lucks: list[Luck]

    @property
    def dice(self) -> str:
        return listed(dict.fromkeys(str(dice) for luck in self.lucks for dice in luck.thrown))
