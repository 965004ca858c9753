"""What a character brings to a roll: the sheet's trait, the one that fills a role, or a default."""

from enum import Enum
from functools import lru_cache
from typing import Literal

from fudge_rules.core.characters import Character, Roster, Stat
from fudge_rules.core.levels import FAIR, POOR
from fudge_rules.engine.data import data_file
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Kind, Reading, Scope, new_name
from fudge_rules.engine.manifest import HouseRule, Rules
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook, System
from fudge_rules.engine.text import fold, mentions
from fudge_rules.engine.words import Phrase, quoted

rules = Rules("dice")

DODGE = "Dodge"
POWER = "Power"
# The sorts of feature by which a system marks a skill of the GM's own as supernatural.
OWN_SUPERNATURAL_SKILLS = ("magic skill", "psi skill")
# The sorts of feature that say what a trait is. A trait has at most one of them.
ATTRIBUTE = "attribute"
VERY_HARD = 2
DIFFICULTIES = {"easy skill": -1, "average skill": 0, "hard skill": 1, "very hard skill": VERY_HARD}
TRAIT_MARKS = (ATTRIBUTE, *DIFFICULTIES)
# For a character who is equally good at everything, such as an illusion.
NO_LEVEL = -99
EVERY_TRAIT = Stat("every-trait", NO_LEVEL)


class Role(Enum):
    WILL = "will"
    HEALTH = "health"
    STRENGTH = "strength"
    CAPACITY = "capacity"
    INITIATIVE = "initiative"


@record
class Term:
    """A name that a system knows, for completion and help. Its skills are supernatural: no default."""

    sort: Literal["skill", "gift", "fault", "power"]
    name: str
    help: str
    supernatural: bool = True


TERMS: Hook[Term] = Hook()


class NameList(Kind[tuple[str, ...]]):
    label = "NAMES"
    noun = "a list of names with commas"
    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[str, ...]] | None:
        names = [new_name(part) if part else None for part in phrase.split()]
        return Reading(tuple(name.value for name in names if name)) if all(names) else None

    def write(self, value: tuple[str, ...], scope: Scope) -> str:
        return ", ".join(quoted(name) if "," in name else scope.spell(name) for name in value)


_USUAL = data_file(__name__, "traits.toml")
ROLE_NAMES = {
    Role(role): rules.house_rule(f"{role}-names", NameList(), tuple(names), f"Traits that serve as {role}")
    for role, names in _USUAL["roles"].items()
}
MENTAL_ATTRIBUTES = rules.house_rule(
    "attributes",
    NameList(),
    tuple(_USUAL["mental-attributes"]),
    "Attributes besides those that fill a role; none is physical",
)
TraitClass = Literal["physical", "mental", "social", "movement", "languages"]
# The sort of feature by which a sheet puts a skill of its own in a class.
CLASS_MARKS: dict[TraitClass, str] = {
    "physical": "physical skill",
    "mental": "mental skill",
    "social": "social skill",
    "movement": "movement skill",
    "languages": "language skill",
}
CLASS_NAMES: dict[TraitClass, HouseRule[tuple[str, ...]]] = {
    sort: rules.house_rule(
        CLASS_MARKS[sort].replace(" ", "-") + "s",
        NameList(),
        tuple(words),
        f"A skill whose name holds one of these is a {CLASS_MARKS[sort]}",
    )
    for sort, words in _USUAL["classes"].items()
}
OWN_ROLES = {role: Stat(f"role-{role.value}", "") for role in Role}


@record
class Aptitude:
    name: str
    level: int
    untrained: bool = False
    # The trait that it defaults to, and rises and falls with.
    follows: str = ""


@lru_cache(maxsize=32)
def _folded(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(fold, names))


def role_of(game: Game, name: str) -> Role | None:
    return _roles(tuple([game.rule(rule) for rule in ROLE_NAMES.values()])).get(fold(name))


@lru_cache(maxsize=32)
def _roles(names: tuple[tuple[str, ...], ...]) -> dict[str, Role]:
    """A name that two house rules give is the first one's."""
    pairs = [(fold(name), role) for role, given in zip(ROLE_NAMES, names, strict=True) for name in given]
    return dict(reversed(pairs))


def usual_attributes(game: Game) -> list[str]:
    """Those that the house rules name."""
    return [name for rule in (*ROLE_NAMES.values(), MENTAL_ATTRIBUTES) for name in game.rule(rule)]


def attribute_names(game: Game) -> list[str]:
    usual = usual_attributes(game)
    own = (name for who in game[Roster].characters if who.kind == "pc" for name in who.features_of(ATTRIBUTE))
    return list({fold(name): name for name in (*usual, *own, *usual)}.values())


