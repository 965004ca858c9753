"""Every verb of the table itself."""

from types import ModuleType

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


def _verbs_of(*modules: ModuleType) -> tuple[Verb, ...]:
    return tuple(verb for module in modules for verb in module.rules.added(VERBS))


TABLE_VERBS: tuple[Verb, ...] = (
    *_verbs_of(story, undo, amend, fudge, odds, forecast, revealing, library, importing, exporting),
    *help_rules(lambda: TABLE_VERBS).added(VERBS),
    *_verbs_of(find, aliases, screens, phones),
)
SLOW_VERBS = _verbs_of(odds, forecast, exporting)
