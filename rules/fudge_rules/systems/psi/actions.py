"""The powers that a character could use now, as actions in a fight."""

from collections.abc import Iterator
from functools import partial

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.actions import ACTIONS, Action, command_for, results_of
from fudge_rules.core.conditions import is_defenceless
from fudge_rules.core.levels import POOR
from fudge_rules.core.magic.spell_actions import aim_of, at_least, estimated
from fudge_rules.core.magic.spells import AGAINST_POWERS
from fudge_rules.core.modifiers import current_level
from fudge_rules.core.naming import who_of
from fudge_rules.core.outcomes.catalog import outcomes_of
from fudge_rules.core.outcomes.prospects import Landing
from fudge_rules.core.traits import DODGE
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.manifest import Rules
from fudge_rules.systems.psi.command import OWN_SKILL, power_called, psi
from fudge_rules.systems.psi.powers import POWERS, Power
from fudge_rules.systems.psi.uses import PSI

rules = Rules("psi")


def _landings(game: Game, who: Character, power: Power, target: Character) -> list[Landing]:
    results, talent = results_of(game, who, power.name), current_level(game, who, PSI)
    dodged = power.resisted_by == DODGE
    if dodged and is_defenceless(game, target):
        return [Landing(p, talent + result - POOR) for result, p in at_least(results, POOR)]
    resisting = results_of(game, target, power.resisted_by, "defence" if dodged else AGAINST_POWERS)
    return [
        Landing(p * q, talent + ours - theirs)
        for ours, p in results.items()
        for theirs, q in resisting.items()
        if ours > theirs
    ]


def _action(game: Game, who: Character, power: Power) -> Action:
    outcomes = outcomes_of(game, power.name, power.does)

    def command(**args: object) -> Command:
        return command_for(game, psi, who=who, skill=power.name, **args)

    if power.needs_targets or ("vs WHO" in power.takes and aim_of(game, outcomes) == "enemy"):
        action = Action(power.name, "power", lambda target: command(targets=who_of(target)))
        return estimated(game, who, action, outcomes, partial(_landings, game, who, power))
    # Higher Math must be told what it is for.
    return Action(
        power.name, "power", partial(command, damage=True) if "damage" in power.takes else command, "nobody"
    )


@rules.hook(ACTIONS)
def _powers(game: Game, who: Character) -> Iterator[Action]:
    known = (power for power in game.added(POWERS) if power.in_a_fight and who.trait(power.name))
    own = (power_called(game, skill) for skill in who.features_of(OWN_SKILL) if who.trait(skill))
    return (_action(game, who, power) for power in (*known, *own))
