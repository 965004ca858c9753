"""Who is at the table, what is on their sheets and what state they are in, as a GM tells it."""

from fudge_rules.core.characters import Character, Roster, Trait
from fudge_rules.core.effects import Effect, Effects
from fudge_rules.core.naming import Who, who_of
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.core.sentences.time import time_until
from fudge_rules.core.traits import aptitude
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.sentences import Phrasebook
from fudge_rules.engine.text import fold

book = Phrasebook(base=CORE_BOOK)
say = book.say


# The roster

say(
    "npc",
    "<add> {copies:count} [more] {name:creature}",
    "{copies:count} [more] {name:creature} <arrive>",
    "{copies:count} {name:creature} : {items}",
    only=lambda game, copies: copies > 1,
)
say(
    "npc copies=x1",
    "npc {name}",
    only=lambda game, name: fold(name) in game[Roster].by_name,
    offered=True,
    weak=True,
)
for _sort in ("pc", "npc"):
    say(_sort, f"{_sort} {{name:newcomer}} [{{copies}}] {{items:unpunctuated}}")
say("npc", "{copies:count} more {name:kin}")
say("npc copies=x1", "[<add>] another|new {name:kin} [<arrive>]")
say("remove who=fallen", "remove|clear|delete [all] dead|bodies|fallen")
say("rename", "rename {who} {name}", offered=True, weak=True)
say("hide", "{who} <is> hidden")
say("reveal", "{who} appear")
say("away", "{who} <is> away|absent")
say(
    "away",
    "{who} leave",
    only=lambda game, who: not any(map(game[Fight].holds, (e.id for e in who))),
    weak=True,
)
say("back", "{who} <is>|come back")

# Sheets

say("set", "{who} : {items}", "{who} has|have [skill] {items:items}")
say("set", "{who} gain|get|learn|wear [skill] {items:gains}")
say("set", "give {who} [skill] {items:gains}", "add [skill] {items:gains} to {who}")
say(
    "set",
    "{who} {items:gains}",
    only=lambda game, items: not isinstance(items[0], Trait) and items[0].item.name_of is not None,
)
say(
    "set",
    "{who} {trait:trait} <is>|=|go_to|go_up_to|drop_to|now {level:level}",
    items=lambda game, trait, level: (Trait(trait, level),),
)
say(
    "set",
    "{who} {items:items}",
    only=lambda game, items: not isinstance(items[0], Trait),
    offered=True,
    weak=True,
)
say('set items="side party"', "{who} <become> ally|friend|friendly|on_our_side", "{who} join party")
say('set items="side neutral"', "{who} <become> neutral|bystander")
say('set items="side foes"', "{who} <become>|turn hostile|enemy|foe")
say(
    "unset",
    "remove|delete {who} [skill|trait] {items:held}",
    "remove|delete [skill|trait] {items:held} from {who}",
)

# Experience and Fudge Points

for _amount in ("{ep} <ep> [[and] {points:count} <fp>]", "{points:count} <fp>"):
    say(
        "award",
        f"[<award>] {{who}} [each] [<gain>] {_amount} [each]",
        f"[<award>] {_amount} [each] to|for {{who}} [each]",
    )
    say("award who=party", f"[<award>] {_amount} each|all_round")
say("award who=party", "[<award>] {ep} <ep>")
say("award", "{who} {points:plus} <fp>")
say("award points=1", "<fp> [to|for] {who} [{points}]")
say("fudge", "{who} spend|use|burn [one|1] <fp> to|for|on|so|: {purpose}")
say(
    'take amount=1 what="fudge points"',
    "{who} <lose>|use|burn [{amount}] <fp>",
    "{who} {amount:minus} <fp>",
    "{who} <fp> {amount:minus}",
    "<fp> {who} {amount:minus}",
    "spend|use|take {who} [{amount}] <fp>",
    "spend|use|remove [{amount}] <fp> [from|for] {who}",
)
say("take what=ep", "{who} lose {amount} <ep>", "{who} {amount:minus} <ep>", "take {amount} <ep> from {who}")
say("take what=ep", "take {who} {amount} <ep>")
say("raise", "{who} spend <ep> on|to_raise {name:trait}")
say(
    "raise",
    "raise|improve {who} {name:trait} to {level:level}",
    only=lambda game, who, name, level: aptitude(game, who, name).level + 1 == level,
)
say("raise gift", "{who} buy gift {name}")

# Effects


def _only_bearer(game: Game, name: str) -> Who | None:
    everyone = game[Roster].characters
    bearers = [who for who in everyone if any(fold(each.name) == name for each in game[Effects].on(who.id))]
    return who_of(*bearers) if len(bearers) == 1 else None


def _only_spell(game: Game, caster: Character) -> Effect | None:
    running = [effect for effect in game[Effects].on(caster.id) if effect.spell]
    return running[0] if len(running) == 1 else None


_TO_ALL = "to_all_roll|to_everything"

say(
    "effect",
    f"{{who}} <become> {{name:state}} [[at] {{amount}} [{_TO_ALL}]]",
    f"{{who}} {{name:state}} [at] {{amount}} [{_TO_ALL}]",
    "{who} {name:state} [for] {lasts:time}",
    "{who} {name:condition}",
    "[give|effect] {who} [get|take] {amount} [for|from|due_to] {name:state}",
)
say("effect", "{who} take {name:state}", offered=True)
say(
    "effect",
    "[effect] {who} [<become>] {name:state} [{amount}] <until> {till:when}",
    lasts=time_until,
)
say(
    "effect",
    "[give|effect] {who} [get|has|have|take] {amount} [to|on] {trait:trait} [for] {lasts:time}",
    "{who} {trait:trait} {amount} for {lasts:time}",
    "give|effect {who} {amount} to|on {trait:trait}",
    "{who} get|has|have {amount} to {trait:trait}",
    name=lambda game, trait: trait,
)
say(
    "effect name=Modifier",
    f"[give|effect] {{who}} [get|has|have|take|<is>] [at] {{amount}} [{_TO_ALL}] [for] {{lasts:time}}",
    "effect {who} {amount}",
)
say("effect", "effect {who} {name} {amount} to|on {trait}")
say(
    "end",
    "{who} [<is>] no_longer|not|isnt|isn't|arent|aren't {name} [anymore|any_more]",
    "effect {who} {name} off|over|end",
    "{who} recover_from|shake_off|lose {name}",
    "<lift> {name} [from|on|off] {who}",
    "remove|clear|lift|rm {who} {name}",
    "{who} {name} end|wear_off",
)
say("end", "<lift> {name:effect}", "{name:effect} end|wear_off", who=_only_bearer)
say("end name=prone", "{who} stand|get up")
say("drop", "{caster} stop maintaining|casting {spell}", "{caster} drop|stop|lose {spell} spell")
say(
    "drop",
    "{caster} drop|end|stop|lose spell|concentrating|concentration|maintaining",
    "drop|end {caster} spell",
    spell=_only_spell,
)
