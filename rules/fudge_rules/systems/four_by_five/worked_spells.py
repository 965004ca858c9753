"""The 77 worked spells of the supplement, with its slips corrected. The names and effects are ours."""

from collections.abc import Iterator

from fudge_rules.core.levels import FAIR, STANDARD_NAMES, TERRIBLE
from fudge_rules.systems.four_by_five.designs import Design, EffectName

# Name, action, realm, Power, Range, Area, Duration, flags, and the effect or trait.
_ROWS = """\
Quick Mending,Enhance,Body,Fair,Poor,,Terrible,,
Clumsy Blow,Diminish,Body,Fair,Mediocre,,Mediocre,,
Size Up,Sense,Body,Fair,Mediocre,,Terrible,subtle,
Long List,Enhance,Mind,Fair,Terrible,,Mediocre,subtle,Reasoning
Passing Disguise,Diminish,Mind,Fair,Terrible,,Mediocre,subtle,
Four Words,Sense,Mind,Fair,Mediocre,,Poor,subtle,
Lingering Fire,Enhance,Energy,Mediocre,Poor,,Fair,,
Snuff,Diminish,Energy,Fair,Mediocre,,Terrible,,
Find Hearths,Sense,Energy,Fair,Mediocre,,Poor,subtle,
Sturdy Blade,Enhance,Matter,Fair,Poor,,Mediocre,,
Snap Rope,Diminish,Matter,Fair,Poor,,Terrible,,
Appraise Blade,Sense,Matter,Fair,Poor,,Poor,subtle,
Might,Enhance,Body,Good,Fair,,Fair,,Strength
Hoarseness,Diminish,Body,Good,Fair,,Fair,,
Diagnose,Sense,Body,Good,Poor,,Fair,subtle,
Stumble,Control,Body,Good,Fair,,Fair,,
Clear Thought,Enhance,Mind,Good,Fair,,Fair,subtle,Reasoning
One Drink,Diminish,Mind,Good,Fair,,Fair,subtle,Reasoning
Silent Message,Sense,Mind,Good,Fair,,Poor,subtle,
Glimpse,Control,Mind,Good,Fair,,Terrible,subtle,
Feed Spirit,Enhance,Spirit,Good,Fair,,Fair,subtle,Power
Sap Spirit,Diminish,Spirit,Good,Fair,,Fair,subtle,Power
Yes or No,Sense,Spirit,Good,Fair,,Fair,subtle,
Gust,Enhance,Energy,Good,Fair,,Poor,,
Blunt Spell,Diminish,Energy,Good,Fair,,Fair,,
Wind Words,Sense,Energy,Good,Fair,,Fair,subtle,
Leaping Flame,Control,Energy,Good,Fair,,Poor,,
Iron Staff,Enhance,Matter,Good,Fair,,Fair,,
Snap Board,Diminish,Matter,Good,Fair,,Poor,,
Count Coins,Sense,Matter,Good,Fair,,Poor,subtle,
Easy Lock,Control,Matter,Good,Poor,,Mediocre,,
Double Pace,Enhance,Body,Great,Good,,Good,,
Feeble Arm,Diminish,Body,Great,Good,,Good,,Strength
Read Prowess,Sense,Body,Great,Good,,Fair,subtle,
Hold Still,Control,Body,Great,Good,,Good,,
Lend Skill,Enhance,Mind,Great,Good,,Good,subtle,
Forget Skill,Diminish,Mind,Great,Good,,Good,subtle,
Surface Thoughts,Sense,Mind,Great,Good,,Good,subtle,
Full Illusion,Control,Mind,Great,Good,,Good,subtle,
Double Spirit,Enhance,Spirit,Great,Good,,Good,subtle,Power
Halve Spirit,Diminish,Spirit,Great,Good,,Good,subtle,Power
Spirit Speech,Sense,Spirit,Great,Good,,Good,subtle,
Bind Spirit,Control,Spirit,Great,Good,,Good,subtle,
Overflow,Enhance,Energy,Great,Good,,Fair,,
Quench Fireball,Diminish,Energy,Great,Good,,Terrible,,
Psychometry,Sense,Energy,Great,Good,,Fair,subtle,
Ride the Wind,Control,Energy,Great,Good,,Good,,
Knife to Sword,Enhance,Matter,Great,Good,,Good,,scale
Spear to Arrow,Diminish,Matter,Great,Good,,Good,,scale
Signature,Sense,Matter,Good,Good,,Great,subtle,
Animate Tool,Control,Matter,Great,Good,,Good,,
Regrow Limb,Enhance,Body,Superb,Great,,Poor,reversed,
Unseen Sword,Diminish,Body,Superb,Great,,Terrible,,damage
Distant Watch,Sense,Body,Great,Superb,,Great,subtle,
Hawk Shape,Control,Body,Superb,Great,,Great,,
Restore Sanity,Enhance,Mind,Superb,Great,,Poor,reversed subtle,
Madness,Diminish,Mind,Superb,Great,,Poor,subtle,
Deep Thoughts,Sense,Mind,Superb,Great,,Great,subtle,
Turn Friend,Control,Mind,Superb,Great,,Great,subtle,
Tenfold Spirit,Enhance,Spirit,Superb,Great,,Great,subtle,Power
Unmake Zombie,Diminish,Spirit,Superb,Great,,Poor,reversed subtle,
Call Spirit,Sense,Spirit,Superb,Superb,,Mediocre,subtle,
Cast Out Spirit,Control,Spirit,Superb,Great,,Mediocre,reversed subtle,
Storm Blast,Enhance,Energy,Superb,Great,,Great,,
Nullify,Diminish,Energy,Superb,Great,,Mediocre,,
Distant Magic,Sense,Energy,Great,Superb,,Great,subtle,
Big Fireball,Control,Energy,Superb,Great,Great,Terrible,,damage
Stone Paper,Enhance,Matter,Superb,Great,,Great,,
Snap Sword,Diminish,Matter,Superb,Great,,Mediocre,reversed,
Find Gold,Sense,Matter,Great,Superb,,Great,subtle,
Soft Stone,Control,Matter,Superb,Poor,,Mediocre,reversed,
Conjured Missile,Control,Matter,Great,Good,,Poor,,damage
Wall Walk,Control,Body,Superb,Terrible,,Great,,
Spider Walk,Control,Body,Great,Terrible,,Good,,
Huge Fireball,Control,Energy,Legendary,Superb,Superb,Terrible,,damage
Colossal Fireball,Control,Energy,Legendary+1,Legendary,Legendary,Terrible,,damage
Ultimate Fireball,Control,Energy,Legendary+2,Legendary+1,Legendary+1,Terrible,,damage
"""
_EFFECTS: dict[str, EffectName] = {"": "", "damage": "damage", "scale": "scale"}


def _level(name: str) -> int | None:
    rung, _, beyond = name.partition("+")
    return STANDARD_NAMES.index(rung) + TERRIBLE + int(beyond or 0) if name else None


def worked_spells() -> Iterator[tuple[str, Design]]:
    for row in _ROWS.splitlines():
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
        )
        yield name, design
