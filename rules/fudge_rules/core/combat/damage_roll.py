"""The damage roll: dice that are added to a blow once the exchange is won."""

from dataclasses import replace

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.damage import Blow
from fudge_rules.core.fudge_dice import dice_of, table_dice
from fudge_rules.core.modifiers import Modifier
from fudge_rules.engine.dice import FUDGE_DIE, NO_DICE, Dice, DiceCall, Throw
from fudge_rules.engine.kinds import one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Remark

rules = Rules("fight")

DAMAGE_ROLL = rules.house_rule(
    "damage-roll",
    one_of("off|1dF|4dF|limited", "off", "1dF", "4dF", "limited"),
    "off",
    "Dice added to a blow that is no graze; limited is 4dF that at most doubles it",
)


@rules.event("damage-rolled")
@record
class DamageRolled(Remark):
    striker: int
    throw: Throw

    def throws(self) -> tuple[Throw, ...]:
        return (self.throw,)


def limited(damage: int, rolled: int) -> int:
    """The total, where dice can neither undo a wound nor make much of a harmless blow."""
    return max(1, min(damage + rolled, 2 * damage)) if damage > 0 else min(damage + rolled, 1)


def with_damage_roll(play: Play, blow: Blow, by: Character, target: Character) -> Blow:
    rule = play.rule(DAMAGE_ROLL)
    if rule == "off" or blow.graze:
        return blow
    # Where only the players roll, they roll the damage that they take too.
    roller = target if dice_of(play, by) == NO_DICE and target.kind == "pc" else by
    blow_is = "dealt" if roller is by else "taken"
    throw = play.throw(
        DiceCall(
            who=roller.name,
            purpose="damage",
            dice=Dice(1, FUDGE_DIE) if rule == "1dF" else table_dice(play),
            label=f"{roller}: the damage roll, for the blow {blow_is}",
            told="" if play.secret else f"Damage, for the blow {blow_is}",
            roller=roller.id,
            by_player=roller.kind == "pc",
            settles=play.settling,
        )
    )
    play.emit(DamageRolled(by.id, throw))
    added = limited(blow.damage, throw.result) - blow.damage if rule == "limited" else throw.result
    name = f"damage roll {throw}" + ("" if added == throw.result else ", limited")
    return replace(blow, damage_roll=Modifier(name, added))
