"""The control contest: `control`, `claim`, `press` and `auto`."""

from dataclasses import replace

from fudge_rules.core.characters import TOTEM, Character, Stat, character
from fudge_rules.core.checks import explain, report_roll, roll, standing_level
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import DEAD, act, rouse
from fudge_rules.core.durations import ROUND
from fudge_rules.core.fudge_dice import table_dice
from fudge_rules.core.levels import level_name
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.naming import NAME
from fudge_rules.core.traits import Role
from fudge_rules.core.turn_order import Fight, mark_acted
from fudge_rules.engine.dice import chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, Odds
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold, plural, signed
from fudge_rules.systems.shamans.bonds import SHAMAN, SPIRIT, rebind
from fudge_rules.systems.shamans.contests import (
    Contest,
    ContestClosed,
    ContestStood,
    contest_of,
    find_contest,
)
from fudge_rules.systems.shamans.control_steps import (
    DECISIVE,
    LOST,
    after_press,
    after_round,
    outcomes,
    prize,
)
from fudge_rules.systems.shamans.planes import set_loose
from fudge_rules.systems.shamans.possession import enter
from fudge_rules.systems.shamans.projection import come_home

rules = Rules("control")

KIN = Stat("spirit-kin", "")

_ANYONE = Maybe(Arg("who", NAME))


def _open(play: Play, shaman: Character | None, spirit: Character | None) -> Contest:
    """The contest that the line means, begun if it is new."""
    if shaman is None or spirit is None:
        return find_contest(play, shaman)
    going = contest_of(play, spirit)
    if going and (going.shaman, going.id) == (shaman.id, spirit.id):
        return going
    if shaman.id == spirit.id:
        raise NotAllowed(f"{spirit} cannot control itself. Name the shaman first.")
    for who in (shaman, spirit):
        if contest_of(play, who):
            raise NotAllowed(
                f"{who} is in another contest, and nobody may leave one. Play it out with “control {who}”."
            )
    act(play, shaman)
    if KIN.of(spirit) and fold(KIN.of(spirit)) == fold(TOTEM.of(shaman)):
        play.forbid(f"{spirit} is kin to {shaman}’s totem, and may not be controlled; try “bargain”.")
    if DEAD.on(play, spirit):
        raise NotAllowed(f"{spirit} is dead. If not, say “end {spirit} dead”.")
    rouse(play, spirit)
    play.say(f"{shaman} struggles to control {spirit}", "heading")
    play.marks.append(("contest", f"{shaman} against {spirit}"))
    return Contest(spirit.id, shaman.id, secret=play.secret)


def _sides(game: Game, contest: Contest) -> tuple[Character, Character]:
    return character(game, contest.shaman), character(game, contest.id)


def _holds(game: Game, contest: Contest) -> str:
    holder = _sides(game, contest)[contest.bonus < 0]
    return f"{holder} holds +{abs(contest.bonus)}" if contest.bonus else "no bonus is held"


def _play_round(play: Play, contest: Contest) -> Contest:
    shaman, spirit = _sides(play, contest)
    ours = roll(play, shaman, Role.WILL, "control", extra=[Modifier("bonus", max(contest.bonus, 0))])
    theirs = roll(play, spirit, Role.WILL, "control", extra=[Modifier("bonus", max(-contest.bonus, 0))])
    margin = ours.result - theirs.result
    contest = replace(
        contest,
        bonus=after_round(contest.bonus, margin),
        margins=(*contest.margins, margin),
        choosing=abs(margin) >= DECISIVE,
    )
    play.emit(ContestStood(contest))
    mark_acted(play, shaman)
    take_time(play, play.rule(ROUND))
    winner, loser = (shaman, spirit) if margin > 0 else (spirit, shaman)
    result = f"{winner} beats {loser} by {abs(margin)}" if margin else f"{shaman} and {spirit} tie"
    then = ", and may claim or press" if contest.choosing else f"; {_holds(play, contest)}"
    play.say(result + then, "good" if margin > 0 else "bad" if margin else "plain")
    explain(play, ours, theirs)
    report_roll(play, ours, margin > 0, theirs.result)
    play.report(
        bonus=contest.bonus, state="choice" if contest.choosing else "open", rounds=len(contest.margins)
    )
    return contest


