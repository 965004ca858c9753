"""The fight as state: who is in it, whose turn it is, and who has acted."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from fudge_rules.core.characters import Character, Tactic
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Event, State, find_record, without_record

rules = Rules("fight")

TURN_ORDER = rules.house_rule(
    "turn-order",
    one_of("each|groups|sides|none", "each", "groups", "sides", "none"),
    "each",
    "Who rolls initiative: each fighter, each group or set of copies, each side, or nobody",
)


@record
class Task:
    """Something under way that takes a fighter's turns, such as a change of shape."""

    # To follow the name: "shifts to wolf".
    label: str
    # Plays one turn of it. None while there is only waiting to do.
    play: Callable[[Play], object] | None


TASKS: Hook[Callable[[Game, Character], Task | None]] = Hook()
# Each may spend an extra action of the fighter's, and says whether it did.
SPARE_ACTIONS: Hook[Callable[[Play, Character], bool]] = Hook()


@record
class Fighter:
    id: int
    initiative: int


@record
class Delay:
    id: int
    after: int
    # Their effects have counted this turn already.
    counted: bool = False


@record
class Plan:
    """What a fighter does in this round, in place of their tactics."""

    id: int
    tactic: Tactic


@rules.slice("fight")
@record
class Fight:
    """Turns go by who has had theirs, not by a place in the list, so joining and leaving skip nobody."""

    order: tuple[Fighter, ...] = ()
    # 0 when there is no fight.
    round: int = 0
    turn: int = 0
    had_turn: tuple[int, ...] = ()
    acted: tuple[int, ...] = ()
    # Each stun of this fight: who took it, and its step on the wound table.
    stuns: tuple[tuple[int, int], ...] = ()
    delays: tuple[Delay, ...] = ()
    # Those of `acted` whose action was a spell, a shot or anything else but blows.
    occupied: tuple[int, ...] = ()
    plans: tuple[Plan, ...] = ()
    # Those who have fled, surrendered or otherwise left it.
    departed: tuple[int, ...] = ()

    @property
    def sequence(self) -> list[int]:
        """The order of this round, with its delays."""
        ids = [fighter.id for fighter in self.order]
        for delay in self.delays:
            if delay.id in ids and delay.after != delay.id:
                ids.remove(delay.id)
                ids.insert(ids.index(delay.after) + 1 if delay.after in ids else len(ids), delay.id)
        return ids

    @property
    def waiting(self) -> list[int]:
        """Those whose turn is still to come."""
        had_turn = set(self.had_turn)
        return [who for who in self.sequence if who not in had_turn]

    @property
    def rounds_fought(self) -> int:
        """A round that has only just begun does not count."""
        untouched = not self.acted and set(self.had_turn) <= {self.turn}
        return self.round - (untouched and self.round > 1)

    @cached_property
    def _fighters(self) -> set[int]:
        return {fighter.id for fighter in self.order}

    def with_turns(self, **changes: Any) -> "Fight":
        """For a change that leaves the order alone. Its index is handed on, for a crowd's sake."""
        changed = replace(self, **changes)
        vars(changed)["_fighters"] = self._fighters
        return changed

    def holds(self, who: int) -> bool:
        return who in self._fighters

    def has_acted(self, who: int) -> bool:
        return who in self.acted

    def has_had_turn(self, who: int) -> bool:
        return who in self.had_turn

    def place_of(self, who: int) -> int:
        return [fighter.id for fighter in self.order].index(who)


@projected(rules, Fight)
def _known_fight(fight: Fight, viewer: Viewer) -> Fight:
    """On a hidden fighter's turn, the players are shown the previous or the next fighter's."""
    order = [who for who in fight.sequence if viewer.sees(who)]
    if not order:
        return Fight()
    turn = fight.turn
    if not viewer.sees(turn):
        place = fight.sequence.index(turn)
        nearest = (*reversed(fight.sequence[:place]), *fight.sequence[place:])
        turn = next((who for who in nearest if viewer.sees(who) and who in fight.had_turn), order[0])
    return Fight(
        tuple(Fighter(who, 0) for who in order),
        fight.round,
        turn,
        tuple(who for who in fight.had_turn if viewer.sees(who)),
        tuple(who for who in fight.acted if viewer.sees(who)),
    )


@rules.event("fighter-joined")
@record
class FighterJoined(Event):
    fighter: Fighter
    place: int
    # Their place in this round has already gone by.
    late: bool = False

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        order = (*fight.order[: self.place], self.fighter, *fight.order[self.place :])
        had_turn = (*fight.had_turn, self.fighter.id) if self.late else fight.had_turn
        return state.put(replace(fight, order=order, had_turn=had_turn))


