"""Every verb of the table itself."""

from fudgetui.table.verbs import aliases, amend, exporting, importing, looking, odds, screens, undo

TABLE_VERBS = tuple(
    verb
    for module in (undo, amend, odds, importing, exporting, looking, aliases, screens)
    for verb in module.rules.verbs
)
SLOW_VERBS = (*odds.rules.verbs, *exporting.rules.verbs)
