"""Shamans and spirits as a system."""

from fudge_rules.engine.manifest import System
from fudge_rules.systems.shamans import (
    bonds,
    channeling,
    contests,
    control,
    pacts,
    planes,
    possession,
    projection,
    spirit_pane,
    spirits,
    terms,
    totems,
)

SHAMANS = System(
    "shamans",
    "shamans and spirits",
    [
        module.rules
        for module in (
            terms,
            bonds,
            spirits,
            contests,
            control,
            projection,
            pacts,
            planes,
            possession,
            totems,
            channeling,
            spirit_pane,
        )
    ],
)
