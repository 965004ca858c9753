"""The werewolf, whose change the full moon or a first lethal wound brings on unasked."""

from fudge_rules.core.calendar import MOON_DAYS, NEW_MOON_DAY, next_full_moon_midnight
from fudge_rules.core.characters import Character, FeatureSet, character, has_in_secret, openly
from fudge_rules.core.combat.wounds import WoundTaken, has_one_lethal_wound
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.house_rules import RuleChanged
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold
from fudge_rules.systems.shape_shifting.forms import form_effect
from fudge_rules.systems.shape_shifting.resisting import roll_to_resist, settle_resistance
from fudge_rules.systems.shape_shifting.shifts import shift_of
from fudge_rules.systems.shape_shifting.terms import WEREWOLF, WOLF, in_use

rules = Rules("shifting")


def _feels_the_curse(game: Game, who: Character) -> bool:
    # With the system switched off, nobody could play the change out.
    return in_use(game) and not who.away and not DEAD.on(game, who)


def _force_the_change(play: Play, who: Character, cause: str) -> None:
    if not _feels_the_curse(play, who) or form_effect(play, who) or shift_of(play, who):
        return
    with play.secretly(has_in_secret(play, who, WEREWOLF)):
        play.alert(f"{cause} stirs the wolf in {who}")
        rolled = roll_to_resist(play, who, WOLF)
        # The players see nothing when a foe resists the change.
        with play.secretly(rolled.success and who.kind != "pc"):
            settle_resistance(play, who, WOLF, rolled)


def _await_the_moon(play: Play, who: int, *, secret: bool = False) -> None:
    """The timer also remembers whether the curse is a secret."""
    FULL_MOON.cancel(play, who)
    set_timer(play, Timer(FULL_MOON.name, due=next_full_moon_midnight(play), who=who, secret=secret))


def _midnight(play: Play, timer: Timer) -> None:
    # The curse does not become a secret by falling due in a secret advance.
    with openly(play):
        _await_the_moon(play, timer.who, secret=timer.secret)
    _force_the_change(play, character(play, timer.who), "The full moon")


def _foretell(game: Game, timer: Timer) -> str | None:
    """In the players' game, a sheet lacks a curse that they have not been told of."""
    who = character(game, timer.who)
    return f"the full moon calls {who}" if who.has(WEREWOLF) and _feels_the_curse(game, who) else None


FULL_MOON: Alarm = rules.add(ALARMS, Alarm("werewolf-moon", ring=_midnight, describe=_foretell))


@rules.on(FeatureSet)
def _cursed_or_cured(play: Play, event: FeatureSet) -> None:
    if fold(event.feature.name) != fold(WEREWOLF):
        return
    if character(play, event.who).has(WEREWOLF):
        _await_the_moon(play, event.who)
    else:
        FULL_MOON.cancel(play, event.who)


@rules.on(RuleChanged)
def _follow_the_new_calendar(play: Play, event: RuleChanged) -> None:
    if event.name in (MOON_DAYS.name, NEW_MOON_DAY.name):
        for timer in FULL_MOON.pending(play):
            _await_the_moon(play, timer.who, secret=timer.secret)


@rules.on(WoundTaken)
def _first_wound(play: Play, event: WoundTaken) -> None:
    who = character(play, event.who)
    provoked = event.ordinary and who.has(WEREWOLF) and not event.wound.bashing
    if provoked and has_one_lethal_wound(play, who):
        _force_the_change(play, who, "The wound")
