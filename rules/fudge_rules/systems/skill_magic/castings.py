"""What a casting asks for, and the spells that are held back for later, as state."""

from dataclasses import KW_ONLY

from fudge_rules.core.durations import Duration
from fudge_rules.core.effects import EffectEnded, Outcome
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record

rules = Rules("skill-magic")


@record
class Casting:
    _: KW_ONLY
    caster: int
    skill: str
    difficulty: int
    name: str
    bonus: int = 0
    # It uses no gesture, word or material.
    bare: bool = False
    targets: tuple[int, ...] = ()
    # The targets do not resist.
    willing: bool = False
    resisted_by: str = ""
    their_bonus: int = 0
    maintain: bool = False
    permanent: bool = False
    lasts: Duration | None = None
    # The spell that it dispels or reverses.
    ends: int = 0
    # The difficulty of the trigger, what sets it off, and the spell that it sets off in turn.
    trigger: int | None = None
    when: str = ""
    then: int = 0
    item: str = ""
    charges: int | None = None
    does: tuple[Outcome, ...] = ()

    @property
    def held_back(self) -> bool:
        return self.trigger is not None or bool(self.item)


@record
class Held:
    """A casting that is not over: in progress, waiting on its trigger, or bound."""

    # Its effect.
    id: int
    casting: Casting
    # The caster's result, which a target must beat when the spell fires.
    result: int = 0
    # Who carries the item.
    holder: int = 0


@rules.slice("castings")
@record
class Castings:
    held: tuple[Held, ...] = ()


@rules.event("casting-held")
@record
class CastingHeld(Event):
    held: Held

    def evolve(self, state: State) -> State:
        return state.put(Castings(with_record(state[Castings].held, self.held)))


@rules.event("casting-released")
@record
class CastingReleased(Event):
    effect: int

    def evolve(self, state: State) -> State:
        return state.put(Castings(without_record(state[Castings].held, self.effect)))


def held_as(game: Game, effect: int) -> Held | None:
    return find_record(game[Castings].held, effect)


@rules.on(EffectEnded)
def _release(play: Play, event: EffectEnded) -> None:
    if held_as(play, event.effect.id):
        play.emit(CastingReleased(event.effect.id))
