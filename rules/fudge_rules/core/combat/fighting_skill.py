"""What a character fights with when the line does not say."""

import re
from collections.abc import Iterable
from functools import lru_cache

from fudge_rules.core.characters import Character, Gear, Stat, Trait, character
from fudge_rules.core.sheets.editing import TraitRenamed
from fudge_rules.core.sheets.gear import UNARMED, weapon_in_hand
from fudge_rules.core.traits import DODGE, NameList, is_attribute, is_supernatural
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold, mentions

rules = Rules("fight")

FIGHTING_SKILLS = rules.house_rule(
    "fighting-skills",
    NameList(),
    ("Brawling", "Melee Combat", "Combat Skill", "Combat", "Melee", "Fighting", "Unarmed Combat"),
    "Skills that serve with any weapon or none",
)
BLUNT_WEAPONS = rules.house_rule(
    "blunt-weapons",
    NameList(),
    (
        "Club",
        "Cudgel",
        "Mace",
        "Hammer",
        "Maul",
        "Flail",
        "Staff",
        "Stick",
        "Baton",
        "Sap",
        "Sling",
        "Stone",
        "Fist",
    ),
    "Weapons whose wounds are bashing, as an unarmed blow’s are",
)
MARTIAL_ARTS = rules.house_rule(
    "martial-arts",
    NameList(),
    ("Martial Art", "Martial Arts", "Karate", "Judo", "Kung Fu", "Jujutsu", "Aikido", "Taekwondo", "Boxing"),
    "With book-gifts, a skill whose name holds one of these strikes bare-handed at +0",
)
LAST_FOUGHT_WITH = Stat("last-fought-with", "")
# The weapon that was in hand at the time.
_LAST_HELD = Stat("last-held", "")

# A weapon calls for any skill that is named in the same line.
_FAMILIES = (
    "sword swordsmanship swordplay fencing blade sabre saber rapier scimitar cutlass katana claymore",
    "knife knive dagger dirk stiletto",
    "axe ax hatchet",
    "club mace hammer cudgel flail maul morningstar",
    "spear polearm pike lance halberd glaive trident javelin",
    "staff stave",
    "whip",
    "bite teeth fang jaw beak",
    "claw talon",
    "karate boxing wrestling judo fist",
    "bow archery",
    "sling",
    "gun firearm marksmanship shooting pistol revolver rifle musket",
)
_FAMILY_OF = {word.rstrip("s"): words.split()[0] for words in _FAMILIES for word in words.split()}
_MISSILES = ("bow", "sling", "gun")


@lru_cache(maxsize=1024)
def _noun(name: str) -> str:
    """The word that says what a weapon or skill is: "sword" for Two-handed Broadswords of Doom."""
    words = re.findall(r"\w+", re.sub(r"\(.*| of .*| (fighting|combat|skill)$", "", fold(name))) or [name]
    return re.sub(r"^(broad|long|short|great|cross|quarter|battle|war|hand|shot)\B", "", words[-1]).rstrip(
        "s"
    )


def _family(name: str) -> str | None:
    return _FAMILY_OF.get(_noun(name))


def calls_for(skill: str, weapon: Gear) -> bool:
    return _noun(skill) == _noun(weapon.name) or _family(skill) == (_family(weapon.name) or "")


def strikes_blunt(game: Game, who: Character) -> bool:
    weapon = weapon_in_hand(game, who)
    return weapon is None or _noun(weapon.name) in map(_noun, game.rule(BLUNT_WEAPONS))


def is_martial_art(game: Game, skill: str) -> bool:
    return any(mentions(skill, art) for art in game.rule(MARTIAL_ARTS))


def shoots(game: Game, who: Character, skill: str) -> bool:
    """With a bow or a gun."""
    weapon = weapon_in_hand(game, who)
    families = {_family(skill), weapon and ("gun" if weapon.sort == "gun" else _family(weapon.name))}
    return not families.isdisjoint(("bow", "gun"))


def is_dodging(trait: str) -> bool:
    return fold(trait) in (fold(DODGE), "dodging")


def _candidates(game: Game, who: Character, weapon: Gear | None) -> Iterable[list[Trait]]:
    """Skills of the sheet, in classes from the likeliest down."""
    skills = [
        trait
        for trait in who.traits
        if not (is_attribute(game, who, trait.name) or is_supernatural(game, trait.name))
    ]
    if weapon:
        yield [skill for skill in skills if fold(skill.name) == fold(weapon.name)]
        yield [skill for skill in skills if _noun(skill.name) == _noun(weapon.name)]
        yield [skill for skill in skills if _family(skill.name) == (_family(weapon.name) or "")]
    general = set(map(fold, game.rule(FIGHTING_SKILLS)))
    yield [skill for skill in skills if fold(skill.name) in general]
    unsuited = (None, *_MISSILES) if weapon and weapon.sort != "gun" else (None,)
    yield [skill for skill in skills if _family(skill.name) not in unsuited]


def fighting_skills(game: Game, who: Character, weapon: Gear | None = None) -> list[str]:
    """The best of the likeliest class, or else Dodge. There are several only where their levels are equal."""
    skills = next(filter(None, _candidates(game, who, weapon or weapon_in_hand(game, who))), None)
    if not skills:
        return [DODGE]
    best = max(skill.level for skill in skills)
    return [skill.name for skill in skills if skill.level == best]


def usual_traits(game: Game, who: Character) -> list[str]:
    """The trait last fought with, unless another weapon has been taken up since and has a skill."""
    last = LAST_FOUGHT_WITH.of(who)
    if last and _LAST_HELD.of(who) in ("", _held(game, who)):
        return [last]
    skills = fighting_skills(game, who)
    return [last] if last in skills or (last and skills == [DODGE]) else skills


def _held(game: Game, who: Character) -> str:
    weapon = weapon_in_hand(game, who)
    return weapon.name if weapon else UNARMED


def remember_trait(play: Play, who: Character, trait: str) -> None:
    if not is_dodging(trait):
        LAST_FOUGHT_WITH.set(play, who, trait)
        _LAST_HELD.set(play, who, _held(play, who))


@rules.on(TraitRenamed)
def _follow_a_rename(play: Play, event: TraitRenamed) -> None:
    who = character(play, event.who)
    if LAST_FOUGHT_WITH.of(who) == event.old:
        LAST_FOUGHT_WITH.set(play, who, event.new)