@rules.event("fighter-moved")
@record
class FighterMoved(Event):
    fighter: Fighter
    # Among the others.
    place: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        others = without_record(fight.order, self.fighter.id)
        order = (*others[: self.place], self.fighter, *others[self.place :])
        # A delay that is placed after the fighter themselves keeps its count, and moves nobody.
        delays = tuple(replace(d, after=d.id) if d.id == self.fighter.id else d for d in fight.delays)
        return state.put(replace(fight, order=order, delays=delays))


@rules.event("fighter-left")
@record
class FighterLeft(Event):
    who: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        turn = 0 if fight.turn == self.who else fight.turn
        order, departed = without_record(fight.order, self.who), (*fight.departed, self.who)
        return state.put(replace(fight, order=order, turn=turn, departed=departed))


@rules.event("round-began")
@record
class RoundBegan(Event):
    round: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        return state.put(Fight(fight.order, self.round, stuns=fight.stuns, departed=fight.departed))


@rules.event("turn-began")
@record
class TurnBegan(Event):
    who: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        return state.put(fight.with_turns(turn=self.who, had_turn=(*fight.had_turn, self.who)))


@rules.event("turn-counted")
@record
class TurnCounted(Event):
    """With no initiative, a fighter's part in the round has begun."""

    who: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        return state.put(fight.with_turns(had_turn=(*fight.had_turn, self.who)))


@rules.event("turn-delayed")
@record
class TurnDelayed(Event):
    delay: Delay

    def evolve(self, state: State) -> State:
        fight, who = state[Fight], self.delay.id
        had_turn = tuple(each for each in fight.had_turn if each != who)
        turn = 0 if fight.turn == who else fight.turn
        return state.put(replace(fight, turn=turn, had_turn=had_turn, delays=(*fight.delays, self.delay)))


@rules.event("fighter-acted")
@record
class FighterActed(Event):
    who: int
    # Their action was something other than blows.
    occupied: bool = False

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        occupied = (*fight.occupied, self.who) if self.occupied else fight.occupied
        return state.put(fight.with_turns(acted=(*fight.acted, self.who), occupied=occupied))


@rules.event("fighter-planned")
@record
class FighterPlanned(Event):
    who: int
    # None forgets the plan.
    tactic: Tactic | None = None

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        plans = without_record(fight.plans, self.who)
        return state.put(
            replace(fight, plans=(*plans, Plan(self.who, self.tactic)) if self.tactic else plans)
        )


@rules.event("fighter-readied")
@record
class FighterReadied(Event):
    """One who has acted may act again."""

    who: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        acted, occupied = (
            tuple(who for who in ids if who != self.who) for ids in (fight.acted, fight.occupied)
        )
        return state.put(replace(fight, acted=acted, occupied=occupied))


@rules.event("fighter-stunned")
@record
class FighterStunned(Event):
    who: int
    step: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        return state.put(replace(fight, stuns=(*fight.stuns, (self.who, self.step))))


@rules.event("fight-ended")
@record
class FightEnded(Event):
    def evolve(self, state: State) -> State:
        return state.put(Fight())


# A forecast can reuse a step that asks only these of the fight, whoever else has acted.


def fight_is_on(game: Game) -> bool:
    return bool(game.state[Fight].round)


def is_in_fight(game: Game, who: int) -> bool:
    game.note_read(who)
    return game.state[Fight].holds(who)


def has_acted(game: Game, who: int) -> bool:
    return game.about(who, Fight, Fight.has_acted)


def has_had_turn(game: Game, who: int) -> bool:
    return game.about(who, Fight, Fight.has_had_turn)


def mark_acted(play: Play, who: Character, *, with_blows: bool = False) -> None:
    is_first_action = is_in_fight(play, who.id) and not has_acted(play, who.id)
    if is_first_action and not any(spend(play, who) for spend in play.added(SPARE_ACTIONS)):
        play.emit(FighterActed(who.id, occupied=not with_blows))


def forget_plan(play: Play, who: int) -> None:
    if find_record(play[Fight].plans, who):
        play.emit(FighterPlanned(who))


def takes_turns(game: Game) -> bool:
    """A round that began with turns keeps them when the house rule changes."""
    return game.rule(TURN_ORDER) != "none" or bool(game.state[Fight].turn)


def task_of(game: Game, who: Character) -> Task | None:
    return next(filter(None, (task(game, who) for task in game.added(TASKS))), None)


def check_fight(play: Play, *fighters: Character) -> None:
    if not play[Fight].round:
        raise NotAllowed("There is no fight. Start one with “fight party, foes”.")
    for who in fighters:
        if not play[Fight].holds(who.id):
            raise NotAllowed(f"{who} is not in the fight. Say “fight add {who}” first.")
