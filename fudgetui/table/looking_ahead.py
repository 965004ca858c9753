"""Who else a command will ask for dice, so that several players can roll at once."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from fudge_rules.engine.dice import DiceCall, Throw
from fudge_rules.engine.play import decide
from fudge_rules.engine.refusals import Refusal
from fudgetui.table.pending import QUICK_ROLLS, Lengthy
from fudgetui.table.playing import EntryInMaking
from fudgetui.table.reply import DiceQuestion
from fudgetui.table.table import Table


class _Supposing:
    """The dice that have fallen so far, and then dice that lean towards the players or against them."""

    def __init__(self, thrown: Sequence[Throw], lean: int) -> None:
        self._thrown = iter(thrown)
        self._lean = lean
        self.calls: list[DiceCall] = []

    def throw(self, call: DiceCall) -> Throw:
        if throw := next(self._thrown, None):
            return throw
        self.calls.append(call)
        if len(self.calls) > QUICK_ROLLS:
            raise Lengthy
        results = call.dice.results
        result = results[len(results) // 2] + (self._lean if call.by_player else 0)
        return Throw(call.who, call.purpose, min(max(result, results[0]), results[-1]), (), call.dice.sides)


def _next_rolls(table: Table, question: DiceQuestion, lean: int) -> dict[int, DiceCall]:
    dice = _Supposing(question.thrown, lean)
    with suppress(Refusal, Lengthy):
        EntryInMaking(table.game, table.library.contents, partial(decide, source=dice)).add(question.command)
    return {call.roller: call for call in reversed(dice.calls) if call.by_player}


def rolls_to_come(table: Table, question: DiceQuestion) -> list[DiceCall]:
    """The next roll of each other player, if it is the same whether the rolls before it go well or badly."""
    if question.command.verb.plain:
        return []
    lucky, unlucky = (_next_rolls(table, question, lean) for lean in (1, -1))
    return [
        call
        for roller, call in lucky.items()
        if roller != question.call.roller and roller in unlucky
        if (unlucky[roller].purpose, unlucky[roller].told) == (call.purpose, call.told)
    ]
