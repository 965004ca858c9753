"""The five-point task of changing shape, turn by turn, and what an aborted one costs."""

from dataclasses import replace

from fudge_rules.core.calendar import next_sunrise
from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import CRITICAL, Rolled, explain, report_roll, roll
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.durations import DAY, HOUR, Duration
from fudge_rules.core.effects import EXPIRY, caused_on_anyone, end_effect
from fudge_rules.core.levels import FAIR, POOR
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.rolls.rolls import by_gm
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.timers import ALARMS, SETTLE, Alarm, Timer
from fudge_rules.core.traits import Role
from fudge_rules.core.turn_order import Fight, mark_acted
from fudge_rules.core.waits import declare_wait
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import plural
from fudge_rules.systems.shape_shifting.forms import form_effect, form_of, take_form
from fudge_rules.systems.shape_shifting.kitsune import keeps_aspects, show_aspect
from fudge_rules.systems.shape_shifting.shifts import (
    INDUCING,
    TASK_POINTS,
    Shift,
    Shifts,
    ShiftStood,
    close_shift,
    moon_bonus,
    pips,
    say_of_shift,
    shift_of,
    totem_bonus,
)
from fudge_rules.systems.shape_shifting.strain import take_strain
from fudge_rules.systems.shape_shifting.terms import KITSUNE, skill_of

rules = Rules("shifting")

TURN_SECONDS = 10
ABORT_STRAIN = 5
# The cause of a lost identity that the rules imposed.
TRAPPED = "trapped-in-form"

AUTO = flag("auto", "Play the turns out")

IDENTITY_LOST = rules.add(
    CONDITIONS, Condition("identity-lost", "Believes the form is their own, and cannot revert")
)
NEW_SHAPE = declare_wait(rules, "new-shape-wait", lambda who, _: f"{who} may try a new shape")
REVERT_AGAIN = declare_wait(rules, "revert-wait", lambda who, _: f"{who} may try to revert")


def turn_modifiers(game: Game, who: Character, form: str) -> list[Modifier]:
    return [totem_bonus(who, form), Modifier("full moon", moon_bonus(game, who, form))]


def _roll_turn(play: Play, who: Character, shift: Shift, difficulty: int, bonus: int) -> list[Rolled]:
    """A natural +4 brings a second roll, if points are still needed."""
    extra = [*turn_modifiers(play, who, shift.form), *by_gm(bonus)]
    first = roll(play, who, skill_of(play, who), "shifting", against=difficulty, extra=extra)
    if first.natural >= CRITICAL and shift.points + first.margin < TASK_POINTS:
        return [first, roll(play, who, skill_of(play, who), "shifting", against=difficulty, extra=extra)]
    return [first]


def _finish_inducing(play: Play, who: Character) -> int:
    """Gives the seconds that were left of its minute, where a fight ended in the middle of it."""
    inducing = {effect.id for effect in INDUCING.effects(play, who)}
    timers = (t for t in EXPIRY.pending(play, who.id) if t.effect in inducing and t.counts == "clock")
    left = max((timer.due - play.now for timer in timers), default=0)
    INDUCING.end(play, who)
    return left


def _tell_turn(play: Play, who: Character, shift: Shift, rolls: list[Rolled], gained: int) -> None:
    if rolls[0].fumbled:
        say_of_shift(play, who, f"{who}’s change goes wrong, and is aborted", "bad", "end")
    elif shift.points == TASK_POINTS:
        takes = "is back in" if shift.reverting else "takes"
        say_of_shift(play, who, f"{who} {takes} {shift.form} form", "magic", "end")
    elif gained:
        say_of_shift(play, who, f"{who}’s change gains {plural(gained, 'point')} {pips(shift)}", "plain")
    else:
        nothing = f"{who}’s change gains nothing {pips(shift)}"
        say_of_shift(play, who, nothing, "plain" if rolls[0].success else "bad")
    explain(play, rolls[0])
    for second in rolls[1:]:
        play.say("A natural +4 brings a second roll:", "detail")
        explain(play, second)


