"""Where each spirit is, and what binds it: services, debts, taboos and its host."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, reduce

from fudge_rules.core.characters import TOTEM, Character, CharacterLeaving, Roster, Stat, character
from fudge_rules.core.combat.fights import take_out
from fudge_rules.core.conditions import DEAD, check_opponent, fallen
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.naming import Someone
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record
from fudge_rules.engine.words import typable
from fudge_rules.systems.shamans.terms import ASTRAL_PROJECTION, OF_SHAMANS

rules = Rules("shamans")

SHAMAN = Arg("shaman", Someone("SHAMAN"))
SPIRIT = Arg("spirit", Someone("SPIRIT", "a spirit", lambda game, who: who.kind == "spirit"))

CLASS = Stat("spirit-class", "")
KIN = Stat("spirit-kin", "")
_WARNED = Stat("warned-no-shaman", 0)


@record
class Services:
    # The shaman who is owed them; 0 if the GM has named nobody.
    id: int
    count: int


@record
class Taboo:
    text: str
    broken: bool = False


@record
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

    @property
    def master(self) -> int:
        return self.services[-1].id if self.services else 0

    def owing(self, master: int, more: int) -> "Bond":
        """The master who was last dealt with comes last."""
        old = find_record(self.services, master)
        count = (old.count if old else 0) + more
        kept = without_record(self.services, master)
        return replace(self, services=(*kept, Services(master, count)) if count > 0 else kept)

    def knowing(self, shaman: Character) -> "Bond":
        return replace(self, familiar_to=tuple(dict.fromkeys((*self.familiar_to, shaman.id))))

    def unhosted(self) -> "Bond":
        return replace(self, host=0, orders=0)

    def without(self, gone: int) -> "Bond":
        """With nothing left that names this character."""
        return replace(
            self.unhosted() if self.host == gone else self,
            summoner=0 if self.summoner == gone else self.summoner,
            services=without_record(self.services, gone),
            helps=0 if self.helps == gone else self.helps,
            familiar_to=tuple(who for who in self.familiar_to if who != gone),
            repelled_by=tuple(who for who in self.repelled_by if who != gone),
        )


@record
class Bound:
    id: int
    bond: Bond
    # What the players take it to be, where a secret has made that differ.
    known: Bond | None = None


@rules.slice("spirits")
@record
class Bonds:
    spirits: tuple[Bound, ...] = ()

    @cached_property
    def hosts(self) -> set[int]:
        """Whoever is possessed. Every row of the panes asks."""
        return {each.bond.host for each in self.spirits}


@projected(rules, Bonds)
def _known_bonds(bonds: Bonds, viewer: Viewer) -> Bonds:
    unseen = [who for who in viewer.game[Roster].by_id if not viewer.sees(who)]

    def known(bound: Bound) -> Bound:
        bond = reduce(Bond.without, unseen, bound.known or bound.bond)
        told = replace(
            bond,
            debts=tuple(filter(viewer.may_read, bond.debts)),
            taboos=tuple(taboo for taboo in bond.taboos if viewer.may_read(taboo.text)),
            penance=bond.penance if viewer.may_read(bond.penance) else "",
        )
        return Bound(bound.id, told)

    return Bonds(tuple(known(bound) for bound in bonds.spirits if viewer.sees(bound.id)))


@rules.event("spirit-bound")
@record
class SpiritBound(Event):
    bound: Bound

    def evolve(self, state: State) -> State:
        spirits, bound = state[Bonds].spirits, self.bound
        idle = bound == Bound(bound.id, Bond())
        return state.put(Bonds(without_record(spirits, bound.id) if idle else with_record(spirits, bound)))


def _bond_in(bonds: Bonds, spirit: int) -> Bond:
    bound = find_record(bonds.spirits, spirit)
    return bound.bond if bound else Bond()


def _is_host_in(bonds: Bonds, who: int) -> bool:
    return who in bonds.hosts


def bond_of(game: Game, spirit: Character) -> Bond:
    return game.about(spirit.id, Bonds, _bond_in)


def known_bond(game: Game, spirit: Character) -> Bond:
    """What the players take it to be."""
    bound = find_record(game[Bonds].spirits, spirit.id)
    return bound.known or bound.bond if bound else Bond()


def _record(play: Play, spirit: int, bond: Bond, known: Bond) -> None:
    bound = Bound(spirit, bond, None if known == bond else known)
    if bound != (find_record(play[Bonds].spirits, spirit) or Bound(spirit, Bond())):
        play.emit(SpiritBound(bound))


def _plain_to_see(game: Game, known: Bond, bond: Bond) -> Bond:
    """They see which world a spirit is in, whom it has left, and which of them it helps."""
    helps_them = not bond.helps or character(game, bond.helps).kind == "pc"
    known = known if bond.host == known.host else known.unhosted()
    return replace(known, physical=bond.physical, helps=bond.helps if helps_them else known.helps)


def _texts(bond: Bond) -> set[str]:
    return {*bond.debts, *(each.text for each in bond.taboos), bond.penance} - {""}


def change_bond(play: Play, spirit: Character, change: Callable[[Bond], Bond]) -> Bond:
    """A secret change leaves what the players know as it was, as does a deal with someone hidden."""
    was, known = bond_of(play, spirit), known_bond(play, spirit)
    parties = (spirit, *(each for each in play.command.args.values() if isinstance(each, Character)))
    unseen = any(each.hidden for each in parties)
    told = _plain_to_see(play, known, change(known)) if unseen else change(known)
    texts = _texts(told) - _texts(known)
    secret = play.secret or any(HeldInSecret(play).named_in_a_record(text, [spirit.id]) for text in texts)
    _record(play, spirit.id, bond := change(was), known if secret else told)
    if was.physical and not bond.physical and not DEAD.on(play, spirit):
        take_out(play, spirit.id)
    return bond


def spirits_where(game: Game, holds: Callable[[Bond], bool]) -> list[Character]:
    return [game[Roster].by_id[each.id] for each in game[Bonds].spirits if holds(each.bond)]


def possessors(game: Game, host: Character) -> list[Character]:
    if not game.about(host.id, Bonds, _is_host_in):
        return []
    return spirits_where(game, lambda bond: bond.host == host.id)


def helpers(game: Game, shaman: Character) -> list[Character]:
    return spirits_where(game, lambda bond: bond.helps == shaman.id)


def able_helpers(game: Game, shaman: Character) -> list[Character]:
    return [helper for helper in helpers(game, shaman) if not (helper.away or fallen(game, helper))]


def possession_is_secret(game: Game, spirit: Character) -> bool:
    """Whether the players are ignorant of whom it possesses."""
    return known_bond(game, spirit).host != bond_of(game, spirit).host


def is_secret_helper(game: Game, spirit: Character) -> bool:
    return spirit.hidden or known_bond(game, spirit).helps != bond_of(game, spirit).helps


def is_disease(spirit: Character) -> bool:
    return CLASS.of(spirit) == "disease"


def check_dealing(play: Play, shaman: Character, spirit: Character, verb: str) -> None:
    if shaman.id == spirit.id:
        raise NotAllowed(f"{spirit} cannot {verb} itself. Name the shaman first.")
    check_opponent(play, spirit)
    warn_if_no_shaman(play, shaman)


def is_shaman(game: Game, who: Character) -> bool:
    on_sheet = TOTEM.of(who) or any(who.has(term.name) or who.trait(term.name) for term in OF_SHAMANS)
    return bool(on_sheet or helpers(game, who))


def warn_if_no_shaman(play: Play, who: Character) -> None:
    if not (is_shaman(play, who) or who.kind == "spirit" or _WARNED.of(who)):
        add = f"“set {typable(who.name)}: power {ASTRAL_PROJECTION}” makes one"
        play.say(f"Nothing on {who}’s sheet is a shaman’s. {add}", "warn")
        _WARNED.set(play, who, 1)


@rules.on(CharacterLeaving)
def _when_removed(play: Play, event: CharacterLeaving) -> None:
    _record(play, event.who, Bond(), Bond())
    for bound in play[Bonds].spirits:
        known = bound.known or bound.bond
        _record(play, bound.id, bound.bond.without(event.who), known.without(event.who))
