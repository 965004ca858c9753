"""The wound track: its boxes, overflow and penalties."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import IntEnum

from fudge_rules.core.characters import Character, CharacterRemoved, Stat
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier
from fudge_rules.core.view import DETAILS, TAGS, TOPICS, Detail, Span, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Kind, Named, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import Phrase

rules = Rules("fight")

# Modifiers of this group do not add: the worse counts.
INJURY = "injury"
MAX_BOXES = 9
# Set on a character whose blows only seem real.
ILLUSORY = Stat("illusory", 0)


class Severity(IntEnum):
    SCRATCH = 1
    HURT = 2
    VERY_HURT = 3
    INCAPACITATED = 4
    NEAR_DEATH = 5

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()

    @property
    def fact(self) -> str:
        return self.name.lower()

    @property
    def penalty(self) -> int:
        return -min(self - 1, 2)

    @classmethod
    def of_damage(cls, points: int) -> "Severity | None":
        return cls(min((points + 1) // 2, cls.NEAR_DEATH)) if points > 0 else None


SEVERITY = Named(
    "WOUND", "a wound such as Scratch or Very Hurt", lambda _: [Choice(each.label, each) for each in Severity]
)


class BoxCounts(Kind[tuple[int, ...]]):
    label = "N,N,N,N,N"
    noun = "five numbers"
    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[int, ...]]:
        counts = [part.text for part in phrase.split()]
        if len(counts) != len(Severity) or not set(counts) <= set(map(str, range(1, MAX_BOXES + 1))):
            raise Malformed(
                f"Give five numbers from 1 to {MAX_BOXES}, for Scratch up to Near Death, such as 3,1,1,1,1.",
                span=phrase.span,
            )
        return Reading(tuple(map(int, counts)))

    def write(self, value: tuple[int, ...], scope: Scope) -> str:
        return ",".join(map(str, value))


BOXES = rules.house_rule("wound-boxes", BoxCounts(), (3, 1, 1, 1, 1), "Boxes from Scratch up to Near Death")


@record
class Wound:
    dealt: Severity
    # Higher than it was dealt, if those boxes were full.
    box: Severity
    # The character who dealt it, if any.
    source: int = 0
    secret: bool = False
    # Otherwise it is lethal.
    bashing: bool = False


@record
class Track:
    id: int
    wounds: tuple[Wound, ...]


@rules.slice("wounds")
@record
class Tracks:
    tracks: tuple[Track, ...] = ()

    def of(self, who: int) -> tuple[Wound, ...]:
        track = find_record(self.tracks, who)
        return track.wounds if track else ()

    def setting(self, who: int, wounds: tuple[Wound, ...]) -> "Tracks":
        return Tracks(
            with_record(self.tracks, Track(who, wounds)) if wounds else without_record(self.tracks, who)
        )


@rules.event("wound-taken")
@record
class WoundTaken(Event):
    who: int
    wound: Wound
    # False for an illusion’s blow, and for harm that is no blow at all.
    ordinary: bool = True

    def evolve(self, state: State) -> State:
        return state.put(state[Tracks].setting(self.who, (*state[Tracks].of(self.who), self.wound)))


@rules.event("wounds-set")
@record
class WoundsSet(Event):
    who: int
    wounds: tuple[Wound, ...] = ()

    def evolve(self, state: State) -> State:
        return state.put(state[Tracks].setting(self.who, self.wounds))


@rules.on(CharacterRemoved)
def _forget(play: Play, event: CharacterRemoved) -> None:
    if play[Tracks].of(event.who):
        play.emit(WoundsSet(event.who))


def wounds_of(game: Game, who: Character, audience: Audience = "gm") -> list[Wound]:
    return [wound for wound in game[Tracks].of(who.id) if audience == "gm" or not wound.secret]


def marked(wounds: Iterable[Wound], box: Severity) -> int:
    return sum(wound.box == box for wound in wounds)


def worst_box(game: Game, who: Character, audience: Audience = "gm") -> Severity | None:
    return max((wound.box for wound in wounds_of(game, who, audience)), default=None)


def open_box(game: Game, wounds: list[Wound], dealt: Severity) -> Severity:
    boxes = zip(Severity, game.rule(BOXES), strict=True)
    return next(
        (box for box, count in boxes if box >= dealt and marked(wounds, box) < count), Severity.NEAR_DEATH
    )


def refill(play: Play, who: Character, wounds: Iterable[Wound]) -> None:
    """Fill the track again, each wound from the level that it was dealt at."""
    track: list[Wound] = []
    for wound in wounds:
        track.append(replace(wound, box=open_box(play, track, wound.dealt)))
    play.emit(WoundsSet(who.id, tuple(track)))


def drawn_track(game: Game, who: Character, audience: Audience = "gm") -> str:
    wounds = wounds_of(game, who, audience)
    counts = ((marked(wounds, box), count) for box, count in zip(Severity, game.rule(BOXES), strict=True))
    return " ".join(("■" * min(full, MAX_BOXES)).ljust(count, "□") for full, count in counts)


INCAPACITATED = rules.add(
    CONDITIONS,
    Condition(
        "incapacitated",
        "An Incapacitated or Near Death box is marked; “wound”, “heal” and “set” change that",
        helpless=True,
        holds=lambda game, who, audience: (worst_box(game, who, audience) or 0) >= Severity.INCAPACITATED,
    ),
)


@rules.hook(MODIFIERS)
def _penalty(game: Game, check: Check) -> Iterator[Modifier]:
    if wounds := wounds_of(game, check.who, check.audience):
        worst = max(wounds, key=lambda wound: wound.box)
        yield Modifier(worst.box.label, worst.box.penalty, worst.secret, group=INJURY)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    worst = worst_box(game, who, audience)
    if worst and worst > Severity.SCRATCH:
        yield Span(worst.label, "bad")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    wounds, worst = wounds_of(game, who), worst_box(game, who)
    facts = {"wounds": {box.fact: marked(wounds, box) for box in Severity}}
    yield Detail("Wounds", drawn_track(game, who) + (f"  {worst.label}" if worst else ""), facts)


def _table(game: Game) -> Iterator[str]:
    damage = ("1–2", "3–4", "5–6", "7–8", "9+")
    effects = ("none", "−1", "−2", "cannot act", "unconscious; dies in an hour unaided")
    yield f"{'Wound':<15}{'Damage':<8}{'Boxes':<7}Effect"
    for box, points, count, effect in zip(Severity, damage, game.rule(BOXES), effects, strict=True):
        yield f"{box.label:<15}{points:<8}{count:<7}{effect}"
    yield "A wound whose boxes are full takes the next open box up. Only the worst box counts."


rules.add(TOPICS, Topic("wound track", "Damage, boxes and penalties", _table))
