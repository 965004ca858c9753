"""The shorthands and sentences of the table's own verbs."""

from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.engine.sentences import Phrasebook

TABLE_BOOK = Phrasebook(__name__, CORE_BOOK)

TABLE_BOOK.say("help", "how does {topic:phrase} work")
TABLE_BOOK.say("find kind=notes", "[<looking>] notes")
TABLE_BOOK.say("find", "[<looking>] log|history")
