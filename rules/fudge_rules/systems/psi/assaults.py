"""Psi Squeak, Paralysis and Pain Lance."""

from dataclasses import replace

from fudge_rules.core.characters import Character, character, has_in_secret
from fudge_rules.core.checks import Rolled, explain, roll
from fudge_rules.core.combat.actions import Threat, results_of
from fudge_rules.core.combat.damage import capacity_factor
from fudge_rules.core.combat.distance import DISTANCE, distance_of
from fudge_rules.core.combat.wounds import ILLUSORY
from fudge_rules.core.conditions import DEAD, STUNNED, UNCONSCIOUS, unable
from fudge_rules.core.durations import MINUTE, SECONDS, Duration, in_rounds
from fudge_rules.core.effects import (
    Effect,
    EffectChanged,
    Effects,
    Outcome,
    begin_effect,
    borne_by,
    deadline,
    end_effect,
)
from fudge_rules.core.magic.spells import AGAINST_POWERS
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.outcomes.on_wounds import strike
from fudge_rules.core.outcomes.prospects import Prospect, foresees
from fudge_rules.core.outcomes.working import Working, declare_outcome
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.core.traits import DODGE, TERMS, Role, Term
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import SIGNED
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold, signed
from fudge_rules.systems.psi.powers import declare_power
from fudge_rules.systems.psi.uses import Use

rules = Rules("psi")

SQUEAK_TARGETS = 3
PARALYSED = "paralysed"
LIFELESS = ("Unliving", "Undead", "Construct")

SQUEAK_LASTS = rules.house_rule(
    "squeak", SECONDS, MINUTE, "How long a Psi Squeak leaves its victim unconscious"
)
LANCE_BONUS = rules.house_rule(
    "lance-bonus", SIGNED, 0, "Added to a Pain Lance’s damage of effect less capacity"
)

for _name in LIFELESS:
    rules.add(TERMS, Term("gift", _name, "Has no living nerves, so a Pain Lance does nothing"))


def _withstand(working: Working, target: Character) -> Rolled:
    return roll(
        working.play,
        target,
        Role.WILL,
        "withstanding psi",
        against=working.level,
        tags=[AGAINST_POWERS],
        why=f"withstanding {working.name}",
        facing=[working.caster],
    )


@declare_outcome(rules, "squeak", "stuns the mind", harms=True)
def stuns(working: Working, target: Character, outcome: Outcome) -> None:
    """A will that falls short of the effect is knocked out. Any other loses a round's attack."""
    play, will = working.play, _withstand(working, target)
    if will.success:
        condition, lasts, result = STUNNED, in_rounds(play, 1), "loses a round’s attack"
    else:
        lasts = Duration(play.rule(SQUEAK_LASTS))
        condition, result = UNCONSCIOUS, f"is unconscious for {lasts}"
    play.say(f"{target} {result}", "bad")
    explain(play, will)
    play.stakes.append(f"{target} {condition.name}")
    condition.begin(play, target, lasts)


@foresees(rules, stuns)
def _likely_stunned(prospect: Prospect, outcome: Outcome) -> Threat:
    already = STUNNED.on(prospect.game, prospect.target) or unable(prospect.game, prospect.target)
    return Threat() if already else Threat.of_disabling(prospect.chance)


@declare_power(rules, "Psi Squeak", "vs WHO", "trait=", does=(stuns(),))
def psi_squeak(use: Use) -> None:
    """Stuns up to three targets, who resist with will, or at −1 with trait=Dodge."""
    if len(use.targets) > SQUEAK_TARGETS:
        use.play.forbid("A Psi Squeak reaches three targets at most; name fewer.")
    if off := next(filter(DISTANCE.of, (use.who, *use.targets)), None):
        use.play.forbid(f"A Psi Squeak works only at close range, and {off} is {distance_of(off)}.")
    theirs = [Modifier("hard to dodge", -1)] if fold(use.trait) == fold(DODGE) else []
    for _ in use.opposed(theirs=theirs):
        use.take_effect()


