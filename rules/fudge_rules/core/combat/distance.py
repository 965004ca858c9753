"""How far off each fighter is, cover, and what they do to blows and shots."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Roster, Stat, character
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.levels import FAIR, GOOD, LEVEL, POOR
from fudge_rules.core.projection import OBVIOUS
from fudge_rules.core.sheets.secrecy import say_of
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, stat_item
from fudge_rules.core.turn_order import Fight, FighterLeft, mark_acted
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Named
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable

rules = Rules("fight")

DISTANCES = ("close", "near", "far")
# Its place in `DISTANCES`.
DISTANCE = Stat("distance", 0)
COVER = rules.add(CONDITIONS, Condition("cover", "A shot at them needs one level more", told_as="in cover"))
_LEAST_SHOT = [
    rules.house_rule(f"shot-{name}", LEVEL, level, f"The least result that hits at the distance “{name}”")
    for name, level in zip(DISTANCES, (POOR, FAIR, GOOD), strict=True)
]
_NAMED = Named(
    "|".join(DISTANCES), "close, near or far", lambda _: (Choice(name, n) for n, name in enumerate(DISTANCES))
)

rules.add(OBVIOUS, DISTANCE.key)
rules.add(SHEET_ITEMS, stat_item("distance", DISTANCE, _NAMED, "How far off they are, until the fight ends"))


def distance_of(who: Character) -> str:
    return DISTANCES[DISTANCE.of(who)]


def least_to_hit(game: Game, shooter: Character, target: Character) -> int:
    return game.rule(_LEAST_SHOT[max(DISTANCE.of(shooter), DISTANCE.of(target))]) + COVER.on(game, target)


def too_far_for_blows(*fighters: Character) -> str:
    """Why, as a sentence. Empty if all are close."""
    off = next(filter(DISTANCE.of, fighters), None)
    if off is None:
        return ""
    fix = f"“set {typable(off.name)}: distance close” brings them in"
    return f"{off} is {distance_of(off)}, and blows pass only between those who are close; {fix}."


def come_closer(play: Play, who: int) -> None:
    """It takes their action."""
    fighter = character(play, who)
    play.say(f"{fighter} comes closer, and is now {DISTANCES[DISTANCE.of(fighter) - 1]}")
    DISTANCE.set(play, fighter, DISTANCE.of(fighter) - 1)
    mark_acted(play, fighter)


def advance_on(play: Play, side: str, enemies: tuple[int, ...]) -> None:
    """The enemies are all equally far off."""
    nearest = [character(play, who) for who in enemies]
    now = DISTANCE.of(nearest[0]) - 1
    if not all(who.hidden for who in nearest):
        play.say("The party advances" if side == "party" else "The foes advance")
    say_of(play, nearest, f"is now {DISTANCES[now]}", f"are now {DISTANCES[now]}")
    for who in nearest:
        DISTANCE.set(play, who, now)


def forget_distances(play: Play) -> None:
    for fighter in play[Fight].order:
        DISTANCE.set(play, character(play, fighter.id), 0)


@rules.on(FighterLeft)
def _forget_on_leaving(play: Play, event: FighterLeft) -> None:
    if who := play[Roster].by_id.get(event.who):
        DISTANCE.set(play, who, 0)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if DISTANCE.of(who):
        yield Span(distance_of(who), "warn")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    yield Detail("Distance", distance_of(who) if DISTANCE.of(who) else "", {"distance": distance_of(who)})
