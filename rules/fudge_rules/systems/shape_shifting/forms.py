"""Forms: what each changes, taking one, and leaving it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from fudge_rules.core.characters import TOTEM, Character, Gear, Stat, Trait, character
from fudge_rules.core.effects import Effect, EffectEnded, Effects, begin_effect, end_effect
from fudge_rules.core.gear import USABLE_GEAR, WIELDED
from fudge_rules.core.levels import FAIR
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.naming import named_in
from fudge_rules.core.sheet_items import SHEET_ITEMS, TRAITS, Listed, SheetItem
from fudge_rules.core.traits import TERMS, Term, aptitude, is_attribute, is_physical
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import ON_OFF, SIGNED, Choice, Kind, Name, Offer, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.state import Event, State
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase

rules = Rules("table")

SKILL = "Shape-shifting"
WEREWOLF, KITSUNE = "Werewolf", "Kitsune"
HUMAN, FOX, WOLF, MAN_BEAST = "human", "fox", "wolf", "man-beast"
FORM = "form"
NO_HANDS = -2
WIELDED_BEFORE = Stat("wielded-before-form", "")

WOLF_STOWS_GEAR = rules.house_rule(
    "wolf-stows-gear", ON_OFF, True, "Whether a wolf loses the use of weapons and armour"
)
WOLF_BITE = rules.house_rule("wolf-bite", SIGNED, 1, "The wolf’s bite, as a weapon")

rules.add(TERMS, Term("skill", SKILL, "Induces, resists and carries out a change of shape, with “shift”"))
_SORTS: tuple[Literal["gift", "fault"], ...] = ("gift", "fault")
for _sort in _SORTS:
    rules.add(
        TERMS, Term(_sort, WEREWOLF, "Shifts at will, and is forced to by the full moon or a first wound")
    )
    rules.add(TERMS, Term(_sort, KITSUNE, "A fox that takes human form, and slowly loses hold of it"))


@dataclass(frozen=True)
class Form:
    name: str
    # Added to the character's own.
    scale: int = 0
    # Traits that become a level, and traits that change by so much.
    levels: tuple[Trait, ...] = ()
    changes: tuple[Trait, ...] = ()
    gear: tuple[Gear, ...] = ()


@rules.slice("forms")
@dataclass(frozen=True)
class OwnForms:
    forms: tuple[Form, ...] = ()


@rules.event("form-defined")
@dataclass(frozen=True)
class FormDefined(Event):
    form: Form

    def evolve(self, state: State) -> State:
        others = (form for form in state[OwnForms].forms if fold(form.name) != fold(self.form.name))
        return state.put(OwnForms((*others, self.form)))


def forms(game: Game) -> dict[str, Form]:
    wolf = Form(WOLF, gear=(Gear("weapon", "Bite", game.rule(WOLF_BITE)),))
    man_beast = Form(MAN_BEAST, 1, gear=(Gear("weapon", "Bite", 1), Gear("weapon", "Claws", 0)))
    return {fold(form.name): form for form in (wolf, man_beast, *game[OwnForms].forms)}


def own_form(who: Character) -> str:
    return FOX if who.has(KITSUNE) else HUMAN


def form_effect(game: Game, who: Character) -> Effect | None:
    return next(iter(game[Effects].caused_by(FORM, who.id)), None)


def form_of(game: Game, who: Character) -> str:
    effect = form_effect(game, who)
    return effect.name.removesuffix(" form") if effect else own_form(who)


def _known_forms(scope: Scope) -> Iterator[Choice[str]]:
    owners = named_in(scope, "who")
    names = [*(form.name for form in forms(scope.game).values()), HUMAN, *(own_form(who) for who in owners)]
    names += (TOTEM.of(who).lower() for who in owners if TOTEM.of(who))
    return (Choice(name, name) for name in {fold(name): name for name in reversed(names)}.values())


FORM_NAME = Name("FORM", _known_forms, cut=True)


def take_form(play: Play, who: Character, name: str) -> None:
    if old := form_effect(play, who):
        end_effect(play, old, quietly=True)
    if fold(name) == own_form(who):
        return
    who, form = character(play, who.id), forms(play).get(fold(name), Form(name))
    label = f"{form.name} form"
    whole = begin_effect(play, Effect(label, who.id, cause=FORM)).id
    changes = {trait.name: trait.level - aptitude(play, who, trait.name).level for trait in form.levels}
    for trait, amount in (changes | {trait.name: trait.level for trait in form.changes}).items():
        begin_effect(play, Effect(label, who.id, amount, "trait", trait, parent=whole))
    if form.scale:
        begin_effect(play, Effect(label, who.id, form.scale, "scale", parent=whole))
    WIELDED_BEFORE.set(play, who, WIELDED.of(who))
    if any(gear.sort in ("weapon", "gun") for gear in form.gear):
        WIELDED.set(play, who, "")


@rules.on(EffectEnded)
def _take_up_the_old_weapon(play: Play, event: EffectEnded) -> None:
    if event.effect.cause == FORM:
        who = character(play, event.effect.bearer)
        WIELDED.set(play, who, WIELDED_BEFORE.of(who))
        WIELDED_BEFORE.set(play, who, "")


@rules.hook(USABLE_GEAR)
def _natural_weapons(game: Game, who: Character, gear: tuple[Gear, ...]) -> tuple[Gear, ...]:
    form = forms(game).get(fold(form_of(game, who))) if form_effect(game, who) else None
    if form is None:
        return gear
    return form.gear + (() if fold(form.name) == WOLF and game.rule(WOLF_STOWS_GEAR) else gear)


@rules.hook(MODIFIERS)
def _as_a_wolf(game: Game, check: Check) -> Iterator[Modifier]:
    effect, who, trait = form_effect(game, check.who), check.who, check.trait
    if effect is None or trait is None or fold(form_of(game, who)) != WOLF:
        return
    if trait.level < FAIR and is_physical(game, who, trait.name) and not is_attribute(game, who, trait.name):
        yield Modifier("a wolf’s body", FAIR - trait.level, effect.secret, on_trait=True)
    if "hands" in check.tags:
        yield Modifier("paws", NO_HANDS, effect.secret)


class FormTraits(Kind[Form]):
    """A trait list in which `Strength Great` sets a trait, and `Strength +2` changes it."""

    label = "TRAITS"
    noun = "a list of traits"
    reach = "rest"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Form]:
        scale, levels, changes, gear = 0, list[Trait](), list[Trait](), list[Gear]()
        for part in filter(None, phrase.split()):
            reading = TRAITS.read(part, scope)
            item = reading.value[0] if reading else None
            if isinstance(item, Trait):
                (changes if re.fullmatch(r"[+-]?[0-9]+", part.words[-1]) else levels).append(item)
            elif item and item.item.keyword == "scale":
                scale = item.value
            elif item and item.item.keyword in ("weapon", "gun", "armor", "shield"):
                gear.append(item.value)
            else:
                raise Malformed(
                    "A form holds only traits, scale, weapons and armor. Leave that out.", span=part.span
                )
        return Reading(Form("", scale, tuple(levels), tuple(changes), tuple(gear)))

    def write(self, value: Form, scope: Scope) -> str:
        items = {item.keyword: item for item in scope.game.added(SHEET_ITEMS)}
        listed = (
            Listed(items["scale"], value.scale),
            *(Listed(items[gear.sort], gear) for gear in value.gear),
        )
        changes = (f"{scope.spell(trait.name)} {trait.level:+}" for trait in value.changes)
        return ", ".join((TRAITS.write((*value.levels, *listed), scope), *changes))

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        return TRAITS.complete(start, line, scope)


FORM_TRAITS = FormTraits()


@rules.verb(
    "form",
    Arg("name", Name("NAME", _known_forms)),
    ":",
    Arg("form", FORM_TRAITS),
    examples=["form bear: scale +3, Strength +1, Climbing Fair, weapon Claws +2"],
)
def define_form(play: Play, name: str, form: Form) -> None:
    """Define a form by its Scale, trait changes and natural weapons.

    A trait with a level becomes that level; one with a number changes by that much. Scale adds to the
    character's own. A form that was never defined can still be taken, and changes nothing.
    """
    play.say(f"The {name} form: {FORM_TRAITS.write(form, Scope(play))}", players="")
    play.emit(FormDefined(replace(form, name=name)))


rules.add(
    SHEET_ITEMS,
    SheetItem(
        FORM,
        FORM_NAME,
        "The shape that the character is in",
        held=lambda game, who: [form_of(game, who)] if form_effect(game, who) else [],
        put=take_form,
        clear=lambda play, who, _: take_form(play, who, own_form(who)),
        late=True,
    ),
)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    form = form_of(game, who)
    yield Detail("Form", form * (form != HUMAN or who.has(KITSUNE)), {"form": form})
