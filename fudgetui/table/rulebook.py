"""The systems that fudgetui ships."""

from fudge_rules.core.manifest import CORE
from fudge_rules.engine.manifest import Rulebook

SYSTEMS = (CORE,)
RULEBOOK = Rulebook(SYSTEMS)
