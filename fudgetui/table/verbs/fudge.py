"""`fudge`: a Fudge Point spent on a roll that has been made."""

from collections.abc import Iterable

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.checks import Rolled
from fudge_rules.core.combat.actions import command_for
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls.nudges import PUSH, Nudge, Push
from fudge_rules.core.sheets.experience import spend_fudge_point
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play, decide
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import Event
from fudge_rules.engine.text import signed
from fudgetui.store.journal.history import History
from fudgetui.table.amending.standing import Stretch, stretches
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply

rules = Rules("log")

_BOUGHT = {"max": "dice of +4 for", "succeed": "success for"}


def latest_roll(history: History) -> Stretch | None:
    """The latest command in which a character rolled."""
    rolled = (
        each
        for each in stretches(history)
        if any(isinstance(e, Rolled) and e.who for e in history.events(each.target))
    )
    return next(rolled, None)


def _check_it_helps(play: Play, moved: Rolled, push: Push, events_before: Iterable[Event]) -> None:
    """No point is spent for nothing."""
    rolls = (
        e for e in events_before if isinstance(e, Rolled) and (e.who, e.trait) == (moved.who, moved.trait)
    )
    was, name = next(rolls, None), moved.throw.who
    if was and was.result == moved.result and not was.fumbled:
        already = "is a success" if push == "succeed" else "counts as +4"
        raise NotAllowed(f"{name}’s roll {already} already. Use +1 to make it better.")
    decides = moved is next(event for event in play.events if isinstance(event, Rolled))
    if push == "succeed" and decides and play.facts.get("success") is False:
        raise NotAllowed(f"{name} must beat more than a difficulty there. Use +1 or max.")


@rules.verb(
    "fudge",
    Arg("spender", NAME),
    Arg("amount", PUSH),
    Maybe(Arg("roller", NAME, "OTHER")),
    Maybe(Arg("trait", TraitOf("roller", "spender"))),
    examples=["fudge Kara +1", "fudge Kara -1 Orc", "fudge Kara max", "fudge Kara succeed"],
    plain=True,
)
def fudge(
    call: Call, spender: Character, amount: Push, roller: Character | None = None, trait: str = ""
) -> Reply:
    """Spend a Fudge Point on a roll of the latest command that rolled.

    It moves the roll one level, counts the dice as +4 (`max`), or makes an unopposed roll succeed. It goes on
    the spender's first roll unless another character or trait is named. The command is decided again with the
    same dice, consequences and all, as one undo step.
    """
    roller, stretch = roller or spender, latest_roll(call.history)
    if stretch is None:
        raise NotAllowed(
            f"Nobody has rolled yet. To spend a point on something else: “fudge {spender} for=…”."
        )
    from fudgetui.table.amending.retake import Retake

    retake = Retake(call, stretch)
    command, then = retake.old_command(), retake.game[Roster].by_id.get(roller.id)
    if then is None:
        raise NotAllowed(f"{roller} was not there for the latest roll. Name someone who made one.")
    nudge = Nudge(then, amount, trait)
    first = retake.run(command.with_common(nudge=(*command.common.get("nudge", ()), nudge)))
    moved = nudge.roll_in(first)
    assert moved
    if not isinstance(amount, int):
        _check_it_helps(first, moved, amount, retake.target.events)
    bought = signed(amount) + " to" if isinstance(amount, int) else _BOUGHT[amount]
    purpose = f"{bought} {roller}’s " + (moved.trait if roller.kind == "pc" else "roll")
    game = retake.game
    payment = command_for(game, spend_fudge_point, who=game[Roster].by_id[spender.id], purpose=purpose)
    payment = payment.with_common(**call.command.common)
    unseen = first.secret or moved.secret
    retake.add(decide(game, payment.with_common(secret=True) if unseen else payment, call.dice))
    return retake.commit(f"A Fudge Point decides #{stretch.target.origin} again", first)
