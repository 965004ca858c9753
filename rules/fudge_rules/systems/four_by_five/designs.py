"""A spell's design, its ease level and its cost in mana."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypedDict, Unpack

from fudge_rules.core.levels import FAIR, LEVEL, TERRIBLE, level_name
from fudge_rules.core.naming import TraitOf
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, flag, option
from fudge_rules.engine.kinds import AMOUNT, Choice, Named, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.words import typable
from fudge_rules.systems.four_by_five.factors import (
    HIGHEST,
    Extent,
    Factor,
    FactorOf,
    level_of,
    meaning,
    power_meaning,
)

rules = Rules("four-by-five")

ACTIONS = ("Enhance", "Diminish", "Sense", "Control")
REALMS = ("Body", "Mind", "Spirit", "Energy", "Matter")
EXTENTS: tuple[Extent, ...] = ("range", "area", "duration")
PIERCE_MANA = 2

EffectName = Literal["", "trait", "damage", "scale"]

EASE_RULE = rules.house_rule(
    "ease",
    one_of("greatest|add", "greatest", "add"),
    "greatest",
    "Whether ease takes the greater of Power and Duration, or adds them",
)
BASE_MANA = rules.house_rule("mana-base", AMOUNT, 1, "The mana that a Fair spell costs")
MANA_PER_LEVEL = rules.house_rule("mana-per-level", AMOUNT, 1, "The mana for each level of ease above Fair")

_ACTIONS = [
    *(Choice(name, name) for name in ACTIONS),
    *(Choice(name, "Sense") for name in ("Communicate", "Communicate with")),
]
SKILL = (
    Arg("action", Named("ACTION", listed(ACTIONS, "or"), lambda _: _ACTIONS)),
    Arg("realm", one_of("REALM", *REALMS)),
)

FACTOR_OPTIONS = (
    option("power", FactorOf(None, "LEVEL", "a level"), "How strong; at least Fair"),
    option("range", FactorOf("range"), "How far"),
    option("area", FactorOf("area"), "How wide, as a radius"),
    option("duration", FactorOf("duration"), "How long"),
    flag("subtle", "Read the tables’ subtle column, as for most mental spells"),
    flag("reversed", "It is harder the quicker it is"),
    flag("sustained", "Raw energy that lasts: Duration adds to Power"),
    flag("pierce", "Ignore armour, for 2 less damage, a harder aim and 2 more mana"),
)
EFFECT_OPTIONS = (
    option("trait", TraitOf("targets", "resisting", "caster"), "The trait that it raises or lowers"),
    flag("damage", "It deals the Power table’s damage"),
    flag("scale", "It raises or lowers Scale"),
    option("aimed", LEVEL, "It is aimed with Finesse, at this difficulty"),
)


class Given(TypedDict, total=False):
    """The options above, as a verb receives them."""

    power: int
    range: Factor
    area: Factor
    duration: Factor
    subtle: bool
    reversed: bool
    sustained: bool
    pierce: bool
    trait: str
    damage: bool
    scale: bool
    aimed: int


@dataclass(frozen=True)
class Design:
    action: str = "Control"
    realm: str = "Energy"
    power: int = FAIR
    range: int | None = None
    area: int | None = None
    duration: int | None = None
    subtle: bool = False
    reversed: bool = False
    sustained: bool = False
    effect: EffectName = ""
    trait: str = ""
    aimed: int | None = None
    pierce: bool = False

    @property
    def skill(self) -> str:
        return f"{self.action} {self.realm}"

    def extents(self) -> dict[Extent, int]:
        given = zip(EXTENTS, (self.range, self.area, self.duration), strict=True)
        return {extent: level for extent, level in given if level is not None}


def redesigned(game: Game, design: Design, given: Given) -> Design:
    subtle = design.subtle or "subtle" in given
    levels = design.extents() | {e: level_of(game, e, given[e], subtle=subtle) for e in EXTENTS if e in given}
    trait = given.get("trait", "")
    effects: list[EffectName] = ["damage", "scale"]
    chosen = [effect for effect in effects if effect in given or fold(trait) == effect]
    trait *= fold(trait) not in effects
    if len(chosen) + bool(trait) > 1:
        raise Malformed("A spell has one effect. Give only one of trait=, damage and scale.")
    design = replace(
        design,
        power=given.get("power", design.power),
        range=levels.get("range"),
        area=levels.get("area"),
        duration=levels.get("duration"),
        subtle=subtle,
        reversed=design.reversed or "reversed" in given,
        sustained=design.sustained or "sustained" in given,
        effect="trait" if trait else chosen[0] if chosen else design.effect,
        trait=trait or design.trait * (not chosen),
        aimed=given.get("aimed", design.aimed),
        pierce=design.pierce or "pierce" in given,
    )
    if design.reversed and design.sustained:
        raise Malformed("A Duration is reversed or sustained. Give only one.")
    return design


def check_effect(design: Design) -> None:
    if design.pierce and design.aimed is None:
        raise Malformed("Only an aimed spell can pierce armour. Add aimed=LEVEL.")
    if design.pierce and design.effect != "damage":
        raise Malformed("Only damage can pierce armour. Add “damage”.")
    if design.effect in ("trait", "scale"):
        if design.action not in ("Enhance", "Diminish"):
            raise Malformed("Only Enhance and Diminish change a trait or Scale. Otherwise use “effect”.")
        if design.duration is None:
            raise Malformed("An effect lasts for the spell’s Duration. Add duration=LEVEL, or a time.")


@dataclass(frozen=True)
class Ease:
    level: int
    # The factors that set it.
    set_by: tuple[str, ...]
    # Range or Area, where equalling the greater of Power and Duration costs a point more.
    equalled_by: tuple[str, ...]
    mana: int

    @property
    def surcharge(self) -> int:
        return int(bool(self.equalled_by))


def ease_of(game: Game, design: Design) -> Ease:
    power = max(design.power, FAIR)
    inner = {"Power": power}
    if design.duration is not None and design.sustained:
        inner = {"Power and Duration": power + design.duration - TERRIBLE}
    elif design.duration is not None:
        inner["Duration"] = -design.duration if design.reversed else design.duration
    greater = max(inner.values())
    if game.rule(EASE_RULE) == "add" and inner.get("Duration", 0) > 0:
        inner = {"Power and Duration": sum(inner.values())}
    outer = {extent.title(): level for extent, level in design.extents().items() if extent != "duration"}
    level = max((*inner.values(), *outer.values()))
    equal = tuple(name for name, each in outer.items() if each == greater == max(outer.values()))
    mana = (
        game.rule(BASE_MANA) + level * game.rule(MANA_PER_LEVEL) + bool(equal) + PIERCE_MANA * design.pierce
    )
    return Ease(level, tuple(name for name, each in (inner | outer).items() if each == level), equal, mana)


def checked_ease(game: Game, design: Design) -> Ease:
    ease = ease_of(game, design)
    if ease.level > HIGHEST:
        raise Malformed(
            f"That comes to {level_name(game, ease.level)}, and no spell goes past "
            f"{level_name(game, HIGHEST)}. Lower its Power or Duration."
        )
    return ease


def factors_in_words(game: Game, design: Design) -> Iterator[str]:
    yield f"Power {level_name(game, design.power)}"
    for extent, level in design.extents().items():
        twist = (
            ", reversed" * design.reversed + ", sustained" * design.sustained if extent == "duration" else ""
        )
        means = meaning(game, extent, level, subtle=design.subtle)
        yield f"{extent.title()} {level_name(game, level)} ({means}{twist})"


def cost_in_words(design: Design, ease: Ease) -> str:
    extras = [f"+1 for equal {listed(ease.equalled_by)}"] * ease.surcharge + [
        f"+{PIERCE_MANA} to pierce"
    ] * design.pierce
    return f"{ease.mana} mana" + f" ({', '.join(extras)})" * bool(extras)


def as_options(game: Game, design: Design, *, effect: bool = True) -> str:
    """The design as it is typed."""
    words = [
        f"{name}={level_name(game, level)}"
        for name, level in (("power", design.power), *design.extents().items())
    ]
    flags = {
        "subtle": design.subtle,
        "reversed": design.reversed,
        "sustained": design.sustained,
        "pierce": design.pierce,
    }
    words += (name for name, on in flags.items() if on)
    if effect:
        words += filter(None, [f"trait={typable(design.trait)}" if design.trait else design.effect])
        words += [] if design.aimed is None else [f"aimed={level_name(game, design.aimed)}"]
    return " ".join(words)


@rules.verb("ease", options=FACTOR_OPTIONS, examples=["ease power=Great range=100m duration=2h"], plain=True)
def show_ease(play: Play, **given: Unpack[Given]) -> None:
    """Work out a Four by Five spell's ease and mana, without casting it. `help factors` has the tables."""
    design = redesigned(play, Design(), given)
    ease = checked_ease(play, design)
    play.say(
        f"Ease {level_name(play, ease.level)}, set by {listed(ease.set_by)}: {cost_in_words(design, ease)}"
    )
    play.say(", ".join(factors_in_words(play, design)), "detail")
    play.say(f"At that Power: {power_meaning(design.power)}", "detail")
    play.report(
        ease=ease.level, mana=ease.mana, surcharge=ease.surcharge, power=design.power, **design.extents()
    )
