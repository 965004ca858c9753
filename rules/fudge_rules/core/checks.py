"""The one function that every Fudge roll goes through, and how its arithmetic is shown."""

from collections.abc import Callable, Hashable, Iterable
from typing import Literal

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.effects import Effects
from fudge_rules.core.fudge_dice import called_out, dice_of, table_dice
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.levels import level_name, result_name
from fudge_rules.core.modifiers import Check, Modifier, gather, total, use_up
from fudge_rules.core.traits import Aptitude, Role, aptitude, has_default
from fudge_rules.engine.dice import FUDGE_DIE, Dice, DiceCall, Throw
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import SUMMARIES, PlaySummary
from fudge_rules.engine.play import FINISH, Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Remark
from fudge_rules.engine.text import listed, signed

rules = Rules("dice")

CRITICAL = 4

# Modifiers that come from the command being decided, rather than from the state.
COMMAND_MODIFIERS: Hook[Callable[[Play, Check], Iterable[Modifier]]] = Hook()
# Each may put another level in place of the one on the sheet, as a skill that is lent or forgotten does.
LEARNED: Hook[Callable[[Game, Character, Aptitude], Aptitude]] = Hook()
# Each may change a character's roll once its dice are down.
AFTER_DICE: Hook[Callable[[Play, "Rolled"], "Rolled"]] = Hook()


@rules.event("rolled")
@record
class Rolled(Remark):
    # 0 for a situational roll, which no character makes.
    who: int
    trait: str
    base: int
    throw: Throw
    at: int
    modifiers: tuple[Modifier, ...] = ()
    # The difficulty of an unopposed roll.
    against: int | None = None
    untrained: bool = False
    # Any success counts as critical.
    inspired: bool = False
    secret: bool = False
    # The Fudge dice that a foe threw in place of the table's dice: 0, 1 or 2.
    fewer_dice: int | None = None
    # A Fudge Point has made up for the dice, so they are no critical failure.
    rescued: bool = False

    def throws(self) -> tuple[Throw, ...]:
        return () if self.fewer_dice == 0 else (self.throw,)

    def dice(self, game: Game) -> Dice:
        return table_dice(game) if self.fewer_dice is None else Dice(self.fewer_dice, FUDGE_DIE)

    @property
    def natural(self) -> int:
        return self.throw.result

    @property
    def level(self) -> int:
        return self.base + total(self.modifiers)

    @property
    def result(self) -> int:
        return self.level + self.natural

    @property
    def margin(self) -> int:
        return self.result - (self.against or 0)

    @property
    def success(self) -> bool:
        return self.margin >= 0

    @property
    def fumbled(self) -> bool:
        return self.natural <= -CRITICAL and not self.rescued

    def critical(self, success: bool) -> Literal["success", "failure"] | None:
        if self.natural >= CRITICAL or (self.inspired and success):
            return "success"
        return "failure" if self.fumbled else None


def _as_the_player_knows_it(play: Play, who: Character, trait: str, foes: list[Character]) -> str:
    """A skill or a weapon that they or a foe have only in secret is not named."""
    if play.unattended or who.kind != "pc" or who.as_known.trait(trait):
        return trait
    return (
        "A roll" if HeldInSecret(play).named_by_a_rule(trait, [each.id for each in (who, *foes)]) else trait
    )


def roll(
    play: Play,
    who: Character,
    wanted: str | Role | Aptitude,
    purpose: str,
    *,
    against: int | None = None,
    extra: Iterable[Modifier] = (),
    tags: Iterable[str] = (),
    why: str = "",
    facing: Iterable[Character] = (),
) -> Rolled:
    """Roll a trait with all its modifiers. `amend` finds the dice again by the character and `purpose`.

    When a player is asked for the dice, `facing` is against whom, and `why` tells the GM more than `purpose`.
    """
    who = character(play, who.id)
    trait = _resolved(play, who, wanted)
    check = Check(who, trait, frozenset(tags))
    commanded = [modifier for offer in play.added(COMMAND_MODIFIERS) for modifier in offer(play, check)]
    modifiers = (*gather(play, check), *(modifier for modifier in extra if modifier.amount), *commanded)
    level = f"{trait.name} {level_name(play, trait.level)} {_signed_total(modifiers)}".rstrip()
    foes = list(facing) if who.kind == "pc" else []
    known_foes = _against(foe.known_as or foe.name for foe in foes if not foe.hidden)
    call = DiceCall(
        who=who.name,
        purpose=purpose,
        dice=dice_of(play, who),
        label=f"{who}: {why or purpose}{_against(foe.name for foe in foes)}, {level}",
        roller=who.id,
        told="" if play.secret else _as_the_player_knows_it(play, who, trait.name, foes) + known_foes,
        by_player=who.kind == "pc",
        settles=play.settling,
    )
    spent = [effect for each in modifiers if each.spends and (effect := play[Effects].get(each.spends))]
    rolled = Rolled(
        who=who.id,
        trait=trait.name,
        base=trait.level,
        throw=play.throw(call, called_out(play, trait.level + total(modifiers), call.dice)),
        at=play.now,
        modifiers=modifiers,
        against=against,
        untrained=trait.untrained,
        inspired=any(effect.critical for effect in spent),
        secret=play.secret,
        fewer_dice=None if call.dice == table_dice(play) else call.dice.count,
    )
    for change in play.added(AFTER_DICE):
        rolled = change(play, rolled)
    play.emit(rolled)
    use_up(play, modifiers)
    return rolled


