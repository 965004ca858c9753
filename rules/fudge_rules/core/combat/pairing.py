"""Pairing off fighters who have no opponent, and what each engagement has left to play. All of it is pure."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.combat.distance import least_to_hit, too_far_for_blows
from fudge_rules.core.combat.engagements import (
    OUT_OF_REACH,
    Combatant,
    Engagement,
    Engagements,
    Lineup,
    is_able,
    is_harmless,
    set_engagements,
)
from fudge_rules.core.combat.fighting_skill import (
    best_defence,
    dodge_against_shots,
    is_dodging,
    is_shooter,
    only_dodges,
    shot_with,
    skill_rolled,
    usual_traits,
)
from fudge_rules.core.combat.status import Status, is_hindered, is_unnoticed
from fudge_rules.core.conditions import is_defenceless
from fudge_rules.core.levels import POOR
from fudge_rules.core.sheets.gear import weapon_in_hand
from fudge_rules.core.sides import OTHER_SIDE, Side, side_of
from fudge_rules.core.traits import DODGE
from fudge_rules.core.turn_order import Fight, has_acted
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import FINISH, Play

rules = Rules("fight")


def out_of_reach(game: Game, striker: Character, trait: str, target: Character) -> str:
    """Why the striker cannot attack the target with this trait, as a sentence. Empty if they can."""
    whys = (why(game, striker, trait, target) for why in game.added(OUT_OF_REACH))
    too_far = too_far_for_blows(target, striker)
    return next(filter(None, whys), "" if not too_far or shot_with(game, striker, trait) else too_far)


def what_stands(status: Callable[[int], Status], engagement: Engagement) -> Engagement | None:
    """The engagement without those who have left the fight, fallen, changed sides, moved off or hidden."""

    first, gone = engagement.fighter, []
    for each in engagement.everyone:
        now = status(each.id)
        if not now.able or now.side != each.side:
            stands = False
        elif engagement.oneway:
            stands = each is first or first.ordered or not now.unnoticed
        else:
            stands = not now.distance
        if not stands:
            gone.append(each.id)
    return engagement.keeping(lambda each: each.id not in gone) if gone else engagement.party_first()


def standing(status: Callable[[int], Status], engagements: Engagements) -> Engagements:
    made = tuple([stands for each in engagements.made if (stands := what_stands(status, each))])
    holding = tuple([who for who in engagements.holding if status(who).present])
    return (
        engagements
        if (made, holding) == (engagements.made, engagements.holding)
        else Engagements(made, holding)
    )


@rules.hook(FINISH)
def end_broken_engagements(play: Play) -> None:
    set_engagements(play, standing(lambda who: Status(play, who), play[Engagements]))


def pair_off(
    engagements: Engagements,
    fighters: Sequence[Combatant],
    seekers: Sequence[Combatant],
    can_meet: Callable[[int, int], bool] = lambda seeker, enemy: True,
) -> Engagements:
    """Find an opponent among the `fighters` for each seeker in turn who has none, nor other orders."""
    lineup = Lineup(engagements)
    places = {each.id: place for place, each in enumerate(fighters)}
    sides = {side: [each for each in fighters if each.side == side] for side in OTHER_SIDE}
    unopposed = {side: {c.id: c for c in sides[side] if not lineup.melee(c.id)} for side in OTHER_SIDE}

    def opponents(each: Combatant) -> int:
        return len(lineup.opponents(each.id))

    def enemies_by_choice(ours: Side, theirs: Side) -> Iterator[Combatant]:
        yield from unopposed[theirs].values()
        outnumbered = (each for each in lineup.outnumbered() if each.side == ours and each.id in places)
        for friend in sorted(outnumbered, key=lambda each: (-opponents(each), places[each.id])):
            pack = (each for each in reversed(lineup.opponents(friend.id)) if each.side == theirs)
            yield from (replace(each, ordered=False) for each in pack)
        for enemy in sorted(sides[theirs], key=opponents):
            yield lineup.orders(enemy.id) or enemy

    for seeker in seekers:
        if seeker.side == "neutral" or lineup.has_orders(seeker.id):
            continue
        enemies = enemies_by_choice(seeker.side, OTHER_SIDE[seeker.side])
        if enemy := next((each for each in enemies if can_meet(seeker.id, each.id)), None):
            lineup.engage(Engagement(seeker, (enemy,)), by=[seeker.id])
            for each in (seeker, enemy):
                unopposed[each.side].pop(each.id, None)
    return lineup.frozen()


def within_reach(fighters: Sequence[Status]) -> tuple[Combatant, ...]:
    return tuple([each.combatant for each in fighters if each.able and not each.distance])


def seekers_among(fighters: Sequence[Status], busy: Container[int]) -> tuple[Combatant, ...]:
    """Those who look for an opponent, the party first."""
    free = [
        each.combatant
        for each in fighters
        if each.id not in busy and each.able and not (each.distance or each.hindered or each.shoots)
    ]
    return tuple([each for side in ("party", "foes") for each in free if each.side == side])


def can_meet(game: Game, seeker: int, enemy: int) -> bool:
    who, other = character(game, seeker), character(game, enemy)
    pointless = is_harmless(game, who, other) or is_harmless(game, other, who) or is_unnoticed(game, other)
    return not (pointless or out_of_reach(game, who, usual_traits(game, who)[0], other))


def statuses(game: Game) -> list[Status]:
    """Of all who are in the fight, in the table's order."""
    return [Status(game, who.id) for who in game[Roster].characters if game[Fight].holds(who.id)]


