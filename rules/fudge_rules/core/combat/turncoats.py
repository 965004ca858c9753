"""A fight shows whose side everyone is on, so the GM is asked about a side that was set in secret."""

from collections.abc import Collection

from fudge_rules.core.characters import Character, Roster, Stat, character, remaining
from fudge_rules.core.conditions import TURNED
from fudge_rules.core.projection import known_to
from fudge_rules.core.sheets.telltale_names import ask_first, offer_secret
from fudge_rules.core.sides import leader_of, set_side, side_of, side_on_sheet
from fudge_rules.engine.play import Play
from fudge_rules.engine.words import typable

# The side that the GM has agreed to show, so that they are asked once.
_SIDE_SHOWN = Stat("side-shown", "")


def check_sides_are_known(play: Play, fighters: Collection[Character]) -> None:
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
    _ask_about_those_led_astray(play, [each for each in fighters if not each.hidden])


def _ask_about_those_led_astray(play: Play, fighters: list[Character]) -> None:
    """A spirit, a master or a charm that the players do not know of may give a fighter another side."""
    led = [who for who in remaining(play, fighters) if leader_of(play, who) or TURNED.on(play, who)]
    known = known_to(play, "players") if led else play
    for who in led:
        side, believed = side_of(play, who), known[Roster].by_id.get(who.id)
        if believed and side not in (side_of(known, believed), _SIDE_SHOWN.of(who)):
            offer_secret(
                play, f"The fight would show that {who} has changed sides, and the players do not know why"
            )
            _SIDE_SHOWN.set(play, who, side)
