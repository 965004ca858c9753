"""Immunity to a kind of damage, as an outcome and as a gift."""

import re

from fudge_rules.core.combat.damage_kinds import DAMAGE_KINDS, IMMUNE
from fudge_rules.core.effects import Outcome
from fudge_rules.core.outcomes.catalog import GIFT_OUTCOMES
from fudge_rules.core.outcomes.working import OUTCOME_KINDS, OutcomeKind
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import fold

rules = Rules("table")

_GIFT = re.compile(r"immun(?:e|ity) to (.+)|(.+) immunity")

rules.add(OUTCOME_KINDS, OutcomeKind(IMMUNE, ("immune to KIND",), "Damage of this kind does no harm"))


@rules.hook(GIFT_OUTCOMES)
def _by_its_name(game: Game, name: str) -> tuple[Outcome, ...]:
    """As in Immune to Fire, or Fire Immunity."""
    found = _GIFT.fullmatch(fold(name))
    kind = (found[1] or found[2]) if found else ""
    return (Outcome(IMMUNE, damage_kind=kind),) if kind and kind in map(fold, game.rule(DAMAGE_KINDS)) else ()
