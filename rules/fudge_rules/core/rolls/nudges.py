"""`nudge=`: what a Fudge Point does to a roll, kept in the line so that it outlives an amendment."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import AFTER_DICE, COMMAND_MODIFIERS, CRITICAL, Rolled
from fudge_rules.core.modifiers import Check, Modifier
from fudge_rules.core.naming import NAME
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import aptitude
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe, Option
from fudge_rules.engine.kinds import Choice, Named
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import COMMON_OPTIONS, FINISH, Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold, listed

rules = Rules("experience")

FUDGE_POINT = "Fudge Point"
Push = int | Literal["max", "succeed"]
_PUSHES: tuple[Choice[Push], ...] = (
    Choice("+1", 1),
    Choice("-1", -1),
    Choice("max", "max", "The dice count as +4"),
    Choice("succeed", "succeed", "An unopposed roll succeeds"),
)
PUSH = Named("±1|max|succeed", "+1, -1, max or succeed", lambda _: _PUSHES)


@record
class Nudge:
    """It goes on the character's first roll, or their first with the trait."""

    roller: Character
    amount: Push
    trait: str = ""

    def fits(self, game: Game, who: int, trait: str) -> bool:
        return who == self.roller.id and (
            not self.trait or fold(aptitude(game, self.roller, self.trait).name) == fold(trait)
        )

    def roll_in(self, play: Play) -> Rolled | None:
        return next(
            (e for e in play.events if isinstance(e, Rolled) and self.fits(play, e.who, e.trait)), None
        )


rules.add(
    COMMON_OPTIONS,
    Option(
        "nudge",
        Each(
            "nudge",
            Nudge,
            Arg("roller", NAME),
            Arg("amount", PUSH),
            Maybe(Arg("trait", TraitOf("roller"))),
        ),
        "Change one of its rolls, as “fudge” does; this alone spends no point",
    ),
)


def _due(play: Play, who: int, trait: str) -> Iterator[Push]:
    return (each.amount for each in _nudges(play) if each.fits(play, who, trait) and not each.roll_in(play))


def _nudges(play: Play) -> tuple[Nudge, ...]:
    nudges: tuple[Nudge, ...] = play.command.common.get("nudge", ())
    return nudges


@rules.hook(COMMAND_MODIFIERS)
def _nudge(play: Play, check: Check) -> Iterator[Modifier]:
    due = _due(play, check.who.id, check.trait.name) if check.trait else ()
    return (Modifier(FUDGE_POINT, push) for push in due if isinstance(push, int))


@rules.hook(AFTER_DICE)
def _make_up_for_the_dice(play: Play, rolled: Rolled) -> Rolled:
    """The dice stay on the record as they fell, and the point is a modifier of what they lacked."""
    due = set(_due(play, rolled.who, rolled.trait))
    if "max" in due:
        rolled = _rescued(rolled, CRITICAL - rolled.natural)
    if "succeed" in due:
        if rolled.against is None:
            raise NotAllowed(
                f"{rolled.throw.who}’s roll is opposed, so success cannot be bought. Use +1 or max."
            )
        rolled = _rescued(rolled, -rolled.margin)
    return rolled


def _rescued(rolled: Rolled, lacking: int) -> Rolled:
    added = [Modifier(FUDGE_POINT, lacking)] if lacking > 0 else []
    return replace(rolled, modifiers=(*rolled.modifiers, *added), rescued=True)


@rules.hook(FINISH)
def _check_each_found_its_roll(play: Play) -> None:
    for nudge in _nudges(play):
        if not nudge.roll_in(play):
            rolls = dict.fromkeys(
                f"{e.throw.who} {e.trait}" for e in play.events if isinstance(e, Rolled) and e.who
            )
            made = (
                f"Its rolls are {listed(rolls)}: name one of those." if rolls else "No character rolls in it."
            )
            raise NotAllowed(f"{nudge.roller} makes no such roll in that command. {made}")
