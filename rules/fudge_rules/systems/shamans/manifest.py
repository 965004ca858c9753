"""Shamans and spirits as a system."""

from fudge_rules.engine.manifest import System
from fudge_rules.systems.shamans import (
    actions,
    allegiance,
    banishing,
    bonds,
    helpers,
    locating,
    outcomes,
    pacts,
    planes,
    possession,
    prices,
    projection,
    reach,
    sentences,
    spirit_items,
    spirit_pane,
    spirit_sheet,
    spirits,
    terms,
    topics,
)
from fudge_rules.systems.shamans.controlling import contest_panel, contests, control, control_odds
from fudge_rules.systems.shamans.totemic import channeling, marks, totems

SHAMANS = System(
    "shamans",
    "shamans and spirits",
    [
        module.rules
        for module in (
            sentences,
            terms,
            bonds,
            spirits,
            spirit_items,
            contests,
            control,
            control_odds,
            contest_panel,
            projection,
            locating,
            pacts,
            helpers,
            planes,
            possession,
            banishing,
            reach,
            outcomes,
            totems,
            channeling,
            marks,
            spirit_pane,
            spirit_sheet,
            topics,
            prices,
            allegiance,
            actions,
        )
    ],
)
