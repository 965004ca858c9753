"""An `attack` line that amends a round corrects that one blow, and leaves the rest of the round standing."""

from dataclasses import replace
from itertools import chain, repeat

from fudge_rules.core.combat.attack_line import AttackLine, who_of, with_names
from fudge_rules.core.combat.rounds import Change
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import REAL_DICE, real_dice_of
from fudge_rules.engine.refusals import NotAllowed


def as_correction(game: Game, old: Command, new: Command) -> Command:
    """The `round` command `old`, with the `attack` command `new` in it. `game` is as it stood before."""
    typed = AttackLine.of(new.args)
    line = with_names(game, typed, subject=None)
    attacker, *others = line.attackers
    given = real_dice_of(new)
    plain = AttackLine(
        line.attackers,
        line.trait,
        line.bonus,
        line.foes,
        all_out=line.all_out,
        guard=line.guard,
        oneway=line.oneway,
    )
    if others or line != plain or new.common.keys() - set(REAL_DICE) or len(given) > 1 + len(line.foes):
        raise NotAllowed(
            "One blow of a round can be given another trait, modifier, target or dice, or be all-out. "
            "For anything else, undo the round and use “engage”."
        )
    dice, first = chain(given, repeat(None)), line.targets[0]
    aimed = bool(typed.foes) and len(line.foes) == 1
    changes = [Change(attacker, line.trait, line.bonus, first if aimed else None, next(dice))]
    for foe, who in zip(line.foes, line.targets, strict=True):
        joins = typed.foes and not aimed
        changes.append(Change(who, foe.their_trait, foe.their_bonus, attacker if joins else None, next(dice)))
    named = [change.who for change in changes]
    earlier = (change for change in old.args.get("changes", ()) if change.who not in named)
    args: dict[str, object] = {"changes": (*earlier, *(each for each in changes if each != Change(each.who)))}
    for option, now in (("all_out", line.all_out), ("guard", line.guard)):
        before = (who for who in old.args.get(option, ()) if who not in named)
        args[option] = who_of(*before, *(who for who in now if who in named))
    return replace(old, args={name: value for name, value in args.items() if value})
