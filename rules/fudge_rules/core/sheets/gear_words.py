"""Telling gear from traits by its name, where a line leaves out the keyword."""

import re
from collections.abc import Sequence

from fudge_rules.engine.words import Phrase, word_set

# How the names of gear end.
MISSILES = ("bow", "sling", "pistol", "rifle", "musket", "gun")
ARMS = (
    *MISSILES,
    *word_set(
        """sword axe dagger knife spear club mace hammer staff blade cudgel flail maul rapier sabre saber
        cutlass scimitar katana hatchet halberd javelin trident whip revolver"""
    ),
)
ARMOURS = ("armor", "armour", "mail", "plate", "helm", "helmet", "leather")
COINS = word_set("gold silver copper coins gp sp cp")
_ANY_WEAPON_SKILLS = word_set("archery fencing melee combat fighting")


def with_keyword(item: Phrase, skills: Sequence[str]) -> str | None:
    """`20 gold` and `leather +1` are no traits. Beside the skill Sword, nor is `Longsword +3`."""
    *name, last = words = item.words
    if len(words) == 2 and any(map(str.isdigit, words)) and item.holds(COINS):
        count, coin = sorted(words)
        return f"item {coin} x{count}"
    if not name or not re.fullmatch(r"\+[0-9]+", last):
        return None
    if name[-1].endswith(ARMOURS):
        return f"armor {item.typed}"
    ends = tuple(skill.split()[-1] for skill in skills)
    armed = name[-1].endswith(ARMS) and (name[-1].endswith(ends) or not _ANY_WEAPON_SKILLS.isdisjoint(ends))
    if armed or " ".join(name) in skills or (skills and name == ["damage"]):
        return f"weapon {item.typed}"
    return None
