"""`attack`: one exchange of blows."""

from collections.abc import Iterator
from dataclasses import dataclass

from fudge_rules.core.characters import Character, Stat, character
from fudge_rules.core.checks import Rolled, check_rollable, explain, report_roll, roll
from fudge_rules.core.conditions import STUNNED, act, conditions_of, is_defenceless, rouse
from fudge_rules.core.damage import Blow, defensive_factors, land, offensive_factors
from fudge_rules.core.effects import Effects, end_effect
from fudge_rules.core.gear import usable_gear
from fudge_rules.core.levels import LEVEL, POOR, level_name, result_name
from fudge_rules.core.modifiers import Modifier, trait_changes
from fudge_rules.core.naming import NAME, TraitOf
from fudge_rules.core.rolls import BONUS, by_gm
from fudge_rules.core.traits import DODGE, EVERY_TRAIT, NO_LEVEL, Role, aptitude
from fudge_rules.core.turn_order import Fight, mark_acted
from fudge_rules.core.view import ROW_KEYS, TOPICS, Move, Row, Topic
from fudge_rules.core.wounds import SEVERITY, Severity
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe, Option, flag, option
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.state import Remark
from fudge_rules.engine.text import fold, listed, signed
from fudge_rules.engine.words import typable

rules = Rules("fight")

LAST_FOUGHT_WITH = Stat("last-fought-with", "")


@rules.event("attacked")
@dataclass(frozen=True)
class Attacked(Remark):
    attacker: int
    foes: tuple[int, ...]


@dataclass(frozen=True)
class Foe:
    who: Character
    trait: str = ""
    bonus: int = 0


@dataclass(frozen=True)
class Stance:
    amount: int


@dataclass(frozen=True)
class _Side:
    """One fighter's part in the exchange. One who makes no roll stands at a fixed level."""

    who: Character
    rolled: Rolled | None
    result: int
    stance: int = 0
    strikes: bool = True
    # A shield that is not already in the opponent's roll.
    shield: int = 0


def _degree(striker: _Side, target: _Side, minimum: int) -> int | None:
    """By how much the striker wins, if they do."""
    offence = striker.result + striker.stance - target.shield
    degree = offence - (target.result - target.stance)
    won = striker.strikes and offence >= minimum and degree >= (1 if target.rolled else 0)
    return degree if won else None


def _shield(game: Game, who: Character) -> int:
    return max((shield.bonus for shield in usable_gear(game, who, "shield")), default=0)


def _trait_of(play: Play, foe: Foe, attackers: str) -> str:
    who = foe.who
    shared = who.trait(attackers) or EVERY_TRAIT.of(who) != NO_LEVEL
    if trait := foe.trait or LAST_FOUGHT_WITH.of(who) or attackers * bool(shared):
        return trait
    choices = listed([*(trait.name for trait in who.traits[:6]), DODGE], "or")
    raise Malformed(f"What does {who} fight with? Put it after the name: {choices}.")


def _roll_side(play: Play, who: Character, trait: str, extra: list[Modifier], *, attacking: bool) -> Rolled:
    check_rollable(play, who, trait)
    rolled = roll(play, who, trait, "exchange", extra=extra, tags=["defence"] * (not attacking))
    if fold(trait) != fold(DODGE):
        LAST_FOUGHT_WITH.set(play, who, rolled.trait)
    return rolled


def _can_strike_back(game: Game, who: Character, trait: str) -> bool:
    hindered = any(c.helpless or c.busy or c is STUNNED for c in conditions_of(game, who))
    return not hindered and fold(trait) not in (fold(DODGE), "dodging")


def _check_attacker(
    play: Play, attacker: Character, foes: tuple[Foe, ...], stances: tuple[Stance, ...]
) -> None:
    named = [attacker.id, *(foe.who.id for foe in foes)]
    if len(set(named)) < len(named):
        raise NotAllowed("Someone is named twice in that exchange. Name each fighter once.")
    if len(stances) > len(named):
        raise Malformed(
            f"stance= gives {len(stances)} stances for {len(named)} fighters. Give one each at most."
        )
    act(play, attacker)
    if play[Fight].round and STUNNED.on(play, attacker):
        play.forbid(f"{attacker} is stunned, and cannot attack.")
    for condition in conditions_of(play, attacker):
        if condition.defenceless and not condition.helpless:
            play.forbid(f"{attacker} is {condition.name}, and out of the body.")


