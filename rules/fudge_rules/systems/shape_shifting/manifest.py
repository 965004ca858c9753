"""Shape-shifting as a system."""

from fudge_rules.engine.manifest import System
from fudge_rules.systems.shape_shifting import forms, inducing, kitsune, shifts, strain, task, werewolf

SHAPE_SHIFTING = System(
    "shape-shifting",
    "shape-shifting",
    [module.rules for module in (shifts, inducing, task, forms, strain, werewolf, kitsune)],
)
