"""Psi as a system."""

from fudge_rules.engine.manifest import System
from fudge_rules.systems.psi import (
    actions,
    assaults,
    command,
    links,
    phantasms,
    pools,
    prices,
    professions,
    psi_odds,
    sentences,
    uses,
)

PSI = System(
    "psi",
    "psi",
    [
        module.rules
        for module in (
            sentences,
            uses,
            command,
            links,
            assaults,
            phantasms,
            professions,
            pools,
            prices,
            psi_odds,
            actions,
        )
    ],
)