def play_turn(play: Play, shift: Shift, difficulty: int, bonus: int, *, timed: bool = True) -> Shift | None:
    """Gives the shift if it goes on."""
    who = character(play, shift.id)
    rolls = _roll_turn(play, who, shift, difficulty, bonus)
    first = rolls[0]
    gained = 0 if first.fumbled else sum(max(rolled.margin, 0) for rolled in rolls)
    shift = replace(shift, points=min(shift.points + gained, TASK_POINTS), turns=shift.turns + 1)
    done = shift.points == TASK_POINTS
    play.emit(ShiftStood(shift))
    mark_acted(play, who)
    if timed:
        take_time(play, _finish_inducing(play, who) + TURN_SECONDS)
    _tell_turn(play, who, shift, rolls, gained)
    report_roll(play, first, done or (first.success and not first.fumbled))
    if first.fumbled:
        _abort(play, who, shift)
    elif done:
        close_shift(play, who)
        take_form(play, who, shift.form)
    elif not first.success:
        _fail(play, who, shift)
    going = shift_of(play, who)
    play.report(points=shift.points, state="done" if done else "open" if going else "aborted")
    return going


def _time_for_a_turn(play: Play, timer: Timer) -> None:
    """Shifters take their turns side by side, so the time of a command that shifts plays nobody else's."""
    who = character(play, timer.who)
    if (shift := shift_of(play, who)) and play.command.verb.area != rules.area and not INDUCING.on(play, who):
        with play.secretly(shift.secret or who.hidden):
            play_turn(play, shift, POOR, 0, timed=False)


NEXT_TURN = rules.add(ALARMS, Alarm("shift-turn", _time_for_a_turn))


@rules.hook(SETTLE)
def _go_on_with_the_clock(play: Play) -> None:
    """In a fight, the turns are the fighter's own."""
    shifters = (character(play, shift.id) for shift in play[Shifts].open)
    by_the_clock = [who.id for who in shifters if not (who.away or play[Fight].holds(who.id))]
    for who in by_the_clock:
        NEXT_TURN.keep_running(play, who, play.now + TURN_SECONDS, "clock")
    for timer in NEXT_TURN.pending(play):
        if timer.who not in by_the_clock:
            NEXT_TURN.cancel(play, timer.who)


def check_may_play_out(play: Play) -> None:
    if play[Fight].round:
        play.forbid("In a fight each turn of the change is one of the character’s own; leave out “auto”.")


def play_out(play: Play, shift: Shift | None, difficulty: int = POOR, bonus: int = 0) -> None:
    while shift:
        shift = play_turn(play, shift, difficulty, bonus)


def _fail(play: Play, who: Character, shift: Shift) -> None:
    if who.has(KITSUNE):
        if keeps_aspects(who, shift):
            show_aspect(play, who)
    elif not take_strain(play, who, 1):
        say_of_shift(play, who, f"{who}’s change stops", "bad", "end")
        close_shift(play, who)


def _abort(play: Play, who: Character, shift: Shift) -> None:
    close_shift(play, who)
    if not who.has(KITSUNE):
        take_strain(play, who, ABORT_STRAIN)
    if shift.reverting:
        _keep_identity(play, who)
    else:
        NEW_SHAPE.start(play, next_sunrise(play), who)


def _keep_identity(play: Play, who: Character) -> None:
    with play.consequence():
        rolled = roll(play, who, Role.WILL, "keeping identity", against=FAIR)
    if rolled.success:
        play.say(f"{who} remembers their true self", "good")
        explain(play, rolled)
        REVERT_AGAIN.start(play, play.now + HOUR, who)
        return
    days = Duration(-rolled.margin * DAY)
    play.say(f"For {days}, {who} takes the {form_of(play, who)} form for their true self", "bad")
    explain(play, rolled)
    IDENTITY_LOST.end(play, who)
    IDENTITY_LOST.begin(play, who, days, cause=TRAPPED)


@rules.hook(SETTLE)
def _identity_returns_with_the_form(play: Play) -> None:
    for effect in caused_on_anyone(play, TRAPPED):
        if not form_effect(play, character(play, effect.bearer)):
            end_effect(play, effect)
