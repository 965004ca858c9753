"""Setting up the fight that a forecast is about, on a copy of the game."""

from collections.abc import Sequence

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.engagements import is_able
from fudge_rules.core.combat.fights import fight, join, take_out, usual_fighters
from fudge_rules.core.combat.pairing import able_fighters, end_broken_engagements
from fudge_rules.core.conditions import TURNED
from fudge_rules.core.forecast.watching import DryRun
from fudge_rules.core.naming import Who, who_of
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.core.sides import Side, set_side, side_of
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.chance import middling
from fudge_rules.engine.game import Game
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed

MAX_FIGHTERS = 60


@record
class Staged:
    """A game with a fight on, and the side whose chances are wanted."""

    game: Game
    side: Side = "party"
    # As in "Kara and Mira win".
    wins: str = "Party wins"


def the_fight(game: Game) -> Staged:
    """The fight that is on, or else the one that `fight` would start."""
    play = DryRun(game, middling)
    if not game[Fight].round:
        _bring_together(play, [who for who in usual_fighters(game) if is_able(game, who)])
    _check_size(len(play[Fight].order))
    standing = {side_of(play, who) for who in able_fighters(play)}
    for side, nobody in (("party", "None of the party"), ("foes", "No foe")):
        if side not in standing:
            fix = "“fight add WHO” brings one in" if game[Fight].round else "Add one"
            raise NotAllowed(f"{nobody} is able to fight. {fix}, or name the sides: “forecast WHO vs WHO”.")
    return Staged(Game(play.book, play.state))


def a_fight_between(game: Game, ours: Who, theirs: Who) -> Staged:
    """With these fighters only, on these sides whatever their sheets say."""
    if twice := [who for who in ours if who in theirs.members]:
        raise NotAllowed(f"{names_with_verb(twice, 'is', 'are')} on both sides. Name each fighter once.")
    able = [[who for who in side if is_able(game, who)] for side in (ours, theirs)]
    for named, fit in zip((ours, theirs), able, strict=True):
        if not fit:
            raise NotAllowed(f"{names_with_verb(named, 'is', 'are')} out of the fight. Name someone able.")
    play = DryRun(game, middling)
    reversed_ = all(side_of(game, who) == "foes" for who in able[0])
    sides: tuple[Side, Side] = ("foes", "party") if reversed_ else ("party", "foes")
    for side, fighters in zip(sides, able, strict=True):
        for who in fighters:
            _enlist(play, who, side)
    _bring_together(play, [character(play, who.id) for fighters in able for who in fighters])
    wins = names_with_verb(able[0], "wins", "win") if len(able[0]) < 3 else f"{able[0][0]}’s side wins"
    return Staged(Game(play.book, play.state), sides[0], wins)


def _enlist(play: Play, who: Character, side: Side) -> None:
    TURNED.end(play, who)
    set_side(play, who, side)


def _check_size(fighters: int) -> None:
    if fighters > MAX_FIGHTERS:
        raise NotAllowed(
            f"A forecast covers up to {MAX_FIGHTERS} fighters. Name fewer: “forecast WHO vs WHO”."
        )


def _bring_together(play: Play, fighters: Sequence[Character]) -> None:
    _check_size(len(fighters))
    if not play[Fight].round:
        if fighters:
            fight(play, who_of(*fighters))
        return
    wanted = {who.id for who in fighters}
    if newcomers := [who for who in fighters if not play[Fight].holds(who.id)]:
        join(play, who_of(*newcomers))
    for each in play[Fight].order:
        if each.id not in wanted:
            take_out(play, each.id)
    end_broken_engagements(play)
