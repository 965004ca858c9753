"""What a wizard brings: the twenty skills, and legendary gifts."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.levels import LEGENDARY, level_name
from fudge_rules.core.traits import TERMS, Term
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.systems.four_by_five.designs import ACTIONS, REALMS
from fudge_rules.systems.four_by_five.factors import HIGHEST

rules = Rules("four-by-five")

FINESSE = "Finesse"
SKILLS_FOR_LEGEND = 10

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
    return f"Legendary+{ease - LEGENDARY} Magic" if ease > LEGENDARY else "Legendary Magic"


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
    actions = (action, "Communicate with", "Communicate") if action == "Sense" else (action,)
    names = [f"{each} {realm}" for each in actions]
    return next((name for name in names if who.trait(name)), names[0])


def legendary_lacks(game: Game, who: Character, ease: int) -> Iterator[str]:
    """A sentence for each thing that keeps the wizard from a spell of this ease."""
    if ease < LEGENDARY:
        return
    gift, spell = legendary_gift(ease), f"A {level_name(game, ease)} spell"
    if not (who.has(gift) or who.has(gift.replace("+", " +"))):
        yield f"{spell} needs the gift {gift}, which {who} lacks."
    skills = (who.trait(skill_on_sheet(who, action, realm)) for action in ACTIONS for realm in REALMS)
    mastered = [skill for skill in skills if skill and skill.level >= ease - 1]
    if len(mastered) < SKILLS_FOR_LEGEND:
        needed = f"ten of the twenty skills at {level_name(game, ease - 1)} or better"
        yield f"{spell} needs {needed}; {who} has {len(mastered)}."
