"""Leaving the body, and coming back to it."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, character
from fudge_rules.core.conditions import CONDITIONS, Condition, act, check_free
from fudge_rules.core.effects import EffectEnded
from fudge_rules.core.naming import NAME
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.wording import Audience
from fudge_rules.systems.shamans.bonds import able_helpers, helpers, possessors
from fudge_rules.systems.shamans.terms import ASTRAL_PROJECTION, PHYSICAL_PROJECTION

rules = Rules("shamans")

# Its value is 1 for one who wanders the physical world.
PROJECTING = rules.add(
    CONDITIONS, Condition("projecting", "Out of the body, which does not defend", defenceless=True)
)
LOST = rules.add(CONDITIONS, Condition("lost", "Cannot return until “locate NAME body” succeeds"))


def check_out_of_body(play: Play, who: Character) -> None:
    if not (LOST.on(play, who) or PROJECTING.on(play, who)):
        raise NotAllowed(f"{who} is in the body already. “project {who}” leaves it.")


def come_home(play: Play, who: Character, *, quietly: bool = True) -> None:
    PROJECTING.end(play, who, quietly=quietly)
    LOST.end(play, who)


@rules.on(EffectEnded)
def _nobody_is_lost_in_the_body(play: Play, event: EffectEnded) -> None:
    if PROJECTING.matches(event.effect):
        LOST.end(play, character(play, event.effect.bearer))


def _hand_over_the_body(play: Play, who: Character) -> None:
    if intruders := possessors(play, who):
        for rider in intruders:
            with play.secretly(rider not in possessors(play, who, "players")):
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
    check_out_of_body(play, who)
    if LOST.on(play, who):
        play.forbid(f"{who} is lost, and must first find the way with “locate {who} body”.")
    check_free(play, who)
    play.say(f"{who} returns to the body", "magic")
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
