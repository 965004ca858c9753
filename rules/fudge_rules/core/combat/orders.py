"""`attack`, `engage` and `hold`: telling fighters whom to fight, and how."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import Any

from fudge_rules.core.characters import Character, Roster, character, remaining
from fudge_rules.core.combat.actions import command_for
from fudge_rules.core.combat.attack import carry_out_orders, play_exchange
from fudge_rules.core.combat.attack_line import (
    BOTH,
    OPTIONS,
    WITH_VS,
    WITHOUT_VS,
    AttackLine,
    all_out_orders,
    check_is_no_order,
    left_out,
    with_names,
)
from fudge_rules.core.combat.engagements import (
    Combatant,
    Engagement,
    Engagements,
    Lineup,
    is_able,
    set_engagements,
)
from fudge_rules.core.combat.fighting_skill import (
    LAST_FOUGHT_WITH,
    calls_for,
    dodge_against_shots,
    is_dodging,
    is_shooter,
    lacks_the_weapon,
    only_dodges,
    shot_with,
    usual_traits,
)
from fudge_rules.core.combat.pairing import out_of_reach, pair_off, paired, readied, what_stands
from fudge_rules.core.combat.status import Status
from fudge_rules.core.conditions import (
    check_able,
    check_free,
    check_not_stunned,
    check_opponent,
    conditions_of,
    end_rest,
    is_defenceless,
)
from fudge_rules.core.levels import POOR, level_name
from fudge_rules.core.naming import WHO, Who, who_of
from fudge_rules.core.sheets.gear import WEAPONS, usable_gear, weapon_in_hand, wield
from fudge_rules.core.sheets.roster import names_of, names_with_verb
from fudge_rules.core.sheets.secrecy import say_of
from fudge_rules.core.sides import opposed
from fudge_rules.core.traits import DODGE, EVERY_TRAIT, NO_LEVEL
from fudge_rules.core.turn_order import Fight, check_fight, forget_plan
from fudge_rules.core.view import DETAILS, ROW_KEYS, Detail, Move, Row
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold, listed, signed
from fudge_rules.engine.words import typable

rules = Rules("fight")


def _fitting_instead(game: Game, who: Character, trait: str) -> str:
    """A weapon of theirs that the skill is for, if the one in hand is not."""
    in_hand = weapon_in_hand(game, who)
    fitting = [each for each in usable_gear(game, who, *WEAPONS) if calls_for(trait, each)]
    return fitting[0].name if fitting and in_hand and in_hand not in fitting else ""


def checked_line(play: Play, line: AttackLine) -> AttackLine:
    subject = play[Roster].by_name.get(fold(play.command.subject)) or play[Roster].by_id.get(play[Fight].turn)
    line = with_names(play, line, subject)
    for who in line.attackers:
        if any(each.name == line.using for each in usable_gear(play, who, *WEAPONS)):
            wield(play, who, line.using)
        elif line.trait and (fitting := _fitting_instead(play, who, line.trait)):
            wield(play, who, fitting)
    named = [who.id for who in (*line.attackers, *line.targets)]
    if len(set(named)) < len(named):
        raise NotAllowed("Someone is named twice in that exchange. Name each fighter once.")
    if line.bashing and line.lethal:
        raise Malformed("A wound is bashing or lethal. Give only one.")
    if len(line.minimums) > 1 + line.both:
        raise Malformed("min= gives one level, or with “both” one for each shooter.")
    if line.both and (len(named) != 2 or line.unaware):
        raise Malformed("“both” is for two who shoot at each other. Name one on each side, neither unaware.")
    if len(line.stances) > len(named):
        given = f"stance= gives {len(line.stances)} stances for {len(named)} fighters"
        raise Malformed(f"{given}. Give one each at most.")
    if line.hit and line.hit not in (
        line.targets if len(line.attackers) == 1 else (*line.attackers, *line.targets)
    ):
        raise NotAllowed(f"{line.hit} is not a foe in that exchange. Give hit= one of those after “vs”.")
    if stranger := left_out(line.all_out, named) or left_out(line.guard, named):
        raise NotAllowed(f"{stranger} is not in that exchange. Give all-out= or guard= one of its fighters.")
    for who in line.attackers:
        check_is_no_order(play, who, line.trait)
    for foe in line.foes:
        for who in foe.who:
            check_is_no_order(play, who, foe.their_trait)
            check_opponent(play, who)
    return line


def _standing(game: Game, line: AttackLine) -> dict[int, Combatant]:
    """The orders that each fighter of the line has already."""
    lineup = Lineup(game[Engagements])
    shots = [lineup.shot(who.id) for who in line.attackers if line.oneway]
    in_shots = {each.id: each for shot in shots if shot for each in shot.everyone}
    orders = {
        who.id: in_shots.get(who.id) or lineup.orders(who.id) or Combatant.of(game, who)
        for who in (*line.attackers, *line.targets)
    }
    for who in line.targets:
        # What they were told to shoot or to strike with is not for defending against this.
        if who.id not in in_shots and (line.oneway or not lineup.melee(who.id)):
            kept = orders[who.id].trait
            kept = kept if is_dodging(kept) or (lineup.melee(who.id) and not _is_shot(game, line)) else ""
            orders[who.id] = replace(orders[who.id], trait=kept, ordered=False)
    return orders


def _is_shot(game: Game, line: AttackLine) -> bool:
    """Whether the first attacker uses a missile."""
    who = character(game, line.attackers.members[0].id)
    return bool(shot_with(game, who, line.trait or usual_traits(game, who)[0]))


def by_reach(game: Game, line: AttackLine) -> list[AttackLine]:
    """The line as the shots and the blows that it stands for."""
    parts: dict[bool, list[Character]] = {}
    for who in line.attackers:
        parts.setdefault(_is_shot(game, replace(line, attackers=who_of(who))), []).append(who)
    return [
        replace(line, attackers=who_of(*attackers), oneway=line.oneway or is_shot)
        for is_shot, attackers in parts.items()
    ]


def as_told(line: AttackLine, orders: dict[int, Combatant]) -> dict[int, Combatant]:
    """The orders, with all that the line gives laid over them."""
    manners = {name: getattr(line, name) for name in ("trait", "bonus", "stun", "pull", "bashing", "lethal")}
    told: dict[int, dict[str, Any]] = {who.id: manners for who in line.attackers}
    for foe in line.foes:
        told[foe.who.members[0].id] = {
            "trait": foe.their_trait,
            "bonus": foe.their_bonus,
            "unaware": line.unaware,
        }
    result, all_out = {}, all_out_orders(line.all_out, line.guard)
    for place, (who, given) in enumerate(told.items()):
        given = {name: value for name, value in {**given, "all_out": all_out.get(who)}.items() if value}
        if place < len(line.stances):
            given["stance"] = line.stances[place].amount
        if line.hit and (line.hit in line.targets) == (place < len(line.attackers)):
            given["hit"] = line.hit.id
        result[who] = replace(orders[who], **given)
    return result


def _engagements(game: Game, line: AttackLine, orders: dict[int, Combatant]) -> list[Engagement]:
    """One for a lone attacker. Shooters take the targets in turn, and two groups pair off."""
    attackers, foes = (tuple(orders[who.id] for who in side) for side in (line.attackers, line.targets))
    if len(attackers) == 1:
        made = [Engagement(attackers[0], foes)]
    elif line.oneway:
        made = [Engagement(attacker, (foe,)) for attacker, foe in zip(attackers, cycle(foes))]
    elif len(foes) == 1:
        made = [Engagement(foes[0], attackers)]
    else:
        ours, theirs = [Combatant(c.id, "party") for c in attackers], [Combatant(c.id, "foes") for c in foes]
        kept = (each.keeping(lambda c: c.id in orders) for each in game[Engagements].made if not each.oneway)
        sides = {each.id: each for each in (*ours, *theirs)}
        melees = (each.changed(lambda c: sides[c.id]) for each in kept if each)
        across = tuple(each for each in melees if all(foe.side != each.fighter.side for foe in each.foes))
        pairs = pair_off(Engagements(across), [*sides.values()], [*sides.values()]).made
        made = [each.changed(lambda c: orders[c.id]) for each in pairs]
    least = line.least[0] if line.least else POOR
    return [replace(each, oneway=line.oneway, minimum=least, minimums=line.least) for each in made]


def _engage(play: Play, line: AttackLine, orders: dict[int, Combatant]) -> None:
    lineup, attackers = Lineup(play[Engagements]), [who.id for who in line.attackers]
    orders = {
        who: replace(each, secret=play.secret, secret_orders=each.secret_orders and play.secret)
        if who in attackers
        else each
        for who, each in orders.items()
    }
    for engagement in _engagements(play, line, orders):
        joining = [replace(engagement, fighter=foe, foes=(engagement.fighter,)) for foe in engagement.foes]
        for each in [engagement] if engagement.fighter.id in attackers else joining:
            if stands := what_stands(partial(Status, play), each):
                # The pair may have been turned round, to put the party's fighter first.
                kept = replace(each, foes=tuple(foe for foe in each.foes if foe.id in stands.ids))
                lineup.engage(kept, by=[each.fighter.id])
    set_engagements(play, lineup.frozen())


def _trait_of(game: Game, each: Combatant, attackers_trait: str) -> str:
    who = character(game, each.id)
    if each.trait or each.unaware:
        return each.trait
    if attackers_trait and (last := LAST_FOUGHT_WITH.of(who)):
        return last
    if attackers_trait and (who.trait(attackers_trait) or EVERY_TRAIT.of(who) != NO_LEVEL):
        return attackers_trait
    traits = usual_traits(game, who)
    if len(traits) > 1:
        raise Malformed(f"What does {who} fight with? Put it after the name: {listed(traits, 'or')}.")
    return traits[0]


def _for_one_exchange(game: Game, line: AttackLine) -> dict[int, Combatant]:
    """A line that names the attacker's trait is taken as typed. In any other, standing orders count too."""
    orders = _standing(game, line)
    if line.trait:
        orders = {
            who: Combatant(who, each.side, "" if is_dodging(each.trait) else each.trait, ordered=each.ordered)
            for who, each in orders.items()
        }
    orders = as_told(line, orders)
    for who in line.targets:
        if is_defenceless(game, who):
            orders[who.id] = replace(orders[who.id], unaware=True)
    for who in line.targets:
        has_acted = who.id in game[Fight].occupied and not line.both
        orders[who.id] = replace(_defending(game, line, orders[who.id]), defends=has_acted)
    for who in line.attackers:
        orders[who.id] = replace(orders[who.id], trait=_trait_of(game, orders[who.id], ""))
    return orders


