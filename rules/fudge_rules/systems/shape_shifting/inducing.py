"""`shift`, `revert` and `resist`: bringing a change of shape on, or fighting it off."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import TOTEM, Character, character
from fudge_rules.core.checks import explain, level_summary, report_roll, roll, standing_level
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import DEAD, act
from fudge_rules.core.durations import HOUR, MINUTE, ROUND, SECONDS, in_rounds
from fudge_rules.core.effects import time_left
from fudge_rules.core.fudge_dice import table_dice
from fudge_rules.core.levels import FAIR, LEVEL, POOR
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls import BONUS, by_gm
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import ROW_KEYS, Move, Row
from fudge_rules.core.waits import declare_wait
from fudge_rules.engine.dice import chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, flag
from fudge_rules.engine.kinds import ON_OFF
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, Odds
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Ambiguous, Malformed, NotAllowed
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.words import typable
from fudge_rules.systems.shape_shifting.forms import (
    FORM_NAME,
    HUMAN,
    KITSUNE,
    MAN_BEAST,
    SKILL,
    WEREWOLF,
    WOLF,
    form_effect,
    form_of,
    own_form,
)
from fudge_rules.systems.shape_shifting.shifts import (
    INDUCING,
    Shift,
    Shifts,
    moon_pull,
    open_shift,
    shift_of,
    skill_of,
    totem_bonus,
)
from fudge_rules.systems.shape_shifting.task import (
    IDENTITY_LOST,
    NEW_SHAPE,
    REVERT_AGAIN,
    chance_to_finish,
    play_turn,
    turn_level,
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

_AGAINST = Maybe("vs", Arg("difficulty", LEVEL))
_AUTO = flag("auto", "Play the turns out")


def _shifter(game: Game) -> Character:
    shifters = [character(game, shift.id) for shift in game[Shifts].open]
    if not shifters:
        raise NotAllowed("Nobody is changing shape. Begin with “shift NAME FORM”.")
    shifters = [who for who in shifters if not who.away] or shifters
    shifters = [who for who in shifters if who.id == game[Fight].turn] or shifters
    if len(shifters) > 1:
        raise Ambiguous(
            f"Several are changing shape. Name one: {listed((who.name for who in shifters), 'or')}."
        )
    return shifters[0]


def _going_on(play: Play, who: Character, shift: Shift, form: str) -> Shift:
    if form and fold(form) != fold(shift.form):
        if not (who.has(WEREWOLF) and {fold(form), fold(shift.form)} == {WOLF, MAN_BEAST}):
            play.forbid(f"{who} is on the way to {shift.form} form, and cannot turn aside.")
        shift = replace(shift, form=form, reverting=fold(form) == own_form(who))
    if play[Fight].round and (inducing := INDUCING.effects(play, who)):
        play.forbid(f"{who} is still inducing the change ({time_left(play, inducing[0])}).")
    INDUCING.end(play, who)
    play.secret |= shift.secret
    return shift


def _to_induce(play: Play, who: Character, form: str) -> Shift:
    """The shift that is asked for, if the rules allow the try."""
    usual = WOLF if who.has(WEREWOLF) else HUMAN if who.has(KITSUNE) else TOTEM.of(who).lower()
    if not (form := form or usual):
        raise Malformed(f"Into what? Say “shift {who} FORM”.")
    if fold(form) == fold(form_of(play, who)):
        raise NotAllowed(
            f"{who} is in {form} form already." + f" “revert {who}” undoes it." * bool(form_effect(play, who))
        )
    reverting = fold(form) == own_form(who)
    act(play, who)
    if reverting:
        if lost := IDENTITY_LOST.effects(play, who):
            for_how_long = f" for another {left}" if (left := time_left(play, lost[0])) else ""
            play.forbid(f"{who} has lost their identity, and cannot revert{for_how_long}.")
        REVERT_AGAIN.check(play, who)
    else:
        if skill_of(play, who).untrained and not (who.has(WEREWOLF) or who.has(KITSUNE)):
            play.forbid(
                f"{who} has no {SKILL}, and it has no default; add it with “set {who}: {SKILL} Fair”."
            )
        NEW_SHAPE.check(play, who)
    INDUCE_AGAIN.check(play, who)
    return Shift(who.id, form, reverting)


def _induce(play: Play, who: Character, shift: Shift, difficulty: int, bonus: int) -> Shift | None:
    extra = [totem_bonus(who, shift.form), *by_gm(bonus)]
    rolled = roll(play, who, skill_of(play, who), "inducing", against=difficulty, extra=extra)
    take_time(play, MINUTE)
    change = f"the change {'back ' * shift.reverting}to {shift.form} form"
    play.say(
        f"{who} {'begins' if rolled.success else 'fails to induce'} {change}",
        "magic" if rolled.success else "bad",
    )
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    if not rolled.success:
        play.report(state=None, points=0)
        INDUCE_AGAIN.start(play, play.now + play.rule(INDUCE_WAIT), who)
        return None
    # This turn is the first of the minute's rounds.
    if play[Fight].round and play.rule(INDUCE_IN_ROUNDS) and (rounds := -(-MINUTE // play.rule(ROUND)) - 1):
        INDUCING.begin(play, who, in_rounds(play, rounds))
    return open_shift(play, who, shift.form, reverting=shift.reverting)


def _play_out(play: Play, shift: Shift | None, difficulty: int = POOR, bonus: int = 0) -> None:
    if shift and play[Fight].round:
        play.forbid("In a fight each turn of the change is one of the character’s own.")
    while shift:
        shift = play_turn(play, shift, difficulty, by_gm(bonus))


@rules.verb(
    "shift",
    Maybe(Arg("who", NAME), Maybe(Arg("form", FORM_NAME))),
    BONUS,
    _AGAINST,
    options=[_AUTO],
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

    Inducing takes a minute, against Fair. A turn gains its margin over Poor, and five points finish. A failed
    turn costs a point of strain, and a natural −4 aborts the change. A werewolf may name `wolf` or
    `man-beast` on any turn.
    """
    who = who or _shifter(play)
    if going := shift_of(play, who):
        shift, difficulty = _going_on(play, who, going, form), POOR if difficulty is None else difficulty
        if auto:
            _play_out(play, shift, difficulty, bonus)
        else:
            play_turn(play, shift, difficulty, by_gm(bonus))
        return
    induced = _induce(
        play, who, _to_induce(play, who, form), FAIR if difficulty is None else difficulty, bonus
    )
    if auto:
        _play_out(play, induced)


