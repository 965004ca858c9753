"""The sentences that change a character's shape."""

from fudge_rules.core.characters import Character
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.core.sentences.skills import SKILL_OWNERS, Claim, SkillOwner, say_skill, skill_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.sentences import PHRASEBOOKS, Phrasebook
from fudge_rules.engine.text import words_of
from fudge_rules.systems.shape_shifting.terms import SKILL, may_shift

rules = Rules("shifting")
book = rules.add(PHRASEBOOKS, Phrasebook(__name__, CORE_BOOK, shifting=skill_of("shift")))


def _claim(game: Game, who: Character, skill: str) -> Claim:
    """However the sheet spells it."""
    return Claim.SURE if "".join(words_of(skill)) == "".join(words_of(SKILL)) else Claim.NONE


rules.add(SKILL_OWNERS, SkillOwner("shift", _claim))

say_skill(book, "shift", "who", "{skill:shifting}", only=lambda game, skill: skill)
book.say("shift", "{who} turn|change|shift|go|become [into|to] {form} [form|shape]", only=may_shift)
book.say(
    "revert", "{who} return|revert|go_back|change_back|shift_back to [original|own|true|natural] form|shape"
)
