"""Who fights whom, as state."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Literal

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.conditions import conditions_of
from fudge_rules.core.levels import POOR
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.sides import Side, side_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import hash_once, record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Event, Remark, State

rules = Rules("fight")

# Why a striker cannot reach a target with a trait, as a sentence. Empty if nothing is in the way.
OUT_OF_REACH: Hook[Callable[[Game, Character, str, Character], str]] = Hook()
# Whether a striker's blows, though they land, can do a target no harm.
HARMLESS: Hook[Callable[[Game, Character, Character], bool]] = Hook()

AllOut = Literal["", "attack", "defence"]


@record
class Combatant:
    """One fighter of an engagement, and how they fight."""

    id: int
    # The side that they were on when it was made.
    side: Side
    # Empty for their usual one.
    trait: str = ""
    bonus: int = 0
    stance: int = 0
    all_out: AllOut = ""
    stun: bool = False
    pull: Severity | None = None
    # The GM's word on their wounds, in place of what the weapon would make them.
    bashing: bool = False
    lethal: bool = False
    # Which of several beaten foes they hit.
    hit: int = 0
    # They make no roll.
    unaware: bool = False
    # The players do not know of it, until it is fought openly.
    secret: bool = False
    # Their orders were given in secret, so a round plays the exchange in secret.
    secret_orders: bool = False
    # An `engage` named them first, which goes before their tactics.
    ordered: bool = False
    # They wound nobody in this exchange. It is worked out each time, and never stored.
    defends: bool = False
    # They keep their action for something other than this exchange. It is never stored.
    reserved: bool = False

    __hash__ = hash_once

    @property
    def attacks_all_out(self) -> bool:
        """One who cannot strike neither gains by it nor pays for it."""
        return self.all_out == "attack" and not self.defends

    @classmethod
    def of(cls, game: Game, who: Character) -> "Combatant":
        return cls(who.id, side_of(game, who))


@record
class Engagement:
    """One fighter against one or several. With `oneway` it is a shot, which ties down nobody."""

    fighter: Combatant
    foes: tuple[Combatant, ...]
    oneway: bool = False
    minimum: int = POOR
    # As `min=` gave them. For a shot they overrule distance and cover.
    minimums: tuple[int, ...] = ()
    # The target of a shot shoots back at once, and neither dodges. It is never stored.
    both: bool = False

    __hash__ = hash_once

    @cached_property
    def everyone(self) -> tuple[Combatant, ...]:
        return (self.fighter, *self.foes)

    @cached_property
    def ids(self) -> tuple[int, ...]:
        return tuple(each.id for each in self.everyone)

    @cached_property
    def has_one_off_orders(self) -> bool:
        """Whether playing it uses something up: a trait that was named, surprise, or secrecy."""
        return any(each.trait or each.unaware or each.secret for each in self.everyone)

    def opponents(self, who: int) -> tuple[Combatant, ...]:
        return self.foes if who == self.fighter.id else (self.fighter,)

    def changed(self, change: Callable[[Combatant], Combatant]) -> "Engagement":
        return replace(self, fighter=change(self.fighter), foes=tuple(map(change, self.foes)))

    def keeping(self, keep: Callable[[Combatant], bool]) -> "Engagement | None":
        """None if that leaves one side empty."""
        foes = tuple(filter(keep, self.foes))
        if not (foes and keep(self.fighter)):
            return None
        return (self if len(foes) == len(self.foes) else replace(self, foes=foes)).party_first()

    def party_first(self) -> "Engagement":
        if self.oneway or len(self.foes) > 1 or self.fighter.side == "party" or self.foes[0].side != "party":
            return self
        return replace(self, fighter=self.foes[0], foes=(self.fighter,))


@rules.slice("engagements")
@record
class Engagements:
    # In the order made.
    made: tuple[Engagement, ...] = ()
    holding: tuple[int, ...] = ()

    __hash__ = hash_once

    @cached_property
    def melees(self) -> dict[int, Engagement]:
        """Each fighter's, by id."""
        return {who: each for each in self.made if not each.oneway for who in each.ids}

    @cached_property
    def shots(self) -> dict[int, Engagement]:
        return {each.fighter.id: each for each in self.made if each.oneway}

    @cached_property
    def with_orders(self) -> frozenset[int]:
        """Those who have an opponent, a shot or a `hold`."""
        return frozenset((*self.melees, *self.shots, *self.holding))

    @cached_property
    def ordered(self) -> frozenset[int]:
        """Those whom the GM has told to hold, or whom to fight."""
        told = (one.id for each in self.made for one in each.everyone if one.ordered)
        return frozenset((*told, *self.holding))


@projected(rules, Engagements)
def _known_engagements(engagements: Engagements, viewer: Viewer) -> Engagements:
    """The players see who is engaged, and nothing of how they mean to fight."""
    seen = (each.keeping(lambda one: viewer.sees(one.id) and not one.secret) for each in engagements.made)
    bare = (each.changed(lambda one: Combatant(one.id, one.side)) for each in seen if each)
    return Engagements(tuple(Engagement(each.fighter, each.foes, each.oneway) for each in bare))


