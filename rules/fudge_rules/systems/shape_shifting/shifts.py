"""A change of shape under way, as state: its points, its panel, and the roll that it turns on."""

from collections.abc import Iterator
from dataclasses import dataclass

from fudge_rules.core.calendar import moon_is_full
from fudge_rules.core.characters import TOTEM, Character, CharacterLeaving, character
from fudge_rules.core.conditions import CONDITIONS, DEAD, Condition, rouse
from fudge_rules.core.effects import EffectBegan, time_left
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.traits import Aptitude, aptitude
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.turns import NEEDS_TURN
from fudge_rules.core.view import PANELS, TAGS, Move, Panel, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record
from fudge_rules.engine.text import fold
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable
from fudge_rules.systems.shape_shifting.forms import HUMAN, MAN_BEAST, SKILL, WEREWOLF, WOLF

rules = Rules("shifting")

TASK_POINTS = 5


@dataclass(frozen=True)
class Shift:
    # The shifter.
    id: int
    form: str
    reverting: bool = False
    points: int = 0
    turns: int = 0
    secret: bool = False


@rules.slice("shifts")
@dataclass(frozen=True)
class Shifts:
    open: tuple[Shift, ...] = ()


@rules.event("shift-stood")
@dataclass(frozen=True)
class ShiftStood(Event):
    shift: Shift

    def evolve(self, state: State) -> State:
        return state.put(Shifts(with_record(state[Shifts].open, self.shift)))


@rules.event("shift-closed")
@dataclass(frozen=True)
class ShiftClosed(Event):
    who: int

    def evolve(self, state: State) -> State:
        return state.put(Shifts(without_record(state[Shifts].open, self.who)))


def shift_of(game: Game, who: Character, audience: Audience = "gm") -> Shift | None:
    shift = find_record(game[Shifts].open, who.id)
    return shift if shift and (audience == "gm" or not shift.secret) else None


SHIFTING = rules.add(
    CONDITIONS,
    Condition(
        "shifting",
        "Changing shape; “shift” plays a turn",
        busy="finish the change with “shift”",
        holds=lambda game, who, audience: shift_of(game, who, audience) is not None,
    ),
)
INDUCING = rules.add(
    CONDITIONS, Condition("inducing", "In a fight, the minute before a change of shape can begin")
)
rules.add(NEEDS_TURN, lambda game, who: shift_of(game, who) is not None)


def open_shift(play: Play, who: Character, form: str, *, reverting: bool = False) -> Shift:
    rouse(play, who)
    play.emit(ShiftStood(shift := Shift(who.id, form, reverting, secret=play.secret)))
    play.marks.append(("contest", f"{who} shifts to {form}"))
    play.report(state="open", points=0)
    return shift


def close_shift(play: Play, who: Character) -> None:
    INDUCING.end(play, who)
    if shift_of(play, who):
        play.emit(ShiftClosed(who.id))


def skill_of(game: Game, who: Character) -> Aptitude:
    """However the sheet spells it. One who has none rolls at Poor."""
    spellings = (SKILL, SKILL.replace("-", ""), SKILL.replace("-", " "))
    return aptitude(game, who, next((name for name in spellings if who.trait(name)), SKILL))


def totem_bonus(who: Character, form: str) -> Modifier:
    return Modifier("totem", int(fold(form) == fold(TOTEM.of(who)) != HUMAN))


def moon_pull(game: Game, who: Character, form: str) -> int:
    """1 while the full moon draws a werewolf towards this form."""
    return int(who.has(WEREWOLF) and fold(form) in (WOLF, MAN_BEAST) and moon_is_full(game))


def pips(shift: Shift) -> str:
    return ("●" * shift.points).ljust(TASK_POINTS, "○")


@rules.on(CharacterLeaving)
def _when_removed(play: Play, event: CharacterLeaving) -> None:
    close_shift(play, character(play, event.who))


@rules.on(EffectBegan)
def _when_dead(play: Play, event: EffectBegan) -> None:
    if event.effect.condition and event.effect.name == DEAD.name:
        close_shift(play, character(play, event.effect.bearer))


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if shift := shift_of(game, who, audience):
        yield Span(f"shifting {pips(shift)}", "magic")


def _choices(game: Game, who: Character, shift: Shift) -> tuple[Move, ...]:
    turn = f"shift {typable(who.name)}"
    if who.has(WEREWOLF) and fold(shift.form) in (WOLF, MAN_BEAST):
        return Move("A turn towards wolf", f"{turn} {WOLF}"), Move(
            "A turn towards man-beast", f"{turn} {MAN_BEAST}"
        )
    # In a fight Enter is the next turn, so the shift needs a key of its own.
    return (Move("Play a turn", turn, "c"),) if game[Fight].round else ()


@rules.hook(PANELS)
def _panels(game: Game, audience: Audience) -> Iterator[Panel]:
    for shift in game[Shifts].open:
        who = character(game, shift.id)
        inducing = INDUCING.effects(game, who) if game[Fight].round else []
        progress = (
            f"inducing: {time_left(game, inducing[0])}"
            if inducing
            else f"{shift.points} of {TASK_POINTS} points"
        )
        title = f"{who} {'reverts' if shift.reverting else 'shifts'} to {shift.form} · turn {shift.turns}"
        choices = _choices(game, who, shift) if audience == "gm" and not inducing else ()
        step = Move("Next turn of the shift", f"shift {typable(who.name)}")
        yield Panel(
            title, (Span(f"{pips(shift)}  {progress}", "magic"),), choices, step, (who.id,), shift.secret
        )
