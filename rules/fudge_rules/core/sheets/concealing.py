"""Marking a command's events as secret, once its wording has shown that they are."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import (
    SECRETLY,
    SPENT,
    CharacterAdded,
    Roster,
    SheetEvent,
    Stat,
    StatSet,
    character,
)
from fudge_rules.core.conditions import CONDITIONS
from fudge_rules.core.effects import Effect, EffectBegan, EffectChanged
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.timers import TimerSet
from fudge_rules.engine.play import Play
from fudge_rules.engine.state import Event


def _concealed(event: Event, seen: set[int], effects: set[int]) -> Event:
    match event:
        case CharacterAdded():
            return replace(event, hidden=True)
        case SheetEvent(who=who) if who in seen:
            return event.concealed()
        case EffectBegan(effect=effect) | EffectChanged(effect=effect) if effect.id in effects:
            return replace(event, effect=replace(effect, secret=True))
        case TimerSet(timer=timer) if timer.effect in effects or (timer.effect and timer.who in seen):
            return replace(event, timer=replace(timer, secret=True))
    return event


def conceal_all(play: Play) -> None:
    """A command that turns out to be secret shows the players no change of sheet, effect or newcomer."""
    seen = {who.id for who in play.before[Roster].characters if not who.hidden}
    begun = (event.effect for event in play.events if isinstance(event, EffectBegan))
    # That a hidden character is asleep or stunned is plain to see once they are revealed.
    effects = {
        each.id
        for each in begun
        if each.bearer in seen or not any(plain.matches(each) for plain in play.added(CONDITIONS))
    }
    # A player gets the whole sheet back with the character.
    players = {who.id for who in play.before[Roster].characters if who.kind == "pc" and who.was_seen}
    events = [_concealed(event, seen | players, effects) for event in play.events]
    if events != play.events:
        play.rewrite([*events, *_spent_in_secret(play, seen)])


def _spent_in_secret(play: Play, seen: set[int]) -> Iterator[StatSet]:
    """Or the players would hear of mana coming back that they never saw spent."""
    gauges = {(e.who, e.key) for e in play.events if isinstance(e, StatSet) and e.key.endswith(SPENT)}
    for who, key in sorted(each for each in gauges if each[0] in seen and each[0] in play[Roster].by_id):
        spent, secretly = Stat(key, 0), Stat(key + SECRETLY, 0)
        was, now = (character(game, who) for game in (play.before, play))
        if (rise := spent.of(now) - spent.of(was)) > 0:
            yield StatSet(who, secretly.key, secretly.of(was) + rise, secret=True)


def conceal_telling_effects(play: Play, held: HeldInSecret) -> None:
    """In an open command, an effect may be called after a secret skill or weapon."""
    begun = [event.effect for event in play.events if isinstance(event, EffectBegan)]
    casters = [each.bearer for each in begun if each.spell]

    def tells(effect: Effect) -> bool:
        labels = (effect.name, effect.trait, effect.outcome.name if effect.outcome else "")
        return held.named_by_a_rule("; ".join(labels), (effect.bearer, effect.caster, *casters))

    effects = {each.id for each in begun if tells(each)}
    events = [
        _concealed(event, set(), effects)
        if isinstance(event, EffectBegan | EffectChanged | TimerSet)
        else event
        for event in play.events
    ]
    if events != play.events:
        play.rewrite(events)
