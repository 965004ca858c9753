"""Every verb of the table itself."""

from fudge_rules.engine.grammar import VERBS, Verb
from fudgetui.table.verbs import (
    aliases,
    amend,
    exporting,
    find,
    forecast,
    fudge,
    importing,
    library,
    odds,
    phones,
    revealing,
    screens,
    story,
    undo,
)
from fudgetui.table.verbs.help import help_rules

TABLE_VERBS: tuple[Verb, ...] = tuple(
    verb
    for rules in (
        *(
            module.rules
            for module in (
                story,
                undo,
                amend,
                fudge,
                odds,
                forecast,
                revealing,
                library,
                importing,
                exporting,
            )
        ),
        help_rules(lambda: TABLE_VERBS),
        *(module.rules for module in (find, aliases, screens, phones)),
    )
    for verb in rules.added(VERBS)
)
SLOW_VERBS = tuple(verb for module in (odds, forecast, exporting) for verb in module.rules.added(VERBS))
