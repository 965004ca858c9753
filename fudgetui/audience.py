"""What the GM, the players or one player may read of a campaign. The log and every export ask here."""

from dataclasses import replace

from fudge_rules.core.characters import CharacterAdded, CharacterChanged, CharacterRemoved, Roster
from fudge_rules.core.checks import Rolled
from fudge_rules.core.combat.wounds import Tracks, WoundsSet
from fudge_rules.core.hidden_names import Names, unheard_words, words_in
from fudge_rules.core.projection import hidden_as_in, known_to
from fudge_rules.core.sheets.secrecy import held_back
from fudge_rules.core.story.subjects import Subjects, SubjectSet
from fudge_rules.engine.game import Game
from fudge_rules.engine.state import Event, evolve
from fudge_rules.engine.text import mentions
from fudge_rules.engine.wording import Audience, Line, Player
from fudgetui.store.journal.entry import Entry, Step
from fudgetui.store.journal.history import History
from fudgetui.store.old_formats.line_kinds import lines_of
from fudgetui.store.old_formats.secrets import about_the_hidden, may_name
from fudgetui.store.old_formats.step import is_old


class Readership:
    """`present` says who is hidden: hiding a character also takes back the earlier lines about them."""

    def __init__(self, history: History, present: Game, audience: Audience) -> None:
        self._history = history
        self._present = present
        self.audience = audience
        roster = present[Roster]
        self._hidden_names = roster.hidden_names
        self._hidden = roster.hidden_ids
        hidden_since = (who.name for who in roster.characters if who.hidden and who.was_seen)
        self._words_taken_back = unheard_words(roster, hidden_since)

    def lines(self, entry: Entry, step: Step) -> list[Line]:
        """The GM gets every line, with `secret` set on the secret ones. The players get their own wording."""
        lines = self._with_secrets_marked(entry, step)
        if self.audience == "gm":
            return lines
        player = self.audience.who if isinstance(self.audience, Player) else 0
        return [
            replace(line, text=text, players=None, secret=False)
            for line in lines
            if (player in line.to or not line.secret) and (text := line.read_by(self.audience))
        ]

    def game(self, game: Game) -> Game:
        """A game of any time, as this audience knows it now."""
        return game if self.audience == "gm" else known_to(hidden_as_in(game, self._present), self.audience)

    def step(self, step: Step, lines: list[Line]) -> Step:
        """For the players, only when it was, what sort of play, and the lines that they read."""
        if self.audience == "gm":
            return step
        return Step(
            format=step.format,
            origin=step.origin,
            line="",
            at=step.at,
            session=step.session,
            area=step.area if lines else "",
            wording=tuple(lines),
        )

    def events(self, events: list[Event], before: Game, after: Game) -> list[Event]:
        """Those of a step that they read of. The games are as this audience knows them."""
        if self.audience == "gm":
            return events
        return [known for event in events if (known := _known_event(event, before, after))]

    def may_read(self, game: Game, label: str) -> bool:
        """Whether a label from the time of that game names nothing that is hidden from this audience."""
        return self.audience == "gm" or not Names(hidden_as_in(game, self._present)).hidden_in(
            label, prose=False
        )

    def _with_secrets_marked(self, entry: Entry, step: Step) -> list[Line]:
        lines = lines_of(step)
        if step.secret:
            return [replace(line, secret=True) for line in lines]
        if not self._hidden_names:
            return list(lines)
        if not is_old(step):
            return list(held_back(lines, map(self._is_taken_back, lines)))
        if not may_name(lines, self._hidden_names):
            return list(lines)
        # Only the roster of that time tells whether the name meant the same character.
        rosters = [hidden_as_in(game, self._present)[Roster] for game in self._games_around(entry, step)]
        return list(held_back(lines, about_the_hidden(lines, rosters)))

    def _is_taken_back(self, line: Line) -> bool:
        """It is about someone who is hidden now, or uses part of their name, or one that they gave up."""
        if self._words_taken_back and self._words_taken_back.intersection(words_in(line.read_by("players"))):
            return True
        return not self._hidden.isdisjoint((*line.who, *line.about)) or any(
            each.who in line.about and mentions(line.read_by("players") or line.text, each.name)
            for each in self._hidden_names
        )

    def _games_around(self, entry: Entry, step: Step) -> tuple[Game, Game]:
        history = self._history
        before = after = history.game_at(entry.base)
        for each in entry.steps:
            before, after = after, Game(history.book, evolve(after.state, history.events(each)))
            if each is step:
                break
        return before, after


def _known_event(event: Event, before: Game, after: Game) -> Event | None:
    """An event of any other kind is kept from the players."""
    if isinstance(event, SubjectSet):
        subject = after[Subjects].by_id.get(event.subject.id)
        return replace(event, subject=subject) if subject else None
    if not isinstance(event, CharacterAdded | CharacterChanged | CharacterRemoved | WoundsSet | Rolled):
        return None
    who = after[Roster].by_id.get(event.who) or before[Roster].by_id.get(event.who)
    if who is None:
        return None
    if isinstance(event, Rolled):
        is_told = who.kind == "pc" and not event.secret
        return (
            replace(event, base=0, modifiers=(), throw=replace(event.throw, who=who.name))
            if is_told
            else None
        )
    if isinstance(event, WoundsSet):
        return WoundsSet(who.id, after[Tracks].of(who.id))
    return replace(event, name=who.name) if isinstance(event, CharacterChanged) and event.name else event
