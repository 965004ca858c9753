"""The systems that fudgetui ships."""

from fudge_rules.core.manifest import CORE
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.systems.four_by_five.manifest import FOUR_BY_FIVE
from fudge_rules.systems.psi.manifest import PSI
from fudge_rules.systems.shamans.manifest import SHAMANS
from fudge_rules.systems.shape_shifting.manifest import SHAPE_SHIFTING
from fudge_rules.systems.skill_magic.manifest import SKILL_MAGIC

SYSTEMS = (CORE, SHAMANS, SKILL_MAGIC, FOUR_BY_FIVE, SHAPE_SHIFTING, PSI)
RULEBOOK = Rulebook(SYSTEMS)
