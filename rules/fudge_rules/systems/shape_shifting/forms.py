"""Forms: what each changes, taking one, and leaving it."""

from collections.abc import Iterator
from functools import partial

from fudge_rules.core.characters import (
    TOTEM,
    Character,
    FeatureSet,
    Gear,
    Stat,
    Trait,
    character,
    has_in_secret,
)
from fudge_rules.core.effects import Effect, EffectEnded, Effects, begin_effect, caused_on, end_effect
from fudge_rules.core.levels import FAIR
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.naming import named_in
from fudge_rules.core.sheets.gear import USABLE_GEAR, WEAPONS, WIELDED
from fudge_rules.core.sheets.secret_definitions import Defined, is_reworked
from fudge_rules.core.traits import Aptitude, NameList, holds_one_of, is_attribute, is_physical, same_trait
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.data import data_file
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import ON_OFF, SIGNED, Choice, Name, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import State
from fudge_rules.engine.text import fold
from fudge_rules.systems.shape_shifting.terms import HUMAN, KITSUNE, MAN_BEAST, WOLF, own_form, skill_of

rules = Rules("table")

# The cause of the effect that stands for a form.
FORM = "form"
NO_HANDS = -2
WIELDED_BEFORE = Stat("wielded-before-form", "")

WOLF_STOWS_GEAR = rules.house_rule(
    "wolf-stows-gear", ON_OFF, True, "Whether a wolf loses the use of weapons and armour"
)
WOLF_BITE = rules.house_rule("wolf-bite", SIGNED, 1, "The wolf’s bite, as a weapon")
HAND_SKILLS = rules.house_rule(
    "hand-skills",
    NameList(),
    tuple(data_file(__name__, "hand_skills.toml")["words"]),
    "A skill whose name holds one of these needs hands, so a wolf rolls it at −2",
)


@record
class Form:
    name: str
    # Added to the character's own.
    scale: int = 0
    # Traits that become a level, and traits that change by so much.
    levels: tuple[Trait, ...] = ()
    changes: tuple[Trait, ...] = ()
    gear: tuple[Gear, ...] = ()


@rules.slice("forms")
@record
class OwnForms:
    forms: tuple[Form, ...] = ()


@rules.event("form-defined")
@record
class FormDefined(Defined):
    form: Form
    secret: bool = False

    def evolve(self, state: State) -> State:
        others = (form for form in state[OwnForms].forms if fold(form.name) != fold(self.form.name))
        old = (WOLF, MAN_BEAST, HUMAN, *(form.name for form in state[OwnForms].forms))
        if fold(self.form.name) in map(fold, old):
            state = self.reworking(state, self.form.name)
        state = self.coining(state, (each.name for each in self.form.gear), own=self.form.name, old=old)
        return state.put(OwnForms((*others, self.form)))


def forms(game: Game) -> dict[str, Form]:
    wolf = Form(WOLF, gear=(Gear("weapon", "Bite", bonus=game.rule(WOLF_BITE)),))
    man_beast = Form(MAN_BEAST, scale=1, gear=(Gear("weapon", "Bite", bonus=1), Gear("weapon", "Claws")))
    return {fold(form.name): form for form in (wolf, man_beast, *game[OwnForms].forms)}


def _form_named(game: Game, name: str) -> Form:
    """One that was never defined changes nothing."""
    return forms(game).get(fold(name), Form(name))


def form_effect(game: Game, who: Character) -> Effect | None:
    """The form that shows. One that a spell gives lies over whatever was there before."""
    return next(reversed(caused_on(game, who, FORM)), None)


def form_name(effect: Effect) -> str:
    return effect.name.removesuffix(" form")


def form_of(game: Game, who: Character) -> str:
    effect = form_effect(game, who)
    return form_name(effect) if effect else own_form(who)


def is_in_form(game: Game, who: Character, name: str) -> bool:
    return fold(form_of(game, who)) == fold(name)


def known_forms(scope: Scope) -> Iterator[Choice[str]]:
    owners = named_in(scope, "who")
    names = [*(form.name for form in forms(scope.game).values()), HUMAN, *(own_form(who) for who in owners)]
    names += (TOTEM.of(who).lower() for who in owners if TOTEM.of(who))
    spelt: dict[str, str] = {}
    for name in names:
        spelt.setdefault(fold(name), name)
    return (Choice(name, name) for name in spelt.values())


FORM_NAME = Name("FORM", known=known_forms, cut=True)


def _begin_parts(play: Play, whole: Effect, form: Form) -> None:
    part = partial(Effect, whole.name, whole.bearer, parent=whole.id)
    with play.secretly(is_reworked(play, form.name)):
        for trait in form.changes:
            begin_effect(play, part(trait.level, on="trait", trait=trait.name))
        if form.scale:
            begin_effect(play, part(form.scale, on="scale"))


