"""The control contest: `control`, `claim`, `press`, `auto` and `abandon`."""

from dataclasses import replace

from fudge_rules.core.characters import TOTEM, Character, character
from fudge_rules.core.checks import explain, report_roll, roll
from fudge_rules.core.conditions import act, check_opponent, end_rest
from fudge_rules.core.durations import ROUND
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.naming import NAME
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.traits import Role
from fudge_rules.core.turn_order import Fight, mark_acted
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold, plural
from fudge_rules.systems.shamans.bonds import KIN, SHAMAN, SPIRIT, change_bond, check_dealing
from fudge_rules.systems.shamans.controlling.contests import (
    CONTEST,
    Contest,
    ContestClosed,
    ContestStood,
    bonus_held,
    break_off,
    contest_of,
    find_contest,
    sides,
)
from fudge_rules.systems.shamans.controlling.control_steps import DECISIVE, after_press, after_round, prize
from fudge_rules.systems.shamans.planes import set_loose
from fudge_rules.systems.shamans.possession import enter
from fudge_rules.systems.shamans.projection import come_home

rules = Rules("control")

_EITHER_SIDE = Maybe(Arg("who", NAME))


def _take_up(play: Play, contest: Contest) -> Contest:
    """One secret step makes the rest secret, or the players' panel would tell of it."""
    for side in sides(play, contest):
        check_opponent(play, side)
    play.secret |= contest.secret
    return replace(contest, secret=play.secret)


def _begin(play: Play, shaman: Character, spirit: Character) -> Contest:
    check_dealing(play, shaman, spirit, "control")
    for who in (shaman, spirit):
        if contest_of(play, who):
            raise NotAllowed(
                f"{who} is in another contest, and nobody may leave one. Play it out with “control {who}”."
            )
    act(play, shaman)
    if KIN.of(spirit) and fold(KIN.of(spirit)) == fold(TOTEM.of(shaman)):
        play.forbid(f"{spirit} is kin to {shaman}’s totem, and may not be controlled; try “bargain”.")
    end_rest(play, spirit)
    contest = Contest(spirit.id, shaman=shaman.id, secret=play.secret)
    begins = f"{shaman} struggles to control {spirit}"
    play.say(begins, "heading", kind="start", scene=CONTEST, who=contest.ids)
    play.marks.append(("contest", f"{shaman} against {spirit}"))
    return contest


def contest_to_play(play: Play, shaman: Character | None, spirit: Character | None, *, auto: bool) -> Contest:
    """The contest that a `control` line means, begun if it is new."""
    going = contest_of(play, spirit) if spirit else find_contest(play, shaman)
    if shaman and spirit and not (going and (going.shaman, going.id) == (shaman.id, spirit.id)):
        return _begin(play, shaman, spirit)
    assert going
    if going.choosing and not auto:
        raise NotAllowed(
            f"{character(play, going.winner)} won by {abs(going.margins[-1])}, and must choose first: "
            "say “claim” or “press”."
        )
    return _take_up(play, going)


def contest_to_answer(play: Play, who: Character | None) -> Contest:
    contest = find_contest(play, who, choosing=True)
    if not contest.choosing:
        raise NotAllowed("Nobody has won a round by 3 or more. Play the next with “control”.")
    play.fill_in_args(who=character(play, contest.winner))
    return _take_up(play, contest)


def _round_told(game: Game, contest: Contest) -> str:
    (shaman, spirit), margin = sides(game, contest), contest.margins[-1]
    winner, loser = (shaman, spirit) if margin > 0 else (spirit, shaman)
    result = f"{winner} beats {loser} by {abs(margin)}" if margin else f"{shaman} and {spirit} tie"
    return (
        f"{result}, and may claim or press" if contest.choosing else f"{result}; {bonus_held(game, contest)}"
    )


def play_round(play: Play, contest: Contest) -> Contest | None:
    """Gives the contest, unless something that fell due in the round has ended it."""
    shaman, spirit = sides(play, contest)
    ours = roll(
        play, shaman, Role.WILL, "control", extra=[Modifier("bonus", max(contest.bonus, 0))], facing=[spirit]
    )
    theirs = roll(play, spirit, Role.WILL, "control", extra=[Modifier("bonus", max(-contest.bonus, 0))])
    margin = ours.result - theirs.result
    contest = replace(
        contest,
        bonus=after_round(contest.bonus, margin),
        margins=(*contest.margins, margin),
        choosing=abs(margin) >= DECISIVE,
    )
    play.emit(ContestStood(contest))
    told = _round_told(play, contest)
    mark_acted(play, shaman)
    take_time(play, play.rule(ROUND))
    play.say(told, "good" if margin > 0 else "bad" if margin else "plain", scene=CONTEST, who=contest.ids)
    explain(play, ours, theirs)
    report_roll(play, ours, margin > 0, theirs.result)
    play.report(
        bonus=contest.bonus, state="choice" if contest.choosing else "open", rounds=len(contest.margins)
    )
    return contest_of(play, shaman)


