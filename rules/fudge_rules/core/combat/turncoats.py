"""A fight shows whose side everyone is on, so the GM is asked about a side that was set in secret."""

from collections.abc import Iterable

from fudge_rules.core.characters import Character, character
from fudge_rules.core.sheets.telltale_names import ask_first
from fudge_rules.core.sides import set_side, side_on_sheet
from fudge_rules.engine.play import Play
from fudge_rules.engine.words import typable


def check_sides_are_known(play: Play, fighters: Iterable[Character]) -> None:
    """With `force` the sides become known, so that the question is not asked again each round."""
    if play.secret or play.unattended:
        return
    for who in (each for each in fighters if each.known_sheet and not each.hidden):
        side, believed = side_on_sheet(who), side_on_sheet(who.as_known)
        if side != believed:
            pretend = f"secret set {typable(who.name)}: side {believed}"
            shows = f"{who}’s side was set in secret, and the fight would show it"
            ask_first(play, f"{shows}. “{pretend}” keeps up the pretence.", pretend)
            play.say(f"{who}: side {side}")
            set_side(play, character(play, who.id), side)
