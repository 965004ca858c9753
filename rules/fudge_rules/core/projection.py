"""The game as an audience knows it. Whatever the players are shown is drawn from this.

A slice is left out unless its rule says which part of it they know.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.hidden_names import Names
from fudge_rules.engine.game import Game, HouseRules
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Clock, Event, State
from fudge_rules.engine.wording import Audience, Player

rules = Rules("table")

S = TypeVar("S")
Projector = Callable[[S, "Viewer"], S]

# Added to by `projected` and `public`.
PROJECTIONS: Hook[tuple[type, Projector[Any]]] = Hook()
# Each gives the game with something that the players wrongly believe in the place of the truth.
BELIEFS: Hook[Callable[[Game], Game]] = Hook()
# The keys of those stats that anyone can see on a foe.
OBVIOUS: Hook[str] = Hook()


def projected(rules: Rules, kind: type[S]) -> Callable[[Projector[S]], Projector[S]]:
    """Declares the function that gives the part of a slice which a viewer knows."""

    def declare(project: Projector[S]) -> Projector[S]:
        rules.add(PROJECTIONS, (kind, project))
        return project

    return declare


def public(rules: Rules, kind: type) -> None:
    """Declares that the players know all of a slice."""
    projected(rules, kind)(lambda whole, viewer: whole)


@rules.slice("still-known")
@record
class StillKnown:
    """Texts that the players had before a name in them was given to something secret, and names
    from a secret definition that have since been used openly.
    """

    texts: tuple[str, ...] = ()


@rules.event("still-known")
@record
class StayedKnown(Event):
    texts: tuple[str, ...]

    def evolve(self, state: State) -> State:
        return state.put(StillKnown((*state[StillKnown].texts, *self.texts)))


class Viewer:
    """The players, or one of them, as the function that projects a slice asks about them."""

    def __init__(self, game: Game, audience: Audience) -> None:
        for believed in game.added(BELIEFS):
            game = believed(game)
        # The whole game, with its secrets.
        self.game = game
        # The id of the one player's character, or 0 for all the players.
        self.player = audience.who if isinstance(audience, Player) else 0
        self._projectors = dict(game.added(PROJECTIONS))
        self._known: dict[type, object] = {}
        # Every text that was let through, and whether it was as a sentence.
        self.read: dict[str, bool] = {}
        self.withheld: set[str] = set()

    def known(self, kind: type[S]) -> S:
        """Another slice, as the viewer knows it."""
        if kind not in self._known:
            project = self._projectors.get(kind)
            self._known[kind] = project(self.game[kind], self) if project else kind()
        return cast(S, self._known[kind])

    def state(self) -> State:
        return State({kind: self.known(kind) for kind in self._projectors if self.game.state.holds(kind)})

    def sees(self, *ids: int) -> bool:
        """Whether they know of all these characters. 0, which stands for nobody, is passed over."""
        known = self.known(Roster).by_id
        return all(who in known for who in ids if who)

    def knows_sheet_of(self, who: int) -> bool:
        found = self.known(Roster).by_id.get(who)
        return found is not None and found.kind == "pc"

    def misses_trait(self, who: int, name: str) -> bool:
        """Whether the character has this trait only in secret."""
        found = self.game[Roster].by_id.get(who)
        return bool(name and found and found.trait(name) and not found.as_known.trait(name))

    @cached_property
    def _names(self) -> Names:
        return Names(self.game)

    def may_read(self, text: str) -> bool:
        """Whether the GM's sentence names nothing that is hidden."""
        return self._lets_through(text, prose=True)

    def may_read_label(self, name: str) -> bool:
        """The same for the name of an effect or an item, in which the rules' own words are no secret."""
        return self._lets_through(name, prose=False)

    def _lets_through(self, text: str, *, prose: bool) -> bool:
        if self._names.hidden_in(text, prose=prose) and text not in self.game[StillKnown].texts:
            self.withheld.add(text)
            return False
        self.read[text] = prose or self.read.get(text, False)
        return True


def known_to(game: Game, audience: Audience) -> Game:
    """A game that holds nothing which the audience does not know."""
    return game if audience == "gm" else Game(game.book, Viewer(game, audience).state())


def hidden_as_in(game: Game, present: Game) -> Game:
    """An earlier game, in which whoever has been hidden since was hidden already."""
    roster, names = game[Roster], present[Roster].hidden_names
    if not names or roster is present[Roster]:
        return game
    hidden = {(each.who, each.name) for each in names}
    characters = tuple(
        replace(who, hidden=True) if (who.id, who.known_as or who.name) in hidden else who
        for who in roster.characters
    )
    former = (*names, *roster.hidden_names)
    state = game.state.put(replace(roster, characters=characters, former_names=former))
    return Game(game.book, state.put(present[StillKnown]))


def _known_character(who: Character, viewer: Viewer, obvious: Iterable[str]) -> Character:
    who = who.as_known
    if who.kind != "pc":
        stats = tuple(stat for stat in who.stats if stat[0] in obvious)
        return Character(who.id, who.name, who.kind, stats=stats, away=who.away)
    features = tuple(each for each in who.features if viewer.may_read_label(each.name))
    gear = tuple(each for each in who.gear if viewer.may_read_label(each.name))
    return who if (features, gear) == (who.features, who.gear) else replace(who, features=features, gear=gear)


@projected(rules, Roster)
def _known_roster(roster: Roster, viewer: Viewer) -> Roster:
    obvious = viewer.game.added(OBVIOUS)
    return Roster(
        tuple(_known_character(who, viewer, obvious) for who in roster.characters if not who.hidden)
    )


public(rules, Clock)
public(rules, HouseRules)
