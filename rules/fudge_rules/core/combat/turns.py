"""Turns and rounds going by, and the effects that count them."""

from dataclasses import replace

from fudge_rules.core.characters import Character, character
from fudge_rules.core.conditions import fallen
from fudge_rules.core.durations import ROUND
from fudge_rules.core.naming import NAME
from fudge_rules.core.time.clock import pass_time
from fudge_rules.core.timers import Counts, Timer, Timers, TimersCounted, TimerSet, ring_due
from fudge_rules.core.turn_order import (
    TURN_ORDER,
    Delay,
    Fight,
    FighterActed,
    RoundBegan,
    TurnBegan,
    TurnCounted,
    TurnDelayed,
    check_fight,
    takes_turns,
    task_of,
)
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed

rules = Rules("fight")


def report_turn(play: Play) -> None:
    fight = play[Fight]
    play.report(round=fight.round, turn=character(play, fight.turn).name if fight.turn else None)


def check_fighters(play: Play) -> None:
    check_fight(play)
    if not play[Fight].order:
        raise NotAllowed("Nobody is left in the fight. Say “fight add WHO” or “fight end”.")


def check_turns(play: Play) -> None:
    check_fighters(play)
    if not takes_turns(play):
        raise NotAllowed("With no initiative there are no turns. “round” plays everyone’s.")


@rules.verb("next", aliases=["n"], examples=["next"])
def next_turn(play: Play) -> None:
    """Go on to the next turn, passing over the fallen. A new round moves the clock.

    With no initiative it goes on to the next round, and plays no exchange.
    """
    check_fighters(play)
    if takes_turns(play):
        pass_turn(play)
    else:
        end_round_without_turns(play)
    report_turn(play)


@rules.verb(
    "delay",
    Maybe(Arg("who", NAME)),
    Maybe("after", Arg("other", NAME, "OTHER")),
    examples=["delay", "delay Kara after Orc"],
)
def delay(play: Play, who: Character | None = None, other: Character | None = None) -> None:
    """Take a turn later in this round: last, unless placed. With no name, it is whoever is up."""
    check_turns(play)
    fight = play[Fight]
    if not (who or fight.turn):
        raise NotAllowed("Nobody is up. Name the one who delays.")
    who = who or character(play, fight.turn)
    play.fill_in_args(who=who)
    check_fight(play, who, other or who)
    to_come = [each for each in (fight.turn, *fight.waiting) if each]
    later = to_come[to_come.index(who.id) + 1 :] if who.id in to_come else to_come
    if other and other.id not in later:
        raise NotAllowed(f"{other} has no turn after {who}’s in this round. Name someone who has.")
    if not later:
        raise NotAllowed(f"{who} is the last in this round already.")
    if who.id in fight.acted:
        play.forbid(f"{who} has acted in this round.")
    with play.secretly(who.hidden):
        play.say(f"{who} waits until after {other}" if other else f"{who} waits until last")
    play.emit(TurnDelayed(Delay(who.id, other.id if other else later[-1], _is_counted(fight, who.id))))
    if fight.turn == who.id:
        begin_next_turn(play)
    report_turn(play)


def _is_counted(fight: Fight, who: int) -> bool:
    return who in fight.had_turn or any(each.id == who and each.counted for each in fight.delays)


def _can_take_turn(game: Game, who: Character) -> bool:
    return not fallen(game, who) or task_of(game, who) is not None


def say_turn(play: Play, who: Character) -> None:
    with play.secretly(who.hidden):
        play.say(f"{who}’s turn", "muted", kind="turn", who=(who.id,))


def pass_turn(play: Play, *, quietly: bool = False) -> None:
    ring(play, play[Fight].turn, "turn-end")
    begin_next_turn(play, quietly=quietly)


def begin_next_turn(play: Play, *, quietly: bool = False) -> None:
    while order := play[Fight].order:
        waiting = play[Fight].waiting
        if not waiting:
            _begin_round(play)
            if play.rule(TURN_ORDER) == "none":
                return
            continue
        who = character(play, waiting[0])
        passed_over = not _can_take_turn(play, who) and any(
            _can_take_turn(play, character(play, fighter.id)) for fighter in order
        )
        if not (passed_over or quietly):
            say_turn(play, who)
        _count_timers(play, who.id)
        play.emit(TurnBegan(who.id))
        ring(play, who.id, "turn-start")
        if not passed_over:
            return
        ring(play, who.id, "turn-end")


def count_turn(play: Play, who: int) -> None:
    """With no initiative, a fighter's turn begins when they first take part in the round.

    So an effect of one round covers this round if it came before that, and otherwise the next.
    """
    if not takes_turns(play) and play[Fight].holds(who) and who not in play[Fight].had_turn:
        _count_timers(play, who)
        play.emit(TurnCounted(who))


@rules.on(FighterActed)
def _count_on_acting(play: Play, event: FighterActed) -> None:
    count_turn(play, event.who)


def end_round_without_turns(play: Play) -> None:
    everyone = play[Fight].sequence
    for who in everyone:
        count_turn(play, who)
        ring(play, who, "turn-start")
    for who in everyone:
        ring(play, who, "turn-end")
    _begin_round(play)


def _count_timers(play: Play, who: int) -> None:
    if not _is_counted(play[Fight], who) and (timers := _turn_timers(play, who)):
        play.emit(TimersCounted(tuple(timer.id for timer in timers), 1))


def _begin_round(play: Play) -> None:
    number = play[Fight].round + 1
    pass_time(play, play.now + play.rule(ROUND))
    play.emit(RoundBegan(number))
    play.say(f"Round {number}", "heading", kind="round", number=number)
    play.marks.append(("round", f"Round {number}"))


def _turn_timers(game: Game, who: int) -> list[Timer]:
    return [timer for timer in game[Timers].pending if timer.who == who and timer.counts.startswith("turn")]


def ring(play: Play, who: int, counts: Counts) -> None:
    ring_due(play, lambda timer: timer.who == who and timer.counts == counts and timer.due <= 0)


def count_by_the_clock(play: Play, who: int) -> None:
    for timer in _turn_timers(play, who):
        due = play.now + max(timer.due, 1) * play.rule(ROUND)
        play.emit(TimerSet(replace(timer, counts="clock", due=due)))
