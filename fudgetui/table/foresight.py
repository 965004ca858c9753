"""Whether a line of a prepared scene tells of something that a later line makes secret."""

from collections.abc import Collection, Iterable, Iterator

from fudge_rules.core.characters import Roster
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.hidden_names import (
    Names,
    has_capital,
    proper_words,
    typed_prose,
    typed_texts,
    unheard_words,
    words_in,
)
from fudge_rules.core.naming import named_by_args
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.text import fold

_NAME_A_CHARACTER = ("pc", "npc", "spirit", "person", "rename")


def _tells(game: Game, text: str, about: Collection[int]) -> bool:
    return Names(game).hidden_in(text) or HeldInSecret(game).named_in_a_record(text, about)


def _new_name(command: Command) -> str:
    name = command.args.get(command.verb.new_name)
    return name if isinstance(name, str) else ""


def _secret_ones(commands: Iterable[Command]) -> Iterator[Command]:
    """With those that are only scheduled."""
    for command in commands:
        inner = [each for each in command.args.values() if isinstance(each, Command)]
        yield from (command, *inner) if command.common.get("secret") else _secret_ones(inner)


class Foresight:
    """`commands` are those of a trial of the scene, which led from `start` to `end`.

    The secret words are taken from those commands, because in `end` an open line may have made them known.
    """

    def __init__(self, start: Game, end: Game, commands: Iterable[Command]) -> None:
        self._end = end
        was, now = HeldInSecret(start), HeldInSecret(end)
        # The scene is about them, whether or not a line names them.
        self._holders = {who for who in end[Roster].by_id if now.all_of(who) - was.all_of(who)}
        secret = list(_secret_ones(commands))
        hidden = {each.name for each in end[Roster].hidden_names}
        hidden -= {each.name for each in start[Roster].hidden_names}
        self._cast = hidden | {_new_name(each) for each in secret if each.verb.name in _NAME_A_CHARACTER}
        self._cast_words = unheard_words(start[Roster], self._cast)
        things = unheard_words(end[Roster], (*map(_new_name, secret), *(now.everything - was.everything)))
        known = Names(start)
        self._other_words = {word for word in things if not known.is_open(word)}

    def would_tell(self, game: Game, command: Command) -> bool:
        """What is secret in `game` already is left to the usual guards, which keep back less."""
        if command.common.get("secret"):
            return False
        about, name = {who.id for who in named_by_args(command.args)}, _new_name(command)
        own, texts = typed_prose(command), [*typed_texts(tuple(command.args.values()))]
        if command.verb.name in _NAME_A_CHARACTER:
            # One who is hidden by a later line must come in openly for that line to work.
            is_hidden_later = any(fold(each).startswith(fold(name)) for each in self._cast)
            if not is_hidden_later and self._cast_words & proper_words([name]):
                return True
            texts = own
        elif name:
            own = [*own, name]
        return any(self._has_a_secret_word(text) and not _tells(game, text, about) for text in texts) or any(
            _tells(self._end, text, about | self._holders) and not _tells(game, text, about) for text in own
        )

    def _has_a_secret_word(self, text: str) -> bool:
        return any(
            word in self._cast_words or (word in self._other_words and has_capital(word, text))
            for word in words_in(text)
        )
