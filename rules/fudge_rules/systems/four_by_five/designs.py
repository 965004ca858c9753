"""A spell's design: its skill, factors and effect, as they are typed and as they are told."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, replace
from typing import Literal

from fudge_rules.core.combat.damage_kinds import DAMAGE_KIND
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.effects import BEARING_NAMES, Outcome
from fudge_rules.core.levels import FAIR, LEVEL, level_name
from fudge_rules.core.magic.spells import TraitOrWord
from fudge_rules.core.outcomes.on_gear import breaks
from fudge_rules.core.outcomes.on_wounds import deals, heals_one, mends
from fudge_rules.core.outcomes.syntax import DOES, OUTCOMES
from fudge_rules.core.outcomes.working import TRAIT_NAMED, harms, need_a_spell
from fudge_rules.engine.fields import (
    named,
    options_of,
    shared,
    switch,
)
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Choice, Name, Named, Scope, one_of
from fudge_rules.engine.records import record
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


@record
class GivenFactors:
    """The factors that a line gives."""

    power: int | None = named(FactorOf(None, "LEVEL", "a level"), None, "How strong; at least Fair")
    range: Factor | None = named(FactorOf("range"), None, "How far")
    area: Factor | None = named(FactorOf("area"), None, "How wide, as a radius")
    duration: Factor | None = named(FactorOf("duration"), None, "How long")
    subtle: bool = switch("Read the tables’ subtle column, as for most mental spells")
    reversed: bool = switch("It is harder the quicker it is")
    sustained: bool = switch("Raw energy that lasts: Duration adds to Power")
    pierce: bool = switch("Ignore armour, for 2 less damage, a harder aim and 2 more mana")


@record
class Given(GivenFactors):
    """The factors and the effect that a line gives."""

    trait: str = named(
        TraitOrWord(("damage", "scale", *ARMOR), "targets", "resisting", "caster"),
        "",
        "The trait that it raises or lowers; or armor",
    )
    damage: bool = switch("It deals the Power table’s damage")
    damage_kind: str = named(DAMAGE_KIND, "", "The kind of damage that it deals, such as fire", word="kind")
    scale: bool = switch("It raises or lowers Scale")
    heals: bool = switch("It heals one wound: a Hurt at Good Power, and a worse one for each level more")
    does: tuple[Outcome, ...] | None = shared(DOES, None)
    item: str = named(
        Name("GEAR", anything=True), "", "The gear that it acts on; otherwise the weapon in hand"
    )
    aimed: int | None = named(LEVEL, None, "It is aimed with Finesse, at this difficulty")
    thrown: bool = switch("With “vs” it is aimed and dodged, as a fireball is, and will does not stop it")


_KEYWORDS = {
    "on",
    "vs",
    "now",
    "force",
    "secret",
    *(each.word for each in options_of(Given) if not each.value),
}


@record
class Design:
    _: KW_ONLY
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
    # Against one who resists, it is aimed.
    thrown: bool = False
    damage_kind: str = ""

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
    trait = given.trait
    chosen: list[tuple[EffectName, str]] = []
    if given.damage or trait == "damage":
        chosen.append(("damage", ""))
    if given.scale or trait == "scale":
        chosen.append(("scale", ""))
    if given.heals:
        chosen.append(("heals", ""))
    if trait not in ("", "damage", "scale"):
        chosen.append(("trait", trait))
    if len(chosen) > 1:
        raise Malformed("A spell has one effect. Give only one of trait=, damage, scale and heals.")
    if chosen:
        return chosen[0]
    return ("", "") if given.does is not None else (design.effect, design.trait)


def _does(design: Design, given: Given) -> tuple[Outcome, ...]:
    """An effect on the line takes the place of the spell's own outcomes."""
    if given.does is not None:
        return given.does
    if given.damage or given.scale or given.heals or (given.trait and not design.takes_a_trait):
        return ()
    return at_power(design, _power(design, given))


def _power(design: Design, given: Given) -> int:
    return design.power if given.power is None else given.power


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
    if given.reversed and given.sustained:
        raise Malformed("A Duration is reversed or sustained. Give only one.")
    subtle = design.subtle or given.subtle
    factors = zip(EXTENTS, (given.range, given.area, given.duration), strict=True)
    levels = design.extents() | {
        extent: level_of(game, extent, factor, subtle=subtle)
        for extent, factor in factors
        if factor is not None
    }
    effect, trait = _effect(design, given)
    return replace(
        design,
        power=_power(design, given),
        range=levels.get("range"),
        area=levels.get("area"),
        duration=levels.get("duration"),
        subtle=subtle,
        reversed=given.reversed or (design.reversed and not given.sustained),
        sustained=given.sustained or (design.sustained and not given.reversed),
        effect=effect,
        trait=trait,
        aimed=design.aimed if given.aimed is None else given.aimed,
        pierce=design.pierce or given.pierce,
        does=_does(design, given),
        item=given.item or design.item,
        thrown=design.thrown or given.thrown,
        damage_kind=given.damage_kind or (design.damage_kind if effect == "damage" else ""),
    )


def check_effect(game: Game, design: Design) -> None:
    if design.pierce and design.aimed is None and not design.thrown:
        raise Malformed("Only an aimed spell can pierce armour. Add aimed=LEVEL.")
    if design.pierce and design.effect != "damage" and not harms(game, design.does):
        raise Malformed("Only damage can pierce armour. Add “damage”.")
    if design.damage_kind and design.effect != "damage":
        raise Malformed("kind= is the kind of a spell’s damage. Add “damage”.")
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
    if design.damage_kind:
        words.append(f"kind={typed_name(design.damage_kind)}")
    if design.thrown:
        words.append("thrown")
    if design.item:
        words.append(f"item={typed_name(design.item)}")
    if design.does:
        words.append(f"does={OUTCOMES.write(design.does, Scope(game))}")
    return " ".join(words)


def typed_name(name: str) -> str:
    """A name for a line of `weave`: in quotes if any part of it could be read as something else."""
    misread = any(word in _KEYWORDS or word[0] in "+-" for word in fold(name).split())
    return quoted(name) if misread else typable(name)
