"""Playing one exchange of blows: its rolls, its wounds, and how the log tells it."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.checks import Rolled, check_rollable, explain, report_roll, roll
from fudge_rules.core.combat.damage import Blow, defensive_factors, graze_levels, land, offensive_factors
from fudge_rules.core.combat.damage_kinds import immunity, kind_of_blow
from fudge_rules.core.combat.damage_roll import DAMAGE_ROLL, with_damage_roll
from fudge_rules.core.combat.engagements import (
    Attacked,
    Combatant,
    Engagement,
    Engagements,
    Lineup,
    set_engagements,
)
from fudge_rules.core.combat.exchange import Effort, Exchange, Hit
from fudge_rules.core.combat.fighting_skill import (
    is_a_dodge,
    is_dodging,
    is_shooter,
    only_dodges,
    remember_trait,
    shot_with,
    strikes_blunt,
)
from fudge_rules.core.combat.pairing import presses
from fudge_rules.core.combat.turn_timers import count_turn
from fudge_rules.core.combat.wounds import DAMAGE_LEVELS
from fudge_rules.core.conditions import conditions_of, end_rest
from fudge_rules.core.fudge_dice import dice_of
from fudge_rules.core.levels import level_name, result_name
from fudge_rules.core.modifiers import Check, Modifier, facing, gather, total, trait_changes, use_up
from fudge_rules.core.rolls.rolls import by_gm
from fudge_rules.core.sheets.gear import usable_gear
from fudge_rules.core.time.clock import take_given_time
from fudge_rules.core.traits import Role, aptitude
from fudge_rules.core.turn_order import mark_acted
from fudge_rules.core.view import TOPICS, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import listed, signed

rules = Rules("fight")

# What the dice of an exchange are for, by which an amendment finds them again.
EXCHANGE = "exchange"
DODGE_MISSILES = rules.house_rule(
    "dodge-missiles",
    Number("±N", -9, 0),
    -2,
    "The modifier to dodge a bow, a gun or another propelled weapon",
)

_OPPOSED = {"party", "foes"}

# The facts of one blow that landed.
Landed = dict[str, object]


def _cover(game: Game, striker: Combatant, target: Combatant) -> list[Modifier]:
    """What the target takes off the roll of one who can strike. A shield needs a bearer who defends."""
    if striker.defends:
        return []
    who = character(game, target.id)
    shields = [] if target.unaware else usable_gear(game, who, "shield")
    shield = Modifier(f"{who}’s shield", -max((each.bonus for each in shields), default=0))
    return [shield] if shield.amount else []


def _manner(game: Game, each: Combatant, opponents: Iterable[Combatant]) -> Iterator[Modifier]:
    if each.attacks_all_out:
        yield Modifier("all-out attack", 1)
    elif each.all_out == "defence":
        yield Modifier("all-out defence", 2)
    if each.defends and is_a_dodge(game, character(game, each.id), each.trait):
        strikers = (other for other in opponents if not other.defends)
        if any(shot_with(game, character(game, other.id), other.trait) == "propelled" for other in strikers):
            yield Modifier("dodging a shot", game.rule(DODGE_MISSILES))


def _circumstances(game: Game, engagement: Engagement, each: Combatant) -> tuple[list[Modifier], list[str]]:
    """The modifiers and the tags that the exchange gives to this fighter's roll."""
    opponents = engagement.opponents(each.id)
    cover = _cover(game, each, opponents[0]) if len(opponents) == 1 and not engagement.both else []
    defending = each.defends or not (each is engagement.fighter or engagement.both)
    pressing = sum(presses(game, other) for other in opponents)
    extra = [*by_gm(each.bonus), Modifier("outnumbered", min(1 - pressing, 0)), *cover]
    extra += _manner(game, each, opponents)
    tags = [facing(opponent.id) for opponent in opponents]
    return extra, [*tags, "defence"] if defending else tags


def _foes_cover(game: Game, engagement: Engagement, each: Combatant) -> list[Modifier]:
    one_of_several = len(engagement.foes) > 1 and each is not engagement.fighter
    return _cover(game, engagement.fighter, each) if one_of_several else []


