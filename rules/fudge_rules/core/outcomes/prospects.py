"""What a spell or power is likely to do to a target, worked out from its outcomes with no dice."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.actions import Threat
from fudge_rules.core.combat.damage import prepared_damage
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.effects import Outcome
from fudge_rules.core.modifiers import effects_on, total
from fudge_rules.core.outcomes.working import OutcomeKind
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook

Measure = Literal["harm", "relief"]


@record
class Landing:
    """One way that a spell can reach its target."""

    chance: float
    # Its Power, difficulty or effect.
    level: int
    # What the aim, and the manner of casting, add to any damage.
    bonus: int = 0


@record
class Prospect:
    game: Game
    caster: Character
    target: Character
    landings: Sequence[Landing]
    ignores_armor: bool = False

    @property
    def chance(self) -> float:
        return sum(landing.chance for landing in self.landings)

    def of_damage(self, factor: Callable[[Landing], int]) -> Threat:
        """`factor` is the outcome's own offence less the target's defence."""
        game, caster = self.game, self.caster
        own = total((*prepared_damage(game, caster), *effects_on(game, caster, "spell-damage")))
        return Threat.of_damage(
            game, ((factor(each) + each.bonus + own, each.chance) for each in self.landings)
        )


Estimate = Callable[[Prospect, Outcome], Threat]


@record
class Foresight:
    """How to estimate one kind of outcome. For relief, the `wound` is the levels that it takes away."""

    kind: str
    measure: Measure
    estimate: Estimate
    # Which outcomes of the kind it speaks of.
    applies: Callable[[Outcome], bool]


FORESIGHTS: Hook[Foresight] = Hook()


def foresees(
    rules: Rules,
    kind: OutcomeKind,
    measure: Measure = "harm",
    *,
    applies: Callable[[Outcome], bool] = lambda _: True,
) -> Callable[[Estimate], Estimate]:
    def declare(estimate: Estimate) -> Estimate:
        rules.add(FORESIGHTS, Foresight(kind.name, measure, estimate, applies))
        return estimate

    return declare


def estimator(
    game: Game, outcomes: Iterable[Outcome], measure: Measure
) -> Callable[[Prospect], Threat] | None:
    """For the outcomes together. None if none of them has this measure."""
    known = [
        (sight.estimate, outcome)
        for outcome in outcomes
        for sight in game.added(FORESIGHTS)
        if (sight.kind, sight.measure) == (outcome.kind, measure)
        and sight.applies(outcome)
        and not outcome.on_caster
    ]

    def together(prospect: Prospect) -> Threat:
        threats = [estimate(prospect, outcome) for estimate, outcome in known]
        chance, wound = max(each.chance for each in threats), sum(each.wound for each in threats)
        return Threat(chance, min(wound, chance * Severity.NEAR_DEATH) if measure == "harm" else wound)

    return together if known else None
