"""Modifiers, derived from what is active. Every sum that the log shows is gathered here."""

from collections.abc import Callable, Iterable, Iterator

from fudge_rules.core.characters import SCALE, Character
from fudge_rules.core.effects import Bearing, Effect, Effects, borne_by, end_effect
from fudge_rules.core.traits import Aptitude, Role, aptitude, in_class, same_trait
from fudge_rules.engine.game import Game
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import signed


@record
class Modifier:
    name: str
    amount: int
    secret: bool = False
    # It changes the trait itself, and so counts towards damage and shows on the sheet.
    on_trait: bool = False
    # Of the modifiers in one group, only the strongest counts.
    group: str = ""
    # The effect that is used up by it.
    spends: int = 0

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.name}"


@record
class Check:
    """A roll about to be made. With no trait, it stands for every roll."""

    who: Character
    trait: Aptitude | None = None
    # Circumstances that a system may care about: "defence", "hands".
    tags: frozenset[str] = frozenset()


MODIFIERS: Hook[Callable[[Game, Check], Iterable[Modifier]]] = Hook()


def facing(opponent: int) -> str:
    """The tag of a roll in an exchange with this character."""
    return f"vs {opponent}"


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def use_up(play: Play, modifiers: Iterable[Modifier]) -> None:
    """End the effects behind those that count only once."""
    for modifier in modifiers:
        if modifier.spends and (effect := play[Effects].get(modifier.spends)):
            end_effect(play, effect, quietly=True)


def _strongest(modifiers: Iterable[Modifier]) -> list[Modifier]:
    kept: dict[str | int, Modifier] = {}
    for place, modifier in enumerate(modifiers):
        rival = kept.get(modifier.group)
        if rival is None or abs(modifier.amount) > abs(rival.amount):
            kept[modifier.group or place] = modifier
    return [modifier for modifier in kept.values() if modifier.amount or modifier.spends]


def _of_effect(effect: Effect) -> Modifier:
    name = f"maintaining {effect.name}" if effect.spell and effect.spell.mode == "maintained" else effect.name
    return Modifier(
        name,
        effect.amount,
        secret=effect.secret,
        on_trait=effect.on == "trait",
        group=effect.group,
        spends=effect.id if effect.once else 0,
    )


def _applies(game: Game, effect: Effect, check: Check) -> bool:
    match effect.on:
        case "rolls":
            return True
        case "trait" | "trait-rolls":
            return check.trait is not None and same_trait(game, check.who, effect.trait, check.trait)
        case "physical" | "mental" | "social" | "movement" | "languages":
            return check.trait is not None and in_class(game, check.who, check.trait.name, effect.on)
        case "against-caster":
            return facing(effect.caster) in check.tags
        case _:
            return effect.on in check.tags


def _offered(game: Game, check: Check) -> Iterator[Modifier]:
    for offer in game.added(MODIFIERS):
        yield from offer(game, check)
    yield from (_of_effect(e) for e in borne_by(game, check.who) if _applies(game, e, check))


def gather(game: Game, check: Check) -> list[Modifier]:
    return _strongest(_offered(game, check))


def penalty(game: Game, who: Character) -> int:
    """The sum that applies to every roll."""
    return total(gather(game, Check(who)))


def trait_changes(game: Game, who: Character, trait: Aptitude) -> list[Modifier]:
    return [modifier for modifier in gather(game, Check(who, trait)) if modifier.on_trait]


def current_level(game: Game, who: Character, wanted: str | Role) -> int:
    """The trait after fatigue and the effects on that trait."""
    trait = aptitude(game, who, wanted)
    return trait.level + total(trait_changes(game, who, trait))


def effects_on(game: Game, who: Character, bearing: Bearing) -> list[Modifier]:
    return _strongest(_of_effect(effect) for effect in borne_by(game, who) if effect.on == bearing)


def current_scale(game: Game, who: Character) -> int:
    return SCALE.of(who) + total(effects_on(game, who, "scale"))
