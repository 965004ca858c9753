"""Time, reminders and notes, as a GM tells them."""

from fudge_rules.core.durations import Duration
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.engine.game import Game
from fudge_rules.engine.sentences import Phrasebook

book = Phrasebook(base=CORE_BOOK)
say = book.say


def time_until(game: Game, till: int) -> Duration | None:
    return Duration(till - game.now) if till > game.now else None


say(
    "advance",
    "{duration:span}",
    "{duration:time} later|pass|go_by",
    "time|clock [pass|forward|ahead] {duration:time}",
    "advance|move|forward time|clock [forward|ahead|on] [by] {duration:time}",
    "pass|spend|fast_forward|forward [by] {duration:time}",
    "[party|<we>] wait|travel|walk|ride|march [for] {duration:time}",
)
say(
    "advance to",
    "[set|advance|move] time|clock [to|is|is_now|=|:] {when:when}",
    "it_is|it's|its [now] {when:when} [now]",
    "[<until>] {when:when}",
    "fast_forward|jump|go|party_wait|they_wait to|<until> {when:when}",
)
say("advance to when=dusk", "night|darkness fall", "sun set")
say("advance moment=sunrise", "sun rise")

for _verb, _words in (("rest", "rest|camp"), ("sleep", "sleep")):
    say(f"{_verb} who=party", f"<we> {_words}")
    say(_verb, f"{_words} {{who}} <until> {{till:when}}", duration=time_until)
    say(f"{_verb} who=party", f"{_words} <until> {{till:when}}", duration=time_until)
say("sleep duration=8h", "sleep|rest|camp {who} <overnight>")
say("sleep who=party duration=8h", "sleep|rest|camp <overnight>", "[party_take] long_rest|longrest")
say("rest who=party duration=1h", "[party_take] short_rest|shortrest")

say(
    "remind",
    "remind|reminder|timer [me] [to|that|:] {text:undated} [in|after|for] {duration:time}",
    "remind|reminder [me] [to|that|:] {text:undated} at {when:when}",
    "at {when:when} [,|:] {text}",
    "every {every} [,|:] {text}",
)
say("remind", "{text:event} in {duration:time}", weak=True)
say('remind text="time is up"', "[set] timer [for] {duration:time}")
say(
    "remind",
    "[light|lit] {light:light} [lit] [last|burn] [for] {duration:time}",
    text=lambda game, light: f"the {light} burns out",
)
say(
    "unremind",
    "cancel|delete|remove|clear reminder|timer [:] {text}",
)
say(
    "counter",
    "[new] clock|counter {name} [of|with] {size} [segment|step|tick]",
    only=lambda game, size: size > 1,
)
say("count", "tick|advance {counter}", "{counter} {by:modifier}")

say("session end", "session [is] over|done|stop|finished", "end|close|stop|finish [of] session")
say(
    "session",
    "session start [:] [{title:title}]",
    "start|begin|new|open session [:] [{title}]",
)
say("session", "session begin", only=lambda game, title: not title)
say(
    "note secret",
    "secret|gm|private|secretly : [note] {text}",
    "note to_self [:] {text}",
)
say("note on", "note about {who} : {text}", "{who} note : {text}")
