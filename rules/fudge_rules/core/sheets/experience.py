"""Fudge Points, experience, and raising traits."""

from collections.abc import Iterator

from fudge_rules.core.characters import (
    Character,
    Feature,
    FeatureSet,
    Stat,
    TraitSet,
    character,
)
from fudge_rules.core.levels import LEGENDARY, MAX_LEVEL, POOR, TERRIBLE, level_name
from fudge_rules.core.naming import NAME, WHO, Who
from fudge_rules.core.sheets.features import feature_name
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, items_held, stat_item
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import TERMS, TRAIT_MARKS, aptitude, is_attribute, is_supernatural
from fudge_rules.core.view import DETAILS, TOPICS, Detail, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, option
from fudge_rules.engine.kinds import AMOUNT, COUNT, TEXT, Name, Number, Reading, Scope, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold, listed, plural
from fudge_rules.engine.wording import LineKind, Tone
from fudge_rules.engine.words import Phrase, typable

rules = Rules("experience")

FUDGE_POINTS = Stat("fudge-points", 0)
EP = Stat("ep", 0)
ATTRIBUTE_COST = 3
# To reach each level from Terrible up to Legendary+1.
_SKILL_COSTS = (1, 1, 1, 1, 2, 4, 8, 16, 30)
_FURTHER_COST = 50
_MANY = Number(lowest=0, highest=99_999)

GIFT_EP = rules.house_rule("gift-ep", AMOUNT, 6, "The experience that buys a gift")
POWER_EP = rules.house_rule("power-ep", AMOUNT, 12, "The experience that buys a supernormal power")
POINTS_PER_EP = rules.house_rule("points-per-ep", COUNT, 3, "The Fudge Points that buy 1 EP")

rules.add(
    SHEET_ITEMS, stat_item("fudge points", FUDGE_POINTS, _MANY, "Fudge Points in hand", "fudge point", "fp")
)
rules.add(SHEET_ITEMS, stat_item("ep", EP, _MANY, "Experience points in hand", "xp"))


def _spend(
    play: Play,
    who: Character,
    stat: Stat[int],
    amount: int,
    text: str,
    tone: Tone,
    *,
    of_a_foe: str = "",
    kind: LineKind = "headline",
) -> int:
    """Say it with what is left, and give that. The players' figure leaves out whatever was secret."""
    left = max(stat.of(character(play, who.id)) - amount, 0)
    stat.set(play, who, left)
    known = f"{text} ({stat.of(character(play, who.id).as_known)} left)"
    play.say(f"{text} ({left} left)", tone, players=known if who.kind == "pc" else of_a_foe, kind=kind)
    return left


@rules.verb(
    "fudge", Arg("who", NAME), "for", "=", Arg("purpose", TEXT), examples=["fudge Kara for=a rope is handy"]
)
def spend_fudge_point(play: Play, who: Character, purpose: str) -> None:
    """Spend a Fudge Point on anything other than a roll."""
    if not FUDGE_POINTS.of(who):
        play.forbid(f"{who} has no Fudge Points; give some with “award {who} points=1”.")
    spends = f"{who} spends a Fudge Point"
    left = _spend(play, who, FUDGE_POINTS, 1, f"{spends}: {purpose}", "warn", of_a_foe=spends)
    play.report(fudge_points=left)


@rules.verb("fudge", Arg("who", NAME), "ep", Maybe(Arg("ep", COUNT)), examples=["fudge Kara ep 2"])
def trade_for_experience(play: Play, who: Character, ep: int = 1) -> None:
    """Trade Fudge Points for 1 EP, or for as many as you say."""
    points, held = ep * play.rule(POINTS_PER_EP), FUDGE_POINTS.of(who)
    price = plural(points, "Fudge Point")
    if held < points:
        play.forbid(f"{ep} EP costs {price}, and {who} has {held}.")
    trades = f"{who} trades {price} for {ep} EP"
    left = _spend(play, who, FUDGE_POINTS, points, trades, "good", kind="experience")
    gained = min(EP.of(who) + ep, _MANY.highest)
    EP.set(play, who, gained)
    play.report(fudge_points=left, ep=gained)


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
    play.say(names_with_verb(who, *verbs), "good", players=players, kind="experience")
    for each in who:
        EP.set(play, each, min(EP.of(each) + ep, _MANY.highest))
        FUDGE_POINTS.set(play, each, min(FUDGE_POINTS.of(each) + points, _MANY.highest))


@rules.verb(
    "take",
    Arg("who", WHO),
    Arg("amount", COUNT),
    Arg("what", one_of("ep|fudge points", "ep", "fudge points")),
    examples=["take Kara 1 fudge points"],
)
def take_back(play: Play, who: Who, amount: int, what: str) -> None:
    """Take experience or Fudge Points off each sheet, with nothing in return."""
    stat, loss = (EP, f"{amount} EP") if what == "ep" else (FUDGE_POINTS, plural(amount, "Fudge Point"))
    for each in who:
        if stat.of(each) < amount:
            play.forbid(f"{each} cannot give up {loss}, having {stat.of(each)}.")
        _spend(play, each, stat, amount, f"{each} gives up {loss}", "warn")


