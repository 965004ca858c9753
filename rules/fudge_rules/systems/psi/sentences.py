"""Which skills are psi, and the sentences that use them."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.naming import Who
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.core.sentences.skills import SKILL_OWNERS, Claim, SkillOwner, owns, say_skill
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Named, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.sentences import PHRASEBOOKS, Phrasebook
from fudge_rules.engine.text import fold
from fudge_rules.systems.psi.command import OWN_SKILL
from fudge_rules.systems.psi.pools import POOLS
from fudge_rules.systems.psi.powers import POWERS
from fudge_rules.systems.psi.uses import PSI

rules = Rules("psi")


def _is_a_power(game: Game, skill: str) -> bool:
    return any(fold(power.name) == fold(skill) for power in game.added(POWERS))


def _claim(game: Game, who: Character, skill: str) -> Claim:
    if fold(skill) in map(fold, who.features_of(OWN_SKILL)):
        return Claim.SURE
    return Claim.SURE if _is_a_power(game, skill) and who.trait(PSI) else Claim.NONE


def _claim_without_psi(game: Game, who: Character, skill: str) -> Claim:
    """Anyone may have Lore. On a sheet with no PSI it is rolled, even a mage's."""
    mundane = _is_a_power(game, skill) and not _claim(game, who, skill)
    marked = any(fold(feature.name) == fold(skill) for feature in who.features)
    return Claim.SURE if mundane and not marked else Claim.NONE


def _claim_to_a_pool(game: Game, who: Character, skill: str) -> Claim:
    return Claim.SURE if any(fold(pool.name) == fold(skill) for pool in POOLS) else Claim.NONE


def _powers(scope: Scope) -> Iterator[Choice[str]]:
    who = scope.args["who"]
    untaught = (power.name for power in scope.game.added(POWERS) if not power.is_skill)
    names = (
        (*(trait.name for trait in who.traits), *untaught)
        if who.trait(PSI) or who.features_of(OWN_SKILL)
        else ()
    )
    return (Choice(name, name) for name in names if owns("psi", scope.game, [who], name))


def _links(game: Game, skill: str) -> bool:
    return any(power.name == skill and "with=" in power.takes for power in game.added(POWERS))


def _has_no_partner_for_target(game: Game, skill: str, targets: Who | None) -> bool:
    return not (targets and _links(game, skill))


book = rules.add(PHRASEBOOKS, Phrasebook(__name__, CORE_BOOK, power=Named("POWER", "a psi power", _powers)))
rules.add(SKILL_OWNERS, SkillOwner("psi", _claim))
rules.add(SKILL_OWNERS, SkillOwner("spend", _claim_to_a_pool))
rules.add(SKILL_OWNERS, SkillOwner("roll", _claim_without_psi))

say_skill(book, "psi", "who", "{skill:power}", only=_has_no_partner_for_target)
say_skill(book, "psi", "who", "{skill:power} [on] {partner}", only=_links)
book.say("spend", "spend {who} {points:count} [point] [of|from] {pool}", "{who} [<use>] {pool}")
