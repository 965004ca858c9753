"""`resist`: fighting off a change of shape that is forced on a character."""

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import Rolled, explain, report_roll, roll
from fudge_rules.core.conditions import check_opponent
from fudge_rules.core.durations import MINUTE
from fudge_rules.core.levels import FAIR
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls.rolls import AGAINST, BONUS, by_gm
from fudge_rules.core.time.clock import take_time
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.systems.shape_shifting.forms import FORM_NAME, is_in_form
from fudge_rules.systems.shape_shifting.shifts import (
    Shift,
    keep_nature_secret,
    moon_bonus,
    open_shift,
    say_of_shift,
    shift_of,
    totem_bonus,
)
from fudge_rules.systems.shape_shifting.task import AUTO, check_may_play_out, play_out
from fudge_rules.systems.shape_shifting.terms import skill_of

rules = Rules("shifting")


def resist_modifiers(game: Game, who: Character, form: str) -> list[Modifier]:
    return [totem_bonus(who, form), Modifier("full moon", -moon_bonus(game, who, form))]


def roll_to_resist(play: Play, who: Character, form: str, difficulty: int = FAIR, bonus: int = 0) -> Rolled:
    extra = [*resist_modifiers(play, who, form), *by_gm(bonus)]
    return roll(play, who, skill_of(play, who), "resisting", against=difficulty, extra=extra)


def settle_resistance(play: Play, who: Character, form: str, rolled: Rolled) -> Shift | None:
    """Gives the shift that a failure begins."""
    if rolled.success:
        say_of_shift(play, who, f"{who} resists the change to {form} form", "good", "end")
    else:
        say_of_shift(play, who, f"{who} cannot resist the change to {form} form", "bad", "start")
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    play.report(state=None)
    return None if rolled.success else open_shift(play, who, form)


def check_may_resist(play: Play, who: Character, form: str) -> None:
    if shift_of(play, who):
        raise NotAllowed(f"{who} is changing shape already. Finish that with “shift {who}”.")
    if is_in_form(play, who, form):
        raise NotAllowed(f"{who} is in {form} form already. Name another form.")
    check_opponent(play, who)


@rules.verb(
    "resist",
    Arg("who", NAME),
    Arg("form", FORM_NAME),
    BONUS,
    AGAINST,
    options=[AUTO],
    examples=["resist Kara frog vs Good"],
)
def resist(
    play: Play, who: Character, form: str, bonus: int = 0, difficulty: int = FAIR, auto: bool = False
) -> None:
    """Resist a change of shape that is forced on a character, as by a curse. A failure begins it."""
    check_may_resist(play, who, form)
    keep_nature_secret(play, who, form, typed=True)
    if auto:
        check_may_play_out(play)
    rolled = roll_to_resist(play, who, form, difficulty, bonus)
    take_time(play, MINUTE)
    shift = settle_resistance(play, who, form, rolled)
    if auto:
        play_out(play, shift)
        # The command's own roll is the resistance, however the turns went.
        report_roll(play, rolled, rolled.success)
