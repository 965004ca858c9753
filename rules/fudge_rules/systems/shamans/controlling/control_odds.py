"""The odds of a whole control contest, from wherever it stands."""

from collections import defaultdict
from collections.abc import Mapping

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import one_roll_bonus, standing_level
from fudge_rules.core.fudge_dice import dice_of
from fudge_rules.core.levels import level_name
from fudge_rules.core.traits import Role
from fudge_rules.engine.dice import chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, Odds
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import plural
from fudge_rules.systems.shamans.controlling.contests import Contest, bonus_held, sides
from fudge_rules.systems.shamans.controlling.control import (
    claim,
    contest_to_answer,
    contest_to_play,
    control,
    play_out,
    press,
    pressed,
)
from fudge_rules.systems.shamans.controlling.control_steps import (
    LOST,
    gaps_between,
    outcomes,
    outcomes_after,
    services_won,
)

rules = Rules("control")

# The chart gathers up a tail of results that are this unlikely together.
TAIL = 0.01


def _ends(game: Game, contest: Contest, lead: int) -> dict[int, float]:
    if contest.choosing:
        return {services_won(contest.margins[-1]): 1.0}
    shaman, spirit = sides(game, contest)
    gaps = gaps_between(chances(dice_of(game, shaman)), chances(dice_of(game, spirit)))
    if head_start := one_roll_bonus(game, shaman, Role.WILL) - one_roll_bonus(game, spirit, Role.WILL):
        return outcomes_after(lead, lead - head_start, contest.bonus, gaps)
    return outcomes(lead, contest.bonus, gaps)


def _chart(ends: Mapping[int, float]) -> dict[str, float]:
    tail = [n for n in ends if n != LOST and sum(p for more, p in ends.items() if more >= n) < TAIL]
    chart: dict[str, float] = defaultdict(float)
    for services, chance in sorted(ends.items()):
        if services in tail and len(tail) > 1:
            chart[f"{min(tail)} or more"] += chance
        else:
            chart["lost" if services == LOST else plural(services, "service")] += chance
    return dict(chart)


def _odds(game: Game, contest: Contest, *, loss: str = "possessed") -> Odds:
    ours, theirs = (standing_level(game, who, Role.WILL) for who in sides(game, contest))
    ends = _ends(game, contest, ours - theirs)
    levels = f"{level_name(game, ours)} against {level_name(game, theirs)}"
    return Odds(
        level=f"{levels}, {bonus_held(game, contest)}" if contest.bonus else levels,
        chance=sum(chance for services, chance in ends.items() if services != LOST),
        stakes={loss: ends[LOST]} if LOST in ends else {},
        results=_chart(ends),
        means={"services": sum(services * chance for services, chance in ends.items())},
    )


def _of_control(
    play: Play, shaman: Character | None = None, spirit: Character | None = None, auto: bool = False
) -> Odds:
    return _odds(play, contest_to_play(play, shaman, spirit, auto=auto))


def _of_auto(play: Play, who: Character | None = None) -> Odds:
    return _of_control(play, who, auto=True)


def _of_press(play: Play, who: Character | None = None) -> Odds:
    return _odds(play, pressed(contest_to_answer(play, who)))


def _of_claim(play: Play, who: Character | None = None, free: bool = False) -> Odds:
    return _odds(play, contest_to_answer(play, who), loss="spirit loose" if free else "possessed")


rules.add(CONTEST_ODDS, ContestOdds(control, _of_control))
rules.add(CONTEST_ODDS, ContestOdds(play_out, _of_auto))
rules.add(CONTEST_ODDS, ContestOdds(press, _of_press))
rules.add(CONTEST_ODDS, ContestOdds(claim, _of_claim))
