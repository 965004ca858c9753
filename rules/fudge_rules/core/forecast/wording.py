"""A forecast in words."""

from collections.abc import Iterator

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.engagements import is_able
from fudge_rules.core.combat.pairing import able_fighters
from fudge_rules.core.forecast.outlook import MAX_ROUNDS, Forecast
from fudge_rules.core.forecast.staging import Staged
from fudge_rules.core.sheets.experience import FUDGE_POINTS
from fudge_rules.core.sides import side_of
from fudge_rules.core.traits import is_supernatural
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.odds import percent
from fudge_rules.engine.text import listed, plural

# Anything rarer is not worth a line.
_WORTH_TELLING = 0.005
_MAX_NAMES = 4


def as_shown(found: Forecast, chance: float) -> float:
    """A sample cannot show that something is certain."""
    return min(max(chance, 1e-6), 1 - 1e-6) if found.fights else chance


def _chance(found: Forecast, chance: float) -> str:
    return percent(as_shown(found, chance))


def headline(staged: Staged, found: Forecast) -> list[str]:
    """A few words each, the most useful first, for as many as there is room for."""
    margin = f" ±{max(round(found.error * 100), 1)}" if found.fights else ""
    parts = [f"{staged.wins} {_chance(found, found.chance)}{margin}"]
    if found.stalemate >= 0.5:
        parts.append(f"stalemate {_chance(found, found.stalemate)}")
    elif found.rounds:
        parts.append(f"about {plural(round(found.rounds), 'round')}")
    ours = [who.name for who in able_fighters(staged.game) if side_of(staged.game, who) == staged.side]
    frailest = max(ours, key=found.falls.__getitem__)
    if ours[1:] and found.falls[frailest]:
        parts.append(f"{frailest} falls {_chance(found, found.falls[frailest])}")
    return parts


def other_endings(found: Forecast) -> Iterator[str]:
    if (nobody := 1 - found.chance - found.defeat - found.stalemate) >= _WORTH_TELLING:
        yield f"Both sides go down together: {_chance(found, nobody)}"
    if found.stalemate >= _WORTH_TELLING:
        yield f"Neither side can finish the other in {MAX_ROUNDS:,} rounds: {_chance(found, found.stalemate)}"


def method(found: Forecast) -> str:
    return f"From {found.fights:,} fights, with a 95% margin." if found.fights else "Exact."


def left_out(staged: Staged) -> str:
    game = staged.game
    fighters = able_fighters(game)
    gifted = [who.name for who in fighters if any(is_supernatural(game, trait.name) for trait in who.traits)]
    whose = f" ({listed(gifted)})" if 0 < len(gifted) <= _MAX_NAMES else ""
    things = [f"spells not yet cast{whose}"]
    things += ["Fudge Points"] * any(FUDGE_POINTS.of(who) for who in fighters)
    things += ["bystanders"] * any(side_of(game, who) == "neutral" for who in fighters)
    things += ["foes who are not in the fight"] * any(
        who.kind == "npc"
        and not (who.away or game[Fight].holds(who.id))
        and side_of(game, who) == "foes"
        and is_able(game, who)
        for who in game[Roster].characters
    )
    return f"Left out: {listed([*things, 'new orders', 'running away'])}."
