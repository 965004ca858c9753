"""Psi as a system."""

from fudge_rules.engine.manifest import System
from fudge_rules.systems.psi import assaults, command, links, phantasms, pools, prices, professions, uses

PSI = System(
    "psi",
    "psi",
    [module.rules for module in (uses, command, links, assaults, phantasms, professions, pools, prices)],
)
