"""What a fighter could do with a round. Each system offers its own, and `best` and the screen read them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal

from fudge_rules.core.characters import Character
from fudge_rules.core.combat.wounds import DAMAGE_LEVELS, Severity
from fudge_rules.core.fudge_dice import dice_of
from fudge_rules.core.modifiers import Check, gather, total
from fudge_rules.core.traits import Role, aptitude
from fudge_rules.engine.dice import chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Command
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook


@record
class Threat:
    """What one use of an attack is likely to do to one target."""

    # The chance that it lands.
    chance: float = 0.0
    # The mean wound, misses included: a Scratch is 1 and Near Death is 5.
    wound: float = 0.0

    @classmethod
    def of_damage(cls, game: Game, ways: Iterable[tuple[int, float]]) -> "Threat":
        """`ways` has the damage and the chance of each way that it can land."""
        levels, landed = game.rule(DAMAGE_LEVELS), list(ways)
        wound = sum((Severity.of_damage(damage, levels) or 0) * chance for damage, chance in landed)
        return cls(sum(chance for _, chance in landed), wound)

    @classmethod
    def of_disabling(cls, chance: float) -> "Threat":
        """Holding, stunning or paralysing an enemy who is not so already counts as Very Hurt."""
        return cls(chance, chance * Severity.VERY_HURT)


@record
class Action:
    name: str
    sort: Literal["weapon", "shot", "spell", "power", "form"]
    # The command that does it. It is given the target, unless the action is aimed at nobody.
    command: Callable[..., Command]
    aim: Literal["enemy", "friend", "nobody"] = "enemy"
    # What it may use up, as in "4 mana". Only an action that costs nothing is repeated unasked.
    cost: str = ""
    # For an attack, which `best` may choose. It rolls nothing, and need not check what the command checks.
    threat: Callable[[Character], Threat] | None = None
    # `best` compares the wound for each round spent.
    rounds: int = 1
    # For a cure: the chance that it works, and the mean levels of wounds that it takes away.
    relief: Callable[[Character], Threat] | None = None


# Each gives what a fighter knows how to do and can pay for now, and nothing for one who has none of it.
ACTIONS: Hook[Callable[[Game, Character], Iterable[Action]]] = Hook()


def offered_actions(game: Game, who: Character) -> Iterator[Action]:
    return (action for offer in game.offered(ACTIONS) for action in offer(game, who))


def command_for(game: Game, run: Callable[..., object], /, **args: object) -> Command:
    """The command of the verb that this function plays."""
    return Command(next(verb for verb in game.added(VERBS) if verb.run is run), args)


def results_of(game: Game, who: Character, trait: str | Role, *tags: str) -> Mapping[int, float]:
    """The chance of each result, if the character rolled the trait now."""
    known = aptitude(game, who, trait)
    level = known.level + total(gather(game, Check(who, known, frozenset(tags))))
    return {level + natural: chance for natural, chance in chances(dice_of(game, who)).items()}
