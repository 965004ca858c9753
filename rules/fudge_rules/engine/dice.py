"""What dice are, and how a rule asks for a throw of them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Protocol

from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import MINUS, signed

FUDGE_DIE = 0


@record
class Dice:
    count: int
    sides: int
    # For dice that stand in for 4dF: the highest total that reads as −4, −3, … +3.
    table: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.count}d{self.sides or 'F'}"

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1) if self.sides else range(-1, 2)

    @property
    def results(self) -> range:
        return range(self.read(self.count * self.faces[0]), self.read(self.count * self.faces[-1]) + 1)

    def read(self, total: int) -> int:
        return bisect_left(self.table, total) - 4 if self.table else total


@cache
def chances(dice: Dice) -> dict[int, float]:
    """The exact chance of each result."""
    ways = Counter({0: 1})
    for _ in range(dice.count):
        so_far, ways = ways, Counter()
        for total, count in so_far.items():
            for face in dice.faces:
                ways[total + face] += count
    results: Counter[int] = Counter()
    for total, count in ways.items():
        results[dice.read(total)] += count
    return {result: count / ways.total() for result, count in sorted(results.items())}


@record
class Throw:
    """Dice as they fell. There are no faces when only the result was called out."""

    who: str
    purpose: str
    result: int
    faces: tuple[int, ...] = ()
    sides: int = FUDGE_DIE

    def __str__(self) -> str:
        if not self.faces:
            return f"[{self.result if self.sides else signed(self.result)}]"
        shown = map(str, self.faces) if self.sides else ("0+"[f] if f >= 0 else MINUS for f in self.faces)
        return f"[{' '.join(shown)}]"


@record
class RealDice:
    """What someone at the table rolled."""

    result: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        return "".join("0+-"[face] for face in self.faces) or str(self.result)

    @classmethod
    def of(cls, throw: Throw) -> "RealDice":
        keeps_faces = throw.sides == FUDGE_DIE and len(throw.faces) == 4
        return cls(throw.result, throw.faces if keeps_faces else ())


@record
class DiceCall:
    """A rule's request for a throw: by whom, what for and at what level."""

    who: str
    purpose: str
    dice: Dice
    # How to ask a player for it: "Mira: concentration, Willpower Good −3".
    label: str
    by_player: bool = False
    # False for a roll that is only a consequence, and so plays no part in the command's odds.
    settles: bool = True

    def fell(self, faces: Sequence[int]) -> Throw:
        return Throw(self.who, self.purpose, self.dice.read(sum(faces)), tuple(faces), self.dice.sides)

    def given(self, real: RealDice) -> Throw:
        results = self.dice.results
        if real.faces and results != range(-len(real.faces), len(real.faces) + 1):
            raise Malformed(f"“{real}” is {len(real.faces)} Fudge dice, but this roll is {self.dice}.")
        if real.result not in results:
            low, high = (signed(n) if results[0] < 0 else n for n in (results[0], results[-1]))
            raise Malformed(f"{self.dice} cannot give {real.result}. Give a result from {low} to {high}.")
        sides = FUDGE_DIE if self.dice.table else self.dice.sides
        return Throw(self.who, self.purpose, real.result, real.faces, sides)


class DiceSource(Protocol):
    def throw(self, call: DiceCall) -> Throw: ...


class DiceNeeded(Exception):
    """A source has to ask. The command is decided again once there is an answer."""

    def __init__(self, call: DiceCall) -> None:
        super().__init__(call.label)
        self.call = call
