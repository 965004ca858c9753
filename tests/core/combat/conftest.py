import pytest

from fudge_rules.core.characters import character
from fudge_rules.core.combat.engagements import Engagements
from fudge_rules.core.combat.pairing import paired


@pytest.fixture
def lineup(gm):
    """Who fights whom, as in "Kara: Orc 1, Orc 3". A shot has an arrow."""

    def describe(proposed=False):
        engagements = paired(gm.game) if proposed else gm.game[Engagements]
        named = ((each, [character(gm.game, who).name for who in each.ids]) for each in engagements.made)
        return [f"{first}{' →' if each.oneway else ':'} {', '.join(foes)}" for each, (first, *foes) in named]

    return describe