def _marked_as(game: Game, who: Character, name: str) -> str:
    """The sheet's own mark comes first. Those of the party hold for the whole table."""
    for features in (who.folded_features, game[Roster].party_features):
        for mark in TRAIT_MARKS if features else ():
            if (mark, fold(name)) in features:
                return mark
    return ""


def difficulty_of(game: Game, who: Character, name: str) -> int | None:
    """The levels that a skill costs beyond an average one. None if no sheet says."""
    return DIFFICULTIES.get(_marked_as(game, who, name))


def has_default(game: Game, who: Character, name: str) -> bool:
    return not is_supernatural(game, name) and difficulty_of(game, who, name) != VERY_HARD


def is_attribute(game: Game, who: Character, name: str) -> bool:
    own = (fold(stat.of(who)) for stat in OWN_ROLES.values())
    return (
        role_of(game, name) is not None
        or fold(name) in _folded(game.rule(MENTAL_ATTRIBUTES))
        or fold(name) in own
        or _marked_as(game, who, name) == ATTRIBUTE
        or (who.kind == "spirit" and fold(name) == fold(POWER))
    )


def is_supernatural(game: Game, name: str) -> bool:
    return fold(name) in _supernatural_skills(game.systems_in_use)


@lru_cache(maxsize=32)
def _supernatural_skills(systems: tuple[System, ...]) -> frozenset[str]:
    terms = (term for system in systems for term in system.added(TERMS))
    return frozenset(fold(term.name) for term in terms if term.sort == "skill" and term.supernatural)


@lru_cache(maxsize=512)
def holds_one_of(name: str, words: tuple[str, ...]) -> bool:
    return any(mentions(name, word) for word in words)


def _of_the_mind(game: Game, who: Character, name: str) -> bool:
    mental = {fold(aptitude(game, who, Role.WILL).name), fold(POWER), *_folded(game.rule(MENTAL_ATTRIBUTES))}
    mental |= {fold(feature.name) for feature in who.features if feature.sort in OWN_SUPERNATURAL_SKILLS}
    return fold(name) in mental or role_of(game, name) is Role.WILL or is_supernatural(game, name)


def classes_of(game: Game, who: Character, name: str) -> set[TraitClass]:
    """The sheet's own marks come before the house rules. A language is mental, and movement is physical."""
    marks = {feature.sort for feature in who.features if fold(feature.name) == fold(name)}
    classes = {sort for sort, mark in CLASS_MARKS.items() if mark in marks}
    if not classes and _of_the_mind(game, who, name):
        return {"mental"}
    classes = classes or {sort for sort, rule in CLASS_NAMES.items() if holds_one_of(name, game.rule(rule))}
    if "languages" in classes:
        classes.add("mental")
    return classes if classes & {"mental", "social"} else classes | {"physical"}


def in_class(game: Game, who: Character, name: str, sort: TraitClass) -> bool:
    return sort in classes_of(game, who, name)


def is_physical(game: Game, who: Character, name: str) -> bool:
    return in_class(game, who, name, "physical")


def aptitude(game: Game, who: Character, wanted: str | Role) -> Aptitude:
    if isinstance(wanted, str):
        if trait := who.trait(wanted):
            return Aptitude(trait.name, trait.level)
        role = role_of(game, wanted)
        # Speed and Dexterity may each give initiative, but neither is another word for the other.
        if role is None or role is Role.INITIATIVE:
            return _default(game, who, wanted)
        wanted = role
    names = game.rule(ROLE_NAMES[wanted])
    for name in (OWN_ROLES[wanted].of(who), *names):
        if trait := who.trait(name):
            return Aptitude(trait.name, trait.level)
    return _default(game, who, names[0])


def _default(game: Game, who: Character, name: str) -> Aptitude:
    if EVERY_TRAIT.of(who) != NO_LEVEL:
        return Aptitude(name, EVERY_TRAIT.of(who))
    attribute = is_attribute(game, who, name)
    power = who.trait(POWER)
    if who.kind == "spirit" and power and (attribute or who.has(name)):
        return Aptitude(name, power.level, follows=power.name)
    level = FAIR if attribute else POOR - (difficulty_of(game, who, name) or 0)
    return Aptitude(name, level, untrained=True)


def same_trait(game: Game, who: Character, name: str, rolled: Aptitude) -> bool:
    """Whether something that names a trait bears on the one being rolled."""
    return fold(aptitude(game, who, name).name) in (fold(rolled.name), fold(rolled.follows))
