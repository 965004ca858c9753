"""Exact odds, by deciding a command over every way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import field, replace

from fudge_rules.engine.dice import DiceCall, DiceNeeded, RealDice, Throw, chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play, decide
from fudge_rules.engine.progress import Progress, unheard
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook

MAX_ROLLS = 4
MAX_RESULTS = 1000


@record
class Odds:
    # The level at which the deciding roll is made: "Great −3 = Mediocre".
    level: str
    # The chance of success, where the command can succeed.
    chance: float | None
    # The chance of each thing at stake.
    stakes: Mapping[str, float] = field(default_factory=dict)
    # The chance of each result, in order, for a chart.
    results: Mapping[str, float] = field(default_factory=dict)
    # Averages, by the name of their fact: {"services": 1.7}.
    means: Mapping[str, float] = field(default_factory=dict)
    # Anything certain that is worth knowing beforehand: "3 rounds".
    notes: tuple[str, ...] = ()


@record
class PlaySummary:
    """One way that a command can come out."""

    level: str
    result: str
    rank: int
    notes: tuple[str, ...] = ()


@record
class ContestOdds:
    """Odds for a verb with too many rolls to count. `solve` takes the verb's arguments, and may decline."""

    run: Callable[..., object]
    solve: Callable[..., Odds | None]


CONTEST_ODDS: Hook[ContestOdds] = Hook()
SUMMARIES: Hook[Callable[[Play], PlaySummary | None]] = Hook()


class TooManyWays(NotAllowed):
    """The command is sound, but its odds are not counted."""


class _Branch:
    """Answers with the results chosen so far, and asks for the next."""

    def __init__(self, results: tuple[int, ...]) -> None:
        self._results = iter(results)

    def throw(self, call: DiceCall) -> Throw:
        if not call.settles:
            return call.given(RealDice(call.dice.results[len(call.dice.results) // 2]))
        result = next(self._results, None)
        if result is None:
            raise DiceNeeded(call)
        return call.given(RealDice(result))


def _plays(game: Game, command: Command, progress: Progress) -> Iterator[tuple[Play, float]]:
    branches: list[tuple[tuple[int, ...], float, int]] = [((), 1.0, 1)]
    counted = 0.0
    while branches:
        progress(int(counted * 100), 100)
        results, chance, ways = branches.pop()
        try:
            yield decide(game, command, _Branch(results)), chance
            counted += chance
        except DiceNeeded as needed:
            dice = needed.call.dice
            ways *= len(dice.results)
            if len(results) == MAX_ROLLS or ways > 9**MAX_ROLLS or len(dice.results) > MAX_RESULTS:
                raise TooManyWays(
                    f"That can fall too many ways to count: odds cover up to {MAX_ROLLS} rolls. "
                    "Ask about fewer characters or dice."
                ) from None
            branches += (((*results, result), chance * p, ways) for result, p in chances(dice).items())


def odds_of(game: Game, command: Command, progress: Progress = unheard) -> Odds | None:
    """None if the command rolls nothing that settles it. A refused command is refused here too."""
    for contest in game.added(CONTEST_ODDS):
        if contest.run is command.verb.run:
            solved = contest.solve(Play(game, command, _Branch(())), **command.args)
            if solved is not None:
                unread = (word for word, value in command.common.items() if not isinstance(value, bool))
                return replace(solved, notes=(*solved.notes, *(f"{word}= not counted" for word in unread)))

    success: float | None = None
    stakes: dict[str, float] = defaultdict(float)
    results: dict[tuple[int, str], float] = defaultdict(float)
    summary = None
    for play, chance in _plays(game, command, progress):
        summary = next(filter(None, (summarise(play) for summarise in game.added(SUMMARIES))), None)
        if summary is None:
            return None
        results[summary.rank, summary.result] += chance
        for stake in dict.fromkeys(play.stakes):
            stakes[stake] += chance
        if "success" in play.facts:
            success = (success or 0.0) + (chance if play.facts["success"] else 0.0)
    assert summary is not None
    chart = {result: chance for (_, result), chance in sorted(results.items())}
    return Odds(summary.level, success, likeliest_first(stakes), chart, notes=summary.notes)


def likeliest_first(stakes: Mapping[str, float]) -> dict[str, float]:
    return dict(sorted(stakes.items(), key=lambda stake: -stake[1]))


def leaves_all_to_chance(command: Command) -> bool:
    """Whether it has no option such as `dice=`, which only deciding it in full would count."""
    return all(isinstance(value, bool) for value in command.common.values())


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
