"""Forecasts of the fight at the table, and of one that a prepared scene would bring."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.pairing import able_fighters
from fudge_rules.core.forecast.outlook import Forecast, forecasts
from fudge_rules.core.forecast.staging import Staged, the_fight
from fudge_rules.core.forecast.wording import headline
from fudge_rules.core.prep import scenes
from fudge_rules.core.sides import side_of
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Command
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import plural
from fudgetui.library.contents import Contents
from fudgetui.table.playing import EntryInMaking
from fudgetui.table.sources import TableDice

# A forecast has dice of its own, so the same table always gives the same figures.
SEED = 1
STAGINGS = 9


def sharpening(staged: Staged, pause: Callable[[], object] = lambda: None) -> Iterator[Forecast]:
    return forecasts(staged.game, staged.side, Random(SEED).random, pause)


def headlines(
    game: Game, pause: Callable[[], object], scene: str = "", library: Contents | None = None
) -> Iterator[list[str]]:
    staged = the_fight_of_scene(game, library, scene) if library is not None else the_fight(game)
    return (headline(staged, found) for found in sharpening(staged, pause))


def the_fight_of_scene(game: Game, library: Contents, name: str) -> Staged:
    """Where the scene's dice decide how many come, it is about a middling number, and says which."""
    ways = sorted((_staged(game, library, name, seed) for seed in range(SEED, SEED + STAGINGS)), key=_foes)
    middle = ways[STAGINGS // 2]
    if _foes(ways[0]) == _foes(ways[-1]):
        return middle
    return replace(middle, wins=f"If it brings {plural(_foes(middle), 'foe')}, the party wins")


def _foes(staged: Staged) -> int:
    return sum(side_of(staged.game, who) == "foes" for who in able_fighters(staged.game))


def _staged(game: Game, library: Contents, name: str, seed: int) -> Staged:
    verb = next(verb for verb in game.added(VERBS) if verb.run is scenes.scene)
    entry = EntryInMaking(game, library, TableDice(Random(seed)))
    entry.add(Command(verb, {"name": name}))
    after = entry.game
    newcomers = (who for who in after[Roster].characters if who.id not in game[Roster].by_id)
    begins = after[Fight].round and after[Fight].order != game[Fight].order
    if not (begins or any(side_of(after, who) == "foes" and who.kind == "npc" for who in newcomers)):
        raise NotAllowed(f"“{name}” brings no foe and starts no fight, so there is nothing to forecast.")
    return the_fight(after)