@rules.verb("revert", Arg("who", NAME), BONUS, _AGAINST, options=[_AUTO], examples=["revert Varg"])
def revert(
    play: Play, who: Character, bonus: int = 0, difficulty: int | None = None, auto: bool = False
) -> None:
    """Induce the change back to the character's own form. If that aborts, they may lose their identity."""
    shift_shape(play, who, own_form(who), bonus, difficulty, auto)


def resist_change(
    play: Play, who: Character, form: str, difficulty: int = FAIR, bonus: int = 0, *, takes: int = 0
) -> Shift | None:
    """Gives the shift that a failure begins."""
    extra = [totem_bonus(who, form), Modifier("full moon", -moon_pull(play, who, form)), *by_gm(bonus)]
    rolled = roll(play, who, skill_of(play, who), "resisting", against=difficulty, extra=extra)
    if takes:
        take_time(play, takes)
    verb = "resists" if rolled.success else "cannot resist"
    play.say(f"{who} {verb} the change to {form} form", "good" if rolled.success else "bad")
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    play.report(state=None)
    return None if rolled.success else open_shift(play, who, form, reverting=fold(form) == own_form(who))


@rules.verb(
    "resist",
    Arg("who", NAME),
    Arg("form", FORM_NAME),
    BONUS,
    _AGAINST,
    options=[_AUTO],
    examples=["resist Kara frog vs Good"],
)
def resist(
    play: Play, who: Character, form: str, bonus: int = 0, difficulty: int = FAIR, auto: bool = False
) -> None:
    """Resist a change of shape that is forced on a character. A failure begins it."""
    if shift_of(play, who):
        raise NotAllowed(f"{who} is changing shape already. Finish that with “shift”.")
    if fold(form) == fold(form_of(play, who)):
        raise NotAllowed(f"{who} is in {form} form already.")
    if DEAD.on(play, who):
        play.forbid(f"{who} is dead.")
    shift = resist_change(play, who, form, difficulty, bonus, takes=MINUTE)
    if auto:
        _play_out(play, shift)


def _odds(
    play: Play,
    who: Character | None = None,
    form: str = "",
    bonus: int = 0,
    difficulty: int | None = None,
    auto: bool = False,
) -> Odds:
    """The chance that the change finishes, from wherever it stands."""
    who = who or _shifter(play)
    skill = skill_of(play, who)
    if going := shift_of(play, who):
        shift = _going_on(play, who, going, form)
        level, induced = turn_level(play, who, shift.form) + bonus, 1.0
        finishes = chance_to_finish(play, shift, POOR if difficulty is None else difficulty, bonus)
    else:
        shift = _to_induce(play, who, form)
        level = standing_level(play, who, skill) + totem_bonus(who, shift.form).amount + bonus
        needed = FAIR if difficulty is None else difficulty
        induced = sum(p for natural, p in chances(table_dice(play)).items() if level + natural >= needed)
        finishes = induced * chance_to_finish(play, shift, POOR, 0)
    ends = {"not induced": 1 - induced, "aborted": induced - finishes, "finished": finishes}
    ends = {end: chance for end, chance in ends.items() if chance > 1e-12}
    stakes = {end: chance for end, chance in ends.items() if end != "finished"}
    return Odds(
        level_summary(play, skill.level, level), finishes, stakes, ends, notes=("to finish the change",)
    )


rules.add(CONTEST_ODDS, ContestOdds(shift_shape, _odds))
rules.add(
    CONTEST_ODDS, ContestOdds(revert, lambda play, who, **rest: _odds(play, who, own_form(who), **rest))
)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if row.pane != "party":
        return
    if shift_of(game, who):
        yield Move("Shift", f"shift {typable(who.name)}", "s")
    elif form_effect(game, who):
        yield Move("Revert", f"revert {typable(who.name)} ", "s")
    elif not skill_of(game, who).untrained or who.has(WEREWOLF) or who.has(KITSUNE):
        yield Move("Shift", f"shift {typable(who.name)} ", "s")