def _defending(game: Game, line: AttackLine, orders: Combatant) -> Combatant:
    """A target's orders with the trait named. One who dodges unbidden keeps their action."""
    who = character(game, orders.id)
    if orders.unaware:
        return orders
    if line.both:
        return replace(orders, trait=_trait_of(game, orders, ""))
    if _is_shot(game, line):
        return replace(orders, trait=orders.trait or dodge_against_shots(game, who))
    if is_shooter(game, who):
        return orders
    if only_dodges(game, who) and not (line.trait and who.trait(line.trait)):
        return replace(orders, trait=orders.trait or DODGE, reserved=is_dodging(orders.trait or DODGE))
    return replace(orders, trait=_trait_of(game, orders, line.trait))


def _with_traits(game: Game, line: AttackLine, orders: dict[int, Combatant]) -> AttackLine:
    """The line with every trait named, if it then still means the same."""
    traits = {orders[who.id].trait for who in line.attackers}
    foes = tuple(replace(foe, their_trait=orders[foe.who.members[0].id].trait) for foe in line.foes)
    full = replace(line, trait=traits.pop(), foes=foes)
    changes_weapon = any(
        _fitting_instead(game, character(game, who.id), full.trait) for who in line.attackers
    )
    return full if not (traits or changes_weapon) and _for_one_exchange(game, full) == orders else line


