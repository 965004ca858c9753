"""A fight's state taken apart by fighter, so that what befalls one is remembered whoever else is there."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, NamedTuple

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.status import Status
from fudge_rules.core.combat.wounding import NEAR_DEATH
from fudge_rules.core.combat.wounds import Track, Tracks, Wound
from fudge_rules.core.effects import Effect, Effects
from fudge_rules.core.timers import Timer, Timers
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.state import Clock, State

TAKEN_APART = frozenset((Roster, Tracks, Effects, Timers, Fight, Clock))
FIGHT_FIELDS = ("order", "round", "turn", "delays", "plans")
_BOX = attrgetter("box", "secret", "bashing")
_BESIDES_SHEETS = attrgetter(*(each.name for each in fields(Roster) if each.name != "characters"))
NEVER = float("inf")
# New effects and timers are numbered apart for each step, so that they are the same in every fight.
IDS_EACH = 10**9


@dataclass(frozen=True, eq=False, slots=True)
class StatOf:
    """The key of one stat of one character. `stat_of` makes each once, so that it is quick to find."""

    who: int
    key: str


_STATS: dict[tuple[int, str], StatOf] = {}


def stat_of(who: int, key: str) -> StatOf:
    # Unlike `functools.cache`, this never gives two threads different objects.
    return _STATS.get((who, key)) or _STATS.setdefault((who, key), StatOf(who, key))


class Belongings(NamedTuple):
    """One character's part of the state, but for wounds and stats."""

    character: Character | None
    in_fight: bool = False
    has_left: bool = False
    effects: tuple[Effect, ...] = ()
    timers: tuple[Timer, ...] = ()
    stuns: tuple[tuple[int, int], ...] = ()
    # Effects that others bear, and that would end with one of theirs.
    dependants: tuple[int, ...] = ()

    def plus(self, added: "Belongings") -> "Belongings":
        return self._replace(**{name: getattr(self, name) + getattr(added, name) for name in _ADDED_TO})

    def added_to(self, old: "Belongings") -> "Belongings | None":
        """None if anything was changed or taken away."""
        if self == old:
            return NOTHING
        added = NOTHING._replace(
            **{name: getattr(self, name)[len(getattr(old, name)) :] for name in _ADDED_TO}
        )
        return added if old.plus(added) == self else None


NOTHING = Belongings(None)
_ADDED_TO = ("effects", "timers", "dependants")


@dataclass(frozen=True, eq=False)
class FighterState:
    """Equal ones are one object, as with every other part of a position."""

    belongings: Belongings
    # The game second of the first timer that goes by the clock.
    next_alarm: float
    after: dict["FighterState", "FighterState"] = field(default_factory=dict)


class Wounds:
    """One fighter's wounds."""

    __slots__ = ("after", "alike", "marked")

    def __init__(self, marked: tuple[Wound, ...]) -> None:
        self.marked = marked
        # The one that stands for all that mark the same boxes. A view of wounds sees no more than that.
        self.alike = self
        self.after: dict[Wounds, Wounds] = {}

    def seen_by(self, view: Callable[[Any], Hashable], *since: Wound) -> Hashable:
        return view(self.marked + since)


@dataclass(frozen=True, eq=False, slots=True)
class View:
    """The key of as much of one part as some rule reads."""

    key: Hashable
    of: Callable[[Any], int]


class _Views(list[View]):
    """All that have been taken of the parts with one key."""

    def __init__(self) -> None:
        self._taken: dict[int, dict[Hashable, int]] = defaultdict(dict)

    def of(self, part: object) -> dict[Hashable, int]:
        taken = self._taken[id(part)]
        if len(taken) < len(self):
            taken.update([(view, view.of(part)) for view in self[len(taken) :]])
        return taken


class Position(dict[Hashable, Any]):
    """Each part of the state by its key.

    A character's id gives their `FighterState`, and minus that their `Wounds`. Id 0 has the timers that are
    nobody's. A slice's class gives that slice, and a word gives that field of the fight or the clock.
    A `StatOf` gives a stat's stored value, or None. A `View` gives a number that is the same wherever the
    view is. `put` keeps those up to date.
    """

    def __init__(self, board: "Board", parts: dict[Hashable, Any]) -> None:
        super().__init__(parts)
        self._board = board
        # A bit for each id.
        self.acted = self.begun = 0
        # Of those in the fight, in the table's order.
        self.statuses: dict[int, Status] = {}
        # Engagements that are known to stand, while nobody falls, moves, hides or changes sides.
        self.unbroken: object = None

    def __missing__(self, key: Hashable) -> Any:
        found = self[key] = key.of(self[key.key]) if type(key) is View else self._board.at_rest(key)
        return found

    def put(self, key: Hashable, part: object) -> None:
        self[key] = part
        if views := self._board.views_of.get(key):
            self.update(views.of(part.alike if type(part) is Wounds else part))

    def differences(self) -> dict[Hashable, Any]:
        """The parts that are not as they were when the forecast began."""
        start = self._board.start
        parts = [(key, value) for key, value in self.items() if type(key) is not View]
        return {key: value for key, value in parts if value != start[key]}

    def clone(self) -> "Position":
        other = Position(self._board, self)
        other.acted, other.begun, other.statuses = self.acted, self.begun, self.statuses.copy()
        return other


