"""Deciding a command with middling dice, to see what it would do. Nothing is written."""

from fudge_rules.engine.dice import DiceCall, Throw
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play, decide


class _MiddlingDice:
    """One a little high and the next a little low, so that a contest that is played out comes to an end."""

    def __init__(self) -> None:
        self._high = False

    def throw(self, call: DiceCall) -> Throw:
        self._high = not self._high
        results = call.dice.results
        middle = len(results) // 2
        return Throw(
            call.who, call.purpose, results[middle + (middle // 2) * self._high], (), call.dice.sides
        )


def try_out(game: Game, command: Command) -> Play | None:
    """Raises the refusal that the command would meet. A plain command is not tried."""
    return None if command.verb.plain else decide(game, command, _MiddlingDice())
