"""`cast` and `dispel`."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, character
from fudge_rules.core.durations import DURATION, Duration
from fudge_rules.core.effects import Effect, Outcome
from fudge_rules.core.levels import LEVEL, level_name
from fudge_rules.core.magic.casting import NOW, check_targets, count_as_attack, odds_once_cast
from fudge_rules.core.magic.spells import SPELL
from fudge_rules.core.naming import NAME
from fudge_rules.core.outcomes.syntax import DOES
from fudge_rules.core.outcomes.working import harms
from fudge_rules.core.rolls.rolls import BONUS
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.view import HINTS, ROW_KEYS, Hint, Move, Row
from fudge_rules.engine.fields import (
    carried_over,
    declare_verb,
    group,
    named,
    optional,
    required,
    shared,
    switch,
)
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, flag
from fudge_rules.engine.kinds import COUNT, MODIFIER, NAME_TEXT, TEXT, Choice, Name
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import typable
from fudge_rules.systems.skill_magic.castings import Casting
from fudge_rules.systems.skill_magic.metamagic import HELD_SPELL, Targets
from fudge_rules.systems.skill_magic.outcomes import check_outcomes, outcomes_of_casting, warn_of_the_unusual
from fudge_rules.systems.skill_magic.resolution import start
from fudge_rules.systems.skill_magic.skills import DISPEL_MAGIC, MAGIC, is_magic_skill
from fudge_rules.systems.skill_magic.upkeep import check_may_end, is_permanent

rules = Rules("skill-magic")

_BARE = flag("bare", "With no gesture, word or material: −1 if the house rule “components” is on")
_ITEM = Name("ITEM", known=lambda scope: (Choice(gear.name, gear.name) for gear in scope.args["caster"].gear))


@record
class CastLine:
    caster: Character = required(NAME)
    skill: str = required(TraitOf("caster", label="SKILL"))
    difficulty: int = required(LEVEL)
    bonus: int = optional(MODIFIER, 0)
    aim: Targets = group(Targets)
    maintain: bool = switch("Keep it up, at −1 to every roll")
    permanent: bool = switch("It stays, at no upkeep")
    name: str = named(NAME_TEXT, "", "What to call it in the panes")
    lasts: Duration | None = named(DURATION, None, "How long it, or its binding, lasts", word="for")
    reverse: Effect | None = named(SPELL, None, "Cast it in reverse, to end this permanent spell")
    now: bool = shared(NOW)
    bare: bool = shared(_BARE)
    trigger: int | None = named(
        LEVEL, None, "Hold it back with Trigger Spell, at this difficulty, until “fire”"
    )
    when: str = named(TEXT, "", "What sets the trigger off")
    then: Effect | None = named(HELD_SPELL, None, "A waiting spell that this one sets off in turn")
    bind: str = named(_ITEM, "", "Put it into an item with Bind Spell")
    does: tuple[Outcome, ...] | None = shared(DOES, None)
    charges: int | None = named(COUNT, None, "How many times the bound spell can fire")


@declare_verb(
    rules,
    "cast",
    CastLine,
    examples=[
        "cast Mira Create Image Fair maintain name=Dragon",
        "cast Mira Charm Good vs Orc Willpower",
        "cast Mira Heal Wounds Good on Kara",
        "cast Mira Glue Matter Good vs Orc Strength maintain does=-2 to movement",
        'cast Mira Create Image Fair name=Ward trigger=Good when="the door opens"',
        "cast Mira Create Image Fair bind=Wand charges=3",
    ],
)
def cast(play: Play, line: CastLine) -> None:
    """Cast a spell with a skill whose learned level reaches the difficulty.

    It takes 4 rounds at that level, and one fewer for each level to spare; `time=` makes it a ritual. A
    target resists with its will unless another trait is named, and a tie goes to the caster. Any failure
    costs a level of fatigue, and a natural −4 is a backfire. One named with `on` is willing.
    """
    targets = line.aim.named()
    casting = _casting(play, line)
    _check_options(casting)
    check_outcomes(play, casting)
    check_targets(play, line.caster, line.skill, targets)
    if harms(play, casting.does) and not casting.held_back:
        count_as_attack(play, line.caster, targets)
    if line.reverse:
        _check_reversal(play, line.caster, line.skill, line.difficulty, line.reverse)
    start(play, casting, now=line.now)
    warn_of_the_unusual(play, casting)


def _casting(game: Game, line: CastLine) -> Casting:
    usual = () if line.reverse else outcomes_of_casting(game, line.name, line.skill, line.difficulty)
    return carried_over(
        Casting,
        line,
        line.aim,
        caster=line.caster.id,
        name=line.name or line.skill,
        targets=tuple(target.id for target in line.aim.named()),
        willing=line.aim.willing is not None,
        ends=line.reverse.id if line.reverse else 0,
        then=line.then.id if line.then else 0,
        item=line.bind,
        does=usual if line.does is None else line.does,
    )


def _check_options(casting: Casting) -> None:
    if casting.maintain and casting.permanent:
        raise Malformed("A spell is maintained or permanent. Give only one.")
    if casting.permanent and casting.lasts:
        raise Malformed("A permanent spell has no duration. Leave out for= or permanent.")
    if casting.maintain and casting.item:
        raise Malformed("A bound spell needs no upkeep. Leave out maintain.")
    if casting.targets and casting.held_back:
        raise Malformed("Its target is named when it goes off. Give “on” or “vs” to “fire” instead.")
    if casting.when and casting.trigger is None:
        raise Malformed("when= belongs to a trigger. Add trigger=LEVEL.")
    if casting.then and not casting.held_back:
        raise Malformed("then= belongs to a trigger. Add trigger=LEVEL.")
    if casting.charges and not casting.item:
        raise Malformed("charges= belongs to an item. Add bind=ITEM.")
    if casting.ends and (casting.maintain or casting.permanent or casting.lasts or casting.held_back):
        raise Malformed("A reversal only ends a spell. Leave out what would make it last.")


def _check_reversal(play: Play, caster: Character, skill: str, difficulty: int, effect: Effect) -> None:
    assert effect.spell
    check_may_end(play, effect)
    if effect.bearer != caster.id:
        play.forbid(f"Only its caster, {character(play, effect.bearer)}, can reverse {effect.name}.")
    if fold(skill) != fold(effect.spell.skill) or difficulty < effect.spell.difficulty:
        as_cast = f"{effect.spell.skill} at {level_name(play, effect.spell.difficulty)}"
        play.forbid(f"{effect.name} is reversed as it was cast: {as_cast}.")


@rules.verb(
    "dispel",
    Arg("caster", NAME),
    Arg("spell", SPELL),
    BONUS,
    options=[NOW, _BARE],
    examples=["dispel Mira Dragon"],
)
def dispel(
    play: Play, caster: Character, spell: Effect, bonus: int = 0, now: bool = False, bare: bool = False
) -> None:
    """Cast Dispel Magic on a spell of any system, at that spell's difficulty. It ends nothing permanent."""
    assert spell.spell
    if is_permanent(play, spell):
        play.forbid(f"{spell.name} is permanent, and cannot be dispelled; only its caster can end it.")
    casting = Casting(
        caster=caster.id,
        skill=DISPEL_MAGIC,
        difficulty=spell.spell.difficulty,
        name=DISPEL_MAGIC,
        bonus=bonus,
        bare=bare,
        ends=spell.id,
    )
    start(play, casting, now=now)


rules.add(CONTEST_ODDS, odds_once_cast(cast))
rules.add(CONTEST_ODDS, odds_once_cast(dispel))


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if MAGIC.of(who) or any(is_magic_skill(who, trait.name) for trait in who.traits):
        yield Move("Cast", f"cast {typable(who.name)} ", "c")


rules.add(HINTS, Hint("spells", "Keep a spell up", "cast Mira Create Image Fair maintain"))
