"""The timers that count a fighter's turns."""

from collections.abc import Sequence
from dataclasses import replace

from fudge_rules.core.durations import ROUND
from fudge_rules.core.timers import Counts, Timer, Timers, TimersCounted, TimerSet, ring_due
from fudge_rules.core.turn_order import Fight, TurnBegan, TurnCounted, has_had_turn, is_in_fight, takes_turns
from fudge_rules.engine.game import Game
from fudge_rules.engine.play import Play


def is_counted(game: Game, who: int) -> bool:
    return has_had_turn(game, who) or any(
        each.id == who and each.counted for each in game.state[Fight].delays
    )


def _by_turns(timers: Timers, who: int) -> tuple[Timer, ...]:
    return tuple(timers.by_turns.get(who, ()))


def turn_timers_of(game: Game, who: int) -> Sequence[Timer]:
    return game.about(who, Timers, _by_turns)


def _count_timers(play: Play, who: int) -> None:
    if (timers := turn_timers_of(play, who)) and not is_counted(play, who):
        play.emit(TimersCounted(tuple(timer.id for timer in timers), 1))


def count_turn(play: Play, who: int) -> None:
    """With no initiative, a fighter's turn begins when they first take part in the round.

    So an effect of one round covers this round if it came before that, and otherwise the next.
    """
    if not takes_turns(play) and is_in_fight(play, who) and not has_had_turn(play, who):
        _count_timers(play, who)
        play.emit(TurnCounted(who))


def _ring(play: Play, who: int, counts: Counts) -> None:
    if turn_timers_of(play, who):
        ring_due(play, lambda timer: timer.who == who and timer.counts == counts and timer.due <= 0)


def begin_turn(play: Play, who: int) -> None:
    if takes_turns(play):
        _count_timers(play, who)
        play.emit(TurnBegan(who))
    else:
        count_turn(play, who)
    _ring(play, who, "turn-start")


def end_turn(play: Play, who: int) -> None:
    _ring(play, who, "turn-end")


def count_by_the_clock(play: Play, who: int) -> None:
    for timer in turn_timers_of(play, who):
        due = play.now + max(timer.due, 1) * play.rule(ROUND)
        play.emit(TimerSet(replace(timer, counts="clock", due=due)))
