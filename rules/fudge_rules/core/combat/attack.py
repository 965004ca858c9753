"""`attack`: one exchange of blows."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster, Stat, character
from fudge_rules.core.checks import Rolled, check_rollable, report_roll, roll
from fudge_rules.core.combat.damage import Blow, defensive_factors, land, offensive_factors
from fudge_rules.core.combat.exchange import Exchange, Hit, Side, describe
from fudge_rules.core.combat.wounds import SEVERITY, Severity
from fudge_rules.core.conditions import (
    STUNNED,
    act,
    check_not_stunned,
    check_opponent,
    conditions_of,
    end_rest,
    is_defenceless,
)
from fudge_rules.core.levels import LEVEL, POOR
from fudge_rules.core.modifiers import Modifier, trait_changes, use_up
from fudge_rules.core.naming import NAME, TraitOf
from fudge_rules.core.rolls.rolls import BONUS, by_gm
from fudge_rules.core.sheets.gear import usable_gear
from fudge_rules.core.time.clock import take_given_time
from fudge_rules.core.traits import DODGE, EVERY_TRAIT, NO_LEVEL, Role, aptitude, is_attribute
from fudge_rules.core.turn_order import mark_acted
from fudge_rules.core.view import DETAILS, ROW_KEYS, TOPICS, Detail, Move, Row, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe, Option, flag, option
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.state import Remark
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.words import typable

rules = Rules("fight")

LAST_FOUGHT_WITH = Stat("last-fought-with", "")


@rules.event("attacked")
@record
class Attacked(Remark):
    attacker: int
    foes: tuple[int, ...]


@record
class Combatant:
    """A fighter as the line names them."""

    who: Character
    trait: str = ""
    bonus: int = 0


@record
class Stance:
    amount: int


def _is_dodging(trait: str) -> bool:
    return fold(trait) in (fold(DODGE), "dodging")


def _shield(game: Game, who: Character) -> int:
    return max((shield.bonus for shield in usable_gear(game, who, "shield")), default=0)


def _trait_of(game: Game, foe: Combatant, attackers: str) -> str:
    who = foe.who
    if trait := foe.trait or LAST_FOUGHT_WITH.of(who):
        return trait
    if who.trait(attackers) or EVERY_TRAIT.of(who) != NO_LEVEL:
        return attackers
    skills = [trait.name for trait in who.traits if not is_attribute(game, who, trait.name)]
    choices = listed(dict.fromkeys((*skills[:6], DODGE)), "or")
    raise Malformed(f"What does {who} fight with? Put it after the name: {choices}.")


def _can_strike_back(game: Game, who: Character, trait: str) -> bool:
    hindered = any(c.helpless or c.busy or c is STUNNED for c in conditions_of(game, who))
    return not hindered and not _is_dodging(trait)


def _check_named(
    attacker: Character, foes: tuple[Combatant, ...], stances: int, hit: Character | None
) -> None:
    named = [attacker.id, *(foe.who.id for foe in foes)]
    if len(set(named)) < len(named):
        raise NotAllowed("Someone is named twice in that exchange. Name each fighter once.")
    if stances > len(named):
        raise Malformed(f"stance= gives {stances} stances for {len(named)} fighters. Give one each at most.")
    if hit and hit.id not in named[1:]:
        raise NotAllowed(f"{hit} is not a foe in that exchange. Give hit= one of those after “vs”.")


def _check_able(play: Play, attacker: Character, trait: str, foes: tuple[Combatant, ...]) -> None:
    act(play, attacker)
    if not _is_dodging(trait):
        check_not_stunned(play, attacker)
    for condition in conditions_of(play, attacker):
        if condition.defenceless and not condition.helpless:
            play.forbid(f"{attacker} is {condition.name}, and out of the body.")
    for foe in foes:
        check_opponent(play, foe.who)


def _roll(play: Play, who: Character, trait: str, extra: list[Modifier], *, defending: bool) -> Rolled:
    check_rollable(play, who, trait)
    rolled = roll(play, who, trait, "exchange", extra=extra, tags=["defence"] if defending else [])
    if not _is_dodging(trait):
        LAST_FOUGHT_WITH.set(play, who, rolled.trait)
    return rolled


def _defend(play: Play, foe: Combatant, trait: str, attacker: Character, *, oneway: bool) -> Side:
    strikes = not oneway and _can_strike_back(play, foe.who, trait)
    extra = by_gm(foe.bonus)
    if strikes:
        extra.append(Modifier(f"{attacker}’s shield", -_shield(play, attacker)))
        mark_acted(play, foe.who)
    rolled = _roll(play, foe.who, trait, extra, defending=True)
    end_rest(play, foe.who)
    return Side(foe.who, rolled.result, rolled, strikes=strikes)


def _roll_sides(
    play: Play, attacker: Combatant, foes: tuple[Combatant, ...], minimum: int, *, oneway: bool, unaware: bool
) -> list[Side]:
    """The attacker's side, and then each foe's. A shield counts only against one who can strike."""
    strikes = not _is_dodging(attacker.trait)
    defending = [] if unaware else [foe for foe in foes if not is_defenceless(play, foe.who)]
    traits = {foe: _trait_of(play, foe, attacker.trait) for foe in defending}
    shields = {foe: _shield(play, foe.who) for foe in defending if strikes}
    extra = [*by_gm(attacker.bonus), Modifier("outnumbered", 1 - len(foes))]
    if len(foes) == 1:
        extra.append(Modifier(f"{foes[0].who}’s shield", -shields.pop(foes[0], 0)))
    rolled = _roll(play, attacker.who, attacker.trait, extra, defending=not strikes)
    sides = [Side(attacker.who, rolled.result, rolled, strikes=strikes)]
    for foe in foes:
        if foe in defending:
            side = _defend(play, foe, traits[foe], attacker.who, oneway=oneway)
            sides.append(replace(side, shield=shields.get(foe, 0)))
        else:
            sides.append(Side(foe.who, minimum))
    return sides


@rules.verb(
    "attack",
    Arg("attacker", NAME),
    Arg("trait", TraitOf("attacker")),
    BONUS,
    "vs",
    Each("foes", Combatant, Arg("who", NAME), Maybe(Arg("trait", TraitOf("who"))), BONUS),
    options=[
        Option(
            "stance",
            Each("stances", Stance, Arg("amount", Number("±N", -2, 2))),
            "From −2 to +2 for each fighter as named: added to offence, taken off defence",
        ),
        flag("oneway", "Only the attacker can wound, as with a shot"),
        flag("unaware", "The target makes no roll, and is hit against Poor or min="),
        option("min", LEVEL, "The least result that hits; Poor unless given", "minimum"),
        option("hit", NAME, "Which beaten foe to hit; otherwise the one beaten by most"),
        flag("stun", "Stun rather than wound"),
        option("pull", SEVERITY, "Deal no worse than this wound"),
    ],
    examples=["attack Kara Sword vs Orc Axe", "attack Kara Sword +1 vs Orc Axe, Wolf Bite stance=-1"],
)
def attack(
    play: Play,
    attacker: Character,
    trait: str,
    foes: tuple[Combatant, ...],
    bonus: int = 0,
    stances: tuple[Stance, ...] = (),
    oneway: bool = False,
    unaware: bool = False,
    minimum: int = POOR,
    hit: Character | None = None,
    stun: bool = False,
    pull: Severity | None = None,
) -> None:
    """One exchange: an opposed roll, whose winner deals damage to the other.

    A foe's trait, if left out, is the one it last fought with. Against several foes the attacker is −1 for
    each past the first, and can hit only one. One who names Dodge only defends. `help combat` has the rules.
    """
    _check_named(attacker, foes, len(stances), hit)
    _check_able(play, attacker, trait, foes)
    sides = _roll_sides(
        play, Combatant(attacker, trait, bonus), foes, minimum, oneway=oneway, unaware=unaware
    )
    for place, stance in enumerate(stances):
        if sides[place].rolled:
            sides[place] = replace(sides[place], stance=stance.amount)
    exchange = Exchange(attacker=sides[0], foes=sides[1:], minimum=minimum, chosen=hit)
    play.emit(Attacked(attacker.id, tuple(foe.who.id for foe in foes)))
    describe(play, exchange)
    _report(play, exchange)
    _land_blows(play, exchange, stun=stun, pull=pull)
    for side in sides:
        _spend_strength(play, side.who)


def _report(play: Play, exchange: Exchange) -> None:
    attacker = exchange.attacker
    assert attacker.rolled
    success = exchange.dealt is not None if attacker.strikes else not exchange.taken
    report_roll(play, attacker.rolled, success, max(foe.result + foe.shield for foe in exchange.foes))


def _blow(game: Game, hit: Hit) -> Blow:
    offence, defence = offensive_factors(game, hit.striker.who), defensive_factors(game, hit.target.who)
    return Blow(offence, defence, degree=hit.degree, graze=hit.degree <= 1)


def _land_blows(play: Play, exchange: Exchange, *, stun: bool, pull: Severity | None) -> None:
    # The blows are simultaneous, so each is weighed before any lands.
    blows = [(hit, _blow(play, hit)) for hit in exchange.hits]
    take_given_time(play, [side.who for side in (exchange.attacker, *exchange.foes)])
    landed = []
    for hit, blow in blows:
        striker, target = hit.striker.who, hit.target.who
        meant = replace(blow, stun=stun, pull=pull) if hit.striker is exchange.attacker else blow
        # The previous blow may have removed this fighter, if it is an illusion.
        box = land(play, meant, striker, target) if target.id in play[Roster].by_id else None
        landed.append(
            {"by": striker.name, "on": target.name, "damage": blow.damage, "wound": box and box.fact}
        )
    first = landed[0] if landed else {}
    play.report(winner=first.get("by"), damage=first.get("damage"), wound=first.get("wound"), hits=landed)


def _spend_strength(play: Play, who: Character) -> None:
    """A boost of strength for one roll goes with the exchange, hit or miss."""
    use_up(play, trait_changes(play, who, aptitude(play, who, Role.STRENGTH)))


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
    yield Detail("Last fought with", LAST_FOUGHT_WITH.of(who))


_COMBAT = (
    "Whoever wins the exchange, with Poor or better, wounds the other.",
    "Offence: strength + Scale + weapon (−1 unarmed; a gun is the gun alone).",
    "Defence: Damage Capacity + armour + Scale. A shield comes off the opponent’s roll.",
    "Damage: offence − defence + the relative degree.",
    "A win by 1 is a graze, read on offence − defence: below 0 nothing, to 4 a Scratch, then Hurt.",
    "One who is dodging, casting, shifting or stunned cannot strike back.",
    "One who is unaware, asleep, unconscious or out of the body makes no roll, and is hit against Poor.",
    "Outnumbered: −1 for each foe past the first. Beat all to hit one; tie the best to hit one beaten by 2.",
    "A stun of Hurt is a round at −1 to defend; Very Hurt, two at −2 to all; worse, a knockout.",
)
rules.add(TOPICS, Topic("combat", "Exchanges, damage, grazes and stuns", lambda game: _COMBAT))
