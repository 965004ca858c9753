"""What a fighter does with a round: their plan, or else their tactics, or else the default."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from itertools import islice

from fudge_rules.core.characters import Roster, Tactic, character
from fudge_rules.core.combat import stand_ins
from fudge_rules.core.combat.attack import carry_out_orders
from fudge_rules.core.combat.deeds import (
    EVERY_ATTACK,
    IN_HAND,
    Deed,
    Option,
    best_attack,
    options_against,
    perform,
    prepare,
    sorts_at_hand,
    take_aim,
)
from fudge_rules.core.combat.engagements import Engagement, Engagements, Lineup
from fudge_rules.core.combat.field import Field
from fudge_rules.core.combat.pairing import still_due, what_stands
from fudge_rules.core.combat.status import ATTACK, BEST, HOLD, STEPS_USED, Status
from fudge_rules.core.combat.weapon_actions import is_attack, take_up
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.sides import OTHER_SIDE, Side, side_on_sheet
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.commands import StoredCommand
from fudge_rules.engine.game import Game
from fudge_rules.engine.play import Play

# The numbers of the steps that are not in a fighter's tactics.
PLAN, DEFAULT = 0, -1
# In a crowd, attacks are weighed against only so many enemies.
MAX_WEIGHED = 12

# Each condition, with its help.
CONDITIONS = {
    "hurt": "They are Hurt or worse",
    "very hurt": "They are Very Hurt or worse",
    "friend hurt": "One of their side is Hurt or worse",
    "friend very hurt": "One of their side is Very Hurt or worse",
    "engaged": "They have an opponent",
    "half down": "Half of their side or more is out of the fight",
}
ONCE = "once"


class _Went(Enum):
    """How a step went, if it was played."""

    DONE = "it took their action"
    FREE = "it took no action, so the next step is played too"
    TO_BLOWS = "they fight in the engagements"
    BACK = "they stand back"


def take_action(field: Field, who: int) -> bool:
    """Play the first step that holds and is allowed. Says whether they stand back from the engagements."""
    me, went, took_a_free_step = field.status(who), _Went.TO_BLOWS, False
    if not me.able or field.has_acted(who):
        return False
    for number, tactic in _steps(field, me):
        if (tactic.conditions or tactic.round) and not _holds(field, me, number, tactic):
            continue
        result = _play(field, me, number, tactic)
        if isinstance(result, str):
            field.tried(who, number, tactic, result)
            continue
        field.tried(who, number, tactic)
        went, me = result, field.status(who)
        if ONCE in tactic.conditions and me.present:
            field.do(_use_up, who, number)
        if went is not _Went.FREE or not me.able:
            break
        took_a_free_step = True
    if took_a_free_step and me.able and not field.has_acted(who):
        # The plan keeps the free step from being played again if the round stops and goes on.
        field.plan(who, HOLD if went is _Went.BACK else ATTACK)
    return went is _Went.BACK


def _steps(field: Field, me: Status) -> Iterator[tuple[int, Tactic]]:
    for plan in field.plans:
        if plan.id == me.id:
            yield PLAN, plan.tactic
    if me.id not in field.engagements.ordered:
        yield from enumerate(me.tactics, 1)
        yield DEFAULT, ATTACK if me.is_player else BEST


def _use_up(play: Play, who: int, number: int) -> None:
    fighter = character(play, who)
    STEPS_USED.set(play, fighter, STEPS_USED.of(fighter) | 1 << number)


def _holds(field: Field, me: Status, number: int, tactic: Tactic) -> bool:
    for condition in tactic.conditions:
        if not _is_met(field, me, number, condition):
            return False
    return not tactic.round or tactic.round == field.round


def _is_met(field: Field, me: Status, number: int, condition: str) -> bool:
    if condition == ONCE:
        return not me.steps_used >> number & 1
    if condition == "engaged":
        return bool(_opponents(field, me))
    if condition == "half down":
        up = [each.able for each in field.each_fighter() if each.side == me.side]
        must_be_gone, departed = 2 * sum(up) - len(up), set(field.departed)
        ours = (field.ask(_side_lost, who) == me.side for who in departed)
        return must_be_gone <= len(departed) and must_be_gone <= sum(ours)
    wounded = _friend(field, me) if condition.startswith("friend") else me
    return wounded.wound >= (Severity.VERY_HURT if "very" in condition else Severity.HURT)


def _side_lost(game: Game, who: int) -> Side:
    """The side that has lost this fighter by flight or surrender."""
    game.note_read(who)
    gone = game[Roster].by_id.get(who)
    return side_on_sheet(gone) if gone and not game[Fight].holds(who) else "neutral"


def enemies_of(field: Field, me: Status) -> Iterator[Status]:
    """Those who are able and have been noticed, in the table's order."""
    theirs = OTHER_SIDE[me.side]
    fighters = field.each_fighter() if theirs != "neutral" else ()
    return (each for each in fighters if each.side == theirs and each.able and not each.unnoticed)


