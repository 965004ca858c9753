"""A forecast in words."""

from collections.abc import Iterator
from math import ceil, floor, hypot

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.actions import offered_actions
from fudge_rules.core.combat.fights import usual_fighters
from fudge_rules.core.combat.pairing import able_fighters, statuses
from fudge_rules.core.forecast.outlook import Forecast, with_unused_powers
from fudge_rules.core.forecast.rehearsal import MAX_ROUNDS
from fudge_rules.core.forecast.staging import Staged
from fudge_rules.core.sheets.experience import FUDGE_POINTS
from fudge_rules.core.sides import side_of
from fudge_rules.core.traits import is_supernatural
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.odds import percent
from fudge_rules.engine.text import listed, plural

# Anything rarer is not worth a line.
_WORTH_TELLING = 0.005
_MAX_NAMES = 4
_ROUNDING = 0.01
# A wider margin than this is given as a range.
_ROUGH = 0.1
# The same, for “>99%” and “<1%”, which claim more and have no margin beside them.
_ROUGH_AT_THE_ENDS = 0.015


def as_shown(found: Forecast, chance: float) -> float:
    """A sample cannot show that something is certain."""
    return min(max(chance, 1e-6), 1 - 1e-6) if found.fights else chance


def _chance(found: Forecast, chance: float) -> str:
    return percent(as_shown(found, chance))


def _is_at_an_end(found: Forecast) -> bool:
    return _chance(found, found.chance).startswith(("<", ">"))


def _is_rough(found: Forecast) -> bool:
    return found.error > (_ROUGH_AT_THE_ENDS if _is_at_an_end(found) else _ROUGH)


def _likely(found: Forecast) -> str:
    """One figure from a few fights would be believed, so they give a range."""
    if not _is_rough(found):
        return _chance(found, found.chance)
    low, high = found.interval
    return f"{floor(low * 20) * 5}–{ceil(high * 20) * 5}%"


def _margin(found: Forecast) -> str:
    if not found.error or _is_rough(found) or _is_at_an_end(found):
        return ""
    return f" ±{max(round(found.error * 100), 1)}"


def _with_powers(found: Forecast) -> Forecast | None:
    """Only if it differs by more than the margins and the rounding could explain."""
    best = found.with_powers
    if best and abs(best.chance - found.chance) > hypot(best.error, found.error) + _ROUNDING:
        return best
    return None


def chance_to_win(found: Forecast) -> str:
    best = _with_powers(found)
    return _likely(found) + _margin(found) + (f" ({_likely(best)} with powers)" if best else "")


def headline(staged: Staged, found: Forecast) -> list[str]:
    """A few words each, the most useful first, for as many as there is room for."""
    parts = [f"{staged.wins} {chance_to_win(found)}"]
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


def method(staged: Staged, found: Forecast) -> str:
    best = _with_powers(found)
    rough = f" With powers it is{_margin(best)}." if best and _margin(best) else ""
    if found.with_powers and not best:
        rough = " Powers make no clear difference."
    if found.fights:
        return f"From {found.fights:,} fights, with a 95% margin.{rough}"
    return f"Every throw of the dice is counted.{rough}" if _left_out(staged) else "Exact."


def _left_out(staged: Staged) -> list[str]:
    """What the table has that could change the result, but that `round` would not use."""
    game = staged.game
    fighters, players = able_fighters(game), with_unused_powers(game)
    gifted = [who.name for who in fighters if who in players or _has_more_than_attacks(game, who)]
    whose = f" ({listed(gifted)})" if 0 < len(gifted) <= _MAX_NAMES else ""
    outside = {side_of(game, who) for who in usual_fighters(game) if not game[Fight].holds(who.id)}
    things = {
        f"spells and powers that no tactic uses{whose}": gifted,
        "Fudge Points": any(FUDGE_POINTS.of(who) for who in fighters),
        "bystanders": any(side_of(game, who) == "neutral" for who in fighters),
        "foes who are not in the fight": "foes" in outside,
        "friends who are not in the fight": "party" in outside,
        "those who are out of it only for now": any(not (s.able or s.fallen) for s in statuses(game)),
    }
    return [thing for thing, applies in things.items() if applies]


def _has_more_than_attacks(game: Game, who: Character) -> bool:
    """`best` chooses only among attacks, and a system need not offer all that a skill can do."""
    actions = list(offered_actions(game, who))
    attacks = {action.name for action in actions if action.threat}
    skills = {trait.name for trait in who.traits if is_supernatural(game, trait.name)}
    return any(not action.threat for action in actions) or bool(skills - attacks)


def left_out(staged: Staged) -> Iterator[str]:
    if things := _left_out(staged):
        yield f"Left out: {listed(things)}."
