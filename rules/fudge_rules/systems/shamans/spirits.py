"""Adding spirits, whose will is their Power."""

from functools import partial

from fudge_rules.core.characters import Trait, TraitSet, character
from fudge_rules.core.levels import FAIR
from fudge_rules.core.rolls.plain_dice import Formula
from fudge_rules.core.sheets.copies import Original
from fudge_rules.core.sheets.roster import NEW_CHARACTER, add_others
from fudge_rules.core.sheets.sheet_items import TraitList
from fudge_rules.core.traits import POWER, Role, role_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold

rules = Rules("table")


@rules.verb(
    "spirit",
    *NEW_CHARACTER,
    examples=["spirit Ember: Power Fair, class elemental, power Pyrokinesis"],
    new_name="name",
)
def spirit(
    play: Play, name: str, copies: int | Formula = 0, like: Original | None = None, items: TraitList = ()
) -> None:
    """Add a spirit, on the astral plane unless it has `plane physical`.

    Its Power, Fair unless given, is its will; its other attributes and its powers default to that.
    """
    add_others(play, "spirit", name, copies, like, items, partial(_with_power, play))


def _with_power(play: Play, items: TraitList) -> TraitList:
    traits = [item for item in items if isinstance(item, Trait)]
    powers = [trait for trait in traits if fold(trait.name) == fold(POWER)]
    wills = [trait for trait in traits if role_of(play, trait.name) is Role.WILL]
    level = next((trait.level for trait in (*powers, *wills)), FAIR)
    for will in wills:
        if will.level != level:
            play.say(f"A spirit’s will is its Power, so {will.name} is left out", "warn")
    return (Trait(POWER, level), *(item for item in items if item not in (*powers, *wills)))


@rules.on(TraitSet)
def _will_is_power(play: Play, event: TraitSet) -> None:
    who = character(play, event.who)
    is_will = role_of(play, event.name) is Role.WILL and fold(event.name) != fold(POWER)
    if who.kind == "spirit" and is_will and event.level is not None:
        play.say(f"A spirit’s will is its Power, so that sets {who}’s Power", "muted", players="")
        play.emit(TraitSet(who.id, event.name, None))
        play.emit(TraitSet(who.id, POWER, event.level))
