"""The GM's words that stay in a pane, such as a counter's name. If they tell of a secret, the GM is asked."""

from collections.abc import Iterable, Iterator

from fudge_rules.core.characters import Roster, TraitSet
from fudge_rules.core.effects import Effects
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.hidden_names import Names, typed_prose, typed_texts
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.projection import Viewer
from fudge_rules.core.sheets.secret_definitions import Defined
from fudge_rules.core.sheets.telltale_names import offer_secret
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import FINISH, Play
from fudge_rules.engine.text import fold, mentions
from fudge_rules.engine.wording import Audience

rules = Rules("table")


def _staying(play: Play) -> Iterator[str]:
    """Prose is held back with its line. A session's title cannot be, because it stays in the header."""
    prose = () if play.command.verb.name == "session" else typed_prose(play.command)
    return (text for text in typed_texts(tuple(play.command.args.values())) if text not in prose)


def _read_in(game: Game) -> Iterable[str]:
    viewer = Viewer(game, "players")
    viewer.state()
    return viewer.read


def _is_shown(play: Play, text: str) -> bool:
    """In the log, or only in a pane."""
    # A new sheet is not read out, but its player has it.
    reader: Audience = "gm" if play.command.verb.name == "pc" else "players"
    lines = (line for line in play.wording if reader == "players" or line.tone != "warn")
    return any(text in line.read_by(reader) for line in lines) or text in _read_in(play)


def _names_in_use(game: Game, *, given: bool) -> set[str]:
    """If it is `given` to someone, it says nothing of another who has the same in secret."""
    names = [*_read_in(game), *(who.name for who in game[Roster].characters)]
    if given:
        names += (name for who in game[Roster].characters for name in who.sheet.names)
        names += (each.name for each in game[Effects].active)
    return set(map(fold, names))


@rules.hook(FINISH)
def _ask_before_telling(play: Play) -> None:
    if play.secret or play.unattended or not any(typed_texts(tuple(play.command.args.values()))):
        return
    held, names = HeldInSecret(play.before), Names(play.before)
    if not (held.everything or names.any_hidden):
        return
    bearers = {who.id for who in named_by_args(play.command.args)}
    # A definition is about nobody, and may name a secret in passing.
    acts = not any(isinstance(event, Defined) for event in play.events)
    # To name the secret itself is to act on it, which other guards see to.
    own = {fold(name) for name in (*(held.everything if acts else ()), *(each.name for each in names.hidden))}
    # In `thread Vampire hunt: Hob did it`, the description says whom the title is about.
    described = (names.mentions(text, prose=True) for text in typed_prose(play.command))
    about = {each.who for found in described for mention in found for each in mention.bearers if each.who}
    for text in (each for each in _staying(play) if fold(each).removeprefix("the ") not in own):
        # `weave Bo Enhance Body` names a secret skill in two parts.
        is_a_part = any(mentions(name, text) for name in held.everything)
        tells = held.named_in_a_record(text, about if is_a_part else about | bearers) or any(
            names.lone_words(text)
        )
        if not (tells and _is_shown(play, text)):
            continue
        if fold(text) not in _names_in_use(play.before, given=acts) | set(play[Roster].by_name):
            offer_secret(play, f"“{text}” shows the players a word from one of your secrets")
            return


@rules.hook(FINISH)
def _ask_before_naming_a_trait(play: Play) -> None:
    """The words of the party's traits are open to all, so a new one must not hold a hidden name."""
    roster = play[Roster]
    if play.secret or play.unattended or not roster.hidden_names:
        return
    names = Names(play.before)
    for event in (each for each in play.events if isinstance(each, TraitSet) and not each.secret):
        who = roster.by_id.get(event.who)
        if who and who.kind == "pc" and not who.hidden and names.hidden_proper_name_in(event.put_on):
            offer_secret(play, f"“{event.name}” shows the players a hidden name")
            return
