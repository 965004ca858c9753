"""A forecast: counted exactly for a duel, and sampled for any larger fight."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from math import sqrt

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.actions import offered_actions
from fudge_rules.core.combat.pairing import able_fighters
from fudge_rules.core.combat.status import AT_THEIR_BEST, BEST
from fudge_rules.core.forecast.positions import NEVER, Position, Wounds
from fudge_rules.core.forecast.rehearsal import MAX_ROUNDS, Rehearsal
from fudge_rules.core.sides import OTHER_SIDE, Side
from fudge_rules.engine.chance import Pick, Spread, at_random, every_way
from fudge_rules.engine.game import Game
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record

# The normal quantile of a 95% margin, and the fights that bring any chance's margin to 2 points.
_Z = 1.96
FIGHTS = 2400
# A figure is given after so many fights, and each time that they double. Slow fights give one sooner.
FIRST_FIGURE, _FEWEST_FIGHTS = 25, 4
# The work is bounded by counting, and not by the clock, so that a forecast is the same on any machine.
_WORK_BETWEEN_FIGURES = 50_000
_MAX_WORK = 1_200_000
_MAX_ROUNDS_PLAYED = 50_000
# Counting a duel may take this share of the work, and follow so many ways.
_SHARE_TO_COUNT = 0.05
_MAX_WAYS_TO_COUNT = 20_000
# Most fights are over before it is worth watching for a stalemate.
_ROUNDS_UNWATCHED = 10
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
    # How many were played, or 0 if every way was counted.
    fights: int
    # The same, if the player characters used their best attacks. None if they have none that they would not.
    with_powers: "Forecast | None" = None

    @property
    def interval(self) -> tuple[float, float]:
        centre = _centre(self.chance, self.fights) if self.fights else self.chance
        return max(centre - self.error, 0), min(centre + self.error, 1)

    @property
    def chance_best(self) -> float | None:
        return self.with_powers.chance if self.with_powers else None


def _standing(at: Position) -> set[Side]:
    return {each.side for each in at.statuses.values() if each.able} - {"neutral"}


class _TooManyToCount(Exception):
    """The duel has to be sampled."""


class _Tally:
    def __init__(self, start: Position, side: Side) -> None:
        self._side = side
        self._up = {
            who: start[who].belongings.character.name for who, s in start.statuses.items() if not s.fallen
        }
        self._ends: dict[Hashable, float] = defaultdict(float)
        self._falls = dict.fromkeys(self._up, 0.0)
        self._rounds = 0.0

    def add(self, at: Position, rounds: int, weight: float) -> None:
        standing = _standing(at)
        self._ends["stalemate" if len(standing) == 2 else next(iter(standing), None)] += weight
        self._rounds += 0 if len(standing) == 2 else rounds * weight
        for who in self._up:
            # One who has fled is not down, but an illusion that has faded is.
            status = at.statuses.get(who)
            self._falls[who] += weight * (status.fallen if status else at[who].belongings.character is None)

    def forecast(self, fights: int) -> Forecast:
        ends, total = Counter(self._ends), sum(self._ends.values())
        chance, ended = ends[self._side] / total, total - ends["stalemate"]
        return Forecast(
            chance,
            _margin(chance, fights) if fights else 0,
            defeat=ends[OTHER_SIDE[self._side]] / total,
            stalemate=ends["stalemate"] / total,
            rounds=self._rounds / ended if self._rounds else 0.0,
            falls={name: self._falls[who] / total for who, name in self._up.items()},
            fights=fights,
        )


def _centre(chance: float, fights: int) -> float:
    return (chance * fights + _Z**2 / 2) / (fights + _Z**2)


def _margin(chance: float, fights: int) -> float:
    """Agresti and Coull's, which does not shrink to nothing when every fight went one way."""
    centre = _centre(chance, fights)
    return _Z * sqrt(centre * (1 - centre) / (fights + _Z**2))


def with_unused_powers(game: Game) -> list[Character]:
    """The player characters who have an attack besides their weapons, and whose tactics lack `best`."""
    return [
        who
        for who in able_fighters(game)
        if who.kind == "pc"
        and BEST not in who.tactics
        and any(action.threat and action.aim == "enemy" for action in offered_actions(game, who))
    ]


def _allow_best(play: Play, fighters: tuple[int, ...]) -> None:
    """Their sheets stay as they are, so that both forecasts share what is remembered."""
    for who in fighters:
        AT_THEIR_BEST.set(play, character(play, who), 1)


def forecasts(
    game: Game, side: Side, random: Callable[[], float], pause: Callable[[], object] = lambda: None
) -> Iterator[Forecast]:
    """Ever sharper forecasts of the fight that is on. `pause` is called often, and may raise to stop."""
    rehearsal, pick = Rehearsal(game, pause), at_random(random)
    start = rehearsal.board.start
    figures = _Outlook(rehearsal, start, side, pause).figures(pick)
    yield (found := next(figures))
    if not (gifted := tuple(who.id for who in with_unused_powers(game))):
        yield from figures
        return
    best = None
    with_powers = _Outlook(rehearsal, rehearsal.after(start, _allow_best, gifted), side, pause).figures(pick)
    for sharper_best, sharper in zip_longest(with_powers, figures):
        found, best = sharper or found, sharper_best or best
        yield replace(found, with_powers=best)


