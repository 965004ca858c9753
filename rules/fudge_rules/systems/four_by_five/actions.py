"""The spells that a wizard could weave now, as actions in a fight."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import learned
from fudge_rules.core.combat.actions import ACTIONS, Action, command_for, results_of
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.conditions import is_defenceless
from fudge_rules.core.levels import FAIR
from fudge_rules.core.magic.spell_actions import (
    Aim,
    aim_of,
    at_least,
    chance_against,
    chance_to_cast,
    estimated,
)
from fudge_rules.core.naming import who_of
from fudge_rules.core.outcomes.prospects import Landing
from fudge_rules.core.traits import DODGE, Role
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.manifest import Rules
from fudge_rules.systems.four_by_five import designs
from fudge_rules.systems.four_by_five.designs import Design
from fudge_rules.systems.four_by_five.ease import ease_of
from fudge_rules.systems.four_by_five.effects import HEALS_HURT, PIERCE_DAMAGE, all_outcomes
from fudge_rules.systems.four_by_five.mana import mana_of
from fudge_rules.systems.four_by_five.resolution import WEAVE_ROUNDS, difficulty_of_aim
from fudge_rules.systems.four_by_five.spellbook import SpellbookPage, pages
from fudge_rules.systems.four_by_five.weave import as_thrown, weave, weave_from_book
from fudge_rules.systems.four_by_five.wizards import FINESSE, legendary_lacks, skill_on_sheet

rules = Rules("four-by-five")


def _margins(
    game: Game, caster: Character, design: Design, dodger: Character | None
) -> Iterator[tuple[int, float]]:
    """Each margin by which the aim can hit, with its chance."""
    difficulty = difficulty_of_aim(design)
    dodges = (
        results_of(game, dodger, DODGE, "defence") if dodger and not is_defenceless(game, dodger) else None
    )
    for aim, p in at_least(results_of(game, caster, FINESSE), difficulty):
        if dodges is None:
            yield aim - difficulty, p
        else:
            yield from ((aim - max(difficulty, dodge), p * q) for dodge, q in dodges.items() if aim > dodge)


def _landings(game: Game, caster: Character, design: Design, aim: Aim, target: Character) -> list[Landing]:
    skill, ease = skill_on_sheet(caster, design.action, design.realm), ease_of(game, design).level
    power, resists = max(design.power, FAIR), aim == "enemy"
    design = as_thrown(game, design, resisted=resists)
    if design.aimed is None and resists:
        return [Landing(chance_against(game, caster, skill, ease, target, Role.WILL), power)]
    woven = chance_to_cast(game, caster, skill, ease)
    if design.aimed is None:
        return [Landing(woven, power)]
    margins = _margins(game, caster, design, target if resists else None)
    return [Landing(woven * p, power, margin + PIERCE_DAMAGE * design.pierce) for margin, p in margins]


def _action(game: Game, caster: Character, page: SpellbookPage, command: Command) -> Iterator[Action]:
    """Nothing if the wizard lacks the mana or the gift."""
    design, ease = page.design, ease_of(game, page.design)
    if ease.mana > mana_of(caster) or any(legendary_lacks(game, caster, ease.level)):
        return
    outcomes = all_outcomes(game, design)
    aim = aim_of(game, outcomes)

    def aimed(target: Character | None = None) -> Command:
        at = {"resisting" if aim == "enemy" else "targets": who_of(target)} if target else {}
        return replace(command, args={**command.args, **at})

    action = Action(
        page.name, "spell", aimed, aim, f"{ease.mana} mana", rounds=max(game.rule(WEAVE_ROUNDS), 1)
    )
    landings = partial(_landings, game, caster, design, aim)
    yield estimated(game, caster, action, outcomes, landings, ignores_armor=design.pierce)


def _cures(game: Game, caster: Character) -> Iterator[Action]:
    """The book has no spell for an ordinary wound, so these are made up on the spot."""
    for wound in (Severity.HURT, Severity.VERY_HURT, Severity.INCAPACITATED):
        power = game.rule(HEALS_HURT) + wound - Severity.HURT
        design = Design(action="Enhance", realm="Body", power=power, effect="heals")
        command = command_for(
            game, weave, caster=caster, action="Enhance", realm="Body", power=power, heals=True
        )
        yield from _action(game, caster, SpellbookPage(f"Heal {wound.label}", design), command)


@rules.hook(ACTIONS)
def _spells(game: Game, caster: Character) -> Iterator[Action]:
    if not mana_of(caster):
        return
    known = {
        (action, realm)
        for action in designs.ACTIONS
        for realm in designs.REALMS
        if not learned(game, caster, skill_on_sheet(caster, action, realm)).untrained
    }
    from_book = command_for(game, weave_from_book)
    for page in pages(game):
        if (page.design.action, page.design.realm) in known and not page.design.takes_a_trait:
            yield from _action(game, caster, page, replace(from_book, args={"caster": caster, "page": page}))
    if ("Enhance", "Body") in known:
        yield from _cures(game, caster)
