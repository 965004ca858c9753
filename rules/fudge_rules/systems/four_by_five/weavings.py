"""What a weaving asks for, and those that are in progress, as state."""

from dataclasses import KW_ONLY

from fudge_rules.core.effects import EffectEnded
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record
from fudge_rules.systems.four_by_five.designs import Design

rules = Rules("four-by-five")


@record
class Weaving:
    _: KW_ONLY
    caster: int
    name: str
    design: Design
    ease: int
    bonus: int = 0
    targets: tuple[int, ...] = ()
    resisted: bool = False
    resisted_by: str = ""
    their_bonus: int = 0
    # Its casting in progress, where it has one.
    id: int = 0


@rules.slice("weavings")
@record
class Weavings:
    unfinished: tuple[Weaving, ...] = ()


@rules.event("weaving-begun")
@record
class WeavingBegun(Event):
    weaving: Weaving

    def evolve(self, state: State) -> State:
        return state.put(Weavings(with_record(state[Weavings].unfinished, self.weaving)))


@rules.event("weaving-ended")
@record
class WeavingEnded(Event):
    effect: int

    def evolve(self, state: State) -> State:
        return state.put(Weavings(without_record(state[Weavings].unfinished, self.effect)))


@rules.on(EffectEnded)
def _forget(play: Play, event: EffectEnded) -> None:
    if find_record(play[Weavings].unfinished, event.effect.id):
        play.emit(WeavingEnded(event.effect.id))