def able_fighters(game: Game) -> list[Character]:
    """In the table's order."""
    fight = game[Fight]
    return [who for who in game[Roster].characters if fight.holds(who.id) and is_able(game, who)]


def paired(game: Game, engagements: Engagements | None = None) -> Engagements:
    """The engagements, with an opponent for everyone who is free to look for one."""
    engagements, fighters = engagements or game[Engagements], statuses(game)
    seekers = seekers_among(fighters, {*engagements.with_orders, *game[Fight].acted})
    if not seekers:
        return engagements
    return pair_off(engagements, within_reach(fighters), seekers, lambda *pair: can_meet(game, *pair))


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
    who = {each.id: character(game, each.id) for each in engagement.everyone}
    first = engagement.fighter
    is_shot = engagement.oneway and shot_with(game, who[first.id], first.trait or _usual(game, who[first.id]))

    def ready(each: Combatant) -> Combatant:
        fighter = who[each.id]
        if each.id not in attackers and (each.unaware or is_defenceless(game, fighter)):
            return replace(each, trait="", unaware=True, defends=True)
        if is_shot and each is not first and not engagement.both:
            return replace(each, trait=each.trait or dodge_against_shots(game, fighter), defends=True)
        trait = skill_rolled(game, fighter, each.trait) if each.trait else _usual(game, fighter)
        sought = each.id not in attackers and not (engagement.oneway and each is first)
        if sought and _keeps_shooting(game, fighter, each):
            return replace(each, trait=each.trait or best_defence(game, fighter), defends=True, reserved=True)
        cannot = each.id not in attackers and (
            (engagement.oneway and each is not first)
            or is_hindered(game, fighter)
            or all(out_of_reach(game, fighter, trait, who[foe.id]) for foe in engagement.opponents(each.id))
        )
        will_not = is_dodging(trait) or each.all_out == "defence"
        return replace(each, trait=trait, defends=each.defends or cannot or will_not)

    found = _with_dodges(game, engagement, engagement.changed(ready), attackers)
    if found.foes[1:] and not (found.oneway or first.id in attackers):
        found = _without_shooters(game, found)
    if is_shot:
        found = _at_range(game, found)
    if not found.fighter.unaware:
        return [found]
    # There is no roll for several to share, so each strikes alone.
    return [replace(engagement, fighter=foe, foes=(found.fighter,)) for foe in found.foes if not foe.unaware]


def presses(game: Game, foe: Combatant) -> bool:
    """One who is shooting outnumbers nobody."""
    return not (foe.reserved and is_shooter(game, character(game, foe.id)))


def _without_shooters(game: Game, melee: Engagement) -> Engagement:
    """The one whom the fighter was told to attack stays, and is the one to hit."""
    fighter, first = melee.fighter, melee.foes[0]
    target = fighter.hit or (first.id if fighter.ordered and not presses(game, first) else 0)
    pack = tuple(foe for foe in melee.foes if foe.id == target or presses(game, foe))
    return replace(melee, fighter=replace(fighter, hit=target), foes=pack or melee.foes)


def _usual(game: Game, who: Character) -> str:
    return usual_traits(game, who)[0]


def _keeps_shooting(game: Game, who: Character, orders: Combatant) -> bool:
    """Whether one who is set upon only defends, because they have a missile weapon and no order to strike."""
    told_to_strike = orders.trait and (orders.ordered or shot_with(game, who, orders.trait))
    return not told_to_strike and is_shooter(game, who)


def _with_dodges(game: Game, told: Engagement, ready: Engagement, attackers: Sequence[int]) -> Engagement:
    """One whose only fighting skill is Dodge uses it when set upon, unless they are armed and can strike."""
    dodgers = {
        each.id
        for each in told.everyone
        if not (each.trait or each.id in attackers) and only_dodges(game, character(game, each.id))
    }

    def dodge(each: Combatant) -> Combatant:
        if each.id not in dodgers or each.unaware or (ready.oneway and not each.defends):
            return each
        opponents = ready.opponents(each.id)
        threatened = any(not other.defends and other.id not in dodgers for other in opponents)
        in_a_pack = each.id != ready.fighter.id and len(ready.foes) > 1
        armed = weapon_in_hand(game, character(game, each.id))
        if each.defends or (threatened and not (in_a_pack or armed or each.ordered)):
            return (
                replace(each, trait=DODGE, defends=True)
                if each.trait == _usual(game, character(game, each.id))
                else each
            )
        return each

    return ready.changed(dodge) if dodgers else ready


def _at_range(game: Game, shot: Engagement) -> Engagement:
    """With the least results that distance and cover call for, unless the GM gave them."""
    if shot.minimums or shot.minimum != POOR:
        return shot
    shooter, *targets = (character(game, who) for who in shot.ids)
    least = max(least_to_hit(game, shooter, target) for target in targets)
    minimums = (least, least_to_hit(game, targets[0], shooter)) if shot.both else ()
    return replace(shot, minimum=least, minimums=minimums)


def still_due(game: Game, engagement: Engagement) -> tuple[Engagement, ...]:
    """What is left of it to play this round. Those who have acted, or are yet to, only defend."""
    acted = [who for who in engagement.ids if has_acted(game, who)]
    due = []
    for exchange in readied(
        game, engagement.changed(lambda c: replace(c, defends=c.reserved or c.id in acted))
    ):
        if exchange.fighter.defends:
            exchange = replace(exchange, foes=tuple(foe for foe in exchange.foes if foe.id not in acted))
        if not all(each.defends for each in exchange.everyone):
            due.append(exchange)
    return tuple(due)
