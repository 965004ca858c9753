"""Remembering what the rules do. They play each distinct step once, and its result serves wherever it recurs.

While a step is played, a note is kept of each part of the state that it reads, and of each throw of dice.
The notes of all its plays make a tree, which later leads from any position that agrees in those parts to the
result. So nothing here knows what any rule depends on.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from functools import partial
from itertools import count, groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar, cast

from fudge_rules.core.characters import STAT_LISTENER
from fudge_rules.core.combat.engagements import Engagements
from fudge_rules.core.effects import Effects
from fudge_rules.core.forecast.positions import (
    IDS_EACH,
    TAKEN_APART,
    Board,
    Change,
    FighterState,
    Position,
    StatOf,
)
from fudge_rules.core.timers import SETTLE, Timers, settle
from fudge_rules.core.turn_order import Fight, FighterActed, TurnCounted
from fudge_rules.engine.chance import Pick, PickedDice, Spread
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command, Verb
from fudge_rules.engine.play import Play
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Remark

S = TypeVar("S")
T = TypeVar("T")

_NO_COMMAND = Command(Verb("forecast", (), print, "fight"))
# A key of a position, a (fighter, view) of wounds, or this with a number.
_LAST_IDS = "last ids"
# Putting a position together and taking it apart, counted in reads.
_WORK_OF_A_STEP = 25


class DryRun(Play):
    """A play that nobody watches, and that never stops for the GM."""

    unattended = True

    def __init__(self, game: Game, pick: Pick) -> None:
        super().__init__(game, _NO_COMMAND, PickedDice(pick))

    def throw_with(self, dice: PickedDice) -> None:
        self._source = dice

    def alert(self, text: str) -> None:
        pass

    def say(self, text: str, *how: Any, **to_whom: Any) -> None:
        pass


class _Part(NamedTuple):
    """One character's part of a slice."""

    kind: type
    view: Callable[..., Hashable]
    who: int
    args: tuple[Hashable, ...]


class _Seen(NamedTuple):
    """A fighter's sheet and place in the fight, with these parts of their effects and timers."""

    who: int
    parts: frozenset[_Part]


class _Together(frozenset[Any]):
    """Notes of one sort that one fork looks at in one go."""


class _Flags(NamedTuple):
    """Whether a fighter has acted, and has begun their turn."""

    who: int


class _Notes:
    """What one play has read and thrown, in order."""

    def __init__(self, ignored_view: object) -> None:
        self.taken: list[Hashable | Spread[int]] = []
        self._noted: set[Hashable] = set()
        # For each fighter who has been read, the parts of their effects and timers that have.
        self._fighters: dict[int, set[_Part]] = {}
        self._reads_all_effects = False
        self._ignored_view = ignored_view
        self._stats: set[tuple[int, str]] = set()
        self._reads_turns = False
        self.reads = 0
        # `SETTLE` hooks look at everyone, but matter only to those whom the step has had to do with.
        self.settling = False

    def add(self, key: Hashable) -> None:
        if key not in self._noted:
            self._noted.add(key)
            self.taken.append(key)

    def fighter(self, who: int, view: object = None) -> None:
        if who not in self._fighters:
            if self.settling:
                return
            self.add(who)
            self._fighters[who] = set()
            if self._reads_turns:
                self.add(_Flags(who))
        if view is not None and view is not self._ignored_view:
            self.add((who, view))

    def stat(self, who: int, key: str) -> None:
        if (who, key) not in self._stats and (not self.settling or who in self._fighters):
            self._stats.add((who, key))
            self.taken.append(StatOf(who, key))

    def part(self, part: _Part) -> None:
        if part.kind in _BORNE:
            self.fighter(part.who)
            self._fighters.get(part.who, set()).add(part)
        elif not self.settling:
            self.add(part)

    def slice(self, kind: type) -> None:
        if kind in _BORNE:
            self._reads_all_effects = True
        elif self.settling:
            return
        elif kind is not Fight:
            self.add(kind)
        elif not self._reads_turns:
            self._reads_turns = True
            for who in self._fighters:
                self.add(_Flags(who))

    def narrowed(self, changed: Container[Hashable]) -> list[Any]:
        """With no more of each fighter than was read of them, unless they were changed."""
        if self._reads_all_effects:
            return self.taken
        return [
            _Seen(note, frozenset(self._fighters[note]))
            if type(note) is int and note in self._fighters and note not in changed
            else note
            for note in self.taken
        ]


