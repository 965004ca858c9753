"""`nudge=`: the level that a Fudge Point adds, kept in the line so that it outlives an amendment."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import COMMAND_MODIFIERS, Rolled
from fudge_rules.core.modifiers import Check, Modifier
from fudge_rules.core.naming import NAME, TraitOf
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

ONE_LEVEL = Named("±1", "+1 or -1", lambda _: (Choice("+1", 1), Choice("-1", -1)))


@record
class Nudge:
    """It goes on the character's first roll, or their first with the trait."""

    roller: Character
    amount: int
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
            Arg("amount", ONE_LEVEL),
            Maybe(Arg("trait", TraitOf("roller"))),
        ),
        "Move one of its rolls a level, as “fudge” does; this alone spends no point",
    ),
)


def _nudges(play: Play) -> tuple[Nudge, ...]:
    nudges: tuple[Nudge, ...] = play.command.common.get("nudge", ())
    return nudges


@rules.hook(COMMAND_MODIFIERS)
def _nudge(play: Play, check: Check) -> Iterator[Modifier]:
    for nudge in _nudges(play):
        if check.trait and nudge.fits(play, check.who.id, check.trait.name) and not nudge.roll_in(play):
            yield Modifier("Fudge Point", nudge.amount)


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
