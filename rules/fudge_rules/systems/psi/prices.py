"""What psi costs at character creation, and what it needs."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.sheets.creation import LACKS, VERY_HARD_SKILLS
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import listed
from fudge_rules.systems.psi.pools import POOLS

rules = Rules("experience")

_PROFESSIONS = (
    *(pool.name for pool in POOLS),
    "Open Burrow Way",
    "Blending",
    "Lore",
    "Higher Math",
    "Enthrall",
)
for _skill in _PROFESSIONS:
    rules.add(VERY_HARD_SKILLS, _skill)


@rules.hook(LACKS)
def _lacks(game: Game, who: Character) -> Iterator[str]:
    professions = [name for name in _PROFESSIONS if who.trait(name)]
    if len(professions) > 1:
        yield f"has {len(professions)} psi professions, and each takes a lifetime: {listed(professions)}"
