"""The turns of the story in each step of play. The short recap and the campaign's memory both tell these."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from fudge_rules.core.characters import Character, CharacterAdded, CharacterChanged, Roster
from fudge_rules.core.combat.wounds import WoundsSet
from fudge_rules.core.loose_names import is_numbered
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.text import NameFinder, fold, mentions
from fudge_rules.engine.wording import FIGHT, Line
from fudgetui.recap.fight_outcome import FightSoFar
from fudgetui.recap.selection import Moment

BeatSort = Literal["note", "scene", "journey", "thread", "met", "spell", "contest", "fight"]

_SORTS: dict[str, BeatSort] = {"note": "note", "scene": "scene", "journey": "journey", "thread": "thread"}
_MODIFIER = re.compile(r"(?<!\w)[+−]\d")
# As in “is Hurt (damage 4)”.
_WORKING = re.compile(r" \([^()]*\)$")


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
        # The fight's spells, by their words and secrecy, so that a repeat is told once.
        self._spells: dict[tuple[str, bool], Beat] = {}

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
        for spell in _spells(moment):
            self._spells.setdefault((spell.text, spell.line.secret), spell)
        if not moment.after[Fight].round:
            yield from self.fight(moment, ended=True)

    def fight(self, moment: Moment, *, ended: bool) -> Iterator[Beat]:
        """How the fight stands after this moment, if there is one. Its moments are then forgotten."""
        fight, self._fight = self._fight, None
        spells, self._spells = self._spells, {}
        yield from spells.values()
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
    headlines = [line for line in moment.lines if not line.is_detail and line.tone not in ("warn", "muted")]
    heals = any(isinstance(event, WoundsSet) for event in moment.events)
    everyone = moment.after[Roster].characters
    for place, cast in enumerate(headlines):
        if (cast.tone, cast.kind) == ("bad", "headline") and cast.text.endswith(" backfires"):
            yield Beat("spell", cast, moment.step.origin)
        if (cast.tone, cast.kind) != ("magic", "headline") or _is_a_condition(cast, everyone):
            continue
        results = [
            line
            for who, line in _results(cast, headlines[place + 1 :], everyone)
            if line.tone == "bad"
            or (line.tone == "good" and heals)
            or (line.tone in ("good", "magic") and who.kind != "pc")
        ]
        if results:
            # After a colon comes how strong it was.
            does = cast.text.partition(": ")[0]
            did = (_WORKING.sub("", line.text) for line in results)
            text = ". ".join((does, *(each for each in did if not _MODIFIER.search(each))))
            secret = any(line.secret for line in (cast, *results))
            yield Beat("spell", replace(cast, text=text, secret=secret), moment.step.origin)


def _named_in(line: Line, everyone: Sequence[Character]) -> list[Character]:
    """“Orc 2” does not name Orc too."""
    by_name = {fold(who.name): who for who in everyone}
    return [by_name[name] for name in NameFinder(by_name).find(line.text)]


def _is_a_condition(line: Line, among: Iterable[Character]) -> bool:
    return any(line.text.startswith(f"{who} is ") for who in among)


def _results(
    cast: Line, later: list[Line], everyone: Sequence[Character]
) -> Iterator[tuple[Character, Line]]:
    """The first line on each target of a spell, until play turns to someone else or to another spell."""
    named = {who.id for who in _named_in(cast, everyone)}
    told: set[int] = set()
    for line in later:
        about = _named_in(line, everyone)
        is_another_spell = line.tone == "magic" and not _is_a_condition(line, about)
        if is_another_spell or not about or any(who.id not in named for who in about):
            return
        # “Oda hits Orc” is about Orc. Only the first line can be about the caster alone.
        target = next(
            (who for who in about if not cast.text.startswith(who.name)), None if told else about[0]
        )
        if target and target.id not in told:
            told.add(target.id)
            yield target, line
