"""The fight panel: what each fighter will do in this round, with its odds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, islice

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.attack import before_dice
from fudge_rules.core.combat.distance import DISTANCE, distance_of
from fudge_rules.core.combat.engagements import Combatant, Engagement, Engagements
from fudge_rules.core.combat.exchange import chances_to_hit
from fudge_rules.core.combat.intents import MAX_INTENTS, Intent, intents
from fudge_rules.core.combat.orders import manner
from fudge_rules.core.combat.pairing import is_over
from fudge_rules.core.combat.rounds import how_it_stands
from fudge_rules.core.effects import time_left
from fudge_rules.core.levels import level_name
from fudge_rules.core.magic.spells import spells
from fudge_rules.core.sides import side_of
from fudge_rules.core.turn_order import Fight, takes_turns
from fudge_rules.core.view import Move
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.writing import write

BOTH_WAYS, ONE_WAY = "↔", "→"


@record
class Bout:
    """One row: who acts, with what, and on whom. Where both sides strike, the party's is named first."""

    who: tuple[int, ...]
    left: str
    # The left side's trait, spell or power, with any orders; or what a fighter with no target is doing.
    note: str = ""
    # Empty if there is no target.
    sign: str = ""
    right: str = ""
    against: tuple[int, ...] = ()
    # The chance that the left side succeeds, and then, if the right side strikes too, that it does.
    chances: tuple[float, ...] = ()
    # A line whose odds stand in for those, and take longer to work out.
    line: str = ""
    # The left side is the party's.
    friendly: bool = True
    magic: bool = False
    # It is the turn of someone who acts in it.
    current: bool = False

    @property
    def actors(self) -> tuple[int, ...]:
        return (*self.who, *self.against) if self.sign == BOTH_WAYS else self.who


@record
class Plan:
    title: str
    bouts: tuple[Bout, ...]
    # What is proposed for whoever is up, and playing the rest of the round.
    turn: Move | None = None
    rest: Move | None = None
    # How it came out, once one side is down.
    outcome: str = ""


def short_names(names: Iterable[str]) -> str:
    """Numbered copies share their name, as in "Gob 1, 5" and "Gob 2-4"."""
    parts = [(found[1], found[2]) if (found := re.fullmatch(r"(.+ )([0-9]+)", n)) else (n, "") for n in names]
    return ", ".join(
        stem + _in_runs([int(number) for _, number in run if number])
        for stem, run in groupby(parts, lambda part: part[0])
    )