_BORNE = (Effects, Timers)
_READ_BY_FIGHTER = TAKEN_APART - {Fight, *_BORNE}
# No `SETTLE` hook has anything to do after these.
_UNEVENTFUL = (Remark, FighterActed, TurnCounted)


class _Watched(DryRun):
    def __init__(self, game: Game, pick: Pick, notes: _Notes) -> None:
        super().__init__(game, pick)
        self._notes = notes

    def __getitem__(self, kind: type[T]) -> T:
        self._notes.reads += 1
        if kind not in _READ_BY_FIGHTER:
            self._notes.slice(kind)
        return self.state[kind]

    def about(self, who: int, kind: type[S], view: Callable[..., T], *args: Hashable) -> T:
        self._notes.reads += 1
        self._notes.part(_Part(kind, view, who, args))
        return view(self.state[kind], who, *args)

    def note_read(self, who: int, view: Callable[[Any], object] | None = None) -> None:
        self._notes.fighter(who, view)

    def added(self, hook: Hook[T]) -> Sequence[T]:
        return cast(Sequence[T], [_Watched._settle]) if hook is SETTLE else self.book.added(hook)

    def _settle(self) -> None:
        was, self._notes.settling = self._notes.settling, True
        for put_right in self.book.added(SETTLE):
            put_right(self)
        self._notes.settling = was


class _Fork(dict[Hashable, Any]):
    """What comes next for each value of one note. A leaf is the step's result and its change."""

    __slots__ = ("look", "note")

    def __init__(self, note: Any, look: Callable[[Position], Hashable] | None) -> None:
        self.note = note
        # None for dice.
        self.look = look


def _gathered(notes: list[Any]) -> Iterator[Any]:
    """A shallow tree is quicker to follow. Nothing is moved past a throw of dice."""
    for is_dice, run in groupby(notes, lambda note: isinstance(note, Spread)):
        some = list(run)
        for sort in () if is_dice else (_Flags, StatOf):
            if together := _Together(note for note in some if type(note) is sort):
                yield together
        yield from (note for note in some if type(note) not in (_Flags, StatOf))


