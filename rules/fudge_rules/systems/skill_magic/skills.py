"""The sample skills, magic resistance, and the table of Magic levels."""

from collections import Counter
from collections.abc import Iterator

from fudge_rules.core.characters import Character, Feature, FeatureSet, Roster, Stat, StatSet, TraitSet
from fudge_rules.core.levels import LADDER, MEDIOCRE, level_name
from fudge_rules.core.magic.spells import AGAINST_MAGIC, skill_mark
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, stat_item
from fudge_rules.core.traits import TERMS, Term
from fudge_rules.core.view import DETAILS, TOPICS, Detail, Topic
from fudge_rules.engine.data import data_file
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import SIGNED, Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import FINISH, Play
from fudge_rules.engine.text import fold, plural, signed

rules = Rules("skill-magic")

BIND_SPELL = "Bind Spell"
CAUSE_WOUNDS = "Cause Wounds"
CREATE_IMAGE = "Create Image"
HEAL_WOUNDS = "Heal Wounds"
TRANSFORM_BODY = "Transform Body"
DISPEL_MAGIC = "Dispel Magic"
TRIGGER_SPELL = "Trigger Spell"

SAMPLE_SKILLS: dict[str, str] = data_file(__name__, "skills.toml")
_SAMPLES = frozenset(map(fold, SAMPLE_SKILLS))
for _name, _help in SAMPLE_SKILLS.items():
    rules.add(TERMS, Term("skill", _name, _help))
rules.add(TERMS, Term("skill", "Alchemy", "Brews potions, which are magic items", supernatural=False))

MAGIC = Stat("magic", 0)
RESISTANCE = Stat("resistance", 0)
# The sort of feature that marks one of the GM's own skills as magic. Casting with it does so too.
OWN_SKILL = "magic skill"
# Skills allowed at the top level that a mage's Magic reaches, and at each below it. Lower still has no limit.
_ALLOWED = (1, 3, 5)

rules.add(
    SHEET_ITEMS,
    stat_item("magic", MAGIC, Number(lowest=0, highest=30), "Levels of Magic, which limit magic skills"),
)
rules.add(
    SHEET_ITEMS,
    stat_item(
        "resistance", RESISTANCE, SIGNED, "A bonus to every roll that resists a spell", "magic resistance"
    ),
)
rules.add(SHEET_ITEMS, skill_mark(OWN_SKILL, "One of your own skills that counts against Magic levels"))


def allowed(magic: int, level: int) -> int | None:
    """None is any number. Magic 1 reaches Mediocre."""
    below_top = MEDIOCRE + magic - 1 - level
    if below_top < 0:
        return 0
    return _ALLOWED[below_top] if below_top < len(_ALLOWED) else None


def is_magic_skill(who: Character, name: str) -> bool:
    return fold(name) in _SAMPLES or fold(name) in map(fold, who.features_of(OWN_SKILL))


def note_magic_skill(play: Play, who: Character, name: str) -> None:
    if who.trait(name) and not is_magic_skill(who, name):
        play.emit(FeatureSet(who.id, Feature(OWN_SKILL, name)))


def excesses(game: Game, who: Character) -> Iterator[str]:
    magic = MAGIC.of(who)
    levels = Counter(trait.level for trait in who.traits if magic and is_magic_skill(who, trait.name))
    for level, count in sorted(levels.items(), reverse=True):
        limit = allowed(magic, level)
        if limit is not None and count > limit:
            needed = next(m for m in range(magic, 99) if (most := allowed(m, level)) is None or most >= count)
            yield (
                f"{plural(count, 'magic skill')} at {level_name(game, level)}, "
                f"where Magic {magic} allows {limit or 'none'}; that takes Magic {needed}"
            )


@rules.hook(FINISH)
def _warn_of_excess(play: Play) -> None:
    edited = {event.who for event in play.events if isinstance(event, TraitSet | StatSet | FeatureSet)}
    for who in filter(None, map(play[Roster].by_id.get, sorted(edited))):
        before = play.before[Roster].by_id.get(who.id)
        for excess in excesses(play, who):
            if before is None or excess not in excesses(play, before):
                play.say(f"Warning: {who} has {excess}", "warn")


@rules.hook(MODIFIERS)
def _resistance(game: Game, check: Check) -> Iterator[Modifier]:
    if AGAINST_MAGIC in check.tags:
        yield Modifier("magic resistance", RESISTANCE.of(check.who))


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    magic, resistance = MAGIC.of(who), RESISTANCE.of(who)
    levels = "; ".join((str(magic), *excesses(game, who)))
    yield Detail("Magic", levels if magic else "", {"magic": magic})
    yield Detail("Own magic skills", ", ".join(who.features_of(OWN_SKILL)))
    yield Detail("Resistance", signed(resistance) if resistance else "", {"resistance": resistance})


def _table(game: Game) -> Iterator[str]:
    yield "Magic skills allowed at each level; * is any number. Going over gives only a warning."
    yield f"{'Magic':<11}" + "".join(f"{magic:>3}" for magic in range(1, 8))
    for level in LADDER:
        limits = (allowed(magic, level) for magic in range(1, 8))
        yield f"{level_name(game, level):<11}" + "".join(f"{'*' if n is None else n:>3}" for n in limits)


rules.add(TOPICS, Topic("magic levels", "How many magic skills each level of Magic allows", _table))
