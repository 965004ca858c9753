"""Between a campaign's characters and sheets that belong to no campaign."""

from fudge_rules.core.characters import Character
from fudge_rules.core.levels import NAMES, level_name
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, TRAITS, TraitList, items_held
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Scope
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import shortened
from fudge_rules.engine.words import Phrase, quoted
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary


def vocabulary(game: Game) -> Vocabulary:
    systems = (system for system in game.book.systems if system.optional and game.uses(system))
    added = (item for system in systems for rules in system.rules for item in rules.added(SHEET_ITEMS))
    return Vocabulary(
        ladder=game.rule(NAMES), keywords=tuple(item.keyword for item in added if item.portable)
    )


def sheet_of(game: Game, who: Character) -> Sheet:
    scope = Scope(game, cautious=True)
    items = (held.write(scope) for held in items_held(game, who) if held.item.portable)
    return Sheet(who.name, who.kind, tuple((t.name, t.level) for t in who.traits), tuple(items), who.hidden)


def trait_list(game: Game, sheet: Sheet) -> tuple[TraitList, list[str]]:
    """What this table can take of the sheet, and why it cannot take the rest."""
    taken: TraitList = ()
    unread = []
    for text in (
        *(f"{quoted(name)} {level_name(game, level)}" for name, level in sheet.traits),
        *sheet.items,
    ):
        try:
            reading = TRAITS.read(Phrase.of(text), Scope(game))
            taken += reading.value if reading else ()
        except Refusal as refusal:
            unread.append(f"{sheet.name}, ‹{shortened(text)}›: {refusal.reason}")
    return taken, unread
