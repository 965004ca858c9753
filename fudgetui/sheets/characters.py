"""Between a campaign's characters and sheets that belong to no campaign."""

from dataclasses import replace

from fudge_rules.core.characters import Character, Gear, Trait
from fudge_rules.core.levels import MAX_LEVEL, NAMES
from fudge_rules.core.sheets.copies import without_secrets
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, TRAITS, Listed, TraitList, items_held
from fudge_rules.core.traits import TRAIT_MARKS, usual_attributes
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Scope
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.words import Phrase
from fudgetui.language.parser import Language
from fudgetui.sheets.draft import subject_of
from fudgetui.sheets.sheet import FEATURES, GEAR, NUMBERS, ROLES, Sheet, SheetEntry
from fudgetui.sheets.vocabulary import Vocabulary

_NAMED = (*FEATURES, "note", "wield", *TRAIT_MARKS)


def vocabulary(game: Game) -> Vocabulary:
    systems = (system for system in game.book.systems if system.optional and game.uses(system))
    added = (item for system in systems for rules in system.rules for item in rules.added(SHEET_ITEMS))
    keywords = tuple(item.keyword for item in added if item.portable)
    return Vocabulary(game.rule(NAMES), keywords, tuple(usual_attributes(game)))


def sheet_of(game: Game, who: Character) -> Sheet:
    items = (_entry(game, held) for held in items_held(game, who) if held.item.portable)
    return Sheet(who.name, who.kind, tuple((t.name, t.level) for t in who.traits), tuple(items), who.hidden)


def sheet_with_secrets(game: Game, who: Character) -> Sheet:
    """The whole sheet, with what the players do not know of it set apart."""
    whole, known = sheet_of(game, who), sheet_of(game, without_secrets(who))
    rated = {name for name, _ in whole.traits}
    traits = (SheetEntry("trait", *each) for each in whole.traits if each not in known.traits)
    concealed = (*traits, *(each for each in whole.items if each not in known.items))
    held = {subject_of(each) for each in whole.items}
    return replace(
        whole,
        traits=tuple(each for each in known.traits if each[0] in rated),
        items=tuple(each for each in known.items if subject_of(each) in held),
        concealed=concealed,
    )


def _entry(game: Game, held: Listed) -> SheetEntry:
    keyword, value = held.item.keyword, held.value
    if isinstance(value, Gear) and keyword in GEAR:
        return SheetEntry(keyword, value.name, None if keyword == "item" else value.bonus, value.count)
    if value == held.item.alone:
        return SheetEntry(keyword)
    if keyword == "role":
        return SheetEntry(f"role {value[0].value}", value[1])
    if keyword in _NAMED and isinstance(value, str):
        return SheetEntry(keyword, value)
    written = held.item.kind.write(value, Scope(game, cautious=True))
    if keyword in NUMBERS and written.lstrip("+-").isdigit():
        return SheetEntry(keyword, number=int(written))
    return SheetEntry(keyword, written=written)


def trait_list(game: Game, sheet: Sheet) -> tuple[TraitList, dict[SheetEntry, str]]:
    """What this table can take of the sheet, and why it cannot take each of the rest."""
    return _taken(game, (*(SheetEntry("trait", *trait) for trait in sheet.traits), *sheet.items))


def secret_list(game: Game, sheet: Sheet) -> tuple[TraitList, dict[SheetEntry, str]]:
    """The same for its secret traits and items."""
    return _taken(game, sheet.concealed)


def _taken(game: Game, entries: tuple[SheetEntry, ...]) -> tuple[TraitList, dict[SheetEntry, str]]:
    taken: list[Trait | Listed] = []
    refused = {}
    # Tactics hold lines of play.
    scope = Scope(game, read_line=Language(game).read_line)
    for entry in entries:
        try:
            taken += _items(scope, entry)
        except Refusal as refusal:
            refused[entry] = refusal.reason
    return tuple(taken), refused


def _items(scope: Scope, entry: SheetEntry) -> TraitList:
    """Each kind of item checks its own value, so a sheet can hold nothing that could not be typed."""
    if entry.keyword == "trait":
        if abs(entry.number or 0) > MAX_LEVEL:
            raise Malformed(f"A level goes from −{MAX_LEVEL} to +{MAX_LEVEL}.")
        return (Trait(" ".join(entry.name.split()), entry.number or 0),)
    keyword, _, role = entry.keyword.partition(" ") if entry.keyword in ROLES else (entry.keyword, "", "")
    item = next((item for item in scope.game.offered(SHEET_ITEMS) if item.keyword == keyword), None)
    if item and item.alone is not None and not entry.value:
        return (Listed(item, item.alone),)
    if item and (value := item.kind.read(Phrase.of(f"{role} {entry.value}"), scope)):
        return (Listed(item, value.value),)
    # The trait list knows every other spelling, and how to say what is wrong.
    listed = TRAITS.read(Phrase.of(str(entry)), scope)
    return listed.value if listed else ()
