"""Telling gear from traits by its name, where a line leaves out the keyword."""

import re
from collections.abc import Sequence

from fudge_rules.engine.data import data_file
from fudge_rules.engine.words import Phrase

_WORDS = data_file(__name__, "gear_words.toml")
MISSILES: tuple[str, ...] = tuple(_WORDS["missiles"])
ARMS: tuple[str, ...] = (*MISSILES, *_WORDS["hand-weapons"])
ARMOURS: tuple[str, ...] = tuple(_WORDS["armours"])
COINS: frozenset[str] = frozenset(_WORDS["coins"])
_ANY_WEAPON_SKILLS = frozenset(_WORDS["weapon-skills"])


def is_hide(name: str) -> bool:
    """True of `tough hide` and `scales`, but not of the skills `hide` and `sneak and hide`. It is folded."""
    *before, last = name.split() or [""]
    is_skill = last == "hide" and (not before or before[-1] in ("and", "&", "or"))
    return last in _WORDS["hides"] and not is_skill


def with_keyword(item: Phrase, skills: Sequence[str]) -> str | None:
    """`20 gold` and `leather +1` are no traits. Beside the skill Sword, nor is `Longsword +3`."""
    *name, last = words = item.words
    if len(words) == 2 and any(map(str.isdigit, words)) and item.holds(COINS):
        count, coin = sorted(words)
        return f"item {coin} x{count}"
    if not name or not re.fullmatch(r"\+[0-9]+", last):
        return None
    if name[-1].endswith(ARMOURS) or is_hide(" ".join(name)):
        return f"armor {item.typed}"
    ends = tuple(skill.split()[-1] for skill in skills)
    armed = name[-1].endswith(ARMS) and (name[-1].endswith(ends) or not _ANY_WEAPON_SKILLS.isdisjoint(ends))
    if armed or " ".join(name) in skills or (skills and name == ["damage"]):
        return f"weapon {item.typed}"
    return None