def _check_attacker(play: Play, who: Character, orders: Combatant, targets: list[Character]) -> None:
    trait = orders.trait
    check_able(play, who)
    check_free(play, who)
    end_rest(play, who)
    for condition in conditions_of(play, who):
        if condition.defenceless and not (condition.helpless or condition.frozen):
            play.forbid(f"{who} is {condition.name}, and out of the body.")
    if is_dodging(trait) or orders.all_out == "defence":
        return
    check_not_stunned(play, who)
    if who.id in play[Fight].occupied:
        play.forbid(f"{who} has had this round’s action, and can only defend.")
    who = character(play, who.id)
    if lacks_the_weapon(play, who, trait):
        play.forbid(f"{who} can hold no weapon for {trait} in this form.")
    if (fitting := _fitting_instead(play, who, trait)) and (in_hand := weapon_in_hand(play, who)):
        fix = f"“wield {typable(who.name)} {typable(fitting)}” changes that"
        play.say(f"{who} has {in_hand.name} in hand, and it gives the damage. {fix}", "warn")
    for target in targets:
        if why := out_of_reach(play, who, trait, target):
            play.forbid(why)


def _store_as(play: Play, run: Callable[..., None], line: AttackLine) -> None:
    """The journal holds the form with `vs`, which means the same whoever is up."""
    play.command = replace(play.command, verb=command_for(play, run).verb, args=line.args)


