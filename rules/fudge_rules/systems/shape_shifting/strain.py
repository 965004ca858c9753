"""Strain: the harm of a change that goes badly. It has a track of its own."""

from collections.abc import Iterator

from fudge_rules.core.characters import SCALE, Character, character
from fudge_rules.core.checks import explain, roll, standing_level
from fudge_rules.core.combat.wounding import ask_about_death, inflict
from fudge_rules.core.combat.wounds import INJURY, Severity, Wound, as_borne, open_box, worst_box, wounds_of
from fudge_rules.core.conditions import UNCONSCIOUS
from fudge_rules.core.durations import MINUTE, SECONDS
from fudge_rules.core.effects import caused_on_anyone, end_effect
from fudge_rules.core.gauges import Gauge
from fudge_rules.core.levels import FAIR
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.timers import SETTLE
from fudge_rules.core.traits import Aptitude, Role, aptitude
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import AMOUNT
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.wording import Audience

rules = Rules("shifting")

BASE_BOXES = 5
FEWEST_BOXES = 3
# Strain tells on every roll once no more boxes than this are left.
WEAKENING_BOXES = 2
PASSED_OUT = "strain"

STRAIN_REST = rules.house_rule("strain-rest", SECONDS, 15 * MINUTE, "The rest that clears a box of strain")


def _recovered(game: Game, who: Character) -> str:
    return f"{who} recovers to strain {STRAIN.spent(who)}" if STRAIN.spent(who) else f"{who}’s strain is gone"


STRAIN = Gauge(
    rules,
    "strain",
    counts="rest",
    period=lambda game: game.rule(STRAIN_REST),
    recovered=_recovered,
    obvious=True,
)


def boxes(game: Game, who: Character) -> int:
    return max(BASE_BOXES + aptitude(game, who, Role.HEALTH).level + SCALE.of(who), FEWEST_BOXES)


def _stay_conscious(play: Play, who: Character) -> None:
    with play.consequence():
        rolled = roll(play, who, Role.HEALTH, "staying conscious", against=FAIR)
    if rolled.success:
        play.say(f"{who} stays conscious", "good")
    else:
        play.say(f"{who} passes out", "bad")
    explain(play, rolled)
    if not rolled.success:
        UNCONSCIOUS.begin(play, who, cause=PASSED_OUT)


def take_strain(play: Play, who: Character, points: int) -> bool:
    """Says whether the body could bear it all. A point past Near Death is a question for the GM."""
    who = character(play, who.id)
    had, track = STRAIN.spent(who), boxes(play, who)
    marked = max(min(points, track - had), 0)
    STRAIN.change(play, who, marked)
    takes = f"{who} takes {points} strain"
    play.say(f"{takes} ({had + marked} of {track} boxes)", "bad", players=takes)
    play.stakes.append("strain")
    if had < track <= had + marked and not UNCONSCIOUS.on(play, who):
        _stay_conscious(play, who)
    for _ in range(points - marked):
        if worst_box(play, who) is Severity.NEAR_DEATH:
            ask_about_death(play, who, "is strained past bearing")
            return False
        inflict(play, who, Severity.HURT, cause="strain", ordinary=False, bashing=True)
    return True


def bearable(game: Game, who: Character) -> int:
    """The points of strain that the track and the wound boxes can still take."""
    wounds, overflow = wounds_of(game, who), 0
    while all(wound.box != as_borne(who, Severity.NEAR_DEATH) for wound in wounds):
        wounds.append(Wound(Severity.HURT, open_box(game, who, wounds, Severity.HURT)))
        overflow += 1
    return max(boxes(game, who) - STRAIN.spent(who), 0) + overflow


def levels_under_strain(game: Game, who: Character, skill: Aptitude) -> list[int]:
    """A roll's level now, and after each further point up to a full track, past which it falls no more."""
    more = range(STRAIN.spent(who) + 1, boxes(game, who) + 1)
    states = [game.state, *(STRAIN.with_spent(game.state, who, marked) for marked in more)]
    games = (Game(game.book, state) for state in states)
    return [standing_level(each, character(each, who.id), skill) for each in games]


@rules.hook(SETTLE)
def _come_round(play: Play) -> None:
    for effect in caused_on_anyone(play, PASSED_OUT):
        who = character(play, effect.bearer)
        if STRAIN.spent(who) < boxes(play, who):
            end_effect(play, effect)


@rules.hook(MODIFIERS)
def _penalty(game: Game, check: Check) -> Iterator[Modifier]:
    if marked := STRAIN.spent(check.who):
        left = boxes(game, check.who) - marked
        secret = marked != STRAIN.spent(check.who.as_known)
        if left <= WEAKENING_BOXES:
            yield Modifier("strain", -1 if left > 0 else -2, secret=secret, group=INJURY)


def _set_strain(play: Play, who: Character, marked: int) -> None:
    track = boxes(play, who)
    if marked > track:
        play.say(f"{who}’s strain track is full at {track}", "muted", players="")
    STRAIN.set(play, who, min(marked, track), outright=True)


rules.add(
    SHEET_ITEMS,
    SheetItem(
        "strain",
        AMOUNT,
        "Boxes of strain marked",
        held=lambda game, who: filter(None, [STRAIN.spent(who)]),
        put=_set_strain,
        clear=lambda play, who, _: STRAIN.set(play, who, 0, outright=True),
        late=True,
    ),
)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if marked := STRAIN.spent(who):
        # The players do not know the size of a foe's track.
        track = f"/{boxes(game, who)}" if audience == "gm" or who.kind == "pc" else ""
        yield Span(f"strain {marked}{track}", "bad")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    marked = STRAIN.spent(who)
    yield Detail("Strain", f"{marked} of {boxes(game, who)} boxes" if marked else "", {"strain": marked})
