"""Shape-shifting as a system."""

from fudge_rules.engine.manifest import System
from fudge_rules.systems.shape_shifting import (
    actions,
    defining,
    forms,
    inducing,
    kitsune,
    prices,
    resisting,
    sentences,
    shift_odds,
    shift_panel,
    shifts,
    strain,
    task,
    terms,
    topics,
    werewolf,
)

SHAPE_SHIFTING = System(
    "shape-shifting",
    "shape-shifting",
    [
        module.rules
        for module in (
            sentences,
            terms,
            shifts,
            inducing,
            resisting,
            task,
            shift_odds,
            shift_panel,
            forms,
            defining,
            strain,
            werewolf,
            kitsune,
            topics,
            prices,
            actions,
        )
    ],
)
