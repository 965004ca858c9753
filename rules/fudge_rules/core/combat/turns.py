"""Initiative, turns and rounds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from fudge_rules.core.characters import Character, CharacterChanged, CharacterLeaving, Roster, character
from fudge_rules.core.checks import explain, roll
from fudge_rules.core.conditions import STUNNED, check_here, fallen, living
from fudge_rules.core.durations import ROUND
from fudge_rules.core.levels import result_name
from fudge_rules.core.naming import NAME, WHO, Who
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.core.time.clock import pass_time
from fudge_rules.core.timers import Counts, Timer, Timers, TimersCounted, TimerSet, ring_due
from fudge_rules.core.traits import Role
from fudge_rules.core.turn_order import (
    Fight,
    FightEnded,
    Fighter,
    FighterJoined,
    FighterLeft,
    FighterMoved,
    RoundBegan,
    TurnBegan,
)
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import FIGHT

rules = Rules("fight")

# Whether a fallen character has something to do on their turn all the same.
NEEDS_TURN: Hook[Callable[[Game, Character], bool]] = Hook()


def _check_fight(play: Play) -> None:
    if not play[Fight].round:
        raise NotAllowed("There is no fight. Start one with “fight party, foes”.")


def _places_gone_by(fight: Fight) -> int:
    if fight.turn:
        return fight.place_of(fight.turn) + 1
    return len(list(takewhile(lambda fighter: fighter.id in fight.had_turn, fight.order)))


def _join(play: Play, joining: Iterable[Character]) -> None:
    for who in joining:
        check_here(play, who)
        rolled = roll(play, who, Role.INITIATIVE, "initiative")
        with play.secretly(who.hidden):
            explain(play, rolled, named=True)
        fight = play[Fight]
        place = sum(fighter.initiative >= rolled.result for fighter in fight.order)
        play.emit(FighterJoined(Fighter(who.id, rolled.result), place, late=place < _places_gone_by(fight)))
    _say_order(play)


def _say_order(play: Play) -> None:
    order = [character(play, fighter.id) for fighter in play[Fight].order]
    seen = ", ".join(who.name for who in order if not who.hidden)
    play.say("Order: " + ", ".join(who.name for who in order), players=f"Order: {seen}" if seen else "")
    play.report(order=[who.name for who in order])


def _report(play: Play) -> None:
    fight = play[Fight]
    play.report(round=fight.round, turn=character(play, fight.turn).name if fight.turn else None)


@rules.verb("fight", Maybe(Arg("who", WHO)), examples=["fight party, Orc"])
def fight(play: Play, who: Who | None = None) -> None:
    """Start a fight, with the party and all foes unless you name others.

    Initiative is rolled in the order named, and ties keep that order. The dead are left out.
    """
    if play[Fight].round:
        raise NotAllowed("A fight is on. Use “fight add WHO” to join it, or “fight end” first.")
    fighters = list(who or (*play[Roster].present("pc"), *play[Roster].present("npc")))
    if not fighters:
        raise NotAllowed("There is nobody to fight. Add characters with pc or npc.")
    play.say("A fight begins", "heading", kind="start", scene=FIGHT)
    play.marks.append(("fight", "Fight"))
    play.emit(RoundBegan(1))
    _join(play, living(play, fighters))
    _begin_next_turn(play)
    _report(play)


@rules.verb("fight", "add", Arg("who", WHO), examples=["fight add Wolf"])
def join(play: Play, who: Who) -> None:
    """Join the fight. One whose place has gone by first acts next round."""
    _check_fight(play)
    joining = [each for each in who if not play[Fight].holds(each.id)]
    if not joining:
        raise NotAllowed(f"{names_with_verb(who, 'is', 'are')} in the fight already.")
    joining = living(play, joining)
    play.say(names_with_verb(joining, "joins", "join") + " the fight")
    _join(play, joining)
    _report(play)


@rules.verb("fight", "leave", Arg("who", WHO), examples=["fight leave Orc"])
def leave(play: Play, who: Who) -> None:
    """Leave the fight, but not the table."""
    _check_fight(play)
    leaving = [each for each in who if play[Fight].holds(each.id)]
    if not leaving:
        raise NotAllowed(f"{names_with_verb(who, 'is', 'are')} not in the fight.")
    play.say(names_with_verb(leaving, "leaves", "leave") + " the fight")
    for each in leaving:
        _leave(play, each.id)
    _report(play)


@rules.verb(
    "fight",
    "move",
    Arg("who", NAME),
    Arg("where", one_of("before|after", "before", "after")),
    Arg("other", NAME, "OTHER"),
    examples=["fight move Kara after Orc"],
)
def move(play: Play, who: Character, where: str, other: Character) -> None:
    """Set a place in the order by hand. Nobody gains or loses a turn by it."""
    _check_fight(play)
    for each in (who, other):
        if not play[Fight].holds(each.id):
            raise NotAllowed(f"{each} is not in the fight. Say “fight add {each}” first.")
    if who.id == other.id:
        raise NotAllowed(f"{who} is named twice. Name the fighter to go {where}.")
    others = [fighter for fighter in play[Fight].order if fighter.id != who.id]
    place = [fighter.id for fighter in others].index(other.id)
    moved = Fighter(who.id, initiative=others[place].initiative)
    play.say(f"{who} now goes {where} {other}")
    play.emit(FighterMoved(moved, place + 1 if where == "after" else place))
    _say_order(play)
    _report(play)


@rules.verb("fight", "end", examples=["fight end"])
def end_fight(play: Play) -> None:
    """End the fight. Only stuns end with it; other effects run on by the clock."""
    _check_fight(play)
    play.say(f"The fight ends after {plural(play[Fight].round, 'round')}", "heading", kind="end", scene=FIGHT)
    for who in play[Roster].characters:
        STUNNED.end(play, who, quietly=False)
    for fighter in play[Fight].order:
        _count_by_the_clock(play, fighter.id)
    play.emit(FightEnded())
    _report(play)


@rules.verb("next", aliases=["n"], examples=["next"])
def next_turn(play: Play) -> None:
    """Go on to the next turn, passing over the fallen. A new round moves the clock."""
    _check_fight(play)
    if not play[Fight].order:
        raise NotAllowed("Nobody is left in the fight. Say “fight add WHO” or “fight end”.")
    _ring(play, play[Fight].turn, "turn-end")
    _begin_next_turn(play)
    _report(play)


def _can_take_turn(game: Game, who: Character) -> bool:
    return not fallen(game, who) or any(needs(game, who) for needs in game.added(NEEDS_TURN))


def _begin_next_turn(play: Play) -> None:
    while order := play[Fight].order:
        waiting = [fighter for fighter in order if fighter.id not in play[Fight].had_turn]
        if not waiting:
            _begin_round(play)
            continue
        who = character(play, waiting[0].id)
        passed_over = not _can_take_turn(play, who) and any(
            _can_take_turn(play, character(play, fighter.id)) for fighter in order
        )
        if not passed_over:
            with play.secretly(who.hidden):
                play.say(f"{who}’s turn", "muted", kind="turn", who=(who.id,))
        if counted := tuple(timer.id for timer in _turn_timers(play, who.id)):
            play.emit(TimersCounted(counted, 1))
        play.emit(TurnBegan(who.id))
        _ring(play, who.id, "turn-start")
        if not passed_over:
            return
        _ring(play, who.id, "turn-end")


def _begin_round(play: Play) -> None:
    number = play[Fight].round + 1
    pass_time(play, play.now + play.rule(ROUND))
    play.emit(RoundBegan(number))
    play.say(f"Round {number}", "heading", kind="round", number=number)
    play.marks.append(("round", f"Round {number}"))


def _turn_timers(game: Game, who: int) -> list[Timer]:
    return [timer for timer in game[Timers].pending if timer.who == who and timer.counts.startswith("turn")]


def _ring(play: Play, who: int, counts: Counts) -> None:
    ring_due(play, lambda timer: timer.who == who and timer.counts == counts and timer.due <= 0)


def _count_by_the_clock(play: Play, who: int) -> None:
    for timer in _turn_timers(play, who):
        due = play.now + max(timer.due, 1) * play.rule(ROUND)
        play.emit(TimerSet(replace(timer, counts="clock", due=due)))


def _leave(play: Play, who: int) -> None:
    if play[Fight].turn == who:
        _ring(play, who, "turn-end")
    if play[Fight].holds(who):
        _count_by_the_clock(play, who)
        play.emit(FighterLeft(who))


@rules.on(CharacterLeaving)
def _leave_when_removed(play: Play, event: CharacterLeaving) -> None:
    _leave(play, event.who)


@rules.on(CharacterChanged)
def _leave_when_away(play: Play, event: CharacterChanged) -> None:
    if event.away:
        _leave(play, event.who)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    fight = game[Fight]
    if fight.holds(who.id):
        place = fight.place_of(who.id)
        text = f"{result_name(game, fight.order[place].initiative)}, place {place + 1} of {len(fight.order)}"
        yield Detail("Initiative", f"{text}; has acted" if who.id in fight.acted else text)