@declare_outcome(rules, "paralyse", "paralyses", "paralyzes", harms=True)
def paralyses(working: Working, target: Character, outcome: Outcome) -> None:
    """Each level that will falls short of the effect is −1 to physical rolls, easing by 1 a round."""
    play, rolled = working.play, _withstand(working, target)
    if rolled.success:
        play.say(f"{target} shakes it off", "good")
    else:
        play.say(f"{target} is {signed(rolled.margin)} to physical rolls, easing by 1 each round", "bad")
        play.stakes.append(f"{target} paralysed")
        numbness = Effect(
            PARALYSED, target.id, amount=rolled.margin, on="physical", group="paralysis", condition=True
        )
        _ease_later(play, begin_effect(play, numbness))
    explain(play, rolled)


@foresees(rules, paralyses)
def _likely_paralysed(prospect: Prospect, outcome: Outcome) -> Threat:
    game, target = prospect.game, prospect.target
    if unable(game, target) or any(effect.name == PARALYSED for effect in borne_by(game, target)):
        return Threat()
    wills = results_of(game, target, Role.WILL, AGAINST_POWERS).items()
    return Threat.of_disabling(
        sum(each.chance * p for each in prospect.landings for will, p in wills if will < each.level)
    )


@declare_power(rules, "Paralysis", "vs WHO", does=(paralyses(),), resisted_by=DODGE)
def paralysis(use: Use) -> None:
    """Dodged, then withstood by will: each level short is −1 to physical rolls, easing by 1 a round."""
    for _ in use.opposed():
        use.take_effect()


def _ease_later(play: Play, effect: Effect) -> None:
    set_timer(play, deadline(play, EASING, effect, in_rounds(play, 1)))


def _ease(play: Play, timer: Timer) -> None:
    effect = play[Effects].get(timer.effect)
    assert effect
    if effect.amount == -1:
        end_effect(play, effect)
        return
    effect = replace(effect, amount=effect.amount + 1)
    play.emit(EffectChanged(effect))
    eases = f"{character(play, effect.bearer)}’s paralysis eases to {signed(effect.amount)}"
    play.say(eases, "muted", topic=(EASING.name, effect.id))
    _ease_later(play, effect)


EASING: Alarm = rules.add(ALARMS, Alarm("paralysis", _ease))


def _is_living(game: Game, who: Character) -> bool:
    return not (who.kind == "spirit" or ILLUSORY.of(who) or DEAD.on(game, who) or any(map(who.has, LIFELESS)))


@declare_outcome(rules, "lance", "burns nerves", harms=True)
def burns(working: Working, target: Character, outcome: Outcome) -> None:
    """Damage to the living: the effect less capacity, and armour is no help."""
    play = working.play
    if not _is_living(play, target):
        if not play.force:
            is_secret = any(has_in_secret(play, target, gift) for gift in LIFELESS)
            unexplained = f"{target} comes to no harm" if is_secret else None
            play.say(f"{target} has no living nerves to burn", players=unexplained)
            return
        play.forbid(f"{target} has no living nerves to burn.")
    offence = [Modifier("effect", working.level), Modifier("house rule", play.rule(LANCE_BONUS))]
    strike(working, target, offence, [capacity_factor(play, target)])


@foresees(rules, burns)
def _likely_burned(prospect: Prospect, outcome: Outcome) -> Threat:
    game, target = prospect.game, prospect.target
    factor = game.rule(LANCE_BONUS) - capacity_factor(game, target).amount
    return (
        prospect.of_damage(lambda landing: landing.level + factor) if _is_living(game, target) else Threat()
    )


@declare_power(rules, "Pain Lance", "vs WHO", "damage", does=(burns(),), resisted_by=DODGE)
def pain_lance(use: Use) -> None:
    """Burns living nerves unless dodged: damage is the effect less capacity, and armour is no help."""
    use.play.report(damage=None, wound=None)
    for _ in use.opposed():
        use.take_effect()
