"""The 77 worked spells of the supplement, with its slips corrected. The names and the words are ours."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.conditions import FLYING, HELD, TURNED
from fudge_rules.core.durations import DAY
from fudge_rules.core.effects import Outcome
from fudge_rules.core.levels import FAIR, GREAT, LEGENDARY, STANDARD_NAMES, TERRIBLE
from fudge_rules.core.outcomes.on_gear import GEAR_ARMOR, UNBREAKABLE, breaks, destroys
from fudge_rules.core.outcomes.on_knowledge import tells_fighting_skill, tells_physical_skills
from fudge_rules.core.outcomes.on_spells import acts_with, ends, ends_a_spell
from fudge_rules.core.outcomes.on_traits import AT_LEAST, CONDITION, MODIFIER, UNTRAINED, lent
from fudge_rules.core.outcomes.on_wounds import heals_one, mends
from fudge_rules.core.outcomes.working import TRAIT_NAMED
from fudge_rules.systems.four_by_five.designs import Design, EffectName
from fudge_rules.systems.four_by_five.effects import BIND

# Name, action, realm, Power, Range, Area, Duration, flags, and the effect or trait; then what it does.
_ROWS = """\
Quick Mending,Enhance,Body,Fair,Poor,,Terrible,,
  A Hurt closes after one day in bed
Clumsy Blow,Diminish,Body,Fair,Mediocre,,Mediocre,,
  One foe fights the caster a little worse
Size Up,Sense,Body,Fair,Mediocre,,Terrible,subtle,
  Shows how well someone fights
Long List,Enhance,Mind,Fair,Terrible,,Mediocre,subtle,Reasoning
  Sharpens the caster’s memory; count it only for remembering
Passing Disguise,Diminish,Mind,Fair,Terrible,,Mediocre,subtle,
  A poor disguise fools a casual look; name the onlookers as its targets
Four Words,Sense,Mind,Fair,Mediocre,,Poor,subtle,
  Puts a message of four words into the mind of one who meets the caster’s eye
Lingering Fire,Enhance,Energy,Mediocre,Poor,,Fair,,
  A dying fire burns ten minutes longer
Snuff,Diminish,Energy,Fair,Mediocre,,Terrible,,
  Puts out an ordinary fire
Find Hearths,Sense,Energy,Fair,Mediocre,,Poor,subtle,
  Tells where in a building fires are lit
Sturdy Blade,Enhance,Matter,Fair,Poor,,Mediocre,,
  A weapon resists breaking
Snap Rope,Diminish,Matter,Fair,Poor,,Terrible,,
  A touch parts a rope, or something as frail
Appraise Blade,Sense,Matter,Fair,Poor,,Poor,subtle,
  A touch tells how well a weapon is made
Might,Enhance,Body,Good,Fair,,Fair,,Strength
  Makes someone stronger for a while
Hoarseness,Diminish,Body,Good,Fair,,Fair,,
  Takes away most of a speaker’s voice
Diagnose,Sense,Body,Good,Poor,,Fair,subtle,
  The caster can name even an obscure illness
Stumble,Control,Body,Good,Fair,,Fair,,
  The target trips over their own feet
Clear Thought,Enhance,Mind,Good,Fair,,Fair,subtle,Reasoning
  Makes someone cleverer for a while
One Drink,Diminish,Mind,Good,Fair,,Fair,subtle,Reasoning
  A sip leaves the target drunk
Silent Message,Sense,Mind,Good,Fair,,Poor,subtle,
  Speaks without sound to someone in the room
Glimpse,Control,Mind,Good,Fair,,Terrible,subtle,
  The target half sees something that is not there
Feed Spirit,Enhance,Spirit,Good,Fair,,Fair,subtle,Power
  A spirit grows a level stronger
Sap Spirit,Diminish,Spirit,Good,Fair,,Fair,subtle,Power
  A spirit grows a level weaker
Yes or No,Sense,Spirit,Good,Fair,,Fair,subtle,
  A spirit can be asked questions, and answers yes or no
Gust,Enhance,Energy,Good,Fair,,Poor,,
  A breeze becomes a hard shove of air
Blunt Spell,Diminish,Energy,Good,Fair,,Fair,,
  Takes the edge off another caster’s attacks
Wind Words,Sense,Energy,Good,Fair,,Fair,subtle,
  The wind brings back what was said here minutes ago
Leaping Flame,Control,Energy,Good,Fair,,Poor,,
  A hearth fire jumps a short way out
Iron Staff,Enhance,Matter,Good,Fair,,Fair,,
  Wood turns steel, and takes no harm
Snap Board,Diminish,Matter,Good,Fair,,Poor,,
  A light touch splits a plank
Count Coins,Sense,Matter,Good,Fair,,Poor,subtle,
  Tells what is in someone’s purse