def _claim(play: Play, contest: Contest, *, free: bool = False) -> None:
    (shaman, spirit), margin = _sides(play, contest), contest.margins[-1]
    play.emit(ContestClosed(contest.id))
    play.report(state="won" if margin > 0 else "lost", success=margin > 0)
    if margin > 0:
        bond = rebind(play, spirit, lambda bond: bond.knowing(shaman).owing(shaman.id, prize(margin)))
        wins = f"{shaman} masters {spirit}, and wins {plural(prize(margin), 'service')}"
        play.say(wins + f" ({bond.owed} owed in all)" * (bond.owed > prize(margin)), "good", players=wins)
        play.report(services=prize(margin))
        return
    set_loose(play, spirit)
    if free:
        play.say(f"{spirit} breaks free into the physical world, until it is banished", "bad")
    else:
        play.say(f"{spirit} possesses {shaman}, with {plural(prize(margin), 'free order')}", "bad")
        enter(play, spirit, shaman, prize(margin))
        come_home(play, shaman)
    play.report(orders=prize(margin) * (not free))


def _check_no_choice(game: Game, contest: Contest) -> None:
    if contest.choosing:
        winner = _sides(game, contest)[contest.margins[-1] < 0]
        raise NotAllowed(
            f"{winner} won by {abs(contest.margins[-1])}, and must choose first: say “claim” or “press”."
        )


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
    contest = _open(play, shaman, spirit)
    play.secret |= contest.secret
    if not auto:
        _check_no_choice(play, contest)
        _play_round(play, contest)
        return
    if play[Fight].round:
        play.forbid("In a fight each round of the contest is one of the shaman’s turns.")
    while not contest.choosing:
        contest = _play_round(play, contest)
    _claim(play, contest)


@rules.verb("auto", _ANYONE, examples=["auto"])
def play_out(play: Play, who: Character | None = None) -> None:
    """Play the open control contest out, each side claiming at its first chance."""
    control(play, who, auto=True)


def _choice(play: Play, who: Character | None) -> Contest:
    contest = find_contest(play, who, choosing=True)
    if not contest.choosing:
        raise NotAllowed("Nobody has won a round by 3 or more. Play the next with “control”.")
    play.secret |= contest.secret
    return contest


@rules.verb(
    "claim",
    _ANYONE,
    options=[flag("free", "The spirit only escapes into the physical world")],
    examples=["claim"],
)
def claim(play: Play, who: Character | None = None, free: bool = False) -> None:
    """End the contest after a win by 3 or more.

    A shaman gains the margin less 2 in services. A spirit possesses the shaman, with that many free orders.
    """
    contest = _choice(play, who)
    if free and contest.margins[-1] > 0:
        raise NotAllowed("“free” is for a spirit that has won. Say “claim” alone.")
    _claim(play, contest, free=free)


@rules.verb("press", _ANYONE, examples=["press"])
def press(play: Play, who: Character | None = None) -> None:
    """After a win by 3 or more, take +2 and struggle on for a greater one."""
    contest = _choice(play, who)
    contest = replace(contest, bonus=after_press(contest.bonus, contest.margins[-1]), choosing=False)
    play.emit(ContestStood(contest))
    play.say(f"{_sides(play, contest)[contest.bonus < 0]} presses on, at +{abs(contest.bonus)}")
    play.report(bonus=contest.bonus, state="open")


def _odds(game: Game, contest: Contest) -> Odds:
    shaman, spirit = _sides(game, contest)
    ours, theirs = (standing_level(game, who, Role.WILL) for who in (shaman, spirit))
    if contest.choosing:
        ends = {prize(contest.margins[-1]) if contest.margins[-1] > 0 else LOST: 1.0}
    else:
        ends = outcomes(ours - theirs, contest.bonus, chances(table_dice(game)))
    held = f", bonus {signed(contest.bonus)}" * bool(contest.bonus)
    return Odds(
        f"{level_name(game, ours)} against {level_name(game, theirs)}{held}",
        sum(chance for services, chance in ends.items() if services != LOST),
        stakes={"possessed": ends[LOST]} if LOST in ends else {},
        results={plural(n, "service") if n != LOST else "lost": chance for n, chance in sorted(ends.items())},
        means={"services": sum(services * chance for services, chance in ends.items())},
    )


def _control_odds(
    play: Play, shaman: Character | None = None, spirit: Character | None = None, auto: bool = False
) -> Odds:
    contest = _open(play, shaman, spirit)
    if not auto:
        _check_no_choice(play, contest)
    return _odds(play, contest)


def _press_odds(play: Play, who: Character | None = None) -> Odds:
    contest = _choice(play, who)
    press(play, who)
    return _odds(play, find_contest(play, character(play, contest.id)))


rules.add(CONTEST_ODDS, ContestOdds(control, _control_odds))
rules.add(CONTEST_ODDS, ContestOdds(play_out, lambda play, who=None: _control_odds(play, who, auto=True)))
rules.add(CONTEST_ODDS, ContestOdds(press, _press_odds))
rules.add(
    CONTEST_ODDS, ContestOdds(claim, lambda play, who=None, free=False: _odds(play, _choice(play, who)))
)
