"""What a character fights with when the line does not say."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from fudge_rules.core.characters import Character, Gear, Stat, Trait, TraitSet, Untold, character
from fudge_rules.core.checks import standing_level
from fudge_rules.core.sheets.editing import TraitRenamed
from fudge_rules.core.sheets.gear import UNARMED, WEAPONS, WIELDED, usable_gear, weapon_in_hand
from fudge_rules.core.traits import DODGE, POWER, NameList, Role, aptitude, is_attribute, is_supernatural
from fudge_rules.engine.data import data_file
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import HouseRule, Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold, mentions

rules = Rules("fight")

_NAMES = data_file(__name__, "weapons.toml")


def _name_rule(name: str, help: str) -> HouseRule[tuple[str, ...]]:
    return rules.house_rule(name, NameList(), tuple(_NAMES["house-rules"][name]), help)


FIGHTING_SKILLS = _name_rule("fighting-skills", "Skills that serve with any weapon or none")
BLUNT_WEAPONS = _name_rule("blunt-weapons", "Weapons whose wounds are bashing, as an unarmed blow’s are")
MARTIAL_ARTS = _name_rule(
    "martial-arts", "With book-gifts, a skill whose name holds one of these strikes bare-handed at +0"
)
PROPELLED_WEAPONS = _name_rule("propelled-weapons", "Weapons that shoot and are hard to dodge, as any gun is")
THROWN_WEAPONS = _name_rule("thrown-weapons", "Weapons that are thrown, so that an attack with one is a shot")
LAST_FOUGHT_WITH = Stat("last-fought-with", "")
# The weapon that was in hand at the time.
_LAST_HELD = Stat("last-held", "")

# The weapon that `best` took up. Any other that is wielded is the GM's choice, and `best` keeps to it.
TAKEN_UP = Stat("taken-up", "")

Missile = Literal["", "propelled", "thrown"]

_FAMILY_OF = {word.rstrip("s"): words.split()[0] for words in _NAMES["families"] for word in words.split()}
_MISSILES = ("bow", "sling", "gun")
_NATURAL = ("bite", "claw")
_MISSILE_SKILLS = frozenset(map(fold, _NAMES["missile-skills"]))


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


@lru_cache(maxsize=1024)
def _is_one_of(weapon: str, names: tuple[str, ...]) -> bool:
    return any(
        fold(name) in fold(weapon) if " " in name else _noun(name) == _noun(weapon) or mentions(weapon, name)
        for name in names
    )


def missile(game: Game, weapon: Gear | None) -> Missile:
    if weapon is None:
        return ""
    if weapon.sort == "gun" or _is_one_of(weapon.name, game.rule(PROPELLED_WEAPONS)):
        return "propelled"
    return "thrown" if _is_one_of(weapon.name, game.rule(THROWN_WEAPONS)) else ""


def _is_for_close_quarters(skill: str) -> bool:
    return _family(skill) not in (None, *_MISSILES) or bool(re.search("melee|brawl|unarmed", fold(skill)))


def shot_with(game: Game, who: Character, skill: str) -> Missile:
    """The kind of shot that an attack with this skill is. Empty for a blow."""
    weapon = weapon_in_hand(game, who)
    if weapon and (sort := missile(game, weapon)):
        is_a_blow = is_dodging(skill) or (_is_for_close_quarters(skill) and not calls_for(skill, weapon))
        return "" if is_a_blow else sort
    called_for = weapon is not None and calls_for(skill, weapon)
    return "propelled" if _family(skill) in _MISSILES and not called_for else ""


def could_fight_with(game: Game, who: Character, trait: str) -> bool:
    """Whether it is on their sheet, or is a skill that anyone can try in a fight."""
    weapons = (fold(each.name) for each in usable_gear(game, who, *WEAPONS))
    usual = fold(trait) in (*map(fold, game.rule(FIGHTING_SKILLS)), *weapons) or is_dodging(trait)
    return bool(who.trait(trait) or who.has(trait) or _family(trait) or usual)


def is_shooter(game: Game, who: Character) -> bool:
    return bool(shot_with(game, who, usual_traits(game, who)[0]))


def is_dodging(trait: str) -> bool:
    return fold(trait) in (fold(DODGE), "dodging")


def _skills(game: Game, who: Character) -> list[Trait]:
    return [t for t in who.traits if not (is_attribute(game, who, t.name) or is_supernatural(game, t.name))]


def _candidates(game: Game, who: Character, weapon: Gear | None) -> Iterable[list[Trait]]:
    """Skills of the sheet, in classes from the likeliest down."""
    skills = _skills(game, who)
    if weapon:
        yield [skill for skill in skills if fold(skill.name) == fold(weapon.name)]
        yield [skill for skill in skills if _noun(skill.name) == _noun(weapon.name)]
        yield [skill for skill in skills if _family(skill.name) == (_family(weapon.name) or "")]
    if missile(game, weapon):
        yield [skill for skill in skills if fold(skill.name) in _MISSILE_SKILLS]
        skills = [skill for skill in skills if not _is_for_close_quarters(skill.name)]
    elif weapon:
        skills = [skill for skill in skills if _family(skill.name) not in _MISSILES]
    general = set(map(fold, game.rule(FIGHTING_SKILLS)))
    yield [skill for skill in skills if fold(skill.name) in general]
    skills = [
        skill for skill in skills if not (_is_a_beasts(who, weapon) and _needs_a_made_weapon(skill.name))
    ]
    yield [skill for skill in skills if _family(skill.name) and not lacks_the_weapon(game, who, skill.name)]


def _needs_a_made_weapon(skill: str) -> bool:
    return _family(skill) not in (None, *_NATURAL)


def _is_a_beasts(who: Character, weapon: Gear | None) -> bool:
    """True of the claws or bite that a form gives."""
    return weapon is not None and weapon not in who.gear and _family(weapon.name) in _NATURAL


def lacks_the_weapon(game: Game, who: Character, skill: str) -> bool:
    """Whether it is the skill of a made weapon, and they have only those of a beast, as a wolf has."""
    if not _needs_a_made_weapon(skill):
        return False
    weapons = usable_gear(game, who, *WEAPONS)
    return bool(weapons) and all(_is_a_beasts(who, each) for each in weapons)


def _trained(game: Game, who: Character, weapon: Gear | None) -> list[str]:
    skills = next(filter(None, _candidates(game, who, weapon)), [])
    best = max((skill.level for skill in skills), default=0)
    return [skill.name for skill in skills if skill.level == best]


def _untrained(game: Game, who: Character, weapon: Gear | None) -> str:
    return skill_rolled(game, who, weapon.name if weapon else game.rule(FIGHTING_SKILLS)[0])


def skill_rolled(game: Game, who: Character, skill: str) -> str:
    """A spirit fights with its Power in place of a skill that it lacks."""
    lacks = who.kind == "spirit" and not is_dodging(skill) and aptitude(game, who, skill).untrained
    return POWER if lacks and who.trait(POWER) else skill


def fighting_skills(game: Game, who: Character, weapon: Gear | None = None) -> list[str]:
    """The best of the likeliest class, or else an untrained one. There are several only at equal levels."""
    weapon = weapon or weapon_in_hand(game, who)
    return _trained(game, who, weapon) or [_untrained(game, who, weapon)]


def usual_traits(game: Game, who: Character) -> Sequence[str]:
    """The trait last fought with, unless another weapon has been taken up since and has a skill."""
    return game.ask(_usual_traits, who)


def _usual_traits(game: Game, who: Character) -> Sequence[str]:
    last = LAST_FOUGHT_WITH.of(who)
    last = "" if last and lacks_the_weapon(game, who, last) else last
    if last and _LAST_HELD.of(who) in ("", _held(game, who)):
        return [last]
    weapon = weapon_in_hand(game, who)
    skills = _trained(game, who, weapon)
    # A bow is no use with the sword's skill, nor a sword with the bow's.
    unsuited = _is_for_close_quarters(last) if missile(game, weapon) else _family(last) in _MISSILES
    unsuited |= _is_a_beasts(who, weapon) and _needs_a_made_weapon(last)
    if last in skills or (last and not skills and not unsuited):
        return [last]
    return skills or [_untrained(game, who, weapon)]


def only_dodges(game: Game, who: Character) -> bool:
    """Whether Dodge is the only skill that they have for a fight."""
    return bool(who.trait(DODGE)) and aptitude(game, who, usual_traits(game, who)[0]).untrained


def _better(game: Game, who: Character, *traits: str) -> str:
    return max(traits, key=lambda trait: standing_level(game, who, trait))


def dodge_against_shots(game: Game, who: Character) -> str:
    return _better(game, who, DODGE, aptitude(game, who, Role.INITIATIVE).name)


def is_a_dodge(game: Game, who: Character, trait: str) -> bool:
    return is_dodging(trait) or trait == aptitude(game, who, Role.INITIATIVE).name


def best_defence(game: Game, who: Character) -> str:
    """What one with a missile weapon in hand fends off blows with."""
    general = set(map(fold, game.rule(FIGHTING_SKILLS)))
    skills = (s.name for s in _skills(game, who) if _is_for_close_quarters(s.name) or fold(s.name) in general)
    power = [POWER] if who.kind == "spirit" and who.trait(POWER) else []
    return _better(game, who, DODGE, *skills, *power)


def weapons_to_choose_from(game: Game, who: Character) -> list[Gear | None]:
    """For `best`, the one in hand first. None is bare hands."""
    in_hand = weapon_in_hand(game, who)
    if WIELDED.of(who) != TAKEN_UP.of(who):
        return [in_hand]
    return [in_hand, *(each for each in usable_gear(game, who, *WEAPONS) if each != in_hand)]


def _held(game: Game, who: Character) -> str:
    weapon = weapon_in_hand(game, who)
    return weapon.name if weapon else UNARMED


def remember_trait(play: Play, who: Character, trait: str) -> None:
    stopgap = not who.trait(trait) and trait == _untrained(play, who, weapon_in_hand(play, who))
    if not (is_dodging(trait) or stopgap):
        is_or_was_theirs = bool(who.trait(trait)) or trait in play[Untold].of(who.id)
        with play.secretly(is_or_was_theirs and not who.as_known.trait(trait)):
            LAST_FOUGHT_WITH.set(play, who, trait)
        _LAST_HELD.set(play, who, _held(play, who))


@rules.on(TraitSet)
def _forget_a_lost_trait(play: Play, event: TraitSet) -> None:
    who = character(play, event.who)
    if event.level is None and play.command.verb.name != "rename" and LAST_FOUGHT_WITH.of(who) == event.name:
        LAST_FOUGHT_WITH.set(play, who, "")


@rules.on(TraitRenamed)
def _follow_a_rename(play: Play, event: TraitRenamed) -> None:
    who = character(play, event.who)
    if LAST_FOUGHT_WITH.of(who) == event.old:
        LAST_FOUGHT_WITH.set(play, who, event.new)
