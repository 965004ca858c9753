"""Every verb of the table itself."""

from fudgetui.table.verbs import amend, exporting, importing, looking, odds, undo

TABLE_VERBS = tuple(
    verb for module in (undo, amend, odds, importing, exporting, looking) for verb in module.rules.verbs
)
SLOW_VERBS = (*odds.rules.verbs, *exporting.rules.verbs)
