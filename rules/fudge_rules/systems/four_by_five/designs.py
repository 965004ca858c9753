"""A spell's design: its skill, factors and effect, as they are typed and as they are told."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypedDict

from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.effects import BEARING_NAMES, Outcome
from fudge_rules.core.levels import FAIR, LEVEL, level_name
from fudge_rules.core.magic.spells import TraitOrWord
from fudge_rules.core.outcomes.on_gear import breaks
from fudge_rules.core.outcomes.on_wounds import deals, heals_one, mends
from fudge_rules.core.outcomes.syntax import DOES, OUTCOMES
from fudge_rules.core.outcomes.working import TRAIT_NAMED, harms, need_a_spell
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, flag, option
from fudge_rules.engine.kinds import Choice, Name, Named, Scope, one_of
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.words import quoted, typable
from fudge_rules.systems.four_by_five.factors import (
    Extent,
    Factor,
    FactorOf,
    damage_of,
    level_of,
    meaning,
    trait_change_of,
)

ACTIONS = ("Enhance", "Diminish", "Sense", "Control")
REALMS = ("Body", "Mind", "Spirit", "Energy", "Matter")
ARMOR = ("armor", "armour")
EXTENTS: tuple[Extent, ...] = ("range", "area", "duration")

EffectName = Literal["", "trait", "damage", "scale", "heals"]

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
    flag("heals", "It heals one wound: a Hurt at Good Power, and a worse one for each level more"),
    DOES,
    option("item", Name("GEAR", anything=True), "The gear that it acts on; otherwise the weapon in hand"),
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
    heals: bool
    does: tuple[Outcome, ...]
    item: str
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
    # Outcomes besides the effect, whose size comes from the Power table.
    does: tuple[Outcome, ...] = ()
    item: str = ""

    @property
    def skill(self) -> str:
        return f"{self.action} {self.realm}"

    @property
    def changes_sheet(self) -> bool:
        return self.effect in ("trait", "scale") and not self.takes_a_trait

    @property
    def takes_a_trait(self) -> bool:
        """Whether `trait=` fills a blank in its outcomes, and so is no boost or drain."""
        return any(outcome.name == TRAIT_NAMED for outcome in self.does)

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
    if "heals" in given:
        chosen.append(("heals", ""))
    if trait not in ("", "damage", "scale"):
        chosen.append(("trait", trait))
    if len(chosen) > 1:
        raise Malformed("A spell has one effect. Give only one of trait=, damage, scale and heals.")
    if chosen:
        return chosen[0]
    return ("", "") if "does" in given else (design.effect, design.trait)


def _does(design: Design, given: Given) -> tuple[Outcome, ...]:
    """An effect on the line takes the place of the spell's own outcomes."""
    if "does" in given:
        return given["does"]
    if {"damage", "scale", "heals"} & set(given) or ("trait" in given and not design.takes_a_trait):
        return ()
    return at_power(design, given.get("power", design.power))


def at_power(design: Design, power: int) -> tuple[Outcome, ...]:
    """The design's outcomes, with each number moved along its column of the Power table."""

    def moved(outcome: Outcome) -> Outcome:
        is_damage = outcome.kind in (deals.name, breaks.name) or outcome.name == BEARING_NAMES["spell-damage"]
        column = damage_of if is_damage else trait_change_of
        if not outcome.amount:
            return outcome
        size = max(abs(outcome.amount) + column(power) - column(design.power), 1)
        if outcome.kind == heals_one.name:
            size = min(size, int(Severity.NEAR_DEATH))
        return replace(outcome, amount=size if outcome.amount > 0 else -size)

    return tuple(each if each.kind == mends.name else moved(each) for each in design.does)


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
        does=_does(design, given),
        item=given.get("item", design.item),
    )


def check_effect(game: Game, design: Design) -> None:
    if design.pierce and design.aimed is None:
        raise Malformed("Only an aimed spell can pierce armour. Add aimed=LEVEL.")
    if design.pierce and design.effect != "damage" and not harms(game, design.does):
        raise Malformed("Only damage can pierce armour. Add “damage”.")
    if design.changes_sheet and design.action not in ("Enhance", "Diminish"):
        raise Malformed(
            "Only Enhance and Diminish raise or lower. Otherwise give a number: “does=-2 to Dodge”."
        )
    if design.duration is None and (design.changes_sheet or need_a_spell(game, design.does)):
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
    if design.item:
        words.append(f"item={typed_name(design.item)}")
    if design.does:
        words.append(f"does={OUTCOMES.write(design.does, Scope(game))}")
    return " ".join(words)


def typed_name(name: str) -> str:
    """A name for a line of `weave`: in quotes if any part of it could be read as something else."""
    misread = any(word in _KEYWORDS or word[0] in "+-" for word in fold(name).split())
    return quoted(name) if misread else typable(name)
