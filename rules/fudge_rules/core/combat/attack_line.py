"""The line that `attack` and `engage` share, and the names that it may leave out."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import fields, replace
from functools import partial
from itertools import product
from typing import Any

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.combat.engagements import AllOut, Combatant, Engagement, Engagements, Lineup, is_able
from fudge_rules.core.combat.fighting_skill import fighting_skills, is_dodging
from fudge_rules.core.combat.pairing import able_fighters, can_meet, pair_off, paired
from fudge_rules.core.combat.status import is_hindered, is_unnoticed
from fudge_rules.core.combat.wounding import BASHING
from fudge_rules.core.combat.wounds import SEVERITY, Severity
from fudge_rules.core.conditions import fallen
from fudge_rules.core.levels import LEVEL, POOR
from fudge_rules.core.loose_names import is_numbered
from fudge_rules.core.naming import NAME, WHO, Several, Who, named_in, who_of
from fudge_rules.core.rolls.rolls import BONUS
from fudge_rules.core.sheets.gear import WEAPONS, usable_gear, weapon_in_hand
from fudge_rules.core.sides import group_of, opposed
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import DODGE, aptitude
from fudge_rules.core.turn_order import Fight, fight_is_on, is_in_fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe, Option, Part, flag, option
from fudge_rules.engine.kinds import MODIFIER, Choice, Json, Kind, Named, Number, Reading, Scope, pick
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.words import VERSUS, Phrase, typable

NOBODY = who_of()


class _OneItem(Kind[Who]):
    """One name, group or pattern. The commas belong to the list that it stands in, except in "Orc 1, 3"."""

    label = WHO.label
    noun = WHO.noun
    small_words = WHO.small_words

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Who] | None:
        is_one = all(part.text.isdigit() for part in phrase.split()[1:])
        return WHO.read(phrase, scope) if is_one else None

    def write(self, value: Who, scope: Scope) -> str:
        return WHO.write(value, scope)

    def store(self, value: Who, scope: Scope) -> Json:
        return WHO.store(value, scope)

    def restore(self, stored: Json, scope: Scope) -> Who:
        return WHO.restore(stored, scope)

    def say(self, value: Who, scope: Scope) -> str:
        return WHO.say(value, scope)

    def choices(self, scope: Scope) -> Iterable[Choice[Any]]:
        return WHO.choices(scope)


@record
class _Enemies(Several):
    """Enemies of the attackers. Only between enemies is a line clear without `vs`."""

    label: str = "ENEMY"
    noun: str = "an enemy of theirs"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Who] | None:
        if scope.hurried and phrase.words[0] == "with" and len(phrase) > 1:
            phrase = phrase[1:]
        reading = None if phrase.holds(VERSUS) else super().read(phrase, scope)
        pairs = product(named_in(scope, "attackers"), reading.value if reading else ())
        return reading if all(opposed(scope.game, *pair) for pair in pairs) else None


def _skills_and_weapons(game: Game, everyone: Iterable[Character]) -> list[Choice[str]]:
    names = [DODGE]
    for who in everyone:
        names += (*(trait.name for trait in who.traits), *who.features_of("power"))
        names += (
            gear.name for gear in (*who.gear, *usable_gear(game, who, *WEAPONS)) if gear.sort in WEAPONS
        )
    return [Choice(name, name) for name in {fold(name): name for name in names}.values()]


def _known_to(*owners: str) -> Named[str]:
    """No untrained trait is read here, since a stray word would pass for one."""

    def among(scope: Scope) -> list[Choice[str]]:
        return _skills_and_weapons(scope.game, named_in(scope, *owners) or scope.game[Roster].characters)

    return Named("TRAIT", "a trait or weapon on a sheet", among)


@record
class Foe:
    who: Who
    their_trait: str = ""
    their_bonus: int = 0


@record
class Stance:
    amount: int


@record
class Minimum:
    level: int


_TRAIT = Maybe(Arg("trait", TraitOf("attackers")))
_FOES = Each(
    "foes",
    Foe,
    Arg("who", _OneItem()),
    Maybe(Arg("their_trait", TraitOf("who"))),
    Maybe(Arg("their_bonus", MODIFIER)),
)
_WITH = Maybe("with", Arg("using", _known_to()), Maybe(Arg("using_bonus", MODIFIER)))

WITH_VS: tuple[Part, ...] = (Maybe(Arg("attackers", WHO), _TRAIT), BONUS, Maybe("vs", _FOES), _WITH)
WITHOUT_VS: tuple[Part, ...] = (
    Arg("attackers", _OneItem()),
    Maybe(Arg("trait", _known_to("attackers"))),
    BONUS,
    Arg("enemies", _Enemies()),
    Maybe(Arg("enemies_trait", _known_to("enemies"))),
    _WITH,
)
_ORDER = re.compile(r"(?P<guard>guard(?:s|ing)?|all[- ]?out defen[cs]e)|all[- ]?out(?: attack)?")
ALL_OUT_OPTIONS = (
    option(
        "all-out",
        WHO,
        "They attack all-out: +1 to hit and to damage, but lose a tie and take 2 more",
        "all_out",
    ),
    option("guard", WHO, "They defend all-out: +2 to the roll, and wound nobody"),
)
OPTIONS = (
    Option(
        "stance",
        Each("stances", Stance, Arg("amount", Number("±N", -2, 2))),
        "From −2 to +2 for each fighter as named: added to offence, taken off defence",
    ),
    *ALL_OUT_OPTIONS,
    flag("oneway", "Only the attacker can wound. An attack with a missile weapon is always so"),
    flag("unaware", "The target makes no roll, and is hit against Poor or min="),
    Option(
        "min",
        Each("minimums", Minimum, Arg("level", LEVEL)),
        "The least result that hits, in place of Poor or what the distance calls for; with `both`, one each",
    ),
    option("hit", NAME, "Which beaten foe to hit; otherwise the one beaten by most"),
    flag("stun", "Stun rather than wound"),
    option("pull", SEVERITY, "Deal no worse than this wound"),
    BASHING,
    flag("lethal", "The wound is lethal, even if it is dealt unarmed or with a blunt weapon"),
)
BOTH = flag("both", "Two shooters forgo their dodges and shoot at once")


@record
class AttackLine:
    attackers: Who = NOBODY
    trait: str = ""
    bonus: int = 0
    foes: tuple[Foe, ...] = ()
    using: str = ""
    using_bonus: int = 0
    stances: tuple[Stance, ...] = ()
    all_out: Who = NOBODY
    guard: Who = NOBODY
    oneway: bool = False
    unaware: bool = False
    both: bool = False
    minimums: tuple[Minimum, ...] = ()
    hit: Character | None = None
    stun: bool = False
    pull: Severity | None = None
    bashing: bool = False
    lethal: bool = False

    @classmethod
    def of(cls, args: Mapping[str, Any]) -> "AttackLine":
        """From the arguments of either form."""
        given = dict(args)
        if "enemies" in given:
            if "using" not in given:
                given["using"] = given.pop("trait", "")
            given["foes"] = (Foe(given.pop("enemies"), given.pop("enemies_trait", "")),)
        return cls(**given)

    @property
    def args(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}

    @property
    def least(self) -> tuple[int, ...]:
        """The least result for the attacker, and with `both` for the target too. Empty if none is given."""
        levels = tuple(each.level for each in self.minimums)
        return (levels * 2)[:2] if self.both else levels

    def aimed_as(self, shot: Engagement) -> "AttackLine":
        """As a standing shot, whose least result holds unless the line gives one."""
        given = shot.minimums or (shot.minimum,) * (shot.minimum != POOR)
        return replace(self, oneway=True, minimums=self.minimums or tuple(map(Minimum, given)))

    @property
    def targets(self) -> list[Character]:
        return [who for foe in self.foes for who in foe.who]


def all_out_orders(all_out: Iterable[Character], guard: Iterable[Character]) -> dict[int, AllOut]:
    orders: dict[int, AllOut] = {who.id: "attack" for who in all_out}
    for who in guard:
        if who.id in orders:
            raise Malformed(f"{who} cannot both attack and defend all-out. Name them after only one.")
        orders[who.id] = "defence"
    return orders


def check_is_no_order(play: Play, who: Character, trait: str) -> None:
    """`all-out` or `guard` after a name would otherwise be rolled as an untrained skill."""
    said = _ORDER.fullmatch(fold(trait))
    if said and not who.trait(trait):
        order = "guard" if said["guard"] else "all-out"
        play.forbid(f"“{trait}” is not on {who}’s sheet. For the order, write {order}={typable(who.name)}.")


def left_out(named: Who, taking_part: Container[int]) -> Character | None:
    """One who is named but takes no part. A group needs only one of its members to."""
    alone = [part for part in named.parts if isinstance(part, Character)]
    checked = alone if any(who.id in taking_part for who in named) else named
    return next((who for who in checked if who.id not in taking_part), None)


def with_names(game: Game, line: AttackLine, subject: Character | None) -> AttackLine:
    """The line with each fighter named. `subject` is whoever is selected or up."""
    if not line.attackers:
        if subject is None:
            raise Malformed("Who attacks? Nobody is up or selected, so give a name.")
        line = replace(line, attackers=who_of(subject))
    elif not line.foes and subject and all(opposed(game, subject, who) for who in line.attackers):
        line = _aimed_by(game, line, subject)
    # Two friends' names and no more may be meant as one attacking the other.
    as_a_group = len(line.attackers) > 1 and all(
        isinstance(part, str) or is_numbered(part) for part in line.attackers.parts
    )
    attackers = _taking_part(game, line.attackers, besides=line.targets)
    line = replace(line, attackers=who_of(*attackers))
    if line.using:
        line = _with_trait_used(game, line)
    if not line.foes:
        for who in attackers:
            _check_on_sheet(game, who, line.trait)
        return _against_opponents(game, line, as_a_group=as_a_group)
    foes = (
        replace(foe, who=who_of(who)) for foe in line.foes for who in _taking_part(game, foe.who, attackers)
    )
    return replace(line, foes=tuple(foes))


def _taking_part(game: Game, who: Who, besides: Iterable[Character]) -> list[Character]:
    """A group goes without its fallen and those outside the fight, unless that leaves nobody."""
    others = list(besides)
    present = (each for each in who if is_in_fight(game, each.id) or not fight_is_on(game))
    chosen = [each for each in present if not fallen(game, each) and each not in others]
    return chosen or list(who)


def _on_sheet(who: Character, text: str) -> str:
    names = (*(trait.name for trait in who.traits), *who.features_of("power"), DODGE)
    reading = pick(Phrase.of(text), (Choice(name, name) for name in names))
    return reading.value if reading else ""


def _aimed_by(game: Game, line: AttackLine, subject: Character) -> AttackLine:
    """The names are the targets. A trait after them is theirs, unless only the attacker has it."""
    trait = line.trait.title() if is_dodging(line.trait) else line.trait
    is_theirs = is_dodging(trait) or any(who.trait(trait) for who in line.attackers)
    own = "" if is_theirs or not trait else _on_sheet(subject, trait)
    if not own:
        for who in line.attackers:
            _check_on_sheet(game, who, trait)
    return replace(
        line, attackers=who_of(subject), trait=own, foes=(Foe(line.attackers, "" if own else trait),)
    )


def _with_trait_used(game: Game, line: AttackLine) -> AttackLine:
    """`using` stays only if it is a weapon that the attacker has yet to take up."""
    first = line.attackers.members[0]
    carried = usable_gear(game, first, *WEAPONS)
    weapon = next((each for each in carried if fold(each.name) == fold(line.using)), None)
    if line.trait and not weapon:
        raise Malformed(f"That gives {first} both {line.trait} and {line.using}. Give one trait.")
    trait = line.trait or _on_sheet(first, line.using) or (weapon and fighting_skills(game, first, weapon)[0])
    if not trait:
        raise Malformed(
            f"{line.using} is neither a trait nor a weapon of {first}’s. Put an untrained skill before “vs”."
        )
    drawn = weapon.name if weapon and weapon != weapon_in_hand(game, first) else ""
    return replace(line, trait=trait, bonus=line.bonus + line.using_bonus, using=drawn, using_bonus=0)


def _check_on_sheet(game: Game, who: Character, trait: str) -> None:
    """With no `vs`, a word that is not on the sheet is more likely a mistyped target than a skill."""
    if trait and not is_dodging(trait) and aptitude(game, who, trait).untrained:
        raise Malformed(
            f"“{trait}” is neither anyone at the table nor on {who}’s sheet. "
            "To use it untrained, put “vs” before the target."
        )


def _against_opponents(game: Game, line: AttackLine, *, as_a_group: bool) -> AttackLine:
    """The targets are those that `round` would give."""
    attacker, *others = line.attackers
    fighting = game[Fight].holds(attacker.id)
    present = (who for who in game[Roster].characters if not who.away and group_of(game, who))
    able = able_fighters(game) if game[Fight].round else [who for who in present if is_able(game, who)]
    enemies = [who for who in able if opposed(game, attacker, who) and not is_unnoticed(game, who)]
    engagement = _proposed(game, attacker, able) if fighting and not others else None
    if engagement is None:
        if not enemies or (len(enemies) > 1 and not as_a_group):
            choice = f": {listed([who.name for who in enemies[:6]], 'or')}" if enemies else ""
            raise Malformed(f"Against whom? Add “vs” and a name{choice}.")
        return replace(line, foes=tuple(Foe(who_of(who)) for who in enemies))
    opponents = [character(game, each.id) for each in engagement.opponents(attacker.id)]
    if engagement.oneway:
        line = line.aimed_as(engagement)
    elif line.oneway:
        opponents = opponents[:1]
    elif engagement.fighter.id != attacker.id and line == AttackLine(line.attackers):
        pack = (character(game, each.id) for each in engagement.foes)
        fresh = (w for w in pack if w == attacker or not (is_hindered(game, w) or w.id in game[Fight].acted))
        line = AttackLine(who_of(*fresh))
    return replace(line, foes=tuple(Foe(who_of(who)) for who in opponents))


def _proposed(game: Game, who: Character, able: list[Character]) -> Engagement | None:
    standing = game[Engagements]
    willing = replace(standing, holding=tuple(each for each in standing.holding if each != who.id))
    fighters = [Combatant.of(game, each) for each in able]
    # The second pairing is for one whom `round` would pass over, having acted.
    lineup = Lineup(
        pair_off(paired(game, willing), fighters, [Combatant.of(game, who)], partial(can_meet, game))
    )
    return lineup.shot(who.id) or lineup.melee(who.id)
