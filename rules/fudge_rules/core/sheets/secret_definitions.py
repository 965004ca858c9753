"""The names that a secret definition coins, such as a spell's. They are hidden until used openly."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from fudge_rules.core.characters import Roster
from fudge_rules.core.common_words import WORDS_OF_THE_LOG
from fudge_rules.core.hidden_names import HIDDEN_NAMES, OPEN_NAMES, unheard_words, words_in
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.projection import StayedKnown, StillKnown
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import FINISH, Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Concealable, State
from fudge_rules.engine.text import fold, mentions
from fudge_rules.engine.writing import write

rules = Rules("table")


@rules.slice("coined-in-secret")
@record
class CoinedInSecret:
    names: tuple[str, ...] = ()
    # The folded names of known spells and powers whose outcomes were last given in secret.
    reworked: tuple[str, ...] = ()


class Defined(Concealable):
    """An event that says what a spell, a form or the like is."""

    def coining(self, state: State, names: Iterable[str], own: str = "", old: Iterable[str] = ()) -> State:
        """With these names hidden if the definition is secret, and no longer hidden if it is open.

        Its `own` name is one of them, unless a secret definition only changes an `old` one.
        """
        names = names if self.secret and fold(own) in map(fold, old) else (*names, own)
        coined = {fold(name): name for name in names if name}
        others = tuple(name for name in state[CoinedInSecret].names if fold(name) not in coined)
        new = replace(state[CoinedInSecret], names=(*others, *coined.values()) if self.secret else others)
        return state if new == state[CoinedInSecret] else state.put(new)

    def reworking(self, state: State, name: str) -> State:
        """With what this known spell or power does kept secret, or no longer so if the definition is open."""
        old = state[CoinedInSecret]
        others = tuple(each for each in old.reworked if each != fold(name))
        new = replace(old, reworked=(*others, fold(name)) if self.secret else others)
        return state if new == old else state.put(new)


def is_reworked(game: Game, *names: str) -> bool:
    reworked = game[CoinedInSecret].reworked
    return bool(reworked) and any(fold(name) in reworked for name in names)


@rules.hook(HIDDEN_NAMES)
def still_hidden(game: Game) -> list[str]:
    coined = game[CoinedInSecret].names
    known = set(map(fold, _known_names(game))) if coined else set()
    return [name for name in coined if fold(name) not in known]


def _known_names(game: Game) -> Iterator[str]:
    yield from WORDS_OF_THE_LOG
    yield from game[StillKnown].texts
    yield from (name for give in game.added(OPEN_NAMES) for name in give(game))
    for who in (each.as_known for each in game[Roster].present("pc") if not each.hidden):
        yield from (each.name for each in who.features)
        yield from (each.name for each in who.gear)


def _is_read(play: Play, text: str) -> bool:
    """False if it will be kept back anyway, for naming someone hidden."""
    roster = play[Roster]
    unseen = unheard_words(roster, (each.name for each in roster.hidden_names))
    return unseen.isdisjoint(words_in(text))


@rules.hook(FINISH)
def _open_what_was_typed(play: Play) -> None:
    """`weave Ana Doombolt` opens that name. A note that holds it does not, and is kept back."""
    hidden = [] if play.secret else still_hidden(play)
    if hidden and any(who.hidden for who in named_by_args(play.command.args)):
        return
    told = (line.read_by("players") for line in play.wording if line.kind in ("headline", "detail", "start"))
    if said := [name for text in told for name in hidden if mentions(text, name) and _is_read(play, text)]:
        typed = write(play.before, play.command)
        if opened := tuple(name for name in dict.fromkeys(said) if mentions(typed, name)):
            play.emit(StayedKnown(opened))
