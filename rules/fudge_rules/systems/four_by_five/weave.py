"""`weave`: casting a Four by Five spell."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import require_skill
from fudge_rules.core.levels import FAIR, LEVEL, level_name
from fudge_rules.core.magic.casting import NOW, call_on_power, check_targets, count_as_attack, odds_once_cast
from fudge_rules.core.naming import NAME, WHO, Who
from fudge_rules.core.outcomes.on_traits import UNTRAINED
from fudge_rules.core.outcomes.working import TRAIT_NAMED, are_a_boon, harms
from fudge_rules.core.sheets.secret_definitions import is_reworked
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import is_physical
from fudge_rules.core.view import ROW_KEYS, Move, Row
from fudge_rules.engine.fields import carried_over, declare_verb, group, named, optional, shared
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import MODIFIER, NAME_TEXT
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.words import typable
from fudge_rules.systems.four_by_five.designs import (
    SKILL,
    Design,
    Given,
    check_effect,
    redesigned,
)
from fudge_rules.systems.four_by_five.ease import checked_ease, report_ease
from fudge_rules.systems.four_by_five.effects import all_outcomes, boosts_capped
from fudge_rules.systems.four_by_five.mana import has_mana, spend_mana
from fudge_rules.systems.four_by_five.resolution import start
from fudge_rules.systems.four_by_five.spellbook import PAGE, SpellbookPage
from fudge_rules.systems.four_by_five.weavings import Weaving
from fudge_rules.systems.four_by_five.wizards import legendary_lacks, skill_on_sheet

rules = Rules("four-by-five")

THROWN_AIM = rules.house_rule(
    "thrown-aim", LEVEL, FAIR, "The difficulty of aiming a thrown spell, such as a fireball"
)


@record
class WeaveLine:
    """All that follows the spell."""

    bonus: int = optional(MODIFIER, 0)
    targets: Who | None = optional(WHO, None, after="on")
    resisting: Who | None = optional(WHO, None, after="vs")
    resisted_by: str = optional(TraitOf("resisting"), "", within="resisting")
    their_bonus: int = optional(MODIFIER, 0, within="resisting")
    given: Given = group(Given)
    name: str = named(NAME_TEXT, "", "What to call it in the panes")
    now: bool = shared(NOW)


@declare_verb(
    rules,
    "weave",
    Arg("caster", NAME),
    Arg("page", PAGE),
    WeaveLine,
    examples=["weave Ana Might on Kara", "weave Ana Feeble Arm vs Orc Health"],
)
def weave_from_book(play: Play, caster: Character, page: SpellbookPage, line: WeaveLine) -> None:
    """Cast a Four by Five spell from the spellbook, changing any factor that you give.

    With `vs` in place of `on` the target resists, and a tie goes to the caster; or, if the spell is aimed
    or thrown, dodges. The mana is spent whether it works or not.
    """
    _weave(play, caster, page, line)


def as_thrown(game: Game, design: Design, *, resisted: bool) -> Design:
    aims = design.thrown and design.aimed is None and (resisted or design.pierce)
    return replace(design, aimed=game.rule(THROWN_AIM)) if aims else design


def _weave(play: Play, caster: Character, page: SpellbookPage, line: WeaveLine) -> None:
    if line.targets and line.resisting:
        raise Malformed("A target is willing or resists. Give “on” or “vs”, not both.")
    design = as_thrown(play, redesigned(play, page.design, line.given), resisted=bool(line.resisting))
    check_effect(play, design)
    ease = checked_ease(play, design)
    targets = list(line.targets or line.resisting or ())
    if not targets and _targets_the_caster(play, design):
        targets = [caster]
    _check_caster(play, caster, design, ease.level)
    check_targets(play, caster, design.skill, targets)
    if harms(play, all_outcomes(play, design)):
        count_as_attack(play, caster, targets)
    spend_mana(play, caster, ease.mana)
    report_ease(play, ease)
    play.notes += (*boosts_capped(play, design, targets), f"{ease.mana} mana")
    weaving = carried_over(
        Weaving,
        line,
        caster=caster.id,
        name=line.name or page.name,
        design=design,
        ease=ease.level,
        targets=tuple(who.id for who in targets),
        resisted=line.resisting is not None,
    )
    start(play, weaving, ease, now=line.now, changed_in_secret=is_reworked(play, page.name))
    _warn_of_the_unusual(play, page, design, targets)


def _warn_of_the_unusual(play: Play, page: SpellbookPage, design: Design, targets: list[Character]) -> None:
    if design.does and design.does == page.design.does and design.power < page.design.power:
        usual = level_name(play, page.design.power)
        play.say(f"{page.name} does all this at Power {usual}. For less, give does=", "warn")
    reaches_the_body = design.trait and any(is_physical(play, who, design.trait) for who in targets)
    if design.realm == "Mind" and reaches_the_body and UNTRAINED(TRAIT_NAMED) in design.does:
        play.say(f"{page.name} is meant for a mental skill, which {design.trait} is not", "warn")


@declare_verb(
    rules,
    "weave",
    Arg("caster", NAME),
    *SKILL,
    WeaveLine,
    examples=[
        "weave Ana Enhance Body power=Good duration=10m on Kara trait=Strength",
        "weave Ana Control Energy power=Great range=40m on Orc damage aimed=Fair",
    ],
)
def weave(play: Play, caster: Character, action: str, realm: str, line: WeaveLine) -> None:
    """Cast a Four by Five spell made up on the spot. The spell builder writes this line for you."""
    design = Design(action=action, realm=realm)
    _weave(play, caster, SpellbookPage(skill_on_sheet(caster, action, realm), design), line)


rules.add(CONTEST_ODDS, odds_once_cast(weave_from_book))
rules.add(CONTEST_ODDS, odds_once_cast(weave))


def _targets_the_caster(game: Game, design: Design) -> bool:
    """With no target named, a boon is the caster's own, unless it is for a spirit or a thing."""
    on_self = design.realm != "Spirit" and (design.realm != "Matter" or bool(design.item or design.does))
    return on_self and not design.takes_a_trait and are_a_boon(game, all_outcomes(game, design))


def _check_caster(play: Play, caster: Character, design: Design, ease: int) -> None:
    call_on_power(play, caster)
    require_skill(play, caster, skill_on_sheet(caster, design.action, design.realm))
    for lack in legendary_lacks(play, caster, ease):
        play.forbid(lack)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if has_mana(who):
        yield Move("Weave", f"weave {typable(who.name)} ", "v")
