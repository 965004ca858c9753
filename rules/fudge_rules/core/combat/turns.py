"""`next` and `delay`: passing the turn by hand."""

from functools import partial

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.field import PlayField
from fudge_rules.core.combat.order_of_play import begin_next_turn, end_round_without_turns, pass_turn
from fudge_rules.core.combat.turn_timers import count_turn, is_counted
from fudge_rules.core.naming import NAME
from fudge_rules.core.turn_order import (
    Delay,
    Fight,
    FighterActed,
    TurnDelayed,
    check_fight,
    takes_turns,
)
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
        pass_turn(PlayField(play), partial(say_turn, play))
    else:
        end_round_without_turns(PlayField(play))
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
    play.emit(TurnDelayed(Delay(who.id, other.id if other else later[-1], is_counted(play, who.id))))
    if fight.turn == who.id:
        begin_next_turn(PlayField(play), partial(say_turn, play))
    report_turn(play)


def say_turn(play: Play, who: int) -> None:
    up = character(play, who)
    with play.secretly(up.hidden):
        play.say(f"{up}’s turn", "muted", kind="turn", who=(who,))


@rules.on(FighterActed)
def _count_on_acting(play: Play, event: FighterActed) -> None:
    count_turn(play, event.who)
