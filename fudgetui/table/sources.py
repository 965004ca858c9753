"""Where dice come from when the line does not give them."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from fudge_rules.core.fudge_dice import read_real_dice
from fudge_rules.engine.dice import DiceCall, DiceNeeded, DiceSource, Throw
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold, shortened


class TableDice:
    """Random dice, or a question for the player. A line run again with an answer meets the same dice."""

    def __init__(self, random: Random, *, ask: bool = False, thrown: Iterable[Throw] = ()) -> None:
        self._random = random
        self._ask = ask
        self._used = 0
        self.thrown = list(thrown)

    def throw(self, call: DiceCall) -> Throw:
        if self._used == len(self.thrown):
            if self._ask and call.by_player:
                raise DiceNeeded(call)
            self.thrown.append(call.fell(self._random.choices(call.dice.faces, k=call.dice.count)))
        self._used += 1
        return self.thrown[self._used - 1]


def read_answer(call: DiceCall, text: str) -> Throw:
    """Faces or a total. For 3d6 and d100, a number without a sign is the total that the dice show."""
    text, dice = fold(text), call.dice
    if dice.table and text.isascii() and text.isdigit() and len(text) <= 3 and int(text):
        if not dice.count <= int(text) <= dice.count * dice.sides:
            raise Malformed(f"{dice} cannot show {text}. Give {dice.count} to {dice.count * dice.sides}.")
        return Throw(call.who, call.purpose, dice.read(int(text)))
    real = read_real_dice(text.replace(" ", ""))
    if real is None:
        raise Malformed(
            f"“{shortened(text)}” is no roll. Give faces such as ++0-, a total such as -1, or nothing."
        )
    return call.given(real)


class OldDice:
    """The dice that a command first had, matched by who rolled and what for. Any other roll is new."""

    def __init__(self, throws: Iterable[Throw], new: DiceSource, *, anyones: bool = False) -> None:
        self._throws = list(throws)
        self._new = new
        # A corrected line keeps its dice even if it was the wrong character who was named.
        self._anyones = anyones

    def throw(self, call: DiceCall) -> Throw:
        alike = [t for t in self._throws if t.purpose == call.purpose and t.result in call.dice.results]
        old = next((t for t in alike if t.who == call.who), alike[0] if alike and self._anyones else None)
        if old is None:
            return self._new.throw(call)
        self._throws.remove(old)
        return replace(old, who=call.who)