def _was_aimed_in_secret(game: Game, line: AttackLine) -> bool:
    """Whether only a secret order sets these fighters against each other."""
    who, lineup = line.attackers.members[0], Lineup(game[Engagements])
    engagement = lineup.shot(who.id) or lineup.melee(who.id)
    in_secret = engagement is not None and any(each.secret_orders for each in engagement.everyone)
    return in_secret and not all(opposed(game, who, target) for target in line.targets)


def open_attack(play: Play, given: dict[str, Any]) -> tuple[list[Engagement], list[int]]:
    """Check the line and engage its fighters. Gives what is to be played, and who attacks."""
    typed = AttackLine.of(given)
    line = checked_line(play, typed)
    play.secret |= not typed.foes and _was_aimed_in_secret(play, line)
    shot = play[Engagements].shots.get(line.attackers.members[0].id)
    if shot and len(line.attackers) == 1 and not (line.trait or line.oneway):
        line = line.aimed_as(shot)
    parts = by_reach(play, line)
    engagements: list[Engagement] = []
    attackers = [*line.attackers, *(line.targets if line.both else ())]
    for part in parts:
        orders = _for_one_exchange(play, part)
        _store_as(play, attack, line if parts[1:] else _with_traits(play, part, orders))
        for who in part.attackers:
            _check_attacker(play, who, orders[who.id], part.targets)
        if part.both:
            _check_both_shoot(play, part, orders)
        engagements += (replace(each, both=part.both) for each in _engagements(play, part, orders))
        stays = replace(part, both=False, minimums=part.minimums[:1] if part.oneway else ())
        _engage(play, stays, _standing(play, part))
    return engagements, [who.id for who in attackers]


def _check_both_shoot(play: Play, line: AttackLine, orders: dict[int, Combatant]) -> None:
    for who in (*line.attackers, *line.targets):
        if orders[who.id].unaware or not shot_with(play, character(play, who.id), orders[who.id].trait):
            raise NotAllowed(f"{who} is not shooting, and “both” is for two who are. Leave it out.")
    _check_attacker(play, line.targets[0], orders[line.targets[0].id], list(line.attackers))


@rules.verb(
    "attack",
    *WITH_VS,
    options=(*OPTIONS, BOTH),
    aliases=["a", "att"],
    examples=[
        "attack Orc",
        "attack Kara Sword vs Orc Axe",
        "attack Kara Sword +1 vs Orc Axe, Wolf Bite stance=-1",
    ],
)
def attack(play: Play, **given: Any) -> None:
    """One exchange: an opposed roll, whose winner deals damage to the other.

    What is left out comes from the turn, the engagement and the weapon in hand. With no `vs`, an enemy of
    whoever is up or selected is the target, and any other name attacks. A group may stand on either side.

    One against several is −1 for each past the first, and can hit only one. One who names Dodge only defends.
    With a missile weapon it is a shot. In a fight they stay engaged for `round`. `help combat` has the rules.
    """
    engagements, attackers = open_attack(play, given)
    hits = []
    for engagement in engagements:
        for exchange in readied(play, engagement, attackers=attackers):
            # An earlier blow may have removed a fighter who is an illusion.
            if all(who in play[Roster].by_id for who in exchange.ids):
                carry_out_orders(play, exchange)
                hits += play_exchange(play, exchange, attackers)
    first = hits[0] if hits else {}
    play.report(winner=first.get("by"), damage=first.get("damage"), wound=first.get("wound"), hits=hits)


@rules.verb("attack", *WITHOUT_VS, options=(*OPTIONS, BOTH), examples=["attack Kara Orc"])
def attack_enemy(play: Play, **given: Any) -> None:
    """Between enemies, `vs` may be left out."""
    attack(play, **given)


def manner(game: Game, each: Combatant) -> str:
    """A fighter's orders besides the trait, as in "+1, to stun"."""
    words = [
        signed(each.bonus) if each.bonus else "",
        f"stance {signed(each.stance)}" if each.stance else "",
        f"all-out {each.all_out}" if each.all_out else "",
        "to stun" if each.stun else "",
        f"pulled to {each.pull.label}" if each.pull else "",
        "bashing" if each.bashing else "lethal" if each.lethal else "",
        "unaware" if each.unaware else "",
    ]
    return ", ".join(filter(None, words))


