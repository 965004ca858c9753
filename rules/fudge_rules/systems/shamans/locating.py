"""`locate`: finding a spirit, or the way back to the body."""

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import Rolled, explain, report_roll, require_skill, roll
from fudge_rules.core.conditions import act
from fudge_rules.core.durations import HOUR, MINUTE, spoken
from fudge_rules.core.levels import FAIR, GOOD
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls.rolls import AGAINST, BONUS, by_gm
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.grammar import Arg, flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.systems.shamans.bonds import CLASS, SPIRIT, bond_of, change_bond
from fudge_rules.systems.shamans.projection import (
    LOST,
    PROJECTING,
    check_out_of_body,
    come_home,
    left_in_secret,
)
from fudge_rules.systems.shamans.terms import SPIRIT_WALK

rules = Rules("shamans")

# By the margin of success; any better takes no time.
SEARCH_TIMES = (30 * MINUTE, 15 * MINUTE, 5 * MINUTE, MINUTE)
FAILED_SEARCH = HOUR


def _search_time(rolled: Rolled, *, found: bool, here: bool) -> int:
    if here:
        return 0
    if not found:
        return FAILED_SEARCH
    return SEARCH_TIMES[rolled.margin] if rolled.margin < len(SEARCH_TIMES) else 0


def _spend(play: Play, seconds: int) -> str:
    """Gives how long it took, in words."""
    began = play.now
    take_time(play, seconds)
    if play.now > began:
        return f"after {spoken(play.now - began)}"
    if seconds and play[Fight].round:
        return f"after {spoken(seconds)}, which the fight’s clock does not count"
    return "at once"


def _get_lost(play: Play, who: Character) -> None:
    play.say(f"{who} is lost, and must find the body to get home", "bad")
    play.stakes.append("lost")
    # The GM may have narrated the projection.
    for condition in (PROJECTING, LOST):
        if not condition.on(play, who):
            condition.begin(play, who)


def _search(play: Play, who: Character, sought: str, difficulty: int, bonus: int, *, here: bool) -> bool:
    act(play, who)
    skill = require_skill(play, who, SPIRIT_WALK)
    against = difficulty - 1 if here else difficulty
    rolled = roll(play, who, skill, "locating", against=against, extra=by_gm(bonus))
    found = rolled.success and not rolled.fumbled
    after = _spend(play, _search_time(rolled, found=found, here=here))
    play.say(f"{who} {'finds' if found else 'fails to find'} {sought} {after}", "good" if found else "bad")
    explain(play, rolled)
    report_roll(play, rolled, found)
    if rolled.fumbled:
        _get_lost(play, who)
    return found


_HERE = flag("here", "The shaman stands where it lives: one step easier, and no time")
_FAMILIAR = flag("familiar", "Count it as familiar, though the app has no record of that")


@rules.verb(
    "locate",
    Arg("who", NAME),
    SPIRIT,
    BONUS,
    AGAINST,
    options=[_FAMILIAR, _HERE],
    examples=["locate Bob Gale", "locate Bob Gale here vs Great"],
)
def locate(
    play: Play,
    who: Character,
    spirit: Character,
    bonus: int = 0,
    difficulty: int | None = None,
    familiar: bool = False,
    here: bool = False,
) -> None:
    """Seek a spirit with Spirit Walk: against Fair if it is familiar, and Good if not.

    By the margin it takes 30, 15, 5 or 1 minutes, or no time. A failure takes an hour, and a natural −4
    leaves the shaman lost.
    """
    if who.id == spirit.id:
        raise NotAllowed(f"{spirit} cannot seek itself. Name the shaman first.")
    play.secret |= left_in_secret(play, who)
    usual = FAIR if familiar or who.id in bond_of(play, spirit).familiar_to else GOOD
    if _search(play, who, spirit.name, usual if difficulty is None else difficulty, bonus, here=here):
        change_bond(play, spirit, lambda bond: bond.knowing(who))
    if usual == GOOD and CLASS.of(spirit) == "ghost":
        play.say(f"A ghost that {who} does not know takes a link, such as a bone or a keepsake", "warn")


@rules.verb(
    "locate",
    Arg("who", NAME),
    "body",
    BONUS,
    AGAINST,
    options=[_FAMILIAR, _HERE],
    examples=["locate Bob body"],
)
def locate_body(
    play: Play,
    who: Character,
    bonus: int = 0,
    difficulty: int = FAIR,
    familiar: bool = True,
    here: bool = False,
) -> None:
    """Seek one's own body, which is always familiar. Finding it brings a lost shaman home."""
    check_out_of_body(play, who)
    play.secret |= left_in_secret(play, who)
    if _search(play, who, "the way back to the body", difficulty, bonus, here=here):
        come_home(play, who)
