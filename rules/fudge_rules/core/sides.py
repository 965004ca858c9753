"""Who is on whose side."""

from typing import Literal

from fudge_rules.core.characters import Character, Roster, Stat
from fudge_rules.core.conditions import TURNED, fallen
from fudge_rules.core.projection import OBVIOUS
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules

rules = Rules("table")

Side = Literal["party", "foes", "neutral"]

NEUTRAL = Stat("neutral", 0)
rules.add(OBVIOUS, NEUTRAL.key)

_OTHER_SIDE: dict[Side, Side] = {"party": "foes", "foes": "party", "neutral": "neutral"}


def side_of(game: Game, who: Character) -> Side:
    """The side that they fight on now."""
    side: Side = "neutral" if NEUTRAL.of(who) else "party" if who.kind == "pc" else "foes"
    return _OTHER_SIDE[side] if TURNED.on(game, who) else side


def opposed(game: Game, one: Character, other: Character) -> bool:
    return {side_of(game, one), side_of(game, other)} == {"party", "foes"}


def standing_groups(game: Game) -> dict[str, list[Character]]:
    """The groups that every table has. They go by the sheet, so one who is charmed is still in the party."""
    party, foes = ([who for who in game[Roster].present(k) if not NEUTRAL.of(who)] for k in ("pc", "npc"))
    return {"party": party, "foes": foes, "fallen": [who for who in foes if fallen(game, who)]}