Easy Lock,Control,Matter,Good,Poor,,Mediocre,,
  Even a novice picks a lock in moments
Double Pace,Enhance,Body,Great,Good,,Good,,
  The target runs at twice their speed
Feeble Arm,Diminish,Body,Great,Good,,Good,,Strength
  A fighter can barely raise a weapon
Read Prowess,Sense,Body,Great,Good,,Fair,subtle,
  Shows what someone’s body is trained to do; you may blur each level by one
Hold Still,Control,Body,Great,Good,,Good,,
  The target cannot move a muscle
Lend Skill,Enhance,Mind,Great,Good,,Good,subtle,
  Shares one of the caster’s skills, which trait= names
Forget Skill,Diminish,Mind,Great,Good,,Good,subtle,
  Blots out one mental skill, which trait= names
Surface Thoughts,Sense,Mind,Great,Good,,Good,subtle,
  Hears what someone is thinking now
Full Illusion,Control,Mind,Great,Good,,Good,subtle,
  A false thing that deceives every sense
Double Spirit,Enhance,Spirit,Great,Good,,Good,subtle,Power
  A spirit grows two levels stronger
Halve Spirit,Diminish,Spirit,Great,Good,,Good,subtle,Power
  A spirit grows two levels weaker
Spirit Speech,Sense,Spirit,Great,Good,,Good,subtle,
  The caster can converse with any spirit
Bind Spirit,Control,Spirit,Great,Good,,Good,subtle,
  Ties a spirit to a thing or place; for good at a Superb Duration
Overflow,Enhance,Energy,Great,Good,,Fair,,
  Water rises over whatever holds it back
Quench Fireball,Diminish,Energy,Great,Good,,Terrible,,
  Smothers another caster’s next blast
Psychometry,Sense,Energy,Great,Good,,Fair,subtle,
  An object tells what its last user was like
Ride the Wind,Control,Energy,Great,Good,,Good,,
  The wind carries the target aloft
Knife to Sword,Enhance,Matter,Great,Good,,Good,,scale
  A weapon grows
Spear to Arrow,Diminish,Matter,Great,Good,,Good,,scale
  A weapon shrinks
Signature,Sense,Matter,Good,Good,,Great,subtle,
  The caster knows whenever a marked object is handled; a week takes a Superb Duration
Animate Tool,Control,Matter,Great,Good,,Good,,
  A small tool flies and works at the caster’s will
Regrow Limb,Enhance,Body,Superb,Great,,Poor,reversed,
  Makes a maimed body whole
Unseen Sword,Diminish,Body,Superb,Great,,Terrible,,damage
  Cuts a foe with no blade to be seen
Distant Watch,Sense,Body,Great,Superb,,Great,subtle,
  Tells the caster when a certain person enters a far room
Hawk Shape,Control,Body,Superb,Great,,Great,,
  The target becomes a hawk
Restore Sanity,Enhance,Mind,Superb,Great,,Poor,reversed subtle,
  Makes a broken mind whole
Madness,Diminish,Mind,Superb,Great,,Poor,subtle,
  Breaks a mind, until it is restored
Deep Thoughts,Sense,Mind,Superb,Great,,Great,subtle,
  Hears what someone keeps buried
Turn Friend,Control,Mind,Superb,Great,,Great,subtle,
  The target fights their own side
Tenfold Spirit,Enhance,Spirit,Superb,Great,,Great,subtle,Power
  A spirit grows three levels stronger
Unmake Zombie,Diminish,Spirit,Superb,Great,,Poor,reversed subtle,
  Lesser undead fall to dust, and greater ones are weakened for good
Call Spirit,Sense,Spirit,Superb,Superb,,Mediocre,subtle,
  Brings a spirit into this world
Cast Out Spirit,Control,Spirit,Superb,Great,,Mediocre,reversed subtle,
  Drives a spirit out of this world
Storm Blast,Enhance,Energy,Superb,Great,,Great,,
  A breeze becomes one bolt of gale
Nullify,Diminish,Energy,Superb,Great,,Mediocre,,
  Undoes a spell of another caster’s
Distant Magic,Sense,Energy,Great,Superb,,Great,subtle,
  Tells the caster when magic is worked in a far building
Big Fireball,Control,Energy,Superb,Great,Great,Terrible,,damage
  Fills a hall with fire
Stone Paper,Enhance,Matter,Superb,Great,,Great,,
  Something flimsy, which item= names, becomes as hard as stone
Snap Sword,Diminish,Matter,Superb,Great,,Mediocre,reversed,
  A touch shatters a weapon
Find Gold,Sense,Matter,Great,Superb,,Great,subtle,
  Points to the closest gold, up to a mile off
Soft Stone,Control,Matter,Superb,Poor,,Mediocre,reversed,
  Stone can be moulded by hand