def _tell_engagement(play: Play, line: AttackLine, orders: dict[int, Combatant]) -> None:
    verbs = ("takes aim at", "take aim at") if line.oneway else ("engages", "engage")
    play.say(f"{names_with_verb(line.attackers, *verbs)} {names_of(line.targets)}")
    for each in orders.values():
        who = character(play, each.id)
        aims = who.id in (attacker.id for attacker in line.attackers)
        usual = (
            dodge_against_shots(play, who)
            if _is_shot(play, line) and not aims
            else usual_traits(play, who)[0]
        )
        trait = "" if each.unaware else each.trait or usual
        play.say(f"{who}: {', '.join(filter(None, (trait, manner(play, each))))}", "detail", players="")
    if line.least:
        play.say(f"A hit needs {level_name(play, line.least[0])} or better", "detail")


def _warn_if_drawn_off(play: Play, line: AttackLine) -> None:
    now, then = Lineup(play[Engagements]), Lineup(paired(play))
    for who in () if line.oneway else line.attackers:
        before, after = ({each.id for each in lineup.opponents(who.id)} for lineup in (now, then))
        if after and not before & after:
            free = character(play, then.opponents(who.id)[0].id)
            play.say(f"{free} has no opponent, and will draw {who} off unless given one", "warn")


@rules.verb(
    "engage",
    *WITH_VS,
    options=OPTIONS,
    examples=["engage Kara vs Orc", "engage Mira vs Orc Dodge oneway", "engage Kara +1 vs Orc stun"],
)
def engage(play: Play, **given: Any) -> None:
    """Say who fights whom, and roll nothing: `round` plays it.

    It takes what `attack` takes. Modifiers, stances and options stand until the fighter is engaged anew,
    and go before their tactics. A shot ties down nobody. One who engages a foe who has an opponent joins in.
    """
    check_fight(play)
    typed = AttackLine.of(given)
    line = checked_line(play, typed)
    play.secret |= not typed.foes and _was_aimed_in_secret(play, line)
    if play.secret:
        # The stored line names the opponents, and would then be an open choice.
        play.command = play.command.with_common(secret=True)
    _store_as(play, engage, line)
    check_fight(play, *line.attackers, *line.targets)
    for who in (*line.attackers, *line.targets):
        if not is_able(play, who):
            why = next(each.name for each in conditions_of(play, who) if each.helpless or each.defenceless)
            raise NotAllowed(f"{who} is {why}, and out of the fight. “attack” strikes one who is down.")
    for part in by_reach(play, line):
        fresh = {
            who.id: replace(Combatant.of(play, who), ordered=True, secret_orders=play.secret)
            for who in part.attackers
        }
        orders = as_told(part, _standing(play, part) | fresh)
        for who in remaining(play, part.attackers):
            forget_plan(play, who.id)
            for target in part.targets:
                if why := out_of_reach(play, who, part.trait or usual_traits(play, who)[0], target):
                    play.forbid(why)
        _tell_engagement(play, part, orders)
        _engage(play, part, orders)
        _warn_if_drawn_off(play, part)


@rules.verb("engage", *WITHOUT_VS, options=OPTIONS, examples=["engage Kara Orc"])
def engage_enemy(play: Play, **given: Any) -> None:
    """Between enemies, `vs` may be left out."""
    engage(play, **given)


@rules.verb("hold", Arg("who", WHO), examples=["hold Mira"])
def hold(play: Play, who: Who) -> None:
    """Stand back from the fight until engaged. An enemy may still come to them."""
    check_fight(play, *(part for part in who.parts if isinstance(part, Character)))
    holding = [each for each in who if play[Fight].holds(each.id)]
    check_fight(play, *(holding or who))
    say_of(play, holding, "holds back", "hold back")
    lineup = Lineup(play[Engagements])
    for each in holding:
        lineup.withdraw(each.id)
        lineup.holding.append(each.id)
        forget_plan(play, each.id)
    set_engagements(play, lineup.frozen())


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    if row.pane == "party":
        who = character(game, row.who)
        line = f"attack {typable(who.name)} "
        if trait := LAST_FOUGHT_WITH.of(who):
            line += f"{typable(trait)} vs "
        yield Move("Attack", line, "a")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    lineup = Lineup(game[Engagements])
    shot = lineup.shot(who.id)
    opponents, aim = (
        [character(game, each.id).name for each in side]
        for side in (lineup.opponents(who.id), shot.foes if shot else ())
    )
    yield Detail("Last fought with", LAST_FOUGHT_WITH.of(who))
    yield Detail("Engaged with", listed(opponents), {"opponents": opponents})
    yield Detail("Shooting at", listed(aim), {"shooting_at": aim})
