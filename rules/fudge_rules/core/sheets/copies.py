"""Newcomers who take their sheet from someone at the table, or from a creature in the library."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import field, replace

from fudge_rules.core.characters import Character, Roster, Sheet, Trait, Untold, is_gauge_stat
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls.plain_dice import FORMULA, Formula, totals
from fudge_rules.core.sheets.sheet_items import COPY_COUNT, TRAITS, Listed, TraitList, items_held
from fudge_rules.core.sheets.shelves import Creature, Creatures, FromShelf
from fudge_rules.engine.game import Game, HouseRules
from fudge_rules.engine.kinds import Json, Kind, Offer, Reading, Scope
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.state import State
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase

CREATURE = FromShelf(Creatures, "NAME", "a creature in the library")


class Copies(Kind[int]):
    label = "xN"
    noun = "a count such as x3"

    def __init__(self, most: int) -> None:
        self.most = most

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        found = COPY_COUNT.fullmatch(fold(phrase.typed))
        if found and (len(found[1]) > 9 or not 1 <= int(found[1]) <= self.most):
            raise Malformed(f"Give a count from x1 to x{self.most}.", span=phrase.span)
        return Reading(int(found[1])) if found else None

    def write(self, value: int, scope: Scope) -> str:
        return f"x{value}"


@record
class CopiesOrDice(Kind[int | Formula]):
    most: int
    label: str = "xN"
    noun: str = "a count such as x3 or x1d4"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int | Formula] | None:
        if count := Copies(self.most).read(phrase, scope):
            return Reading(count.value)
        if not is_dice_count(phrase.words[0]):
            return None
        dice = FORMULA.read(Phrase.of(phrase.typed[1:]), scope)
        if dice and max(totals(dice.value)) > self.most:
            raise Malformed(f"Those dice can give over {self.most}. Roll fewer.", span=phrase.span)
        return Reading(dice.value) if dice else None

    def write(self, value: int | Formula, scope: Scope) -> str:
        return f"x{value if isinstance(value, int) else FORMULA.write(value, scope)}"


def is_dice_count(word: str) -> bool:
    return bool(re.fullmatch(r"[x×][0-9]*d(f|[0-9]+)([-+][0-9df]+)*", word))


@record
class Original:
    """A sheet to copy."""

    name: str
    items: TraitList = ()
    # What the library could not read of it.
    doubts: tuple[str, ...] = field(default=(), compare=False)
    # The sheet as the players know it, where a secret has made that differ.
    known: TraitList | None = None
    # All that a copy may show, where the sheet is that of someone who is hidden or came in hidden.
    shown: TraitList | None = field(default=None, compare=False)


NOBODY = Original("nobody")


def alone_and_rested(game: Game, who: Character) -> Game:
    """A game of this one character, without wounds, effects, spent points or ties to others."""
    rested = replace(who, stats=tuple(stat for stat in who.stats if not is_gauge_stat(stat[0])))
    return Game(game.book, State().put(game[HouseRules]).put(Roster((rested,))))


def fresh_sheet(game: Game, who: Character) -> TraitList:
    alone = alone_and_rested(game, who)
    held = items_held(alone, alone[Roster].characters[0])
    return (*who.traits, *(each for each in held if each.item.portable))


def namesake(game: Game, name: str) -> Original | None:
    """Of Orc 1, Orc 2 and so on, the sheet that most of them have. Failing those, the library's."""
    numbered = re.compile(re.escape(fold(name)) + r"( [0-9]+)?")
    alike = (who for folded, who in game[Roster].by_name.items() if numbered.fullmatch(folded))
    originals = [each for who in alike if (each := _original(game, who)).items or each.known]
    if originals:
        usual = Counter(each.items for each in originals).most_common(1)[0][0]
        # If a secret made any of them so, it stays one.
        known = (each.known for each in originals if each.items == usual and each.known is not None)
        shown = [each.shown for each in originals if each.items == usual]
        return Original(name, usual, known=next(known, None), shown=None if None in shown else shown[0])
    creature = game[Creatures].named(name)
    return _from_library(creature.name, creature) if creature else None


def _from_library(name: str, creature: Creature) -> Original:
    return Original(name, creature.sound().items, creature.warnings, creature.known)


def item_key(item: Trait | Listed) -> object:
    """Two items with one key cannot both be on a sheet."""
    if not isinstance(item, Listed):
        return fold(item.name)
    return item.item, item.item.name_of and fold(item.item.name_of(item.value))


def overlaid(base: TraitList, changes: TraitList) -> TraitList:
    """The sheet, with each change in the place of what it had of that name."""
    return tuple({item_key(item): item for item in (*base, *changes)}.values()) if base else changes


def secret_changes(known: TraitList, whole: TraitList) -> tuple[TraitList, TraitList]:
    """What to put on the known sheet and what to take off it, to make the whole one."""
    kept = set(map(item_key, whole))
    unknown = tuple(each for each in whole if each not in known)
    return unknown, tuple(each for each in known if item_key(each) not in kept)


def with_untold_as_secret(game: Game, who: Character) -> Character:
    """As if all that they have had since they were hidden had been set in secret."""
    if who.hidden:
        return replace(who, known_sheet=Sheet())
    known, untold = who.known_sheet or who.sheet, game[Untold].of(who.id)
    if who.kind == "pc" or set(untold).isdisjoint(known.names):
        return who
    traits = tuple(each for each in known.traits if each.name not in untold)
    features = tuple(each for each in known.features if each.name not in untold)
    gear = tuple(each for each in known.gear if each.name not in untold)
    # A stat in words, such as a totem, is as telling as a name.
    stats = tuple(each for each in known.stats if not isinstance(each[1], str))
    return replace(who, known_sheet=Sheet(traits, features, gear, stats))


def without_secrets(who: Character) -> Character:
    """For a copy. The players never read tactics, but only a step that says so is played in secret."""
    return replace(who.as_known, tactics=who.tactics)


def _original(game: Game, who: Character) -> Original:
    known = fresh_sheet(game, without_secrets(who)) if who.known_sheet else None
    guarded = with_untold_as_secret(game, who)
    shown = None if guarded is who else fresh_sheet(game, without_secrets(guarded))
    return Original(who.name, fresh_sheet(game, who), known=known, shown=shown)


class OriginalName(Kind[Original]):
    label = "OTHER"
    noun = "anyone at the table or in the library"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Original] | None:
        game = scope.game
        if who := game[Roster].by_name.get(fold(phrase.text)):
            return Reading(_original(game, who))
        if found := namesake(game, phrase.text):
            return Reading(found)
        if phrase.words == [NOBODY.name]:
            return Reading(NOBODY)
        if someone := NAME.read(phrase, scope):
            return Reading(_original(game, someone.value), someone.cost)
        creature = CREATURE.read(phrase, scope)
        if creature is None:
            return None
        return Reading(_from_library(phrase.text, creature.value), creature.cost)

    def write(self, value: Original, scope: Scope) -> str:
        return value.name if value is NOBODY else scope.spell(value.name)

    def store(self, value: Original, scope: Scope) -> Json:
        known = {} if value.known is None else {"known": TRAITS.store(value.known, scope)}
        return {"name": value.name, "items": TRAITS.store(value.items, scope), **known}

    def restore(self, stored: Json, scope: Scope) -> Original:
        known = TRAITS.restore(stored["known"], scope) if "known" in stored else None
        original = Original(stored["name"], TRAITS.restore(stored["items"], scope), known=known)
        return NOBODY if original == NOBODY else original

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        return [*NAME.complete(start, line, scope), *CREATURE.complete(start, line, scope)]
