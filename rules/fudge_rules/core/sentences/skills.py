"""The skill chooses the verb: `Aldric heal wounds` is a `cast`, and `Isolde enhance body` a `weave`."""

from collections.abc import Callable, Iterable
from enum import IntEnum

from fudge_rules.core.characters import Character
from fudge_rules.core.sentences.slots import TRAIT, Slot, actors, such
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.sentences import Phrasebook, Rule


class Claim(IntEnum):
    """How sure a verb is that a character's skill is its own. Two systems may have a skill of one name."""

    NONE = 0
    BY_NAME = 1
    LIKELY = 2
    SURE = 3


@record
class SkillOwner:
    verb: str
    claim: Callable[[Game, Character, str], Claim]


SKILL_OWNERS: Hook[SkillOwner] = Hook()


def verbs_for(game: Game, who: Character, skill: str) -> list[str]:
    """Those with the best claim to it. A skill that no verb claims is rolled."""
    claims = [(owner.claim(game, who, skill), owner.verb) for owner in game.offered(SKILL_OWNERS)]
    best = max((claim for claim, _ in claims), default=Claim.NONE)
    return [verb for claim, verb in claims if claim == best] if best else ["roll"]


def owns(verb: str, game: Game, named: Iterable[Character], skill: str) -> bool:
    return all(verb in verbs_for(game, who, skill) for who in named)


def skill_of(verb: str) -> Slot:
    """A slot for a skill of the actor's that this verb owns."""
    return such(TRAIT, lambda _, skill, scope: owns(verb, scope.game, actors(scope), skill))


def say_skill(book: Phrasebook, means: str, actor: str, skill: str, only: Rule | None = None) -> None:
    """Declare `NAME SKILL`, `NAME casts SKILL`, `NAME uses SKILL` and `cast NAME SKILL` for a verb."""
    shapes = (f"{{{actor}}} [<use>|<cast>] {skill}", f"use|try|cast|{means} {{{actor}}} {skill}")
    book.say(means, *shapes, only=only)
