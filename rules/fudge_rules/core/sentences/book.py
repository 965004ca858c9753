"""The core's phrasebooks, for its manifest."""

from fudge_rules.core.sentences import fights, gear, questions, rolls, sheets, story, time
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.sentences import PHRASEBOOKS

rules = Rules("table")

rules.add(PHRASEBOOKS, CORE_BOOK)
for _module in (fights, rolls, sheets, gear, time, story, questions):
    rules.add(PHRASEBOOKS, _module.book)
