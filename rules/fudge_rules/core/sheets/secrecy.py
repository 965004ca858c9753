"""`force`, `secret`, and hiding characters from the players."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character, CharacterChanged, Roster
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import COMMON_OPTIONS, SEAL, Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import NameFinder, fold
from fudge_rules.engine.wording import Line, Tone

rules = Rules("table")

rules.add(COMMON_OPTIONS, flag("force", "Overrule a refusal that comes from a game rule"))
rules.add(COMMON_OPTIONS, flag("secret", "Keep the entry, and whatever it starts, from the players"))


def say_of(play: Play, who: Sequence[Character], one: str, many: str, tone: Tone = "plain") -> None:
    """Say the names and then `one` or `many`. The players' wording leaves out whoever is hidden."""
    seen = [each for each in who if not each.hidden]
    players = names_with_verb(seen, one, many) if 0 < len(seen) < len(who) else None
    play.say(names_with_verb(who, one, many), tone, players=players)


def _set_hidden(play: Play, who: Who, *, hidden: bool) -> None:
    changing = [each for each in who if each.hidden != hidden]
    if not changing:
        raise NotAllowed(
            names_with_verb(who, "is", "are") + (" hidden already." if hidden else " not hidden.")
        )
    shown = names_with_verb(changing, "is", "are") + (" hidden from the players" if hidden else " revealed")
    play.say(shown, players="" if hidden else names_with_verb(changing, "appears", "appear"))
    for each in changing:
        play.emit(CharacterChanged(each.id, hidden=hidden))


@rules.verb("hide", Arg("who", WHO), examples=["hide Orc"])
def hide(play: Play, who: Who) -> None:
    """Hide characters from the players, along with every line of the log that names them."""
    _set_hidden(play, who, hidden=True)


@rules.verb("reveal", Arg("who", WHO), examples=["reveal Spy"])
def reveal(play: Play, who: Who) -> None:
    """Let the players see hidden characters from now on."""
    _set_hidden(play, who, hidden=False)


def named_by(text: str, characters: Iterable[Character]) -> list[Character]:
    by_name = {fold(who.name): who for who in characters}
    return [by_name[name] for name in NameFinder(by_name).find(text)]


class HiddenNames:
    """What may not be said to the players, given the roster or those before and after a command."""

    def __init__(self, *rosters: Roster) -> None:
        self._hidden = {fold(each.name): True for roster in rosters for each in roster.hidden_names}
        self._ids: dict[int, bool] = {}
        # A hidden name is free again while someone whom the players can see bears it.
        for who in (who for roster in rosters for who in roster.characters if self._hidden):
            self._hidden[fold(who.known_as or who.name)] = self._ids[who.id] = who.hidden
        for who in (who for who in rosters[-1].characters if who.known_as):
            self._hidden[fold(who.name)] = True
        self._finder = NameFinder(self._hidden)

    def occur_in(self, text: str) -> bool:
        return any(self._hidden[name] for name in self._finder.find(text))

    def kept_from(self, lines: Iterable[Line]) -> Iterator[Line]:
        """The lines, with those about someone hidden made secret, along with their details."""
        under_secret = False
        for line in lines:
            secret = any(map(self._ids.get, line.who)) or self.occur_in(line.read_by("players") or line.text)
            under_secret = under_secret if line.is_detail else secret
            yield replace(line, players="", secret=True) if secret or under_secret else line


def as_players_know(game: Game, present: Roster | None = None) -> Game:
    """The game under the names that the players use. For an earlier game, `present` says who is hidden."""
    roster = game[Roster]
    names = (present or roster).hidden_names
    hidden = {(each.who, each.name) for each in names}

    def known(who: Character) -> Character:
        name = who.known_as or who.name
        if not who.known_as and (who.id, name) not in hidden:
            return who
        return replace(who, name=name, known_as="", hidden=who.hidden or (who.id, name) in hidden)

    characters = tuple(map(known, roster.characters))
    former = (*names, *roster.hidden_names)
    return Game(game.book, game.state.put(replace(roster, characters=characters, former_names=former)))


def _in_known_names(line: Line, everyone: Sequence[Character]) -> Line:
    """The players' wording, with the name that they use for whoever was renamed in secret."""
    known = {who.name: who.known_as or who.name for who in everyone}
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    told = line.read_by("players")
    text = re.sub(f"(?<![A-Za-z0-9])(?:{names})(?![A-Za-z0-9])", lambda name: known[name[0]], told)
    return line if text == told else replace(line, players=text)


@rules.hook(SEAL)
def _keep_hidden_characters_secret(play: Play) -> None:
    before, after = play.before[Roster], play[Roster]
    everyone = [*(before.by_id | after.by_id).values()]
    involved = named_by(" | ".join(line.text for line in play.wording), (*before.characters, *everyone))
    play.involved = tuple(who.name for who in sorted(involved, key=lambda who: who.id))
    if any(who.known_as for who in everyone):
        play.wording = [_in_known_names(line, everyone) for line in play.wording]
    if before.hidden_names or after.hidden_names:
        play.wording = list(HiddenNames(before, after).kept_from(play.wording))
        if any(line.secret for line in play.wording):
            play.secret |= not any(line.read_by("players") for line in play.wording)
