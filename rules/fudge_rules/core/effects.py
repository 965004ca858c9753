"""Effects: every modifier, condition and running spell that a character bears."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

from fudge_rules.core.characters import Character, CharacterLeaving, character, with_told, with_untold
from fudge_rules.core.durations import Duration, spoken
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.timers import ALARMS, Alarm, Timer, TimerCleared, Timers, alarm_of, set_timer
from fudge_rules.core.turn_order import is_in_fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record
from fudge_rules.engine.text import plural, signed

rules = Rules("table")

# What an effect's amount applies to. A "trait" is itself changed; "trait-rolls" are only its rolls.
Bearing = Literal[
    "rolls",
    "trait",
    "trait-rolls",
    "physical",
    "mental",
    "social",
    "movement",
    "languages",
    "defence",
    "initiative",
    "pain",
    "against-magic",
    "against-caster",
    "armor",
    "damage",
    "spell-damage",
    "scale",
]
# What the GM calls each, where it names no trait.
BEARING_NAMES: dict[Bearing, str] = {
    "rolls": "every roll",
    "physical": "physical rolls",
    "mental": "mental rolls",
    "social": "social skills",
    "movement": "movement",
    "languages": "languages",
    "defence": "defend",
    "initiative": "initiative",
    "pain": "bear wounds",
    "against-magic": "resist spells",
    "against-caster": "attacks on the caster",
    "armor": "armour",
    "damage": "damage",
    "spell-damage": "spell damage",
    "scale": "Scale",
}
# In the order that the spells pane lists them.
SpellMode = Literal["maintained", "casting", "timed", "running", "waiting", "bound", "permanent"]


@record
class Spell:
    """What makes an effect a spell of any system. The effect's bearer is its caster."""

    skill: str
    difficulty: int
    mode: SpellMode
    note: str = ""


@record
class Outcome:
    """One thing that a spell, power or gift does. Its kind says what the name and the amount mean."""

    kind: str
    name: str = ""
    amount: int = 0
    # It falls on the caster, whoever the target is.
    on_caster: bool = False
    # It is used up by the first roll or blow that it applies to.
    once: bool = False
    # It outlives the spell.
    until_ended: bool = False
    # The kind of damage that it deals or wards off, such as fire.
    damage_kind: str = ""


@record
class Effect:
    name: str
    bearer: int
    amount: int = 0
    on: Bearing = "rolls"
    trait: str = ""
    # Of the effects in one group, only the strongest counts.
    group: str = ""
    # Used up by the first roll or blow that it applies to, which it may also make critical.
    once: bool = False
    critical: bool = False
    condition: bool = False
    spell: Spell | None = None
    # The rule that made it, and a number of that rule's own.
    cause: str = ""
    value: int = 0
    # It ends with its parent.
    parent: int = 0
    secret: bool = False
    id: int = 0
    # The outcome that it keeps in force, and who brought that about.
    outcome: Outcome | None = None
    caster: int = 0


@rules.slice("effects")
@record
class Effects:
    active: tuple[Effect, ...] = ()
    last_id: int = 0

    @cached_property
    def _by_bearer(self) -> dict[int, list[Effect]]:
        borne = defaultdict(list)
        for effect in self.active:
            borne[effect.bearer].append(effect)
        return borne

    def on(self, who: int) -> Sequence[Effect]:
        return self._by_bearer.get(who, ())

    @cached_property
    def _by_parent(self) -> dict[int, list[Effect]]:
        parts = defaultdict(list)
        for effect in self.active:
            parts[effect.parent].append(effect)
        return parts

    def parts_of(self, effect: int) -> Sequence[Effect]:
        return self._by_parent.get(effect, ())

    def caused_by(self, cause: str, who: int | None = None) -> list[Effect]:
        return [effect for effect in (self.active if who is None else self.on(who)) if effect.cause == cause]

    @cached_property
    def by_id(self) -> dict[int, Effect]:
        """For many lookups in one state. `get` is quicker for one."""
        return {effect.id: effect for effect in self.active}

    def get(self, effect: int) -> Effect | None:
        return find_record(self.active, effect) if effect else None

    def adding(self, effect: Effect) -> "Effects":
        added = Effects((*self.active, effect), effect.id)
        return self._handing_on(added, effect.bearer, [*self.on(effect.bearer), effect])

    def removing(self, effect: int) -> "Effects":
        found, removed = self.get(effect), replace(self, active=without_record(self.active, effect))
        if found is None:
            return self
        return self._handing_on(
            removed, found.bearer, [each for each in self.on(found.bearer) if each is not found]
        )

    def _handing_on(self, new: "Effects", bearer: int, borne: list[Effect]) -> "Effects":
        """Or a command on a crowd would build the index again for each of them."""
        vars(new)["_by_bearer"] = self._by_bearer | {bearer: borne}
        return new


