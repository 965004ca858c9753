"""Places, people and debts, as a GM tells of them."""

from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.engine.sentences import Phrasebook

book = Phrasebook(base=CORE_BOOK)
say = book.say

say(
    "go to",
    "travel|head|ride|walk|sail|return|go_back|head_back to {place}",
    "party|<we> go|travel|head|ride|walk|sail|return|go_back|head_back to {place}",
)
say("owe", "{who} owe {creditors} {amount} {item}", "{who} owe {creditors} {favour:title}")
say("person", "npc {who} : {text}", offered=True, weak=True)
