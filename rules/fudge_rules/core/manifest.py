"""The core as a system. The order is that of tags, sheet lines and help."""

from fudge_rules.core import (
    calendar,
    characters,
    checks,
    conditions,
    dates,
    durations,
    effects,
    fudge_dice,
    house_rules,
    levels,
    timers,
    traits,
    turn_order,
)
from fudge_rules.core.combat import (
    attack,
    damage,
    engagements,
    fatigue,
    fighting_skill,
    fights,
    healing,
    orders,
    rounds,
    turns,
    wounding,
    wounds,
)
from fudge_rules.core.display import glossary, panes, show
from fudge_rules.core.magic import casting, effect_verbs, spells
from fudge_rules.core.prep import character_notes, counters, loot, random_tables, scenes
from fudge_rules.core.rolls import group_odds, nudges, plain_dice, rolls
from fudge_rules.core.sheets import editing, experience, features, gear, groups, roster, secrecy
from fudge_rules.core.time import clock, notes, reminders, rest
from fudge_rules.engine.manifest import System

CORE = System(
    "core",
    "core Fudge",
    [
        module.rules
        for module in (
            characters,
            roster,
            editing,
            levels,
            traits,
            fudge_dice,
            checks,
            rolls,
            group_odds,
            plain_dice,
            durations,
            calendar,
            dates,
            clock,
            reminders,
            counters,
            timers,
            turn_order,
            fights,
            turns,
            rounds,
            orders,
            engagements,
            fighting_skill,
            attack,
            wounds,
            wounding,
            damage,
            healing,
            effects,
            conditions,
            effect_verbs,
            fatigue,
            rest,
            features,
            gear,
            loot,
            spells,
            casting,
            experience,
            nudges,
            groups,
            notes,
            character_notes,
            scenes,
            random_tables,
            house_rules,
            panes,
            show,
            glossary,
            secrecy,
        )
    ],
    optional=False,
)
