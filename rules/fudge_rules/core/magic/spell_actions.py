"""A spell or power of any system as one of a fighter's actions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.actions import Action, Threat, results_of
from fudge_rules.core.effects import Outcome
from fudge_rules.core.magic.spells import AGAINST_MAGIC
from fudge_rules.core.outcomes.on_spells import ends
from fudge_rules.core.outcomes.on_wounds import mends
from fudge_rules.core.outcomes.prospects import Landing, Measure, Prospect, estimator
from fudge_rules.core.outcomes.working import are_a_boon
from fudge_rules.core.traits import Role
from fudge_rules.engine.game import Game

Aim = Literal["enemy", "friend", "nobody"]


def aim_of(game: Game, outcomes: Sequence[Outcome]) -> Aim:
    """Whom a spell is for, to judge by what it does."""
    if all(outcome.on_caster for outcome in outcomes):
        return "nobody"
    cures = any(outcome.kind in (mends.name, ends.name) for outcome in outcomes)
    helps = cures or are_a_boon(game, outcomes) or estimator(game, outcomes, "relief")
    return "friend" if helps and not estimator(game, outcomes, "harm") else "enemy"


def estimated(
    game: Game,
    caster: Character,
    action: Action,
    outcomes: Sequence[Outcome],
    landings: Callable[[Character], Sequence[Landing]],
    *,
    ignores_armor: bool = False,
) -> Action:
    """The action, with the harm or the relief that its outcomes are likely to bring to a target."""

    def of(measure: Measure) -> Callable[[Character], Threat] | None:
        estimate = estimator(game, outcomes, measure)
        if estimate is None:
            return None
        return lambda target: estimate(Prospect(game, caster, target, landings(target), ignores_armor))

    return replace(action, threat=of("harm"), relief=of("relief"))


def at_least(results: Mapping[int, float], difficulty: int) -> Iterator[tuple[int, float]]:
    return ((result, chance) for result, chance in results.items() if result >= difficulty)


def chance_to_cast(game: Game, caster: Character, skill: str, difficulty: int) -> float:
    return sum(chance for _, chance in at_least(results_of(game, caster, skill), difficulty))


def chance_against(
    game: Game, caster: Character, skill: str, difficulty: int, target: Character, resisted_by: Role
) -> float:
    """That the caster's result reaches both the difficulty and the target's roll to resist."""
    cast = at_least(results_of(game, caster, skill), difficulty)
    resisting = results_of(game, target, resisted_by, AGAINST_MAGIC)
    return sum(p * q for ours, p in cast for theirs, q in resisting.items() if ours >= theirs)