@dataclass(slots=True)
class Change:
    """What a step did to a position, to be done again to another."""

    parts: dict[Hashable, Any]
    # By key. They go after the wounds, effects and timers that the fighter has, whatever those are.
    added: list[tuple[int, Wounds | FighterState]]
    # The bits that it flips.
    acted: int
    begun: int
    # Whose own parts it changes, and which whole slices.
    touched: Sequence[int]
    slices: frozenset[Hashable]


def _mask(ids: Iterable[int]) -> int:
    return sum(1 << who for who in set(ids))


class Board:
    """Takes the states of one fight apart into positions, and puts them together again."""

    def __init__(self, game: Game, horizon: int) -> None:
        """A timer that is due after the game second `horizon` is left out."""
        self._game, self._horizon = game, horizon
        # Of all the positions met so far.
        self.first_alarm = NEVER
        self._states: dict[Belongings, FighterState] = {}
        self._wounds: dict[tuple[int, ...], Wounds] = {}
        self._by_boxes: dict[Hashable, Wounds] = {}
        self._shared: dict[Hashable, Any] = {}
        self._keys: dict[Hashable, Hashable] = {}
        self.views_of: dict[Hashable, _Views] = defaultdict(_Views)
        # The slices that are not taken apart.
        self._kinds = set(game.state.without(TAKEN_APART))
        self._characters: dict[Hashable, Character] = {}
        # By the id of each of those.
        self._without_stats: dict[int, Character] = {}
        self._rosters: dict[Hashable, tuple[Roster, Roster]] = {}
        # For each character, the stats that they have in any position.
        self._stats: dict[int, list[StatOf]] = defaultdict(list)
        for each in game[Roster].characters:
            self._stats[each.id] = [stat_of(each.id, key) for key, _ in each.stats]
        everyone = [0, *game[Roster].by_id]
        self._at_rest: dict[Hashable, Any] = {
            **{who: self._state(part) for who, part in self._belongings(game, everyone).items()},
            **{-who: self.wounds(game[Tracks].of(who)) for who in everyone[1:]},
            **{stat_of(who.id, key): value for who in game[Roster].characters for key, value in who.stats},
        }
        # Those whose state can differ from one position to another. A step may add to them.
        self.in_play = [who for who in everyone if self._takes_part(self._at_rest[who].belongings)]
        self._set_others_aside()
        keys = (key for who in self.in_play for key in {who, -who})
        self.start = Position(self, self._common(game))
        self.start.update((key, self._at_rest[key]) for key in keys)
        self.start.acted, self.start.begun = _mask(game[Fight].acted), _mask(game[Fight].had_turn)
        # Those that fights begin from. They hold every key that is read, or each fight would seek it anew.
        self.starts = [self.start]

    @staticmethod
    def _takes_part(part: Belongings) -> bool:
        return part.in_fight or part.has_left or bool(part.timers) or part.character is None

    def _set_others_aside(self) -> None:
        in_play = set(self.in_play)
        others = [who for who in self._game[Roster].by_id if who not in in_play]
        self._others = {who: self._game[Roster].by_id[who] for who in others}
        self._others_effects = tuple(e for who in others for e in self._at_rest[who].belongings.effects)
        self._others_tracks = tuple(t for t in self._game[Tracks].tracks if t.id not in in_play)

    def at_rest(self, key: Hashable) -> Any:
        """A part that a position lacks, because no step has changed it."""
        if key not in self._at_rest:
            if isinstance(key, int):
                self._at_rest[key] = self._state(NOTHING) if key >= 0 else self.wounds(())
            elif isinstance(key, StatOf):
                self._at_rest[key] = None
            else:
                assert isinstance(key, type)
                self._at_rest[key] = self.shared(self._game[key])
        return self._at_rest[key]

    def shared(self, value: Any) -> Any:
        """The one object that stands for all that equal this."""
        return self._shared.setdefault(value, value)

    def key_of(self, key: Hashable, view: Callable[..., Hashable] | None, args: tuple[Any, ...]) -> Hashable:
        """The key of this view of a part, or with None of all of it."""
        if (found := self._keys.get((key, view, args))) is None:
            found = key
            if view:
                found = View(key, lambda part: id(self.shared(view(part, *args))))
                self.views_of[key].append(found)
            self._keys[key, view, args] = found
            for start in self.starts:
                start[found] = start[found]
        return found

    def wounds(self, marked: tuple[Wound, ...]) -> Wounds:
        return self._of_shared_wounds(tuple(map(self.shared, marked)))

    def _of_shared_wounds(self, marked: tuple[Wound, ...]) -> Wounds:
        if (found := self._wounds.get(key := tuple(map(id, marked)))) is None:
            found = self._wounds[key] = Wounds(marked)
            found.alike = self._by_boxes.setdefault(tuple(sorted(map(_BOX, marked))), found)
        return found

    def _state(self, part: Belongings) -> FighterState:
        if (found := self._states.get(part)) is None:
            alarm = min((timer.due for timer in part.timers if timer.counts == "clock"), default=NEVER)
            found = self._states[part] = FighterState(part, alarm)
            self.first_alarm = min(self.first_alarm, alarm)
        return found

    def _common(self, game: Game) -> dict[Hashable, Any]:
        fight, roster = game[Fight], game[Roster]
        return {
            **{kind: self.shared(value) for kind, value in game.state.without(TAKEN_APART).items()},
            **{name: self.shared(getattr(fight, name)) for name in FIGHT_FIELDS},
            "roster": replace(roster, characters=()),
            "now": game.now,
        }

    def game(self, at: Position, numbering: int = 0) -> Game:
        """New effects and timers will have ids above `numbering`."""
        parts = [at[who].belongings for who in self.in_play]
        characters = [self._with_stats(part.character, at) for part in parts if part.character]
        if self._others:
            characters = sorted((*characters, *self._others.values()), key=lambda who: who.id)
        effects = (*[effect for part in parts for effect in part.effects], *self._others_effects)
        timers = tuple([timer for part in parts for timer in part.timers])
        tracks = [Track(who, marked) for who in self.in_play if who and (marked := at[-who].marked)]
        fight = Fight(
            **{name: at[name] for name in FIGHT_FIELDS},
            had_turn=tuple([who for who in self.in_play if at.begun >> who & 1]),
            acted=tuple([who for who in self.in_play if at.acted >> who & 1]),
            departed=tuple([who for who, part in zip(self.in_play, parts, strict=True) if part.has_left]),
            stuns=tuple([stun for part in parts for stun in part.stuns]),
        )
        slices = {kind: at[kind] for kind in self._kinds} | {
            Roster: self._roster(at["roster"], characters),
            Tracks: Tracks((*tracks, *self._others_tracks)),
            Effects: Effects(effects, _last_id(effects, numbering)),
            Timers: Timers(timers, _last_id(timers, numbering)),
            Fight: fight,
            Clock: Clock(at["now"]),
        }
        return Game(self._game.book, State(slices))

    def _roster(self, rest: Roster, characters: list[Character]) -> Roster:
        """Most steps meet the same sheets as an earlier one, whose indexes then serve again."""
        if (found := self._rosters.get(key := (id(rest), *map(id, characters)))) is None:
            found = self._rosters[key] = rest, replace(rest, characters=tuple(characters))
        return found[1]

    def _with_stats(self, who: Character, at: Position) -> Character:
        keys = self._stats[who.id]
        known = id(who), *map(at.__getitem__, keys)
        if (found := self._characters.get(known)) is None:
            stats = sorted((stat.key, at[stat]) for stat in keys if at[stat] is not None)
            found = self._characters[known] = replace(who, stats=tuple(stats))
            self._without_stats[id(found)] = who
        return found

    def _sheet(self, who: Character) -> Character:
        return self._without_stats.get(id(who)) or self.shared(replace(who, stats=()))

    def _changed_stats(self, at: Position, who: Character) -> dict[Hashable, Any]:
        stats, keys = {stat_of(who.id, key): value for key, value in who.stats}, self._stats[who.id]
        keys += [key for key in stats if key not in keys]
        return {key: stats.get(key) for key in keys if stats.get(key) != at[key]}

    def last_ids(self, at: Position, numbering: int) -> tuple[int, int]:
        parts = [at[who].belongings for who in self.in_play]
        effects, timers = (
            (e for part in parts for e in part.effects),
            (t for part in parts for t in part.timers),
        )
        return _last_id(effects, numbering), _last_id(timers, numbering)

    def change(self, at: Position, before: State, after: State) -> Change:
        """`before` is the state that the position was put together as."""
        old, new = Game(self._game.book, before), Game(self._game.book, after)
        parts: dict[Hashable, Any] = {}
        added: list[tuple[int, Wounds | FighterState]] = []
        for who, part in self._belongings(new, _touched(old, new)).items():
            if (more := part.added_to(at[who].belongings)) is None:
                parts[who] = self._state(part)
            elif more is not NOTHING:
                added.append((who, self._state(more)))
            if part.character and new[Roster].by_id[who] is not old[Roster].by_id.get(who):
                parts |= self._changed_stats(at, new[Roster].by_id[who])
        for who in (
            ()
            if old[Tracks] is new[Tracks]
            else {track.id for track in (*old[Tracks].tracks, *new[Tracks].tracks)}
        ):
            was, now = old[Tracks].of(who), new[Tracks].of(who)
            if was is now or was == now:
                continue
            if now[: len(was)] == was:
                added.append((-who, self.wounds(now[len(was) :])))
            else:
                parts[-who] = self.wounds(now)
        owners = (key.who if isinstance(key, StatOf) else key for key in (*parts, *dict(added)))
        touched = sorted({abs(who) for who in owners if isinstance(who, int)})
        if newcomers := [who for who in touched if who not in self.in_play]:
            self.in_play = sorted((*self.in_play, *newcomers))
            self._set_others_aside()
        slices = {
            kind: self.shared(value)
            for kind, value in after.without(TAKEN_APART).items()
            if value is not before[kind] and value != before[kind]
        }
        fight, roster = new[Fight], new[Roster]
        parts.update(slices.items())
        self._kinds.update(slices)
        turns = ((name, getattr(fight, name)) for name in FIGHT_FIELDS)
        parts |= {
            name: self.shared(value) for name, value in turns if value is not at[name] and value != at[name]
        }
        if _BESIDES_SHEETS(roster) != _BESIDES_SHEETS(old[Roster]):
            parts["roster"] = replace(roster, characters=())
        if new.now != old.now:
            parts["now"] = new.now
        flags = (
            (0, 0)
            if fight is old[Fight]
            else (_mask(fight.acted) ^ at.acted, _mask(fight.had_turn) ^ at.begun)
        )
        return Change(parts, added, *flags, touched, frozenset(slices))

    def apply(self, change: Change, at: Position) -> None:
        """All but its bits."""
        for key, part in change.parts.items():
            at.put(key, part)
        for key, added in change.added:
            was = at[key]
            if (now := was.after.get(added)) is None:
                now = was.after[added] = (
                    self._of_shared_wounds(was.marked + added.marked)
                    if isinstance(added, Wounds)
                    else self._state(was.belongings.plus(added.belongings))
                )
            at.put(key, now)

    def _belongings(self, game: Game, ids: Iterable[int]) -> dict[int, Belongings]:
        """Rest timers and the Near Death countdown are ignored: neither can change how a fight ends."""
        if not (ids := list(ids)):
            return {}
        effects, fight = game[Effects], game[Fight]
        dropped = {effect.id for effect in effects.active if effect.cause == NEAR_DEATH}
        timers = defaultdict(list)
        for timer in game[Timers].pending:
            too_late = timer.counts == "clock" and timer.due > self._horizon
            if not (too_late or timer.counts == "rest" or timer.effect in dropped):
                timers[timer.who].append(timer)
        return {
            who: Belongings(
                self._sheet(found) if (found := game[Roster].by_id.get(who)) else None,
                fight.holds(who),
                who in fight.departed,
                tuple([effect for effect in effects.on(who) if effect.id not in dropped]),
                tuple(timers[who]),
                tuple([stun for stun in fight.stuns if stun[0] == who]),
                tuple([p.id for e in effects.on(who) for p in effects.parts_of(e.id) if p.bearer != who]),
            )
            for who in ids
        }


