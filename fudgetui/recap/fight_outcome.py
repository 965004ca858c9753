"""Who won a fight, and how it ended for each of them."""

from collections.abc import Iterable

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.wounds import Severity, worst_box
from fudge_rules.core.conditions import DEAD, PRISONER, conditions_of, fallen
from fudge_rules.core.display.fight_panel import short_names
from fudge_rules.core.sides import Side, side_of
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import FIGHT, Line
from fudgetui.recap.selection import Moment


class FightSoFar:
    """A fighter's state is the last that they had in the fight, since the fallen are often cleared away."""

    def __init__(self) -> None:
        self._fighters: dict[int, tuple[Character, Game]] = {}
        # The side that each first fought on. One who surrenders or is charmed is still counted there.
        self._sides: dict[int, Side] = {}
        self._lines_seen = self._public = False

    def add(self, moment: Moment) -> None:
        # An open note in the middle of a secret fight does not give the fight away.
        if moment.before[Fight] != moment.after[Fight]:
            self._lines_seen |= bool(moment.lines)
            self._public |= any(not line.secret for line in moment.lines)
        for game in (moment.before, moment.after):
            for who in (game[Roster].by_id[each.id] for each in game[Fight].order):
                # One who leaves the fight in this step is told as they left it: as a prisoner, say.
                self._fighters[who.id] = who, moment.after if who.id in moment.after[Roster].by_id else game
                if self._sides.get(who.id, "neutral") == "neutral":
                    self._sides[who.id] = side_of(game, who)

    def _side(self, side: Side) -> list[Character]:
        return [who for _, (who, _) in sorted(self._fighters.items()) if self._sides[who.id] == side]

    def _is_out(self, who: Character, game: Game) -> bool:
        then = self._fighters[who.id][1]
        return not game[Fight].holds(who.id) or bool(fallen(then, who)) or PRISONER.on(then, who)

    def _verdict(self, game: Game) -> str:
        ours, theirs = self._side("party"), self._side("foes")
        if not (ours and theirs):
            return ""
        we_stand, they_stand = (not all(self._is_out(who, game) for who in side) for side in (ours, theirs))
        if we_stand == they_stand:
            return "Neither side won"
        fled = not any(game[Fight].holds(who.id) for who in ours)
        return "The party won" if we_stand else "The party fled" if fled else "The party lost"

    def outcome(self, game: Game, *, ended: bool) -> Line | None:
        """`game` is the last in which the fight was on. The line's `who` are the fighters."""
        if not (self._lines_seen and self._fighters):
            return None
        fighters = [pair for _, pair in sorted(self._fighters.items())]
        states = [(who, state_of(then, who, left=not game[Fight].holds(who.id))) for who, then in fighters]
        sides = [each for each in (self._side("party"), self._side("foes")) if each]
        sides = sides or [self._side("neutral")]
        names = " against ".join(short_names(who.name for who in side) for side in sides)
        rounds = plural(game[Fight].rounds_fought, "round")
        length = f"over in {rounds}" if ended else f"still going on in round {game[Fight].round}"
        sentences = (f"{names}, {length}", self._verdict(game) if ended else "", *by_state(states))
        text = " ".join(f"{sentence}." for sentence in sentences if sentence)
        who = tuple(sorted(self._fighters))
        return Line(text, game.now, kind="end", scene=FIGHT, who=who, secret=not self._public)


def state_of(game: Game, who: Character, *, left: bool = False) -> str:
    """Nothing for one who is no worse than scratched."""
    helpless = [condition for condition in conditions_of(game, who) if condition.helpless]
    worst = worst_box(game, who) or Severity.SCRATCH
    if DEAD in helpless:
        return "Dead"
    if worst >= Severity.INCAPACITATED:
        return worst.label
    if helpless:
        return helpless[0].name.capitalize()
    if PRISONER.on(game, who):
        return "Taken prisoner"
    return "Left the fight" if left else worst.label if worst > Severity.SCRATCH else ""


def by_state(states: Iterable[tuple[Character, str]]) -> list[str]:
    """As in "Very Hurt: Mira, Orc 2"."""
    names: dict[str, list[str]] = {}
    for who, state in states:
        names.setdefault(state, []).append(who.name)
    return [f"{state}: {short_names(each)}" for state, each in names.items() if state]
