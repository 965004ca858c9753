"""`shift` and `revert`: bringing a change of shape on, and playing its turns."""

from dataclasses import replace
from math import ceil

from fudge_rules.core.characters import TOTEM, Character, character
from fudge_rules.core.checks import explain, report_roll, require_skill, roll
from fudge_rules.core.conditions import check_here
from fudge_rules.core.durations import HOUR, MINUTE, ROUND, SECONDS, in_rounds
from fudge_rules.core.effects import Effects, time_left
from fudge_rules.core.levels import FAIR, POOR
from fudge_rules.core.magic.casting import call_on_power
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls.rolls import AGAINST, BONUS, by_gm
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.waits import declare_wait
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import ON_OFF
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import typable
from fudge_rules.systems.shape_shifting.forms import FORM_NAME, form_effect, is_in_form
from fudge_rules.systems.shape_shifting.shifts import (
    INDUCING,
    Shift,
    find_shifter,
    is_wolfish,
    keep_nature_secret,
    open_shift,
    say_of_shift,
    shift_of,
    shift_to,
    totem_bonus,
)
from fudge_rules.systems.shape_shifting.task import (
    AUTO,
    IDENTITY_LOST,
    NEW_SHAPE,
    REVERT_AGAIN,
    check_may_play_out,
    play_out,
    play_turn,
)
from fudge_rules.systems.shape_shifting.terms import (
    HUMAN,
    KITSUNE,
    SKILL,
    WEREWOLF,
    WOLF,
    may_shift,
    own_form,
    skill_of,
)

rules = Rules("shifting")

INDUCE_WAIT = rules.house_rule("induce-wait", SECONDS, 3 * HOUR, "The wait after a failed induction")
INDUCE_IN_ROUNDS = rules.house_rule(
    "induce-in-rounds",
    ON_OFF,
    True,
    "Whether inducing in a fight takes its minute in rounds, or only one turn",
)
INDUCE_AGAIN = declare_wait(rules, "induce-wait", lambda who, _: f"{who} may try to shift again")


def shift_to_play(play: Play, who: Character, shift: Shift, form: str) -> Shift:
    """The shift under way, turned towards the form that the line names, if the rules allow a turn."""
    # One secret turn makes the rest secret, or the players' panel would tell of it.
    play.secret |= shift.secret
    check_here(play, who)
    if form and fold(form) != fold(shift.form):
        if not (is_wolfish(who, form) and is_wolfish(who, shift.form)):
            play.forbid(
                f"{who} is on the way to {shift.form} form, and cannot turn aside; say “shift {who}”."
            )
        shift = replace(shift, form=form, reverting=shift_to(who, form).reverting)
    if play[Fight].round and (inducing := INDUCING.effects(play, who)):
        play.forbid(
            f"{who} is still inducing the change ({time_left(play, inducing[0])}); go on with “next”."
        )
    return replace(shift, secret=play.secret)


def _usual_form(who: Character) -> str:
    if who.has(WEREWOLF):
        return WOLF
    if who.has(KITSUNE):
        return HUMAN
    if not TOTEM.of(who):
        raise Malformed(f"Into what? Say “shift {who} FORM”.")
    return TOTEM.of(who).lower()


def _check_may_revert(play: Play, who: Character) -> None:
    for lost in IDENTITY_LOST.effects(play, who):
        left = time_left(play, lost)
        until = f"for another {left}" if left else f"until “end {who} {lost.name}”"
        play.forbid(f"{who} has lost their identity, and cannot revert {until}.")
    REVERT_AGAIN.check(play, who)


def shift_to_induce(play: Play, who: Character, form: str) -> Shift:
    """The shift that is asked for, if the rules allow the try."""
    shift = shift_to(who, form or _usual_form(who))
    if (worn := form_effect(play, who)) and (spell := play[Effects].get(worn.parent)):
        ending = f"drop {typable(character(play, spell.bearer).name)} {typable(spell.name)}"
        play.forbid(f"{spell.name} holds {who} in {worn.name} until it ends, as by “{ending}”.")
    if is_in_form(play, who, shift.form):
        fix = f"“revert {who}” undoes it." if worn else f"“shift {who} FORM” takes another."
        raise NotAllowed(f"{who} is in {shift.form} form already. {fix}")
    call_on_power(play, who)
    if shift.reverting:
        _check_may_revert(play, who)
    else:
        if not may_shift(play, who):
            require_skill(play, who, SKILL)
        NEW_SHAPE.check(play, who)
    INDUCE_AGAIN.check(play, who)
    return shift


def rounds_to_induce(game: Game) -> int:
    return ceil(MINUTE / game.rule(ROUND)) if game.rule(INDUCE_IN_ROUNDS) else 1


def _induce(play: Play, who: Character, shift: Shift, difficulty: int, bonus: int) -> Shift | None:
    extra = [totem_bonus(who, shift.form), *by_gm(bonus)]
    rolled = roll(
        play,
        who,
        skill_of(play, who),
        "inducing",
        against=difficulty,
        extra=extra,
        why=f"inducing {shift.form} form",
    )
    take_time(play, MINUTE)
    change = f"the change {'back to' if shift.reverting else 'to'} {shift.form} form"
    if rolled.success:
        say_of_shift(play, who, f"{who} begins {change}", "magic", "start")
    else:
        say_of_shift(play, who, f"{who} fails to induce {change}", "bad", "end")
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    if not rolled.success:
        play.report(state=None, points=0)
        INDUCE_AGAIN.start(play, play.now + play.rule(INDUCE_WAIT), who)
        return None
    # This turn is the first of the minute's rounds.
    if play[Fight].round and (more_rounds := rounds_to_induce(play) - 1):
        INDUCING.begin(play, who, in_rounds(play, more_rounds))
    return open_shift(play, who, shift.form)


@rules.verb(
    "shift",
    Maybe(Arg("who", NAME), Maybe(Arg("form", FORM_NAME))),
    BONUS,
    AGAINST,
    options=[AUTO],
    examples=["shift Ulf wolf", "shift Ulf wolf auto"],
)
def shift_shape(
    play: Play,
    who: Character | None = None,
    form: str = "",
    bonus: int = 0,
    difficulty: int | None = None,
    auto: bool = False,
) -> None:
    """Induce a change of shape; after that, each `shift` is a turn of it.

    Inducing takes a minute, against Fair. A turn gains its margin over Poor, and five points transform the
    character. A failed turn costs a point of strain, and a natural −4 aborts the change. A werewolf may name
    `wolf` or `man-beast` on any turn.
    """
    who = who or find_shifter(play)
    play.fill_in_args(who=who)
    if auto:
        check_may_play_out(play)
    if going := shift_of(play, who):
        play_on = play_out if auto else play_turn
        play_on(
            play, shift_to_play(play, who, going, form), POOR if difficulty is None else difficulty, bonus
        )
        return
    asked = shift_to_induce(play, who, form)
    keep_nature_secret(play, who, asked.form, typed=bool(form))
    induced = _induce(play, who, asked, FAIR if difficulty is None else difficulty, bonus)
    if auto:
        play_out(play, induced)


@rules.verb("revert", Arg("who", NAME), BONUS, AGAINST, options=[AUTO], examples=["revert Varg"])
def revert(
    play: Play, who: Character, bonus: int = 0, difficulty: int | None = None, auto: bool = False
) -> None:
    """Induce the change back to the character's own form. If that aborts, they may lose their identity."""
    shift_shape(play, who, own_form(who), bonus=bonus, difficulty=difficulty, auto=auto)