def _exchange(game: Game, engagement: Engagement, result: Callable[[Combatant], int]) -> Exchange:
    def effort(each: Combatant) -> Effort:
        cover = -total(_foes_cover(game, engagement, each))
        if each.unaware:
            return Effort(each.id, engagement.minimum, rolls=False, cover=cover)
        return Effort(
            each.id,
            result(each),
            stance=each.stance,
            strikes=not each.defends,
            cover=cover,
            all_out=each.attacks_all_out,
            needs=engagement.minimums[engagement.ids.index(each.id)] if engagement.both else None,
            dice=dice_of(game, character(game, each.id)),
        )

    attacker, *foes = map(effort, engagement.everyone)
    return Exchange(attacker, tuple(foes), engagement.minimum, engagement.fighter.hit)


def before_dice(game: Game, engagement: Engagement) -> Exchange:
    """A readied engagement as an exchange in which each result is the level that would be rolled at."""

    def level(each: Combatant) -> int:
        who, (extra, tags) = character(game, each.id), _circumstances(game, engagement, each)
        trait = aptitude(game, who, each.trait)
        return trait.level + total((*gather(game, Check(who, trait, frozenset(tags))), *extra))

    return _exchange(game, engagement, level)


def roll_exchange(
    play: Play, engagement: Engagement, attackers: Container[int]
) -> tuple[Exchange, dict[int, Rolled]]:
    """All that comes before the blows. The forecast plays this, `weigh`, `land` and `end_exchange` apart."""
    for each in engagement.everyone:
        _take_part(play, engagement, each)
    rolls = {each.id: _roll(play, engagement, each) for each in engagement.everyone if not each.unaware}
    exchange = _exchange(play, engagement, lambda each: rolls[each.id].result)
    for each in engagement.everyone:
        if each.id in attackers and not each.defends:
            play.emit(Attacked(each.id, tuple(other.id for other in engagement.opponents(each.id))))
    return exchange, rolls


def play_exchange(play: Play, engagement: Engagement, attackers: Container[int]) -> list[Landed]:
    """Play a readied engagement once. Any who are not `attackers` only strike back."""
    who = {each.id: character(play, each.id) for each in engagement.everyone}
    exchange, rolls = roll_exchange(play, engagement, attackers)
    success = exchange.dealt is not None if exchange.attacker.strikes else not exchange.taken
    best = exchange.minimum if engagement.both else max(foe.result + foe.cover for foe in exchange.foes)
    report_roll(play, rolls[engagement.fighter.id], success, best)
    # The blows are simultaneous, so each is weighed before any lands.
    blows = [(hit, weigh(play, engagement, hit)) for hit in exchange.hits]
    take_given_time(play, who.values())

    start = len(play.wording)
    if not blows:
        play.say(_no_hit(exchange, who))
    _explain(play, engagement, exchange, who, rolls.values())
    headline = len(play.wording)
    landed = [_land(play, blow, who[hit.striker.who], who[hit.target.who]) for hit, blow in blows]
    if blows:
        # The first blow is the headline of the exchange, with the rolls under it.
        play.wording.insert(start, play.wording.pop(headline))
    for each in who.values():
        end_exchange(play, each)
    return landed


def end_exchange(play: Play, who: Character) -> None:
    """A boost of strength for one roll goes with the exchange, hit or miss."""
    use_up(play, trait_changes(play, who, aptitude(play, who, Role.STRENGTH)))


def _take_part(play: Play, engagement: Engagement, each: Combatant) -> None:
    who = character(play, each.id)
    count_turn(play, who.id)
    # An exchange is the action of all who are in it, except one who is taken up with something else.
    occupied = any(each.busy or each.helpless or each.frozen for each in conditions_of(play, who))
    shot_at = engagement.oneway and each is not engagement.fighter
    if not each.defends or not (shot_at or occupied or each.reserved):
        is_shot = engagement.oneway and shot_with(play, who, each.trait)
        mark_acted(play, who, with_blows=not is_shot)


