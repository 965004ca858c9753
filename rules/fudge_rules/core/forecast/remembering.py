"""Remembering what the rules do. They play each distinct step once, and its result serves wherever it recurs.

While a step is played, a note is kept of each part of the state that it reads, and of each throw of dice.
The notes of all its plays make a tree, which later leads from any position that agrees in those parts to the
result. So nothing here knows what any rule depends on.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from typing import Any

from fudge_rules.core.characters import STAT_LISTENER
from fudge_rules.core.combat.engagements import Engagements
from fudge_rules.core.forecast.positions import (
    FIGHT_FIELDS,
    IDS_EACH,
    NOTHING,
    Belongings,
    Board,
    Change,
    FighterState,
    Position,
)
from fudge_rules.core.forecast.watching import ACTED, BEGUN, Note, Notes, Watched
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


@dataclass(eq=False, slots=True)
class Tree:
    """All that is remembered of one step."""

    step: Step
    ignored_view: object
    # Its new effects and timers have ids above this.
    numbering: int
    root: Any = None
    # The keys of all the parts that it has read.
    keys: set[Hashable] = field(default_factory=set)


def _note_what_is_new(notes: Notes, old: Belongings, new: Belongings, numbering: int) -> None:
    """New effects and timers go by the last ids given, and deadlines by the clock."""
    effects = {each.id for each in new.effects} - {each.id for each in old.effects}
    if effects or {each.id for each in new.timers} - {each.id for each in old.timers}:
        notes.add((_LAST_IDS, None, (numbering,)))
    if any(timer.counts == "clock" and timer not in old.timers for timer in new.timers):
        notes.add(("now", None, ()))


class Memory:
    def __init__(self, board: Board, pause: Callable[[], object]) -> None:
        self._board = board
        self._pause = pause
        self.trees: dict[Step, Tree] = {}
        self._forks: dict[frozenset[Note], tuple[frozenset[Note], _Look]] = {}
        # Most parts never change in a fight, and need no fork until one does. These do change.
        self._changing: set[Hashable] = {Engagements, ACTED, BEGUN, _LAST_IDS, "now", *FIGHT_FIELDS}
        self._changing.update(-who for who in board.in_play if who)
        # How often the rules have read the state, which is a fair measure of their time.
        self.work = 0
        # Those of whom some rule has read more than the boxes that their wounds mark.
        self.wounds_read_in_full: set[int] = set()

    def tree(self, step: Step, ignored_view: object = None) -> Tree:
        """The caller vouches for an `ignored_view` of wounds."""
        if (found := self.trees.get(step)) is None:
            found = self.trees[step] = Tree(step, ignored_view, IDS_EACH * (len(self.trees) + 1))
        return found

    def recall(self, tree: Tree, at: Position, pick: Pick) -> tuple[Any, Change | None]:
        node = tree.root
        while type(node) is _Fork:
            node = node.get(node.look(at))
        if type(node) is tuple:
            return node
        thrown: list[int] = []
        while type(node) is _Throw:
            thrown.append(pick(node.spread))
            node = node.get(thrown[-1])
            while type(node) is _Fork:
                node = node.get(node.look(at))
        return node or self._learn(tree, at, pick, thrown)

    def _learn(self, tree: Tree, at: Position, pick: Pick, thrown: list[int]) -> tuple[Any, Change | None]:
        self._pause()
        notes, again = Notes(tree.ignored_view), iter(thrown[:])

        def throw(spread: Spread[Any]) -> Any:
            notes.throw(spread)
            if (result := next(again, None)) is None:
                thrown.append(result := pick(spread))
            return result

        game = self._board.game(at, tree.numbering)
        play = Watched(game, throw, notes)
        listening = STAT_LISTENER.set(notes.stat)
        try:
            with play.consequence():
                result, change = tree.step[0](play, *tree.step[1:]), None
            if not all(isinstance(event, _UNEVENTFUL) for event in play.events):
                settle(play)
        finally:
            STAT_LISTENER.reset(listening)
        if isinstance(result, tuple):
            # Its parts are asked about next, and shared ones are quick to find. But True would equal 1.
            parts = (each if isinstance(each, int) else self._board.shared(each) for each in result)
            result = tuple.__new__(type(result), parts)
        self.work += notes.reads + _WORK_OF_A_STEP
        if play.events:
            change = self._board.change(at, game.state, play.state)
            self._note_what_changed(notes, at, change, tree.numbering)
        tree.keys.update([note[0] for run in notes.runs for note in run])
        self._plant(tree, notes, at, thrown, (result, change))
        return result, change

    def _note_what_changed(self, notes: Notes, at: Position, change: Change, numbering: int) -> None:
        """A part can be set to its new value only where it had the old one."""
        for key, value in change.parts.items():
            self._let_change(key)
            notes.add((key, None, ()))
            if type(key) is int and key >= 0:
                _note_what_is_new(notes, at[key].belongings, value.belongings, numbering)
        for key, added in change.added:
            self._let_change(key)
            notes.fighter(abs(key))
            if isinstance(added, FighterState):
                _note_what_is_new(notes, NOTHING, added.belongings, numbering)
        for flag, flipped in ((ACTED, change.acted), (BEGUN, change.begun)):
            for who in self._board.in_play if flipped else ():
                if flipped >> who & 1:
                    notes.add((flag, None, (who,)))

    def _let_change(self, key: Hashable) -> None:
        if key not in self._changing:
            self._changing.add(key)
            for tree in self.trees.values():
                if key in tree.keys:
                    tree.root = None

    def _plant(self, tree: Tree, notes: Notes, at: Position, thrown: list[int], leaf: object) -> None:
        """Follow the tree as far as it goes, and add forks for the notes that it has not passed."""
        top = {None: tree.root}
        parent: dict[Any, Any] = top
        key: Hashable = None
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
        read = set[Note]().union(*notes.runs[:throws])
        for place in range(throws, len(notes.runs)):
            if place > throws:
                parent[key] = throw = _Throw(notes.spreads[place - 1])
                parent, key = throw, thrown[place - 1]
            new, read = self._telling(read | notes.runs[place], passed), set()
            if new:
                passed |= new
                parent[key] = fork = self._fork(new)
                parent, key = fork, fork.look(at)
        parent[key] = leaf
        tree.root = top[None]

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
        keys, bits, looks = [], {ACTED: 0, BEGUN: 0}, list[_Look]()
        for key, view, args in notes:
            if key in bits:
                bits[key] |= 1 << args[0]
            elif key == _LAST_IDS:
                looks.append(partial(self._board.last_ids, numbering=args[0]))
            else:
                # A slice is slow to hash, so it is known by its id.
                keys.append(self._board.key_of(key, view or (id if isinstance(key, type) else None), args))
            if view is None and type(key) is int and key < 0:
                self.wounds_read_in_full.add(-key)
        parts: _Look = itemgetter(*keys) if keys else lambda at: None
        acted, begun = bits.values()
        if looks:
            return lambda at: (parts(at), at.acted & acted, at.begun & begun, *[look(at) for look in looks])
        return (lambda at: (parts(at), at.acted & acted, at.begun & begun)) if acted or begun else parts
