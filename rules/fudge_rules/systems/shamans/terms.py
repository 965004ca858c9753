"""The shaman's gifts, powers and skills, and the powers of spirits."""

from fudge_rules.core.characters import Character
from fudge_rules.core.traits import TERMS, Term
from fudge_rules.engine.data import data_file
from fudge_rules.engine.manifest import Rules

rules = Rules("shamans")

SECOND_SIGHT = "Second Sight"
ASTRAL_PROJECTION = "Astral Projection"
PHYSICAL_PROJECTION = "Physical Projection"
BANISH_SPIRIT = "Banish Spirit"
SPIRIT_WALK = "Spirit Walk"
TOTEMIC_CHANNELING = "Totemic Channeling"


def _declared(whose: str) -> list[Term]:
    sorts = data_file(__name__, "terms.toml")[whose]
    return [rules.add(TERMS, Term(sort, name, help)) for sort in sorts for name, help in sorts[sort].items()]


OF_SHAMANS = _declared("shamans")
OF_SPIRITS = _declared("spirits")
MANIFEST = "Manifest"


def attack_powers(spirit: Character) -> list[str]:
    names = (term.name for term in OF_SPIRITS if term.name != MANIFEST)
    return [name for name in names if spirit.has(name) or spirit.trait(name)]
