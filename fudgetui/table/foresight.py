"""Whether a line of a prepared scene tells of something that a later line makes secret."""

from collections.abc import Collection

from fudge_rules.core.characters import Roster
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.hidden_names import Names, typed_prose
from fudge_rules.core.naming import named_by_args
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.text import fold


def _tells(game: Game, text: str, about: Collection[int]) -> bool:
    return Names(game).hidden_in(text) or HeldInSecret(game).named_in_a_record(text, about)


class Foresight:
    def __init__(self, start: Game, end: Game) -> None:
        self._end = end
        was, now = HeldInSecret(start), HeldInSecret(end)
        # The scene is about them, whether or not a line names them.
        self._holders = {who for who in end[Roster].by_id if now.all_of(who) - was.all_of(who)}

    def would_tell(self, game: Game, command: Command) -> bool:
        """What is secret in `game` already is left to the usual guards, which keep back less."""
        if command.common.get("secret"):
            return False
        about = {who.id for who in named_by_args(command.args)}
        return any(
            _tells(self._end, text, about | self._holders) and not _tells(game, text, about)
            for text in self._own_words(command)
        )

    def _own_words(self, command: Command) -> list[str]:
        """With the name of a new place, thread or counter. A character's is asked about, or hidden later."""
        name = command.args.get(command.verb.new_name)
        is_a_title = isinstance(name, str) and not self._is_a_character(name)
        return [*typed_prose(command), *([str(name)] if is_a_title else [])]

    def _is_a_character(self, name: str) -> bool:
        roster = self._end[Roster]
        names = (*roster.by_name, *(fold(each.name) for each in roster.former_names))
        return any(each.startswith(fold(name)) for each in names)
