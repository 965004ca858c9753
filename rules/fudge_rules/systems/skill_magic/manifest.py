"""Skill magic as a system."""

from fudge_rules.engine.manifest import System
from fudge_rules.systems.skill_magic import (
    actions,
    cast,
    castings,
    items,
    metamagic,
    outcomes,
    prices,
    resolution,
    sentences,
    skills,
    upkeep,
)

SKILL_MAGIC = System(
    "skill-magic",
    "skill magic",
    [
        module.rules
        for module in (
            sentences,
            skills,
            castings,
            cast,
            resolution,
            upkeep,
            metamagic,
            items,
            outcomes,
            prices,
            actions,
        )
    ],
)
