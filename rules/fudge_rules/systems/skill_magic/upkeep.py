"""Spells that last: upkeep, concentration, and the ways that a permanent one ends."""

from collections.abc import Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character, character, players_text
from fudge_rules.core.checks import explain, roll
from fudge_rules.core.combat.wounds import WoundTaken
from fudge_rules.core.conditions import ASLEEP, check_able, conditions_of
from fudge_rules.core.effects import Effect, Spell, SpellMode, end_effect
from fudge_rules.core.levels import FAIR, LEVEL
from fudge_rules.core.magic.spells import DROP_CHECKS, begin_spell, spells
from fudge_rules.core.outcomes.on_wounds import heals, heals_one, mends
from fudge_rules.core.outcomes.working import Working, are_a_boon, need_a_spell
from fudge_rules.core.timers import SETTLE
from fudge_rules.core.traits import Role
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.words import typable
from fudge_rules.systems.skill_magic.castings import Casting, held_as

rules = Rules("skill-magic")

UPKEEP = -1
NEEDS_CONCENTRATION = ("maintained", "casting")

CONCENTRATION = rules.house_rule(
    "concentration", LEVEL, FAIR, "The difficulty of keeping spells up after a wound"
)
PERMANENT_ENDS = rules.house_rule(
    "permanent-ends",
    one_of("word|reverse|never", "word", "reverse", "never"),
    "word",
    "How a caster ends a permanent spell: by a word, by casting it in reverse, or not at all",
)


def _mode(casting: Casting) -> SpellMode | None:
    if casting.maintain:
        return "maintained"
    if casting.permanent:
        return "permanent"
    return "timed" if casting.lasts else None


def _keep_running(play: Play, caster: Character, casting: Casting) -> Effect | None:
    """List the spell, unless it is over at once."""
    mode = _mode(casting)
    if mode is None:
        return None
    upkeep, spell = UPKEEP if casting.maintain else 0, Spell(casting.skill, casting.difficulty, mode)
    effect = begin_spell(play, Effect(casting.name, caster.id, amount=upkeep, spell=spell), casting.lasts)
    how_long = f" for {casting.lasts}" if casting.lasts else ""
    goes_on = {
        "maintained": f"is maintained{how_long}, at −1 to every roll",
        "permanent": "is permanent",
        "timed": f"lasts{how_long}",
    }
    play.say(f"{effect.name} {goes_on[mode]}", "detail", players=players_text(caster))
    return effect


def take_effect(
    play: Play, casting: Casting, targets: Sequence[Character], user: Character | None = None
) -> None:
    """With no target, a boon is the caster's own, and an item's boon or cure is its `user`'s."""
    caster, outcomes = character(play, casting.caster), casting.does
    if casting.item:
        # A firing leaves no spell running, so what it causes stays until the GM ends it.
        outcomes = tuple(
            replace(o, until_ended=bool(need_a_spell(play, [o])) or o.until_ended) for o in outcomes
        )
    spell = None if casting.item else _keep_running(play, caster, casting)
    cures = (
        user and outcomes and all(each.kind in (heals.name, heals_one.name, mends.name) for each in outcomes)
    )
    if not targets and (cures or are_a_boon(play, outcomes)):
        targets = [user or caster]
    working = Working(play=play, caster=caster, name=casting.name, level=casting.difficulty, spell=spell)
    working.apply(outcomes, targets)


def is_permanent(game: Game, effect: Effect) -> bool:
    held = held_as(game, effect.id)
    mode = effect.spell.mode if effect.spell else None
    return mode == "permanent" or (mode == "bound" and held is not None and held.casting.permanent)


def check_may_end(play: Play, effect: Effect) -> None:
    if is_permanent(play, effect) and play.rule(PERMANENT_ENDS) == "never":
        play.forbid(f"{effect.name} is permanent, and at this table nothing ends it.")


@rules.hook(DROP_CHECKS)
def _only_by_a_word(play: Play, effect: Effect) -> None:
    check_may_end(play, effect)
    if not is_permanent(play, effect):
        return
    match play.rule(PERMANENT_ENDS):
        case "word":
            check_able(play, character(play, effect.bearer))
        case "reverse":
            play.forbid(f"{effect.name} is permanent: cast it again with reverse={typable(effect.name)}.")


def _lapse(game: Game, who: Character) -> str | None:
    """The condition that ends the caster's spells without a roll."""
    return next((c.name for c in conditions_of(game, who) if c.helpless or c is ASLEEP), None)


@rules.hook(SETTLE)
def _end_spells_of_the_fallen(play: Play) -> None:
    for spell in spells(play, None, *NEEDS_CONCENTRATION):
        caster = character(play, spell.bearer)
        if lapse := _lapse(play, caster):
            end_effect(play, spell, why=f"{caster} is {lapse}")


@rules.on(WoundTaken)
def _concentrate(play: Play, event: WoundTaken) -> None:
    caster = character(play, event.who)
    at_stake = spells(play, caster, *NEEDS_CONCENTRATION)
    if not at_stake or _lapse(play, caster):
        return
    with play.secretly(all(spell.secret for spell in at_stake)):
        rolled = roll(play, caster, Role.WILL, "concentration", against=play.rule(CONCENTRATION))
        play.say(
            f"{caster}’s concentration {'holds' if rolled.success else 'breaks'}",
            "good" if rolled.success else "bad",
        )
        explain(play, rolled)
    if not rolled.success:
        for spell in at_stake:
            end_effect(play, spell)
