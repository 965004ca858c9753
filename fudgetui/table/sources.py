"""Where dice come from when the line does not give them."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from fudge_rules.core.fudge_dice import answers_to, read_as_thrown
from fudge_rules.engine.dice import DiceCall, DiceNeeded, DiceSource, Throw
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import shortened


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
    real = read_as_thrown(text)
    if real is None:
        raise Malformed(f"“{shortened(text)}” is no roll. Give {answers_to(call.dice)}, or nothing.")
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
