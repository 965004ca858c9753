"""Which skills and spells are woven, and the sentences that weave them."""

from fudge_rules.core.characters import Character
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.core.sentences.skills import SKILL_OWNERS, Claim, SkillOwner, owns, say_skill
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.sentences import PHRASEBOOKS, Phrasebook
from fudge_rules.engine.text import fold
from fudge_rules.systems.four_by_five.designs import ACTIONS, REALMS
from fudge_rules.systems.four_by_five.mana import has_mana
from fudge_rules.systems.four_by_five.spellbook import SpellbookPage
from fudge_rules.systems.four_by_five.wizards import skill_on_sheet

rules = Rules("four-by-five")
book = rules.add(PHRASEBOOKS, Phrasebook(__name__, CORE_BOOK))

_SKILLS = {
    fold(f"{action} {realm}") for action in (*ACTIONS, "Communicate", "Communicate with") for realm in REALMS
}


def _claim(game: Game, who: Character, skill: str) -> Claim:
    if fold(skill) not in _SKILLS:
        return Claim.NONE
    return Claim.SURE if has_mana(who) else Claim.BY_NAME


def _weaves(game: Game, caster: Character, action: str, realm: str) -> bool:
    return owns("weave", game, [caster], skill_on_sheet(caster, action, realm))


def _knows(game: Game, caster: Character, page: SpellbookPage) -> bool:
    """A trait of their own with the spell's name comes first."""
    skill = skill_on_sheet(caster, page.design.action, page.design.realm)
    is_wizard = has_mana(caster) or (caster.trait(skill) and owns("weave", game, [caster], skill))
    return bool(is_wizard) and not caster.trait(page.name)


rules.add(SKILL_OWNERS, SkillOwner("weave", _claim))

say_skill(book, "weave", "caster", "{action} {realm}", only=_weaves)
say_skill(book, "weave", "caster", "{page}", only=_knows)
