"""The shaman's gifts, powers and skills, and the powers of spirits."""

from fudge_rules.core.traits import TERMS, Term
from fudge_rules.engine.manifest import Rules

rules = Rules("shamans")

SECOND_SIGHT = "Second Sight"
ASTRAL_PROJECTION = "Astral Projection"
PHYSICAL_PROJECTION = "Physical Projection"
BANISH_SPIRIT = "Banish Spirit"
SPIRIT_WALK = "Spirit Walk"
TOTEMIC_CHANNELING = "Totemic Channeling"

OF_SHAMANS = (
    Term("gift", SECOND_SIGHT, "Sees spirits in the physical world, and feels magic nearby"),
    Term("gift", "Spirit Tongue", "Talks with any spirit, whatever language it had in life"),
    Term("gift", "Helper Spirit", "A friendly spirit guards the body; name it with “helper”"),
    Term("power", ASTRAL_PROJECTION, "Leaves the body for the spirit world, with “project”"),
    Term("power", PHYSICAL_PROJECTION, "Roams this world unseen and bodiless, with “project NAME physical”"),
    Term("power", "Totem Spirit", "Has a totem’s favour; name it with “totem Wolf” in the trait list"),
    Term("skill", BANISH_SPIRIT, "Drives a spirit out of this world, with “banish”; very hard to learn"),
    Term("skill", "Divination", "Reads signs; the GM decides what a roll tells. Very hard to learn"),
    Term("skill", SPIRIT_WALK, "Finds the way in the spirit world, with “locate”"),
    Term("skill", TOTEMIC_CHANNELING, "Calls on a totem’s powers, with “channel”"),
)
OF_SPIRITS = (
    Term("power", "Manifest", "A spirit makes itself a body, with “manifest”"),
    Term("power", "Telekinesis", "A spirit moves things, at its Power"),
    Term("power", "Pyrokinesis", "A spirit commands fire, at its Power"),
    Term("power", "Control Element", "A spirit commands its own element, at its Power"),
)
for _term in (*OF_SHAMANS, *OF_SPIRITS):
    rules.add(TERMS, _term)
