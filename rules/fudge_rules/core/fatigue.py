"""Fatigue, rest and sleep."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, TraitSet, character
from fudge_rules.core.clock import advance_until
from fudge_rules.core.conditions import (
    ASLEEP,
    DEAD,
    RESTING,
    UNCONSCIOUS,
    Condition,
    check_free,
    conditions_of,
)
from fudge_rules.core.durations import DURATION, HOUR, SECONDS, Duration
from fudge_rules.core.effects import EffectBegan, EffectEnded, Effects, end_effect
from fudge_rules.core.gauges import Gauge
from fudge_rules.core.levels import TERRIBLE, level_name
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier, current_level
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.roster import agreeing
from fudge_rules.core.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.timers import SETTLE
from fudge_rules.core.traits import Role, aptitude
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import AMOUNT, SIGNED
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Audience

rules = Rules("time")

EXHAUSTION = "fatigue"
FATIGUE_REST = rules.house_rule(
    "fatigue-rest", SECONDS, 2 * HOUR, "The rest that brings back a level of fatigue"
)


def _recovered(game: Game, who: Character) -> str:
    left = FATIGUE.spent(who)
    return f"{who} recovers to fatigue {left}" if left else f"{who} is no longer fatigued"


FATIGUE = Gauge(rules, "fatigue", "rest", lambda game: game.rule(FATIGUE_REST), _recovered)


@rules.hook(MODIFIERS)
def _lower_health(game: Game, check: Check) -> Iterator[Modifier]:
    levels = FATIGUE.spent(check.who, check.audience)
    if levels and check.trait and check.trait.name == aptitude(game, check.who, Role.HEALTH).name:
        yield Modifier("fatigue", -levels, on_trait=True)


def _exhausted(game: Game, who: Character) -> bool:
    return bool(FATIGUE.spent(who)) and current_level(game, who, Role.HEALTH) < TERRIBLE


def _collapse_if_exhausted(play: Play, who: Character) -> None:
    who = character(play, who.id)
    if _exhausted(play, who) and not play[Effects].caused_by(EXHAUSTION, who.id) and not DEAD.on(play, who):
        play.say(f"{who} collapses from fatigue", "bad")
        UNCONSCIOUS.begin(play, who, cause=EXHAUSTION)


def tire(play: Play, who: Character, levels: int = 1) -> None:
    """Or, with fewer than none, refresh."""
    FATIGUE.change(play, who, levels)
    who = character(play, who.id)
    health = (
        f"{aptitude(play, who, Role.HEALTH).name} {level_name(play, current_level(play, who, Role.HEALTH))}"
    )
    change = f"{who} {'takes' if levels > 0 else 'sheds'} {plural(abs(levels), 'level')} of fatigue"
    play.say(f"{change}: {health}", "bad" if levels > 0 else "good", players=change)
    if levels > 0:
        play.stakes.append("fatigue")
        _collapse_if_exhausted(play, who)


@rules.on(EffectBegan)
def _collapse_if_drained(play: Play, event: EffectBegan) -> None:
    if event.effect.on == "trait" and event.effect.amount < 0:
        _collapse_if_exhausted(play, character(play, event.effect.bearer))


@rules.on(EffectEnded)
def _collapse_if_no_longer_boosted(play: Play, event: EffectEnded) -> None:
    if event.effect.on == "trait" and event.effect.amount > 0:
        _collapse_if_exhausted(play, character(play, event.effect.bearer))


@rules.on(TraitSet)
def _collapse_if_weakened(play: Play, event: TraitSet) -> None:
    _collapse_if_exhausted(play, character(play, event.who))


@rules.hook(SETTLE)
def _come_round(play: Play) -> None:
    for effect in play[Effects].caused_by(EXHAUSTION):
        if not _exhausted(play, character(play, effect.bearer)):
            end_effect(play, effect)


@rules.verb("fatigue", Arg("who", WHO), Arg("levels", SIGNED), examples=["fatigue party +1"])
def fatigue(play: Play, who: Who, levels: int) -> None:
    """Add or take off levels of fatigue. Each lowers health by one; below Terrible is unconscious."""
    changes = [(each, max(levels, -FATIGUE.spent(each))) for each in who]
    if not any(change for _, change in changes):
        raise NotAllowed("That changes nobody’s fatigue. Give +1 to add a level.")
    for each, change in changes:
        if change:
            tire(play, each, change)
    play.report(fatigue=FATIGUE.spent(character(play, who.members[0].id)))


def _lie_down(play: Play, who: Who, how: Condition, duration: Duration | None) -> None:
    living = [each for each in who if not DEAD.on(play, each)]
    if not living:
        raise NotAllowed(f"{agreeing(who, 'is', 'are')} dead. If not, say “end {who.members[0]} dead”.")
    for each in living:
        check_free(play, each)
    verb = "sleep" if how is ASLEEP else "rest"
    play.say(agreeing(living, f"{verb}s", verb) + (f" for {duration}" if duration else ""))
    for each in living:
        RESTING.end(play, each)
        ASLEEP.end(play, each)
        # By the clock, even where it was given in rounds.
        how.begin(play, each, duration and Duration(duration.seconds))
    if duration:
        advance_until(play, play.now + duration.seconds)


_FOR = (Arg("who", WHO), Maybe(Arg("duration", DURATION)))


@rules.verb("rest", *_FOR, examples=["rest party 2h", "rest Mira"])
def rest(play: Play, who: Who, duration: Duration | None = None) -> None:
    """Rest, which brings back fatigue and mana and mends wounds. Short rests add up.

    With a duration the clock advances. Without one it lasts while others act, until they wake or act.
    """
    _lie_down(play, who, RESTING, duration)


@rules.verb("sleep", *_FOR, examples=["sleep party 8h"])
def sleep(play: Play, who: Who, duration: Duration | None = None) -> None:
    """Sleep: as rest, but maintained spells end and the sleeper does not defend."""
    _lie_down(play, who, ASLEEP, duration)


@rules.verb("wake", Arg("who", WHO), examples=["wake Kara"])
def wake(play: Play, who: Who) -> None:
    """End a rest or a sleep. With `force` it rouses the unconscious too."""
    lying = [each for each in who if any(condition.restful for condition in conditions_of(play, each))]
    if not lying:
        raise NotAllowed(f"{agreeing(who, 'is', 'are')} up already.")
    waking = [each for each in lying if play.force or not UNCONSCIOUS.on(play, each)] or lying
    for each in waking:
        if UNCONSCIOUS.on(play, each):
            play.forbid(f"{each} is unconscious, not asleep.")
        for condition in (RESTING, ASLEEP, UNCONSCIOUS):
            condition.end(play, each)
    play.say(agreeing(waking, "is", "are") + " up")


def _set_fatigue(play: Play, who: Character, levels: int) -> None:
    FATIGUE.set(play, who, levels)
    _collapse_if_exhausted(play, who)


rules.add(
    SHEET_ITEMS,
    SheetItem(
        "fatigue",
        AMOUNT,
        "Levels of fatigue",
        held=lambda game, who: filter(None, [FATIGUE.spent(who)]),
        put=_set_fatigue,
        clear=lambda play, who, _: _set_fatigue(play, who, 0),
    ),
)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if levels := FATIGUE.spent(who, audience):
        yield Span(f"fatigue {levels}", "warn")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    yield Detail("Fatigue", str(FATIGUE.spent(who) or ""), {"fatigue": FATIGUE.spent(who)})
