"""`pawn` on a sheet: a minor foe who is unhurt, Hurt or out."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.wounds import PAWN, refill, wounds_of
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import ON_OFF
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play

rules = Rules("fight")


def _put(play: Play, who: Character, on: bool) -> None:
    changed = on != bool(PAWN.of(who))
    PAWN.set(play, who, int(on), outright=True)
    if changed and (wounds := wounds_of(play, who)):
        refill(play, character(play, who.id), wounds)


rules.add(
    SHEET_ITEMS,
    SheetItem(
        "pawn",
        ON_OFF,
        "A minor foe: a Scratch does nothing, and a second Hurt or worse puts them out",
        held=lambda game, who: [True] if PAWN.of(who) else [],
        put=_put,
        clear=lambda play, who, _: _put(play, who, on=False),
        alone=True,
    ),
)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    if PAWN.of(who):
        yield Detail("Pawn", "unhurt, Hurt or out", {"pawn": True})
