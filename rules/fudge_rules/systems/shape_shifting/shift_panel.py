"""How a change of shape shows: its panel, its tag, its line on the sheet, its key and its turn in a round."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, character
from fudge_rules.core.effects import time_left
from fudge_rules.core.levels import POOR
from fudge_rules.core.turn_order import TASKS, Fight, Task
from fudge_rules.core.view import DETAILS, PANELS, ROW_KEYS, TAGS, Detail, Move, Panel, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable
from fudge_rules.systems.shape_shifting.forms import form_effect
from fudge_rules.systems.shape_shifting.shifts import (
    INDUCING,
    TASK_POINTS,
    Shift,
    Shifts,
    is_wolfish,
    pips,
    shift_of,
)
from fudge_rules.systems.shape_shifting.task import play_turn
from fudge_rules.systems.shape_shifting.terms import WEREWOLF_FORMS, may_shift

rules = Rules("shifting")


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if shift := shift_of(game, who):
        yield Span(f"shifting {pips(shift)}", "magic")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    if shift := shift_of(game, who):
        yield Detail(
            "Shifting", f"to {shift.form} form, {_progress(game, who, shift)}", {"points": shift.points}
        )


def _progress(game: Game, who: Character, shift: Shift) -> str:
    for inducing in INDUCING.effects(game, who):
        return f"inducing: {time_left(game, inducing)}".removesuffix(": ")
    return f"{shift.points} of {TASK_POINTS} points"


def _choices(game: Game, who: Character, shift: Shift) -> tuple[Move, ...]:
    turn, fighting = f"shift {typable(who.name)}", game[Fight].round
    if fighting and INDUCING.on(game, who):
        return ()
    if is_wolfish(who, shift.form):
        return tuple(Move(f"A turn towards {form}", f"{turn} {form}") for form in WEREWOLF_FORMS)
    # In a fight Enter is the next turn, so the shift needs a key of its own.
    return (Move("Play a turn", turn, key="c"),) if fighting else ()


@rules.hook(PANELS)
def _panels(game: Game, audience: Audience) -> Iterator[Panel]:
    for shift in game[Shifts].open:
        who = character(game, shift.id)
        title = f"{who} {'reverts' if shift.reverting else 'shifts'} to {shift.form}"
        yield Panel(
            f"{title} · turn {shift.turns}" if shift.turns else title,
            lines=(Span(f"{pips(shift)}  {_progress(game, who, shift)}", "magic"),),
            choices=_choices(game, who, shift),
            step=Move("Next turn of the shift", f"shift {typable(who.name)}"),
            who=(who.id,),
        )


@rules.hook(TASKS)
def _task(game: Game, who: Character) -> Task | None:
    shift = shift_of(game, who)
    if shift is None:
        return None

    def turn(play: Play) -> None:
        with play.secretly(shift.secret):
            play_turn(play, shift, POOR, 0)

    return Task(f"shifts to {shift.form}", None if INDUCING.on(game, who) else turn)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    if row.pane != "party":
        return
    who = character(game, row.who)
    if shift_of(game, who):
        yield Move("Shift", f"shift {typable(who.name)}", key="s")
    elif form_effect(game, who):
        yield Move("Revert", f"revert {typable(who.name)} ", key="s")
    elif may_shift(game, who):
        yield Move("Shift", f"shift {typable(who.name)} ", key="s")
