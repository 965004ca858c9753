"""Dividing a session into fights, contests and the play between them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.sides import side_of
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.records import record
from fudge_rules.engine.text import listed
from fudge_rules.engine.wording import FIGHT, Line
from fudgetui.recap.passages import Passage
from fudgetui.recap.selection import Moment

# Up to MAX_ASIDES lines of these areas stay inside a contest that goes on after them.
ASIDES = ("notes", "experience", "effects", "table")
MAX_ASIDES = 6
MAX_NAMES = 4

Told = tuple[Moment, list[Passage]]


@record
class SectionStart:
    """Sections never nest: a contest in a fight is part of the fight."""

    scene: str
    title: str
    at: int


@record
class SectionEnd:
    pass


@record
class RoundHeading:
    number: int


Piece = SectionStart | SectionEnd | RoundHeading | Passage


def sections(session: Iterable[Told]) -> Iterator[Piece]:
    divider = _Divider()
    for moment, passages in session:
        yield from divider.add(moment, _toned_down(moment, passages))
    yield from divider.close()


def _toned_down(moment: Moment, passages: list[Passage]) -> list[Passage]:
    """Setting up the table goes in small print. Passing the turn loses its small print."""
    if moment.step.area == "table":
        return [replace(passage, line=replace(passage.line, tone="muted")) for passage in passages]
    if any(line.kind == "turn" for line in moment.lines):
        return [kept for p in passages for kept in (_details_only(p) if p.line.tone == "muted" else [p])]
    return passages


def _details_only(passage: Passage) -> list[Passage]:
    blank = Line("", passage.at, secret=passage.line.secret)
    return [Passage(blank, passage.details)] if passage.details else []


def _names(characters: list[Character]) -> str:
    names = [who.name for who in characters]
    if len(names) > MAX_NAMES:
        names[MAX_NAMES - 1 :] = [f"{len(names) - MAX_NAMES + 1} others"]
    return listed(names)


def _is_ours(scene: str, moment: Moment, who: Character) -> bool:
    """A fight goes by side, as the audience knows it."""
    if scene != FIGHT:
        return who.kind == "pc"
    return side_of(moment.after if who.id in moment.after[Roster].by_id else moment.before, who) == "party"


class _Divider:
    """A section opens at the first line that the audience sees, so a secret one leaves no empty frame."""

    def __init__(self) -> None:
        # The kind of scene whose section is open, and who is in it.
        self._scene = ""
        self._cast: set[int] = set()
        self._asides: list[Passage] = []

    def add(self, moment: Moment, passages: list[Passage]) -> Iterator[Piece]:
        # An open note in the middle of a secret fight does not give the fight away.
        if self._scene == FIGHT or moment.before[Fight] != moment.after[Fight]:
            yield from self._add_to_fight(moment, passages)
        elif any(passage.line.scene for passage in passages):
            yield from self._add_to_contest(moment, passages)
        elif self._scene and moment.step.area in ASIDES and len(self._asides) < MAX_ASIDES:
            self._asides += passages
        elif passages:
            yield from self.close()
            yield from passages

    def close(self) -> Iterator[Piece]:
        if self._scene:
            yield SectionEnd()
        yield from self._asides
        self._scene, self._asides = "", []

    def _open(self, scene: str, cast: set[int], moment: Moment, at: int) -> SectionStart:
        self._scene, self._cast = scene, cast
        everyone = map(moment.character, sorted(cast))
        seen = [who for who in everyone if who]
        party = [who for who in seen if _is_ours(scene, moment, who)]
        others = [who for who in seen if who not in party]
        return SectionStart(scene, " against ".join(map(_names, filter(None, (party, others)))), at)

    def _add_to_fight(self, moment: Moment, passages: list[Passage]) -> Iterator[Piece]:
        shown, now = moment.before[Fight].round, moment.after[Fight].round
        if self._scene != FIGHT:
            if not passages:
                return
            yield from self.close()
            fighters = (moment.after if now else moment.before)[Fight].order
            yield self._open(FIGHT, {fighter.id for fighter in fighters}, moment, passages[0].at)
            if shown:
                yield RoundHeading(shown)
        for passage in passages:
            if passage.line.kind == "round":
                yield RoundHeading(shown := passage.line.number)
                yield from _details_only(passage)
            else:
                yield passage
        # The first round has no line of its own, and a secret entry has none for the players.
        yield from map(RoundHeading, range(shown + 1, now + 1))
        if not now:
            yield from self.close()

    def _add_to_contest(self, moment: Moment, passages: list[Passage]) -> Iterator[Piece]:
        own = [passage for passage in passages if passage.line.scene]
        scene, cast = own[0].line.scene, {who for passage in own for who in passage.line.who}
        starts = any(passage.line.kind == "start" for passage in own)
        if self._scene == scene and cast <= self._cast and not starts:
            yield from self._asides
            self._asides = []
        else:
            yield from self.close()
            if starts or any(passage.rolls for passage in own):
                yield self._open(scene, cast, moment, passages[0].at)
        yield from passages
