"""What a mage pays at character creation, and what they need."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.sheets.creation import LACKS, PRICES, SUPERNORMAL_POWER, Price
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import listed, signed
from fudge_rules.systems.skill_magic.skills import MAGIC, RESISTANCE, excesses, is_magic_skill

rules = Rules("experience")


@rules.hook(PRICES)
def _prices(game: Game, who: Character) -> Iterator[Price]:
    if magic := MAGIC.of(who):
        # “power Magic” on the sheet is the first level, and is charged as a power.
        yield Price(
            f"Magic {magic}", (magic - (("power", "magic") in who.folded_features)) * SUPERNORMAL_POWER
        )
    if (resistance := RESISTANCE.of(who)) > 0:
        # +1 is one power, +2 three, and +3 seven.
        yield Price(f"Magic resistance {signed(resistance)}", (2**resistance - 1) * SUPERNORMAL_POWER)


@rules.hook(LACKS)
def _lacks(game: Game, who: Character) -> Iterator[str]:
    skills = [trait.name for trait in who.traits if is_magic_skill(who, trait.name)]
    if skills and not MAGIC.of(who):
        yield f"lacks levels of Magic, for {listed(skills)}"
    yield from (f"has {excess}" for excess in excesses(game, who))