def _against(names: Iterable[str]) -> str:
    return f" against {all_of_them}" if (all_of_them := listed(names)) else ""


def roll_situation(
    play: Play, what: str, level: int, *, against: int | None = None, extra: Iterable[Modifier] = ()
) -> Rolled:
    call = DiceCall(who="", purpose=what, dice=table_dice(play), label=what, settles=play.settling)
    modifiers = tuple(modifier for modifier in extra if modifier.amount)
    rolled = Rolled(
        who=0,
        trait=what,
        base=level,
        throw=play.throw(call, called_out(play, level + total(modifiers), call.dice)),
        at=play.now,
        modifiers=modifiers,
        against=against,
        secret=play.secret,
    )
    play.emit(rolled)
    return rolled


@rules.hook(FINISH)
def _check_a_result_could_be_called_out(play: Play) -> None:
    if "got" in play.command.common:
        first = next((event for event in play.events if event.throws()), None)
        if not isinstance(first, Rolled):
            raise Malformed("That rolls no trait, so nobody can have got a result. Leave “got” out.")


def _resolved(game: Game, who: Character, wanted: str | Role | Aptitude) -> Aptitude:
    return wanted if isinstance(wanted, Aptitude) else aptitude(game, who, wanted)


def standing_level(game: Game, who: Character, wanted: str | Role | Aptitude) -> int:
    """The level that a roll would be made at, for working out odds."""
    trait = _resolved(game, who, wanted)
    return trait.level + total(gather(game, Check(who, trait)))


def one_roll_bonus(game: Game, who: Character, wanted: str | Role | Aptitude) -> int:
    """The part of the standing level that the next roll uses up."""
    check = Check(who, _resolved(game, who, wanted))
    return total(modifier for modifier in gather(game, check) if modifier.spends)


def learned(game: Game, who: Character, name: str) -> Aptitude:
    """How well a trait is known just now, which wounds and modifiers do not touch."""
    trait = aptitude(game, who, name)
    for change in game.added(LEARNED):
        trait = change(game, who, trait)
    return trait


def require_skill(play: Play, who: Character, name: str) -> Aptitude:
    trait = aptitude(play, who, name)
    if learned(play, who, name).untrained:
        if not trait.untrained:
            play.forbid(f"{who} has forgotten {trait.name} for now, and it has no default.")
        else:
            play.forbid(f"{who} has no {name}, and it has no default; add it with “set {who}: {name} Fair”.")
    return trait


def check_rollable(play: Play, who: Character, name: str) -> None:
    if learned(play, who, name).untrained and not has_default(play, who, name):
        require_skill(play, who, name)


def _signed_total(modifiers: Iterable[Modifier]) -> str:
    return signed(amount) if (amount := total(modifiers)) else ""


def arithmetic(game: Game, rolled: Rolled) -> str:
    base = f"{rolled.trait} {level_name(game, rolled.base)}"
    if rolled.untrained:
        base += " (untrained)"
    return " ".join((base, *map(str, rolled.modifiers), _outcome(game, rolled)))


def _outcome(game: Game, rolled: Rolled) -> str:
    against = "" if rolled.against is None else f" vs {result_name(game, rolled.against)}"
    natural = f", a natural {signed(rolled.natural)}" if abs(rolled.natural) >= CRITICAL else ""
    thrown = f"{rolled.throw} " if rolled.throws() else ""
    return f"{thrown}= {result_name(game, rolled.result)}{against}{natural}"


def explain(play: Play, *rolls: Rolled, named: bool = False, topic: Hashable = None) -> None:
    """Put each roll's sum under the last line. The players get no modifiers, since one may be secret."""
    for rolled in rolls:
        who = play[Roster].by_id.get(rolled.who)
        name = f"{rolled.throw.who}: " if (named or len(rolls) > 1) and rolled.who else ""
        if who and who.kind == "pc":
            players = f"{name}{rolled.trait} {_outcome(play, rolled)}"
        else:
            players = f"{name or 'Rolled '}{result_name(play, rolled.result)}"
        if rolled.throws():
            play.say_arithmetic(name + arithmetic(play, rolled), rolled.throw, players=players, topic=topic)
        else:
            play.say(name + arithmetic(play, rolled), "detail", players=players, topic=topic)


def report_roll(play: Play, rolled: Rolled, success: bool, against: int | None = None) -> None:
    """The facts common to every roll. `against` is the opponent's result, where there is one."""
    against = (rolled.against or 0) if against is None else against
    play.report(
        rolled=rolled.result,
        against=against,
        margin=rolled.result - against,
        success=success,
        critical=rolled.critical(success),
    )


def level_summary(game: Game, base: int, level: int) -> str:
    """As in "Great −3 = Mediocre"."""
    if level == base:
        return level_name(game, base)
    return f"{level_name(game, base)} {signed(level - base)} = {level_name(game, level)}"


def margin_name(margin: int) -> str:
    return f"by {signed(margin)}" if margin else "tie"


@rules.hook(SUMMARIES)
def _summarise(play: Play) -> PlaySummary | None:
    first = next((event for event in play.events if isinstance(event, Rolled)), None)
    if first is None or not play.settled_by_dice:
        return None
    level, margin = level_summary(play, first.base, first.level), play.facts.get("margin")
    if first.who and first.against is None and margin is not None:
        return PlaySummary(level, margin_name(margin), margin, tuple(play.notes))
    # A group's chart is of its best result.
    result = play.facts["rolled"] if "succeeded" in play.facts else first.result
    return PlaySummary(level, result_name(play, result), result, tuple(play.notes))