Conjured Missile,Control,Matter,Great,Good,,Poor,,damage
  A missile forms in the air and flies hard
Wall Walk,Control,Body,Superb,Terrible,,Great,,
  The caster passes through solid walls
Spider Walk,Control,Body,Great,Terrible,,Good,,
  The caster clings to walls and ceilings
Huge Fireball,Control,Energy,Legendary,Superb,Superb,Terrible,,damage
  Engulfs a house in fire
Colossal Fireball,Control,Energy,Legendary+1,Legendary,Legendary,Terrible,,damage
  Engulfs an inn in fire
Ultimate Fireball,Control,Energy,Legendary+2,Legendary+1,Legendary+1,Terrible,,damage
  Engulfs a small castle in fire
"""
_EFFECTS: dict[str, EffectName] = {"": "", "damage": "damage", "scale": "scale"}


def _own(outcome: Outcome) -> Outcome:
    return replace(outcome, on_caster=True)


# The kinds that are named by a string belong to the shamans.
_DOES: dict[str, tuple[Outcome, ...]] = {
    "Quick Mending": (mends(amount=DAY),),
    "Clumsy Blow": (MODIFIER("attacks on the caster", -1),),
    "Size Up": (tells_fighting_skill(),),
    "Passing Disguise": (MODIFIER("Reasoning", -1),),
    "Sturdy Blade": (UNBREAKABLE(),),
    "Snap Rope": (breaks(amount=1),),
    "Hoarseness": (MODIFIER("social skills", -2), MODIFIER("languages", -2)),
    "Diagnose": (_own(AT_LEAST("Diagnosis", GREAT)),),
    "Stumble": (MODIFIER("movement", -2),),
    "Glimpse": (replace(MODIFIER("Reasoning", -2), once=True),),
    "Gust": (_own(acts_with("Strength", GREAT)),),
    "Blunt Spell": (MODIFIER("spell damage", -2),),
    "Iron Staff": (UNBREAKABLE(),),
    "Snap Board": (breaks(amount=2),),
    "Easy Lock": (AT_LEAST("Lockpicking", GREAT),),
    "Double Pace": (MODIFIER("Running", 2),),
    "Read Prowess": (tells_physical_skills(),),
    "Hold Still": (CONDITION(HELD.name),),
    "Lend Skill": (lent(TRAIT_NAMED),),
    "Forget Skill": (UNTRAINED(TRAIT_NAMED),),
    "Full Illusion": (MODIFIER("Reasoning", -3),),
    "Bind Spirit": (Outcome(BIND),),
    "Quench Fireball": (replace(MODIFIER("spell damage", -4), once=True),),
    "Ride the Wind": (CONDITION(FLYING.name), MODIFIER("Flying", 2)),
    "Animate Tool": (_own(acts_with("Reflexes", GREAT)), _own(acts_with("Flying", GREAT))),
    "Regrow Limb": (heals_one(amount=int(Severity.INCAPACITATED)),),
    "Hawk Shape": (MODIFIER("Scale", -3), CONDITION(FLYING.name), MODIFIER("Flying", 3)),
    "Restore Sanity": (ends("Madness"),),
    "Madness": (replace(MODIFIER("Reasoning", -3), until_ended=True),),
    "Turn Friend": (CONDITION(TURNED.name),),
    "Unmake Zombie": (Outcome("unmake", amount=3),),
    "Call Spirit": (Outcome("summon"),),
    "Cast Out Spirit": (Outcome("banish"),),
    "Storm Blast": (_own(acts_with("Strength", LEGENDARY)),),
    "Nullify": (ends_a_spell(),),
    "Stone Paper": (GEAR_ARMOR(amount=4),),
    "Snap Sword": (destroys(),),
    "Soft Stone": (breaks(amount=4),),
    "Spider Walk": (MODIFIER("Climbing", 3),),
}


def _level(name: str) -> int | None:
    rung, _, beyond = name.partition("+")
    return STANDARD_NAMES.index(rung) + TERRIBLE + int(beyond or 0) if name else None


def worked_spells() -> Iterator[tuple[str, Design, str]]:
    """Each with its line of help."""
    lines = _ROWS.splitlines()
    for row, about in zip(lines[::2], lines[1::2], strict=True):
        name, action, realm, power, reach, area, duration, flags, effect = row.split(",")
        design = Design(
            action=action,
            realm=realm,
            power=_level(power) or FAIR,
            range=_level(reach),
            area=_level(area),
            duration=_level(duration),
            subtle="subtle" in flags,
            reversed="reversed" in flags,
            effect=_EFFECTS.get(effect, "trait"),
            trait="" if effect in _EFFECTS else effect,
            does=_DOES.get(name, ()),
        )
        yield name, design, about.strip()
