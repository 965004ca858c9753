"""The fight panel: what the round will bring, with its odds, and the lines that its keys give."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.attack import before_dice
from fudge_rules.core.combat.engagements import Combatant, Engagement, Engagements, Lineup
from fudge_rules.core.combat.exchange import chances_to_hit
from fudge_rules.core.combat.orders import manner
from fudge_rules.core.combat.pairing import able_fighters, is_over, paired, readied, still_due
from fudge_rules.core.combat.rounds import how_it_stands
from fudge_rules.core.conditions import conditions_of
from fudge_rules.core.levels import POOR, level_name
from fudge_rules.core.sides import opposed, side_of
from fudge_rules.core.turn_order import Fight, takes_turns, task_of
from fudge_rules.core.view import Move
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import quoted

# No screen shows more, and each costs a pass over the modifiers.
MAX_BOUTS = 40


@record
class Bout:
    """One engagement, or one fighter who is doing something else. The party's side is named first."""

    who: tuple[int, ...]
    left: str
    # ↔ for an exchange, and an arrow for one in which only one side strikes. Empty if there is no opponent.
    sign: str = ""
    right: str = ""
    # The left side's trait and any orders; or what a fighter with no opponent is doing.
    note: str = ""
    # The chances that the left side lands a blow, and that the right side does.
    chances: tuple[float, float] | None = None
    # Nothing is left of it to play in this round.
    done: bool = False
    # It is the turn of someone in it.
    current: bool = False


@record
class Plan:
    title: str
    bouts: tuple[Bout, ...]
    # What is proposed for whoever is up, and playing the rest of the round.
    turn: Move | None = None
    rest: Move | None = None
    # How it came out, once one side is down.
    outcome: str = ""


@record
class Target:
    """Someone whom a fighter could go for, the line that would see to it, and how it would go."""

    who: int
    line: str
    bout: Bout


def short_names(names: Iterable[str]) -> str:
    """Numbered copies share their name, as in "Gob 1, 5"."""
    parts = [(found[1], found[2]) if (found := re.fullmatch(r"(.+ )([0-9]+)", n)) else (n, "") for n in names]
    return ", ".join(
        stem + ", ".join(number for _, number in run) for stem, run in groupby(parts, lambda part: part[0])
    )


def _names(game: Game, side: Iterable[Combatant]) -> str:
    return short_names(character(game, each.id).name for each in side)


def _bout(game: Game, engagement: Engagement, audience: Audience = "gm") -> Bout:
    due = still_due(game, engagement)
    ready = next(iter(due or readied(game, engagement)), engagement) if audience == "gm" else engagement
    sides: list[tuple[Combatant, ...]] = [(ready.fighter,), ready.foes]
    # One who makes no roll is struck by several in turn, which is more than one row can give the odds of.
    chances = chances_to_hit(before_dice(game, ready)) if len(due) == 1 and audience == "gm" else None
    if len(due) > 1:
        sides[0] = tuple(each.fighter for each in due)
    strike = [
        not all(each.defends for each in sides[0]),
        not (ready.oneway or all(f.defends for f in sides[1])),
    ]
    if ready.fighter.side != "party" and ready.foes[0].side == "party":
        sides, strike, chances = sides[::-1], strike[::-1], chances and chances[::-1]
    orders = [manner(game, each) for each in ready.everyone]
    if ready.minimum != POOR:
        orders.append(f"min {level_name(game, ready.minimum)}")
    if ready.fighter.hit in ready.ids and len(ready.foes) > 1:
        orders.append(f"at {character(game, ready.fighter.hit)}")
    traits = dict.fromkeys(each.trait for each in sides[0])
    return Bout(
        tuple(engagement.ids),
        _names(game, sides[0]),
        "↔" if strike[0] == strike[1] else "→" if strike[0] else "←",
        _names(game, sides[1]),
        note=", ".join(filter(None, (*traits, *orders))) if audience == "gm" else "",
        chances=chances,
        done=not due and any(who in game[Fight].acted for who in engagement.ids),
    )


def _occupation(game: Game, who: Character, lineup: Lineup) -> str:
    if task := task_of(game, who):
        return task.label
    busy = next((each.name for each in conditions_of(game, who) if each.busy), None)
    return f"is {busy}" if busy else "holds back" if who.id in lineup.holding else ""


