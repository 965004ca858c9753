"""Forecasts of the fight at the table, and of one that a prepared scene would bring."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.actions import command_for
from fudge_rules.core.combat.pairing import able_fighters
from fudge_rules.core.forecast.outlook import Forecast, forecasts
from fudge_rules.core.forecast.staging import Staged, the_fight
from fudge_rules.core.forecast.wording import headline
from fudge_rules.core.prep import scenes
from fudge_rules.core.sides import side_of
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.chance import Pick, PickedDice, Spread, middling
from fudge_rules.engine.game import Game
from fudge_rules.engine.play import decide
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import plural
from fudgetui.library.contents import Contents
from fudgetui.table.playing import EntryInMaking

# A forecast has dice of its own, so the same table always gives the same figures.
SEED = 1


def sharpening(staged: Staged, pause: Callable[[], object] = lambda: None) -> Iterator[Forecast]:
    return forecasts(staged.game, staged.side, Random(SEED).random, pause)


def headlines(
    game: Game, pause: Callable[[], object], scene: str = "", library: Contents | None = None
) -> Iterator[list[str]]:
    staged = the_fight_of_scene(game, library, scene) if library is not None else the_fight(game)
    return (headline(staged, found) for found in sharpening(staged, pause))


def the_fight_of_scene(game: Game, library: Contents, name: str) -> Staged:
    """Where the scene's dice decide how many come, it is about a middling number, and says which."""
    middle = _staged(game, library, name, middling)
    # Other dice may bring too many to forecast, or none.
    with suppress(NotAllowed):
        if all(_foes(_staged(game, library, name, pick)) == _foes(middle) for pick in (_lowest, _highest)):
            return middle
    return replace(middle, wins=f"If it brings {plural(_foes(middle), 'foe')}, the party wins")


def _lowest(spread: Spread[Any]) -> Any:
    return min(spread.results)


def _highest(spread: Spread[Any]) -> Any:
    return max(spread.results)


def _foes(staged: Staged) -> int:
    return sum(side_of(staged.game, who) == "foes" for who in able_fighters(staged.game))


def _staged(game: Game, library: Contents, name: str, pick: Pick) -> Staged:
    entry = EntryInMaking(game, library, partial(decide, source=PickedDice(pick)))
    entry.add(command_for(game, scenes.scene, name=name, lines="open"))
    after = entry.game
    newcomers = (who for who in after[Roster].characters if who.id not in game[Roster].by_id)
    begins = after[Fight].round and after[Fight].order != game[Fight].order
    if not (begins or any(side_of(after, who) == "foes" and who.kind == "npc" for who in newcomers)):
        raise NotAllowed(f"“{name}” brings no foe and starts no fight, so there is nothing to forecast.")
    return the_fight(after)