def skill_cost(level: int) -> int:
    step = max(level - TERRIBLE, 0)
    return _SKILL_COSTS[step] if step < len(_SKILL_COSTS) else _FURTHER_COST


def _pay(play: Play, who: Character, cost: int, *, doing: str, does: str) -> None:
    if EP.of(who) < cost:
        play.forbid(f"{doing} costs {cost} EP, and {who} has {EP.of(who)}.")
    left = _spend(play, who, EP, cost, f"{who} {does} for {cost} EP", "good", kind="experience")
    play.report(cost=cost, ep=left)


def _check_is_a_trait(play: Play, who: Character, name: str) -> None:
    """A new skill is not to be bought under the name of something else that a sheet holds."""
    sorts = {term.sort for term in play.offered(TERMS) if fold(term.name) == fold(name)}
    if "skill" not in sorts and (sort := min(sorts - {"fault"}, default="")):
        play.forbid(
            f"{name} is a {sort}, not a skill; buy it with “raise {typable(who.name)} {sort} {name}”."
        )
    for mark in (mark for mark in (*TRAIT_MARKS, "skill") if fold(name).startswith(f"{mark} ")):
        them, bare = typable(who.name), name[len(mark) :].strip()
        marking = f"“set {them}: {mark} {bare}” marks it, and " * (mark in TRAIT_MARKS)
        play.forbid(f"“{mark}” is no part of a trait’s name; {marking}“raise {them} {bare}” buys a level.")
    items = {"scale", "gift", "power", *(held.item.keyword for held in items_held(play, who))}
    if fold(name) in items or fold(name).split()[0] == "fault" or who.has(name):
        play.forbid(f"“{name}” is no skill, and has no price in EP; “set” changes it.")


@rules.verb("raise", Arg("who", NAME), Arg("name", TraitOf("who")), examples=["raise Kara Sword"])
def raise_trait(play: Play, who: Character, name: str) -> None:
    """Raise a trait one level, paying in experience. A supernatural skill is first learned at Poor."""
    trait = aptitude(play, who, name)
    # The new level and its price would tell of a secret change to the old one.
    play.secret |= who.trait(trait.name) != who.as_known.trait(trait.name)
    if trait.untrained and not is_supernatural(play, name):
        _check_is_a_trait(play, who, name)
    level = POOR if trait.untrained and is_supernatural(play, name) else trait.level + 1
    if level > MAX_LEVEL:
        raise NotAllowed(f"{trait.name} can go no higher.")
    cost = skill_cost(level) * (ATTRIBUTE_COST if is_attribute(play, who, trait.name) else 1)
    to = f"{trait.name} to {level_name(play, level)}"
    _pay(play, who, cost, doing=f"Raising {to}", does=f"raises {to}")
    play.emit(TraitSet(who.id, trait.name, level))
    play.report(level=level)


def _buy(play: Play, who: Character, feature: Feature, cost: int) -> None:
    if who.has(feature.name):
        raise NotAllowed(f"{who} has {feature.name} already. Name another {feature.sort}.")
    what = f"the {feature.sort} {feature.name}"
    _pay(play, who, cost, doing=f"Buying {what}", does=f"gains {what}")
    play.emit(FeatureSet(who.id, feature))


@record
class _NameBeforeFlags(Name):
    """Outside a trait list, `secret` or `force` at the end of the line is the flag."""

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        last = phrase[-1:].typed
        if last in ("secret", "secretly", "force"):
            return None
        in_secret = last == "in" and len(phrase) > 1 and phrase.after.strip().startswith("secret")
        return Name.read(self, phrase[:-1] if in_secret else phrase, scope)


def _name_of(sort: str) -> Name:
    return _NameBeforeFlags(known=feature_name(sort).known, anything=True)


@rules.verb(
    "raise",
    Arg("who", NAME),
    "gift",
    Arg("name", _name_of("gift")),
    examples=["raise Kara gift Keen Nose"],
)
def buy_gift(play: Play, who: Character, name: str) -> None:
    """Buy a gift with experience."""
    _buy(play, who, Feature("gift", name), play.rule(GIFT_EP))


@rules.verb(
    "raise",
    Arg("who", NAME),
    "power",
    Arg("name", _name_of("power")),
    examples=["raise Kara power Flight"],
)
def buy_power(play: Play, who: Character, name: str) -> None:
    """Buy a supernormal power with experience."""
    _buy(play, who, Feature("power", name), play.rule(POWER_EP))


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    points, ep = FUDGE_POINTS.of(who), EP.of(who)
    yield Detail("Fudge Points", str(points or ""), {"fudge_points": points})
    yield Detail("Experience", f"{ep} EP" if ep else "", {"ep": ep})


def _costs(game: Game) -> Iterator[str]:
    yield f"{'To reach':<14}Skill  Attribute"
    for level in range(POOR, LEGENDARY + 3):
        yield f"{level_name(game, level):<14}{skill_cost(level):>5}  {skill_cost(level) * ATTRIBUTE_COST:>9}"
    yield f"A gift costs {game.rule(GIFT_EP)} EP, and a power {game.rule(POWER_EP)}."
    yield f"1 EP costs {plural(game.rule(POINTS_PER_EP), 'Fudge Point')}."


rules.add(TOPICS, Topic("experience", "What raising a trait costs", _costs))