def _bouts(game: Game) -> Iterator[Bout]:
    fight, engagements = game[Fight], paired(game)
    for engagement in engagements.made:
        acting = [engagement.fighter.id] if engagement.oneway else engagement.ids
        yield replace(_bout(game, engagement), current=fight.turn in acting)
    lineup = Lineup(engagements)
    for who in (character(game, each) for each in fight.sequence):
        if occupation := _occupation(game, who, lineup):
            done, current = who.id in fight.acted, who.id == fight.turn
            yield Bout((who.id,), who.name, note=occupation, done=done, current=current)


def plan_of(game: Game, audience: Audience) -> Plan | None:
    fight = game[Fight]
    if not fight.round:
        return None
    title = f"Round {fight.round}"
    if audience != "gm":
        # The players see who is engaged, but neither the odds nor what the pairing will do.
        return Plan(title, tuple(_bout(game, each, audience) for each in game[Engagements].made[:MAX_BOUTS]))
    has_sides = {"party", "foes"} <= {side_of(game, character(game, each.id)) for each in fight.order}
    if has_sides and is_over(game):
        return Plan(title, (), turn=Move("end the fight", "fight end"), outcome=how_it_stands(game))
    bouts = tuple(islice(_bouts(game), MAX_BOUTS))
    if not takes_turns(game):
        return Plan(title, bouts, rest=Move("play the round", "round"))
    own = next((bout for bout in bouts if bout.current and not bout.done), None)
    to_do = "skip" if own is None or fight.turn in fight.acted else "attack" if own.sign else "go on"
    return Plan(title, bouts, turn=Move(to_do, "turn"), rest=Move("round", "round"))


def targets_of(game: Game, who: Character) -> list[Target]:
    """Each able enemy. The fighter keeps their orders, and a shooter goes on shooting."""
    enemies = (each for each in able_fighters(game) if opposed(game, who, each))
    proposed = Lineup(paired(game))
    return [_target(game, proposed, who, enemy) for enemy in islice(enemies, MAX_BOUTS)]


def _target(game: Game, proposed: Lineup, who: Character, enemy: Character) -> Target:
    for engagement in _ways_to_engage(game, proposed, who, enemy):
        lineup = Lineup(game[Engagements])
        lineup.engage(engagement, by=[engagement.fighter.id])
        after = Lineup(paired(game, lineup.frozen()))
        result = after.shot(who.id) or after.melee(who.id) or engagement
        if enemy.id in result.ids:
            break
    others = [each for each in result.everyone if each.id not in (who.id, enemy.id)]
    note = f"{'and' if result.fighter.id == who.id else 'with'} {_names(game, others)}" if others else ""
    chances = _bout(game, result).chances
    if chances and side_of(game, who) != "party":
        chances = chances[::-1]
    return Target(
        enemy.id, _engaging(game, engagement), Bout((enemy.id,), enemy.name, note=note, chances=chances)
    )


def _ways_to_engage(game: Game, proposed: Lineup, who: Character, enemy: Character) -> Iterator[Engagement]:
    standing, shot = Lineup(game[Engagements]), proposed.shot(who.id)
    ours, theirs = (standing.orders(each.id) or Combatant.of(game, each) for each in (who, enemy))
    pack = proposed.opponents(who.id)
    if shot:
        yield replace(shot, foes=(theirs,))
    elif len(pack) > 1 and enemy.id in (each.id for each in pack):
        # The others do not let go. The choice is only of whom to hit.
        yield Engagement(replace(ours, hit=enemy.id), pack)
    else:
        yield Engagement(replace(ours, hit=0), (theirs,))
        # The last to join in is the first to be drawn off, so this one goes in front.
        yield Engagement(
            theirs, (ours, *(each for each in standing.opponents(enemy.id) if each.id != who.id))
        )


def _engaging(game: Game, engagement: Engagement) -> str:
    ours = engagement.fighter
    words = [
        f"engage {quoted(character(game, ours.id).name)}",
        ours.trait and quoted(ours.trait),
        ours.bonus and f"{ours.bonus:+}",
        "vs " + ", ".join(quoted(character(game, foe.id).name) for foe in engagement.foes),
        ours.stance and f"stance={ours.stance:+}",
        ours.hit in engagement.ids and f"hit={quoted(character(game, ours.hit).name)}",
        ours.pull and f"pull={ours.pull.label}",
        engagement.minimum != POOR and f"min={level_name(game, engagement.minimum)}",
        ours.stun and "stun",
        engagement.oneway and "oneway",
    ]
    return " ".join(str(word) for word in words if word)
