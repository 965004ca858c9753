"""A whole system, as small as one can be. The manual's page on adding a system quotes it."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import explain, report_roll, roll
from fudge_rules.core.combat.actions import ACTIONS, Action, command_for
from fudge_rules.core.conditions import act
from fudge_rules.core.levels import GOOD, LEVEL
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.naming import NAME
from fudge_rules.core.view import TAGS, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.manifest import Rules, System
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Event, State
from fudge_rules.engine.wording import Audience

rules = Rules("omens")

DIFFICULTY = rules.house_rule("omen", LEVEL, GOOD, "The difficulty of reading an omen")


@rules.slice("omens")
@record
class Omens:
    favoured: tuple[int, ...] = ()


@rules.event("omen-read")
@record
class OmenRead(Event):
    who: int

    def evolve(self, state: State) -> State:
        return state.put(Omens((*state[Omens].favoured, self.who)))


@rules.verb("augur", Arg("who", NAME), examples=["augur Mira"])
def augur(play: Play, who: Character) -> None:
    """Read the birds. A good omen is +1 to every roll."""
    act(play, who)
    rolled = roll(play, who, "Augury", "omen", against=play.rule(DIFFICULTY))
    play.say(f"{who} reads {'a good omen' if rolled.success else 'nothing'}")
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    if rolled.success:
        play.emit(OmenRead(who.id))


@rules.hook(MODIFIERS)
def favour(game: Game, check: Check) -> Iterator[Modifier]:
    if check.who.id in game[Omens].favoured:
        yield Modifier("good omen", 1)


@rules.hook(ACTIONS)
def in_a_fight(game: Game, who: Character) -> Iterator[Action]:
    if who.trait("Augury"):
        yield Action("Read the birds", "power", lambda: command_for(game, augur, who=who), aim="nobody")


@rules.hook(TAGS)
def tag(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if who.id in game[Omens].favoured:
        yield Span("favoured", "good")


OMENS = System("omens", "omens", [rules])
