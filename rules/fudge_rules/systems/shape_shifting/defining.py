"""`form`: the GM's own forms, and a page of help for each form."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from fudge_rules.core.characters import Trait
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, TRAITS, Listed
from fudge_rules.core.sheets.shelves import DEFINABLE, Definable
from fudge_rules.core.view import MADE_TOPICS, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Kind, Name, Offer, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase
from fudge_rules.systems.shape_shifting.forms import (
    WOLF_STOWS_GEAR,
    Form,
    FormDefined,
    OwnForms,
    forms,
    known_forms,
)
from fudge_rules.systems.shape_shifting.terms import WOLF

rules = Rules("table")


def _with_item(form: Form, part: Phrase, scope: Scope) -> Form:
    reading = TRAITS.read(part, scope)
    item = reading.value[0] if reading else None
    if isinstance(item, Trait):
        if re.fullmatch(r"[+-]?[0-9]+", part.words[-1]):
            return replace(form, changes=(*form.changes, item))
        return replace(form, levels=(*form.levels, item))
    if item and item.item.keyword == "scale":
        return replace(form, scale=item.value)
    if item and item.item.keyword in ("weapon", "gun", "armor", "shield"):
        return replace(form, gear=(*form.gear, item.value))
    raise Malformed("A form holds only traits, scale, weapons and armor. Leave that out.", span=part.span)


class FormTraits(Kind[Form]):
    """A trait list in which `Strength Great` sets a trait, and `Strength +2` changes it."""

    label = "TRAITS"
    noun = "a list of traits"
    reach = "rest"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Form]:
        form = Form("")
        for part in filter(None, phrase.split()):
            form = _with_item(form, part, scope)
        return Reading(form)

    def write(self, value: Form, scope: Scope) -> str:
        items = {item.keyword: item for item in scope.game.added(SHEET_ITEMS)}
        written = [TRAITS.write((trait,), scope) for trait in value.levels]
        written += (f"{scope.spell(trait.name)} {trait.level:+}" for trait in value.changes)
        written += (Listed(items[gear.sort], gear).write(scope) for gear in value.gear)
        if value.scale or not written:
            written.insert(0, Listed(items["scale"], value.scale).write(scope))
        return ", ".join(written)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        return TRAITS.complete(start, line, scope)


FORM_TRAITS = FormTraits()


def _described(game: Game, form: Form) -> str:
    return f"The {form.name} form: {FORM_TRAITS.write(form, Scope(game))}"


@rules.verb(
    "form",
    Arg("name", Name("NAME", known=known_forms)),
    ":",
    Arg("form", FORM_TRAITS),
    examples=["form bear: scale +3, Strength +1, Climbing Fair, weapon Claws +2"],
)
def define_form(play: Play, name: str, form: Form) -> None:
    """Define a form by its Scale, trait changes and natural weapons, or define one afresh.

    A trait with a level becomes that level; one with a number changes by that much. Scale adds to the
    character's own. A form that was never defined can still be taken, and changes nothing.
    """
    form = replace(form, name=name)
    play.say(_described(play, form), players="")
    play.emit(FormDefined(form))


def _page(form: Form, game: Game) -> Iterator[str]:
    yield _described(game, form)
    if fold(form.name) == WOLF:
        yield "Physical skills are at least Fair. A roll marked “hands” is −2, with no such floor."
        if game.rule(WOLF_STOWS_GEAR):
            yield "Weapons and armour are stowed."


@rules.hook(MADE_TOPICS)
def _topics(game: Game) -> Iterator[Topic]:
    for form in forms(game).values():
        yield Topic(f"{form.name} shape", "What the form changes", partial(_page, form))


rules.add(DEFINABLE, Definable("form", lambda game: (form.name for form in game[OwnForms].forms)))
