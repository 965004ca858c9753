"""Who is on whose side. Being a player character is a separate fact."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from fudge_rules.core.characters import Character, Roster, Stat, character
from fudge_rules.core.conditions import PRISONER, TURNED, fallen
from fudge_rules.core.projection import OBVIOUS
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.rulebook import Hook

rules = Rules("table")

Side = Literal["party", "foes", "neutral"]

OTHER_SIDE: dict[Side, Side] = {"party": "foes", "foes": "party", "neutral": "neutral"}
STANDING_GROUPS = ("party", "allies", "foes", "fallen")

# Each may name the one whose side a character takes, as a spirit takes its summoner's.
LEADERS: Hook[Callable[[Game, Character], Character | None]] = Hook()
# Each may say that a spirit is among those present, and so is in `allies` or `foes`.
SPIRITS_PRESENT: Hook[Callable[[Game, Character], bool]] = Hook()

NEUTRAL = Stat("neutral", 0)
# 1 for an NPC or a spirit who is for the party, and for a player character who is against it.
_CROSSED = Stat("crossed-sides", 0)
# The leader that they had when the GM last set their side, and whom they therefore do not follow.
_OVERRULED_LEADER = Stat("overruled-leader", 0)

for _stat in (NEUTRAL, _CROSSED, _OVERRULED_LEADER):
    rules.add(OBVIOUS, _stat.key)


def usual_side(who: Character) -> Side:
    return "party" if who.kind == "pc" else "foes"


def side_on_sheet(who: Character) -> Side:
    if NEUTRAL.of(who):
        return "neutral"
    return OTHER_SIDE[usual_side(who)] if _CROSSED.of(who) else usual_side(who)


def leader_of(game: Game, who: Character) -> Character | None:
    for find in game.added(LEADERS):
        if leader := find(game, who):
            return leader
    return None


def _loyalty(game: Game, who: Character, followers: tuple[int, ...] = ()) -> Side:
    """Their side, unless charmed. `followers` stops a circle, as when a spirit rides its own master."""
    if PRISONER.on(game, who):
        return "neutral"
    leader = leader_of(game, who)
    if leader is None or leader.id in (_OVERRULED_LEADER.of(who), *followers):
        return side_on_sheet(who)
    return side_of(game, leader, (*followers, who.id))


def side_of(game: Game, who: Character, followers: tuple[int, ...] = ()) -> Side:
    """The side that they fight on now."""
    side = _loyalty(game, who, followers)
    return OTHER_SIDE[side] if TURNED.on(game, who) else side


def set_side(play: Play, who: Character, side: Side) -> None:
    """It overrules the leader that they have now, and frees a prisoner who is given a side to fight on."""
    who = character(play, who.id)
    leader = leader_of(play, who)
    NEUTRAL.set(play, who, int(side == "neutral"), outright=True)
    _CROSSED.set(play, who, int(side == OTHER_SIDE[usual_side(who)]), outright=True)
    _OVERRULED_LEADER.set(play, who, leader.id if leader else 0, outright=True)
    if side != "neutral":
        PRISONER.end(play, who, quietly=False)


def on_side(who: Character, side: Side) -> Character:
    """The same sheet, with this side on it."""
    stats = {key: value for key, value in who.stats if key not in (NEUTRAL.key, _CROSSED.key)}
    return replace(who, stats=(*stats.items(), (_CROSSED.key, int(side != usual_side(who)))))


def has_side_set(who: Character) -> bool:
    return side_on_sheet(who) != usual_side(who) or bool(_OVERRULED_LEADER.of(who))


def unset_side(play: Play, who: Character) -> None:
    for stat in (NEUTRAL, _CROSSED, _OVERRULED_LEADER):
        stat.set(play, who, 0, outright=True)


def opposed(game: Game, one: Character, other: Character) -> bool:
    return {side_of(game, one), side_of(game, other)} == {"party", "foes"}


def group_of(game: Game, who: Character) -> str:
    """`party`, `allies`, `foes` or nothing. One who is charmed or ridden stays in theirs."""
    if who.kind == "pc":
        return {"party": "party", "foes": "foes", "neutral": ""}[side_on_sheet(who)]
    if who.kind == "spirit" and not any(is_here(game, who) for is_here in game.added(SPIRITS_PRESENT)):
        return ""
    return {"party": "allies", "foes": "foes", "neutral": ""}[_loyalty(game, who)]


def known_group_of(game: Game, who: Character) -> str:
    """A secret traitor stays in the party, or a line for the party would single them out."""
    return group_of(game, who.as_known if who.known_sheet and not who.hidden else who)


def standing_groups(
    game: Game, sort: Callable[[Game, Character], str] = known_group_of
) -> dict[str, list[Character]]:
    """The groups that every table has."""
    groups: dict[str, list[Character]] = {name: [] for name in STANDING_GROUPS}
    for who in game[Roster].characters:
        if not who.away and (group := sort(game, who)):
            groups[group].append(who)
    groups["fallen"] = [who for who in groups["foes"] if who.kind != "pc" and fallen(game, who)]
    return groups
