"""Four by Five magic as a system."""

from fudge_rules.engine.manifest import System
from fudge_rules.systems.four_by_five import (
    actions,
    builder,
    ease,
    effects,
    factors,
    mana,
    prices,
    resolution,
    sentences,
    spellbook,
    weave,
    weavings,
    wizards,
)

FOUR_BY_FIVE = System(
    "four-by-five",
    "Four by Five magic",
    [
        module.rules
        for module in (
            sentences,
            factors,
            weave,
            weavings,
            resolution,
            ease,
            spellbook,
            wizards,
            mana,
            effects,
            builder,
            prices,
            actions,
        )
    ],
)
