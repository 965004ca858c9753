"""What the GM and the players may each read of a campaign. The log and every export ask here."""

from dataclasses import replace

from fudge_rules.core.characters import Roster
from fudge_rules.core.sheets.secrecy import HiddenNames, as_players_know
from fudge_rules.engine.game import Game
from fudge_rules.engine.state import evolve
from fudge_rules.engine.text import mentions
from fudge_rules.engine.wording import Audience, Line
from fudgetui.format1 import lines_of
from fudgetui.store.journal.entry import Entry, Step
from fudgetui.store.journal.history import History


class Readership:
    """`present` says who is hidden: hiding a character also takes back the earlier lines about them."""

    def __init__(self, history: History, present: Game, audience: Audience) -> None:
        self._history = history
        self._roster = present[Roster]
        self._audience = audience

    def lines(self, entry: Entry, step: Step) -> list[Line]:
        """The GM gets every line, with `secret` set on the secret ones. The players get their own wording."""
        lines = self._with_secrets_marked(entry, step)
        if self._audience == "gm":
            return lines
        told = (line for line in lines if not line.secret and line.read_by("players"))
        return [replace(line, text=line.read_by("players"), players=None) for line in told]

    def game(self, game: Game) -> Game:
        """A game of any time, with the characters named and hidden as this audience knows them now."""
        return game if self._audience == "gm" else as_players_know(game, self._roster)

    def _with_secrets_marked(self, entry: Entry, step: Step) -> list[Line]:
        lines = lines_of(step)
        if step.secret:
            return [replace(line, secret=True) for line in lines]
        if not any(self._may_be_secret(line) for line in lines if not line.secret):
            return list(lines)
        # Only the roster of that time tells whether the name meant the same character.
        rosters = (as_players_know(game, self._roster)[Roster] for game in self._games_around(entry, step))
        return list(HiddenNames(*rosters).kept_from(lines))

    def _may_be_secret(self, line: Line) -> bool:
        text = line.read_by("players") or line.text
        return any(each.who in line.who or mentions(text, each.name) for each in self._roster.hidden_names)

    def _games_around(self, entry: Entry, step: Step) -> tuple[Game, Game]:
        history = self._history
        before = after = history.game_at(entry.base)
        for each in entry.steps:
            before, after = after, Game(history.book, evolve(after.state, history.events(each)))
            if each is step:
                break
        return before, after
