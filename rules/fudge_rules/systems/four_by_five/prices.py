"""What a wizard pays at character creation, and what they need."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.sheets.creation import GIFT, LACKS, PRICES, Price
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import AMOUNT
from fudge_rules.engine.manifest import Rules
from fudge_rules.systems.four_by_five.designs import ACTIONS, REALMS
from fudge_rules.systems.four_by_five.mana import TALENT
from fudge_rules.systems.four_by_five.wizards import skill_on_sheet

rules = Rules("experience")

TALENT_COST = rules.house_rule(
    "talent-cost", AMOUNT, GIFT, "The skill levels that a level of Magical Talent costs"
)


@rules.hook(PRICES)
def _prices(game: Game, who: Character) -> Iterator[Price]:
    if talent := TALENT.of(who):
        # “gift Magical Talent” on the sheet is the first level, and is charged as a gift.
        levels = talent - who.has("Magical Talent")
        yield Price(f"Magical Talent {talent}", levels * game.rule(TALENT_COST))


@rules.hook(LACKS)
def _lacks(game: Game, who: Character) -> Iterator[str]:
    weaves = any(who.trait(skill_on_sheet(who, action, realm)) for action in ACTIONS for realm in REALMS)
    if weaves and not TALENT.of(who):
        yield "lacks Magical Talent, and so has no mana to weave with"
