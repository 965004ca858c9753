"""The field on which a forecast plays its rounds: every question and step is answered from memory."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar, cast

from fudge_rules.core.characters import Roster, Tactic, character
from fudge_rules.core.checks import standing_level
from fudge_rules.core.combat.attack import EXCHANGE, end_exchange, roll_exchange, weigh
from fudge_rules.core.combat.damage import Blow, land
from fudge_rules.core.combat.engagements import Combatant, Engagement, Engagements
from fudge_rules.core.combat.exchange import Effort, Exchange, Hit
from fudge_rules.core.combat.field import Field, let_a_round_pass
from fudge_rules.core.combat.order_of_play import play_round
from fudge_rules.core.combat.pairing import can_meet, pair_off
from fudge_rules.core.combat.status import Status
from fudge_rules.core.combat.wounds import hindering_wound
from fudge_rules.core.durations import ROUND
from fudge_rules.core.effects import borne_by
from fudge_rules.core.forecast.attack_odds import harm_of
from fudge_rules.core.forecast.positions import Board, Change, Position
from fudge_rules.core.forecast.remembering import Memory, Tree
from fudge_rules.core.forecast.watching import DryRun
from fudge_rules.core.turn_order import TURN_ORDER, Fight, Plan
from fudge_rules.engine.chance import Pick, PickedDice, Spread, every_way, middling
from fudge_rules.engine.game import Game
from fudge_rules.engine.play import Play
from fudge_rules.engine.state import without_record

T = TypeVar("T")

# A fight that lasts any longer has no winner.
MAX_ROUNDS = 1000
# The dice of so many fighters fall few enough ways to be counted, and then drawn in one pick.
MAX_DRAWN_AS_ONE = 2
_ID_AND_SIDE = attrgetter("id", "side")


@dataclass(frozen=True, eq=False)
class _Win:
    """One hit, standing for all of the same degree between the same two."""

    hit: Hit


class _Clash:
    """Exchanges that differ only in who is in them and in the results. Each effort's `who` is its index."""

    def __init__(self, exchange: Exchange, dice: Sequence[Spread[int] | None]) -> None:
        self._exchange = exchange
        self._dice = dice
        self._by_results: dict[tuple[int, ...], tuple[_Win, ...]] = {}
        self._by_levels: dict[tuple[int, ...], Spread[tuple[_Win, ...]]] = {}
        self._wins: dict[Hashable, _Win] = {}

    def throw(self, levels: tuple[int, ...], pick: Pick) -> tuple[_Win, ...]:
        if len(levels) > MAX_DRAWN_AS_ONE:
            return self._throw(levels, pick)
        if (spread := self._by_levels.get(levels)) is None:
            spread = self._by_levels[levels] = Spread(every_way(partial(self._throw, levels)))
        return pick(spread)

    def _throw(self, levels: tuple[int, ...], pick: Pick) -> tuple[_Win, ...]:
        rolls = zip(levels, self._dice, strict=True)
        results = tuple([level + pick(dice) if dice else level for level, dice in rolls])
        if (wins := self._by_results.get(results)) is None:
            hits = self._exchange.with_results(results).hits
            wins = tuple(
                self._wins.setdefault((h.striker.who, h.target.who, h.degree), _Win(h)) for h in hits
            )
            self._by_results[results] = wins
        return wins


@dataclass(frozen=True, eq=False)
class _Harm:
    """One blow, standing for all that would do the same to their target."""

    blow: Blow
    # Its landing, by the striker and the target.
    landings: dict[tuple[int, int], Tree] = field(default_factory=dict)


@dataclass(frozen=True)
class _Rolls:
    """An exchange as far as its dice. It serves for any wounds, which only change the fighters' levels."""

    clash: _Clash
    # For each fighter: the question that gives their level if they roll, and what is added to that level.
    terms: tuple[tuple[Tree | None, int], ...]
    # Whether anyone has a bonus that might go with the exchange.
    spends: bool
    # For each hit that has come of it: its weighing, and its striker and target.
    hits: dict[_Win, tuple[Tree, tuple[int, int]]] = field(default_factory=dict)