def _opponents(field: Field, me: Status) -> list[int]:
    melee = field.engagements.melees.get(me.id)
    stands = melee and what_stands(field.status, melee)
    if not (stands and me.id in stands.ids):
        return []
    opponents = [each.id for each in stands.opponents(me.id)]
    # To aim an open action at a friend would give away a secret blow between the two.
    is_secret = any(each.secret_orders for each in stands.everyone)
    return [who for who in opponents if field.status(who).side != me.side] if is_secret else opponents


def _friend(field: Field, me: Status) -> Status:
    friends = (each for each in field.fighters() if each.side == me.side and not each.dead)
    return max(friends, key=lambda each: (each.wound, each.wound > 0 or each.id != me.id))


def _meant_by(field: Field, me: Status, stand_in: int) -> list[int]:
    """Those whom the word may mean, the best fit first."""
    if stand_in == stand_ins.FRIEND:
        return [_friend(field, me).id]
    enemies = list(enemies_of(field, me))
    if stand_in == stand_ins.WEAKEST:
        enemies.sort(key=lambda each: -each.wound)
    elif stand_in == stand_ins.STRONGEST:
        enemies.sort(key=lambda each: -field.ask(best_attack, each.id))
    elif stand_in == stand_ins.OPPONENT:
        if opponents := _opponents(field, me):
            return opponents
        engaged = field.engagements.melees
        enemies.sort(key=lambda each: (each.distance, each.id in engaged))
    return [each.id for each in enemies]


def _play(field: Field, me: Status, number: int, tactic: Tactic) -> _Went | str:
    """Text is the reason why it is passed over."""
    if isinstance(tactic.does, StoredCommand):
        return _play_command(field, me, tactic.does, stays=number == PLAN)
    if tactic.does == "hold":
        return _Went.BACK
    if me.hindered:
        return _Went.TO_BLOWS
    if tactic.does == "best":
        return _play_best(field, me, EVERY_ATTACK) or _Went.TO_BLOWS
    name, target = me.last_attack
    if number == DEFAULT and name and (went := _play_best(field, me, (name,), target)):
        return went
    return (_play_best(field, me, (IN_HAND,)) if me.shoots else None) or _Went.TO_BLOWS


def _play_command(field: Field, me: Status, command: StoredCommand, *, stays: bool) -> _Went | str:
    meant = {word: _meant_by(field, me, word) for word in stand_ins.targets_in(command)}
    if not all(meant.values()):
        return "No enemy is left."

    def deed(choice: int) -> Deed:
        targets = (
            (word, tuple(ids) if word == stand_ins.ENEMIES else (ids[min(choice, len(ids) - 1)],))
            for word, ids in meant.items()
        )
        return Deed(me.id, command, tuple(targets))

    if not is_attack(command.form):
        return _perform(field, deed(0))
    if isinstance(first := _attack(field, deed(0), at_target=True, stays=stays), _Went):
        return first
    # A blow goes to the best fit who is in reach.
    others = range(1, max(map(len, meant.values()), default=1))
    results = (_attack(field, deed(choice), at_target=True, stays=stays) for choice in others)
    return next((each for each in results if isinstance(each, _Went)), first)


