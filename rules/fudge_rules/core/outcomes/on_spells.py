"""Outcomes that bear on spells: ending one, and a trait that a spell has of its own."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, players_text
from fudge_rules.core.effects import Effect, EffectChanged, Effects, Outcome, end_effect
from fudge_rules.core.levels import level_name
from fudge_rules.core.outcomes.working import Working, declare_outcome
from fudge_rules.engine.kinds import Choice, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import fold

rules = Rules("table")


def _can_end(working: Working, effect: Effect) -> bool:
    spell = effect.spell
    too_strong = spell and (spell.mode == "permanent" or spell.difficulty > working.level)
    return effect != working.spell and not too_strong


def _end(working: Working, effect: Effect) -> None:
    working.play.stakes.append(f"{effect.name} ends")
    end_effect(working.play, effect)


@declare_outcome(rules, "end-spell", "ends a spell")
def ends_a_spell(working: Working, target: Character, outcome: Outcome) -> None:
    """The spell that the target is casting ends, or else their hardest that is no harder than this one."""
    play = working.play
    spells = [(e, e.spell) for e in play[Effects].on(target.id) if e.spell and _can_end(working, e)]
    if spells:
        _end(working, max(spells, key=lambda pair: (pair[1].mode == "casting", pair[1].difficulty))[0])
    else:
        working.nothing(f"{target} has no spell running of {level_name(play, working.level)} or less")


def _borne(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(effect.name, effect.name) for effect in scope.game[Effects].active)


@declare_outcome(rules, "end", "ends NAME", names=_borne)
def ends(working: Working, target: Character, outcome: Outcome) -> None:
    """An effect of this name on the target ends. If it is their spell, it must be no harder than this one."""
    named = [e for e in working.play[Effects].on(target.id) if fold(e.name) == fold(outcome.name)]
    ending = [effect for effect in named if _can_end(working, effect)]
    for effect in ending:
        _end(working, effect)
    if not ending:
        working.nothing(
            f"{target}’s {outcome.name} is too strong" if named else f"{target} bears no {outcome.name}"
        )


@declare_outcome(rules, "own-trait", "acts with NAME LEVEL")
def acts_with(working: Working, target: Character, outcome: Outcome) -> None:
    """The spell has a trait of its own to roll, as a wind has Strength."""
    play, trait = working.play, f"{outcome.name} {level_name(working.play, outcome.amount)}"
    play.say(f"{working.name} acts with {trait}", "magic", players=players_text(working.caster), topic=trait)
    running = working.spell and play[Effects].get(working.spell.id)
    if running and running.spell and trait not in running.spell.note:
        note = ", ".join(filter(None, (running.spell.note, trait)))
        play.emit(EffectChanged(replace(running, spell=replace(running.spell, note=note))))
