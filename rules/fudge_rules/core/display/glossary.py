"""The help pages that list what the systems in use declare: sheet items, terms and conditions."""

from collections.abc import Iterator

from fudge_rules.core.conditions import CONDITIONS
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS
from fudge_rules.core.traits import TERMS
from fudge_rules.core.view import TOPICS, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules

rules = Rules("table")


def _sheet_items(game: Game) -> Iterator[str]:
    yield "Items with commas. A name and a level is a trait: “Willpower Great”. The others:"
    yield from (f"{item.keyword} {item.kind.label}: {item.help}" for item in game.offered(SHEET_ITEMS))


def _terms(game: Game) -> Iterator[str]:
    return (f"{term.name} ({term.sort}): {term.help}" for term in game.offered(TERMS))


def _conditions(game: Game) -> Iterator[str]:
    return (f"{condition.name}: {condition.help}" for condition in game.offered(CONDITIONS))


rules.add(TOPICS, Topic("traits", "What a trait list can hold", _sheet_items))
rules.add(TOPICS, Topic("skills", "The skills, gifts and powers that the systems know", _terms))
rules.add(TOPICS, Topic("conditions", "The conditions that the rules know", _conditions))
