"""Healing, by treatment and by rest."""

from dataclasses import replace

from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import check_rollable, explain, report_roll, roll
from fudge_rules.core.conditions import act
from fudge_rules.core.durations import MINUTE, SECONDS, WEEK
from fudge_rules.core.levels import GOOD, SUPERB
from fudge_rules.core.naming import NAME, WHO, TraitOf, Who
from fudge_rules.core.rolls import BONUS, by_gm
from fudge_rules.core.roster import agreeing
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.core.wounding import DYING
from fudge_rules.core.wounds import Severity, Tracks, WoundsSet, WoundTaken, refill, worst_box, wounds_of
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import plural

rules = Rules("fight")

HEALING_REST = rules.house_rule("healing-rest", SECONDS, WEEK, "The rest that heals every wound one level")
SCRATCH_REST = rules.house_rule("scratch-rest", SECONDS, 10 * MINUTE, "The rest that clears Scratches")


def _now(play: Play, who: Character) -> str:
    worst = worst_box(play, who)
    return "unwounded" if worst is None else "only scratched" if worst is Severity.SCRATCH else worst.label


def heal(play: Play, who: Character, levels: int, how: str = "") -> None:
    """Each wound falls from the level that it was dealt at. One that falls below Hurt is gone."""
    wounds = wounds_of(play, who)
    left = [replace(w, dealt=Severity(w.dealt - levels)) for w in wounds if w.dealt - levels >= Severity.HURT]
    with play.secretly(any(wound.secret for wound in wounds)):
        refill(play, who, left)
        play.say(
            f"{who} heals {plural(levels, 'level')}{how}, and is {_now(play, who)}",
            "good",
            topic=("heal", who.id),
        )
        DYING.end(play, who, quietly=False)


def _clear_scratches(play: Play, timer: Timer) -> None:
    who = character(play, timer.who)
    refill(play, who, (wound for wound in wounds_of(play, who) if wound.dealt > Severity.SCRATCH))
    play.say(f"{who}’s Scratches clear with rest", "good")


MENDING = rules.add(
    ALARMS, Alarm("mending", lambda play, t: heal(play, character(play, t.who), 1, " with rest"))
)
SCRATCHES = rules.add(ALARMS, Alarm("scratches", _clear_scratches))


def _keep_timers(play: Play, event: WoundTaken | WoundsSet) -> None:
    dealt = {wound.dealt for wound in play[Tracks].of(event.who)}
    for alarm, rest, needed in (
        (SCRATCHES, SCRATCH_REST, Severity.SCRATCH in dealt),
        (MENDING, HEALING_REST, bool(dealt - {Severity.SCRATCH})),
    ):
        if not needed:
            alarm.cancel(play, event.who)
        elif not any(alarm.pending(play, event.who)):
            set_timer(play, Timer(alarm.name, play.rule(rest), "rest", event.who))


rules.on(WoundTaken)(_keep_timers)
rules.on(WoundsSet)(_keep_timers)


@rules.verb("heal", Arg("who", WHO), Arg("levels", Number("LEVELS", highest=99)), examples=["heal Kara 1"])
def heal_levels(play: Play, who: Who, levels: int) -> None:
    """Lower each wound by so many levels. Hurt less one is healed, and Scratches go."""
    wounded = [each for each in who if wounds_of(play, each) or DYING.on(play, each)]
    if not wounded:
        raise NotAllowed(f"{agreeing(who, 'has', 'have')} no wounds to heal.")
    for each in wounded:
        heal(play, each, levels)
    play.report(healed=levels)


@rules.verb(
    "heal",
    Arg("who", NAME),
    "by",
    Arg("healer", NAME, "HEALER"),
    Arg("trait", TraitOf("healer")),
    BONUS,
    examples=["heal Kara by Mira Herbs"],
)
def treat(play: Play, who: Character, healer: Character, trait: str, bonus: int = 0) -> None:
    """Treat wounds with a roll: Good heals one level, Great two, Superb three."""
    if not wounds_of(play, who):
        raise NotAllowed(f"{who} has no wounds to heal.")
    act(play, healer)
    check_rollable(play, healer, trait)
    rolled = roll(play, healer, trait, "healing", against=GOOD, extra=by_gm(bonus))
    levels = min(max(rolled.result, 0), SUPERB)
    play.say(f"{healer} treats {who}" + ", to no effect" * (not levels), "plain" if levels else "bad")
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    play.report(healed=levels)
    if levels:
        play.stakes.append(f"heals {levels}")
        heal(play, who, levels)
