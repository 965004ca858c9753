"""Outcomes that wound and heal."""

from collections.abc import Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character, character, players_text
from fudge_rules.core.combat.actions import Threat
from fudge_rules.core.combat.damage import Blow, defensive_factors, land, prepared_damage
from fudge_rules.core.combat.damage_kinds import immunity
from fudge_rules.core.combat.healing import heal, heal_one, levels_healed
from fudge_rules.core.combat.wounding import DYING
from fudge_rules.core.combat.wounds import DAMAGE_LEVELS, Severity, wounds_of
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.durations import spoken
from fudge_rules.core.effects import Effects, Outcome, end_effect
from fudge_rules.core.modifiers import Modifier, total
from fudge_rules.core.outcomes.prospects import Prospect, foresees
from fudge_rules.core.outcomes.working import Working, declare_outcome
from fudge_rules.core.timers import ALARMS, SETTLE, Alarm, Timer, set_timer
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import plural

rules = Rules("table")


@declare_outcome(
    rules,
    "damage",
    "deals N",
    "deals N damage",
    "N damage",
    "deals N KIND",
    "deals N KIND damage",
    "N KIND damage",
    harms=True,
)
def deals(working: Working, target: Character, outcome: Outcome) -> None:
    """Damage, with this offensive factor. Capacity, armour and Scale count, and it does not graze."""
    defence = defensive_factors(working.play, target, armor=not working.ignores_armor)
    strike(working, target, [Modifier("Power", outcome.amount)], defence, outcome.damage_kind)


@foresees(rules, deals)
def _likely_wound(prospect: Prospect, outcome: Outcome) -> Threat:
    game, target = prospect.game, prospect.target
    if immunity(game, target, outcome.damage_kind):
        return Threat()
    factor = outcome.amount - total(defensive_factors(game, target, armor=not prospect.ignores_armor))
    return prospect.of_damage(lambda _: factor)


def strike(
    working: Working,
    target: Character,
    offence: Sequence[Modifier],
    defence: Sequence[Modifier],
    kind: str = "",
) -> None:
    """Land a spell's blow, with whatever adds to its caster's spells or comes off them."""
    play = working.play
    offence = [*offence, *prepared_damage(play, working.caster), *working.offence]
    blow = Blow(
        offence,
        defence,
        play.rule(DAMAGE_LEVELS),
        degree=working.margins.get(target.id, 0),
        warded=immunity(play, target, kind),
    )
    box = land(play, blow, working.caster, target)
    if play.facts.get("damage") is None:
        play.report(damage=blow.damage, wound=box and box.fact)


def _can_heal(working: Working, target: Character) -> bool:
    if DEAD.on(working.play, target):
        working.nothing(f"{target} is dead, and past healing")
    elif not (wounds_of(working.play, target) or DYING.on(working.play, target)):
        working.nothing(f"{target} has no wounds to heal")
    else:
        return True
    return False


@declare_outcome(rules, "heal", "heals N", "heal N", "heals N level", "heals N levels")
def heals(working: Working, target: Character, outcome: Outcome) -> None:
    """Each wound falls so many levels, and Scratches go. With 0, only the Scratches do."""
    if _can_heal(working, target):
        working.play.stakes.append(
            f"heals {plural(outcome.amount, 'level') if outcome.amount else 'Scratches'}"
        )
        working.play.report(healed=outcome.amount)
        heal(working.play, target, outcome.amount)


@foresees(rules, heals, "relief")
def _likely_healed(prospect: Prospect, outcome: Outcome) -> Threat:
    return Threat(
        prospect.chance, prospect.chance * levels_healed(prospect.game, prospect.target, outcome.amount)
    )


@declare_outcome(rules, "heal-one", "heals one WOUND", "heals a WOUND", "heals WOUND", "heal WOUND")
def heals_one(working: Working, target: Character, outcome: Outcome) -> None:
    """One wound is healed: the worst that is no worse than this."""
    worst = Severity(outcome.amount)
    if not _can_heal(working, target):
        return
    if healed := heal_one(working.play, target, worst):
        working.play.stakes.append(f"heals {healed.label}")
    else:
        working.nothing(f"{target} has no wound of {worst.label} or less")


@foresees(rules, heals_one, "relief")
def _likely_one_healed(prospect: Prospect, outcome: Outcome) -> Threat:
    within_reach = (w.dealt for w in wounds_of(prospect.game, prospect.target) if w.dealt <= outcome.amount)
    return Threat(prospect.chance, prospect.chance * max(within_reach, default=0))


@declare_outcome(rules, "mend", "mends in DURATION")
def mends(working: Working, target: Character, outcome: Outcome) -> None:
    """A Hurt heals after this much rest."""
    play = working.play
    if not _has_a_hurt(play, target):
        working.nothing(f"{target} has no Hurt to mend")
        return
    effect = working.keep(target, replace(outcome, until_ended=True), quietly=True)
    with play.secretly(effect.secret):
        play.say(
            f"{target}’s Hurt heals after {spoken(outcome.amount)} of rest",
            "good",
            players=players_text(target),
        )
        set_timer(play, Timer(MENDED.name, outcome.amount, "rest", who=target.id, effect=effect.id))


def _has_a_hurt(game: Game, who: Character) -> bool:
    return any(wound.dealt is Severity.HURT for wound in wounds_of(game, who))


def _mend(play: Play, timer: Timer) -> None:
    if effect := play[Effects].get(timer.effect):
        end_effect(play, effect, quietly=True)
        heal_one(play, character(play, timer.who), Severity.HURT, " with rest")


MENDED = rules.add(ALARMS, Alarm("mended", _mend))


@rules.hook(SETTLE)
def _end_once_healed(play: Play) -> None:
    for timer in MENDED.pending(play):
        effect = play[Effects].get(timer.effect)
        if effect and not _has_a_hurt(play, character(play, timer.who)):
            end_effect(play, effect, quietly=True)