@projected(rules, Effects)
def _known_effects(effects: Effects, viewer: Viewer) -> Effects:
    known = (_known_effect(effect, viewer) for effect in effects.active if not effect.secret)
    return Effects(tuple(filter(None, known)))


def _known_effect(effect: Effect, viewer: Viewer) -> Effect | None:
    """Of an effect on a foe the players know only the name, and of a foe's spell only that one is cast."""
    if not viewer.sees(effect.bearer):
        return None
    if not viewer.knows_sheet_of(effect.bearer):
        if effect.spell:
            casting = Effect("a spell", effect.bearer, spell=Spell("", 0, "casting"), id=effect.id)
            return casting if effect.spell.mode == "casting" else None
        value = effect.value if effect.condition else 0
        effect = Effect(
            effect.name,
            effect.bearer,
            condition=effect.condition,
            value=value,
            parent=effect.parent,
            id=effect.id,
        )
    labels = (effect.name, effect.outcome.name) if effect.outcome else (effect.name,)
    if not all(map(viewer.may_read_label, labels)) or viewer.misses_trait(effect.bearer, effect.trait):
        return None
    if spell := effect.spell:
        skill = "" if viewer.misses_trait(effect.bearer, spell.skill) else spell.skill
        effect = replace(effect, spell=replace(spell, skill=skill, note=""))
    return effect if viewer.sees(effect.caster) else replace(effect, caster=0)


@projected(rules, Timers)
def _known_timers(timers: Timers, viewer: Viewer) -> Timers:
    """What a foe is waiting for, or has running, would tell its powers."""
    effects = {0, *(effect.id for effect in viewer.known(Effects).active)}
    return Timers(
        tuple(
            timer
            for timer in timers.pending
            if not timer.secret
            and timer.counts != "rest"
            and timer.effect in effects
            and viewer.sees(timer.who, timer.other)
            and (not timer.who or viewer.knows_sheet_of(timer.who) or alarm_of(viewer.game, timer).obvious)
            and viewer.may_read_label(timer.topic)
        )
    )


# Each gives effects that follow from a sheet, as a gift's do. They are not stored, and have no id.
INNATE: Hook[Callable[[Game, Character], Iterable[Effect]]] = Hook()


def _bearing_on(effects: Effects, who: int) -> tuple[Effect, ...]:
    return tuple([effect for effect in effects.on(who) if effect.amount or not effect.spell])


def _borne_by(game: Game, who: Character) -> Sequence[Effect]:
    borne = game.about(who.id, Effects, _bearing_on)
    for innate in game.added(INNATE):
        borne += tuple(innate(game, who))
    return borne


def borne_by(game: Game, who: Character) -> Sequence[Effect]:
    """The effects that bear on a character, innate ones too. A spell of theirs does only by its upkeep."""
    return game.ask(_borne_by, who)


def _with_cause(effects: Effects, who: int, cause: str) -> tuple[Effect, ...]:
    return tuple([effect for effect in effects.on(who) if effect.cause == cause])


def caused_on(game: Game, who: Character, cause: str) -> tuple[Effect, ...]:
    return game.about(who.id, Effects, _with_cause, cause)


def _all_with_cause(effects: Effects, cause: str) -> tuple[Effect, ...]:
    return tuple(effects.caused_by(cause))


def caused_on_anyone(game: Game, cause: str) -> tuple[Effect, ...]:
    return game.among(Effects, _all_with_cause, cause)


def running(game: Game, effect: int) -> Effect | None:
    """The effect with this id as it now is, or None if it has ended."""
    return game.among(Effects, Effects.get, effect)


@rules.event("effect-began")
@record
class EffectBegan(Event):
    effect: Effect

    def evolve(self, state: State) -> State:
        if not self.effect.secret:
            state = with_told(state, self.effect.bearer, self.effect.name)
        return state.put(state[Effects].adding(self.effect))


