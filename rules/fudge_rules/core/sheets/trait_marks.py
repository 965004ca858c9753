"""The sheet items that say what a trait is: an attribute, or an easy or hard skill."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from fudge_rules.core.characters import Character, Feature, FeatureSet
from fudge_rules.core.naming import named_in
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, feature_item
from fudge_rules.core.traits import ATTRIBUTE, TRAIT_MARKS
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Name, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold

rules = Rules("table")

_HELP = (
    "A trait that is an attribute: Fair untrained, and three times the cost to raise",
    "A skill that is Mediocre untrained, and costs a level less",
    "A skill that is Poor untrained, whatever another sheet says",
    "A skill that is Terrible untrained, and costs a level more",
    "A skill that cannot be used untrained, and costs two levels more",
)


def _own_traits(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(trait.name, trait.name) for who in named_in(scope, "who") for trait in who.traits)


def _mark(sort: str, play: Play, who: Character, name: str) -> None:
    for old in who.features:
        if old.sort in TRAIT_MARKS and old.sort != sort and fold(old.name) == fold(name):
            play.emit(FeatureSet(who.id, old, held=False))
    play.emit(FeatureSet(who.id, Feature(sort, name)))


for _sort, _help in zip(TRAIT_MARKS, _HELP, strict=True):
    _item = feature_item(_sort, Name("TRAIT", known=_own_traits, anything=True), _help)
    rules.add(SHEET_ITEMS, replace(_item, put=partial(_mark, _sort), marks_trait=True))


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    for sort in TRAIT_MARKS:
        label = "Own attributes" if sort == ATTRIBUTE else f"{sort.capitalize()}s"
        yield Detail(label, ", ".join(who.features_of(sort)))
