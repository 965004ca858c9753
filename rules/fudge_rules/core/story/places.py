"""Places, and where everyone is."""

from collections.abc import Iterable

from fudge_rules.core.characters import LEFT_AT, Character, CharacterChanged, Roster
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.story.naming import PLACE, KnownOrNew
from fudge_rules.core.story.subjects import Subject, Subjects, add_subject, describe
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import REST_OF_LINE, Offer, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import Event, State
from fudge_rules.engine.words import Phrase

rules = Rules("story")

# In place of a place's id: between two places.
ROAD = -1
HERE = "here"


@rules.slice("whereabouts")
@record
class Whereabouts:
    # The id of the party's place, or ROAD. It is 0 until the party first travels.
    here: int = 0
    # Where the players believe that they are.
    known: int = 0
    # Where those are who were met before the party first travelled.
    first: int = 0


@rules.event("party-moved")
@record
class PartyMoved(Event):
    to: int
    secret: bool = False
    # Given by the first journey only.
    first: int = 0

    def evolve(self, state: State) -> State:
        was = state[Whereabouts]
        return state.put(Whereabouts(self.to, was.known if self.secret else self.to, was.first or self.first))


@projected(rules, Whereabouts)
def _known(whereabouts: Whereabouts, viewer: Viewer) -> Whereabouts:
    places = {ROAD, *viewer.known(Subjects).by_id}
    here, first = (place if place in places else 0 for place in (whereabouts.known, whereabouts.first))
    return Whereabouts(here, here, first)


def party_place(game: Game) -> Subject | None:
    return game[Subjects].by_id.get(game[Whereabouts].here)


def first_place(game: Game) -> Subject | None:
    """It is the first that was named openly."""
    places = (each for each in game[Subjects].all if each.kind == "place" and not each.secret)
    named = (each for each in places if each.id not in game[Subjects].revealed)
    return game[Subjects].by_id.get(game[Whereabouts].first) or next(named, None)


def place_of(game: Game, who: Character) -> Subject | None:
    """None for one who is on the road, or who is away and was not put anywhere."""
    if who.away:
        return game[Subjects].by_id.get(LEFT_AT.of(who))
    return first_place(game) if who.kind == "npc" and not game[Whereabouts].here else party_place(game)


def known_or_added(play: Play, place: Subject | str) -> Subject:
    return place if isinstance(place, Subject) else add_subject(play, "place", place)


@rules.verb(
    "place",
    Arg("name", KnownOrNew(PLACE)),
    Maybe(":", Arg("text", REST_OF_LINE)),
    examples=["place Harrowmere: a fishing town on stilts"],
    new_name="name",
)
def name_place(play: Play, name: Subject | str, text: str = "") -> None:
    """Name a place without going there, or describe one afresh."""
    if isinstance(name, Subject) and not text:
        raise NotAllowed(f"{name} is a place already. Describe it after a colon, or say “go to {name}”.")
    place = known_or_added(play, name)
    with play.secretly(place.secret):
        play.say(f"{place} is described" if place is name else f"A new place: {place}")
        describe(play, text)
    play.report(place=place.name)


def leave_at(play: Play, who: Character, place: int) -> None:
    LEFT_AT.set(play, who, place)
    if not who.away:
        play.emit(CharacterChanged(who.id, away=True))


@rules.on(CharacterChanged)
def _come_back(play: Play, event: CharacterChanged) -> None:
    if event.away is False:
        LEFT_AT.set(play, play[Roster].by_id[event.who], 0)


class _PlaceOrHere(KnownOrNew):
    def read(self, phrase: Phrase, scope: Scope) -> Reading[Subject | str] | None:
        return Reading(HERE) if phrase.words == [HERE] else super().read(phrase, scope)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        here = [Offer(start, HERE, "with the party")] * HERE.startswith(line[start:].lower())
        return [*here, *super().complete(start, line, scope)]


def _put_at(play: Play, who: Character, place: Subject | str) -> None:
    there = None if place == HERE else known_or_added(play, PLACE.exactly(str(place), play) or place)
    if there and there.id != play[Whereabouts].here:
        leave_at(play, who, there.id)
    elif who.away:
        play.emit(CharacterChanged(who.id, away=False))
        play.say(f"{who} is here")


rules.add(
    SHEET_ITEMS,
    SheetItem(
        "at",
        _PlaceOrHere(PLACE, "PLACE|here", "a place, or “here”"),
        "Where they are. They are out of the panes until the party goes there",
        held=lambda game, who: [place] if who.away and (place := place_of(game, who)) else [],
        put=_put_at,
        clear=lambda play, who, _: _put_at(play, who, HERE),
        late=True,
        portable=False,
    ),
)
