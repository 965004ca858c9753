"""A spell's design: its skill, factors and effect, as they are typed and as they are told."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypedDict

from fudge_rules.core.levels import FAIR, LEVEL, level_name
from fudge_rules.core.magic.spells import TraitOrWord
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, flag, option
from fudge_rules.engine.kinds import Choice, Named, one_of
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.words import quoted, typable
from fudge_rules.systems.four_by_five.factors import Extent, Factor, FactorOf, level_of, meaning

ACTIONS = ("Enhance", "Diminish", "Sense", "Control")
REALMS = ("Body", "Mind", "Spirit", "Energy", "Matter")
ARMOR = ("armor", "armour")
EXTENTS: tuple[Extent, ...] = ("range", "area", "duration")

EffectName = Literal["", "trait", "damage", "scale"]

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
    option(
        "trait",
        TraitOrWord(("damage", "scale", *ARMOR), "targets", "resisting", "caster"),
        "The trait that it raises or lowers; or armor",
    ),
    flag("damage", "It deals the Power table’s damage"),
    flag("scale", "It raises or lowers Scale"),
    option("aimed", LEVEL, "It is aimed with Finesse, at this difficulty"),
)

_KEYWORDS = {
    "on",
    "vs",
    "now",
    "force",
    "secret",
    *(each.word for each in (*FACTOR_OPTIONS, *EFFECT_OPTIONS) if not each.value),
}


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


@dataclass(frozen=True, kw_only=True)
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

    @property
    def changes_sheet(self) -> bool:
        return self.effect in ("trait", "scale")

    def extents(self) -> dict[Extent, int]:
        given = zip(EXTENTS, (self.range, self.area, self.duration), strict=True)
        return {extent: level for extent, level in given if level is not None}


def _effect(design: Design, given: Given) -> tuple[EffectName, str]:
    """The effect, and its trait if it has one."""
    trait = given.get("trait", "")
    chosen: list[tuple[EffectName, str]] = []
    if "damage" in given or trait == "damage":
        chosen.append(("damage", ""))
    if "scale" in given or trait == "scale":
        chosen.append(("scale", ""))
    if trait not in ("", "damage", "scale"):
        chosen.append(("trait", trait))
    if len(chosen) > 1:
        raise Malformed("A spell has one effect. Give only one of trait=, damage and scale.")
    return chosen[0] if chosen else (design.effect, design.trait)


def redesigned(game: Game, design: Design, given: Given) -> Design:
    """The design, with whatever the line gives in place of what it had."""
    if "reversed" in given and "sustained" in given:
        raise Malformed("A Duration is reversed or sustained. Give only one.")
    subtle = design.subtle or "subtle" in given
    levels = design.extents() | {e: level_of(game, e, given[e], subtle=subtle) for e in EXTENTS if e in given}
    effect, trait = _effect(design, given)
    return replace(
        design,
        power=given.get("power", design.power),
        range=levels.get("range"),
        area=levels.get("area"),
        duration=levels.get("duration"),
        subtle=subtle,
        reversed="reversed" in given or (design.reversed and "sustained" not in given),
        sustained="sustained" in given or (design.sustained and "reversed" not in given),
        effect=effect,
        trait=trait,
        aimed=given.get("aimed", design.aimed),
        pierce=design.pierce or "pierce" in given,
    )


def check_effect(design: Design) -> None:
    if design.pierce and design.aimed is None:
        raise Malformed("Only an aimed spell can pierce armour. Add aimed=LEVEL.")
    if design.pierce and design.effect != "damage":
        raise Malformed("Only damage can pierce armour. Add “damage”.")
    if design.changes_sheet:
        if design.action not in ("Enhance", "Diminish"):
            raise Malformed("Only Enhance and Diminish change a trait or Scale. Otherwise use “effect”.")
        if design.duration is None:
            raise Malformed("An effect lasts for the spell’s Duration. Add duration=LEVEL, or a time.")


def factors_in_words(game: Game, design: Design) -> Iterator[str]:
    power = f"Power {level_name(game, design.power)}"
    yield f"{power} (counts as {level_name(game, FAIR)})" if design.power < FAIR else power
    for extent, level in design.extents().items():
        means = meaning(game, extent, level, subtle=design.subtle)
        if extent == "duration" and (design.reversed or design.sustained):
            means += ", reversed" if design.reversed else ", sustained"
        yield f"{extent.title()} {level_name(game, level)} ({means})"


def factors_as_typed(game: Game, design: Design) -> str:
    levels = (("power", design.power), *design.extents().items())
    flags = {
        "subtle": design.subtle,
        "reversed": design.reversed,
        "sustained": design.sustained,
        "pierce": design.pierce,
    }
    words = [f"{name}={level_name(game, level)}" for name, level in levels]
    return " ".join((*words, *(name for name, on in flags.items() if on)))


def as_typed(game: Game, design: Design) -> str:
    """The factors and the effect."""
    words = [factors_as_typed(game, design)]
    if design.effect:
        words.append(f"trait={typed_name(design.trait)}" if design.trait else design.effect)
    if design.aimed is not None:
        words.append(f"aimed={level_name(game, design.aimed)}")
    return " ".join(words)


def typed_name(name: str) -> str:
    """A name for a line of `weave`: in quotes if any part of it could be read as something else."""
    misread = any(word in _KEYWORDS or word[0] in "+-" for word in fold(name).split())
    return quoted(name) if misread else typable(name)
