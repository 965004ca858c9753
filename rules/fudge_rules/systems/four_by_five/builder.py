"""The spell builder: every factor on a dial, with the ease and cost worked out as they turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.checks import standing_level
from fudge_rules.core.display.builders import BUILDERS, Builder, Dial, Draft
from fudge_rules.core.effects import Outcome
from fudge_rules.core.fudge_dice import chance_to_reach, dice_of
from fudge_rules.core.levels import FAIR, POOR, SUPERB, level_name
from fudge_rules.core.outcomes.working import in_words
from fudge_rules.core.view import Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import percent
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.words import quoted
from fudge_rules.systems.four_by_five.designs import (
    ACTIONS,
    EXTENTS,
    REALMS,
    Design,
    EffectName,
    as_typed,
    at_power,
    check_effect,
    factors_as_typed,
    typed_name,
)
from fudge_rules.systems.four_by_five.ease import Ease, checked_ease, cost_in_words, ease_of
from fudge_rules.systems.four_by_five.factors import HIGHEST, LEVELS, Extent, meaning, power_meaning
from fudge_rules.systems.four_by_five.mana import has_mana, mana_of
from fudge_rules.systems.four_by_five.spellbook import SpellbookPage, pages
from fudge_rules.systems.four_by_five.wizards import legendary_lacks, skill_on_sheet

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
        at_rest = values.index(usual) if usual in values else 0
        position = min(self._moved.get(name, at_rest), len(values) - 1)
        self.dials[name] = Dial(name, tuple(label for label, _ in positions), position)
        return values[position]

    def note(self, name: str, meaning: str, *, decisive: bool = False) -> None:
        self.dials[name] = replace(self.dials[name], meaning=meaning, decisive=decisive)


def _plain(*names: str) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def _extent(game: Game, dials: _Dials, start: Design, extent: Extent) -> int | None:
    positions: list[tuple[str, int | None]] = [(_NONE, None), *((level_name(game, n), n) for n in LEVELS)]
    return dials.turn(extent.title(), positions, start.extents().get(extent))


def _timing(dials: _Dials, start: Design) -> tuple[bool, bool]:
    """Whether Duration is reversed, and whether it is sustained."""
    positions = [("plain", (False, False)), ("reversed", (True, False)), ("sustained", (False, True))]
    return dials.turn("Timing", positions, (start.reversed, start.sustained))


def _effect(dials: _Dials, start: Design, subject: Character | None) -> tuple[EffectName, str]:
    own = [trait.name for trait in subject.traits] if subject else []
    traits = dict.fromkeys(filter(None, ("Strength", "Reasoning", "armor", start.trait, *own)))
    positions: list[tuple[str, tuple[EffectName, str]]] = [
        (_NONE, ("", "")),
        ("damage", ("damage", "")),
        ("Scale", ("scale", "")),
        ("heals", ("heals", "")),
        *((name, ("trait", name)) for name in traits),
    ]
    return dials.turn("Effect", positions, (start.effect, start.trait))


def _outcomes(game: Game, dials: _Dials, start: Design, power: int) -> tuple[Outcome, ...]:
    """The spell's own outcomes, or those of any other in the book, at this Power."""
    designs = (start, *(page.design for page in pages(game) if not page.design.takes_a_trait))
    choices = {in_words(game, does) or _NONE: does for does in (*(at_power(d, power) for d in designs), ())}
    return dials.turn("Outcomes", list(choices.items()), at_power(start, power))


def _aim(game: Game, dials: _Dials, start: Design) -> tuple[int | None, bool]:
    """The difficulty of the aim, and whether it pierces."""
    levels = sorted({*range(POOR, SUPERB + 1), FAIR if start.aimed is None else start.aimed})
    positions: list[tuple[str, tuple[int | None, bool]]] = [
        (_NONE, (None, False)),
        *((level_name(game, level), (level, False)) for level in levels),
        *((f"{level_name(game, level)}, piercing", (level, True)) for level in levels),
    ]
    return dials.turn("Aim", positions, (start.aimed, start.pierce))


def _design(game: Game, dials: _Dials, start: Design, subject: Character | None) -> Design:
    """The dials are shown in the order that they are turned here."""
    action = dials.turn("Action", _plain(*ACTIONS), start.action)
    realm = dials.turn("Realm", _plain(*REALMS), start.realm)
    power = dials.turn("Power", [(level_name(game, n), n) for n in range(FAIR, HIGHEST + 1)], start.power)
    reach, area, duration = (_extent(game, dials, start, extent) for extent in EXTENTS)
    subtle = dials.turn("Nature", [("physical", False), ("subtle", True)], start.subtle)
    is_reversed, sustained = _timing(dials, start)
    effect, trait = _effect(dials, start, subject)
    does = _outcomes(game, dials, start, power)
    aimed, pierce = _aim(game, dials, start)
    return Design(
        action=action,
        realm=realm,
        power=power,
        range=reach,
        area=area,
        duration=duration,
        subtle=subtle,
        reversed=is_reversed,
        sustained=sustained,
        effect=effect,
        trait=trait,
        aimed=aimed,
        pierce=pierce,
        does=does,
        item=start.item,
        thrown=start.thrown and effect == start.effect,
        damage_kind=start.damage_kind if effect == "damage" else "",
    )