def _play_best(field: Field, me: Status, sorts: tuple[str, ...], favoured: int = 0) -> _Went | None:
    """The attack with the greatest mean wound that is allowed, on the `favoured` enemy if any is."""
    if not (at_hand := field.ask(sorts_at_hand, me.id, sorts)):
        return None
    opponents = _opponents(field, me)
    nearby = [each.id for each in islice(enemies_of(field, me), MAX_WEIGHED)]
    everyone = [*nearby, *[who for who in opponents if who not in nearby]]
    ranked: list[tuple[bool, float, int, int, Option]] = []
    for which, needs_reach in at_hand:
        for place, enemy in enumerate(everyone):
            in_reach = enemy in opponents if opponents else not (needs_reach and field.status(enemy).distance)
            if in_reach or not needs_reach:
                for option in field.ask(options_against, me.id, enemy, which):
                    if in_reach or option.sort != "weapon":
                        ranked.append((enemy != favoured, -option.wound, place, len(ranked), option))
    for *_, option in sorted(ranked):
        deed = Deed(me.id, option.name, ((0, (option.target,)),))
        is_weapon = option.sort in ("weapon", "shot")
        result = _attack(field, deed, at_target=False, stays=False) if is_weapon else _perform(field, deed)
        if isinstance(result, _Went):
            return result
    return None


def _perform(field: Field, deed: Deed) -> _Went | str:
    ready = field.ask(prepare, deed)
    if isinstance(ready, str):
        return ready
    return field.do(perform, ready) or (_Went.DONE if field.has_acted(deed.who) else _Went.FREE)


def _attack(field: Field, deed: Deed, *, at_target: bool, stays: bool) -> _Went | str:
    """Unless it is `at_target`, a standing shot or the pairing gives the target.

    A shot that `stays` becomes their standing shot.
    """
    aim = field.ask(take_aim, deed)
    if isinstance(aim, str):
        return aim
    engagement, shot = aim.engagement, field.engagements.shots.get(deed.who)
    if not all(field.status(foe.id).present for foe in engagement.foes):
        return "Their target is not in the fight."
    if aim.weapon:
        field.do(take_up, deed.who, aim.weapon)
    if not engagement.oneway:
        if at_target and not engagement.foes[1:] and field.status(engagement.foes[0].id).shoots:
            # Or else whoever joins in would draw them off the shooter.
            engagement = replace(engagement, fighter=replace(engagement.fighter, hit=engagement.foes[0].id))
        if at_target or engagement.fighter.trait:
            field.engage(_with_order(field.engagements, engagement))
        elif shot and aim.weapon:
            field.engage(
                replace(field.engagements, made=tuple(e for e in field.engagements.made if e != shot))
            )
        return _Went.TO_BLOWS
    if shot and not at_target and what_stands(field.status, shot):
        return _Went.TO_BLOWS
    if stays:
        field.engage(_with_order(field.engagements, engagement))
    # An extra action gives another shot.
    while not field.has_acted(deed.who) and play_due(field, engagement):
        pass
    return _Went.DONE


@lru_cache(maxsize=1024)
def _with_order(engagements: Engagements, order: Engagement) -> Engagements:
    lineup, ours, target = Lineup(engagements), order.fighter, order.foes[0]
    opponents = [each.id for each in lineup.opponents(ours.id)]
    if order.oneway:
        lineup.engage(order, by=[])
    elif target.id in opponents and not order.foes[1:]:
        # The others do not let go. The choice is only of whom to hit.
        ours = replace(ours, hit=target.id if opponents[1:] else ours.hit)
        lineup.change(ours.id, lambda each: ours if each.id == ours.id else each, shot=False)
    else:
        foes = tuple((lineup.melee(foe.id) and lineup.orders(foe.id)) or foe for foe in order.foes)
        lineup.engage(replace(order, foes=foes), by=[ours.id])
    return lineup.frozen()


def play_due(field: Field, engagement: Engagement) -> bool:
    """Play what is left of an engagement in this round, once. Says whether anything was."""
    stands = None if field.stopped else what_stands(field.status, engagement)
    if stands is None:
        return False
    stands = field.as_ordered(stands)
    due = field.ask(still_due, stands)
    for exchange in due:
        if exchange is due[0] or what_stands(field.status, exchange):
            if stands.has_one_off_orders:
                field.do(carry_out_orders, exchange)
            field.exchange(exchange)
    return bool(due)
