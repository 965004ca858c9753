"""The werewolf, whose change the full moon or a first wound brings on unasked."""

from fudge_rules.core.calendar import MOON_DAYS, NEW_MOON_DAY, next_full_moon_midnight
from fudge_rules.core.characters import Character, FeatureSet, character
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.house_rules import RuleChanged
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.core.wounds import WoundTaken, wounds_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.systems.shape_shifting.forms import WEREWOLF, WOLF, form_effect
from fudge_rules.systems.shape_shifting.inducing import resist_change
from fudge_rules.systems.shape_shifting.shifts import shift_of

rules = Rules("shifting")


def _force_the_change(play: Play, who: Character, cause: str) -> None:
    if who.away or form_effect(play, who) or shift_of(play, who) or DEAD.on(play, who):
        return
    play.alert(f"{cause} stirs the wolf in {who}")
    resist_change(play, who, WOLF)


def _await_the_moon(play: Play, who: int, *, secret: bool = False) -> None:
    set_timer(play, Timer(FULL_MOON.name, next_full_moon_midnight(play), who=who, secret=secret))


def _midnight(play: Play, timer: Timer) -> None:
    _await_the_moon(play, timer.who)
    _force_the_change(play, character(play, timer.who), "The full moon")


FULL_MOON: Alarm = rules.add(
    ALARMS,
    Alarm(
        "werewolf-moon", _midnight, lambda game, timer: f"the full moon calls {character(game, timer.who)}"
    ),
)


@rules.on(FeatureSet)
def _cursed_or_cured(play: Play, event: FeatureSet) -> None:
    if not character(play, event.who).has(WEREWOLF):
        FULL_MOON.cancel(play, event.who)
    elif not any(FULL_MOON.pending(play, event.who)):
        _await_the_moon(play, event.who)


@rules.on(RuleChanged)
def _follow_the_new_calendar(play: Play, event: RuleChanged) -> None:
    if event.name in (MOON_DAYS.name, NEW_MOON_DAY.name):
        for timer in FULL_MOON.pending(play):
            FULL_MOON.cancel(play, timer.who)
            _await_the_moon(play, timer.who, secret=timer.secret)


@rules.on(WoundTaken)
def _first_wound(play: Play, event: WoundTaken) -> None:
    who = character(play, event.who)
    if event.ordinary and who.has(WEREWOLF) and len(wounds_of(play, who)) == 1:
        _force_the_change(play, who, "The wound")
