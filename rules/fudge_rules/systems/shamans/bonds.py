"""Where each spirit is, and what binds it: services, debts, taboos and its host."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from fudge_rules.core.characters import Character, CharacterLeaving, Roster
from fudge_rules.core.naming import Someone
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record
from fudge_rules.engine.wording import Audience

rules = Rules("shamans")

SHAMAN = Arg("shaman", Someone("SHAMAN"))
SPIRIT = Arg("spirit", Someone("SPIRIT", "a spirit", lambda game, who: who.kind == "spirit"))


@dataclass(frozen=True)
class Services:
    # The shaman who is owed them; 0 if the GM has named nobody.
    id: int
    count: int


@dataclass(frozen=True)
class Taboo:
    text: str
    broken: bool = False


@dataclass(frozen=True)
class Bond:
    physical: bool = False
    # It came of its own will, and stays until it is banished.
    loose: bool = False
    summoner: int = 0
    # It goes back after one service.
    for_task: bool = False
    services: tuple[Services, ...] = ()
    # What the spirit is owed in return.
    debts: tuple[str, ...] = ()
    taboos: tuple[Taboo, ...] = ()
    penance: str = ""
    host: int = 0
    orders: int = 0
    # The shaman whose helper it is.
    helps: int = 0
    familiar_to: tuple[int, ...] = ()
    # One for each failure to possess that character.
    repelled_by: tuple[int, ...] = ()

    @property
    def owed(self) -> int:
        return sum(services.count for services in self.services)

    def owing(self, master: int, more: int) -> "Bond":
        """The master who was last dealt with comes last."""
        old = find_record(self.services, master)
        count = (old.count if old else 0) + more
        kept = without_record(self.services, master)
        return replace(self, services=(*kept, Services(master, count)) if count > 0 else kept)

    def knowing(self, shaman: Character) -> "Bond":
        return replace(self, familiar_to=tuple(dict.fromkeys((*self.familiar_to, shaman.id))))


@dataclass(frozen=True)
class Bound:
    id: int
    bond: Bond
    # What the players take it to be, where a secret has made that differ.
    known: Bond | None = None


@rules.slice("spirits")
@dataclass(frozen=True)
class Bonds:
    spirits: tuple[Bound, ...] = ()


@rules.event("spirit-bound")
@dataclass(frozen=True)
class SpiritBound(Event):
    bound: Bound

    def evolve(self, state: State) -> State:
        spirits, bound = state[Bonds].spirits, self.bound
        idle = bound == Bound(bound.id, Bond())
        return state.put(Bonds(without_record(spirits, bound.id) if idle else with_record(spirits, bound)))


def bond_of(game: Game, spirit: Character, audience: Audience = "gm") -> Bond:
    bound = find_record(game[Bonds].spirits, spirit.id)
    if bound is None:
        return Bond()
    return bound.known if audience == "players" and bound.known else bound.bond


def rebind(play: Play, spirit: Character, change: Callable[[Bond], Bond]) -> Bond:
    """A secret change leaves what the players know as it was."""
    was, was_known = bond_of(play, spirit), bond_of(play, spirit, "players")
    bond, known = change(was), was_known if play.secret else change(was_known)
    if (bond, known) != (was, was_known):
        play.emit(SpiritBound(Bound(spirit.id, bond, known if known != bond else None)))
    return bond


def spirits_where(game: Game, holds: Callable[[Bond], bool], audience: Audience = "gm") -> list[Character]:
    spirits = (game[Roster].by_id[bound.id] for bound in game[Bonds].spirits)
    return [s for s in spirits if (audience == "gm" or not s.hidden) and holds(bond_of(game, s, audience))]


def _without(bond: Bond, gone: int) -> Bond:
    return replace(
        bond,
        summoner=bond.summoner * (bond.summoner != gone),
        services=without_record(bond.services, gone),
        host=bond.host * (bond.host != gone),
        orders=bond.orders * (bond.host != gone),
        helps=bond.helps * (bond.helps != gone),
        familiar_to=tuple(who for who in bond.familiar_to if who != gone),
        repelled_by=tuple(who for who in bond.repelled_by if who != gone),
    )


@rules.on(CharacterLeaving)
def _unbind(play: Play, event: CharacterLeaving) -> None:
    for bound in play[Bonds].spirits:
        bond = Bond() if bound.id == event.who else _without(bound.bond, event.who)
        known = bond if bound.id == event.who else _without(bound.known or bound.bond, event.who)
        if (changed := Bound(bound.id, bond, known if known != bond else None)) != bound:
            play.emit(SpiritBound(changed))
