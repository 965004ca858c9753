"""Adding spirits, and setting by hand all that is tracked about them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from fudge_rules.core.characters import Character, Trait, character
from fudge_rules.core.features import TOTEM_NAME
from fudge_rules.core.levels import FAIR
from fudge_rules.core.naming import NAME
from fudge_rules.core.roster import NEW_CHARACTER, add_characters
from fudge_rules.core.sheet_items import SHEET_ITEMS, SheetItem, TraitList, stat_item
from fudge_rules.core.traits import POWER, Role, role_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import AMOUNT, TEXT, Kind, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold
from fudge_rules.systems.shamans.bonds import Bond, Services, Taboo, bond_of, rebind
from fudge_rules.systems.shamans.control import KIN
from fudge_rules.systems.shamans.pacts import set_taboo
from fudge_rules.systems.shamans.planes import send_back
from fudge_rules.systems.shamans.possession import CLASS, enter

rules = Rules("table")

T = TypeVar("T")


@rules.verb(
    "spirit", *NEW_CHARACTER, examples=["spirit Ember: Power Fair, class elemental, power Pyrokinesis"]
)
def spirit(play: Play, name: str, copies: int = 0, items: TraitList = ()) -> None:
    """Add a spirit, on the astral plane unless it has `plane physical`.

    Its Power, Fair unless given, is its will; its other attributes and its powers default to that.
    """
    traits = [item for item in items if isinstance(item, Trait)]
    if all(fold(trait.name) != fold(POWER) for trait in traits):
        will = next((trait for trait in traits if role_of(play, trait.name) is Role.WILL), None)
        items = (Trait(POWER, will.level if will else FAIR), *(item for item in items if item is not will))
    add_characters(play, "spirit", name, copies, items)


def _bond_item(
    keyword: str,
    kind: Kind[T],
    help: str,
    held: Callable[[Game, Bond], Iterable[T]],
    put: Callable[[Play, Character, T], object],
    cleared: Callable[[Bond, T], Bond] | None,
    *,
    many: bool = False,
    late: bool = False,
    portable: bool = True,
) -> SheetItem[T]:
    def put_on_spirit(play: Play, who: Character, value: T) -> None:
        if who.kind != "spirit":
            raise NotAllowed(f"“{keyword}” is for spirits, and {who} is not one. Leave it out.")
        put(play, who, value)

    def clear(play: Play, who: Character, value: T) -> None:
        if cleared:
            rebind(play, who, lambda bond: cleared(bond, value))
        else:
            send_back(play, who)

    return SheetItem(
        keyword,
        kind,
        help,
        lambda game, who: held(game, bond_of(game, who)),
        put_on_spirit,
        clear,
        name_of=str if many else None,
        late=late,
        portable=kind is not NAME and portable,
    )


def _named(game: Game, *ids: int) -> list[Character]:
    return [character(game, who) for who in ids if who]


def _set_plane(play: Play, who: Character, plane: str) -> None:
    if plane == "astral":
        send_back(play, who)
    else:
        rebind(play, who, lambda bond: replace(bond, physical=True))


def _owing_only(bond: Bond, *, master: int | None = None, count: int | None = None) -> Bond:
    last = bond.services[-1] if bond.services else Services(0, 0)
    owed = Services(last.id if master is None else master, (bond.owed or 1) if count is None else count)
    return replace(bond, services=(owed,) * bool(owed.count))


_ITEMS = (
    stat_item(
        "class", CLASS, one_of("CLASS", "ghost", "life", "elemental", "man", "disease"), "A spirit’s class"
    ),
    stat_item("kin", KIN, TOTEM_NAME, "The totem that a spirit is kin to"),
    _bond_item(
        "plane",
        one_of("astral|physical", "astral", "physical"),
        "The plane that a spirit is on",
        lambda game, bond: ["physical"] * bond.physical,
        _set_plane,
        None,
    ),
    _bond_item(
        "master",
        NAME,
        "The shaman whom a spirit owes its services",
        lambda game, bond: _named(game, *(services.id for services in bond.services[-1:])),
        lambda play, who, master: rebind(play, who, lambda bond: _owing_only(bond, master=master.id)),
        lambda bond, _: replace(bond, services=()),
    ),
    _bond_item(
        "services",
        AMOUNT,
        "The services that a spirit owes",
        lambda game, bond: filter(None, [bond.owed]),
        lambda play, who, count: rebind(play, who, lambda bond: _owing_only(bond, count=count)),
        lambda bond, _: replace(bond, services=()),
        late=True,
    ),
    _bond_item(
        "host",
        NAME,
        "Whom a spirit possesses",
        lambda game, bond: _named(game, bond.host),
        enter,
        lambda bond, _: replace(bond, host=0, orders=0),
    ),
    _bond_item(
        "orders",
        AMOUNT,
        "The free orders that a spirit can give its host",
        lambda game, bond: filter(None, [bond.orders]),
        lambda play, who, count: rebind(play, who, lambda bond: replace(bond, orders=count)),
        lambda bond, _: replace(bond, orders=0),
        late=True,
        portable=False,
    ),
    _bond_item(
        "helps",
        NAME,
        "The shaman whose helper a spirit is",
        lambda game, bond: _named(game, bond.helps),
        lambda play, who, shaman: rebind(play, who, lambda bond: replace(bond, helps=shaman.id)),
        lambda bond, _: replace(bond, helps=0),
    ),
    _bond_item(
        "taboo",
        TEXT,
        "A taboo that a spirit has decreed",
        lambda game, bond: (taboo.text for taboo in bond.taboos),
        lambda play, who, text: set_taboo(play, who, Taboo(text)),
        lambda bond, text: replace(bond, taboos=tuple(taboo for taboo in bond.taboos if taboo.text != text)),
        many=True,
        portable=False,
    ),
)
for _item in _ITEMS:
    rules.add(SHEET_ITEMS, _item)
