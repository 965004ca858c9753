"""A fight's state taken apart by fighter, so that what befalls one is remembered whoever else is there."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.engagements import Combatant, Engagement, Engagements, is_able
from fudge_rules.core.combat.pairing import is_hindered
from fudge_rules.core.combat.wounding import NEAR_DEATH
from fudge_rules.core.combat.wounds import ILLUSORY, Severity, Track, Tracks, Wound
from fudge_rules.core.conditions import fallen
from fudge_rules.core.effects import Effect, Effects
from fudge_rules.core.sides import Side, side_of
from fudge_rules.core.timers import Timer, Timers
from fudge_rules.core.turn_order import Delay, Fight, task_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.state import Clock, Identified, State

# Each fighter's new effects and timers are numbered apart, so that they are the same in every fight.
_IDS_EACH = 10**9
_TAKEN_APART = (Roster, Tracks, Effects, Timers, Fight, Engagements, Clock)
NEVER = float("inf")

T = TypeVar("T")


class Belongings(NamedTuple):
    """One fighter's part of the state, but for wounds. With no character, it is the part of all others."""

    character: Character | None
    effects: tuple[Effect, ...]
    timers: tuple[Timer, ...]
    stuns: tuple[tuple[int, int], ...]
    # Effects that others bear, and that would end with one of theirs.
    dependants: tuple[int, ...]

    @property
    def next_alarm(self) -> float:
        """The game second of the first timer. One that counts turns is always due."""
        return min((timer.due if timer.counts == "clock" else 0 for timer in self.timers), default=NEVER)


@dataclass(frozen=True, eq=False)
class Shape:
    """The state that a fighter is in. Equal ones are one object, as with the next three classes."""

    belongings: Belongings
    # None for one who is out of the fight.
    side: Side | None
    fallen: bool
    hindered: bool
    # When their turn next does anything: always, with a task under way.
    next_alarm: float


@dataclass(frozen=True, eq=False)
class Wounds:
    marked: tuple[Wound, ...]


@dataclass(frozen=True, eq=False)
class Backdrop:
    """Whatever belongs to no fighter."""

    slices: dict[type, Any]
    order: Fight
    others: Belongings
    next_alarm: float


@dataclass(frozen=True, eq=False)
class Melee:
    engagement: Engagement
    places: tuple[int, ...]
    # A bit for each place.
    mask: int
    # A number for each fighter's orders, which is the same in any engagement.
    manners: tuple[int, ...]


@dataclass(slots=True)
class Position:
    """The lists go by a fighter's place on the board, and `acted` and `begun` have a bit for each place."""

    shapes: list[Shape]
    wounds: list[Wounds]
    melees: tuple[Melee, ...]
    holding: tuple[int, ...]
    acted: int
    begun: int
    turn: int
    delays: tuple[Delay, ...]
    backdrop: Backdrop
    now: int

    def copy(self) -> "Position":
        return replace(self, shapes=self.shapes[:], wounds=self.wounds[:])

    def key(self) -> Hashable:
        """All but the clock."""
        turns = self.acted, self.begun, self.turn, self.delays
        return *self.shapes, *self.wounds, self.melees, self.holding, turns, self.backdrop


