"""What a casting does, and the sample skills that have rules of their own."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Roster, character, players_text
from fudge_rules.core.checks import Rolled
from fudge_rules.core.combat.fatigue import tire
from fudge_rules.core.combat.healing import TREATMENTS
from fudge_rules.core.combat.wounds import DAMAGE_LEVELS
from fudge_rules.core.durations import MONTH
from fudge_rules.core.effects import Outcome
from fudge_rules.core.levels import FAIR, LEVEL, SUPERB, level_name
from fudge_rules.core.outcomes.catalog import CAUSES, Cause, outcomes_of
from fudge_rules.core.outcomes.on_wounds import deals, heals
from fudge_rules.core.outcomes.working import harms, in_words, need_a_spell
from fudge_rules.core.traits import Role
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudge_rules.systems.skill_magic.castings import Casting
from fudge_rules.systems.skill_magic.skills import (
    CAUSE_WOUNDS,
    CREATE_IMAGE,
    HEAL_WOUNDS,
    OWN_SKILL,
    SAMPLE_SKILLS,
    TRANSFORM_BODY,
    is_magic_skill,
)

rules = Rules("skill-magic")

# The shape-shifters' outcome.
FORM = "form"
MONTHS_OF_WORK = 2 * MONTH

HEALS_SCRATCHES = rules.house_rule(
    "heal-wounds",
    LEVEL,
    FAIR,
    "The difficulty at which Heal Wounds clears Scratches, and Cause Wounds deals one",
)


def _usual(game: Game, skill: str, difficulty: int) -> tuple[Outcome, ...]:
    levels = difficulty - game.rule(HEALS_SCRATCHES)
    if levels >= 0 and fold(skill) == fold(HEAL_WOUNDS):
        return (heals(amount=levels),)
    if levels >= 0 and fold(skill) == fold(CAUSE_WOUNDS):
        least_for_each = game.rule(DAMAGE_LEVELS)
        return (deals(amount=least_for_each[min(levels, len(least_for_each) - 1)]),)
    return ()


def outcomes_of_casting(game: Game, name: str, skill: str, difficulty: int) -> tuple[Outcome, ...]:
    """Those given to the spell's name come before those of its skill."""
    return outcomes_of(game, name, outcomes_of(game, skill, _usual(game, skill, difficulty)))


@rules.hook(CAUSES)
def _causes(game: Game) -> Iterator[Cause]:
    own = (skill for who in game[Roster].characters for skill in who.features_of(OWN_SKILL))
    for skill in dict.fromkeys((*SAMPLE_SKILLS, *own)):
        yield Cause(skill, "magic skill", _usual(game, skill, game.rule(HEALS_SCRATCHES) + 1))


def resistance_to(skill: str) -> Role:
    return Role.HEALTH if fold(skill) == fold(TRANSFORM_BODY) else Role.WILL


def check_outcomes(play: Play, casting: Casting) -> None:
    lasting = need_a_spell(play, casting.does)
    if lasting and not (casting.maintain or casting.permanent or casting.lasts or casting.item):
        raise Malformed(
            f"“{in_words(play, lasting)}” needs a spell that lasts. Add maintain, for= or permanent."
        )
    if fold(casting.skill) != fold(TRANSFORM_BODY):
        return
    if harms(play, casting.does):
        play.forbid(f"{TRANSFORM_BODY} cannot wound.")
    if casting.difficulty < SUPERB and any(outcome.kind == FORM for outcome in casting.does):
        play.forbid(f"A whole new form takes a difficulty of {level_name(play, SUPERB)}.")


def warn_of_the_unusual(play: Play, casting: Casting) -> None:
    given = play.command.common.get("time")
    if casting.permanent and casting.item and (given is None or given.seconds < MONTHS_OF_WORK):
        play.say("A permanent binding usually takes months of work, as with time=60d", "warn")
    if casting.permanent and not casting.item and fold(casting.skill) == fold(CREATE_IMAGE):
        play.say("An image usually ends when it is no longer maintained, unless it is bound", "warn")
    too_easy = casting.difficulty < play.rule(HEALS_SCRATCHES)
    if fold(casting.skill) == fold(HEAL_WOUNDS) and casting.targets and too_easy and not casting.does:
        least = level_name(play, play.rule(HEALS_SCRATCHES))
        play.say(f"{HEAL_WOUNDS} heals nothing below a difficulty of {least}", "warn")


@rules.hook(TREATMENTS)
def _healing_by_magic(play: Play, healer: Character, rolled: Rolled, levels: int) -> int:
    if not is_magic_skill(healer, rolled.trait) or (levels and not rolled.fumbled):
        return levels
    if rolled.fumbled:
        backfires = f"{healer}’s {rolled.trait} backfires, and heals nothing"
        play.say(backfires, "bad", players=players_text(healer, f"{healer}’s spell backfires"))
        play.stakes.append("backfire")
    play.report(backfire=rolled.fumbled)
    tire(play, character(play, healer.id))
    return 0