@rules.event("attacked")
@record
class Attacked(Remark):
    attacker: int
    foes: tuple[int, ...]


@rules.event("engagements-set")
@record
class EngagementsSet(Event):
    engagements: Engagements

    def evolve(self, state: State) -> State:
        return state.put(self.engagements)


class Lineup:
    """A working copy of the engagements. A fighter is in at most one melee, and has at most one shot."""

    def __init__(self, engagements: Engagements) -> None:
        self.holding = list(engagements.holding)
        self._made: dict[int, Engagement] = {}
        self._keys = count()
        self._melees: dict[int, int] = {}
        self._shots: dict[int, int] = {}
        self._packs: set[int] = set()
        for engagement in engagements.made:
            self._put(engagement)

    def frozen(self) -> Engagements:
        return Engagements(tuple(self._made[key] for key in sorted(self._made)), tuple(self.holding))

    def melee(self, who: int) -> Engagement | None:
        return self._made[self._melees[who]] if who in self._melees else None

    def shot(self, who: int) -> Engagement | None:
        return self._made[self._shots[who]] if who in self._shots else None

    def has_orders(self, who: int) -> bool:
        return who in self._melees or who in self._shots or who in self.holding

    def opponents(self, who: int) -> tuple[Combatant, ...]:
        melee = self.melee(who)
        return melee.opponents(who) if melee else ()

    def outnumbered(self) -> list[Combatant]:
        return [self._made[key].fighter for key in self._packs]

    def orders(self, who: int) -> Combatant | None:
        """How the fighter stands in their melee, or else in their shot."""
        engagement = self.melee(who) or self.shot(who)
        return next(each for each in engagement.everyone if each.id == who) if engagement else None

    def withdraw(self, who: int) -> None:
        """Take the fighter out of their melee, shot and hold."""
        self._leave_melee(who)
        if who in self._shots:
            self._take(self._shots[who])
        if who in self.holding:
            self.holding.remove(who)

    def engage(self, new: Engagement, *, by: Iterable[int]) -> None:
        """Those who began it give up their other orders. One against one joins the target's engagement."""
        fighter, target = new.fighter, new.foes[0]
        if new.oneway:
            key = self._shots.get(fighter.id)
        elif len(new.foes) == 1 and self._stands_alone(target.id, besides=fighter.id):
            key, others = self._melees[target.id], self.opponents(target.id)
            foes = tuple(fighter if each.id == fighter.id else each for each in others)
            new = replace(self._made[key], fighter=target, foes=foes if fighter in foes else (*foes, fighter))
        else:
            goes_on = any(each.id in new.ids for each in self.opponents(fighter.id))
            key = self._melees[fighter.id] if goes_on else None
        if key is not None:
            self._take(key)
        for who in by:
            self.withdraw(who)
        if not new.oneway:
            for who in new.ids:
                self._leave_melee(who)
            self.holding = [who for who in self.holding if who not in new.ids]
        self._put(new.party_first(), key)

    def change(self, who: int, change: Callable[[Combatant], Combatant], *, shot: bool) -> None:
        """Change the combatants of this fighter's shot, or of their melee."""
        key = (self._shots if shot else self._melees).get(who)
        if key is not None:
            self._made[key] = self._made[key].changed(change)

    def _stands_alone(self, who: int, besides: int) -> bool:
        """Whether they are in a melee with someone else, and not as one of several."""
        melee = self.melee(who)
        if melee is None or (melee.fighter.id != who and len(melee.foes) > 1):
            return False
        return any(each.id != besides for each in melee.opponents(who))

    def _leave_melee(self, who: int) -> None:
        if who in self._melees:
            key = self._melees[who]
            if rest := self._take(key).keeping(lambda each: each.id != who):
                self._put(rest, key)

    def _take(self, key: int) -> Engagement:
        engagement = self._made.pop(key)
        self._packs.discard(key)
        if engagement.oneway:
            del self._shots[engagement.fighter.id]
        else:
            for who in engagement.ids:
                del self._melees[who]
        return engagement

    def _put(self, engagement: Engagement, key: int | None = None) -> None:
        key = next(self._keys) if key is None else key
        self._made[key] = engagement
        if engagement.oneway:
            self._shots[engagement.fighter.id] = key
        else:
            self._melees.update(dict.fromkeys(engagement.ids, key))
            if engagement.foes[1:]:
                self._packs.add(key)


def set_engagements(play: Play, engagements: Engagements) -> None:
    if engagements != play[Engagements]:
        play.emit(EngagementsSet(engagements))


def is_able(game: Game, who: Character) -> bool:
    """Not out of the fight. One who is only stunned or busy still is able."""
    return not any(each.helpless or each.defenceless for each in conditions_of(game, who))


def is_harmless(game: Game, striker: Character, target: Character) -> bool:
    return any(holds(game, striker, target) for holds in game.added(HARMLESS))