def _differing(old: Iterable[Any], new: Iterable[Any]) -> list[Any]:
    """Those that are in one but not the other, as objects."""
    was, now = {id(each): each for each in old}, {id(each): each for each in new}
    return [was.get(key) or now[key] for key in was.keys() ^ now.keys()]


def _touched(old: Game, new: Game) -> set[int]:
    """Everyone whose belongings may differ."""
    touched: set[int] = set()
    if old[Roster] is not new[Roster]:
        touched.update(who.id for who in _differing(old[Roster].characters, new[Roster].characters))
    if old[Effects] is not new[Effects]:
        for effect in _differing(old[Effects].active, new[Effects].active):
            parent = new[Effects].get(effect.parent)
            touched.update((effect.bearer, parent.bearer if parent else effect.bearer))
    if old[Timers] is not new[Timers]:
        touched.update(timer.who for timer in _differing(old[Timers].pending, new[Timers].pending))
    if old[Fight].order is not new[Fight].order:
        touched.update(each.id for each in _differing(old[Fight].order, new[Fight].order))
    return touched | {who for who, _ in set(new[Fight].stuns) ^ set(old[Fight].stuns)}


def _last_id(records: Iterable[Effect | Timer], first: int) -> int:
    return max([each.id for each in records if first <= each.id < first + IDS_EACH], default=first)
