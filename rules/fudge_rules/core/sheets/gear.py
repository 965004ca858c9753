"""Weapons, armour, shields and loot."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Gear, GearSet, GearSort, Stat, players_text
from fudge_rules.core.conditions import act
from fudge_rules.core.naming import NAME
from fudge_rules.core.sheets.roster import Copies, players_text_of
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import SIGNED, Choice, Kind, Name, Named, Reading, Scope, any_name
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Remark
from fudge_rules.engine.text import fold, signed
from fudge_rules.engine.words import Phrase

rules = Rules("gear")

MAX_COUNT = 999_999
UNARMED = "nothing"
WEAPONS: tuple[GearSort, ...] = ("weapon", "gun")
WIELDED = Stat("wielded", "")
COPIES = Copies(MAX_COUNT)

# Each may change what a character has to hand, as a form does.
USABLE_GEAR: Hook[Callable[[Game, Character, tuple[Gear, ...]], tuple[Gear, ...]]] = Hook()
# Each may make something of an item being used, and says whether it did.
USES: Hook[Callable[[Play, Character, Gear], bool]] = Hook()


@rules.event("gear-given")
@record
class GearGiven(Remark):
    giver: int
    taker: int
    name: str


def usable_gear(game: Game, who: Character, *sorts: GearSort) -> list[Gear]:
    gear = who.gear
    for change in game.added(USABLE_GEAR):
        gear = change(game, who, gear)
    return [each for each in gear if each.sort in sorts]


def weapon_in_hand(game: Game, who: Character) -> Gear | None:
    """The first on the sheet, until another is wielded."""
    weapons, wielded = usable_gear(game, who, *WEAPONS), fold(WIELDED.of(who))
    chosen = (weapon for weapon in weapons if fold(weapon.name) == wielded)
    return None if wielded == UNARMED else next(chosen, weapons[0] if weapons else None)


def held_gear(who: Character, name: str) -> Gear | None:
    return next((gear for gear in who.gear if fold(gear.name) == fold(name)), None)


def describe_gear(gear: Gear) -> str:
    named = gear.name if gear.sort == "item" else f"{gear.name} {signed(gear.bonus)}"
    return f"{named} x{gear.count}" if gear.count > 1 else named


@record
class GearOf(Kind[Gear]):
    """`Broadsword +3` or `Rope x2`. Armour and a shield need no name."""

    sort: GearSort
    label: str = "NAME ±N"
    noun: str = "a name and a number"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Gear] | None:
        count = COPIES.read(phrase[-1:], scope) if len(phrase) > 1 else None
        phrase = phrase[:-1] if count else phrase
        bonus = None if self.sort == "item" else SIGNED.read(phrase[-1:], scope)
        if self.sort != "item" and bonus is None:
            return None
        phrase = phrase[:-1] if bonus else phrase
        name = any_name(phrase.text or self.sort.title())
        if name is None:
            return None
        gear = Gear(
            self.sort, name.value, bonus=bonus.value if bonus else 0, count=count.value if count else 1
        )
        return Reading(gear)

    def write(self, value: Gear, scope: Scope) -> str:
        unnamed = value.sort == "shield" and value.name == value.sort.title()
        words = [] if unnamed else [scope.spell(value.name)]
        if value.sort != "item":
            words.append(f"{value.bonus:+}")
        if value.count > 1:
            words.append(f"x{value.count}")
        return " ".join(words)


def _gear_item(kind: GearOf, help: str, *aliases: str) -> SheetItem[Gear]:
    return SheetItem(
        kind.sort,
        kind,
        help,
        held=lambda game, who: [gear for gear in who.gear if gear.sort == kind.sort],
        put=lambda play, who, gear: play.emit(GearSet(who.id, gear)),
        clear=lambda play, who, gear: play.emit(GearSet(who.id, replace(gear, count=0))),
        aliases=aliases,
        name_of=lambda gear: gear.name,
    )


def _wielded(game: Game, who: Character) -> list[str]:
    """The wielded weapon, if it is still on the sheet. A form’s natural weapon is not."""
    name = WIELDED.of(who)
    return [name] if name == UNARMED or held_gear(who, name) else []


def _set_wielded(play: Play, who: Character, name: str) -> None:
    weapons = (gear.name for gear in (*who.gear, *usable_gear(play, who, *WEAPONS)) if gear.sort in WEAPONS)
    weapon = next((each for each in (*weapons, UNARMED) if fold(each) == fold(name)), None)
    if weapon is None:
        raise NotAllowed(f"{who} has no weapon called {name}. Add it first, as in “weapon {name} +1”.")
    WIELDED.set(play, who, weapon)


for _item in (
    _gear_item(GearOf("weapon"), "A weapon, with +1 for being sharp counted in: knife +1, broadsword +3"),
    _gear_item(GearOf("gun"), "A weapon that ignores strength and Scale"),
    _gear_item(GearOf("armor"), "Armour; several pieces add up", "armour"),
    _gear_item(GearOf("shield", "±N", "a number"), "A shield, which comes off the opponent’s roll"),
    _gear_item(GearOf("item", "NAME [xN]", "a name"), "Anything else that is carried"),
    SheetItem(
        "wield",
        Name("WEAPON"),
        "The weapon in hand",
        held=_wielded,
        put=_set_wielded,
        clear=lambda play, who, _: WIELDED.set(play, who, ""),
        late=True,
    ),
):
    rules.add(SHEET_ITEMS, _item)


def _carried(scope: Scope) -> Iterator[Choice[Gear]]:
    return (Choice(gear.name, gear, gear.sort) for gear in scope.args["who"].gear)


def _weapons(scope: Scope) -> Iterator[Choice[str]]:
    for weapon in usable_gear(scope.game, scope.args["who"], *WEAPONS):
        yield Choice(weapon.name, weapon.name, signed(weapon.bonus))
    yield Choice(UNARMED, UNARMED, "unarmed")


CARRIED = Named("ITEM", "something that they carry", _carried)


@rules.verb(
    "give",
    Arg("who", NAME),
    Arg("gear", CARRIED),
    Maybe(Arg("count", COPIES)),
    "to",
    Arg("taker", NAME),
    examples=["give Kara Rope to Mira"],
)
def give(play: Play, who: Character, gear: Gear, taker: Character, count: int = 1) -> None:
    """Pass loot, a weapon or a magic item to another character. One of a stack, unless `xN` says more."""
    theirs = held_gear(taker, gear.name)
    if taker.id == who.id:
        raise NotAllowed(f"{who} has it already. Name someone else.")
    if count > gear.count:
        raise NotAllowed(f"{who} has only {gear.count} of {gear.name}. Give that many or fewer.")
    if theirs and (theirs.sort, theirs.bonus) != (gear.sort, gear.bonus):
        raise NotAllowed(
            f"{taker} has a different {theirs.name}. Take it off with “unset {taker}: {theirs.name}”."
        )
    moved = replace(gear, count=count)
    play.say(
        f"{who} gives {describe_gear(moved)} to {taker}",
        players=players_text_of([taker], f"{who} gives {gear.name} to {taker}"),
    )
    play.emit(GearSet(who.id, replace(gear, count=gear.count - count)))
    play.emit(GearSet(taker.id, replace(gear, count=min(count + (theirs.count if theirs else 0), MAX_COUNT))))
    play.emit(GearGiven(who.id, taker.id, gear.name))


@rules.verb("use", Arg("who", NAME), Arg("gear", CARRIED), examples=["use Kara Rope"])
def use(play: Play, who: Character, gear: Gear) -> None:
    """Use up one of an item. An item with a spell bound to it fires the spell instead, and stays."""
    act(play, who)
    if any(used(play, who, gear) for used in play.added(USES)):
        return
    if gear.sort != "item":
        fix = f"To fight with it, say “wield {who} {gear.name}”"
        if gear.sort not in WEAPONS:
            fix = "It counts for as long as it is on the sheet"
        raise NotAllowed(f"{gear.name} is not used up. {fix}.")
    uses = f"{who} uses {gear.name}"
    play.say(f"{uses} ({gear.count - 1} left)", players=players_text(who, uses))
    play.emit(GearSet(who.id, replace(gear, count=gear.count - 1)))
    play.report(left=gear.count - 1)


@rules.verb(
    "wield",
    Arg("who", NAME),
    Arg("weapon", Named("WEAPON", "a weapon of theirs", _weapons)),
    examples=["wield Kara Broadsword", "wield Kara nothing"],
)
def wield(play: Play, who: Character, weapon: str) -> None:
    """Change the weapon in hand."""
    play.say(f"{who} fights unarmed" if weapon == UNARMED else f"{who} wields {weapon}")
    WIELDED.set(play, who, weapon)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    in_hand = weapon_in_hand(game, who)
    weapons = (
        f"{describe_gear(weapon)} (in hand)" if weapon == in_hand else describe_gear(weapon)
        for weapon in usable_gear(game, who, *WEAPONS)
    )
    yield Detail("Weapons", ", ".join(weapons), {"weapon": in_hand and in_hand.name})
    yield Detail("Armour", ", ".join(map(describe_gear, usable_gear(game, who, "armor", "shield"))))
    usable = usable_gear(game, who, *WEAPONS, "armor", "shield")
    carried = [gear for gear in who.gear if gear not in usable]
    yield Detail(
        "Carries", ", ".join(map(describe_gear, carried)), {"items": {g.name: g.count for g in who.gear}}
    )
