"""Whether a line that is played inside another is possible only through a secret on someone's sheet."""

from dataclasses import replace

from fudge_rules.core.characters import Character, Roster, Untold
from fudge_rules.core.naming import named_by_args
from fudge_rules.engine.commands import restore_command, store_command
from fudge_rules.engine.dice import DiceCall, Throw
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import REAL_DICE, Play
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.state import with_record


class _ReachedTheDice(Exception):
    pass


class _NoDice:
    def throw(self, call: DiceCall) -> Throw:
        raise _ReachedTheDice


def _as_believed(game: Game, who: Character) -> Character:
    """A foe who came out of hiding uses its skills and powers openly, but not its faults."""
    untold, known = game[Untold].of(who.id), who.as_known
    features = tuple(each for each in known.features if each.sort != "fault" or each.name not in untold)
    return replace(known, features=features, tactics=who.tactics)


def _is_allowed(game: Game, command: Command) -> bool:
    try:
        command = restore_command(game, store_command(game, command.without_common("force", *REAL_DICE)))
        command.verb.run(Play(game, command, _NoDice()), **command.args)
    except Refusal:
        return False
    except _ReachedTheDice:
        pass
    return True


def needs_a_secret(game: Game, command: Command) -> bool:
    """True if the rules allow it, but would not with the sheets that the players know."""
    everyone = game[Roster].characters
    for who in filter(None, (game[Roster].by_id.get(each.id) for each in named_by_args(command.args))):
        if (believed := _as_believed(game, who)).sheet != who.sheet:
            everyone = with_record(everyone, believed)
    if everyone is game[Roster].characters:
        return False
    known = Game(game.book, game.state.put(replace(game[Roster], characters=everyone)))
    return not _is_allowed(known, command) and _is_allowed(Game(game.book, game.state), command)
