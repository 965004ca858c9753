"""Fudge Points, experience, and raising traits."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Stat, TraitSet, players_text
from fudge_rules.core.levels import LEGENDARY, MAX_LEVEL, POOR, TERRIBLE, level_name
from fudge_rules.core.naming import NAME, WHO, TraitOf, Who
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, stat_item
from fudge_rules.core.traits import aptitude, is_attribute, is_supernatural
from fudge_rules.core.view import DETAILS, TOPICS, Detail, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, option
from fudge_rules.engine.kinds import AMOUNT, TEXT, Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import listed, plural

rules = Rules("experience")

FUDGE_POINTS = Stat("fudge-points", 0)
EP = Stat("ep", 0)
ATTRIBUTE_COST = 3
# To reach each level from Terrible up to Legendary+1.
_SKILL_COSTS = (1, 1, 1, 1, 2, 4, 8, 16, 30)
_FURTHER_COST = 50
_MANY = Number(lowest=0, highest=99_999)

rules.add(
    SHEET_ITEMS, stat_item("fudge points", FUDGE_POINTS, _MANY, "Fudge Points in hand", "fudge point", "fp")
)
rules.add(SHEET_ITEMS, stat_item("ep", EP, _MANY, "Experience points in hand"))


@rules.verb(
    "fudge", Arg("who", NAME), "for", "=", Arg("purpose", TEXT), examples=["fudge Kara for=a rope is handy"]
)
def spend_fudge_point(play: Play, who: Character, purpose: str) -> None:
    """Spend a Fudge Point on anything other than a roll."""
    if not FUDGE_POINTS.of(who):
        play.forbid(f"{who} has no Fudge Points; give some with “award {who} points=1”.")
    left = max(FUDGE_POINTS.of(who) - 1, 0)
    FUDGE_POINTS.set(play, who, left)
    spends = f"{who} spends a Fudge Point"
    play.say(f"{spends}: {purpose} ({left} left)", "warn", players=players_text(who, spends))
    play.report(fudge_points=left)


@rules.verb(
    "award",
    Arg("who", WHO),
    options=[option("ep", AMOUNT, "Experience points each"), option("points", AMOUNT, "Fudge Points each")],
    examples=["award party ep=3 points=1"],
)
def award(play: Play, who: Who, ep: int = 0, points: int = 0) -> None:
    """Hand out experience (EP, or XP) and Fudge Points."""
    if not (ep or points):
        raise Malformed("Say what to award: ep=N, points=N, or both.")
    gains = listed(filter(None, (f"{ep} EP" if ep else "", plural(points, "Fudge Point") if points else "")))
    verbs = f"gains {gains}", f"each gain {gains}"
    party = [each for each in who if each.kind == "pc" and not each.hidden]
    players = None if len(party) == len(who) else names_with_verb(party, *verbs) if party else ""
    play.say(names_with_verb(who, *verbs), "good", players=players)
    for each in who:
        EP.set(play, each, min(EP.of(each) + ep, _MANY.highest))
        FUDGE_POINTS.set(play, each, min(FUDGE_POINTS.of(each) + points, _MANY.highest))


def skill_cost(level: int) -> int:
    step = max(level - TERRIBLE, 0)
    return _SKILL_COSTS[step] if step < len(_SKILL_COSTS) else _FURTHER_COST


@rules.verb("raise", Arg("who", NAME), Arg("name", TraitOf("who")), examples=["raise Kara Sword"])
def raise_trait(play: Play, who: Character, name: str) -> None:
    """Raise a trait one level, paying in experience. A supernatural skill is first learned at Poor."""
    trait = aptitude(play, who, name)
    level = POOR if trait.untrained and is_supernatural(play, name) else trait.level + 1
    if level > MAX_LEVEL:
        raise NotAllowed(f"{trait.name} can go no higher.")
    cost = skill_cost(level) * (ATTRIBUTE_COST if is_attribute(play, who, trait.name) else 1)
    to = f"{trait.name} to {level_name(play, level)}"
    if EP.of(who) < cost:
        play.forbid(f"Raising {to} costs {cost} EP, and {who} has {EP.of(who)}.")
    left = max(EP.of(who) - cost, 0)
    play.say(f"{who} raises {to} for {cost} EP ({left} left)", "good", players=players_text(who))
    play.emit(TraitSet(who.id, trait.name, level))
    EP.set(play, who, left)
    play.report(level=level, cost=cost, ep=left)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    points, ep = FUDGE_POINTS.of(who), EP.of(who)
    yield Detail("Fudge Points", str(points or ""), {"fudge_points": points})
    yield Detail("Experience", f"{ep} EP" if ep else "", {"ep": ep})


def _costs(game: Game) -> Iterator[str]:
    yield f"{'To reach':<14}Skill  Attribute"
    for level in range(POOR, LEGENDARY + 3):
        yield f"{level_name(game, level):<14}{skill_cost(level):>5}  {skill_cost(level) * ATTRIBUTE_COST:>9}"


rules.add(TOPICS, Topic("experience", "What raising a trait costs", _costs))
