"""The spells that a mage could cast now, as actions in a fight."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import CRITICAL, learned, standing_level
from fudge_rules.core.combat.actions import ACTIONS, Action, command_for
from fudge_rules.core.levels import FAIR, level_name
from fudge_rules.core.magic.spell_actions import aim_of, chance_against, chance_to_cast, estimated
from fudge_rules.core.naming import who_of
from fudge_rules.core.outcomes.prospects import Landing
from fudge_rules.core.outcomes.working import need_a_spell
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import fold
from fudge_rules.systems.skill_magic.cast import cast
from fudge_rules.systems.skill_magic.outcomes import outcomes_of_casting, resistance_to
from fudge_rules.systems.skill_magic.resolution import rounds_to_cast
from fudge_rules.systems.skill_magic.skills import BIND_SPELL, DISPEL_MAGIC, TRIGGER_SPELL, is_magic_skill

rules = Rules("skill-magic")

# They act on other spells, and so need a line of their own.
_METAMAGIC = frozenset(map(fold, (BIND_SPELL, DISPEL_MAGIC, TRIGGER_SPELL)))


def _action(game: Game, caster: Character, skill: str, difficulty: int, name: str) -> Action:
    outcomes = outcomes_of_casting(game, "", skill, difficulty)
    aim, upkeep = aim_of(game, outcomes), {"maintain": True} if need_a_spell(game, outcomes) else {}

    def command(target: Character | None = None) -> Command:
        at = {"targets" if aim == "enemy" else "willing": who_of(target)} if target else {}
        return command_for(game, cast, caster=caster, skill=skill, difficulty=difficulty, **at, **upkeep)

    def landings(target: Character) -> list[Landing]:
        # A natural −4 backfires, whatever it comes to.
        least = max(difficulty, standing_level(game, caster, skill) - CRITICAL + 1)
        if aim == "enemy":
            return [
                Landing(chance_against(game, caster, skill, least, target, resistance_to(skill)), difficulty)
            ]
        return [Landing(chance_to_cast(game, caster, skill, least), difficulty)]

    rounds = rounds_to_cast(game, caster, skill, difficulty)
    action = Action(name, "spell", command, aim, "may tire", rounds=rounds)
    return estimated(game, caster, action, outcomes, landings)


@rules.hook(ACTIONS)
def _spells(game: Game, caster: Character) -> Iterator[Action]:
    """A skill is offered at Fair, and at each higher difficulty at which it does more."""
    for skill in (trait.name for trait in caster.traits):
        if not is_magic_skill(caster, skill) or fold(skill) in _METAMAGIC:
            continue
        level = learned(game, caster, skill).level
        hardest_first = range(level, min(level, FAIR) - 1, -1)
        easiest = {outcomes_of_casting(game, "", skill, each): each for each in hardest_first}
        for difficulty in sorted(easiest.values()):
            name = f"{skill} {level_name(game, difficulty)}" if len(easiest) > 1 else skill
            yield _action(game, caster, skill, difficulty, name)
