"""The skill, the two curses and the forms that the rules name."""

from fudge_rules.core.characters import Character
from fudge_rules.core.traits import TERMS, Aptitude, Term, aptitude
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules

rules = Rules("table")

SKILL = "Shape-shifting"
WEREWOLF, KITSUNE = "Werewolf", "Kitsune"
HUMAN, FOX, WOLF, MAN_BEAST = "human", "fox", "wolf", "man-beast"
WEREWOLF_FORMS = (WOLF, MAN_BEAST)

_SPELLINGS = (SKILL, "Shapeshifting", "Shape shifting")
_SKILL_TERM = rules.add(
    TERMS, Term("skill", SKILL, "Induces, resists and makes a change of shape, with “shift”")
)
for _curse, _help in (
    (WEREWOLF, "Shifts at will, and is forced to by the full moon or a first wound"),
    (KITSUNE, "A fox that takes human form, and slowly loses hold of it"),
):
    rules.add(TERMS, Term("gift", _curse, _help))
    rules.add(TERMS, Term("fault", _curse, _help))


def in_use(game: Game) -> bool:
    """Whether the table has this system switched on."""
    return _SKILL_TERM in game.offered(TERMS)


def skill_of(game: Game, who: Character) -> Aptitude:
    """However the sheet spells it. One who has none rolls at Poor."""
    return aptitude(game, who, next((name for name in _SPELLINGS if who.trait(name)), SKILL))


def may_shift(game: Game, who: Character) -> bool:
    return not skill_of(game, who).untrained or who.has(WEREWOLF) or who.has(KITSUNE)


def own_form(who: Character) -> str:
    return FOX if who.has(KITSUNE) else HUMAN
