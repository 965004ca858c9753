"""What a shaman pays at character creation, and what they need."""

from collections.abc import Iterator

from fudge_rules.core.characters import TOTEM, Character
from fudge_rules.core.levels import FAIR, level_name
from fudge_rules.core.sheets.creation import ATTRIBUTE_LEVEL, GIFT, LACKS, PRICES, VERY_HARD_SKILLS, Price
from fudge_rules.core.traits import Role, aptitude
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import listed
from fudge_rules.systems.shamans.bonds import helpers
from fudge_rules.systems.shamans.terms import (
    ASTRAL_PROJECTION,
    BANISH_SPIRIT,
    SPIRIT_WALK,
    TOTEMIC_CHANNELING,
)

rules = Rules("experience")

for _skill in (BANISH_SPIRIT, "Divination"):
    rules.add(VERY_HARD_SKILLS, _skill)


@rules.hook(PRICES)
def _prices(game: Game, who: Character) -> Iterator[Price]:
    for place, helper in enumerate(helpers(game, who)):
        if place or not who.has("Helper Spirit"):
            yield Price(f"{helper} as a helper spirit", GIFT)
        if (will := aptitude(game, helper, Role.WILL).level) > FAIR:
            yield Price(f"{helper}’s {level_name(game, will)} will", (will - FAIR) * ATTRIBUTE_LEVEL)


@rules.hook(LACKS)
def _lacks(game: Game, who: Character) -> Iterator[str]:
    skills = [name for name in (SPIRIT_WALK, BANISH_SPIRIT, TOTEMIC_CHANNELING) if who.trait(name)]
    if who.kind == "spirit":
        return
    if who.has(ASTRAL_PROJECTION):
        if not who.trait(SPIRIT_WALK):
            yield f"lacks the skill {SPIRIT_WALK}, to find the way in the spirit world"
    elif skills or helpers(game, who):
        yield f"lacks the power {ASTRAL_PROJECTION}, for {listed(skills) or 'a helper spirit'}"
    if who.trait(TOTEMIC_CHANNELING) or who.has("Totem Spirit"):
        needs = {
            "the power Totem Spirit": who.has("Totem Spirit"),
            "a totem": bool(TOTEM.of(who)),
            f"the skill {TOTEMIC_CHANNELING}": bool(who.trait(TOTEMIC_CHANNELING)),
        }
        if missing := [need for need, held in needs.items() if not held]:
            yield f"lacks {listed(missing)}, to channel"