def _level(game: Game, who: int, trait: str) -> int:
    return standing_level(game, character(game, who), trait)


def _land(play: Play, harm: _Harm, striker: int, target: int) -> None:
    play.note_read(target)
    # An earlier blow may have removed an illusion.
    if striker in play[Roster].by_id and target in play[Roster].by_id:
        land(play, harm.blow, character(play, striker), character(play, target))


def _end_exchange(play: Play, who: int) -> None:
    play.note_read(who)
    if who in play[Roster].by_id:
        end_exchange(play, character(play, who))


def _ring_alarms(play: Play, due: tuple[int, ...]) -> None:
    for who in due:
        play.note_read(who)
    let_a_round_pass(play)


class Rehearsal(Field):
    def __init__(self, game: Game, pause: Callable[[], object]) -> None:
        self.seconds = game.rule(ROUND)
        self.board = Board(game, game.now + MAX_ROUNDS * self.seconds)
        self.memory = Memory(self.board, pause)
        self._recall, self._tree, self._trees = self.memory.recall, self.memory.tree, self.memory.trees
        self._rolls: dict[int, Tree] = {}
        self._statuses: dict[int, Tree] = {}
        self._by_turns = game.rule(TURN_ORDER) != "none"
        self._sequences: dict[Hashable, list[int]] = {}
        self._pairings: dict[Hashable, tuple[Engagements, dict[Tree, bool]]] = {}
        self._lineups: dict[Engagements, Engagements] = {}
        self._unbroken: dict[Hashable, Engagements] = {}
        self._clashes: dict[Hashable, _Clash] = {}
        self._harms: dict[Hashable, _Harm] = {}
        self._at = self.board.start
        self._pick: Pick = middling
        self._take_stock()

    def play_round(self, at: Position, pick: Pick) -> None:
        self._at, self._pick = at, pick
        play_round(self)

    def after(self, at: Position, step: Callable[..., object], *args: object) -> Position:
        """Where a step that throws no dice leads, for fights to begin from."""
        self._at, self._pick = at.clone(), middling
        self.do(step, *args)
        self.board.starts.append(self._at)
        return self._at

    def next_alarm(self, at: Position) -> float:
        """The game second of the first timer that goes by the clock."""
        return cast(float, min([at[who].next_alarm for who in self.board.in_play]))

    @property
    def round(self) -> int:
        return self._at["round"]  # type: ignore[no-any-return]

    @property
    def turn(self) -> int:
        return self._at["turn"]  # type: ignore[no-any-return]

    @property
    def takes_turns(self) -> bool:
        return self._by_turns or bool(self._at["turn"])

    @property
    def sequence(self) -> Sequence[int]:
        order, delays = self._at["order"], self._at["delays"]
        key = (id(order), delays) if delays else id(order)
        if (found := self._sequences.get(key)) is None:
            found = self._sequences[key] = Fight(order, delays=delays).sequence
        return found

    @property
    def waiting(self) -> Sequence[int]:
        if not (begun := self._at.begun):
            return self.sequence
        return [who for who in self.sequence if not begun >> who & 1]

    @property
    def departed(self) -> Sequence[int]:
        at = self._at
        return [who for who in self.board.in_play if who not in at.statuses and at[who].belongings.has_left]

    @property
    def plans(self) -> Sequence[Plan]:
        return self._at["plans"]  # type: ignore[no-any-return]

    @property
    def engagements(self) -> Engagements:
        return self._at[Engagements]  # type: ignore[no-any-return]

    def status(self, who: int) -> Status:
        try:
            return self._at.statuses[who]
        except KeyError:
            return self.ask(_STATUS, who)

    def fighters(self) -> Sequence[Status]:
        return list(self._at.statuses.values())

    def each_fighter(self) -> Iterable[Status]:
        return self._at.statuses.values()

    def has_acted(self, who: int) -> bool:
        return self._at.acted >> who & 1 == 1

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        tree = self._trees.get(asked := (question, *args)) or self._tree(asked)
        return self._recall(tree, self._at, self._pick)[0]  # type: ignore[no-any-return]

    def do(self, step: Callable[..., T], *args: Any) -> T:
        result, change = self._recall(self._tree((step, *args)), self._at, self._pick)
        if change:
            self._apply(change)
        return result  # type: ignore[no-any-return]

    def engage(self, engagements: Engagements) -> None:
        if engagements is not self._at[Engagements]:
            self._at.put(Engagements, self._shared(engagements))

    def _shared(self, engagements: Engagements) -> Engagements:
        """With each one shared too, which makes it quick to find as a key."""
        if (found := self._lineups.get(engagements)) is None:
            made = tuple(map(self.board.shared, engagements.made))
            found = self._lineups[engagements] = self.board.shared(Engagements(made, engagements.holding))
        return found

    def drop_broken_engagements(self) -> None:
        at = self._at
        if at.unbroken is not at[Engagements]:
            key = id(at[Engagements]), *[each.footing for each in at.statuses.values()]
            if key not in self._unbroken:
                super().drop_broken_engagements()
                self._unbroken[key] = at[Engagements]
            at.unbroken = self._unbroken[key]
            at.put(Engagements, at.unbroken)

    def skip_idle_turns(self) -> bool:
        at = self._at
        everyone = 0
        for who, status in at.statuses.items():
            if status.has_task or status.counts_turns:
                return False
            everyone |= 1 << who
        if everyone:
            at.begun, at["turn"] = everyone, 0
        return bool(everyone)

    def plan(self, who: int, tactic: Tactic) -> None:
        self._at["plans"] = (*without_record(self._at["plans"], who), Plan(who, tactic))

    def begin_idle_turn(self, who: int) -> None:
        at = self._at
        at.begun |= 1 << who
        if self._by_turns or at["turn"]:
            at["turn"] = who

    def begin_round(self) -> None:
        at, then = self._at, self._at["now"] + self.seconds
        if self.board.first_alarm <= then and (
            due := tuple([who for who in self.board.in_play if at[who].next_alarm <= then])
        ):
            self.do(_ring_alarms, due)
        at.acted = at.begun = 0
        at.update(now=then, round=at["round"] + 1, turn=0, delays=(), plans=())

    def pair_off(self, fighters: tuple[Combatant, ...], seekers: tuple[Combatant, ...]) -> None:
        """A pairing is the same wherever the same fighters can and cannot meet."""
        key = id(self.engagements), tuple(map(_ID_AND_SIDE, fighters)), tuple(map(_ID_AND_SIDE, seekers))
        known = self._pairings.get(key)
        if known is None or any(self._answer(tree) != meets for tree, meets in known[1].items()):
            asked: dict[Tree, bool] = {}

            def meet(seeker: int, enemy: int) -> bool:
                tree = self._tree((can_meet, seeker, enemy))
                return asked.setdefault(tree, self._answer(tree))

            made = pair_off(self.engagements, fighters, seekers, meet)
            known = self._pairings[key] = self._shared(made), asked
        self._at.put(Engagements, known[0])

    def _answer(self, question: Tree) -> Any:
        return self._recall(question, self._at, middling)[0]

    def _apply(self, change: Change) -> None:
        at = self._at
        at.acted ^= change.acted
        at.begun ^= change.begun
        if not (change.parts or change.added):
            return None
        self.board.apply(change, at)
        if "order" in change.parts:
            return self._take_stock()
        touched = change.touched
        if change.slices:
            trees = self._statuses
            touched = [who for who in at.statuses if who in touched or trees[who].keys & change.slices]
        for who in touched:
            if was := at.statuses.get(who):
                now = at.statuses[who] = self._recall(self._statuses[who], at, middling)[0]
                if now.side != was.side:
                    # Others may follow them.
                    return self._take_stock()
                if now.footing != was.footing:
                    at.unbroken = None
        return None

    def _take_stock(self) -> None:
        at, trees, fighters = self._at, self._statuses, sorted(self.sequence)
        trees.update({who: self._tree((_STATUS, who)) for who in fighters if who not in trees})
        at.unbroken = None
        at.statuses = {who: self._recall(trees[who], at, middling)[0] for who in fighters}

    def exchange(self, ready: Engagement) -> None:
        """An exchange can go too many ways to remember whole, so each of its stages is remembered."""
        at, pick, recall = self._at, self._pick, self._recall
        # `ready` is remembered, and so keeps its id.
        if (tree := self._rolls.get(id(ready))) is None:
            tree = self._rolls[id(ready)] = self._tree((self._roll, ready), hindering_wound)
        rolls, change = recall(tree, at, middling)
        levels = tuple([rest + recall(level, at, pick)[0] if level else rest for level, rest in rolls.terms])
        if change:
            self._apply(change)
        if wins := rolls.clash.throw(levels, pick):
            # The blows are simultaneous, so each is weighed before any lands.
            landings = []
            for win in wins:
                if (hit := rolls.hits.get(win)) is None:
                    hit = rolls.hits[win] = self._weighing(ready, win.hit)
                weighing, pair = hit
                harm = pick(recall(weighing, at, middling)[0])
                if (landing := harm.landings.get(pair)) is None:
                    landing = harm.landings[pair] = self._tree((_land, harm, *pair))
                landings.append(landing)
            for landing in landings:
                if change := recall(landing, at, pick)[1]:
                    self._apply(change)
        for who in ready.ids if rolls.spends else ():
            self.do(_end_exchange, who)

    def _roll(self, play: DryRun, ready: Engagement) -> _Rolls:
        play.throw_with(dice := PickedDice(middling))
        found, rolls = roll_exchange(play, ready, ready.ids)
        terms, thrown = [], []
        for effort in found.efforts:
            rolled = rolls.get(effort.who)
            level = (_level, effort.who, rolled.trait) if rolled else None
            rest = effort.result - (rolled.natural + self.ask(*level) if rolled and level else 0)
            terms.append((self._tree(level) if level else None, rest))
            thrown.append(dice.thrown(rolled.throw.who, EXCHANGE) if rolled else None)
        kind = found.anonymous.with_results([0] * len(terms)), tuple(thrown)
        clash = self._clashes.setdefault(kind, _Clash(*kind))
        return _Rolls(
            clash,
            tuple(terms),
            any(e.once for who in ready.ids for e in borne_by(play, character(play, who))),
        )

    def _weighing(self, ready: Engagement, hit: Hit) -> tuple[Tree, tuple[int, int]]:
        striker, target = ready.everyone[hit.striker.who], ready.everyone[hit.target.who]
        step = self._harms_of, striker, target.id, hit.target.all_out, hit.degree
        return self._tree(step, hindering_wound), (striker.id, target.id)

    def _harms_of(
        self, play: DryRun, striker: Combatant, target: int, all_out: bool, degree: int
    ) -> Spread[_Harm]:
        ours, theirs = (
            Effort(striker.id, 0, all_out=striker.attacks_all_out),
            Effort(target, 0, all_out=all_out),
        )

        def blow(pick: Pick) -> _Harm:
            trial = copy(play)
            trial.events = []
            trial.throw_with(PickedDice(pick))
            weighed = weigh(trial, Engagement(striker, ()), Hit(ours, theirs, degree))
            return self._harms.setdefault(harm_of(weighed), _Harm(weighed))

        return Spread(every_way(blow))


_STATUS = Status.in_full
