"""The short recap: what happened and what it left, with none of the dice."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from fudge_rules.core.calendar import day_of
from fudge_rules.core.characters import Roster
from fudge_rules.core.dates import day_title
from fudge_rules.core.time.notes import Session
from fudge_rules.core.view import OWED
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Audience, Line
from fudgetui.recap.beats import Beat, Beats
from fudgetui.recap.fight_outcome import by_state, state_of
from fudgetui.recap.selection import Moment, Selection
from fudgetui.recap.story import DayHeading, SessionHeading


@record
class Tally:
    """A heading with a list under it."""

    heading: str
    lines: list[Line]


# A line is a turn of the story, such as a note, a journey or how a fight came out.
Part = SessionHeading | DayHeading | Line | Tally

_TALLIED = {"loot": "Loot", "experience": "Experience"}


def digest(selection: Selection) -> Iterator[Part]:
    game = selection.present
    for number, session in groupby(selection.moments(), key=lambda moment: moment.step.session):
        chapter = _Chapter(selection)
        for moment in session:
            chapter.add(moment)
            game = moment.after
        yield from chapter.parts(number, moment)
    yield from _tallies(_closing(game, selection.audience))


def _tallies(lists: dict[str, list[Line]]) -> Iterator[Tally]:
    return (Tally(heading, lines) for heading, lines in lists.items() if lines)


def _closing(game: Game, audience: Audience) -> dict[str, list[Line]]:
    party = game[Roster].present("pc")
    hurt = by_state((who, state_of(game, who)) for who in party)
    owed = (text for debts in game.added(OWED) for text in debts(game, audience))
    lists = {"The party": hurt, "Still owed": owed}
    return {heading: [Line(text, game.now) for text in texts] for heading, texts in lists.items()}


class _Chapter:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._title = ""
        self._beats = Beats()
        self._told: list[Beat] = []
        self._tallied: dict[str, list[Line]] = {heading: [] for heading in _TALLIED.values()}

    def add(self, moment: Moment) -> None:
        self._told += self._beats.of(moment)
        for line in moment.lines:
            if line.kind == "session":
                self._title = line.text
            elif line.kind in _TALLIED:
                self._tallied[_TALLIED[line.kind]].append(line)

    def parts(self, number: int, last: Moment) -> Iterator[Part]:
        yield SessionHeading(self._title or str(Session(number)))
        beats = (*self._told, *self._beats.fight(last, ended=False))
        told = (replace(beat.line, text=beat.text) for beat in beats)
        for day, lines in groupby(told, key=lambda line: day_of(line.at)):
            yield DayHeading(day_title(self._selection.present, day))
            yield from lines
        yield from _tallies(self._tallied)