class Difference:
    """What a step did to a position, to be done again to another."""

    def __init__(self, old: Position, new: Position) -> None:
        self.shapes, self.wounds = _changed(old.shapes, new.shapes), _changed(old.wounds, new.wounds)
        self.melees = {old.melees[index]: melee for index, melee in _changed(old.melees, new.melees)}
        self._acted, self._begun = old.acted ^ new.acted, old.begun ^ new.begun
        self._others = [
            (name, getattr(new, name))
            for name in ("turn", "delays", "backdrop", "now")
            if getattr(new, name) != getattr(old, name)
        ]
        self._alarm_set = any(
            shape.next_alarm not in (0, NEVER, old.shapes[at].next_alarm) for at, shape in self.shapes
        )

    def is_within(self, places: Container[int]) -> bool:
        """Whether it touches these fighters only, and does not depend on the clock."""
        touched = (place for place, _ in (*self.shapes, *self.wounds))
        return all(place in places for place in touched) and not (self._others or self._alarm_set)

    def apply(self, at: Position) -> None:
        for place, shape in self.shapes:
            at.shapes[place] = shape
        for place, wounds in self.wounds:
            at.wounds[place] = wounds
        at.acted ^= self._acted
        at.begun ^= self._begun
        if self.melees:
            at.melees = tuple(self.melees.get(melee, melee) for melee in at.melees)
        for name, value in self._others:
            setattr(at, name, value)


def _changed(old: Sequence[T], new: Sequence[T]) -> list[tuple[int, T]]:
    return [(index, now) for index, (was, now) in enumerate(zip(old, new, strict=True)) if was is not now]


