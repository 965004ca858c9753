"""The shorthands and sentences of the table's own verbs."""

from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.engine.sentences import Phrasebook

TABLE_BOOK = Phrasebook(__name__, CORE_BOOK)

TABLE_BOOK.say("help", "how does {topic:phrase} work")
TABLE_BOOK.say("find kind=notes", "[<looking>] notes")
TABLE_BOOK.say("find", "[<looking>] log|history", only=lambda game, text: not text)
TABLE_BOOK.say("fudge", "{spender} <lose>|use [one|1] <fp> [for|to_get|to] {amount}")
