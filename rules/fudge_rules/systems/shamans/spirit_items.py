"""Setting by hand all that is tracked about a spirit."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from fudge_rules.core.characters import Character, character
from fudge_rules.core.naming import NAME
from fudge_rules.core.sheets.features import TOTEM_NAME
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem, stat_item
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import AMOUNT, TEXT, Kind, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import without_record
from fudge_rules.systems.shamans.bonds import CLASS, KIN, Bond, Services, Taboo, bond_of, change_bond
from fudge_rules.systems.shamans.pacts import other_taboos, set_taboo
from fudge_rules.systems.shamans.planes import send_back, set_loose
from fudge_rules.systems.shamans.possession import POSSESS_AGAIN, enter

rules = Rules("table")

T = TypeVar("T")
Edit = Callable[[Play, Character, T], None]

CLASSES = ("ghost", "life", "elemental", "man", "disease")


def _add_item(
    keyword: str,
    kind: Kind[T],
    help: str,
    *,
    held: Callable[[Game, Bond], Iterable[T]],
    put: Edit[T],
    clear: Edit[T],
    many: bool = False,
    late: bool = False,
    portable: bool = False,
) -> None:
    def put_on_spirit(play: Play, who: Character, value: T) -> None:
        if who.kind != "spirit":
            raise NotAllowed(f"“{keyword}” is for spirits, and {who} is not one. Leave it out.")
        put(play, who, value)

    item = SheetItem(
        keyword,
        kind,
        help,
        held=lambda game, who: held(game, bond_of(game, who)),
        put=put_on_spirit,
        clear=clear,
        name_of=str if many else None,
        late=late,
        portable=portable,
    )
    rules.add(SHEET_ITEMS, item)


def _rebinding(change: Callable[[Bond, T], Bond]) -> Edit[T]:
    def edit(play: Play, spirit: Character, value: T) -> None:
        change_bond(play, spirit, lambda bond: change(bond, value))

    return edit


def _named(game: Game, *ids: int) -> list[Character]:
    return [character(game, who) for who in dict.fromkeys(ids) if who]


def _all_but(ids: tuple[int, ...], who: Character) -> tuple[int, ...]:
    return tuple(each for each in ids if each != who.id)


def _plane(game: Game, bond: Bond) -> list[str]:
    if bond.loose:
        return ["loose"]
    return ["physical"] if bond.physical else []


def _set_plane(play: Play, spirit: Character, plane: str) -> None:
    if plane == "astral":
        send_back(play, spirit)
    elif plane == "loose":
        set_loose(play, spirit)
    else:
        change_bond(play, spirit, lambda bond: replace(bond, physical=True, loose=False))


def _owing_only(bond: Bond, master: int, count: int) -> Bond:
    return replace(bond, services=(Services(master, count),) if count else ())


def _set_helps(play: Play, spirit: Character, shaman: Character) -> None:
    if spirit.id == shaman.id:
        raise NotAllowed(f"{spirit} cannot be its own helper. Name a shaman.")
    change_bond(play, spirit, lambda bond: replace(bond, helps=shaman.id))


def _set_orders(play: Play, spirit: Character, count: int) -> None:
    if count and not bond_of(play, spirit).host:
        raise NotAllowed(f"{spirit} possesses nobody to give orders to. Add “host NAME” to the list.")
    change_bond(play, spirit, lambda bond: replace(bond, orders=count))


def _forget_failures(play: Play, spirit: Character, target: Character) -> None:
    change_bond(play, spirit, lambda bond: replace(bond, repelled_by=_all_but(bond.repelled_by, target)))
    POSSESS_AGAIN.cancel(play, spirit, target)


rules.add(SHEET_ITEMS, stat_item("class", CLASS, one_of("CLASS", *CLASSES), "A spirit’s class"))
rules.add(SHEET_ITEMS, stat_item("kin", KIN, TOTEM_NAME, "The totem that a spirit is kin to"))
_add_item(
    "plane",
    one_of("astral|physical|loose", "astral", "physical", "loose"),
    "The plane that a spirit is on; a loose one is in the physical world until banished",
    held=_plane,
    put=_set_plane,
    clear=lambda play, spirit, _: send_back(play, spirit),
    portable=True,
)
_add_item(
    "master",
    NAME,
    "The shaman whom a spirit owes its services",
    held=lambda game, bond: _named(game, bond.master),
    put=_rebinding(lambda bond, master: _owing_only(bond, master.id, bond.owed or 1)),
    clear=_rebinding(lambda bond, master: replace(bond, services=without_record(bond.services, master.id))),
)
_add_item(
    "services",
    AMOUNT,
    "The services that a spirit owes",
    held=lambda game, bond: filter(None, [bond.owed]),
    put=_rebinding(lambda bond, count: _owing_only(bond, bond.master, count)),
    clear=_rebinding(lambda bond, _: replace(bond, services=())),
    late=True,
    portable=True,
)
_add_item(
    "host",
    NAME,
    "Whom a spirit possesses",
    held=lambda game, bond: _named(game, bond.host),
    put=enter,
    clear=_rebinding(lambda bond, _: bond.unhosted()),
)
_add_item(
    "orders",
    AMOUNT,
    "The free orders that a spirit can give its host",
    held=lambda game, bond: filter(None, [bond.orders]),
    put=_set_orders,
    clear=lambda play, spirit, _: _set_orders(play, spirit, 0),
    late=True,
)
_add_item(
    "helps",
    NAME,
    "The shaman whose helper a spirit is",
    held=lambda game, bond: _named(game, bond.helps),
    put=_set_helps,
    clear=_rebinding(lambda bond, _: replace(bond, helps=0)),
)
_add_item(
    "taboo",
    TEXT,
    "A taboo that a spirit has decreed",
    held=lambda game, bond: (taboo.text for taboo in bond.taboos),
    put=lambda play, spirit, text: set_taboo(play, spirit, Taboo(text)),
    clear=_rebinding(lambda bond, text: replace(bond, taboos=other_taboos(bond, text))),
    many=True,
)
_add_item(
    "familiar to",
    NAME,
    "A shaman who finds a spirit more easily, having dealt with it",
    held=lambda game, bond: _named(game, *bond.familiar_to),
    put=_rebinding(Bond.knowing),
    clear=_rebinding(lambda bond, shaman: replace(bond, familiar_to=_all_but(bond.familiar_to, shaman))),
    many=True,
)
_add_item(
    "repelled by",
    NAME,
    "One more failure of a spirit to possess this character; “unset” forgets them all",
    held=lambda game, bond: _named(game, *bond.repelled_by),
    put=_rebinding(lambda bond, target: replace(bond, repelled_by=(*bond.repelled_by, target.id))),
    clear=_forget_failures,
    many=True,
)
