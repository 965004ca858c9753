"""Dividing a session into fights, contests and the play between them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.sheets.secrecy import named_by
from fudge_rules.core.turn_order import Fight, TurnBegan
from fudge_rules.engine.records import record
from fudge_rules.engine.text import listed
from fudgetui.recap.passages import Passage
from fudgetui.recap.selection import Moment, Selection

CONTESTS = {"control": "Contest", "shifting": "Change of shape"}
# Play of these areas does not break up a contest that goes on after it, unless there is much of it.
ASIDES = ("notes", "experience", "effects", "table")
MAX_ASIDES = 6
MAX_NAMES = 4

Told = tuple[Moment, list[Passage]]


@record
class Scene:
    """It lasts until the next `SceneEnd`. Scenes never nest: a contest in a fight is part of the fight."""

    kind: Literal["fight", "contest"]
    label: str
    title: str
    at: int


@record
class SceneEnd:
    pass


@record
class Round:
    number: int


Piece = Scene | SceneEnd | Round | Passage


def scenes(selection: Selection, session: Iterable[Told]) -> Iterator[Piece]:
    stage = _Stage(selection)
    for moment, passages in session:
        yield from stage.play(moment, _hushed(moment, passages))
    yield from stage.clear()


def _hushed(moment: Moment, passages: list[Passage]) -> list[Passage]:
    """Setting up the table goes in small print, and whose turn it is goes unsaid."""
    if moment.step.area == "table":
        return [replace(passage, tone="muted") for passage in passages]
    if any(isinstance(event, TurnBegan) for event in moment.events):
        return [kept for each in passages for kept in (_unsaid(each) if each.tone == "muted" else [each])]
    return passages


def _unsaid(passage: Passage) -> list[Passage]:
    return [replace(passage, text="", tone="plain")] if passage.details else []


def _names(characters: list[Character]) -> str:
    names = [who.name for who in characters]
    if len(names) > MAX_NAMES:
        names[MAX_NAMES - 1 :] = [f"{len(names) - MAX_NAMES + 1} others"]
    return listed(names)


def _sides(characters: Iterable[Character]) -> str:
    everyone = sorted(characters, key=lambda who: who.id)
    party, others = ([who for who in everyone if (who.kind == "pc") == side] for side in (True, False))
    return " against ".join(map(_names, filter(None, (party, others))))


class _Stage:
    """A scene opens only at something that the audience sees, so a secret one leaves no empty frame."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        # The round of the open fight, or the area and cast of the open contest.
        self._round: int | None = None
        self._contest: tuple[str, set[int]] | None = None
        self._asides: list[Passage] = []

    def play(self, moment: Moment, passages: list[Passage]) -> Iterator[Piece]:
        if moment.before[Fight].round or moment.after[Fight].round:
            yield from self._fight(moment, passages)
        elif not passages:
            return
        elif moment.step.area in CONTESTS:
            yield from self._contend(moment, passages)
        elif self._contest and moment.step.area in ASIDES and len(self._asides) < MAX_ASIDES:
            self._asides += passages
        else:
            yield from self.clear()
            yield from passages

    def clear(self) -> Iterator[Piece]:
        if self._contest or self._round is not None:
            yield SceneEnd()
        yield from self._asides
        self._round, self._contest, self._asides = None, None, []

    def _fight(self, moment: Moment, passages: list[Passage]) -> Iterator[Piece]:
        was, now = moment.before[Fight].round, moment.after[Fight].round
        if self._round is None:
            if not passages:
                return
            yield from self.clear()
            game = moment.after if now else moment.before
            fighters = (character(game, fighter.id) for fighter in game[Fight].order)
            seen = (who for who in fighters if not self._selection.conceals(who))
            yield Scene("fight", "Fight", _sides(seen), passages[0].at)
            if was:
                yield Round(was)
        self._round = was
        for passage in passages:
            if passage.tone == "heading" and 0 < self._round < now:
                self._round += 1
                yield Round(self._round)
                yield from _unsaid(passage)
            else:
                yield passage
        yield from map(Round, range(self._round + 1, now + 1))
        if not now:
            yield from self.clear()

    def _contend(self, moment: Moment, passages: list[Passage]) -> Iterator[Piece]:
        area, entry = moment.step.area, moment.entry
        rollers = (moment.character(roll.roller) for passage in passages for roll in passage.rolls)
        cast = {who.id: who for who in rollers if who}
        # An amendment's marks do not say which of its steps made them.
        begins = len(entry.steps) == 1 and any(mark.kind == "contest" for mark in entry.marks)
        if self._contest and not begins and self._contest[0] == area and cast.keys() <= self._contest[1]:
            yield from self._asides
            self._asides = []
        else:
            yield from self.clear()
            if begins or cast:
                named = named_by(passages[0].text, moment.after[Roster].characters)
                cast |= {who.id: who for who in named}
                self._contest = area, set(cast)
                yield Scene("contest", CONTESTS[area], _sides(cast.values()), passages[0].at)
        yield from passages
