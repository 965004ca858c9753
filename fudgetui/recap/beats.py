"""The turns of the story in each step of play. The short recap and the campaign's memory both tell these."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from fudge_rules.core.characters import Character, CharacterAdded, CharacterChanged, Roster
from fudge_rules.core.combat.wounds import WoundsSet
from fudge_rules.core.loose_names import is_numbered
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.text import mentions
from fudge_rules.engine.wording import FIGHT, Line
from fudgetui.recap.fight_outcome import FightSoFar
from fudgetui.recap.selection import Moment

BeatSort = Literal["note", "scene", "journey", "thread", "met", "spell", "contest", "fight"]

_SORTS: dict[str, BeatSort] = {"note": "note", "scene": "scene", "journey": "journey", "thread": "thread"}
# The last ones are those that decided it.
_SPELLS_IN_A_FIGHT = 3


class Beat(NamedTuple):
    sort: BeatSort
    line: Line
    # The entry in which it happened.
    origin: int
    # The GM's description of the thread, or of the one who was met.
    about: str = ""

    @property
    def text(self) -> str:
        return f"{self.line.text}: {self.about}" if self.about else self.line.text


class Beats:
    """It must be given every moment of a fight, from its start."""

    def __init__(self) -> None:
        self._fight: FightSoFar | None = None
        self._spells: deque[Beat] = deque(maxlen=_SPELLS_IN_A_FIGHT)

    def of(self, moment: Moment) -> Iterator[Beat]:
        yield from _met(moment)
        # An arrival says that the party set out.
        set_out = [line for line in moment.lines if line.kind == "journey"][:-1]
        for line in moment.lines:
            if line.kind in _SORTS and line not in set_out:
                yield Beat(_SORTS[line.kind], line, moment.step.origin, _description(moment, line))
            elif line.kind == "end" and line.scene != FIGHT:
                yield Beat("contest", line, moment.step.origin)
        if not (moment.before[Fight].round or moment.after[Fight].round):
            yield from _spells(moment)
            return
        self._fight = self._fight or FightSoFar()
        self._fight.add(moment)
        self._spells += _spells(moment)
        if not moment.after[Fight].round:
            yield from self.fight(moment, ended=True)

    def fight(self, moment: Moment, *, ended: bool) -> Iterator[Beat]:
        """How the fight stands after this moment, if there is one. Its moments are then forgotten."""
        fight, self._fight = self._fight, None
        while self._spells:
            yield self._spells.popleft()
        if fight and (outcome := fight.outcome(moment.before if ended else moment.after, ended=ended)):
            yield Beat("fight", outcome, moment.step.origin)


def _description(moment: Moment, line: Line) -> str:
    """The GM's words under this line, where the audience may read them."""
    below = (after for before, after in pairwise(moment.lines) if before is line and after.kind == "about")
    return next((each.text for each in below), "")


def newcomers(moment: Moment) -> list[Character]:
    """Those whom the step adds or reveals, and whom the audience knows of."""
    ids = (
        event.who
        for event in (moment.events if moment.lines else ())
        if isinstance(event, CharacterAdded)
        or (isinstance(event, CharacterChanged) and event.hidden is False)
    )
    known = moment.after[Roster].by_id
    return [known[who] for who in ids if who in known]


def _met(moment: Moment) -> Iterator[Beat]:
    """Numbered foes are not met so much as fought."""
    for who in newcomers(moment):
        if who.kind == "npc" and not (is_numbered(who) or who.hidden or who.away):
            said = next((line for line in moment.lines if mentions(line.text, who.name)), None)
            if said and said.tone != "magic":
                line = Line(f"The party meets {who}", said.at, who=(who.id,), secret=said.secret)
                yield Beat("met", line, moment.step.origin, _description(moment, said))


def _spells(moment: Moment) -> Iterator[Beat]:
    """A spell matters if it harms, heals or backfires, or takes hold of someone outside the party."""
    headlines = [line for line in moment.lines if not line.is_detail]
    for cast, result in pairwise(headlines):
        if (cast.tone, cast.kind) != ("magic", "headline") or result.tone not in ("good", "bad"):
            continue
        everyone = moment.after[Roster].characters
        touched = [
            who for who in everyone if mentions(result.text, who.name) and mentions(cast.text, who.name)
        ]
        heals = any(isinstance(event, WoundsSet) for event in moment.events)
        if touched and (heals or result.tone == "bad" or any(who.kind != "pc" for who in touched)):
            text = f"{cast.text}. {result.text}"
            yield Beat(
                "spell", replace(cast, text=text, secret=cast.secret or result.secret), moment.step.origin
            )
