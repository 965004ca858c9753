"""Deciding a command with middling dice, to see what it would do. Nothing is written."""

from contextlib import suppress

from fudge_rules.engine.dice import DiceCall, Throw
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play, decide
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.writing import write


class MiddlingDice:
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
    return None if command.verb.plain else decide(game, command, MiddlingDice())


def refusal_of(game: Game, command: Command) -> Refusal | None:
    try:
        try_out(game, command)
    except Refusal as refusal:
        return refusal
    return None


def is_accepted(game: Game, command: Command) -> bool:
    return refusal_of(game, command) is None


def outcome_of(game: Game, command: Command, tried: Play | None = None) -> str:
    """The same text for two commands that would do and say the same thing."""
    with suppress(Refusal):
        if play := tried or try_out(game, command):
            return repr((play.events, play.wording, play.secret))
    return write(game, command)
