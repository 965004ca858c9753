"""Playing a step unattended, with a note of all that it reads of the state, and of each throw of dice."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar, cast

from fudge_rules.core.combat.wounds import Tracks, Wound
from fudge_rules.core.effects import Effects
from fudge_rules.core.forecast.positions import TAKEN_APART, FighterState, Wounds, stat_of
from fudge_rules.core.timers import SETTLE, Timers
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.chance import Pick, PickedDice, Spread
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command, Verb
from fudge_rules.engine.play import Play
from fudge_rules.engine.rulebook import Hook

S = TypeVar("S")
T = TypeVar("T")

# A key of a position, the view that was taken of that part or None for all of it, and the view's arguments.
Note = tuple[Any, Callable[..., Hashable] | None, tuple[Any, ...]]
# In place of keys: whether a fighter has acted, and whether they have begun their turn.
ACTED, BEGUN = "acted", "begun"

_NO_COMMAND = Command(Verb("forecast", (), print, "fight"))
_FLAGS: dict[Callable[..., Any], str] = {Fight.has_acted: ACTED, Fight.has_had_turn: BEGUN}
_BORNE = (Effects, Timers)
_READ_BY_FIGHTER = TAKEN_APART - {Fight, *_BORNE}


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


def _sheet_and_place(state: FighterState) -> Hashable:
    return state.belongings._replace(effects=(), timers=(), dependants=())


def _of_borne(state: FighterState, kind: type, view: Callable[..., Hashable], *args: Hashable) -> Hashable:
    own = state.belongings
    return view(Effects(own.effects) if kind is Effects else Timers(own.timers), *args)


def _selections(state: FighterState, *selections: tuple[Any, ...]) -> Hashable:
    """What was selected may be another's, and matter to a fighter who bears a part of it."""
    parts = tuple([effect for effect in state.belongings.effects if effect.parent])
    return parts, *[_of_borne(state, *each) for each in selections]


class Notes:
    """What one play has read and thrown."""

    def __init__(self, ignored_view: object) -> None:
        # What was read before the first throw, and after each.
        self.runs: list[set[Note]] = [set()]
        self.spreads: list[Spread[int]] = []
        self.add = self.runs[0].add
        self.reads = 0
        # `SETTLE` hooks look at everyone, but matter only to those whom the step has had to do with.
        self.settling = False
        self._ignored_view = ignored_view
        self._fighters: set[int] = set()
        self._stats: set[tuple[int, str]] = set()
        # What has been read of everyone, which is noted for those fighters only.
        self._of_everyone: set[tuple[Callable[..., Hashable] | None, tuple[Any, ...]]] = set()
        self._reads_turns = False
        self._selected: list[tuple[Any, ...]] = []

    def throw(self, spread: Spread[int]) -> None:
        self.spreads.append(spread)
        self.runs.append(set())
        self.add = self.runs[-1].add

    def fighter(self, who: int, view: Callable[[Any], object] | None = None, *since: Wound) -> None:
        """`since` are the wounds that the step had given them when the view was taken."""
        if who not in self._fighters:
            if self.settling:
                return
            self._fighters.add(who)
            self.add((who, _sheet_and_place, ()))
            for seen, args in self._of_everyone:
                self.add((who, seen, args))
            if self._reads_turns:
                self._flags(who)
        if view is tuple:
            self.add((-who, None, ()))
        elif view is not None and view is not self._ignored_view:
            self.add((-who, Wounds.seen_by, (view, *since)))

    def stat(self, who: int, key: str) -> None:
        if (who, key) not in self._stats and (not self.settling or who in self._fighters):
            self._stats.add((who, key))
            self.add((stat_of(who, key), None, ()))

    def part(self, who: int, kind: type, view: Callable[..., Any], args: tuple[Hashable, ...]) -> None:
        if kind in _BORNE:
            self.fighter(who)
            if who in self._fighters:
                self.add((who, _of_borne, (kind, view, who, *args)))
        elif not self.settling:
            self.add((_FLAGS[view], None, (who,)) if kind is Fight else (kind, view, (who, *args)))

    def selection(self, kind: type, view: Callable[..., Any], args: tuple[Hashable, ...]) -> None:
        if kind not in _BORNE:
            self.slice(kind)
        elif self.settling:
            self._selected.append((kind, view, *args))
        else:
            self._everyone(_selections, ((kind, view, *args),))

    def settled(self) -> None:
        """The hooks make many selections, which are quicker as one note."""
        self._everyone(_selections, tuple(self._selected))
        self._selected = []

    def slice(self, kind: type) -> None:
        if kind in _BORNE:
            self._everyone(None, ())
        elif self.settling:
            return
        elif kind is not Fight:
            self.add((kind, None, ()))
        elif not self._reads_turns:
            self._reads_turns = True
            for who in self._fighters:
                self._flags(who)

    def _flags(self, who: int) -> None:
        self.add((ACTED, None, (who,)))
        self.add((BEGUN, None, (who,)))

    def _everyone(self, view: Callable[..., Hashable] | None, args: tuple[Any, ...]) -> None:
        if (view, args) not in self._of_everyone:
            self._of_everyone.add((view, args))
            for who in self._fighters:
                self.add((who, view, args))


class Watched(DryRun):
    def __init__(self, game: Game, pick: Pick, notes: Notes) -> None:
        super().__init__(game, pick)
        self._notes = notes
        # The state and the subject are kept with each, so that their ids are not used again.
        self._answers: dict[Hashable, tuple[Any, object, object]] = {}
        # The state that the `SETTLE` hooks last looked at.
        self._settled: object = None

    def __getitem__(self, kind: type[T]) -> T:
        self._notes.reads += 1
        if kind not in _READ_BY_FIGHTER:
            self._notes.slice(kind)
        return self.state[kind]

    def about(self, who: int, kind: type[S], view: Callable[..., T], *args: Hashable) -> T:
        self._notes.reads += 1
        self._notes.part(who, kind, view, args)
        return view(self.state[kind], who, *args)

    def among(self, kind: type[S], view: Callable[..., T], *args: Hashable) -> T:
        self._notes.reads += 1
        self._notes.selection(kind, view, args)
        return view(self.state[kind], *args)

    def ask(self, question: Callable[[Game, S], T], subject: S) -> T:
        key = question, id(self.state), id(subject)
        if (kept := self._answers.get(key)) is None:
            kept = question(self, subject), self.state, subject
            # While settling, not all that it read was noted.
            if not self._notes.settling:
                self._answers[key] = kept
        answer: T = kept[0]
        return answer

    def note_read(self, who: int, view: Callable[[Any], object] | None = None) -> None:
        if view is None or self.state[Tracks] is self.before.state[Tracks]:
            return self._notes.fighter(who, view)
        was, now = self.before.state[Tracks].of(who), self.state[Tracks].of(who)
        since = (Wound(w.box, w.box, secret=w.secret, bashing=w.bashing) for w in now[len(was) :])
        return self._notes.fighter(who, view if now[: len(was)] == was else tuple, *since)

    def added(self, hook: Hook[T]) -> Sequence[T]:
        return cast(Sequence[T], [Watched._settle]) if hook is SETTLE else self.book.added(hook)

    def _settle(self) -> None:
        if self._settled is self.state:
            return
        self._settled = self.state
        was, self._notes.settling = self._notes.settling, True
        for put_right in self.book.added(SETTLE):
            put_right(self)
        self._notes.settled()
        self._notes.settling = was
