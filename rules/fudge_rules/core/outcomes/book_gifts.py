"""The rulebook's gifts and faults that have numbers, as outcomes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.fighting_skill import MARTIAL_ARTS, is_martial_art
from fudge_rules.core.combat.healing import RAPID_HEALING
from fudge_rules.core.effects import BEARING_NAMES, Outcome
from fudge_rules.core.outcomes.catalog import GIFT_OUTCOMES, OwnOutcomes
from fudge_rules.core.outcomes.on_traits import MODIFIER
from fudge_rules.core.outcomes.working import OUTCOME_KINDS, OutcomeKind, in_words
from fudge_rules.core.sheets.features import BOOK_GIFTS
from fudge_rules.core.sheets.gear import held_gear
from fudge_rules.core.traits import TERMS, Term
from fudge_rules.core.view import DETAILS, TOPICS, Detail, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import fold, listed

rules = Rules("table")

HEALS_FASTER = rules.add(
    OUTCOME_KINDS,
    OutcomeKind(RAPID_HEALING, ("rest heals N times as fast",), "Wounds taken while it lasts need less rest"),
)
_HIDE, _PAIN = MODIFIER(BEARING_NAMES["armor"], 1), BEARING_NAMES["pain"]
_BOOK = {
    "Tough Hide": _HIDE,
    "Toughness": _HIDE,
    "Pain Tolerance": MODIFIER(_PAIN, 1),
    "High Pain Threshold": MODIFIER(_PAIN, 1),
    "Low Pain Threshold": MODIFIER(_PAIN, -1),
    "Immune to Pain": MODIFIER(_PAIN, 2),
    "Combat Reflexes": MODIFIER(BEARING_NAMES["initiative"], 1),
    "Rapid Healing": HEALS_FASTER(amount=2),
    "Magic Resistance": MODIFIER(BEARING_NAMES["against-magic"], 3),
}
_BY_NAME = {fold(name): outcome for name, outcome in _BOOK.items()}
# A name, and whatever is printed with it: `Tough Hide +2`, `Toughness (-1 to damage)`.
_NAME_AND_ASIDE = re.compile(r"([a-z ]+?) ?(?:[-+(\[:,\d].*)?")

for _name, _outcome in _BOOK.items():
    rules.add(
        TERMS, Term("fault" if _outcome.amount < 0 else "gift", _name, "Counts with “rule book-gifts on”")
    )


def _in_the_book(name: str) -> Outcome | None:
    found = _NAME_AND_ASIDE.fullmatch(fold(name))
    outcome = found and _BY_NAME.get(found[1])
    # The book prints a hide's figure with either sign: as armour, or as damage taken.
    if outcome is _HIDE and (figure := re.search(r"[0-9]{1,2}", name)):
        return replace(_HIDE, amount=int(figure[0]))
    return outcome


@rules.hook(GIFT_OUTCOMES)
def _outcomes(game: Game, name: str) -> tuple[Outcome, ...]:
    outcome = _in_the_book(name) if game.rule(BOOK_GIFTS) else None
    return (outcome,) if outcome else ()


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    if game.rule(BOOK_GIFTS):
        return
    gifts = (
        name for sort in ("gift", "fault", "power") for name in who.features_of(sort) if _in_the_book(name)
    )
    idle = [name for name in gifts if not (fold(name) in game[OwnOutcomes].by_name or held_gear(who, name))]
    idle += (f"{trait.name} as a martial art" for trait in who.traits if is_martial_art(game, trait.name))
    yield Detail("Not counted", f"{listed(idle)}, until “rule book-gifts on”" if idle else "")


def _page(game: Game) -> Iterator[str]:
    yield "These count at this table." if game.rule(BOOK_GIFTS) else "These count after “rule book-gifts on”."
    yield from (f"{name}: {in_words(game, [outcome])}" for name, outcome in _BOOK.items())
    yield "A figure after Tough Hide or Toughness takes the place of +1. No gift makes a wound a bonus."
    yield f"Bare hands do +0, not −1, with {listed(game.rule(MARTIAL_ARTS), 'or')}."


rules.add(TOPICS, Topic("book gifts", "The rulebook’s gifts and faults that have numbers", _page))
