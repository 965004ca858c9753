"""The systems that fudgetui ships."""

from fudge_rules.core.manifest import CORE
from fudge_rules.engine.manifest import Rulebook
from fudge_rules.systems.shamans.manifest import SHAMANS
from fudge_rules.systems.skill_magic.manifest import SKILL_MAGIC

SYSTEMS = (CORE, SHAMANS, SKILL_MAGIC)
RULEBOOK = Rulebook(SYSTEMS)