def _master(play: Play, shaman: Character, spirit: Character, services: int) -> None:
    bond = change_bond(play, spirit, lambda bond: bond.knowing(shaman).owing(shaman.id, services))
    if bond.summoner:
        # It now answers to its new master, and fights on their side.
        change_bond(play, spirit, lambda bond: replace(bond, summoner=shaman.id))
    wins = f"{shaman} masters {spirit}, and wins {plural(services, 'service')}"
    told = f"{wins} ({bond.owed} owed in all)" if bond.owed > services else wins
    play.say(told, "good", players=wins, kind="end", scene=CONTEST, who=(shaman.id, spirit.id))
    play.report(state="won", success=True, services=services)


def _overcome(play: Play, shaman: Character, spirit: Character, orders: int) -> None:
    """With no orders, the spirit only escapes."""
    set_loose(play, spirit)
    possesses = f"{spirit} possesses {shaman}, with {plural(orders, 'free order')}"
    told = possesses if orders else f"{spirit} breaks free into the physical world, until it is banished"
    play.say(told, "bad", kind="end", scene=CONTEST, who=(shaman.id, spirit.id))
    if orders:
        enter(play, spirit, shaman, orders)
        come_home(play, shaman, quietly=False)
    play.report(state="lost", success=False, orders=orders)


def _claim(play: Play, contest: Contest, *, free: bool = False) -> None:
    (shaman, spirit), margin = sides(play, contest), contest.margins[-1]
    play.emit(ContestClosed(contest.id))
    if margin > 0:
        _master(play, shaman, spirit, prize(margin))
    else:
        _overcome(play, shaman, spirit, orders=0 if free else prize(margin))


def play_turn(play: Play, shaman: Character) -> None:
    """The round of the contest that is the shaman's turn in a fight."""
    contest = contest_to_play(play, shaman, None, auto=play.unattended)
    going = contest if contest.choosing else play_round(play, contest)
    if going and going.choosing and play.unattended:
        _claim(play, going)
    elif going and going.choosing:
        play.needs_gm = True


def _play_to_the_end(play: Play, contest: Contest) -> None:
    if play[Fight].round and not contest.choosing:
        play.forbid("In a fight each round of the contest is one of the shaman’s turns; leave out “auto”.")
    going: Contest | None = contest
    while going and not going.choosing:
        going = play_round(play, going)
    if going:
        _claim(play, going)


@rules.verb(
    "control",
    Maybe(SHAMAN, Maybe(SPIRIT)),
    options=[flag("auto", "Play it out, each side claiming at its first chance")],
    examples=["control Bob Gale", "control Bob Gale auto"],
)
def control(
    play: Play, shaman: Character | None = None, spirit: Character | None = None, auto: bool = False
) -> None:
    """Begin a contest of wills with a spirit, or play its next round.

    A win by 1 or 2 gains +1, or takes away the loser's bonus. After a win by 3 or more, the winner must
    `claim` or `press`. Nobody may leave the contest.
    """
    contest = contest_to_play(play, shaman, spirit, auto=auto)
    play.fill_in_args(shaman=character(play, contest.shaman))
    if auto:
        _play_to_the_end(play, contest)
    else:
        play_round(play, contest)


@rules.verb("auto", _EITHER_SIDE, examples=["auto"])
def play_out(play: Play, who: Character | None = None) -> None:
    """Play the open control contest out, each side claiming at its first chance."""
    contest = contest_to_play(play, who, None, auto=True)
    play.fill_in_args(who=character(play, contest.shaman))
    _play_to_the_end(play, contest)


@rules.verb(
    "claim",
    _EITHER_SIDE,
    options=[flag("free", "The spirit only escapes into the physical world")],
    examples=["claim"],
)
def claim(play: Play, who: Character | None = None, free: bool = False) -> None:
    """End the contest after a win by 3 or more.

    A shaman gains the margin less 2 in services. A spirit possesses the shaman, with that many free orders.
    """
    contest = contest_to_answer(play, who)
    if free and contest.margins[-1] > 0:
        raise NotAllowed("“free” is for a spirit that has won. Say “claim” alone.")
    _claim(play, contest, free=free)


def pressed(contest: Contest) -> Contest:
    return replace(contest, bonus=after_press(contest.bonus, contest.margins[-1]), choosing=False)


@rules.verb("press", _EITHER_SIDE, examples=["press"])
def press(play: Play, who: Character | None = None) -> None:
    """After a win by 3 or more, take +2 and struggle on for a greater one."""
    contest = pressed(contest_to_answer(play, who))
    play.emit(ContestStood(contest))
    presses = f"{character(play, contest.winner)} presses on, at +{abs(contest.bonus)}"
    play.say(presses, scene=CONTEST, who=contest.ids)
    play.report(bonus=contest.bonus, state="open")


@rules.verb("abandon", _EITHER_SIDE, examples=["force abandon"])
def abandon(play: Play, who: Character | None = None) -> None:
    """Break off a control contest with no winner. The rules forbid it, so it takes `force`."""
    contest = find_contest(play, who)
    play.secret |= contest.secret
    play.forbid("Nobody may leave a contest; play it out with “control”.")
    shaman = character(play, contest.shaman)
    play.fill_in_args(who=shaman)
    break_off(play, shaman)
