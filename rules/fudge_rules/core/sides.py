"""Who is on whose side."""

from collections.abc import Callable
from typing import Literal

from fudge_rules.core.characters import Character, Roster, Stat
from fudge_rules.core.conditions import fallen
from fudge_rules.engine.game import Game
from fudge_rules.engine.rulebook import Hook

Side = Literal["party", "foes", "neutral"]

NEUTRAL = Stat("neutral", 0)

# The side that a character fights on for now, where a charm or the like overrides the sheet.
TURNED: Hook[Callable[[Game, Character], Side | None]] = Hook()


def side_of(game: Game, who: Character) -> Side:
    for turned in game.added(TURNED):
        if side := turned(game, who):
            return side
    if NEUTRAL.of(who):
        return "neutral"
    return "party" if who.kind == "pc" else "foes"


def opposed(game: Game, one: Character, other: Character) -> bool:
    return {side_of(game, one), side_of(game, other)} == {"party", "foes"}


def standing_groups(game: Game) -> dict[str, list[Character]]:
    """The groups that every table has. They go by the sheet, so one who is charmed is still in the party."""
    party, foes = ([who for who in game[Roster].present(k) if not NEUTRAL.of(who)] for k in ("pc", "npc"))
    return {"party": party, "foes": foes, "fallen": [who for who in foes if fallen(game, who)]}
