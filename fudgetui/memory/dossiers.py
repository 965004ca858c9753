"""All that the log holds about one person, place or thread."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.conditions import DEAD, PRISONER
from fudge_rules.core.hidden_names import telling_words
from fudge_rules.core.loose_names import is_numbered, unnumbered
from fudge_rules.core.sheets.shelves import Notes
from fudge_rules.core.sides import side_of
from fudge_rules.core.story.places import ROAD, first_place, party_place, place_of
from fudge_rules.core.story.subjects import Subject, Subjects, bare
from fudge_rules.core.time.notes import Session
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.text import fold, mentions
from fudge_rules.engine.wording import Audience
from fudgetui.memory.items import Item, Section, Telling
from fudgetui.memory.mentions import GONE, STORY, Mention, descriptions, sightings
from fudgetui.memory.names import Key, NamesInUse, key_of, names_in_use, subject_of, without_article
from fudgetui.memory.shelves import Shelves

_NOTES = ("note", "told", "about", "thread", "closed")
_DOINGS = ("dealing", "debt", "fight", "spell", "contest", "journey", "scene", "met")
DEALINGS = "Dealings"
_GONE = "no longer at the table"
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

    @cached_property
    def names(self) -> NamesInUse:
        return names_in_use(self.game)

    @cached_property
    def _gone(self) -> dict[Key, str]:
        """Those who were removed from the table, but for numbered copies."""
        return {each.on: each.text for each in self.shelves.all(GONE) if unnumbered(each.text) == each.text}

    @cached_property
    def _debts(self) -> list[Item]:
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
        gone = (Listed(key, name, "Gone", _GONE, True) for key, name in reversed(self._gone.items()))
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
        role = {"pc": "player character", "spirit": "spirit"}.get(subject.kind) or _ROLES[
            side_of(game, subject)
        ]
        role = PRISONER.name if PRISONER.on(game, subject) else role
        place = place_of(game, subject) if subject.kind != "spirit" or subject.away else None
        where = f"at {place}" if place else "away" if subject.away else ""
        marks = (role, "dead" * DEAD.on(game, subject), "hidden" * subject.hidden, where * with_place)
        return ", ".join(filter(None, marks))

    def line_for(self, key: Key, *, with_place: bool = True) -> Item:
        """A subject in one line, with its description."""
        subject = subject_of(self.game, key)
        if isinstance(subject, Subject) and subject.kind == "thread":
            return self.thread_item(self.standing(subject, self.last_session))
        about, name = self.last(descriptions(key)), self.name(key) or self._gone[key]
        title = f"{name} ({self.state(subject, with_place=with_place)})" if subject else f"{name} ({_GONE})"
        return Item(
            f"{title}: {about.text}" if about else title,
            self.cite(about or self.shelves.first(sightings(key))),
            secret=bool(about and about.secret),
            subject=key,
            named=((key, name),),
        )

    @cached_property
    def last_session(self) -> int:
        return self.game[Session].number

    def weight(self, key: Key) -> int:
        """How often it has come up."""
        return max(self.shelves.count(str(key)), 1)

    def of(self, key: Key, most: int | None = None) -> Dossier:
        """`most` keeps each long section to its latest items."""
        subject = subject_of(self.game, key)
        name = subject.name if subject else self._gone[key]
        own = self.shelves.all(str(key))
        first, last = self._seen(subject, key)
        about = self.last(descriptions(key))
        notes = self._notes(key, own, about, first)
        linked = self._linked(key, [*notes, *filter(None, [about])])
        threads = [each for each in linked if self._kind(each) == "thread"]
        doings = [
            each
            for each in sorted(own, key=lambda each: each.origin)
            if each.sort in _DOINGS and not (each.sort == "met" and key > 0)
        ]
        # An open thread is listed with its description, so that is no note as well.
        listed = [self.last(descriptions(each)) for each in threads]
        written = [each for each in notes if each not in listed and (each.sort != "thread" or each.on == key)]
        written = [
            each for each in written if each.sort != "thread" or not first or each.origin != first.origin
        ]

        def latest(heading: str, found: list[Mention]) -> Section:
            shown = found[-most:] if most else found
            items = tuple(self.item(each, on_page_of=key) for each in shown)
            return Section(heading, items, len(found) - len(shown))

        def listing(heading: str, keys: list[Key]) -> Section:
            shown = keys[-most:] if most else keys
            return Section(
                heading,
                tuple(self.line_for(k, with_place=kind != "place") for k in shown),
                len(keys) - len(shown),
            )

        kind = self._kind(key)
        sections = (
            Section("", tuple(self._summary(key, own, about, first, last))),
            Section("Debts", tuple(debt for debt in self._debts if key > 0 and mentions(debt.text, name))),
            latest("Notes", written),
            listing("Threads", threads),
            listing("Who is here", self._residents(subject)),
            listing(
                "People and places",
                [k for k in linked if kind == "thread" and self._kind(k) not in ("thread", "pc")],
            ),
            latest("What happened here" if kind == "place" else DEALINGS, doings),
            Section("From your library", tuple(self._prose(name, own))),
        )
        texts = [each.text for each in notes if each.sort in ("note", "told")]
        facts = {
            "name": name,
            "kind": kind,
            "place": self._place_name(subject),
            "first_seen": self.cite(first) or None,
            "last_seen": self.cite(last) or None,
            "notes": texts,
            "threads": [self.name(each) for each in threads],
            **({"open": not subject.closed} if isinstance(subject, Subject) and kind == "thread" else {}),
        }
        state = self.state(subject) if subject else _GONE
        return Dossier(key, name, state, tuple(each for each in sections if each.items), facts, tuple(texts))

    def _kind(self, key: Key) -> str:
        subject = subject_of(self.game, key)
        return subject.kind if subject else "npc"

    def _place_name(self, subject: Character | Subject | None) -> str | None:
        if isinstance(subject, Subject):
            return subject.name if subject.kind == "place" else None
        place = place_of(self.game, subject) if subject else None
        return place.name if place else None

    def _seen(self, subject: Character | Subject | None, key: Key) -> tuple[Mention | None, Mention | None]:
        first, last = self.shelves.first(sightings(key)), self.last(sightings(key))
        if isinstance(subject, Character) and subject.kind == "pc":
            # The party's every line is not filed. They were there for the last that is.
            lately = (last, self.last(str(key)), None if subject.away else self.last(STORY))
            last = max(filter(None, lately), key=lambda each: each.origin, default=None)
        return first, last

    def _notes(
        self, key: Key, own: list[Mention], about: Mention | None, first: Mention | None
    ) -> list[Mention]:
        """A note that was written again, as when it is revealed, counts once."""
        named_at = max(
            (each.entry for each in (*own, first) if each and each.sort in ("renamed", "seen")), default=0
        )
        notes: dict[tuple[int, str], Mention] = {}
        for each in sorted((*self._earlier_notes(key, named_at), *own), key=lambda each: each.origin):
            if each.sort == "unnoted":
                notes.pop((key, each.text), None)
            elif each.sort in _NOTES and each != about:
                same = each.on, each.text if each.sort != "thread" else str(each.origin)
                if same in notes and not notes[same].secret and each.sort == "note":
                    same = each.on, f"{each.origin} {each.text}"
                notes.pop(same, None)
                notes[same] = each
        return list(notes.values())

    def _earlier_notes(self, key: Key, named_at: int) -> Iterator[Mention]:
        """Those that named it before it was a subject, or before it had this name."""
        name = self.name(key)
        whole_only = self._kind(key) == "thread" or unnumbered(name) != name
        words = {fold(without_article(name)), *(() if whole_only else telling_words(name))}
        for each in self.shelves.notes_holding(words, named_at) if name else ():
            if key not in each.keys and key in self._named_since(each):
                yield each._replace(named=(*each.named, (key, self._named_since(each)[key])))

    def _named_since(self, note: Mention) -> dict[Key, str]:
        """Those that a note names by words which meant nobody when it was written."""
        found = self.names.in_title(note.on) if note.sort == "thread" else []
        taken = [fold(words) for key, words in note.named if key != note.on or note.sort != "thread"]
        found += self.names.in_prose(note.text)
        return {key: words for key, words in found if not any(mentions(each, words) for each in taken)}

    def _linked(self, key: Key, notes: list[Mention]) -> list[Key]:
        """Those that share a note with it, the latest last."""
        shared = [(note.origin, other) for note in notes for other in note.keys]
        known = {other for _, other in shared}
        threads = [bare(each.name) for each in self.game[Subjects].of_kind("thread") if -each.id not in known]
        texts = fold.__wrapped__(" | ".join(note.text for note in notes))
        if self._kind(key) == "thread" or any(name in texts for name in threads):
            late = ((note, other) for note in notes for other in self._named_since(note))
            shared += ((note.origin, other) for note, other in late if self._came_after(other, note))
        latest_first = dict.fromkeys(other for _, other in sorted(shared, reverse=True))
        return [other for other in reversed(latest_first) if other != key and self.name(other)]

    def _came_after(self, key: Key, note: Mention) -> bool:
        first = self.shelves.first(sightings(key))
        return first is not None and first.entry >= note.entry

    def _residents(self, subject: Character | Subject | None) -> list[Key]:
        if not isinstance(subject, Subject) or subject.kind != "place":
            return []
        people = (who for who in self.game[Roster].characters if who.kind == "npc" or who.away)
        return [who.id for who in people if place_of(self.game, who) is subject]

    def _summary(
        self, key: Key, own: list[Mention], about: Mention | None, first: Mention | None, last: Mention | None
    ) -> Iterator[Item]:
        if about:
            yield Item(about.text, self.cite(about), secret=about.secret, named=about.named[1:])
        for renamed in (each for each in own if each.sort == "renamed"):
            yield Item(f"Once called {renamed.text}", self.cite(renamed), secret=renamed.secret)
        verb = "seen" if key > 0 else "named"
        if first and last and first.origin != last.origin:
            yield self._sighting(f"First {verb}", first, key)
            yield self._sighting(f"Last {verb}", last, key)
        elif first:
            yield self._sighting(f"First {verb}", first, key)

    def _sighting(self, words: str, seen: Mention, key: Key) -> Item:
        place = self.game[Subjects].by_id.get(seen.place) if seen.place else first_place(self.game)
        place = place if key > 0 or self._kind(key) == "thread" else None
        where = f", at {place}" if place else ", on the road" * (seen.place == ROAD and key > 0)
        named = ((key_of(place), place.name),) if place else ()
        return Item(f"{words}: {self.day(seen)}, session {seen.session}{where}", self.cite(seen), named=named)

    def _prose(self, name: str, own: list[Mention]) -> Iterator[Item]:
        """It is for the GM alone. The players' game has no library beside it."""
        names = (name, without_article(name), *(each.text for each in own if each.sort == "renamed"))
        notes = next(filter(None, map(self.game[Notes].about, names)), []) if self.audience == "gm" else []
        for note in notes:
            yield from map(Item, filter(None, note.prose.splitlines()))
            yield Item(f"({note.file})")
