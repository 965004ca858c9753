"""Outcomes that tell the caster what is on a target's sheet."""

from collections.abc import Callable, Iterable

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.fighting_skill import usual_traits
from fudge_rules.core.effects import Outcome
from fudge_rules.core.levels import level_name
from fudge_rules.core.outcomes.working import Working, declare_outcome
from fudge_rules.core.traits import aptitude, is_attribute, is_physical
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules

rules = Rules("table")


def _tell(
    working: Working, target: Character, what: str, skills: Callable[[Game, Character], Iterable[str]]
) -> None:
    """The players learn it only if the caster is one of theirs, and without what was set in secret."""
    play = working.play

    def worded(who: Character) -> str:
        rated = (f"{name} {level_name(play, aptitude(play, who, name).level)}" for name in skills(play, who))
        return f"{target}’s {what}: {', '.join(rated) or 'none'}"

    real, known = worded(target), worded(target.as_known)
    play.say(real, "magic", players=known if working.caster.kind == "pc" else "")
    if known != real and working.caster.kind == "pc" and not play.secret:
        play.say(f"Some of that was set in secret, so the players read “{known}”", "warn")


def _physical_skills(game: Game, who: Character) -> Iterable[str]:
    skills = (trait.name for trait in who.traits if not is_attribute(game, who, trait.name))
    return (name for name in skills if is_physical(game, who, name))


@declare_outcome(rules, "tell-fighting", "tells fighting skill")
def tells_fighting_skill(working: Working, target: Character, outcome: Outcome) -> None:
    """The caster learns the skill that the target fights with, and its level."""
    _tell(working, target, "fighting skill", usual_traits)


@declare_outcome(rules, "tell-physical", "tells physical skills")
def tells_physical_skills(working: Working, target: Character, outcome: Outcome) -> None:
    """The caster learns the target's physical skills, and their levels."""
    _tell(working, target, "physical skills", _physical_skills)