@rules.verb(
    "attack",
    Arg("attacker", NAME),
    Arg("trait", TraitOf("attacker")),
    BONUS,
    "vs",
    Each("foes", Foe, Arg("who", NAME), Maybe(Arg("trait", TraitOf("who"))), BONUS),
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
    foes: tuple[Foe, ...],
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
    each past the first, and can hit only one. `help combat` has the rules.
    """
    _check_attacker(play, attacker, foes, stances)
    if hit and hit not in [foe.who for foe in foes]:
        raise NotAllowed(f"{hit} is not in that exchange. Give hit= one of the foes.")
    stance = [*(each.amount for each in stances), *[0] * (len(foes) + 1)]
    traits = [
        None if unaware or is_defenceless(play, foe.who) else _trait_of(play, foe, trait) for foe in foes
    ]
    shields = [_shield(play, foe.who) if theirs else 0 for foe, theirs in zip(foes, traits, strict=True)]

    alone = len(foes) == 1
    extra = [*by_gm(bonus), Modifier("outnumbered", 1 - len(foes))]
    extra += [Modifier(f"{foes[0].who}’s shield", -shields[0])] * alone
    rolled = _roll_side(play, attacker, trait, extra, attacking=True)
    ours = _Side(attacker, rolled, rolled.result, stance[0])
    theirs = []
    for foe, their_trait, shield, their_stance in zip(foes, traits, shields, stance[1:], strict=False):
        if their_trait is None:
            theirs.append(_Side(foe.who, None, minimum, strikes=False))
            continue
        strikes = not oneway and _can_strike_back(play, foe.who, their_trait)
        extra = [*by_gm(foe.bonus), Modifier(f"{attacker}’s shield", -_shield(play, attacker) * strikes)]
        defence = _roll_side(play, foe.who, their_trait, extra, attacking=False)
        theirs.append(_Side(foe.who, defence, defence.result, their_stance, strikes, shield * (not alone)))
        rouse(play, foe.who)
        if strikes:
            mark_acted(play, foe.who)

    play.emit(Attacked(attacker.id, tuple(foe.who.id for foe in foes)))
    hits = _hits(ours, theirs, minimum, hit)
    _describe(play, ours, theirs, hits, minimum)
    blows = [
        Blow(
            offensive_factors(play, striker.who),
            defensive_factors(play, target.who),
            degree,
            graze=degree <= 1,
            pull=pull if striker is ours else None,
            stun=stun and striker is ours,
        )
        for striker, target, degree in hits
    ]
    boxes = [
        land(play, blow, striker.who, target.who)
        for blow, (striker, target, _) in zip(blows, hits, strict=True)
    ]
    for side in (ours, *theirs):
        _spend_strength(play, side.who)

    best = max(theirs, key=lambda side: side.result + side.shield)
    report_roll(play, rolled, any(striker is ours for striker, _, _ in hits), best.result + best.shield)
    play.report(
        winner=hits[0][0].who.name if hits else None,
        damage=blows[0].damage if hits else None,
        wound=boxes[0].fact if hits and boxes[0] else None,
        hits=[
            {"by": striker.who.name, "on": target.who.name, "damage": blow.damage, "wound": box and box.fact}
            for (striker, target, _), blow, box in zip(hits, blows, boxes, strict=True)
        ],
    )


def _hits(
    ours: _Side, theirs: list[_Side], minimum: int, chosen: Character | None
) -> list[tuple[_Side, _Side, int]]:
    """Each striker, target and relative degree; the better blow first."""
    taken = [(foe, ours, d) for foe in theirs if (d := _degree(foe, ours, minimum)) is not None]
    dealt = [(ours, foe, d) for foe in theirs if (d := _degree(ours, foe, minimum)) is not None]
    if len(theirs) > 1:
        lead = min(ours.result + ours.stance - foe.shield - (foe.result - foe.stance) for foe in theirs)
        beat_all = len(dealt) == len(theirs)
        dealt = [] if taken or lead < 0 else [hit for hit in dealt if beat_all or hit[2] >= 2]
        dealt = sorted(dealt, key=lambda hit: (hit[1].who != chosen, -hit[2]))[:1]
    return sorted(dealt + taken, key=lambda hit: -hit[2]) if dealt else taken


def _describe(
    play: Play, ours: _Side, theirs: list[_Side], hits: list[tuple[_Side, _Side, int]], minimum: int
) -> None:
    wins = [
        f"{striker.who} {'beats' if target.rolled else 'strikes'} {target.who} by {d}"
        for striker, target, d in hits
    ]
    foes = listed(side.who.name for side in theirs)
    play.say(f"{ours.who} attacks {foes}: {listed(wins) or 'nobody is hit'}")
    explain(play, *(side.rolled for side in (ours, *theirs) if side.rolled))
    for side in (ours, *theirs):
        if side.rolled is None:
            play.say(f"{side.who} does not defend, and is hit at {level_name(play, minimum)}", "detail")
        if side.stance:
            offence, defence = (result_name(play, side.result + sign * side.stance) for sign in (1, -1))
            play.say(
                f"{side.who}’s stance {signed(side.stance)}: offence {offence}, defence {defence}", "detail"
            )
        if side.shield:
            play.say(f"{side.who}’s shield is {signed(-side.shield)} to {ours.who}", "detail", players="")


def _spend_strength(play: Play, who: Character) -> None:
    """A boost of strength for one roll goes with the exchange, hit or miss."""
    for modifier in trait_changes(play, who, aptitude(play, who, Role.STRENGTH)):
        if used_up := play[Effects].get(modifier.spends):
            end_effect(play, used_up, quietly=True)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    if row.pane == "party":
        who = character(game, row.who)
        trait = LAST_FOUGHT_WITH.of(who)
        yield Move("Attack", f"attack {typable(who.name)} " + f"{typable(trait)} vs " * bool(trait), "a")


_COMBAT = (
    "Whoever wins the exchange, with Poor or better, wounds the other.",
    "Offence: strength + Scale + weapon (−1 unarmed; a gun is the gun alone).",
    "Defence: Damage Capacity + armour + Scale. A shield comes off the opponent’s roll.",
    "Damage: offence − defence + the relative degree.",
    "A win by 1 is a graze, read on offence − defence: below 0 nothing, to 4 a Scratch, then Hurt.",
    "One who is dodging, casting, shifting or stunned cannot strike back.",
    "Outnumbered: −1 for each foe past the first. Beat all to hit one; tie the best to hit one beaten by 2.",
    "A stun of Hurt is a round at −1 to defend; Very Hurt, two at −2 to all; worse, a knockout.",
)
rules.add(TOPICS, Topic("combat", "Exchanges, damage, grazes and stuns", lambda game: _COMBAT))