def _in_runs(numbers: Sequence[int]) -> str:
    runs = (
        [n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    )
    return ", ".join(f"{run[0]}-{run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs)


def _names(game: Game, ids: Iterable[int]) -> str:
    return short_names(character(game, who).name for who in ids)


def _bout(game: Game, who: Sequence[int], note: str, sign: str = "", against: Sequence[int] = ()) -> Bout:
    friendly = side_of(game, character(game, who[0])) == "party"
    return Bout(
        tuple(who), _names(game, who), note, sign, _names(game, against), tuple(against), friendly=friendly
    )


def _ids(side: Iterable[Combatant]) -> list[int]:
    return [each.id for each in side]


def _orders(game: Game, ready: Engagement) -> list[str]:
    orders = [manner(game, each) for each in ready.everyone]
    farthest = max((character(game, who) for who in ready.ids), key=DISTANCE.of)
    if ready.minimums:
        orders.append(f"min {level_name(game, ready.minimum)}")
    elif DISTANCE.of(farthest):
        orders.append(distance_of(farthest))
    if ready.fighter.hit in ready.ids and len(ready.foes) > 1:
        orders.append(f"at {character(game, ready.fighter.hit)}")
    return orders


def _of_exchange(game: Game, ready: Engagement) -> Bout:
    sides = [[ready.fighter], list(ready.foes)]
    strikers = [[each for each in side if not each.defends] for side in sides]
    chances: tuple[float, ...] = chances_to_hit(before_dice(game, ready))
    both = all(strikers)
    if (ready.fighter.side != "party" and ready.foes[0].side == "party") if both else not strikers[0]:
        sides, strikers, chances = sides[::-1], strikers[::-1], chances[::-1]
    traits = {each.trait for each in strikers[0]}
    # Several traits would crowd out the names.
    note = ", ".join(filter(None, (*(traits if len(traits) == 1 else ()), *_orders(game, ready))))
    left = sides[0] if both else strikers[0]
    bout = _bout(game, _ids(left), note, BOTH_WAYS if both else ONE_WAY, _ids(sides[1]))
    return replace(bout, chances=chances if both else chances[:1])


def _casting(game: Game, who: Character) -> str:
    return next(
        (f"is casting {each.name}, {time_left(game, each)}" for each in spells(game, who, "casting")), ""
    )


def _of_intent(game: Game, intent: Intent) -> Bout:
    if intent.engagement:
        return _of_exchange(intent.game or game, intent.engagement)
    casting = "" if intent.command else _casting(game, character(game, intent.who))
    note, sign = casting or intent.name or intent.note, ONE_WAY if intent.targets else ""
    note += f", {intent.rounds} rounds" if intent.rounds > 1 else ""
    bout = replace(_bout(game, [intent.who], note, sign, intent.targets), magic=bool(casting or intent.name))
    if intent.chance is not None and len(intent.targets) == 1:
        return replace(bout, chances=(intent.chance,))
    return replace(bout, line=write(game, intent.command) if intent.command else "")


def _for_all(game: Game, bout: Bout, who: Sequence[int]) -> Bout:
    ids, note = tuple(dict.fromkeys(who)), bout.note
    if ids[1:] and not (bout.sign or bout.magic):
        # The note begins with a verb, as in "holds back".
        note = re.sub(r"^(\w+)s\b", r"\1", re.sub(r"^is\b", "are", note))
    return replace(bout, who=ids, left=_names(game, ids), note=note)


def _bouts(game: Game) -> tuple[Bout, ...]:
    """Copies who do the same thing, with the same odds, share a row."""
    rows: dict[Bout, list[int]] = {}
    for bout in (_of_intent(game, intent) for intent in intents(game)):
        kind = re.sub(r" [0-9]+$", "", bout.left)
        rows.setdefault(replace(bout, who=(), left=kind), []).extend(bout.who)
    merged = (_for_all(game, bout, who) for bout, who in rows.items())
    return tuple(replace(bout, current=game[Fight].turn in bout.actors) for bout in merged)


def _as_players_see(game: Game, engagement: Engagement) -> Bout:
    """Who is engaged, but neither the odds nor what anyone will choose."""
    sides = [[engagement.fighter.id], _ids(engagement.foes)]
    if not engagement.oneway and engagement.fighter.side != "party" and engagement.foes[0].side == "party":
        sides.reverse()
    return _bout(game, sides[0], "", ONE_WAY if engagement.oneway else BOTH_WAYS, sides[1])


def _had_two_sides(game: Game) -> bool:
    """The party may take turns with no foe at all, as in a race against time."""
    sides = {side_of(game, character(game, each.id)) for each in game[Fight].order}
    return {"party", "foes"} <= sides or any(not game[Fight].holds(who) for who in game[Fight].departed)


def plan_of(game: Game, audience: Audience) -> Plan | None:
    fight = game[Fight]
    if not fight.round:
        return None
    title = f"Round {fight.round}"
    if audience != "gm":
        return Plan(
            title, tuple(_as_players_see(game, each) for each in islice(game[Engagements].made, MAX_INTENTS))
        )
    if is_over(game) and _had_two_sides(game):
        return Plan(title, (), turn=Move("end the fight", "fight end"), outcome=how_it_stands(game))
    if not takes_turns(game):
        return Plan(title, _bouts(game), rest=Move("play the round", "round"))
    goes_on = not fight.turn or fight.turn in fight.acted
    return Plan(title, _bouts(game), Move("go on" if goes_on else "play", "turn"), Move("round", "round"))