def _end_parts(play: Play, whole: Effect) -> None:
    for part in play[Effects].on(whole.bearer):
        if part.parent == whole.id:
            end_effect(play, part, quietly=True)


def _reshape(play: Play, whole: Effect) -> None:
    form = _form_named(play, form_name(whole))
    _end_parts(play, whole)
    _begin_parts(play, whole, form)
    _arm(play, character(play, whole.bearer), form)


def take_form(play: Play, who: Character, name: str, *, parent: int = 0) -> None:
    """With a `parent`, the form lasts only as long as that spell, and the one before it then returns."""
    for old in () if parent else play[Effects].caused_by(FORM, who.id):
        end_effect(play, old, quietly=True)
    if beneath := form_effect(play, who):
        _end_parts(play, beneath)
    elif fold(name) == own_form(who):
        return
    who, form = character(play, who.id), _form_named(play, name)
    # Showing “human form” would reveal a kitsune.
    disguised = fold(name) == HUMAN != own_form(who) and (
        who.kind != "pc" or has_in_secret(play, who, KITSUNE)
    )
    # Nor may `reveal` show that someone's shape is not their own.
    disguised |= who.hidden and who.kind != "pc"
    whole = begin_effect(
        play, Effect(f"{form.name} form", who.id, cause=FORM, parent=parent, secret=disguised)
    )
    _begin_parts(play, whole, form)
    if not beneath:
        WIELDED_BEFORE.set(play, who, WIELDED.of(who))
    _arm(play, who, form)


def _arm(play: Play, who: Character, form: Form) -> None:
    """The form's first weapon goes into hand, unless another of its weapons is there."""
    weapons = [fold(gear.name) for gear in form.gear if gear.sort in WEAPONS]
    if weapons and fold(WIELDED.of(who)) not in weapons[1:]:
        WIELDED.set(play, who, "")


@rules.on(FormDefined)
def _reshape_those_in_it(play: Play, event: FormDefined) -> None:
    for whole in play[Effects].caused_by(FORM):
        shows = whole == form_effect(play, character(play, whole.bearer))
        if shows and fold(form_name(whole)) == fold(event.form.name):
            _reshape(play, whole)


@rules.on(FeatureSet)
def _own_form_is_no_effect(play: Play, event: FeatureSet) -> None:
    """Becoming a kitsune, or ceasing to be one, changes which form is one's own."""
    who = character(play, event.who)
    if (effect := form_effect(play, who)) and not effect.parent and is_in_form(play, who, own_form(who)):
        end_effect(play, effect, quietly=True)


@rules.on(EffectEnded)
def _return_to_what_was(play: Play, event: EffectEnded) -> None:
    if event.effect.cause != FORM:
        return
    who = character(play, event.effect.bearer)
    if beneath := form_effect(play, who):
        _reshape(play, beneath)
    else:
        WIELDED.set(play, who, WIELDED_BEFORE.of(who))
        WIELDED_BEFORE.set(play, who, "")


@rules.hook(USABLE_GEAR)
def _natural_weapons(game: Game, who: Character, gear: tuple[Gear, ...]) -> tuple[Gear, ...]:
    effect = form_effect(game, who)
    if effect is None:
        return gear
    form = _form_named(game, form_name(effect))
    stowed = fold(form.name) == WOLF and game.rule(WOLF_STOWS_GEAR)
    return form.gear if stowed else (*form.gear, *gear)


def _is_physical_skill(game: Game, who: Character, trait: Aptitude) -> bool:
    is_skill = not is_attribute(game, who, trait.name)
    return is_skill and is_physical(game, who, trait.name) and trait.name != skill_of(game, who).name


@rules.hook(MODIFIERS)
def _in_form(game: Game, check: Check) -> Iterator[Modifier]:
    effect, who, trait = form_effect(game, check.who), check.who, check.trait
    if effect is None or trait is None:
        return
    form = _form_named(game, form_name(effect))
    is_wolf = fold(form.name) == WOLF
    needs_hands = "hands" in check.tags or holds_one_of(trait.name, game.rule(HAND_SKILLS))
    level = next((each.level for each in form.levels if same_trait(game, who, each.name, trait)), None)
    if level is None and is_wolf and not needs_hands and _is_physical_skill(game, who, trait):
        level = max(trait.level, FAIR)
    if level is not None:
        yield Modifier(effect.name, level - trait.level, secret=effect.secret, on_trait=True)
    if is_wolf and needs_hands:
        yield Modifier("paws", NO_HANDS, secret=effect.secret)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    form = form_of(game, who)
    notable = form != HUMAN or who.has(KITSUNE)
    yield Detail("Form", form if notable else "", {"form": form})
