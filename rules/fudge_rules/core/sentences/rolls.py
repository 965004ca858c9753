"""Rolls, as a GM calls for them."""

from fudge_rules.core.combat.fighting_skill import usual_traits
from fudge_rules.core.naming import Who
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.core.sentences.skills import owns
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.sentences import Phrasebook

book = Phrasebook(base=CORE_BOOK)
say = book.say


say("roll", "{who} [<use>] {trait:skill}", "use|try {who} {trait:skill}", "{trait:skill} [for] {who}")
say("roll", "check|test|save|make {who} {trait}", "{formula}", "{who} : {trait:skill} <vs> {difficulty}")
say("roll", "{who} {trait:untrained} <vs> {difficulty}", offered=True, weak=True)
say("roll formula=4dF", "roll [fudge] dice")
say("roll trait=Perception", "{who} [<use>] <perceive>", "<perceive> {who}", weak=True)
say("roll trait=Stealth", "{who} [<use>] hide|sneak", weak=True)
say("roll", "{who} roll|rolled|get|got {got:level} on|for|at {trait}")
say("roll", "{who} roll|rolled {dice} on|for {trait}", "{who} roll {trait} and|, get|got|roll {dice}")


def _are_people(game: Game, who: Who, trait: str, opponents: Who) -> bool:
    return owns("roll", game, who, trait) and all(each.kind != "spirit" for each in opponents)


say("roll", "{who} [<use>] {trait:dealing} [with] {opponents}", only=_are_people)
say("roll their_trait=Willpower", "{who} [<use>] {trait:swaying} {opponents}", only=_are_people)
say(
    "roll their_trait=Perception",
    "{who} [<use>] {trait:sneaking} past|by|from|up_on {opponents}",
    offered=True,
)
say("roll trait=Strength", "{who} arm_wrestle {opponents}", "arm_wrestle {who} <vs> {opponents}")
say(
    "roll",
    "[roll|contest] {who} <vs> {opponents} [in|on|at|:] {trait:skill}",
    "{trait:skill} {who} <vs> {opponents}",
    only=lambda game, who, trait: (
        not game[Fight].holds(who.members[0].id) or trait not in usual_traits(game, who.members[0])
    ),
)