@rules.event("effect-changed")
@record
class EffectChanged(Event):
    effect: Effect

    def evolve(self, state: State) -> State:
        effects = state[Effects]
        return state.put(replace(effects, active=with_record(effects.active, self.effect)))


@rules.event("effect-ended")
@record
class EffectEnded(Event):
    effect: Effect

    def evolve(self, state: State) -> State:
        if self.effect.secret:
            state = with_untold(state, self.effect.bearer, [self.effect.name])
        return state.put(state[Effects].removing(self.effect.id))


def begin_effect(play: Play, effect: Effect, lasts: Duration | None = None) -> Effect:
    parent = running(play, effect.parent) if effect.parent else None
    secret = effect.secret or play.secret or bool(parent and parent.secret)
    # Straight from the state, or a forecast would take it that the step depends on every effect.
    effect = replace(effect, id=play.state[Effects].last_id + 1, secret=secret)
    if lasts is not None:
        set_timer(play, deadline(play, EXPIRY, effect, lasts))
    play.emit(EffectBegan(effect))
    return effect


def deadline(game: Game, alarm: Alarm, effect: Effect, lasts: Duration) -> Timer:
    """In a fight, so many rounds are the bearer's next so many turns."""
    timer = Timer(
        alarm.name, due=game.now + lasts.seconds, who=effect.bearer, effect=effect.id, secret=effect.secret
    )
    in_turns = lasts.rounds and is_in_fight(game, effect.bearer)
    return replace(timer, due=lasts.rounds, counts="turn-end") if in_turns else timer


def end_effect(play: Play, effect: Effect, *, quietly: bool = False, why: str = "") -> None:
    """End it and its children. It may have ended already."""
    current = play[Effects].get(effect.id)
    if current is None:
        return
    with play.secretly(current.secret):
        if not quietly:
            _announce_end(play, current, why)
        for timer in play[Timers].pending:
            if timer.effect == current.id:
                play.emit(TimerCleared(timer.id))
        play.emit(EffectEnded(current))
    for child in play[Effects].active:
        if child.parent == current.id:
            end_effect(play, child, quietly=quietly or child.name == current.name)


def _ending(game: Game, effect: Effect) -> str | None:
    """The wording of an effect's end. Empty if another effect still causes the same condition."""
    bearer = character(game, effect.bearer)
    if not effect.condition:
        return f"{bearer}’s {effect.name} ends"
    others = (other for other in game[Effects].on(bearer.id) if other.condition and other.id != effect.id)
    return (
        None if any(other.name == effect.name for other in others) else f"{bearer} is no longer {effect.name}"
    )


def _announce_end(play: Play, effect: Effect, why: str) -> None:
    bearer = character(play, effect.bearer)
    private = effect.spell and bearer.kind != "pc"
    if ending := _ending(play, effect):
        play.say(f"{ending}: {why}" if why else ending, "muted", players="" if private else None)


def _expire(play: Play, timer: Timer) -> None:
    if effect := play[Effects].get(timer.effect):
        end_effect(play, effect)


def _foretell(game: Game, timer: Timer) -> str | None:
    effect = game[Effects].by_id.get(timer.effect)
    return _ending(game, effect) if effect else None


EXPIRY = rules.add(ALARMS, Alarm("effect", _expire, _foretell))


def time_left(game: Game, effect: Effect) -> str:
    timer = game[Timers].first_by_effect.get(effect.id)
    if timer is None:
        return ""
    if timer.counts == "clock":
        return spoken(timer.due - game.now, precision=2)
    if timer.who != effect.bearer:
        return f"until {character(game, timer.who)}"
    return plural(timer.due, "round") if timer.due else "this turn"


def strength(effect: Effect) -> str:
    """As in "+1 to Climbing"; nothing for a bare condition."""
    to = "" if effect.on == "rolls" else f" to {BEARING_NAMES.get(effect.on, effect.trait)}"
    return signed(effect.amount) + to if effect.amount else ""


@rules.on(CharacterLeaving)
def _end_effects(play: Play, event: CharacterLeaving) -> None:
    # Ending one effect can start or end others.
    while borne := play[Effects].on(event.who):
        end_effect(play, borne[0], quietly=borne[0].spell is None)
