"""A player's proposal as a command of the GM's game. No text from a phone is ever read as a line."""

from collections.abc import Callable
from itertools import islice
from typing import assert_never

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.checks import Rolled
from fudge_rules.core.combat.actions import command_for
from fudge_rules.core.combat.intents import plan_for
from fudge_rules.core.naming import who_of
from fudge_rules.core.rolls.rolls import unopposed
from fudge_rules.core.time.notes import note
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.odds import Odds, odds_of
from fudge_rules.engine.progress import Abandoned, while_wanted
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudgetui.language.reading import paraphrase
from fudgetui.language.trial import try_out
from fudgetui.store.journal.history import History
from fudgetui.table.amending.standing import MAX_STEPS_BACK
from fudgetui.table.table import Table
from fudgetui.table.verbs.fudge import fudge, latest_roll
from fudgetui.table.verbs.manifest import TABLE_VERBS
from fudgetui.web.messages import Act, Fudge, Note, Roll
from fudgetui.web.room import Proposal
from fudgetui.web.wishes import action_named


def _here(game: Game, who: int) -> Character:
    if who not in game[Roster].by_id:
        raise NotAllowed("Someone whom it names has left the campaign. Decline it.")
    return game[Roster].by_id[who]


def _roll_meant(history: History, who: Character, after: int) -> int:
    """The number of the last roll that the player had seen themselves make when they asked."""
    for number in islice(history.chain(after), MAX_STEPS_BACK):
        for step in reversed(history.journal[number].steps):
            rolls = (event for event in history.events(step) if isinstance(event, Rolled))
            if not step.secret and any(roll.who == who.id for roll in rolls):
                return step.origin
    raise NotAllowed(f"{who} had made no roll to spend it on. Decline it.")


def command_of(table: Table, proposal: Proposal, *, at_once: bool = False) -> Command:
    """Raises a refusal if it no longer makes sense. A fighter's action is their plan, unless `at_once`."""
    game, who = table.game, _here(table.game, proposal.who)
    match wish := proposal.wish:
        case Roll():
            return command_for(game, unopposed, who=who_of(who), trait=wish.trait)
        case Act():
            action = action_named(game, who, wish.action)
            target = _here(game, proposal.target) if proposal.target else None
            if game[Fight].holds(who.id) and not at_once:
                return plan_for(game, who, action, target)
            return action.command(target) if target else action.command()
        case Fudge():
            meant, latest = _roll_meant(table.history, who, proposal.after), latest_roll(table.history)
            if latest is None or latest.target.origin != meant:
                raise NotAllowed(
                    f"{who} means the roll of #{meant}, which is not the latest now. "
                    "Decline it, or undo or redo until it is."
                )
            verb = next(verb for verb in TABLE_VERBS if verb.run is fudge)
            return Command(verb, {"spender": who, "amount": 1 if wish.push == "+1" else wish.push})
        case Note():
            return command_for(game, note, text=f"{who}: {wish.text}")
        case _:
            assert_never(wish)


def outlook(
    game: Game, command: Command, at_once: Command, wanted: Callable[[], bool]
) -> tuple[str, Odds | None]:
    """Its reading and its odds if played at once, or a refusal. It is for a worker, which `wanted` stops."""
    if not (play := try_out(game, command)):
        return "", None
    try:
        odds = odds_of(game, at_once, while_wanted(wanted))
    except (Refusal, Abandoned):
        odds = None
    return paraphrase(play).sentence, odds
