"""Remembering what the rules do. They play each distinct step once, and its result serves wherever it recurs.

While a step is played, a note is kept of each part of the state that it reads, and of each throw of dice.
The notes of all its plays make a tree, which later leads from any position that agrees in those parts to the
result. So nothing here knows what any rule depends on.
"""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import count
from operator import itemgetter
from typing import Any

from fudge_rules.core.characters import STAT_LISTENER
from fudge_rules.core.combat.engagements import Engagements
from fudge_rules.core.forecast.positions import FIGHT_FIELDS, IDS_EACH, Board, Change, Position
from fudge_rules.core.forecast.watching import FLAGS, Note, Notes, Watched
from fudge_rules.core.timers import settle
from fudge_rules.core.turn_order import FighterActed, TurnCounted
from fudge_rules.engine.chance import Pick, Spread
from fudge_rules.engine.state import Remark

# A function, and its arguments after the play.
Step = tuple[Any, ...]
_Look = Callable[[Position], Hashable]

# In place of a key: the last ids that a step has given to effects and timers.
_LAST_IDS = "last ids"
# Putting a position together and taking it apart, counted in reads.
_WORK_OF_A_STEP = 25
# No `SETTLE` hook has anything to do after these.
_UNEVENTFUL = (Remark, FighterActed, TurnCounted)


class _Fork(dict[Hashable, Any]):
    """What comes next, by all that was read between two throws. A leaf is the result and its change."""

    __slots__ = ("look", "notes")

    def __init__(self, notes: frozenset[Note], look: _Look) -> None:
        self.notes, self.look = notes, look


class _Throw(dict[int, Any]):
    """What comes next for each result of the dice."""

    __slots__ = ("spread",)

    def __init__(self, spread: Spread[int]) -> None:
        self.spread = spread