class Memory:
    def __init__(self, board: Board, pause: Callable[[], object]) -> None:
        self._board = board
        self._pause = pause
        self._trees: dict[tuple[Any, ...], Any] = {}
        self._looks: dict[Hashable, Callable[[Position], Hashable]] = {}
        self._numberings: dict[Hashable, int] = {}
        self._next_numbering = count(IDS_EACH, IDS_EACH)
        # The parts that have changed, and for each of the others the steps that have read it.
        self._changing: set[Hashable] = {Engagements}
        self._relying_on: dict[Hashable, set[tuple[Any, ...]]] = defaultdict(set)
        # How often the rules have read the state, which is a fair measure of their time.
        self.work = 0
        # Those of whom some rule has read more than the boxes that their wounds mark.
        self.wounds_read_in_full: set[int] = set()

    def recall(
        self, step: tuple[Any, ...], at: Position, pick: Pick, ignored_view: object = None
    ) -> tuple[Any, Change | None]:
        """`step` is a function and its arguments after the play. The caller vouches for an `ignored_view`."""
        node = self._trees.get(step)
        thrown: tuple[int, ...] = ()
        while type(node) is _Fork:
            if node.look:
                node = node.get(node.look(at))
            else:
                thrown += (pick(node.note),)
                node = node.get(thrown[-1])
        return node or self._learn(step, at, pick, list(thrown), ignored_view)

    def _learn(
        self, step: tuple[Any, ...], at: Position, pick: Pick, thrown: list[int], ignored_view: object
    ) -> tuple[Any, Change | None]:
        self._pause()
        notes, again = _Notes(ignored_view), iter(thrown[:])

        def throw(spread: Spread[Any]) -> Any:
            notes.taken.append(spread)
            if (result := next(again, None)) is None:
                thrown.append(result := pick(spread))
            return result

        if step not in self._numberings:
            self._numberings[step] = next(self._next_numbering)
        game = self._board.game(at, self._numberings[step])
        play = _Watched(game, throw, notes)
        listening = STAT_LISTENER.set(notes.stat)
        try:
            with play.consequence():
                result, change = step[0](play, *step[1:]), None
            if not all(isinstance(event, _UNEVENTFUL) for event in play.events):
                settle(play)
        finally:
            STAT_LISTENER.reset(listening)
        if type(result) is tuple:
            result = tuple(map(self._board.shared, result))
        self.work += notes.reads + _WORK_OF_A_STEP
        if play.events:
            change = self._board.change(at, game.state, play.state)
            self._note_what_changed(notes, at, change, self._numberings[step])
        taken = notes.narrowed(change.parts if change else ())
        self._plant(step, self._variable(step, taken), at, thrown, (result, change))
        return result, change

    def _note_what_changed(self, notes: _Notes, at: Position, change: Change, numbering: int) -> None:
        """A part can be set to its new value only where it had the old one."""
        for key, value in change.parts.items():
            if key not in self._changing:
                self._changing.add(key)
                for step in self._relying_on.pop(key, ()):
                    self._trees.pop(step, None)
            if isinstance(key, StatOf):
                notes.stat(*key)
            elif not isinstance(key, int):
                notes.add(key)
            elif key < 0:
                notes.add((-key, tuple))
            else:
                notes.add(key)
                old, new = at[key].belongings, value.belongings
                if {(e.id, type(e)) for e in (*new.effects, *new.timers)} - {
                    (e.id, type(e)) for e in (*old.effects, *old.timers)
                }:
                    notes.add((_LAST_IDS, numbering))
                if any(timer.counts == "clock" and timer not in old.timers for timer in new.timers):
                    notes.add("now")
        for key, _ in change.added_wounds:
            notes.add(-key)
        flipped = change.acted | change.begun
        for who in self._board.in_play if flipped else ():
            if flipped >> who & 1:
                notes.add(_Flags(who))

    def _variable(self, step: tuple[Any, ...], notes: list[Any]) -> list[Any]:
        """Most parts never change in a fight, and need no fork until one does."""
        kept = []
        for note in notes:
            key = note.kind if type(note) is _Part else note.who if type(note) is _Seen else note
            if isinstance(key, (type, StatOf, int)) and key not in self._changing:
                self._relying_on[key].add(step)
            else:
                kept.append(note)
        return kept

    def _plant(
        self, step: tuple[Any, ...], notes: list[Any], at: Position, thrown: list[int], leaf: tuple[Any, Any]
    ) -> None:
        """Follow the tree as far as it goes, and add a fork for each note that it has not passed."""
        parent: dict[Any, Any] = self._trees
        key: Hashable = step
        dice = iter(thrown)
        while type(fork := parent.get(key)) is _Fork:
            if type(fork.note) is _Together:
                notes = [note for note in notes if note not in fork.note]
            elif fork.note in notes:
                notes.remove(fork.note)
            elif fork.look is None:
                # This play threw fewer dice than others that read the same, so it cannot stand for them.
                return
            parent, key = fork, fork.look(at) if fork.look else next(dice)
        for note in _gathered(notes):
            look = None if isinstance(note, Spread) else self._look(note)
            fork = parent[key] = _Fork(note, look)
            parent, key = fork, look(at) if look else next(dice)
        parent[key] = leaf

    def _look(self, note: Hashable) -> Callable[[Position], Hashable]:
        if note not in self._looks:
            self._looks[note] = self._new_look(note)
        return self._looks[note]

    def _look_at_part(self, part: _Part) -> Callable[[Position], Hashable]:
        seen: dict[int, int] = {}

        def look(at: Position) -> int:
            whole = at[part.kind]
            if (found := seen.get(id(whole))) is None:
                found = seen[id(whole)] = id(self._board.shared(part.view(whole, part.who, *part.args)))
            return found

        return look

    def _look_at_fighter(self, note: _Seen) -> Callable[[Position], Hashable]:
        who, seen = note.who, dict[FighterState, int]()

        def look(at: Position) -> int:
            if (found := seen.get(state := at[who])) is None:
                own = state.belongings
                slices = {Effects: Effects(own.effects), Timers: Timers(own.timers)}
                parts = (part.view(slices[part.kind], who, *part.args) for part in note.parts)
                rest = own._replace(effects=(), timers=(), dependants=())
                found = seen[state] = id(self._board.shared((rest, *parts)))
            return found

        return look

    def _new_look(self, note: Hashable) -> Callable[[Position], Hashable]:
        if isinstance(note, type):
            return lambda at: id(at[note])
        if isinstance(note, _Together):
            if all(type(each) is StatOf for each in note):
                return itemgetter(*note)
            bits = sum(1 << each.who for each in note)
            return lambda at: (at.acted & bits, at.begun & bits)
        if isinstance(note, _Seen):
            return self._look_at_fighter(note)
        if isinstance(note, _Part):
            return self._look_at_part(note)
        if type(note) is not tuple:
            return itemgetter(note)
        first, second = note
        if first == _LAST_IDS:
            return partial(self._board.last_ids, numbering=second)
        if second is tuple:
            self.wounds_read_in_full.add(first)
        key = -first
        return lambda at: at[key][second]
