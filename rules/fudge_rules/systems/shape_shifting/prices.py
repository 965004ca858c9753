"""What a shifter needs at character creation."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.sheets.creation import LACKS
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.systems.shape_shifting.terms import SKILL, may_shift, skill_of

rules = Rules("experience")


@rules.hook(LACKS)
def _lacks(game: Game, who: Character) -> Iterator[str]:
    if may_shift(game, who) and skill_of(game, who).untrained:
        yield f"lacks the skill {SKILL}, and so shifts untrained"
