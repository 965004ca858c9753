"""Which verb each of a shaman's skills goes with, and the sentences of dealings with spirits."""

from collections.abc import Callable

from fudge_rules.core.characters import Character
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.core.sentences.skills import SKILL_OWNERS, Claim, SkillOwner, say_skill, skill_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.sentences import PHRASEBOOKS, Phrasebook
from fudge_rules.engine.text import fold
from fudge_rules.systems.shamans.bonds import bond_of
from fudge_rules.systems.shamans.terms import BANISH_SPIRIT, SPIRIT_WALK, TOTEMIC_CHANNELING

rules = Rules("shamans")

# Divination has no verb of its own, and is no spell even on a mage's sheet.
_SKILLS = {
    "locate": SPIRIT_WALK,
    "banish": BANISH_SPIRIT,
    "channel": TOTEMIC_CHANNELING,
    "roll": "Divination",
}

book = rules.add(PHRASEBOOKS, Phrasebook(__name__, CORE_BOOK, **{verb: skill_of(verb) for verb in _SKILLS}))


def _claim_to(own: str) -> Callable[[Game, Character, str], Claim]:
    return lambda game, who, skill: Claim.SURE if fold(skill) == fold(own) else Claim.NONE


def _is_named(game: Game, skill: str) -> bool:
    return bool(skill)


for _verb, _skill in _SKILLS.items():
    rules.add(SKILL_OWNERS, SkillOwner(_verb, _claim_to(_skill)))

say_skill(book, "locate", "who", "{skill:locate} [to_find|to_locate]", only=_is_named)
say_skill(book, "banish", "shaman", "{skill:banish} [<vs>]", only=_is_named)
say_skill(book, "channel", "who", "{skill:channel}", only=_is_named)
say_skill(book, "channel", "who", "{power}", only=lambda game, who, power: not who.trait(power.name))

book.say("spirit", "spirit {name:newcomer} [{copies}] {items:unpunctuated}")
book.say("control", "{shaman} <vs> {spirit}", only=lambda game, shaman: shaman.kind != "spirit")
book.say("summon", "{shaman} call|call_up {spirit}")
book.say("locate", "{who} find|seek|look_for|search_for {spirit}")
book.say(
    "project", "{who} go_to|go_into|enter spirit_world|astral|astral_plane", "{who} use astral_projection"
)
book.say(
    "dismiss",
    "{shaman:name} dismiss|release|send_back {spirit}",
    only=lambda game, shaman, spirit: bond_of(game, spirit).summoner == shaman.id,
)
book.say(
    "service",
    "[{master}] use|spend [one|1] service [from|of] {spirit} [:|to]",
    "[{master}] use|spend {spirit} service [:|to]",
    "[{master}] ask|tell|command|order {spirit} to {text}",
    "{spirit} , {text}",
)
book.say(
    "order",
    "{spirit} order|command|tell|make {host:name} [to] {text}",
    only=lambda game, spirit, host: bond_of(game, spirit).host == host.id,
)
