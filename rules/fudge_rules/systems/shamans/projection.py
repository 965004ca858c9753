"""Leaving the body, and finding things in the spirit world."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import Rolled, explain, report_roll, require_skill, roll
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import CONDITIONS, Condition, act, check_free
from fudge_rules.core.durations import HOUR, MINUTE, spoken
from fudge_rules.core.effects import EffectEnded
from fudge_rules.core.levels import FAIR, GOOD, LEVEL
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls import BONUS, by_gm
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.wording import Audience
from fudge_rules.systems.shamans.bonds import SPIRIT, able_helpers, bond_of, helpers, rebind, riders
from fudge_rules.systems.shamans.terms import ASTRAL_PROJECTION, PHYSICAL_PROJECTION, SPIRIT_WALK

rules = Rules("shamans")

# By the margin of success; any better takes no time.
SEARCH_TIMES = (30 * MINUTE, 15 * MINUTE, 5 * MINUTE, MINUTE)
FAILED_SEARCH = HOUR

# Its value is 1 for one who wanders the physical world.
PROJECTING = rules.add(
    CONDITIONS, Condition("projecting", "Out of the body, which does not defend", defenceless=True)
)
LOST = rules.add(CONDITIONS, Condition("lost", "Cannot return until “locate NAME body” succeeds"))


def come_home(play: Play, who: Character, *, quietly: bool = True) -> None:
    PROJECTING.end(play, who, quietly=quietly)
    LOST.end(play, who)


@rules.on(EffectEnded)
def _nobody_is_lost_in_the_body(play: Play, event: EffectEnded) -> None:
    if event.effect.condition and event.effect.name == PROJECTING.name:
        LOST.end(play, character(play, event.effect.bearer))


def _hand_over_the_body(play: Play, who: Character) -> None:
    if possessors := riders(play, who):
        for rider in possessors:
            with play.secretly(rider not in riders(play, who, "players")):
                play.say(f"{rider} now has the body: its orders need no roll", "bad")
        return
    for helper in able_helpers(play, who):
        with play.secretly(helper not in helpers(play, who, "players")):
            play.say(f"{helper} minds the body, with no skills to use in it", "muted")


@rules.verb(
    "project",
    Arg("who", NAME),
    options=[flag("physical", "Wander the physical world as a ghost does, rather than the astral")],
    examples=["project Bob"],
)
def project(play: Play, who: Character, physical: bool = False) -> None:
    """Leave the body. A helper minds it; a possessing spirit takes it over."""
    if PROJECTING.on(play, who):
        raise NotAllowed(f"{who} is out of the body already. Say “return {who}” first.")
    act(play, who)
    power = PHYSICAL_PROJECTION if physical else ASTRAL_PROJECTION
    if not (who.has(power) or who.trait(power)):
        play.forbid(f"{who} lacks the power; add it with “set {who}: power {power}”.")
    play.say(f"{who} leaves the body for the {'physical' if physical else 'spirit'} world", "magic")
    PROJECTING.begin(play, who, value=int(physical))
    _hand_over_the_body(play, who)


@rules.verb("return", Arg("who", NAME), examples=["return Bob"])
def return_to_body(play: Play, who: Character) -> None:
    """Come back to the body."""
    if LOST.on(play, who):
        play.forbid(f"{who} is lost, and must first find the way with “locate {who} body”.")
    elif not PROJECTING.on(play, who):
        raise NotAllowed(f"{who} is in the body already. “project {who}” leaves it.")
    check_free(play, who)
    play.say(f"{who} returns to the body", "magic")
    come_home(play, who)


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


_AGAINST = Maybe("vs", Arg("difficulty", LEVEL))
_HERE = flag("here", "The shaman stands where it lives: one step easier, and no time")
_FAMILIAR = flag("familiar", "Count it as familiar, though the app has no record of that")


@rules.verb(
    "locate",
    Arg("who", NAME),
    SPIRIT,
    BONUS,
    _AGAINST,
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
    usual = FAIR if familiar or who.id in bond_of(play, spirit).familiar_to else GOOD
    if _search(play, who, spirit.name, usual if difficulty is None else difficulty, bonus, here=here):
        rebind(play, spirit, lambda bond: bond.knowing(who))


@rules.verb(
    "locate",
    Arg("who", NAME),
    "body",
    BONUS,
    _AGAINST,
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
    if not (LOST.on(play, who) or PROJECTING.on(play, who)):
        raise NotAllowed(f"{who} is in the body already. “project {who}” leaves it.")
    if _search(play, who, "the way back to the body", difficulty, bonus, here=here):
        come_home(play, who)


def _is_ghost(game: Game, who: Character, audience: Audience) -> bool:
    return any(e.value and (audience == "gm" or not e.secret) for e in PROJECTING.effects(game, who))


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if _is_ghost(game, who, audience):
        yield Span("as a ghost", "magic")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    if PROJECTING.on(game, who):
        yield Detail("Projecting", f"in the {'physical' if _is_ghost(game, who, 'gm') else 'spirit'} world")