class Memory:
    def __init__(self, board: Board, pause: Callable[[], object]) -> None:
        self._board = board
        self._pause = pause
        self._trees: dict[Step, Any] = {}
        self._forks: dict[frozenset[Note], tuple[frozenset[Note], _Look]] = {}
        self._numberings: dict[Step, int] = {}
        self._next_numbering = count(IDS_EACH, IDS_EACH)
        # Most parts never change in a fight, and need no fork until one does. These do change.
        self._changing: set[Hashable] = {Engagements, FLAGS, _LAST_IDS, "now", *FIGHT_FIELDS}
        self._changing.update(-who for who in board.in_play if who)
        # For each step, the keys of all the parts that it has read.
        self._read_by: dict[Step, set[Hashable]] = {}
        # How often the rules have read the state, which is a fair measure of their time.
        self.work = 0
        # Those of whom some rule has read more than the boxes that their wounds mark.
        self.wounds_read_in_full: set[int] = set()

    def recall(
        self, step: Step, at: Position, pick: Pick, ignored_view: object = None
    ) -> tuple[Any, Change | None]:
        """The caller vouches for an `ignored_view`."""
        node = self._trees.get(step)
        thrown: tuple[int, ...] = ()
        while type(node) is not tuple:
            if type(node) is _Fork:
                node = node.get(node.look(at))
            elif node is None:
                return self._learn(step, at, pick, list(thrown), ignored_view)
            else:
                thrown += (pick(node.spread),)
                node = node.get(thrown[-1])
        return node

    def _learn(
        self, step: Step, at: Position, pick: Pick, thrown: list[int], ignored_view: object
    ) -> tuple[Any, Change | None]:
        self._pause()
        notes, again = Notes(ignored_view), iter(thrown[:])

        def throw(spread: Spread[Any]) -> Any:
            notes.throw(spread)
            if (result := next(again, None)) is None:
                thrown.append(result := pick(spread))
            return result

        if (numbering := self._numberings.get(step)) is None:
            numbering = self._numberings[step] = next(self._next_numbering)
        game = self._board.game(at, numbering)
        play = Watched(game, throw, notes)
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
            self._note_what_changed(notes, at, change, numbering)
        self._read_by.setdefault(step, set()).update([note[0] for run in notes.runs for note in run])
        self._plant(step, notes, at, thrown, (result, change))
        return result, change

    def _note_what_changed(self, notes: Notes, at: Position, change: Change, numbering: int) -> None:
        """A part can be set to its new value only where it had the old one."""
        for key, value in change.parts.items():
            self._let_change(key)
            notes.add((key, None, ()))
            if type(key) is int and key >= 0:
                old, new = at[key].belongings, value.belongings
                if {(e.id, type(e)) for e in (*new.effects, *new.timers)} - {
                    (e.id, type(e)) for e in (*old.effects, *old.timers)
                }:
                    notes.add((_LAST_IDS, None, (numbering,)))
                if any(timer.counts == "clock" and timer not in old.timers for timer in new.timers):
                    notes.add(("now", None, ()))
        for key, _ in change.added_wounds:
            self._let_change(key)
            notes.fighter(-key)
        flipped = change.acted | change.begun
        for who in self._board.in_play if flipped else ():
            if flipped >> who & 1:
                notes.add((FLAGS, None, (who,)))

    def _let_change(self, key: Hashable) -> None:
        if key not in self._changing:
            self._changing.add(key)
            for step in [step for step, keys in self._read_by.items() if key in keys]:
                del self._trees[step], self._read_by[step]

    def _plant(
        self, step: Step, notes: Notes, at: Position, thrown: list[int], leaf: tuple[Any, Any]
    ) -> None:
        """Follow the tree as far as it goes, and add forks for the notes that it has not passed."""
        parent: dict[Any, Any] = self._trees
        key: Hashable = step
        passed: set[Note] = set()
        throws = 0
        while (node := parent.get(key)) is not None and type(node) is not tuple:
            if type(node) is _Fork:
                passed |= node.notes
                parent, key = node, node.look(at)
            elif node.spread in notes.spreads[throws : throws + 1]:
                parent, key, throws = node, thrown[throws], throws + 1
            else:
                # This play threw other dice than others that read the same, so it cannot stand for them.
                return
        for place in range(throws, len(notes.runs)):
            if place > throws:
                parent[key] = throw = _Throw(notes.spreads[place - 1])
                parent, key = throw, thrown[place - 1]
            if new := self._telling(set[Note]().union(*notes.runs[: place + 1]), passed):
                passed |= new
                parent[key] = fork = self._fork(new)
                parent, key = fork, fork.look(at)
        parent[key] = leaf

    def _telling(self, notes: set[Note], passed: set[Note]) -> frozenset[Note]:
        """Those that could tell two positions apart. A view cannot, beside the whole of the same part."""
        new = [note for note in notes - passed if note[0] in self._changing]
        whole = {key for key, view, _ in (*new, *passed) if view is None}
        return frozenset([note for note in new if note[1] is None or note[0] not in whole])

    def _fork(self, notes: frozenset[Note]) -> _Fork:
        if notes not in self._forks:
            self._forks[notes] = notes, self._look(notes)
        return _Fork(*self._forks[notes])

    def _look(self, notes: frozenset[Note]) -> _Look:
        keys, bits, looks = [], 0, list[_Look]()
        for key, view, args in notes:
            if key == FLAGS:
                bits |= 1 << args[0]
            elif key == _LAST_IDS:
                looks.append(partial(self._board.last_ids, numbering=args[0]))
            else:
                # A slice is slow to hash, so it is known by its id.
                keys.append(self._board.key_of(key, view or (id if isinstance(key, type) else None), args))
            if view is None and type(key) is int and key < 0:
                self.wounds_read_in_full.add(-key)
        parts: _Look = itemgetter(*keys) if keys else lambda at: None
        if looks:
            return lambda at: (parts(at), at.acted & bits, at.begun & bits, *[look(at) for look in looks])
        return (lambda at: (parts(at), at.acted & bits, at.begun & bits)) if bits else parts
