"""The spell builder: every factor on a dial, with the ease and cost worked out as they turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from fudge_rules.core.builders import BUILDERS, Builder, Dial, Draft
from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.checks import standing_level
from fudge_rules.core.fudge_dice import table_dice
from fudge_rules.core.levels import FAIR, LADDER, level_name
from fudge_rules.core.view import Span
from fudge_rules.engine.dice import chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import percent
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import listed
from fudge_rules.engine.words import quoted, typable
from fudge_rules.systems.four_by_five.designs import (
    ACTIONS,
    REALMS,
    Design,
    Ease,
    EffectName,
    as_options,
    check_effect,
    checked_ease,
    cost_in_words,
    ease_of,
)
from fudge_rules.systems.four_by_five.factors import HIGHEST, LEVELS, Extent, meaning, power_meaning
from fudge_rules.systems.four_by_five.spellbook import pages
from fudge_rules.systems.four_by_five.wizards import mana_of, pool_of, skill_on_sheet

rules = Rules("four-by-five")

T = TypeVar("T")

_NONE = "none"


class _Dials:
    """Each dial stands where the GM left it, or else where the chosen spell has it."""

    def __init__(self, moved: Mapping[str, int]) -> None:
        names = list(moved)
        # Choosing a spell resets the dials that were moved before it, all but who casts and at whom.
        reset = set(names[: names.index("Spell")] if "Spell" in moved else ()) - {"Caster", "Target"}
        self._moved = {name: position for name, position in moved.items() if name not in reset}
        self.dials: dict[str, Dial] = {}

    def turn(self, name: str, positions: Sequence[tuple[str, T]], usual: T) -> T:
        values = [value for _, value in positions]
        position = min(self._moved.get(name, values.index(usual) if usual in values else 0), len(values) - 1)
        self.dials[name] = Dial(name, tuple(label for label, _ in positions), position)
        return values[position]

    def note(self, name: str, meaning: str, *, decisive: bool = False) -> None:
        self.dials[name] = replace(self.dials[name], meaning=meaning, decisive=decisive)


def _plain(*names: str) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def _design(game: Game, dials: _Dials, start: Design, subject: Character | None) -> Design:
    def extent(name: Extent) -> int | None:
        positions: list[tuple[str, int | None]] = [(_NONE, None), *((level_name(game, n), n) for n in LEVELS)]
        return dials.turn(name.title(), positions, start.extents().get(name))

    action = dials.turn("Action", _plain(*ACTIONS), start.action)
    realm = dials.turn("Realm", _plain(*REALMS), start.realm)
    power = dials.turn("Power", [(level_name(game, n), n) for n in range(FAIR, HIGHEST + 1)], start.power)
    reach, area, duration = extent("range"), extent("area"), extent("duration")
    subtle = dials.turn("Nature", [("physical", False), ("subtle", True)], start.subtle)
    usual = "reversed" if start.reversed else "sustained" if start.sustained else "plain"
    timing = dials.turn("Timing", _plain("plain", "reversed", "sustained"), usual)
    own = (trait.name for trait in (subject.traits if subject else ()))
    traits = dict.fromkeys(filter(None, ("Strength", "Reasoning", start.trait, *own)))
    effects: list[tuple[str, tuple[EffectName, str]]] = [
        (_NONE, ("", "")),
        ("damage", ("damage", "")),
        ("Scale", ("scale", "")),
    ]
    effect, trait = dials.turn(
        "Effect", effects + [(name, ("trait", name)) for name in traits], (start.effect, start.trait)
    )
    aims: list[tuple[str, tuple[int | None, bool]]] = [(_NONE, (None, False))]
    aims += (
        (level_name(game, n) + ", piercing" * pierce, (n, pierce))
        for pierce in (False, True)
        for n in LADDER[1:-1]
    )
    aimed, pierce = dials.turn("Aim", aims, (start.aimed, start.pierce))
    return Design(
        action,
        realm,
        power,
        reach,
        area,
        duration,
        subtle,
        timing == "reversed",
        timing == "sustained",
        effect,
        trait,
        aimed,
        pierce,
    )


def _annotate(game: Game, dials: _Dials, design: Design, ease: Ease) -> None:
    def decisive(name: str) -> bool:
        return any(name in setter for setter in ease.set_by)

    dials.note("Power", power_meaning(design.power), decisive=decisive("Power"))
    for extent, level in design.extents().items():
        dials.note(
            extent.title(),
            meaning(game, extent, level, subtle=design.subtle),
            decisive=decisive(extent.title()),
        )
    dials.note(
        "Timing", "harder the quicker it is" * design.reversed + "Duration adds to Power" * design.sustained
    )
    dials.note(
        "Aim",
        "no armour; damage −2, aim a level harder"
        if design.pierce
        else "a Finesse roll" * (design.aimed is not None),
    )


def _summary(game: Game, caster: Character | None, design: Design, ease: Ease) -> tuple[Span, ...]:
    spans = [
        Span(f"Ease {level_name(game, ease.level)}, set by {listed(ease.set_by)}", "heading"),
        Span(cost_in_words(design, ease), "bad" if caster and mana_of(caster) < ease.mana else "magic"),
    ]
    if caster:
        skill = skill_on_sheet(caster, design.action, design.realm)
        level = standing_level(game, caster, skill)
        chance = sum(p for natural, p in chances(table_dice(game)).items() if level + natural >= ease.level)
        able = f"{skill} {level_name(game, level)}: {percent(chance)}"
        spans.append(Span(able, "good") if caster.trait(skill) else Span(f"{caster} has no {skill}", "bad"))
    try:
        check_effect(design)
        checked_ease(game, design)
    except Refusal as refusal:
        spans.append(Span(refusal.reason.partition(". ")[0], "bad"))
    return tuple(spans)


def _first_skill(caster: Character | None) -> Design:
    known = (
        Design(a, r) for a in ACTIONS for r in REALMS if caster and caster.trait(skill_on_sheet(caster, a, r))
    )
    return next(known, Design())


def draft(game: Game, selected: Character | None, moved: Mapping[str, int]) -> Draft:
    dials = _Dials(moved)
    present = [who for who in game[Roster].characters if not who.away]
    wizards: list[tuple[str, Character | None]] = [
        (who.name, who) for who in present if pool_of(who) or mana_of(who)
    ]
    caster = dials.turn("Caster", wizards or [("nobody has mana", None)], selected)
    dials.note("Caster", f"{mana_of(caster)} mana" if caster else "")
    page = dials.turn("Spell", [("new", None), *((each.name, each) for each in pages(game))], None)
    targets: list[tuple[str, tuple[str, Character] | None]] = [(_NONE, None)]
    targets += ((f"{how} {who}", (how, who)) for how in ("on", "vs") for who in present)
    target = dials.turn("Target", targets, None)
    dials.note("Target", "resists, or dodges if aimed" if target and target[0] == "vs" else "")
    design = _design(
        game, dials, page.design if page else _first_skill(caster), target[1] if target else caster
    )
    ease = ease_of(game, design)
    _annotate(game, dials, design, ease)

    whole = f"{design.skill} {as_options(game, design)}"
    at = f" {target[0]} {typable(target[1].name)}" if target else ""
    if caster is None:
        line = f"ease {as_options(game, design, effect=False)}"
    elif page and page.design == design:
        line = f"weave {typable(caster.name)} {typable(page.name)}{at}"
    else:
        line = f"weave {typable(caster.name)} {whole}{at}"
    return Draft(
        tuple(dials.dials.values()),
        _summary(game, caster, design, ease),
        line,
        lambda name: f"spell {quoted(name)}: {whole}",
    )


rules.add(BUILDERS, Builder("spell", "Four by Five spell", "B", draft))
