"""What a wizard brings: the twenty skills, mana, and legendary gifts."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Stat, character
from fudge_rules.core.durations import MINUTE, SECONDS
from fudge_rules.core.gauges import Gauge
from fudge_rules.core.levels import LEGENDARY, level_name
from fudge_rules.core.sheet_items import SHEET_ITEMS, SheetItem, stat_item
from fudge_rules.core.traits import TERMS, Term
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import AMOUNT, Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.wording import Audience
from fudge_rules.systems.four_by_five.designs import ACTIONS, REALMS
from fudge_rules.systems.four_by_five.factors import HIGHEST

rules = Rules("four-by-five")

FINESSE = "Finesse"
MANA_PER_TALENT = 3
SKILLS_FOR_LEGEND = 10

TALENT = Stat("talent", 0)
# Mana that the GM has set above a full pool. It is spent first, and does not come back.
SPARE_MANA = Stat("mana-spare", 0)
MANA_REST = rules.house_rule("mana-rest", SECONDS, 10 * MINUTE, "The rest that brings back a point of mana")
MANA = Gauge(
    rules,
    "mana",
    "rest",
    lambda game: game.rule(MANA_REST),
    lambda game, who: f"{who} recovers to {mana_of(who)} mana",
)

_DOES = {
    "Enhance": "Strengthens",
    "Diminish": "Weakens",
    "Sense": "Senses, or speaks with,",
    "Control": "Commands",
}
_TO = {
    "Body": "living bodies",
    "Mind": "minds",
    "Spirit": "spirits",
    "Energy": "fire, wind and magic",
    "Matter": "lifeless things",
}


def legendary_gift(ease: int) -> str:
    return f"Legendary{f'+{ease - LEGENDARY}' * (ease > LEGENDARY)} Magic"


for _action in ACTIONS:
    for _realm in REALMS:
        rules.add(
            TERMS, Term("skill", f"{_action} {_realm}", f"{_DOES[_action]} {_TO[_realm]}, with “weave”")
        )
for _realm in REALMS:
    rules.add(TERMS, Term("skill", f"Communicate with {_realm}", f"Another name for Sense {_realm}"))
rules.add(TERMS, Term("skill", FINESSE, "Aims a spell: “weave … aimed=LEVEL”", supernatural=False))
for _ease in range(LEGENDARY, HIGHEST + 1):
    rules.add(
        TERMS,
        Term("gift", legendary_gift(_ease), "Allows spells of that ease, with ten skills at the level below"),
    )


def skill_on_sheet(who: Character, action: str, realm: str) -> str:
    """Sense and Communicate with are one action, under whichever name the sheet has."""
    names = [
        f"{each} {realm}" for each in (action, *["Communicate with", "Communicate"] * (action == "Sense"))
    ]
    return next((name for name in names if who.trait(name)), names[0])


def check_legendary(play: Play, who: Character, ease: int) -> None:
    if ease < LEGENDARY:
        return
    gift, spell = legendary_gift(ease), f"A {level_name(play, ease)} spell"
    if not (who.has(gift) or who.has(gift.replace("+", " +"))):
        play.forbid(f"{spell} needs the gift {gift}, which {who} lacks.")
    skills = (who.trait(skill_on_sheet(who, action, realm)) for action in ACTIONS for realm in REALMS)
    mastered = sum(skill is not None and skill.level >= ease - 1 for skill in skills)
    if mastered < SKILLS_FOR_LEGEND:
        needed = f"ten of the twenty skills at {level_name(play, ease - 1)} or better"
        play.forbid(f"{spell} needs {needed}; {who} has {mastered}.")


def pool_of(who: Character) -> int:
    return TALENT.of(who) * MANA_PER_TALENT


def mana_of(who: Character, audience: Audience = "gm") -> int:
    return max(pool_of(who) - MANA.spent(who, audience), 0) + SPARE_MANA.of(who)


def set_mana(play: Play, who: Character, mana: int) -> None:
    who = character(play, who.id)
    SPARE_MANA.set(play, who, max(mana - pool_of(who), 0))
    MANA.set(play, who, pool_of(who) - max(mana, 0))


rules.add(
    SHEET_ITEMS,
    stat_item(
        "talent",
        TALENT,
        Number(lowest=0, highest=99),
        "Levels of Magical Talent, each 3 mana",
        "magical talent",
    ),
)
rules.add(
    SHEET_ITEMS,
    SheetItem(
        "mana",
        AMOUNT,
        "The mana left",
        held=lambda game, who: [mana_of(who)] * (mana_of(who) != pool_of(who)),
        put=set_mana,
        clear=lambda play, who, _: set_mana(play, who, pool_of(who)),
        late=True,
    ),
)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if (pool_of(who) or mana_of(who)) and (audience == "gm" or who.kind == "pc"):
        yield Span(f"mana {mana_of(who, audience)}/{pool_of(who)}", "magic")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    shown = f"{mana_of(who)} of {pool_of(who)} (talent {TALENT.of(who)})" * bool(pool_of(who) or mana_of(who))
    yield Detail("Mana", shown, {"mana": mana_of(who), "talent": TALENT.of(who)})
