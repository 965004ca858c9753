"""Fatigue, which lowers health until it is rested off."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, CharacterLeaving, TraitSet, character, remaining
from fudge_rules.core.conditions import DEAD, UNCONSCIOUS
from fudge_rules.core.durations import HOUR, SECONDS, spoken
from fudge_rules.core.effects import EffectBegan, EffectEnded, Effects, caused_on_anyone, end_effect
from fudge_rules.core.gauges import Gauge
from fudge_rules.core.levels import TERRIBLE, level_name
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier, current_level
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.timers import SETTLE
from fudge_rules.core.traits import Role, aptitude
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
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


FATIGUE = Gauge(rules, "fatigue", "rest", lambda game: game.rule(FATIGUE_REST), _recovered, obvious=True)


@rules.hook(MODIFIERS)
def _lower_health(game: Game, check: Check) -> Iterator[Modifier]:
    levels = FATIGUE.spent(check.who)
    if levels and check.trait and check.trait.name == aptitude(game, check.who, Role.HEALTH).name:
        yield Modifier("fatigue", -levels, on_trait=True)


def _exhausted(game: Game, who: Character) -> bool:
    return bool(FATIGUE.spent(who)) and current_level(game, who, Role.HEALTH) < TERRIBLE


def _collapse_if_exhausted(play: Play, who: Character) -> None:
    who = character(play, who.id)
    if not _exhausted(play, who) or play[Effects].caused_by(EXHAUSTION, who.id):
        return
    if not DEAD.on(play, who) and CharacterLeaving(who.id) not in play.events:
        play.say(f"{who} collapses from fatigue", "bad")
        UNCONSCIOUS.begin(play, who, cause=EXHAUSTION)


def tire(play: Play, who: Character, levels: int = 1) -> None:
    """Add levels of fatigue. A negative number takes them away."""
    FATIGUE.change(play, who, levels)
    who = character(play, who.id)
    health, level = aptitude(play, who, Role.HEALTH).name, current_level(play, who, Role.HEALTH)
    change = f"{who} {'takes' if levels > 0 else 'sheds'} {plural(abs(levels), 'level')} of fatigue"
    play.say(f"{change}: {health} {level_name(play, level)}", "bad" if levels > 0 else "good", players=change)
    if levels > 0:
        play.stakes.append("fatigue")
        _collapse_if_exhausted(play, who)


@rules.on(EffectBegan)
def _collapse_if_drained(play: Play, event: EffectBegan) -> None:
    if event.effect.on == "trait" and event.effect.amount < 0:
        _collapse_if_exhausted(play, character(play, event.effect.bearer))


@rules.on(EffectEnded)
def _collapse_if_revived_or_no_longer_boosted(play: Play, event: EffectEnded) -> None:
    if DEAD.matches(event.effect) or (event.effect.on == "trait" and event.effect.amount > 0):
        _collapse_if_exhausted(play, character(play, event.effect.bearer))


@rules.on(TraitSet)
def _collapse_if_weakened(play: Play, event: TraitSet) -> None:
    _collapse_if_exhausted(play, character(play, event.who))


@rules.hook(SETTLE)
def _come_round(play: Play) -> None:
    for effect in caused_on_anyone(play, EXHAUSTION):
        if not _exhausted(play, character(play, effect.bearer)):
            end_effect(play, effect)


@rules.verb("fatigue", Arg("who", WHO), Arg("levels", SIGNED), examples=["fatigue party +1"])
def fatigue(play: Play, who: Who, levels: int) -> None:
    """Add or take off levels of fatigue. Each lowers health by one; below Terrible is unconscious."""
    if not any(max(levels, -FATIGUE.spent(each)) for each in who):
        raise NotAllowed("That changes nobody’s fatigue. Give +1 to add a level.")
    play.report(fatigue=max(FATIGUE.spent(who.members[0]) + levels, 0))
    for each in remaining(play, who):
        if change := max(levels, -FATIGUE.spent(each)):
            tire(play, each, change)


def _set_fatigue(play: Play, who: Character, levels: int) -> None:
    FATIGUE.set(play, who, levels, outright=True)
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
    if levels := FATIGUE.spent(who):
        yield Span(f"fatigue {levels}", "warn")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    levels = FATIGUE.spent(who)
    wait = FATIGUE.next_in(game, who)
    text = f"{levels} (one back after {spoken(wait)} of rest)" if wait else str(levels or "")
    yield Detail("Fatigue", text, {"fatigue": levels})
