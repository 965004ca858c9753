"""An open line must not show what the players have not noticed: that someone is missing, or a fight is on."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.conditions import fallen
from fudge_rules.core.display.unnoticed import Unnoticed
from fudge_rules.core.effects import Effects
from fudge_rules.core.naming import WHO, Who, named_by_args
from fudge_rules.core.projection import known_to
from fudge_rules.core.sheets.telltale_names import offer_secret
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import FINISH, Play
from fudge_rules.engine.text import mentions

rules = Rules("table")


def _believed_members(game: Game, known: Game, group: str) -> list[Character]:
    """The players' game holds no named groups."""
    if named := next((each for each in game[Roster].groups if each.name == group), None):
        return [who for who in known[Roster].characters if who.id in named.members]
    return WHO.members(group, known)


def _missing(game: Game, groups: list[str], members: set[int]) -> Iterator[Character]:
    """Those of the groups who have gone, fallen or been renamed without the players' knowing."""
    known = known_to(game, "players")
    for believed in (who for group in groups for who in _believed_members(game, known, group)):
        is_out = believed.id not in members or fallen(game, game[Roster].by_id[believed.id])
        if is_out and not (believed.away or fallen(known, believed)):
            yield believed


def _has_false_beliefs(game: Game) -> bool:
    renamed = any(who.known_as for who in game[Roster].characters)
    return renamed or bool(game[Unnoticed].characters) or any(each.secret for each in game[Effects].active)


@rules.hook(FINISH)
def _ask_before_leaving_out(play: Play) -> None:
    if play.secret or play.unattended:
        return
    game, several = play.before, [each for each in play.command.args.values() if isinstance(each, Who)]
    groups = [part for who in several for part in who.parts if isinstance(part, str)]
    if not (groups and _has_false_beliefs(game)):
        return
    told = " ".join(line.read_by("players") for line in play.wording)
    missing = _missing(game, groups, {each.id for who in several for each in who})
    left_out = next((who for who in missing if not mentions(told, who.name)), None)
    if left_out and any(mentions(told, each.as_known.name) for who in several for each in who):
        offer_secret(play, f"The players would see that {left_out} is left out, and they do not know why")


@rules.hook(FINISH)
def _ask_before_counting_among_the_fallen(play: Play) -> None:
    several = [
        each for each in play.command.args.values() if isinstance(each, Who) and "fallen" in each.parts
    ]
    if play.secret or play.unattended or not several:
        return
    known, told = known_to(play.before, "players"), " ".join(line.read_by("players") for line in play.wording)
    believed = (who for group in several for each in group if (who := known[Roster].by_id.get(each.id)))
    if standing := next(
        (who for who in believed if not fallen(known, who) and mentions(told, who.name)), None
    ):
        offer_secret(play, f"The players would see {standing} among the fallen, and they do not know why")


@rules.hook(FINISH)
def _ask_before_fighting_without(play: Play) -> None:
    """A bare `fight` takes in everyone who is able."""
    game = play.before
    begins = play[Fight].round and not (game[Fight].round or named_by_args(play.command.args))
    if play.secret or play.unattended or not begins:
        return
    here = {who.id for who in game[Roster].characters if not who.away}
    missing = (
        who for who in _missing(game, ["party", "allies", "foes"], here) if not play[Fight].holds(who.id)
    )
    if left_out := next(missing, None):
        offer_secret(play, f"The players would see that {left_out} is left out, and they do not know why")


@rules.hook(FINISH)
def _ask_before_taking_in(play: Play) -> None:
    """A group or a bare `fight` may take in someone who is alive, or back, only in secret."""
    game = play.before
    if play.secret or play.unattended or not game[Unnoticed].characters:
        return
    args = play.command.args.values()
    parts = (part for each in args for part in (each.parts if isinstance(each, Who) else [each]))
    named = {part.id for part in parts if isinstance(part, Character)}
    known, told = known_to(game, "players"), " ".join(line.read_by("players") for line in play.wording)
    for sight in (each for each in game[Unnoticed].characters if each.id not in named):
        believed, real = (each[Roster].by_id.get(sight.id) for each in (known, game))
        if not (believed and real) or real.away or fallen(game, real) or game[Fight].holds(real.id):
            continue
        if (believed.away or fallen(known, believed)) and mentions(told, real.name):
            offer_secret(
                play, f"The players would see {real} take part, and they do not know that {real} can"
            )
            return


@rules.hook(FINISH)
def _ask_before_showing_a_fight(play: Play) -> None:
    was = play.before[Fight]
    if play.secret or play.unattended or not (play.before[Unnoticed].slices and was.round):
        return
    if was == play[Fight]:
        return
    believed = known_to(play.before, "players")[Fight]
    if not believed.round:
        offer_secret(play, "This would show the players a fight that began in secret")
        return
    named = {who.id for who in named_by_args(play.command.args)}
    fighters = (play.before[Roster].by_id[each.id] for each in was.order if play[Fight].holds(each.id))
    if unseen := [who for who in fighters if not (who.hidden or believed.holds(who.id) or who.id in named)]:
        offer_secret(play, f"This would show the players that {unseen[0]} has joined the fight")
