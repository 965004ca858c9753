"""The order of play, which `round`, `turn`, the fight panel and the forecast all follow."""

from collections.abc import Callable, Container, Iterable

from fudge_rules.core.characters import Tactic, character
from fudge_rules.core.combat.choosing import enemies_of, play_due, take_action
from fudge_rules.core.combat.distance import advance_on, come_closer
from fudge_rules.core.combat.engagements import Engagement
from fudge_rules.core.combat.field import Field
from fudge_rules.core.combat.pairing import seekers_among, within_reach
from fudge_rules.core.combat.status import Status
from fudge_rules.core.combat.turn_timers import begin_turn, end_turn
from fudge_rules.core.timers import settle
from fudge_rules.core.turn_order import task_of
from fudge_rules.engine.play import Play

ADVANCE = Tactic("advance")


def play_round(field: Field) -> None:
    """What is left of the round: actions, engagements, movement, and then tasks and timers."""
    standing_back = take_actions(field)
    if field.stopped:
        return
    pair(field, standing_back)
    # A fighter with an extra action makes an engagement due again.
    while fight_out(field, field.engagements.made, standing_back):
        pass
    if not field.stopped:
        close_in(field, field.sequence, standing_back)
    if field.skip_idle_turns():
        begin_next_turn(field)
    elif field.takes_turns:
        _go_through_turns(field)
    else:
        _go_through_everyone(field)


def take_actions(field: Field) -> set[int]:
    """Everything but blows. Gives those who stand back."""
    field.drop_broken_engagements()
    planned = {plan.id for plan in field.plans}
    if not (choosers := [each for each in field.fighters() if each.chooses or each.id in planned]):
        return set()
    if field.takes_turns and choosers[1:]:
        places = {who: place for place, who in enumerate(field.sequence)}
        choosers.sort(key=lambda each: places[each.id])
    else:
        choosers.sort(key=lambda each: each.side != "party")
    return {each.id for each in choosers if not field.stopped and take_action(field, each.id)}


def pair(field: Field, standing_back: Iterable[int]) -> None:
    field.drop_broken_engagements()
    fighters, engaged = field.fighters(), field.engagements.with_orders
    idle = [each for each in fighters if each.id not in engaged and not field.has_acted(each.id)]
    if idle and (seekers := seekers_among(idle, set(standing_back))):
        field.pair_off(within_reach(fighters), seekers)


def fight_out(field: Field, engagements: Iterable[Engagement], standing_back: Container[int]) -> bool:
    """Play each once, in the order made. Says whether any was due."""
    any_due, shots = False, field.engagements.shots
    for engagement in engagements:
        if all(map(field.has_acted, engagement.ids)):
            continue
        if shots:
            # One who is set upon shoots first.
            shooters = engagement.ids[:1] if engagement.oneway else engagement.ids
            for who in shooters:
                if who in shots and who not in standing_back and not field.has_acted(who):
                    any_due |= play_due(field, shots[who])
        if not engagement.oneway:
            any_due |= play_due(field, engagement)
    return any_due


def close_in(field: Field, fighters: Iterable[int], standing_back: Container[int]) -> None:
    """Those with nothing to do come closer, or if they are close, advance at the end of the round."""
    engaged = field.engagements.with_orders
    for who in fighters:
        if who in engaged or who in standing_back or field.has_acted(who):
            continue
        me = field.status(who)
        if not me.able or me.hindered or me.has_task:
            continue
        if me.distance and any(enemies_of(field, me)):
            field.do(come_closer, who)
        elif not me.distance and any(enemy.distance for enemy in enemies_of(field, me)):
            field.plan(who, ADVANCE)


def _advance(field: Field) -> None:
    advancing = (field.status(plan.id) for plan in field.plans if plan.tactic == ADVANCE)
    for side, one in {each.side: each for each in advancing if each.able}.items():
        if off := [enemy for enemy in enemies_of(field, one) if enemy.distance]:
            nearest = min(enemy.distance for enemy in off)
            field.do(advance_on, side, tuple(enemy.id for enemy in off if enemy.distance == nearest))


def _play_task(play: Play, who: int) -> None:
    fighter = character(play, who)
    task = task_of(play, fighter)
    if task and task.play:
        with play.consequence(secret=fighter.hidden):
            task.play(play)
        settle(play)


def see_to_task(field: Field, who: int) -> None:
    me = field.status(who)
    if me.present and me.has_task and not (field.has_acted(who) or field.stopped):
        field.do(_play_task, who)


def _begin_turn(field: Field, who: int) -> None:
    me = field.status(who)
    if me.present and me.counts_turns:
        field.do(begin_turn, who)
    elif me.present:
        field.begin_idle_turn(who)


def _end_turn(field: Field, who: int) -> None:
    me = field.status(who)
    if me.present and me.counts_turns:
        field.do(end_turn, who)


def _go_through_turns(field: Field) -> None:
    if up := field.turn:
        see_to_task(field, up)
    if field.stopped:
        return
    if up:
        _end_turn(field, up)
    while waiting := field.waiting:
        for who in waiting:
            _begin_turn(field, who)
            see_to_task(field, who)
            if field.stopped and field.status(who).present and _can_take_turn(field.status(who)):
                return
            _end_turn(field, who)
    begin_next_turn(field)


def _go_through_everyone(field: Field) -> None:
    for who in field.sequence:
        if not field.stopped:
            _begin_turn(field, who)
            see_to_task(field, who)
    if not field.stopped:
        _end_turns(field)


def end_round_without_turns(field: Field) -> None:
    for who in field.sequence:
        _begin_turn(field, who)
    _end_turns(field)


def _end_turns(field: Field) -> None:
    for who in field.sequence:
        _end_turn(field, who)
    _end_round(field)


def _end_round(field: Field) -> None:
    _advance(field)
    field.begin_round()


def _can_take_turn(me: Status) -> bool:
    return not me.fallen or me.has_task


def pass_turn(field: Field, announce: Callable[[int], None] | None = None) -> None:
    if field.turn:
        _end_turn(field, field.turn)
    begin_next_turn(field, announce)


def begin_next_turn(field: Field, announce: Callable[[int], None] | None = None) -> None:
    """The fallen are passed over."""
    while (waiting := field.waiting) or field.sequence:
        if not waiting:
            _end_round(field)
            if not field.takes_turns:
                return
            continue
        who = waiting[0]
        is_up = _can_take_turn(field.status(who)) or not any(map(_can_take_turn, field.each_fighter()))
        if is_up and announce:
            announce(who)
        _begin_turn(field, who)
        if is_up:
            return
        _end_turn(field, who)
