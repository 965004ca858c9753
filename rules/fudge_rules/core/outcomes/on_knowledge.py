"""Outcomes that tell the caster what is on a target's sheet."""

from collections.abc import Iterable

from fudge_rules.core.characters import Character, players_text
from fudge_rules.core.combat.fighting_skill import usual_traits
from fudge_rules.core.effects import Outcome
from fudge_rules.core.levels import level_name
from fudge_rules.core.outcomes.working import Working, declare_outcome
from fudge_rules.core.traits import aptitude, is_attribute, is_physical
from fudge_rules.engine.manifest import Rules

rules = Rules("table")


def _tell(working: Working, target: Character, what: str, names: Iterable[str]) -> None:
    """The players learn it only if the caster is one of theirs."""
    play = working.play
    skills = ", ".join(f"{name} {level_name(play, aptitude(play, target, name).level)}" for name in names)
    play.say(f"{target}’s {what}: {skills or 'none'}", "magic", players=players_text(working.caster))


@declare_outcome(rules, "tell-fighting", "tells fighting skill")
def tells_fighting_skill(working: Working, target: Character, outcome: Outcome) -> None:
    """The caster learns the skill that the target fights with, and its level."""
    _tell(working, target, "fighting skill", usual_traits(working.play, target))


@declare_outcome(rules, "tell-physical", "tells physical skills")
def tells_physical_skills(working: Working, target: Character, outcome: Outcome) -> None:
    """The caster learns the target's physical skills, and their levels."""
    skills = (trait.name for trait in target.traits if not is_attribute(working.play, target, trait.name))
    _tell(working, target, "physical skills", (n for n in skills if is_physical(working.play, target, n)))
