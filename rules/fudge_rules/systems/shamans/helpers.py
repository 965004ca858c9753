"""Taking a helper spirit."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import (
    Character,
    CharacterChanged,
    Roster,
    Trait,
    TraitSet,
    character,
    openly,
)
from fudge_rules.core.levels import FAIR, LEVEL, level_name
from fudge_rules.core.sheets.roster import add_character
from fudge_rules.core.traits import POWER
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import Choice, Name, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold
from fudge_rules.systems.shamans.bonds import SHAMAN, bond_of, change_bond, helpers

rules = Rules("shamans")


def _spirits(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(who.name, who.name) for who in scope.game[Roster].present("spirit"))


def _check_unattached(play: Play, shaman: Character, spirit: Character | None) -> None:
    for other in helpers(play, shaman):
        if other != spirit:
            play.forbid(f"{shaman} has a helper already, {other}; “unset {other}: helps” parts them.")
    if spirit and (helped := bond_of(play, spirit).helps) not in (0, shaman.id):
        play.forbid(f"{spirit} helps {character(play, helped)} already; “unset {spirit}: helps” parts them.")


@rules.verb(
    "helper",
    SHAMAN,
    Arg("name", Name(known=_spirits)),
    Maybe(Arg("power", LEVEL)),
    examples=["helper Bob Wren Good"],
)
def helper(play: Play, shaman: Character, name: str, power: int | None = None) -> None:
    """Give a shaman a helper spirit, new or known, which resists possession and minds the empty body.

    Its Power is Fair unless given. Name it again with a level to raise it.
    """
    known = play[Roster].by_name.get(fold(name))
    if known and (known.kind != "spirit" or known.id == shaman.id):
        raise NotAllowed(f"{known} cannot be {shaman}’s helper. Give a spirit, or a new name.")
    _check_unattached(play, shaman, known)
    spirit = known or add_character(play, "spirit", name, (Trait(POWER, FAIR),))
    if power is not None:
        play.emit(TraitSet(spirit.id, POWER, power))
    is_helper = f"{spirit} is {shaman}’s helper"
    at = "" if power is None else f", at Power {level_name(play, power)}"
    play.say(is_helper + at, "magic", players=is_helper)
    # A new spirit that is secret is hidden, and its pact must show once it is revealed.
    secret = play.secret and known is not None
    with openly(play), play.secretly(secret):
        change_bond(play, spirit, lambda bond: replace(bond.knowing(shaman), helps=shaman.id))


@rules.on(CharacterChanged)
def _hide_helpers_too(play: Play, event: CharacterChanged) -> None:
    """A helper that stayed in sight would tell of its shaman."""
    for spirit in helpers(play, character(play, event.who)) if event.hidden else ():
        if not spirit.hidden:
            play.say(f"{spirit} is hidden too", "detail", players="")
            play.emit(CharacterChanged(spirit.id, hidden=True))