class _Outlook:
    def __init__(
        self, rehearsal: Rehearsal, start: Position, side: Side, pause: Callable[[], object]
    ) -> None:
        self._rehearsal, self._memory = rehearsal, rehearsal.memory
        self._start, self._side, self._pause = start, side, pause
        self._has_stalled = False
        # After this round, no tactic goes by the round's number.
        self._last_named = max((t.round for each in start.statuses.values() for t in each.tactics), default=0)

    def figures(self, pick: Pick) -> Iterator[Forecast]:
        sampled = self._sampled(pick)
        yield next(sampled)
        is_duel = sum(each.able and each.side != "neutral" for each in self._start.statuses.values()) == 2
        if is_duel and (counted := self._counted()):
            yield counted
        else:
            yield from sampled

    def _key(self, at: Position) -> Hashable:
        """The same for positions from which a fight goes the same, but for timers that go by the clock."""
        in_full = self._memory.wounds_read_in_full
        parts = {
            key: value.alike if type(value) is Wounds and -key not in in_full else value  # type: ignore[operator]
            for key, value in at.differences().items()
        }
        parts |= {"now": 0, "round": min(at["round"], self._last_named + 1)}
        return frozenset(parts.items()), at.acted, at.begun

    def _fight(self, pick: Pick) -> tuple[Position, int]:
        """How it ends, and after how many rounds."""
        at, rounds, picks, idle = self._start.clone(), 0, 0, None

        def counting(spread: Spread[object]) -> object:
            nonlocal picks
            picks += 1
            return pick(spread)

        while rounds < MAX_ROUNDS and len(_standing(at)) == 2:
            if rounds % 16 == 0:
                self._pause()
            picks, rounds = 0, rounds + 1
            if rounds <= _ROUNDS_UNWATCHED and not self._has_stalled:
                self._rehearsal.play_round(at, pick)
                continue
            self._rehearsal.play_round(at, counting)  # type: ignore[arg-type]
            before, idle = idle, None if picks else self._key(at)
            if idle and idle == before and self._rehearsal.next_alarm(at) == NEVER:
                self._has_stalled = True
                break
        return at, rounds

    def _sampled(self, pick: Pick) -> Iterator[Forecast]:
        tally, work, rounds_played = _Tally(self._start, self._side), 0, 0
        fights_due, work_due = FIRST_FIGURE, _WORK_BETWEEN_FIGURES
        for fights in range(1, FIGHTS + 1):
            before = self._memory.work
            at, rounds = self._fight(pick)
            work, rounds_played = work + self._memory.work - before, rounds_played + rounds
            tally.add(at, rounds, 1)
            spent = fights >= FIRST_FIGURE and (work > _MAX_WORK or rounds_played > _MAX_ROUNDS_PLAYED)
            if spent or fights in (fights_due, FIGHTS) or (work >= work_due and fights >= _FEWEST_FIGHTS):
                yield tally.forecast(fights)
                fights_due, work_due = max(2 * fights, FIRST_FIGURE), work + _WORK_BETWEEN_FIGURES
            if spent:
                return

    def _counted(self) -> Forecast | None:
        """None if there are too many ways to count."""
        budget = self._memory.work + int(_MAX_WORK * _SHARE_TO_COUNT)
        while True:
            read_in_full = len(self._memory.wounds_read_in_full)
            try:
                found = self._count(budget)
            except _TooManyToCount:
                return None
            # Otherwise positions were taken for the same that a rule has since told apart.
            if read_in_full == len(self._memory.wounds_read_in_full):
                return found

    def _count(self, budget: int) -> Forecast:
        """Every position's chance is carried from round to round."""
        rehearsal, start = self._rehearsal, self._start
        tally, positions, ways = _Tally(start, self._side), [start], 0
        numbers: dict[Hashable, int] = {self._key(start): 0}
        moves: dict[Hashable, Spread[int]] = {}
        alarms, ended = [rehearsal.next_alarm(start)], [False]

        def after_round(number: int, now: int, pick: Pick) -> int:
            nonlocal ways
            ways += 1
            if self._memory.work > budget or ways > _MAX_WAYS_TO_COUNT:
                raise _TooManyToCount
            at = positions[number].clone()
            at["now"] = now
            rehearsal.play_round(at, pick)
            if (after := numbers.setdefault(self._key(at), len(positions))) == len(positions):
                positions.append(at)
                alarms.append(rehearsal.next_alarm(at))
                ended.append(len(_standing(at)) < 2)
            return after

        going = {0: 1.0}
        for rounds in range(1, MAX_ROUNDS + 1):
            now = start["now"] + (rounds - 1) * rehearsal.seconds
            arriving: dict[int, float] = defaultdict(float)
            for number, chance in going.items():
                key: Hashable = (
                    number if number in moves and alarms[number] > now + rehearsal.seconds else (number, now)
                )
                if key not in moves:
                    self._pause()
                    moves[key] = Spread(every_way(partial(after_round, number, now)))
                    # It holds at any time, unless a timer rang or one was set for a later second.
                    old = alarms[number]
                    is_timeless = old > now + rehearsal.seconds and all(
                        ended[after] or alarms[after] in (old, NEVER) for after in moves[key].results
                    )
                    if is_timeless:
                        moves[number] = moves[key]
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
