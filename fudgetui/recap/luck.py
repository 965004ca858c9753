"""How each character's dice fell, beside how they should fall."""

from collections import Counter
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


@dataclass
class Luck:
    name: str
    in_party: bool
    fell: Counter[int] = field(default_factory=Counter)
    # A table may change its dice midway.
    thrown: Counter[Dice] = field(default_factory=Counter)

    def count(self, natural: int, dice: Dice) -> None:
        self.fell[natural] += 1
        self.thrown[dice] += 1

    @property
    def rolls(self) -> int:
        return self.fell.total()

    @property
    def mean(self) -> str:
        mean = round(self._sum / self.rolls, 2)
        return f"{mean:+.2f}".replace("-", MINUS) if mean else "0.00"

    @property
    def seen(self) -> list[int]:
        return [self.fell[natural] for natural in NATURALS]

    @property
    def expected(self) -> list[float]:
        return [sum(n * chances(dice)[natural] for dice, n in self.thrown.items()) for natural in NATURALS]

    @property
    def tallest(self) -> float:
        return max(*self.seen, *self.expected)

    @property
    def verdict(self) -> str:
        if self.rolls < ENOUGH_ROLLS:
            return "too few to tell"
        # Every set of dice is symmetrical about 0.
        spread = sqrt(sum(n * natural**2 for natural, n in zip(NATURALS, self.expected, strict=True)))
        return next((word for least, word in _VERDICTS if self._sum / spread >= least), "cursed")

    @property
    def _sum(self) -> int:
        return sum(natural * count for natural, count in self.fell.items())


@record
class LuckTable:
    lucks: list[Luck]

    @property
    def dice(self) -> str:
        return listed(dict.fromkeys(str(dice) for luck in self.lucks for dice in luck.thrown))
