"""A line that amends one blow of a `round` or `turn` leaves the rest standing, earlier corrections too."""

from dataclasses import replace
from itertools import chain, repeat

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.attack_line import AttackLine, with_names
from fudge_rules.core.combat.rounds import Change, play_round, play_turn
from fudge_rules.core.naming import who_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import REAL_DICE, real_dice_of
from fudge_rules.engine.refusals import NotAllowed


def plays_blows(command: Command) -> bool:
    return command.verb.run in (play_round, play_turn)


def changes_blows(command: Command) -> bool:
    return plays_blows(command) and any(command.args.values())


def as_correction(game: Game, old: Command, new: Command) -> Command:
    """What `new` comes to in place of `old`, a round or a turn. `game` is as it stood before."""
    if new.verb.name == "attack":
        return _with_attack(game, old, new)
    changes = new.args.get("changes", ())
    # A line that repeats a correction is the old line edited, so it is taken whole.
    if not changes_blows(new) or any(change in old.args.get("changes", ()) for change in changes):
        return new
    # Dice are not kept in the line, so a corrected die replaces nothing.
    named = [change.who for change in changes if change != Change(change.who, dice=change.dice)]
    dice = {change.who.id: change.dice for change in changes if change.who not in named}
    earlier = [replace(each, dice=dice.pop(each.who.id, None)) for each in _changes_besides(old, named)]
    later = (change for change in changes if change.who in named or change.who.id in dice)
    args = {**old.args, **{name: value for name, value in new.args.items() if value}}
    return _with_args(old.with_common(**new.common), {**args, "changes": (*earlier, *later)})


def _changes_besides(old: Command, named: list[Character]) -> list[Change]:
    return [change for change in old.args.get("changes", ()) if change.who not in named]


def _with_args(command: Command, args: dict[str, object]) -> Command:
    return replace(command, args={name: value for name, value in args.items() if value})


def _with_attack(game: Game, old: Command, new: Command) -> Command:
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
    earlier = _changes_besides(old, named)
    args: dict[str, object] = {"changes": (*earlier, *(each for each in changes if each != Change(each.who)))}
    for option, now in (("all_out", line.all_out), ("guard", line.guard)):
        before = (who for who in old.args.get(option, ()) if who not in named)
        args[option] = who_of(*before, *(who for who in now if who in named))
    return _with_args(old, args)
