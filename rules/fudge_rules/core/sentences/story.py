"""Places, people and debts, as a GM tells of them."""

from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.engine.sentences import Phrasebook

book = Phrasebook(base=CORE_BOOK)
say = book.say

_GO = "travel|head|ride|walk|sail|return|go_back|head_back"

say("go to", f"{_GO} to {{place}}")
say("go to", f"party|<we> go|{_GO} to {{place}}", only=lambda game, place: not isinstance(place, str))
say("go to", f"party|<we> go|{_GO} to {{place}}", offered=True)
say("owe", "{who} owe {creditors} {amount} {item}", "{who} owe {creditors} {favour:title}")
say("person", "npc {who} : {text}", offered=True, weak=True)