def _roll(play: Play, engagement: Engagement, each: Combatant) -> Rolled:
    who, (extra, tags) = character(play, each.id), _circumstances(play, engagement, each)
    check_rollable(play, who, each.trait)
    foes = (character(play, other.id) for other in engagement.opponents(each.id))
    why = "defending" if each.defends else "shooting" if engagement.oneway else "fighting"
    rolled = roll(play, who, each.trait, EXCHANGE, extra=extra, tags=tags, why=why, facing=foes)
    if not (each.defends and (is_a_dodge(play, who, rolled.trait) or is_shooter(play, who))):
        with play.secretly(each.secret_orders):
            remember_trait(play, who, rolled.trait)
    end_rest(play, who)
    return rolled


def _to_part(engagement: Engagement, played: Collection[int]) -> Iterator[Combatant]:
    """Who must leave it, so that an open round does not repeat a secret blow at someone who is no enemy."""
    for each in engagement.everyone:
        if each.secret and each.id in played and not (each.secret_orders and each.ordered):
            others = engagement.opponents(each.id)
            victims = [other for other in others if {each.side, other.side} != _OPPOSED]
            yield from [each] if len(victims) == len(others) else victims


def carry_out_orders(play: Play, played: Engagement) -> None:
    """Surprise is over. Of the traits used only Dodge is kept as an order: any other is now the usual one."""
    traits = {each.id: each.trait for each in played.everyone}

    def after(each: Combatant) -> Combatant:
        trait = traits.get(each.id)
        if trait:
            who = character(play, each.id)
            unusual = is_dodging(trait) and not (only_dodges(play, who) or is_shooter(play, who))
            each = replace(each, trait=trait if unusual else "")
        if trait is None:
            return each
        # An `engage` stands. A plan or a tactic gives its orders anew each time.
        stands = each.secret_orders and each.ordered
        secret = each.secret and (play.secret or each.secret_orders)
        return replace(each, unaware=False, secret=secret, secret_orders=stands)

    lineup = Lineup(play[Engagements])
    stored = (lineup.shot if played.oneway else lineup.melee)(played.fighter.id)
    lineup.change(played.fighter.id, after, shot=played.oneway)
    for each in _to_part(stored, traits) if stored else ():
        lineup.withdraw(each.id)
    set_engagements(play, lineup.frozen())


def weigh(play: Play, engagement: Engagement, hit: Hit) -> Blow:
    """The blow with its severity settled: `land` throws no dice for that."""
    by, target = character(play, hit.striker.who), character(play, hit.target.who)
    return with_damage_roll(play, blow_of(play, engagement, hit), by, target)


def blow_of(game: Game, engagement: Engagement, hit: Hit) -> Blow:
    striker = next(each for each in engagement.everyone if each.id == hit.striker.who)
    by, target = character(game, striker.id), character(game, hit.target.who)
    offence = offensive_factors(game, by, striker.trait)
    if hit.striker.all_out:
        offence.append(Modifier("all-out attack", 1))
    if hit.target.all_out:
        offence.append(Modifier(f"{target}’s all-out attack", 2))
    return Blow(
        offence,
        defensive_factors(game, target),
        game.rule(DAMAGE_LEVELS),
        stun=striker.stun,
        pull=striker.pull,
        bashing=striker.bashing or (not striker.lethal and strikes_blunt(game, by)),
        warded=immunity(game, target, kind_of_blow(game, by, striker.trait)),
    ).by_degree(hit.degree)


def _land(play: Play, blow: Blow, striker: Character, target: Character) -> Landed:
    # The previous blow may have removed this fighter, if it is an illusion.
    start = len(play.wording)
    box = land(play, blow, striker, target) if target.id in play[Roster].by_id else None
    if box and striker.kind == "pc" and target.kind != "pc":
        # The colour tells at a glance which way a round went.
        play.wording[start] = replace(play.wording[start], tone="good")
    return {"by": striker.name, "on": target.name, "damage": blow.damage, "wound": box and box.fact}


