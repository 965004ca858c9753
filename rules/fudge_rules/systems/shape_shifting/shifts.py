"""A change of shape under way, as state, and the modifiers on its rolls."""

from dataclasses import replace

from fudge_rules.core.calendar import moon_is_full
from fudge_rules.core.characters import (
    SECRET_TOTEM,
    TOTEM,
    Character,
    CharacterLeaving,
    Untold,
    character,
    has_in_secret,
)
from fudge_rules.core.conditions import CONDITIONS, DEAD, Condition, end_rest
from fudge_rules.core.effects import EffectBegan, Outcome
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.outcomes.working import Working, declare_outcome
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous, NotAllowed
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.wording import LineKind, Tone
from fudge_rules.systems.shape_shifting.forms import (
    FORM_NAME,
    form_effect,
    form_name,
    form_of,
    is_in_form,
    known_forms,
    take_form,
)
from fudge_rules.systems.shape_shifting.terms import FOX, HUMAN, KITSUNE, WEREWOLF, WEREWOLF_FORMS, own_form

rules = Rules("shifting")

TASK_POINTS = 5


@record
class Shift:
    # The shifter.
    id: int
    form: str
    reverting: bool = False
    points: int = 0
    turns: int = 0
    secret: bool = False


@rules.slice("shifts")
@record
class Shifts:
    open: tuple[Shift, ...] = ()


@projected(rules, Shifts)
def _known_shifts(shifts: Shifts, viewer: Viewer) -> Shifts:
    seen = (each for each in shifts.open if not each.secret and viewer.sees(each.id))
    return Shifts(tuple(each for each in seen if viewer.may_read_label(each.form)))


@rules.event("shift-stood")
@record
class ShiftStood(Event):
    shift: Shift

    def evolve(self, state: State) -> State:
        return state.put(Shifts(with_record(state[Shifts].open, self.shift)))


@rules.event("shift-closed")
@record
class ShiftClosed(Event):
    who: int

    def evolve(self, state: State) -> State:
        return state.put(Shifts(without_record(state[Shifts].open, self.who)))


def _shift_in(shifts: Shifts, who: int) -> Shift | None:
    return find_record(shifts.open, who)


def _is_shifting_in(shifts: Shifts, who: int) -> bool:
    return _shift_in(shifts, who) is not None


def shift_of(game: Game, who: Character) -> Shift | None:
    return game.about(who.id, Shifts, _shift_in)


rules.add(
    CONDITIONS,
    Condition(
        "shifting",
        "Changing shape; “shift” plays a turn, and “set NAME: form FORM” settles it",
        busy="finish the change with “shift”",
        runs_on=True,
        holds=lambda game, who: game.about(who.id, Shifts, _is_shifting_in),
    ),
)
INDUCING = rules.add(
    CONDITIONS, Condition("inducing", "In a fight, the minute before a change of shape can begin")
)


def shift_to(who: Character, form: str) -> Shift:
    return Shift(who.id, form, reverting=fold(form) == own_form(who))


def keep_nature_secret(play: Play, who: Character, form: str, *, typed: bool) -> None:
    """Makes the command secret if this change would tell of a curse, a totem or a form that is secret."""
    worn, wanted = form_effect(play, who), fold(form)
    has_secret_totem = SECRET_TOTEM.of(who) or (who.kind != "pc" and play[Untold].of(who.id))
    tells = (
        has_in_secret(play, who, KITSUNE) and wanted in (FOX, HUMAN),
        has_in_secret(play, who, WEREWOLF) and (not typed or (play.inner and wanted in WEREWOLF_FORMS)),
        not typed and has_secret_totem and wanted == fold(TOTEM.of(who)),
        # Leaving a form that the players never saw would tell of it. A kitsune's disguise they did see.
        wanted == own_form(who) and worn and worn.secret and form_name(worn) != HUMAN,
    )
    if any(tells) and not play.secret:
        play.secret = True
        play.say(f"Kept from the players: it would tell what {who} is. An open “set” tells them", "warn")


def say_of_shift(play: Play, who: Character, text: str, tone: Tone, kind: LineKind = "headline") -> None:
    """A change that a wound or the moon sets off belongs to the scene in which that happened."""
    if play.settling:
        play.say(text, tone, kind=kind, scene="Change of shape", who=(who.id,))
    else:
        play.say(text, tone)


