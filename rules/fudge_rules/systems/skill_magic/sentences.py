"""Which skills are cast, and the sentences that cast them."""

from fudge_rules.core.characters import Character
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.core.sentences.skills import SKILL_OWNERS, Claim, SkillOwner, say_skill, skill_of, verbs_for
from fudge_rules.core.traits import is_supernatural
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.sentences import PHRASEBOOKS, Phrasebook
from fudge_rules.systems.skill_magic.skills import DISPEL_MAGIC, MAGIC, is_magic_skill

rules = Rules("skill-magic")
book = rules.add(PHRASEBOOKS, Phrasebook(__name__, CORE_BOOK, spell=skill_of("cast")))


def _claim(game: Game, who: Character, skill: str) -> Claim:
    """A mage's Control Mind is skill magic, though Four by Five has a skill of that name."""
    if is_magic_skill(who, skill):
        return Claim.SURE if who.kind != "spirit" or not who.has(skill) else Claim.NONE
    is_mage = MAGIC.of(who) or any(is_magic_skill(who, each.name) for each in who.traits)
    return Claim.LIKELY if is_mage and who.trait(skill) and is_supernatural(game, skill) else Claim.NONE


rules.add(SKILL_OWNERS, SkillOwner("cast", _claim))

_RESISTED = "on|at|<vs> {targets} [[<vs>|at] {difficulty}] resisted [by|with] {resisted_by}"

say_skill(book, "cast", "caster", "{skill:spell}")
say_skill(
    book,
    "cast",
    "caster",
    f"{{skill:spell}} [{{difficulty}}] {_RESISTED}",
    only=lambda game, difficulty: difficulty is not None,
)
book.say(
    "cast", "cast {caster} {skill} <vs> {difficulty}", "{caster} [<use>] {skill:spell} <vs> {difficulty}"
)
book.say(
    "dispel",
    "{caster} [<use>|<cast>] dispel_magic [on] {spell}",
    only=lambda game, caster: caster.trait(DISPEL_MAGIC),
)


@book.objection("cast")
def _belongs_elsewhere(game: Game, caster: Character, skill: str) -> str:
    verbs = verbs_for(game, caster, skill)
    return "" if {"cast", "roll"} & {*verbs} else f"{skill} is no skill magic. It goes with “{verbs[0]}”."
