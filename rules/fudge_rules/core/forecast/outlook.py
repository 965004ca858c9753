"""A forecast: counted exactly for a duel, and sampled for any larger fight."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from math import sqrt

from fudge_rules.core.forecast.positions import Board, Position
from fudge_rules.core.forecast.rehearsal import Rehearsal
from fudge_rules.core.sides import Side
from fudge_rules.engine.chance import Pick, Spread, at_random, every_way
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record

# The normal quantile of a 95% margin, and the fights that bring any chance's margin to 2 points.
_Z = 1.96
FIGHTS = 2400
FIRST_FIGURE = 25
# A fight that lasts any longer has no winner.
MAX_ROUNDS = 1000
# The work is bounded by counting, and not by the clock, so that a forecast is the same on any machine.
_MAX_STEPS = 10_000
_MAX_EXCHANGES = 300_000
_SIDES = {"party", "foes"}
_NEGLIGIBLE = 1e-12


@record
class Forecast:
    # The chance that the first side wins, and its 95% margin.
    chance: float
    error: float
    # The chance that the other side wins. Both may go down together.
    defeat: float
    # The chance that neither can finish the other.
    stalemate: float
    # The mean length of the fights that end.
    rounds: float
    # For each fighter who is still up, the chance that they end the fight down.
    falls: Mapping[str, float]
    # How many were played, or 0 if it is exact.
    fights: int


class _Tally:
    def __init__(self, board: Board, side: Side) -> None:
        self._side = side
        self._up = {
            place: who.name
            for place, who in enumerate(board.fighters)
            if not board.start.shapes[place].fallen
        }
        self._ends: dict[Hashable, float] = defaultdict(float)
        self._falls = dict.fromkeys(self._up, 0.0)
        self._rounds = 0.0

    def add(self, at: Position, rounds: int, weight: float) -> None:
        standing = _standing(at)
        self._ends["stalemate" if len(standing) == 2 else next(iter(standing), None)] += weight
        self._rounds += 0 if len(standing) == 2 else rounds * weight
        for place in self._up:
            self._falls[place] += weight * at.shapes[place].fallen

    def forecast(self, fights: int) -> Forecast:
        ends, total = Counter(self._ends), sum(self._ends.values())
        chance, ended = ends[self._side] / total, total - ends["stalemate"]
        return Forecast(
            chance,
            _margin(chance, fights) if fights else 0,
            defeat=ends["foes" if self._side == "party" else "party"] / total,
            stalemate=ends["stalemate"] / total,
            rounds=self._rounds / ended if self._rounds else 0.0,
            falls={name: self._falls[place] / total for place, name in self._up.items()},
            fights=fights,
        )


def _standing(at: Position) -> set[Side | None]:
    return {shape.side for shape in at.shapes} & _SIDES


def _margin(chance: float, fights: int) -> float:
    """Agresti and Coull's, which does not shrink to nothing when every fight went one way."""
    more = fights + _Z**2
    centre = (chance * fights + _Z**2 / 2) / more
    return _Z * sqrt(centre * (1 - centre) / more)


def forecasts(
    game: Game, side: Side, random: Callable[[], float], pause: Callable[[], object] = lambda: None
) -> Iterator[Forecast]:
    """Ever sharper forecasts of the fight that is on. `pause` is called often, and may raise to stop."""
    board = Board(game)
    rehearsal = Rehearsal(board, game, pause)
    sampled = _sampled(board, rehearsal, side, at_random(random))
    yield next(sampled)
    is_duel = sum(shape.side in ("party", "foes") for shape in board.start.shapes) == 2
    if is_duel and (exact := _counted(board, rehearsal, side)):
        yield exact
    else:
        yield from sampled


def _sampled(board: Board, rehearsal: Rehearsal, side: Side, pick: Pick) -> Iterator[Forecast]:
    tally, report, steps, exchanges = _Tally(board, side), FIRST_FIGURE, 0, 0
    for fights in range(1, FIGHTS + 1):
        at, rounds, played = board.start.copy(), 0, rehearsal.steps_played
        while rounds < MAX_ROUNDS and len(_standing(at)) == 2:
            if rounds % 16 == 0:
                rehearsal.pause()
            any_blow = rehearsal.play_round(at, pick)
            rounds, exchanges = rounds + 1, exchanges + len(at.melees) + 1
            if not any_blow and rounds > 1 and not rehearsal.stirs_within(at, MAX_ROUNDS - rounds):
                break
        steps += rehearsal.steps_played - played
        tally.add(at, rounds, 1)
        spent = fights >= FIRST_FIGURE and (steps > _MAX_STEPS or exchanges > _MAX_EXCHANGES)
        if fights in (report, FIGHTS) or spent:
            yield tally.forecast(fights)
            report *= 2
        if spent:
            return


def _counted(board: Board, rehearsal: Rehearsal, side: Side) -> Forecast | None:
    """Every position's chance is carried from round to round. None if there are too many ways to count."""
    tally, positions = _Tally(board, side), [board.start]
    numbers: dict[Hashable, int] = {board.start.key(): 0}
    moves: dict[Hashable, Spread[int]] = {}
    alarms, ended = [rehearsal.next_alarm(board.start)], [False]

    def after_round(number: int, now: int, pick: Pick) -> int:
        if rehearsal.steps_played > _MAX_STEPS:
            raise OverflowError
        at = positions[number].copy()
        at.now = now
        rehearsal.play_round(at, pick)
        if (after := numbers.setdefault(at.key(), len(positions))) == len(positions):
            positions.append(at)
            alarms.append(rehearsal.next_alarm(at))
            ended.append(len(_standing(at)) < 2)
        return after

    going = {0: 1.0}
    for rounds in range(1, MAX_ROUNDS + 1):
        now = board.start.now + (rounds - 1) * rehearsal.seconds
        arriving: dict[int, float] = defaultdict(float)
        for number, chance in going.items():
            key = number, (now if 0 < alarms[number] <= now + rehearsal.seconds else 0)
            if key not in moves:
                rehearsal.pause()
                try:
                    moves[key] = Spread(every_way(partial(after_round, number, now)))
                except OverflowError:
                    return None
            for after, p in moves[key]:
                arriving[after] += chance * p
        going = {number: chance for number, chance in arriving.items() if not ended[number]}
        for number in arriving.keys() - going.keys():
            tally.add(positions[number], rounds, arriving[number])
        if sum(going.values()) < _NEGLIGIBLE:
            return tally.forecast(0)
    for number, chance in going.items():
        tally.add(positions[number], MAX_ROUNDS, chance)
    return tally.forecast(0)
