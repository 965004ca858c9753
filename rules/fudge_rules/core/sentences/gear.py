"""Money and loot, as a GM tells of them."""

from fudge_rules.core.characters import Character, Gear, Roster
from fudge_rules.core.naming import Who
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.core.sheets.gear import held_gear
from fudge_rules.engine.game import Game
from fudge_rules.engine.sentences import Phrasebook

book = Phrasebook(base=CORE_BOOK)
say = book.say


def _only_holder(game: Game, gear: Gear, takers: Who) -> Character | None:
    others = (who for who in game[Roster].characters if who not in takers.members)
    holders = [who for who in others if held_gear(who, gear.name)]
    return holders[0] if len(holders) == 1 and held_gear(holders[0], gear.name) == gear else None


say("use", "{who} use|drink|eat|light|burn|consume {count:count} {gear:gear}")
say(
    "give amount=1",
    "{who} <give> {takers} [{amount}] {gear:gear}",
    "{who} <give> [{amount}] {gear:gear} to {takers}",
    "{takers} <grab>|get [{amount}] {gear:gear} from|off {who}",
    "give|move|transfer [{amount}] {gear:gear} from {who} to {takers}",
)
say(
    "give amount=1",
    "<give> {gear:anyones} to {takers}",
    "give {takers} the {gear:anyones}",
    "{takers} <grab> the {gear:anyones}",
    who=_only_holder,
)
say(
    "give",
    "{giver:name} <give> {who} {amount} {name:loot}",
    "{giver:name} <give> {amount} {name:loot} to {who}",
    only=lambda game, giver, name: giver.kind != "pc" and not held_gear(giver, name),
    offered=True,
)
say(
    "give",
    "{who} <gain> {amount} {name:loot}",
    "split|share|divide {amount} {name} between|among {who}",
    "{who} {amount:plus} {name:stack}",
    "{who} {name:stack} {amount:plus}",
    "add|give {amount} {name} to {who}",
)
say("give each", "{who} each <gain> {amount} {name:loot}")
say(
    "give who=party each",
    "give each_pc|each_player|everyone|everybody {amount} {name}",
    "everyone|everybody|each_pc <gain> {amount} {name}",
)
say(
    "give who=party",
    "split|share|divide {amount} {name}",
    "[loot|treasure] [:] {amount} {name:loot} split|shared|divided [between|among] [party|everyone]",
    "loot|found|treasure [:] {amount} {name}",
    "<we> <gain> {amount} {name}",
)
say(
    "give amount=1",
    "<give>|add {name:new} to {who}",
    "{who} pick_up|get|receive|grab|pocket|steal {name:new}",
)
say("give amount=1", "give {who} {name:new}", weak=True)
say("give", "give|add {who} {name} {amount:times}", "{who} <gain> {name:loot} {amount:times}")
say(
    "take",
    "{who} <lose>|drop {amount} {name:item}",
    "{who} {amount:minus} {name:stack}",
    "{who} {name:stack} {amount:minus}",
    "take|remove|deduct {amount} {name:item} from {who}",
)
say("take each", "{who} each <lose> {amount} {name:item}")
say(
    "take amount=1",
    "{who} lose|drop|throw_away {name:own}",
    "take|remove {name:own} from {who}",
    "remove {who} {name:own}",
)
