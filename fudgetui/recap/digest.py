"""The short recap: what happened and what it left, with none of the dice."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from fudge_rules.core.calendar import day_of
from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.wounds import Severity, worst_box
from fudge_rules.core.conditions import DEAD, conditions_of
from fudge_rules.core.dates import day_title
from fudge_rules.core.display.fight_panel import short_names
from fudge_rules.core.sides import Side, side_of, usual_side
from fudge_rules.core.time.notes import Session
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import OWED
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import FIGHT, Audience, Line
from fudgetui.recap.selection import Moment, Selection
from fudgetui.recap.story import DayHeading, SessionHeading


@record
class Tally:
    """A heading with a list under it."""

    heading: str
    lines: list[Line]


# A line is a scene's title, a note, or how a fight or contest came out.
Part = SessionHeading | DayHeading | Line | Tally

_TALLIED = {"loot": "Loot", "experience": "Experience"}


def digest(selection: Selection) -> Iterator[Part]:
    game = selection.present
    for number, session in groupby(selection.moments(), key=lambda moment: moment.step.session):
        chapter = _Chapter(selection)
        for moment in session:
            chapter.add(moment)
            game = moment.after
        yield from chapter.parts(number, game)
    yield from _tallies(_closing(game, selection.audience))


def _tallies(lists: dict[str, list[Line]]) -> Iterator[Tally]:
    return (Tally(heading, lines) for heading, lines in lists.items() if lines)


def _closing(game: Game, audience: Audience) -> dict[str, list[Line]]:
    party = game[Roster].present("pc")
    hurt = _by_state((who, _state(game, who)) for who in party)
    owed = (text for debts in game.added(OWED) for text in debts(game, audience))
    lists = {"The party": hurt, "Still owed": owed}
    return {heading: [Line(text, game.now) for text in texts] for heading, texts in lists.items()}


class _Chapter:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._title = ""
        self._told: list[Line] = []
        self._tallied: dict[str, list[Line]] = {heading: [] for heading in _TALLIED.values()}
        self._fight: _FightSoFar | None = None

    def add(self, moment: Moment) -> None:
        for line in moment.lines:
            if line.kind == "session":
                self._title = line.text
            elif line.kind in _TALLIED:
                self._tallied[_TALLIED[line.kind]].append(line)
            elif line.kind in ("scene", "note") or (line.kind == "end" and line.scene != FIGHT):
                self._told.append(line)
        if moment.before[Fight].round or moment.after[Fight].round:
            self._fight = fight = self._fight or _FightSoFar()
            fight.add(moment)
            if not moment.after[Fight].round:
                self._told += fight.outcome(moment.before, ended=True)
                self._fight = None

    def parts(self, number: int, game: Game) -> Iterator[Part]:
        yield SessionHeading(self._title or str(Session(number)))
        unfinished = self._fight.outcome(game, ended=False) if self._fight else ()
        for day, lines in groupby(chain(self._told, unfinished), key=lambda line: day_of(line.at)):
            yield DayHeading(day_title(self._selection.present, day))
            yield from lines
        yield from _tallies(self._tallied)


class _FightSoFar:
    """A fighter's state is the last that they had in the fight, since the fallen are often cleared away."""

    def __init__(self) -> None:
        self._fighters: dict[int, tuple[Character, Game]] = {}
        self._sides: dict[int, Side] = {}
        self._lines_seen = self._public = False

    def add(self, moment: Moment) -> None:
        # An open note in the middle of a secret fight does not give the fight away.
        if moment.before[Fight] != moment.after[Fight]:
            self._lines_seen |= bool(moment.lines)
            self._public |= any(not line.secret for line in moment.lines)
        for game in (moment.before, moment.after):
            self._fighters |= {each.id: (game[Roster].by_id[each.id], game) for each in game[Fight].order}
            for who in (game[Roster].by_id[each.id] for each in game[Fight].order):
                if who.id not in self._sides and (side := side_of(game, who)) != "neutral":
                    self._sides[who.id] = side

    def outcome(self, game: Game, *, ended: bool) -> Iterator[Line]:
        seen = [(who, then) for _, (who, then) in sorted(self._fighters.items()) if not who.away]
        if not (self._lines_seen and seen):
            return
        states = [(who, _state(then, who, left=not game[Fight].holds(who.id))) for who, then in seen]
        taken = self._sides or {who.id: usual_side(who) for who, _ in seen}
        sides = (
            short_names(w.name for w, _ in seen if taken.get(w.id) == side) for side in ("party", "foes")
        )
        rounds = plural(game[Fight].rounds_fought, "round")
        length = f"over in {rounds}" if ended else f"still going on in round {game[Fight].round}"
        sentences = (f"{' against '.join(filter(None, sides))}, {length}", *_by_state(states))
        text = " ".join(f"{sentence}." for sentence in sentences)
        yield Line(text, game.now, kind="end", scene=FIGHT, secret=not self._public)


def _state(game: Game, who: Character, *, left: bool = False) -> str:
    """Nothing for one who is no worse than scratched."""
    helpless = [condition for condition in conditions_of(game, who) if condition.helpless]
    worst = worst_box(game, who) or Severity.SCRATCH
    if DEAD in helpless:
        return "Dead"
    if worst >= Severity.INCAPACITATED:
        return worst.label
    if helpless:
        return helpless[0].name.capitalize()
    return "Left the fight" if left else worst.label if worst > Severity.SCRATCH else ""


def _by_state(states: Iterable[tuple[Character, str]]) -> list[str]:
    """As in "Very Hurt: Mira, Orc 2"."""
    names: dict[str, list[str]] = {}
    for who, state in states:
        names.setdefault(state, []).append(who.name)
    return [f"{state}: {short_names(each)}" for state, each in names.items() if state]
