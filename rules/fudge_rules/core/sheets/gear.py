"""Weapons, armour, shields and loot."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Gear, GearSet, GearSort, Stat, character
from fudge_rules.core.naming import NAME, named_in
from fudge_rules.core.sheets.copies import Copies
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import SIGNED, Choice, Kind, Name, Named, Number, Reading, Scope, any_name
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Remark
from fudge_rules.engine.text import fold, signed
from fudge_rules.engine.words import Phrase, quoted

rules = Rules("gear")

MAX_COUNT = 999_999
UNARMED = "nothing"
WEAPONS: tuple[GearSort, ...] = ("weapon", "gun")
WIELDED = Stat("wielded", "")
COPIES = Copies(MAX_COUNT)
_CHANGE = Number("±N", -MAX_COUNT, MAX_COUNT, needs_sign=True)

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
    count: int = 1


def _all_usable(game: Game, who: Character) -> tuple[Gear, ...]:
    gear = who.gear
    for change in game.added(USABLE_GEAR):
        gear = change(game, who, gear)
    return gear


def usable_gear(game: Game, who: Character, *sorts: GearSort) -> list[Gear]:
    return [each for each in game.ask(_all_usable, who) if each.sort in sorts]


def weapon_in_hand(game: Game, who: Character) -> Gear | None:
    """The first on the sheet, until another is wielded."""
    weapons, wielded = usable_gear(game, who, *WEAPONS), fold(WIELDED.of(who))
    chosen = (weapon for weapon in weapons if fold(weapon.name) == wielded)
    return None if wielded == UNARMED else next(chosen, weapons[0] if weapons else None)


def held_gear(who: Character, name: str) -> Gear | None:
    return next((gear for gear in who.gear if fold(gear.name) == fold(name)), None)


def change_stack(play: Play, who: Character, gear: Gear, by: int) -> int:
    """Add to what is carried of this gear, or take from it. Gives how many there are now."""
    held = held_gear(character(play, who.id), gear.name)
    count = (held.count if held else 0) + by
    if count < 0:
        has = f"only {held.count} of" if held else "no"
        raise NotAllowed(f"{who} has {has} {gear.name}, and nobody goes below nothing.")
    if count > MAX_COUNT:
        raise NotAllowed(f"{who} would have over {MAX_COUNT:,} of {gear.name}. Count it in a larger unit.")
    play.emit(GearSet(who.id, replace(held or gear, count=count)))
    return count


def known_count(game: Game, who: Character, name: str) -> int:
    """How many the players believe are carried, which leaves out what was given or taken in secret."""
    gear = held_gear(character(game, who.id).as_known, name)
    return gear.count if gear else 0


def _set_gear(play: Play, who: Character, gear: Gear) -> None:
    was_secret = held_gear(who, gear.name) != held_gear(who.as_known, gear.name)
    play.emit(GearSet(who.id, gear, outright=was_secret))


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
        if self.sort == "item" and not count and (change := _change_of_stack(phrase, scope)):
            return Reading(change)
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
        if value.sort == "item" and not value.bonus and re.search(r" [-+−][0-9]+$", value.name):
            words = [quoted(value.name)]
        if value.sort != "item" or value.bonus:
            words.append(f"{value.bonus:+}")
        if value.count > 1:
            words.append(f"x{value.count}")
        return " ".join(words)


def _change_of_stack(phrase: Phrase, scope: Scope) -> Gear | None:
    """`gold +10`, where gold is carried already. The change goes in `bonus`, which items do not use."""
    change = _CHANGE.read(phrase[-1:], scope) if len(phrase) > 1 else None
    stacks = (held_gear(who, phrase[:-1].text) for who in named_in(scope, "who")) if change else ()
    stack = next((gear for gear in stacks if gear and gear.sort == "item"), None)
    return Gear("item", stack.name, change.value) if stack and change and change.value else None


def _put_gear(play: Play, who: Character, gear: Gear) -> None:
    if gear.sort == "item" and gear.bonus:
        count = change_stack(play, who, replace(gear, bonus=0), gear.bonus)
        change = f"{who} {'gains' if gear.bonus > 0 else 'parts with'} {abs(gear.bonus)} {gear.name}"
        play.say(change, players=None if who.kind == "pc" else "", kind="loot")
        known = f"{who} has {known_count(play, who, gear.name)} {gear.name}"
        play.say(f"{who} has {count} {gear.name}", "detail", players=known if who.kind == "pc" else "")
    else:
        _set_gear(play, who, gear)


def _gear_item(kind: GearOf, help: str, *aliases: str) -> SheetItem[Gear]:
    return SheetItem(
        kind.sort,
        kind,
        help,
        held=lambda game, who: [gear for gear in who.gear if gear.sort == kind.sort],
        put=_put_gear,
        clear=lambda play, who, gear: _set_gear(play, who, replace(gear, count=0)),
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
    WIELDED.set(play, who, weapon, outright=True)


for _item in (
    _gear_item(GearOf("weapon"), "A weapon, with +1 for being sharp counted in: knife +1, broadsword +3"),
    _gear_item(GearOf("gun"), "A weapon that ignores strength and Scale"),
    _gear_item(GearOf("armor"), "Armour; several pieces add up", "armour"),
    _gear_item(GearOf("shield", "±N", "a number"), "A shield, which comes off the opponent’s roll"),
    _gear_item(
        GearOf("item", "NAME [xN]", "a name"),
        "Anything else that is carried; “item gold +10” adds to a stack",
    ),
    SheetItem(
        "wield",
        Name("WEAPON"),
        "The weapon in hand",
        held=_wielded,
        put=_set_wielded,
        clear=lambda play, who, _: WIELDED.set(play, who, "", outright=True),
        late=True,
    ),
):
    rules.add(SHEET_ITEMS, _item)


def _weapons(scope: Scope) -> Iterator[Choice[str]]:
    for weapon in usable_gear(scope.game, scope.args["who"], *WEAPONS):
        yield Choice(weapon.name, weapon.name, signed(weapon.bonus))
    yield Choice(UNARMED, UNARMED, "unarmed")


@rules.verb(
    "wield",
    Arg("who", NAME),
    Arg("weapon", Named("WEAPON", "a weapon of theirs", _weapons)),
    examples=["wield Kara Broadsword", "wield Kara nothing"],
)
def wield(play: Play, who: Character, weapon: str) -> None:
    """Change the weapon in hand."""
    play.say(f"{who} fights unarmed" if weapon == UNARMED else f"{who} wields {weapon}")
    WIELDED.set(play, who, weapon, outright=True)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    in_hand = weapon_in_hand(game, who)
    weapons = (
        f"{describe_gear(weapon)} (in hand)" if weapon == in_hand else describe_gear(weapon)
        for weapon in usable_gear(game, who, *WEAPONS)
    )
    yield Detail("Weapons", ", ".join(weapons), {"weapon": in_hand and in_hand.name})
    yield Detail("Armour", ", ".join(map(describe_gear, usable_gear(game, who, "armor", "shield"))))
    usable = {gear.name for gear in usable_gear(game, who, *WEAPONS, "armor", "shield")}
    carried = [gear for gear in who.gear if gear.name not in usable]
    yield Detail(
        "Carries", ", ".join(map(describe_gear, carried)), {"items": {g.name: g.count for g in who.gear}}
    )
