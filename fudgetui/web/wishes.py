"""What a player may propose, going only by what they know."""

from typing import assert_never

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.actions import Action
from fudge_rules.core.combat.intents import targets_for
from fudge_rules.core.combat.weapon_actions import actions_of
from fudge_rules.core.sheets.experience import FUDGE_POINTS
from fudge_rules.core.sides import side_of
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.web.messages import Act, Fudge, Note, Roll, Wish

PUSHES = {"+1": "one level better", "max": "the dice count as +4", "succeed": "an unopposed roll succeeds"}


def targets_of(game: Game, who: Character, action: Action) -> list[Character]:
    if game[Fight].holds(who.id) or action.aim == "nobody":
        return targets_for(game, who, action)
    here = (each for each in game[Roster].characters if not each.away)
    return [each for each in here if (side_of(game, each) != side_of(game, who)) == (action.aim == "enemy")]


def action_named(game: Game, who: Character, name: str) -> Action:
    action = next((each for each in actions_of(game, who) if each.name == name), None)
    if action is None:
        raise NotAllowed(f"{who} cannot do that now.")
    return action


def checked(game: Game, who: Character, wish: Wish) -> tuple[str, int]:
    """The wish in words, and its target's id or 0. Refuses whatever the player's page would not offer."""
    match wish:
        case Roll():
            if not any(trait.name == wish.trait for trait in who.traits):
                raise NotAllowed(f"That is not on {who}’s sheet. Pick a trait that is.")
            return f"Roll {wish.trait}", 0
        case Act():
            action = action_named(game, who, wish.action)
            target = next((each for each in targets_of(game, who, action) if each.name == wish.target), None)
            if target is None and (wish.target or action.aim != "nobody"):
                raise NotAllowed(f"That is no target for {action.name} now. Pick another.")
            return (f"{action.name} → {target}", target.id) if target else (action.name, 0)
        case Fudge():
            if not FUDGE_POINTS.of(who):
                raise NotAllowed(f"{who} has no Fudge Points.")
            return f"A Fudge Point: {PUSHES[wish.push]}", 0
        case Note():
            return f"Note: {wish.text}", 0
        case _:
            assert_never(wish)
