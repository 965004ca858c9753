"""A recorded roll, with as much of it as an audience may know."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from fudge_rules.core.characters import Roster
from fudge_rules.core.checks import Rolled
from fudge_rules.core.levels import level_name, result_name
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.rolls.plain_dice import DiceRolled
from fudge_rules.engine.dice import Dice, Throw
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Event
from fudge_rules.engine.text import MINUS


class NamedLevel(NamedTuple):
    """A level, with the name that the ladder gave it at the time."""

    level: int
    name: str


@record
class Roll:
    """Whatever is kept from the audience is left out of the record, so no format can print it."""

    at: int
    who: str
    purpose: str
    result: NamedLevel
    throws: tuple[Throw, ...] = ()
    # The character's id; 0 for a roll that no character makes.
    roller: int = 0
    # The table's dice, for a Fudge roll whose dice are shown.
    dice: Dice | None = None
    trait: str = ""
    base: NamedLevel | None = None
    untrained: bool = False
    modifiers: tuple[Modifier, ...] = ()
    against: NamedLevel | None = None
    # Its time in words, where the story gives one.
    when: str = ""

    @property
    def natural(self) -> int | None:
        return self.throws[0].result if self.dice else None

    @property
    def faces(self) -> str:
        return " ".join(map(str, self.throws))

    @property
    def occasion(self) -> str:
        """What it was for, where that says more than the trait does, and when."""
        purpose = "" if self.purpose in ("roll", self.trait) else self.purpose
        return ", ".join(filter(None, (purpose, self.when)))

    @property
    def trait_and_modifiers(self) -> str:
        """As in "Sword Good, −1 Hurt"."""
        base = f"{self.trait} {self.base.name}" if self.base else self.trait
        return ", ".join((base + (" (untrained)" if self.untrained else ""), *map(str, self.modifiers)))

    def without_sum(self) -> "Roll":
        """For every player's roll alike: leaving out only the secret modifiers would show where they are."""
        return replace(self, base=None, untrained=False, modifiers=())

    def result_only(self) -> "Roll":
        return Roll(self.at, self.who, "", self.result, roller=self.roller)


def _fudge_roll(game: Game, rolled: Rolled) -> Roll:
    against = rolled.against
    return Roll(
        rolled.at,
        rolled.throw.who,
        rolled.throw.purpose,
        NamedLevel(rolled.result, result_name(game, rolled.result)),
        (rolled.throw,),
        rolled.who,
        rolled.dice(game),
        rolled.trait,
        NamedLevel(rolled.base, level_name(game, rolled.base)),
        rolled.untrained,
        rolled.modifiers,
        None if against is None else NamedLevel(against, level_name(game, against)),
    )


def rolls_of(game: Game, events: Iterable[Event]) -> dict[int, Roll]:
    """Each roll by the place of its first throw, which is the `number` of its line of arithmetic."""
    rolls, place = {}, 0
    for event in events:
        if isinstance(event, Rolled) and event.throws():
            rolls[place] = _fudge_roll(game, event)
        elif isinstance(event, DiceRolled):
            total = NamedLevel(event.total, str(event.total).replace("-", MINUS))
            rolls[place] = Roll(event.at, "", event.formula, total, event.thrown)
        place += len(event.throws())
    return rolls


def rolls_for_players(
    before: Game, after: Game, events: Iterable[Event], may_read: Callable[[str], bool]
) -> dict[int, Roll]:
    """As much of each as `explain` tells them in the log. The games are as they know them."""
    everyone, known = before[Roster].by_id | after[Roster].by_id, {}
    for place, roll in rolls_of(after, events).items():
        who = everyone.get(roll.roller)
        if roll.roller and not who:
            continue
        named = replace(roll, who=who.name) if who else roll
        if roll.dice and not (who and who.kind == "pc"):
            known[place] = named.result_only()
        else:
            known[place] = replace(
                named.without_sum(), purpose=roll.purpose if may_read(roll.purpose) else ""
            )
    return known
