"""Pairing off fighters who have no opponent, and what each engagement has left to play. All of it is pure."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.combat.engagements import (
    Combatant,
    Engagement,
    Engagements,
    Lineup,
    is_able,
    is_harmless,
    out_of_reach,
)
from fudge_rules.core.combat.fighting_skill import is_dodging, usual_traits
from fudge_rules.core.conditions import STUNNED, conditions_of, is_defenceless
from fudge_rules.core.sides import side_of
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game


def pair_off(
    engagements: Engagements,
    fighters: Sequence[Combatant],
    seekers: Sequence[Combatant],
    can_meet: Callable[[int, int], bool] = lambda seeker, enemy: True,
) -> Engagements:
    """Find an opponent among the able `fighters` for each seeker in turn who has none, nor other orders."""
    lineup = Lineup(engagements)
    for seeker in seekers:
        if lineup.has_orders(seeker.id):
            continue
        enemies = _enemies_by_choice(lineup, seeker, fighters)
        if enemy := next((each for each in enemies if can_meet(seeker.id, each.id)), None):
            lineup.engage(Engagement(seeker, (enemy,)), by=[seeker.id])
    return lineup.frozen()


def _enemies_by_choice(
    lineup: Lineup, seeker: Combatant, fighters: Sequence[Combatant]
) -> Iterator[Combatant]:
    def opponents(each: Combatant) -> int:
        return len(lineup.opponents(each.id))

    def is_enemy(each: Combatant) -> bool:
        return {each.side, seeker.side} == {"party", "foes"}

    yield from (each for each in fighters if not lineup.melee(each.id) and is_enemy(each))
    outnumbered = [each for each in fighters if each.side == seeker.side and opponents(each) > 1]
    for friend in sorted(outnumbered, key=opponents, reverse=True):
        yield from filter(is_enemy, reversed(lineup.opponents(friend.id)))
    for enemy in sorted(filter(is_enemy, fighters), key=opponents):
        yield lineup.orders(enemy.id) or enemy


def able_fighters(game: Game) -> list[Character]:
    """In the table's order."""
    fighting = {fighter.id for fighter in game[Fight].order}
    return [who for who in game[Roster].characters if who.id in fighting and is_able(game, who)]


def is_hindered(game: Game, who: Character) -> bool:
    """Whether something keeps them from striking a blow."""
    return any(
        each.helpless or each.frozen or each.busy or each is STUNNED for each in conditions_of(game, who)
    )


def can_meet(game: Game) -> Callable[[int, int], bool]:
    def reaches(seeker: int, enemy: int) -> bool:
        who, other = character(game, seeker), character(game, enemy)
        pointless = is_harmless(game, who, other) or is_harmless(game, other, who)
        return not (pointless or out_of_reach(game, who, usual_traits(game, who)[0], other))

    return reaches


def paired(game: Game, engagements: Engagements | None = None) -> Engagements:
    """The engagements as `round` would play them now."""
    engagements, fight = engagements or game[Engagements], game[Fight]
    lineup = Lineup(engagements)
    idle = (character(game, each.id) for each in fight.order if not lineup.has_orders(each.id))
    free = {who.id for who in idle if who.id not in fight.acted and not is_hindered(game, who)}
    if not free:
        return engagements
    fighters = [Combatant.of(game, who) for who in able_fighters(game)]
    return pair_off(engagements, fighters, seekers_among(fighters, free), can_meet(game))


def seekers_among(fighters: Sequence[Combatant], free: Container[int]) -> list[Combatant]:
    return [each for side in ("party", "foes") for each in fighters if each.side == side and each.id in free]


def is_over(game: Game) -> bool:
    """Whether one side has nobody able."""
    fighters = [character(game, each.id) for each in game[Fight].order]
    return not all(
        any(side_of(game, who) == side and is_able(game, who) for who in fighters)
        for side in ("party", "foes")
    )


def readied(game: Game, engagement: Engagement, *, attackers: Sequence[int] = ()) -> list[Engagement]:
    """The exchanges that it comes to, with each trait named, and marks on those who cannot roll or strike.

    The `attackers` have been checked already, and strike whatever hinders them.
    """

    def ready(each: Combatant) -> Combatant:
        who = character(game, each.id)
        if each.id not in attackers and (each.unaware or is_defenceless(game, who)):
            return replace(each, trait="", unaware=True, defends=True)
        trait = each.trait or usual_traits(game, who)[0]
        opponents = [character(game, other.id) for other in engagement.opponents(each.id)]
        cannot = each.id not in attackers and (
            (engagement.oneway and each is not engagement.fighter)
            or is_hindered(game, who)
            or all(out_of_reach(game, who, trait, other) for other in opponents)
        )
        will_not = is_dodging(trait) or each.all_out == "defence"
        return replace(each, trait=trait, defends=each.defends or cannot or will_not)

    ready_to_roll = engagement.changed(ready)
    if not ready_to_roll.fighter.unaware:
        return [ready_to_roll]
    # There is no roll for several to share, so each strikes alone.
    target = (ready_to_roll.fighter,)
    return [replace(engagement, fighter=foe, foes=target) for foe in ready_to_roll.foes if not foe.unaware]


def still_due(game: Game, engagement: Engagement) -> list[Engagement]:
    """What is left of it to play this round. Those who have acted only defend."""
    acted = game[Fight].acted
    due = []
    for exchange in readied(game, engagement.changed(lambda each: replace(each, defends=each.id in acted))):
        if exchange.fighter.defends:
            exchange = replace(exchange, foes=tuple(foe for foe in exchange.foes if foe.id not in acted))
        if not all(each.defends for each in exchange.everyone):
            due.append(exchange)
    return due
