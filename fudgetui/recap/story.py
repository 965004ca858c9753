"""The story of the play, as a stream of blocks that Markdown and HTML each set in their own way."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby

from fudge_rules.core.calendar import dated, day_of, time_of
from fudge_rules.core.characters import Roster
from fudge_rules.core.dates import day_title
from fudge_rules.core.display.standing import standing
from fudge_rules.core.durations import MINUTE
from fudge_rules.core.time.notes import Session
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudgetui.recap.luck import Luck, LuckTable
from fudgetui.recap.passages import Passage, passages_of
from fudgetui.recap.rolls import Roll
from fudgetui.recap.sections import Piece, SectionStart, Told, sections
from fudgetui.recap.selection import Moment, Selection


@record
class SessionHeading:
    title: str


@record
class DayHeading:
    title: str


@record
class Standing:
    # "Day 2 at 19:30".
    when: str
    sections: dict[str, list[str]]


Block = SessionHeading | DayHeading | Piece | Standing | LuckTable


def story(selection: Selection) -> Iterator[Block]:
    ending = _Ending(selection)
    told = (ending.note(moment, passages_of(selection, moment)) for moment in selection.moments())
    for _, session in groupby(told, key=lambda each: each[0].step.session):
        yield from _chapter(selection, session)
    yield from ending.blocks()


def byline(selection: Selection) -> str:
    return "The game master’s copy, secrets and all" if selection.audience == "gm" else "The story so far"


def clock(moment: int) -> str:
    return time_of(moment, seconds=moment % MINUTE > 0)


def _with_times(passage: Passage, game: Game) -> Passage:
    """A roll says its time where that is not the time of the line above it."""

    def timed(roll: Roll) -> Roll:
        when = f"at {clock(roll.at)}" if day_of(roll.at) == day_of(passage.at) else dated(roll.at, game)
        return roll if roll.at == passage.at else replace(roll, when=when)

    return replace(
        passage, details=[timed(each) if isinstance(each, Roll) else each for each in passage.details]
    )


def _chapter(selection: Selection, session: Iterator[Told]) -> Iterator[Block]:
    # The first session gets its title only after the table has been set up.
    opening = []
    for moment, passages in session:
        opening.append((moment, passages))
        if moment.after[Session].begun:
            break
    titles = (passage.line.text for passage in passages if passage.line.kind == "session")
    yield SessionHeading(next(titles, str(Session(moment.step.session))))
    opening[-1] = moment, [passage for passage in passages if passage.line.kind != "session"]
    yield from _by_day(sections(chain(opening, session)), selection.present)


def _by_day(pieces: Iterable[Piece], present: Game) -> Iterator[Block]:
    day = 0
    for piece in pieces:
        if isinstance(piece, SectionStart | Passage) and day_of(piece.at) != day:
            day = day_of(piece.at)
            yield DayHeading(day_title(present, day))
        yield _with_times(piece, present) if isinstance(piece, Passage) else piece


class _Ending:
    """Counts the dice as the story is read, for the standing and the luck at its end."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._game = selection.present
        self._lucks: dict[int, Luck] = {}

    def note(self, moment: Moment, passages: list[Passage]) -> Told:
        self._game = moment.after
        for roll in (roll for passage in passages for roll in passage.rolls):
            if roll.dice and (who := moment.character(roll.roller)):
                luck = self._lucks.setdefault(who.id, Luck(who.name, who.kind == "pc"))
                luck.name = who.name
                luck.count(roll.throws[0].result, roll.dice)
        return moment, passages

    def blocks(self) -> Iterator[Block]:
        game = self._game
        yield Standing(
            f"{day_title(self._selection.present, day_of(game.now))} at {clock(game.now)}",
            standing(game, self._selection.audience),
        )
        for who in game[Roster].characters:
            if who.id in self._lucks:
                self._lucks[who.id].name = who.name
        if lucks := [luck for _, luck in sorted(self._lucks.items())]:
            yield LuckTable(sorted(lucks, key=lambda luck: not luck.in_party))