def _annotate(game: Game, dials: _Dials, design: Design, ease: Ease) -> None:
    meanings = {"Power": power_meaning(design.power)}
    for extent, level in design.extents().items():
        meanings[extent.title()] = meaning(game, extent, level, subtle=design.subtle)
    for name, means in meanings.items():
        dials.note(name, means, decisive=any(name in setter for setter in ease.set_by))
    if design.reversed:
        dials.note("Timing", "harder the quicker it is")
    elif design.sustained:
        dials.note("Timing", "Duration adds to Power")
    if design.pierce:
        dials.note("Aim", "no armour; damage −2, aim a level harder")
    elif design.aimed is not None:
        dials.note("Aim", "a Finesse roll")
    elif design.thrown:
        dials.note("Aim", "thrown: aimed at one who resists")


def _chance(game: Game, caster: Character, design: Design, ease: Ease) -> Span:
    skill = skill_on_sheet(caster, design.action, design.realm)
    if not caster.trait(skill):
        return Span(f"{caster} has no {skill}", "bad")
    level = standing_level(game, caster, skill)
    chance = chance_to_reach(dice_of(game, caster), level, ease.level)
    return Span(f"{skill} {level_name(game, level)}: {percent(chance)}", "good")


def _objections(game: Game, caster: Character | None, design: Design) -> Iterator[str]:
    """Why the line would be refused."""
    try:
        check_effect(game, design)
        ease = checked_ease(game, design)
    except Refusal as refusal:
        # The fix is in terms of the command line.
        yield refusal.reason.partition(". ")[0]
        return
    if caster:
        yield from (lack.removesuffix(".") for lack in legendary_lacks(game, caster, ease.level))


def _summary(game: Game, caster: Character | None, design: Design, ease: Ease) -> Iterator[Span]:
    yield Span(f"Ease {level_name(game, ease.level)}, set by {listed(ease.set_by)}", "heading")
    yield Span(cost_in_words(design, ease), "bad" if caster and mana_of(caster) < ease.mana else "magic")
    if caster:
        yield _chance(game, caster, design, ease)
    if objection := next(_objections(game, caster, design), None):
        yield Span(objection, "bad")


def _first_skill(caster: Character | None) -> Design:
    for action in ACTIONS:
        for realm in REALMS:
            if caster and caster.trait(skill_on_sheet(caster, action, realm)):
                return Design(action=action, realm=realm)
    return Design()


def _caster(dials: _Dials, present: Sequence[Character], selected: Character | None) -> Character | None:
    wizards: list[tuple[str, Character | None]] = [(who.name, who) for who in present if has_mana(who)]
    caster = dials.turn("Caster", wizards or [("nobody has mana", None)], selected)
    if caster:
        dials.note("Caster", f"{mana_of(caster)} mana")
    return caster


def _target(dials: _Dials, present: Sequence[Character]) -> tuple[str, Character | None]:
    """The word "on" or "vs", and whom."""
    positions: list[tuple[str, tuple[str, Character | None]]] = [
        (_NONE, ("", None)),
        *((f"{how} {who}", (how, who)) for how in ("on", "vs") for who in present),
    ]
    how, target = dials.turn("Target", positions, ("", None))
    if how == "vs":
        dials.note("Target", "resists, or dodges if aimed")
    return how, target


def _as_written(page: SpellbookPage | None, design: Design) -> bool:
    """The Power dial starts at Fair, which is what a page's lower Power counts as."""
    return page is not None and replace(page.design, power=max(page.design.power, FAIR)) == design


def _named(game: Game, who: Character) -> str:
    """Out of quotes, "Orc Axe" could also be Orc and his trait."""
    longer = any(fold(who.name).startswith(f"{other} ") for other in game[Roster].by_name)
    return quoted(who.name) if longer else typed_name(who.name)


def draft(game: Game, selected: Character | None, moved: Mapping[str, int]) -> Draft:
    dials = _Dials(moved)
    present = [who for who in game[Roster].characters if not who.away]
    caster = _caster(dials, present, selected)
    book = sorted(pages(game), key=lambda page: fold(page.name))
    page = dials.turn("Spell", [("new", None), *((each.name, each) for each in book)], None)
    how, target = _target(dials, present)
    design = _design(game, dials, page.design if page else _first_skill(caster), target or caster)
    ease = ease_of(game, design)
    _annotate(game, dials, design, ease)

    in_full = f"{design.skill} {as_typed(game, design)}"
    if caster is None:
        line = f"ease {factors_as_typed(game, design)}"
    else:
        spell = typed_name(page.name) if page and _as_written(page, design) else in_full
        at = f" {how} {_named(game, target)}" if target else ""
        line = f"weave {_named(game, caster)} {spell}{at}"
    return Draft(
        dials=tuple(dials.dials.values()),
        summary=tuple(_summary(game, caster, design, ease)),
        line=line,
        save=lambda name: f"spell {quoted(name)}: {in_full}",
    )


rules.add(BUILDERS, Builder("spell", "Four by Five spell", key="B", draft=draft))