class Board:
    """Takes the states of one fight apart into positions, and puts them together again."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.fighters = [who for who in game[Roster].characters if game[Fight].holds(who.id)]
        self.places = {who.id: place for place, who in enumerate(self.fighters)}
        self._others = tuple(who for who in game[Roster].characters if who.id not in self.places)
        self.illusions = {who.id for who in self.fighters if ILLUSORY.of(who)}
        self._shapes: dict[Hashable, Shape] = {}
        self._wounds: dict[tuple[Wound, ...], Wounds] = {}
        self._melees: dict[Engagement, Melee] = {}
        self._manners: dict[Combatant, int] = {}
        self._backdrops: dict[Hashable, Backdrop] = {}
        self.start = self.position(game)

    def mask(self, ids: Iterable[int]) -> int:
        return sum(1 << self.places[who] for who in set(ids) if who in self.places)

    def _ids(self, mask: int) -> tuple[int, ...]:
        return tuple(who for who, place in self.places.items() if mask >> place & 1)

    def melee(self, engagement: Engagement) -> Melee:
        if (known := self._melees.get(engagement)) is None:
            places = tuple(self.places[who] for who in engagement.ids)
            manners = tuple(
                self._manners.setdefault(each, len(self._manners)) for each in engagement.everyone
            )
            known = self._melees[engagement] = Melee(engagement, places, self.mask(engagement.ids), manners)
        return known

    def game(self, position: Position, *, numbering: int | None = None) -> Game:
        """`numbering` is the place of the fighter whose effects and timers any new ones will be."""
        backdrop, parts = position.backdrop, [shape.belongings for shape in position.shapes]
        characters = (*(part.character for part in parts if part.character), *self._others)
        parts.append(backdrop.others)
        effects = tuple(effect for part in parts for effect in part.effects)
        timers = tuple(timer for part in parts for timer in part.timers)
        first_id = _IDS_EACH * (1 + (len(self.fighters) if numbering is None else numbering))
        tracks = zip(self.places, position.wounds, strict=True)
        fight = Fight(
            backdrop.order.order,
            backdrop.order.round,
            position.turn,
            had_turn=self._ids(position.begun),
            acted=self._ids(position.acted),
            stuns=tuple(stun for part in parts for stun in part.stuns),
            delays=position.delays,
        )
        made = (
            replace(self._game[Roster], characters=characters),
            Tracks(tuple(Track(who, wounds.marked) for who, wounds in tracks if wounds.marked)),
            Effects(effects, _last_id(effects, first_id)),
            Timers(timers, _last_id(timers, first_id)),
            Engagements(tuple(melee.engagement for melee in position.melees), position.holding),
            Clock(position.now),
            fight,
        )
        return Game(self._game.book, State(backdrop.slices | {type(each): each for each in made}))

    def position(self, game: Game, was: Position | None = None) -> Position:
        """`was` is the position that the game came from, which saves looking at those who are unchanged."""
        *parts, others = self._belongings(game)
        tracks = {track.id: track.wounds for track in game[Tracks].tracks}
        shapes, wounds = [], []
        for place, (who, part) in enumerate(zip(self.places, parts, strict=True)):
            marked = tracks.get(who, ())
            same = was and was.wounds[place].marked is marked
            wounds.append(was.wounds[place] if was and same else self._wounds_of(place, marked))
            unchanged = was and same and was.shapes[place].belongings == part
            shapes.append(was.shapes[place] if was and unchanged else self._shape(game, part))
        fight = game[Fight]
        return Position(
            shapes,
            wounds,
            tuple(map(self.melee, game[Engagements].made)),
            game[Engagements].holding,
            acted=self.mask(fight.acted),
            begun=self.mask(fight.had_turn),
            turn=fight.turn,
            delays=fight.delays,
            backdrop=self._backdrop(game, others),
            now=game.now,
        )

    def _belongings(self, game: Game) -> list[Belongings]:
        """Nobody rests in a fight, and one who is Near Death is out of it with or without their last hour."""
        active, places, others = game[Effects].active, self.places, len(self.places)
        dropped = {effect.id for effect in active if effect.cause == NEAR_DEATH}
        bearers = {effect.id: effect.bearer for effect in active}
        effects, timers, stuns, dependants = (defaultdict[int, list[Any]](list) for _ in range(4))
        for effect in active:
            if effect.id not in dropped:
                effects[places.get(effect.bearer, others)].append(effect)
            if (bearer := bearers.get(effect.parent, effect.bearer)) != effect.bearer:
                dependants[places.get(bearer, others)].append(effect.id)
        for timer in game[Timers].pending:
            if timer.counts != "rest" and timer.effect not in dropped:
                timers[places.get(timer.who, others)].append(timer)
        for stun in game[Fight].stuns:
            stuns[places.get(stun[0], others)].append(stun)
        return [
            Belongings(who, tuple(effects[at]), tuple(timers[at]), tuple(stuns[at]), tuple(dependants[at]))
            for at, who in enumerate((*map(game[Roster].by_id.get, places), None))
        ]

    def _wounds_of(self, place: int, wounds: Sequence[Wound]) -> Wounds:
        """Only the boxes matter to a fight, unless an illusion dealt one, and it may be taken back.

        Whether a wound is bashing can matter only to a gift or fault, as it does to a werewolf.
        """
        if not any(wound.source in self.illusions for wound in wounds):
            minds = bool(self.fighters[place].features)
            boxes = sorted((wound.box, minds and wound.bashing) for wound in wounds)
            if boxes and boxes[-1][0] >= Severity.INCAPACITATED and not (self.illusions or minds):
                boxes = boxes[-1:]
            wounds = [Wound(box, box, bashing=bashing) for box, bashing in boxes]
        return self._wounds.setdefault(tuple(wounds), Wounds(tuple(wounds)))

    def _shape(self, game: Game, part: Belongings) -> Shape:
        who = part.character
        able = who and game[Fight].holds(who.id) and is_able(game, who)
        side = side_of(game, who) if who and able else None
        down = not able and (not who or fallen(game, who) is not None)
        alarm = 0 if who and task_of(game, who) else part.next_alarm
        facts = part, side, down, bool(who and able and is_hindered(game, who)), alarm
        return self._shapes.setdefault(facts, Shape(*facts))

    def _backdrop(self, game: Game, others: Belongings) -> Backdrop:
        slices, order = game.state.without(_TAKEN_APART), game[Fight].order
        key = frozenset(slices.values()), order, others
        if (known := self._backdrops.get(key)) is None:
            known = Backdrop(slices, Fight(order, self._game[Fight].round), others, others.next_alarm)
        return self._backdrops.setdefault(key, known)


def _last_id(records: Iterable[Identified], first: int) -> int:
    return max((each.id for each in records if first <= each.id < first + _IDS_EACH), default=first)
