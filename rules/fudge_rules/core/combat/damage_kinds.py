"""Kinds of damage, such as fire, and those whom a kind cannot harm."""

from collections.abc import Callable

from fudge_rules.core.characters import Character
from fudge_rules.core.effects import borne_by
from fudge_rules.core.traits import NameList
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Named
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import fold

rules = Rules("fight")

# The kind of outcome that makes its bearer immune.
IMMUNE = "immune"
DAMAGE_KINDS = rules.house_rule(
    "damage-kinds",
    NameList(),
    ("fire", "cold", "lightning", "acid", "poison"),
    "The kinds of damage that a spell or a shot can deal, and that one can be immune to",
)
DAMAGE_KIND: Named[str] = Named(
    "KIND",
    "a kind of damage, such as fire",
    lambda scope: (Choice(kind, fold(kind)) for kind in scope.game.rule(DAMAGE_KINDS)),
)
# Each gives the kind of damage that a fighter deals with a trait and the weapon in hand, or nothing.
BLOW_KINDS: Hook[Callable[[Game, Character, str], str]] = Hook()


def kind_of_blow(game: Game, who: Character, trait: str) -> str:
    return next(filter(None, (kind_of(game, who, trait) for kind_of in game.added(BLOW_KINDS))), "")


def immunity(game: Game, who: Character, kind: str) -> str:
    """The kind, if they are immune to it, and otherwise nothing."""
    outcomes = (effect.outcome for effect in borne_by(game, who) if effect.outcome) if kind else ()
    return kind if any((each.kind, each.damage_kind) == (IMMUNE, kind) for each in outcomes) else ""


def is_immune_in_secret(game: Game, who: Character) -> bool:
    return any(each.secret and each.outcome and each.outcome.kind == IMMUNE for each in borne_by(game, who))