def _no_hit(exchange: Exchange, who: dict[int, Character]) -> str:
    attacker, foes = who[exchange.attacker.who], listed(who[foe.who].name for foe in exchange.foes)
    strikers = [who[foe.who].name for foe in exchange.foes if foe.strikes]
    if not exchange.attacker.strikes:
        return f"{attacker} fends off {foes}"
    if exchange.attacker.needs is not None:
        return f"{attacker} and {foes} both miss"
    if not strikers:
        return f"{attacker} misses {foes}"
    return f"{attacker} holds off {foes}" if len(exchange.foes) > 1 else f"{attacker} and {foes} are even"


def _margins(exchange: Exchange, who: dict[int, Character]) -> Iterator[str]:
    for hit in exchange.hits:
        striker, target = who[hit.striker.who], who[hit.target.who]
        yield f"{striker} beats {target} by {hit.degree}" if hit.degree else f"{striker} just hits {target}"


def _explain(
    play: Play, engagement: Engagement, exchange: Exchange, who: dict[int, Character], rolls: Iterable[Rolled]
) -> None:
    explain(play, *rolls, named=True)
    attacker, minimum = exchange.attacker, level_name(play, exchange.minimum)
    for each, effort in zip(engagement.everyone, (attacker, *exchange.foes), strict=True):
        if not effort.rolls:
            play.say(f"{who[each.id]} does not defend: the difficulty is {minimum}", "detail")
        if effort.stance:
            offence, defence = (result_name(play, level) for level in (effort.offence, effort.defence))
            stance = f"{who[each.id]}’s stance {signed(effort.stance)}"
            play.say(f"{stance}: offence {offence}, defence {defence}", "detail")
        if effort.cover:
            cover = " ".join(map(str, _foes_cover(play, engagement, each)))
            left = result_name(play, attacker.result - effort.cover)
            play.say(f"{who[attacker.who]} against {who[each.id]}: {cover} = {left}", "detail", players="")
    if engagement.both:
        needs = (f"{who[e.who]} needs {level_name(play, e.needs or 0)}" for e in exchange.efforts)
        play.say(f"Neither dodges: {', and '.join(needs)}", "detail")
    elif exchange.fell_short:
        play.say(f"A hit needs {minimum} or better", "detail")
    if exchange.hits:
        play.say("; ".join(_margins(exchange, who)), "detail")


def _combat(game: Game) -> Iterator[str]:
    scratches, hurts = graze_levels(game.rule(DAMAGE_LEVELS))
    yield "Whoever wins the exchange, with Poor or better, wounds the other."
    yield "Offence: strength + Scale + weapon (−1 unarmed; a gun is the gun alone)."
    yield "Defence: Damage Capacity + armour + Scale. A shield comes off the opponent’s roll."
    yield "Damage: offence − defence + the relative degree."
    if game.rule(DAMAGE_ROLL) != "off":
        yield f"The damage roll ({game.rule(DAMAGE_ROLL)}) is added to that, but not to a graze."
    yield f"A win by 1 is a graze, read on offence − defence: from {scratches} a Scratch, from {hurts} Hurt."
    yield "One who is dodging, casting, shifting or stunned cannot strike back."
    yield "One who is unaware, asleep, unconscious or out of the body makes no roll, and is hit against Poor."
    yield "One with no fighting skill fights untrained, at Poor."
    yield "In a shot only the shooter can wound. Distance and cover set the least result that hits."
    yield "Its target rolls the better of Dodge and the initiative attribute."
    yield f"Against a bow or a gun that roll is {signed(game.rule(DODGE_MISSILES))}."
    yield "Outnumbered: −1 for each foe past the first."
    yield "Beat all to hit one; tie the best to hit one beaten by 2."
    yield "All-out attack: +1 to the roll and to damage. The other wins a tie, and does 2 more damage."
    yield "All-out defence (guard=): +2 to the roll, and wounds nobody."
    yield "A stun of Hurt is a round at −1 to defend; Very Hurt, two at −2 to all; worse, a knockout."


rules.add(TOPICS, Topic("combat", "Exchanges, damage, grazes and stuns", _combat))
