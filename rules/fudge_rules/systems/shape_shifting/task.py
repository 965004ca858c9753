"""The five-point task of changing shape, turn by turn, and its exact odds."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.calendar import next_sunrise
from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import CRITICAL, Rolled, explain, report_roll, roll, standing_level
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.durations import DAY, HOUR, Duration
from fudge_rules.core.fudge_dice import table_dice
from fudge_rules.core.levels import FAIR
from fudge_rules.core.modifiers import Modifier, total
from fudge_rules.core.traits import Role
from fudge_rules.core.turn_order import mark_acted
from fudge_rules.core.waits import declare_wait
from fudge_rules.engine.chains import Ending, endings
from fudge_rules.engine.dice import chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold, plural
from fudge_rules.systems.shape_shifting.forms import HUMAN, KITSUNE, form_of, take_form
from fudge_rules.systems.shape_shifting.kitsune import ASPECTS, aspects_of, set_aspects, show_aspect
from fudge_rules.systems.shape_shifting.shifts import (
    TASK_POINTS,
    Shift,
    ShiftStood,
    close_shift,
    moon_pull,
    pips,
    shift_of,
    skill_of,
    totem_bonus,
)
from fudge_rules.systems.shape_shifting.strain import levels_under_strain, take_strain

rules = Rules("shifting")

TURN_SECONDS = 10
ABORT_STRAIN = 5

IDENTITY_LOST = rules.add(
    CONDITIONS, Condition("identity-lost", "Believes the form is their own, and cannot revert")
)
NEW_SHAPE = declare_wait(rules, "new-shape-wait", lambda who, _: f"{who} may try a new shape")
REVERT_AGAIN = declare_wait(rules, "revert-wait", lambda who, _: f"{who} may try to revert")


def _modifiers(game: Game, who: Character, form: str) -> list[Modifier]:
    return [totem_bonus(who, form), Modifier("full moon", moon_pull(game, who, form))]


def turn_level(game: Game, who: Character, form: str) -> int:
    return standing_level(game, who, skill_of(game, who)) + total(_modifiers(game, who, form))


def _keeps_aspects(who: Character, shift: Shift) -> bool:
    return who.has(KITSUNE) and fold(shift.form) == HUMAN


def play_turn(play: Play, shift: Shift, difficulty: int, bonus: list[Modifier]) -> Shift | None:
    """Gives the shift if it goes on."""
    who = character(play, shift.id)

    def turn_roll() -> Rolled:
        extra = [*_modifiers(play, who, shift.form), *bonus]
        return roll(play, who, skill_of(play, who), "shifting", against=difficulty, extra=extra)

    rolls = [first := turn_roll()]
    gained = 0 if first.fumbled else max(first.margin, 0)
    if first.natural == CRITICAL and shift.points + gained < TASK_POINTS:
        rolls.append(turn_roll())
        gained += max(rolls[1].margin, 0)
    shift = replace(shift, points=min(shift.points + gained, TASK_POINTS), turns=shift.turns + 1)
    play.emit(ShiftStood(shift))
    mark_acted(play, who)
    take_time(play, TURN_SECONDS)

    success = first.success and not first.fumbled
    done = shift.points == TASK_POINTS
    if first.fumbled:
        play.say(f"{who}’s change goes wrong, and is aborted", "bad")
    elif done:
        play.say(f"{who} {'is back in' if shift.reverting else 'takes'} {shift.form} form", "magic")
    else:
        play.say(
            f"{who} gains {plural(gained, 'point') if gained else 'nothing'} {pips(shift)}",
            "plain" if success else "bad",
        )
    explain(play, *rolls)
    report_roll(play, first, success)
    play.report(points=shift.points, state="aborted" if first.fumbled else "done" if done else "open")
    if first.fumbled:
        _abort(play, who, shift)
    elif done:
        _finish(play, who, shift)
    elif not success:
        if not who.has(KITSUNE):
            take_strain(play, who, 1)
        elif _keeps_aspects(who, shift) and show_aspect(play, who):
            play.report(state="aborted")
    return shift_of(play, who)


def _finish(play: Play, who: Character, shift: Shift) -> None:
    close_shift(play, who)
    kept = len(aspects_of(play, who)) * _keeps_aspects(who, shift)
    take_form(play, who, shift.form)
    set_aspects(play, who, kept)


def _abort(play: Play, who: Character, shift: Shift) -> None:
    close_shift(play, who)
    if not who.has(KITSUNE):
        take_strain(play, who, ABORT_STRAIN)
    elif _keeps_aspects(who, shift):
        set_aspects(play, who, 0)
    if not shift.reverting:
        NEW_SHAPE.start(play, next_sunrise(play), who)
        return
    with play.consequence():
        rolled = roll(play, who, Role.WILL, "keeping identity", against=FAIR)
    days = Duration(-rolled.margin * DAY)
    lost = f"{who} forgets being anything but {form_of(play, who)}, for {days}" if not rolled.success else ""
    play.say(lost or f"{who} remembers their true self", "bad" if lost else "good")
    explain(play, rolled)
    if lost:
        IDENTITY_LOST.begin(play, who, days)
    else:
        REVERT_AGAIN.start(play, play.now + HOUR, who)


def chance_to_finish(game: Game, shift: Shift, difficulty: int, bonus: int) -> float:
    """Each failure changes the position too: strain lowers the later rolls, and a ninth aspect ends it."""
    who, dice = character(game, shift.id), chances(table_dice(game))
    lead = bonus + total(_modifiers(game, who, shift.form)) - difficulty
    kitsune = who.has(KITSUNE)
    levels = (
        [standing_level(game, who, skill_of(game, who))]
        if kitsune
        else levels_under_strain(game, who, skill_of(game, who))
    )
    failures_allowed = len(ASPECTS) - len(aspects_of(game, who)) if _keeps_aspects(who, shift) else None

    def moves(position: tuple[int, int]) -> Iterator[tuple[tuple[int, int] | Ending[bool], float]]:
        points, failures = position
        edge = levels[min(failures, len(levels) - 1)] + lead

        def gaining(more: int, *, failed: bool = False) -> tuple[int, int] | Ending[bool]:
            if points + more >= TASK_POINTS:
                return Ending(True)
            if failed and failures + 1 == failures_allowed:
                return Ending(False)
            return points + more, min(failures + failed, failures_allowed or len(levels) - 1)

        for natural, chance in dice.items():
            margin = edge + natural
            if natural == -CRITICAL:
                yield Ending(False), chance
            elif natural == CRITICAL:
                for second, its_chance in dice.items():
                    yield (
                        gaining(max(margin, 0) + max(edge + second, 0), failed=margin < 0),
                        chance * its_chance,
                    )
            else:
                yield gaining(max(margin, 0), failed=margin < 0), chance

    return endings((shift.points, 0), moves).get(True, 0.0)
