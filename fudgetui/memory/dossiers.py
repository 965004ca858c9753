"""All that the log holds about one person, place or thread."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import islice
from typing import TypeVar

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.conditions import DEAD, PRISONER
from fudge_rules.core.loose_names import is_numbered, unnumbered
from fudge_rules.core.sheets.shelves import Notes
from fudge_rules.core.sides import side_of
from fudge_rules.core.story.places import ROAD, first_place, party_place, place_of
from fudge_rules.core.story.subjects import Subject, Subjects, without_article
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Audience
from fudgetui.memory.items import Item, Section, Telling
from fudgetui.memory.linking import Links
from fudgetui.memory.mentions import GONE, STORY, Mention, descriptions, doings, sightings, writings
from fudgetui.memory.names import Key, key_of, subject_of
from fudgetui.memory.shelves import Shelves

T = TypeVar("T")

_MOST_PEOPLE_FOLLOWED, _MOST_LEADS = 5, 8
_GONE = "no longer at the table"
_KINDS = {"pc": "player character", "spirit": "spirit"}
_ROLES = {"party": "ally", "foes": "foe", "neutral": "bystander"}


@record
class Listed:
    """A line of the index."""

    key: Key
    name: str
    # "People", "Places", "Threads" and so on.
    group: str
    # "bystander at Harrowmere", "open".
    state: str
    # It is closed, dead or somewhere else.
    faded: bool


@record
class Dossier:
    key: Key
    name: str
    state: str
    sections: tuple[Section, ...]
    facts: Mapping[str, object]
    notes: tuple[str, ...]


class Dossiers(Telling):
    """`game` has the library beside it, for the GM."""

    def __init__(self, game: Game, shelves: Shelves, audience: Audience) -> None:
        super().__init__(game, shelves, audience)
        self.shelves = shelves
        self.links = Links(game, shelves)

    @cached_property
    def gone(self) -> dict[Key, str]:
        """Those who were removed from the table, but for numbered copies."""
        return {each.on: each.text for each in self.shelves.all(GONE) if unnumbered(each.text) == each.text}

    @cached_property
    def all_debts(self) -> list[Item]:
        return self.debts()

    def index(self) -> list[Listed]:
        """The latest come first in each group, and those who are here before those who are not."""
        game = self.game
        threads = sorted(game[Subjects].of_kind("thread"), key=lambda thread: (thread.closed, -thread.id))
        others = [who for who in reversed(game[Roster].characters) if who.kind != "pc"]
        groups: dict[str, list[Character] | list[Subject]] = {
            "Threads": threads,
            "People": sorted(others, key=lambda who: (is_numbered(who), who.away, who.kind == "spirit")),
            "Places": game[Subjects].of_kind("place")[::-1],
            "The party": [who for who in game[Roster].characters if who.kind == "pc"],
        }
        listed = (
            Listed(key_of(each), each.name, group, self.state(each), self._is_faded(each))
            for group, members in groups.items()
            for each in members
        )
        gone = (Listed(key, name, "Gone", _GONE, True) for key, name in reversed(self.gone.items()))
        return [*listed, *gone]

    def _is_faded(self, subject: Character | Subject) -> bool:
        return subject.closed if isinstance(subject, Subject) else subject.away or DEAD.on(self.game, subject)

    def state(self, subject: Character | Subject, *, with_place: bool = True) -> str:
        game = self.game
        if isinstance(subject, Subject):
            what = "closed thread" if subject.closed else "open thread"
            if subject.kind == "place":
                what = "place, where the party is" if subject is party_place(game) else "place"
            return f"secret {what}" if subject.secret else what
        role = _KINDS.get(subject.kind) or _ROLES[side_of(game, subject)]
        role = PRISONER.name if PRISONER.on(game, subject) else role
        place = place_of(game, subject) if subject.kind != "spirit" or subject.away else None
        where = f"at {place}" if place else "away" if subject.away else ""
        marks = (role, "dead" * DEAD.on(game, subject), "hidden" * subject.hidden, where * with_place)
        return ", ".join(filter(None, marks))

    def line_for(self, key: Key, *, with_place: bool = True) -> Item:
        """A subject in one line, with its description."""
        subject = subject_of(self.game, key)
        if isinstance(subject, Subject) and subject.kind == "thread":
            return self.thread_item(self.standing(subject))
        about, name = self.last(descriptions(key)), self.name(key) or self.gone[key]
        title = f"{name} ({self.state(subject, with_place=with_place)})" if subject else f"{name} ({_GONE})"
        return Item(
            f"{title}: {about.text}" if about else title,
            self.cite(about or self.shelves.first(sightings(key))),
            secret=bool(about and about.secret),
            subject=key,
            named=((key, name),),
        )

    def weight(self, key: Key) -> int:
        """How often it has come up."""
        return max(self.shelves.count(writings(key)) + self.shelves.count(doings(key)), 1)

    def kind(self, key: Key) -> str:
        subject = subject_of(self.game, key)
        return subject.kind if subject else "npc"

    def of(self, key: Key, most: int | None = None, most_doings: int | None = None) -> Dossier:
        """`most` keeps each long section to its latest items, and `most_doings` the one of what happened."""
        return _Gathering(self, key, most, most if most_doings is None else most_doings).dossier()


class _Gathering:
    """One subject's dossier in the making."""

    def __init__(self, dossiers: Dossiers, key: Key, most: int | None, most_doings: int | None) -> None:
        self._most_doings = most_doings
        self._dossiers, self._game, self._key, self._most = dossiers, dossiers.game, key, most
        self._subject, self._kind = subject_of(self._game, key), dossiers.kind(key)
        self._name = self._subject.name if self._subject else dossiers.gone[key]
        self._filed = dossiers.shelves.all(writings(key))
        self._about = dossiers.last(descriptions(key))
        self._first = dossiers.shelves.first(sightings(key))
        self._notes = dossiers.links.notes(key, self._filed)
        self._linked = dossiers.links.sharing(key, self._notes)
        self._threads = [each for each in self._linked if dossiers.kind(each) == "thread"]

    def dossier(self) -> Dossier:
        dossiers, subject, kind = self._dossiers, self._subject, self._kind
        cast = [
            key for key in self._linked if kind == "thread" and dossiers.kind(key) not in ("thread", "pc")
        ]
        sections = (
            Section("", tuple(self._summary())),
            Section("Debts", tuple(self._debts())),
            self._latest("Notes", self._notes_to_show(), self._item),
            Section("Notes on its people", tuple(map(self._item, self._notes_on(cast)))),
            self._latest("Threads", self._threads, dossiers.line_for),
            self._latest("Who is here", self._residents(), partial(dossiers.line_for, with_place=False)),
            self._latest("People and places", cast, dossiers.line_for),
            self._doings(),
            Section("From your library", tuple(self._prose())),
        )
        notes = tuple(each.text for each in self._notes if each.sort in ("note", "told"))
        place = place_of(self._game, subject) if isinstance(subject, Character) else None
        facts: dict[str, object] = {
            "name": self._name,
            "kind": kind,
            "place": self._name if kind == "place" else place and place.name,
            "first_seen": dossiers.cite(self._first) or None,
            "last_seen": dossiers.cite(self._last()) or None,
            "notes": list(notes),
            "threads": list(map(dossiers.name, self._threads)),
        }
        if isinstance(subject, Subject) and kind == "thread":
            facts["open"] = not subject.closed
        state = dossiers.state(subject) if subject else _GONE
        return Dossier(self._key, self._name, state, tuple(s for s in sections if s.items), facts, notes)

    def _latest(self, heading: str, found: list[T], item: Callable[[T], Item]) -> Section:
        shown = found[-self._most :] if self._most else found
        return Section(heading, tuple(map(item, shown)), len(found) - len(shown))

    def _doings(self) -> Section:
        shelves, shelf = self._dossiers.shelves, doings(self._key)
        latest = [*islice(shelves.latest(shelf), self._most_doings)][::-1]
        latest.sort(key=lambda each: each.origin)
        heading = "What happened here" if self._kind == "place" else "Dealings"
        return Section(heading, tuple(map(self._item, latest)), shelves.count(shelf) - len(latest))

    def _item(self, mention: Mention) -> Item:
        return self._dossiers.item(mention, on_page_of=self._key)

    def _last(self) -> Mention | None:
        dossiers, subject = self._dossiers, self._subject
        last = dossiers.last(sightings(self._key))
        if not (isinstance(subject, Character) and subject.kind == "pc"):
            return last
        # The party's every line is not filed. They were there for the last that is.
        lately = (
            last,
            *self._filed[-1:],
            dossiers.last(doings(self._key)),
            None if subject.away else dossiers.last(STORY),
        )
        return max(filter(None, lately), key=lambda each: each.origin, default=None)

    def _notes_to_show(self) -> list[Mention]:
        """Without what the summary and the list of threads say already."""
        said = {self._about, *(self._dossiers.last(descriptions(each)) for each in self._threads)}
        first = self._first.origin if self._first else 0
        return [
            each
            for each in self._notes
            if each not in said and (each.sort != "thread" or (each.on == self._key and each.origin != first))
        ]

    def _notes_on(self, cast: list[Key]) -> list[Mention]:
        """The latest on a thread's people. A lead, or the proof of a lie, seldom names the thread itself."""
        links, shelves = self._dossiers.links, self._dossiers.shelves
        people = [key for key in cast if key > 0][-_MOST_PEOPLE_FOLLOWED:]
        found = (each for key in people for each in links.notes(key, shelves.all(writings(key))))
        notes = {(each.origin, each.text): each for each in found if each.sort in ("note", "told")}
        own = {(each.origin, each.text) for each in self._notes}
        return [notes[each] for each in sorted(notes.keys() - own)[-_MOST_LEADS:]]

    def _debts(self) -> Iterator[Item]:
        for debt in self._dossiers.all_debts if self._key > 0 else ():
            if self._name in debt.text and self._key in dict(self._dossiers.links.names.whole_in(debt.text)):
                yield debt

    def _residents(self) -> list[Key]:
        everyone = self._game[Roster].characters if self._kind == "place" else ()
        people = (who for who in everyone if who.kind == "npc" or who.away)
        return [who.id for who in people if place_of(self._game, who) is self._subject]

    def _summary(self) -> Iterator[Item]:
        cite, about, first, last = self._dossiers.cite, self._about, self._first, self._last()
        if about:
            yield Item(about.text, cite(about), secret=about.secret, named=about.named[1:])
        for renamed in (each for each in self._filed if each.sort == "renamed"):
            yield Item(f"Once called {renamed.text}", cite(renamed), secret=renamed.secret)
        if first:
            yield self._sighting("First", first)
        if first and last and first.origin != last.origin:
            yield self._sighting("Last", last)

    def _sighting(self, which: str, seen: Mention) -> Item:
        game, dossiers = self._game, self._dossiers
        text = f"{which} {'seen' if self._key > 0 else 'named'}: {dossiers.day(seen)}, session {seen.session}"
        place = game[Subjects].by_id.get(seen.place) if seen.place else first_place(game)
        if place and self._kind != "place":
            return Item(f"{text}, at {place}", dossiers.cite(seen), named=((key_of(place), place.name),))
        return Item(text + ", on the road" * (seen.place == ROAD and self._key > 0), dossiers.cite(seen))

    def _prose(self) -> Iterator[Item]:
        """The players' game has no library beside it."""
        former = (each.text for each in self._filed if each.sort == "renamed")
        names = (self._name, without_article(self._name), *former)
        for note in next(filter(None, map(self._game[Notes].about, names)), []):
            yield from map(Item, filter(None, note.prose.splitlines()))
            yield Item(f"({note.file})")
