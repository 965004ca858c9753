"""The wound track: its boxes, overflow and penalties."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import TypeVar

from fudge_rules.core.characters import Character, CharacterRemoved, Roster, Stat
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.modifiers import MODIFIERS, Check, Modifier, effects_on, total
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.view import DETAILS, TAGS, TOPICS, Detail, Span, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Kind, Named, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.state import Event, State, with_record, without_record
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import Phrase

rules = Rules("fight")

T = TypeVar("T")

# Modifiers of this group do not add: the worse counts.
INJURY = "injury"
MAX_BOXES = 9
# Set on a character whose blows only seem real.
ILLUSORY = Stat("illusory", 0)
PAWN = Stat("pawn", 0)
_PAWN_BOXES = (0, 1, 0, 1, 0)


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
    def of_damage(cls, points: int, levels: tuple[int, ...]) -> "Severity | None":
        """`levels` is the least damage for each."""
        reached = bisect(levels, points)
        return cls(reached) if reached else None


SEVERITY = Named(
    "WOUND", "a wound such as Scratch or Very Hurt", lambda _: [Choice(each.label, each) for each in Severity]
)


@record
class PerSeverity(Kind[tuple[int, ...]]):
    """A number for each wound, from Scratch up to Near Death."""

    usual: tuple[int, ...]
    highest: int
    rising: bool = False
    label = "N,N,N,N,N"
    noun = "five numbers"
    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[int, ...]]:
        texts, allowed = [part.text for part in phrase.split()], map(str, range(1, self.highest + 1))
        numbers = list(map(int, texts)) if set(texts) <= set(allowed) else []
        if len(numbers) != len(Severity) or (self.rising and numbers != sorted(set(numbers))):
            raise Malformed(
                f"Give five {'rising ' * self.rising}numbers from 1 to {self.highest}, "
                f"for Scratch up to Near Death, such as {self.write(self.usual, scope)}.",
                span=phrase.span,
            )
        return Reading(tuple(numbers))

    def write(self, value: tuple[int, ...], scope: Scope) -> str:
        return ",".join(map(str, value))


_BOXES, _LEVELS = PerSeverity((3, 1, 1, 1, 1), MAX_BOXES), PerSeverity((1, 3, 5, 7, 9), 99, rising=True)
BOXES = rules.house_rule("wound-boxes", _BOXES, _BOXES.usual, "Boxes from Scratch up to Near Death")
DAMAGE_LEVELS = rules.house_rule(
    "damage-levels", _LEVELS, _LEVELS.usual, "The least damage for each wound, from Scratch up to Near Death"
)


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
        return self._by_id.get(who, ())

    @cached_property
    def _by_id(self) -> dict[int, tuple[Wound, ...]]:
        return {track.id: track.wounds for track in self.tracks}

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


def _read(game: Game, who: Character, view: Callable[[tuple[Wound, ...]], T]) -> T:
    """The narrower a rule's view of the wounds, the more often a forecast can reuse its result.

    Any view but `tuple` may go only by the boxes marked, and by which are secret or bashing.
    """
    game.note_read(who.id, view)
    return view(game[Tracks].of(who.id))


def wounds_of(game: Game, who: Character) -> list[Wound]:
    return list(_read(game, who, tuple))


def known_wounds(game: Game, who: Character) -> tuple[Wound, ...]:
    """The track as it would be without the secret wounds, which may have pushed others up a box."""
    wounds = game[Tracks].of(who.id)
    if not any(wound.secret for wound in wounds):
        return wounds
    known: list[Wound] = []
    for wound in (each for each in wounds if not each.secret):
        known.append(replace(wound, box=known_box(game, who, known, wound.dealt, wound.box)))
    return tuple(known)


def known_box(game: Game, who: Character, known: Iterable[Wound], dealt: Severity, box: Severity) -> Severity:
    """The box that the players take an open wound to have marked. They do see someone fall."""
    return box if box >= Severity.INCAPACITATED else min(box, open_box(game, who, list(known), dealt))


@projected(rules, Tracks)
def _known_tracks(tracks: Tracks, viewer: Viewer) -> Tracks:
    def known(who: int) -> Track:
        wounds = known_wounds(viewer.game, viewer.game[Roster].by_id[who])
        return Track(
            who, tuple(each if viewer.sees(each.source) else replace(each, source=0) for each in wounds)
        )

    seen = (known(track.id) for track in tracks.tracks if viewer.sees(track.id))
    return Tracks(tuple(track for track in seen if track.wounds))


def marked(wounds: Iterable[Wound], box: Severity) -> int:
    return sum(wound.box == box for wound in wounds)


def _worst(wounds: tuple[Wound, ...]) -> Severity | None:
    return max((wound.box for wound in wounds), default=None)


def _puts_out(wounds: tuple[Wound, ...]) -> bool:
    return any(wound.box >= Severity.INCAPACITATED for wound in wounds)


def hindering_wound(wounds: tuple[Wound, ...]) -> tuple[Severity, bool] | None:
    """The box that gives the penalty, and whether its wound is secret."""
    worst = max(wounds, key=lambda wound: wound.box, default=None)
    return (worst.box, worst.secret) if worst and worst.box.penalty else None


def worst_box(game: Game, who: Character) -> Severity | None:
    return _read(game, who, _worst)


def _has_one_lethal(wounds: tuple[Wound, ...]) -> bool:
    return sum(not wound.bashing for wound in wounds) == 1


def has_one_lethal_wound(game: Game, who: Character) -> bool:
    return _read(game, who, _has_one_lethal)


def _boxes(game: Game, who: Character) -> tuple[int, ...]:
    return _PAWN_BOXES if PAWN.of(who) else game.rule(BOXES)


def as_borne(who: Character, dealt: Severity) -> Severity | None:
    """A pawn shrugs off a Scratch, and is never worse than out."""
    if not PAWN.of(who):
        return dealt
    return None if dealt is Severity.SCRATCH else min(dealt, Severity.INCAPACITATED)


@cache
def _first_open(counts: tuple[int, ...], dealt: Severity) -> Callable[[Sequence[Wound]], Severity]:
    boxes = {box: count for box, count in zip(Severity, counts, strict=True) if count}
    return lambda wounds: next((b for b in boxes if b >= dealt and marked(wounds, b) < boxes[b]), max(boxes))


def open_box(game: Game, who: Character, wounds: Sequence[Wound], dealt: Severity) -> Severity:
    return _first_open(_boxes(game, who), dealt)(wounds)


def next_box(game: Game, who: Character, dealt: Severity) -> Severity:
    """The box that such a wound would take now."""
    return _read(game, who, _first_open(_boxes(game, who), dealt))


def refilled(game: Game, who: Character, wounds: Iterable[Wound]) -> tuple[Wound, ...]:
    """The track filled again, each wound from the level that it was dealt at."""
    track: list[Wound] = []
    for wound in wounds:
        if dealt := as_borne(who, wound.dealt):
            track.append(replace(wound, dealt=dealt, box=open_box(game, who, track, dealt)))
    return tuple(track)


def refill(play: Play, who: Character, wounds: Iterable[Wound]) -> None:
    play.emit(WoundsSet(who.id, refilled(play, who, wounds)))


def drawn_track(game: Game, who: Character) -> str:
    """A dot stands for each box that a pawn lacks."""
    return _drawn(tuple([wound.box for wound in wounds_of(game, who)]), _boxes(game, who), game.rule(BOXES))


@lru_cache(maxsize=256)
def _drawn(taken: tuple[Severity, ...], own: tuple[int, ...], usual: tuple[int, ...]) -> str:
    return " ".join(
        ("■" * min(taken.count(box), MAX_BOXES)).ljust(count, "□").ljust(width, "·")
        for box, count, width in zip(Severity, own, usual, strict=True)
    )


INCAPACITATED = rules.add(
    CONDITIONS,
    Condition(
        "incapacitated",
        "An Incapacitated or Near Death box is marked; “wound”, “heal” and “set” change that",
        helpless=True,
        holds=lambda game, who: _read(game, who, _puts_out),
    ),
)


@rules.hook(MODIFIERS)
def _penalty(game: Game, check: Check) -> Iterator[Modifier]:
    if worst := _read(game, check.who, hindering_wound):
        (box, secret), changes = worst, effects_on(game, check.who, "pain")
        name = box.label + "".join(f" ({each.name})" for each in changes)
        yield Modifier(name, min(box.penalty + total(changes), 0), secret, group=INJURY)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    worst = worst_box(game, who)
    if worst and worst > Severity.SCRATCH:
        yield Span(worst.label, "bad")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    wounds, worst = wounds_of(game, who), worst_box(game, who)
    facts = {"wounds": {box.fact: marked(wounds, box) for box in Severity}}
    yield Detail("Wounds", drawn_track(game, who) + (f"  {worst.label}" if worst else ""), facts)


def _table(game: Game) -> Iterator[str]:
    levels = game.rule(DAMAGE_LEVELS)
    spans = (f"{low}–{high - 1}" if high - low > 1 else str(low) for low, high in pairwise(levels))
    damage = (*spans, f"{levels[-1]}+")
    effects = ("none", "−1", "−2", "cannot act", "unconscious; dies in an hour unaided")
    yield f"{'Wound':<15}{'Damage':<8}{'Boxes':<7}Effect"
    for box, points, count, effect in zip(Severity, damage, game.rule(BOXES), effects, strict=True):
        yield f"{box.label:<15}{points:<8}{count:<7}{effect}"
    yield "A wound whose boxes are full takes the next open box up. Only the worst box counts."
    yield "A pawn shrugs off a Scratch, and is out at a second Hurt or anything worse."


rules.add(TOPICS, Topic("wound track", "Damage, boxes and penalties", _table))