def open_shift(play: Play, who: Character, form: str) -> Shift | None:
    """None if a timer during the minute of inducing has already changed the form."""
    if is_in_form(play, who, form):
        play.report(state="done", points=TASK_POINTS)
        return None
    end_rest(play, who)
    shift = replace(shift_to(who, form), secret=play.secret or who.hidden)
    play.emit(ShiftStood(shift))
    play.marks.append(("contest", f"{who} shifts to {form}"))
    play.report(state="open", points=0)
    return shift


def close_shift(play: Play, who: Character) -> None:
    INDUCING.end(play, who)
    if shift_of(play, who):
        play.emit(ShiftClosed(who.id))


def find_shifter(game: Game) -> Character:
    """The only one that a line with no name can mean."""
    shifters = [character(game, shift.id) for shift in game[Shifts].open]
    if not shifters:
        raise NotAllowed("Nobody is changing shape. Begin with “shift NAME FORM”.")
    shifters = [who for who in shifters if not who.away] or shifters
    shifters = [who for who in shifters if who.id == game[Fight].turn] or shifters
    if len(shifters) > 1:
        names = listed((who.name for who in shifters), "or")
        raise Ambiguous(f"Several are changing shape. Name one: {names}.")
    return shifters[0]


def totem_bonus(who: Character, form: str) -> Modifier:
    is_totem = fold(form) == fold(TOTEM.of(who)) and fold(form) != HUMAN
    return Modifier("totem", 1 if is_totem else 0)


def is_wolfish(who: Character, form: str) -> bool:
    """Whether this is a werewolf, and one of its two forms."""
    return who.has(WEREWOLF) and fold(form) in WEREWOLF_FORMS


def moon_bonus(game: Game, who: Character, form: str) -> int:
    """1 while the full moon draws a werewolf towards this form."""
    return 1 if is_wolfish(who, form) and moon_is_full(game) else 0


def pips(shift: Shift) -> str:
    return ("●" * shift.points).ljust(TASK_POINTS, "○")


@rules.on(CharacterLeaving)
def _when_removed(play: Play, event: CharacterLeaving) -> None:
    close_shift(play, character(play, event.who))


@rules.on(EffectBegan)
def _when_dead(play: Play, event: EffectBegan) -> None:
    if DEAD.matches(event.effect):
        close_shift(play, character(play, event.effect.bearer))


def _set_form(play: Play, who: Character, form: str) -> None:
    close_shift(play, who)
    take_form(play, who, form)


@declare_outcome(rules, "form", "form NAME", "NAME form", lasts=True, names=known_forms)
def _give_form(working: Working, target: Character, outcome: Outcome) -> None:
    """The target has this form, with no shifting task."""
    play, spell = working.play, None if outcome.until_ended else working.spell
    play.say(f"{target} takes {outcome.name} form", "magic")
    close_shift(play, target)
    take_form(play, target, outcome.name, parent=spell.id if spell else 0)


def _set_points(play: Play, who: Character, points: int) -> None:
    shift = shift_of(play, who)
    if shift is None:
        raise NotAllowed(f"{who} is not changing shape. Begin with “shift {who} FORM”.")
    play.emit(ShiftStood(replace(shift, points=points, secret=shift.secret or play.secret)))


rules.add(
    SHEET_ITEMS,
    SheetItem(
        "form",
        FORM_NAME,
        "The shape that the character is in; setting it ends any change under way",
        held=lambda game, who: [form_of(game, who)] if form_effect(game, who) else [],
        put=_set_form,
        clear=lambda play, who, _: _set_form(play, who, own_form(who)),
        late=True,
    ),
)
rules.add(
    SHEET_ITEMS,
    SheetItem(
        "shift points",
        Number(lowest=0, highest=TASK_POINTS - 1),
        "The points gained in a change of shape; “unset” calls the change off",
        held=lambda game, who: [shift.points] if (shift := shift_of(game, who)) else [],
        put=_set_points,
        clear=lambda play, who, _: close_shift(play, who),
        portable=False,
    ),
)
