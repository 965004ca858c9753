"""Leaving the body, and coming back to it."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, character
from fudge_rules.core.conditions import CONDITIONS, Condition, act, check_free
from fudge_rules.core.effects import EffectEnded
from fudge_rules.core.levels import POOR
from fudge_rules.core.magic.casting import POWERLESS
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.naming import NAME
from fudge_rules.core.traits import is_attribute, is_physical
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.wording import Audience
from fudge_rules.systems.shamans.bonds import (
    able_helpers,
    bond_of,
    helpers,
    is_secret_helper,
    possession_is_secret,
    possessors,
)
from fudge_rules.systems.shamans.terms import ASTRAL_PROJECTION, PHYSICAL_PROJECTION

rules = Rules("shamans")


def is_minded(game: Game, who: Character) -> bool:
    """Whether a spirit moves the body whenever its owner is out of it."""
    return bool(possessors(game, who) or able_helpers(game, who))


# Its value is 1 for one who wanders the physical world.
PROJECTING = rules.add(
    CONDITIONS,
    Condition(
        "projecting",
        "Out of the body, which defends only if a spirit minds it",
        defenceless=True,
        guarded=is_minded,
    ),
)
LOST = rules.add(CONDITIONS, Condition("lost", "Cannot return until “locate NAME body” succeeds"))


def check_out_of_body(play: Play, who: Character) -> None:
    if not (LOST.on(play, who) or PROJECTING.on(play, who)):
        raise NotAllowed(f"{who} is in the body already. “project {who}” leaves it.")


def left_in_secret(game: Game, who: Character) -> bool:
    return any(effect.secret for effect in PROJECTING.effects(game, who))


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
            with play.secretly(rider.hidden or possession_is_secret(play, rider)):
                play.say(f"{rider} now has the body: its orders need no roll", "bad")
        return
    for helper in able_helpers(play, who):
        with play.secretly(is_secret_helper(play, helper)):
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
    play.secret |= left_in_secret(play, who)
    if LOST.on(play, who):
        play.forbid(f"{who} is lost, and must first find the way with “locate {who} body”.")
    check_free(play, who)
    play.say(f"{who} returns to the body", "magic")
    come_home(play, who)


def _is_ghost(game: Game, who: Character) -> bool:
    return any(e.value for e in PROJECTING.effects(game, who))


def is_astral(game: Game, who: Character) -> bool:
    """Of a spirit, or of the self of one who projects."""
    if who.kind == "spirit":
        return not bond_of(game, who).physical
    return PROJECTING.on(game, who) and not _is_ghost(game, who)


@rules.hook(MODIFIERS)
def _a_helper_has_no_skills(game: Game, check: Check) -> Iterator[Modifier]:
    """Only physical skills are taken for the body's, since its owner may roll any other while away."""
    who, trait = check.who, check.trait
    if trait is None or not helpers(game, who) or not PROJECTING.on(game, who):
        return
    is_the_bodys = is_physical(game, who, trait.name) and not is_attribute(game, who, trait.name)
    if is_the_bodys and able_helpers(game, who) and not possessors(game, who):
        yield Modifier("minded by a helper", min(POOR - trait.level, 0))


@rules.hook(POWERLESS)
def _a_rider_has_no_powers(game: Game, who: Character) -> str:
    riders = possessors(game, who) if PROJECTING.on(game, who) else []
    return f"{riders[0]} has {who}’s body, and none of the powers." if riders else ""


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if _is_ghost(game, who):
        yield Span("as a ghost", "magic")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    if PROJECTING.on(game, who):
        yield Detail("Projecting", f"in the {'physical' if _is_ghost(game, who) else 'spirit'} world")
