"""Lines that only ask: `how is Mira`, `money`. The answer changes nothing."""

from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.engine.sentences import Phrasebook

book = Phrasebook(base=CORE_BOOK)
say = book.say


_ASKED = "<question>|<topic>|<gear>+"

say(
    "show",
    "{who} [<topic>|<gear>+]",
    "<looking>|<topic>|<gear> [<question>|<topic>+] {who} [<topic>|<gear>+]",
    f"<asking> [{_ASKED}] {{who}} [{_ASKED}]",
    "[<looking>] [party] <topic>",
    "<asking> <question>|<topic>+",
    "[<looking>] party|list|who|all|everyone",
    weak=True,
)
say("show", "<looking> {several:names}", only=lambda game, several: len(several) > 1, weak=True)
for _means, _topic in (("show clock", "<clock>"), ("show inventory", "<gear>")):
    say(_means, f"[<asking>|<looking> [<question>+]] {_topic} [<question>+]", weak=True)
