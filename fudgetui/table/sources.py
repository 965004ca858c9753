"""Where dice come from when the line does not give them."""

from collections.abc import Iterable
from random import Random

from fudge_rules.core.fudge_dice import answers_to, read_as_thrown
from fudge_rules.engine.dice import DiceCall, DiceNeeded, Throw
from fudge_rules.engine.progress import Progress, unheard
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import shortened


class TableDice:
    """Random dice, or a question for the player. A line run again with an answer meets the same dice."""

    def __init__(
        self,
        random: Random,
        *,
        ask: bool = False,
        thrown: Iterable[Throw] = (),
        progress: Progress = unheard,
    ) -> None:
        """`progress` hears how many throws have been made, of a total that is not known."""
        self._random = random
        self._progress = progress
        self._ask = ask
        self._used = 0
        self.thrown = list(thrown)

    def again(self, progress: Progress) -> "TableDice":
        """For deciding the same command from its start."""
        return TableDice(self._random, ask=self._ask, thrown=self.thrown, progress=progress)

    def throw(self, call: DiceCall) -> Throw:
        self._progress(self._used, 0)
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
