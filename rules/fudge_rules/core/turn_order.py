"""The fight as state: who is in it, whose turn it is, and who has acted."""

from dataclasses import replace

from fudge_rules.core.characters import Character
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Event, State, find_record, without_record

rules = Rules("fight")


@record
class Fighter:
    id: int
    initiative: int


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

    def holds(self, who: int) -> bool:
        return find_record(self.order, who) is not None

    def place_of(self, who: int) -> int:
        return [fighter.id for fighter in self.order].index(who)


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
        return state.put(replace(fight, order=(*others[: self.place], self.fighter, *others[self.place :])))


@rules.event("fighter-left")
@record
class FighterLeft(Event):
    who: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        turn = 0 if fight.turn == self.who else fight.turn
        return state.put(replace(fight, order=without_record(fight.order, self.who), turn=turn))


@rules.event("round-began")
@record
class RoundBegan(Event):
    round: int

    def evolve(self, state: State) -> State:
        return state.put(replace(state[Fight], round=self.round, turn=0, had_turn=(), acted=()))


@rules.event("turn-began")
@record
class TurnBegan(Event):
    who: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        return state.put(replace(fight, turn=self.who, had_turn=(*fight.had_turn, self.who)))


@rules.event("fighter-acted")
@record
class FighterActed(Event):
    who: int

    def evolve(self, state: State) -> State:
        fight = state[Fight]
        return state.put(replace(fight, acted=(*fight.acted, self.who)))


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


def mark_acted(play: Play, who: Character) -> None:
    fight = play[Fight]
    if fight.holds(who.id) and who.id not in fight.acted:
        play.emit(FighterActed(who.id))
