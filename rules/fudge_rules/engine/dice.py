"""What dice are, and how a rule asks for a throw of them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Literal, Protocol

from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import MINUS, signed
from fudge_rules.engine.wording import Line

FUDGE_DIE = 0


@record
class Dice:
    count: int
    sides: int
    # For dice that stand in for 4dF: the highest total that reads as −4, −3, … +3.
    table: tuple[int, ...] = ()
    # Two plus dice and then two minus dice, which stand in for 4dF too.
    paired: bool = False
    # Read side by side as tens and units, as d66 is.
    digits: bool = False

    def __str__(self) -> str:
        if self.digits:
            return f"d{str(self.sides) * self.count}"
        # A plain die of 66 sides is written d066, to tell it from d66.
        return f"{self.count}d{'0' * (self.sides in DIGIT_DICE)}{self.sides or 'F'}"

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1) if self.sides else range(-1, 2)

    @property
    def stands_in(self) -> bool:
        """Whether they are numbered dice that give a Fudge result."""
        return self.paired or bool(self.table)

    @property
    def results(self) -> Sequence[int]:
        if self.digits:
            return tuple(chances(self))
        if self.paired:
            return range(1 - self.sides, self.sides)
        return range(self.read(self.count * self.faces[0]), self.read(self.count * self.faces[-1]) + 1)

    def read(self, total: int) -> int:
        return bisect_left(self.table, total) - 4 if self.table else total

    def read_faces(self, faces: Sequence[int]) -> int:
        if self.digits:
            return int("".join(map(str, faces)))
        if not self.paired:
            return self.read(sum(faces))
        plus, minus = min(faces[:2]), min(faces[2:])
        return 0 if plus == minus else plus if plus < minus else -minus


NO_DICE = Dice(0, FUDGE_DIE)
# By the number after their d.
DIGIT_DICE = {number: Dice(len(str(number)), number % 10, digits=True) for number in (44, 66, 88, 666)}


def _ways(dice: Dice) -> Counter[int]:
    if dice.paired or dice.digits:
        return Counter(map(dice.read_faces, product(dice.faces, repeat=dice.count)))
    totals = Counter({0: 1})
    for _ in range(dice.count):
        so_far, totals = totals, Counter()
        for total, count in so_far.items():
            for face in dice.faces:
                totals[total + face] += count
    ways: Counter[int] = Counter()
    for total, count in totals.items():
        ways[dice.read(total)] += count
    return ways


@cache
def chances(dice: Dice) -> dict[int, float]:
    """The exact chance of each result."""
    ways = _ways(dice)
    return {result: count / ways.total() for result, count in sorted(ways.items())}


@record
class Throw:
    """Dice as they fell. There are no faces when only the result was called out, and one for a sum."""

    who: str
    purpose: str
    result: int
    faces: tuple[int, ...] = ()
    sides: int = FUDGE_DIE

    def __str__(self) -> str:
        if not self.faces:
            return f"[{self.result if self.sides else signed(self.result)}]"
        shown = map(str, self.faces) if self.sides else ("0+"[f] if f >= 0 else MINUS for f in self.faces)
        # A result past any ladder is the digits of dice such as d66.
        as_it_shows = self.result == sum(self.faces) or self.result > 10
        counts_as = "" if as_it_shows else f" → {signed(self.result)}"
        return f"[{' '.join(shown)}{counts_as}]"


@record
class RealDice:
    """What someone at the table rolled."""

    result: int
    faces: tuple[int, ...] = ()
    # For dice that stand in for 4dF: whether the number is what they showed, or what it counts as.
    # `either` is a result if it can be one.
    means: Literal["sum", "result", "either"] = "either"

    def __str__(self) -> str:
        number = f"{self.result:+}" if self.means == "result" else f"{self.result or '00'}"
        faces = "".join("0+-"[face] for face in self.faces)
        return faces or (str(self.result) if self.means == "either" else number)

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
    # The id of the character who rolls, or 0 for dice that are nobody's.
    roller: int = 0
    # How the roller's own phone asks. It has no number or purpose, which could betray a secret cause.
    # It is empty for a secret roll, which no phone hears of.
    told: str = ""

    def fell(self, faces: Sequence[int]) -> Throw:
        return Throw(self.who, self.purpose, self.dice.read_faces(faces), tuple(faces), self.dice.sides)

    def given(self, real: RealDice) -> Throw:
        dice, results = self.dice, self.dice.results
        if real.faces and results != range(-len(real.faces), len(real.faces) + 1):
            raise Malformed(f"“{real}” is {len(real.faces)} Fudge dice, but this roll is {dice}.")
        if dice.stands_in and (real.means == "sum" or (real.means == "either" and real.result > results[-1])):
            return self._shown(real.result)
        if real.result == 0 and results == range(1, 101):
            # Percentile dice show 100 as 00.
            return Throw(self.who, self.purpose, 100, (), dice.sides)
        if dice.digits and real.result not in results:
            fix = f"Give a digit from 1 to {dice.sides} for each die, such as {results[2]}"
            raise Malformed(f"{dice} cannot give {real.result}. {fix}.")
        if real.result not in results:
            low, high = (signed(n) if results[0] < 0 else n for n in (results[0], results[-1]))
            raise Malformed(f"{dice} cannot give {real.result}. Give a result from {low} to {high}.")
        sides = FUDGE_DIE if dice.stands_in else dice.sides
        return Throw(self.who, self.purpose, real.result, real.faces, sides)

    def _shown(self, number: int) -> Throw:
        """A sum, or a digit for each die. Percentile dice show 100 as 00."""
        dice, digits = self.dice, [int(digit) for digit in str(number)]
        if len(digits) == dice.count > 1 and set(digits) <= set(dice.faces):
            return self.fell(digits)
        if dice.paired:
            raise Malformed(
                f"{dice} is not added up. Give the two plus dice and then the two minus dice, "
                "such as 2415, or a result such as +1."
            )
        total = number or (dice.sides if dice.count == 1 else 0)
        if not dice.count <= total <= dice.count * dice.sides:
            raise Malformed(
                f"{dice} cannot show {number}. Give {dice.count} to {dice.count * dice.sides}, "
                "or a result with its sign, such as +1."
            )
        return self.fell([total])


class DiceSource(Protocol):
    def throw(self, call: DiceCall) -> Throw: ...


class DiceNeeded(Exception):
    """A source has to ask. The command is decided again once there is an answer."""

    def __init__(self, call: DiceCall) -> None:
        super().__init__(call.label)
        self.call = call
        # What the command had said by then.
        self.so_far: Sequence[Line] = ()
