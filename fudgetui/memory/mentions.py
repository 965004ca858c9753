"""What each step of play adds to the story, and whom and what it is about."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from fudge_rules.core.characters import (
    Character,
    CharacterAdded,
    CharacterChanged,
    CharacterRemoved,
    Roster,
)
from fudge_rules.core.checks import Rolled
from fudge_rules.core.prep.character_notes import NotedOn
from fudge_rules.core.story.places import Whereabouts
from fudge_rules.core.story.subjects import Subjects, SubjectSet
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.text import fold, mentions
from fudge_rules.engine.wording import Audience, Line
from fudgetui.memory.names import (
    Correction,
    Key,
    Named,
    NamesInUse,
    first_meanings,
    key_of,
    name_of,
    names_given,
    names_in_use,
)
from fudgetui.recap.beats import Beat, Beats, BeatSort, newcomers
from fudgetui.recap.selection import Moment

Sort = (
    BeatSort
    | Literal[
        "about",  # The GM's description of a subject.
        "closed",  # A thread was closed. A "thread" is one that was opened.
        "told",  # A note for some players alone.
        "unnoted",  # A note was taken off a sheet.
        "dealing",  # Something passed between the party and someone else.
        "debt",
        "seen",  # The subject was there, or came up. It has no text.
        "renamed",  # The text is the old name.
        "corrected",  # An amendment changed the name. The text is the old one.
        "gone",  # A character was removed. The text is their name.
        "session",
    ]
)

# The shelves that are no one subject's.
STORY, NOTES, TOLD, GONE = "story", "notes", "told", "gone"

_SHARED_SHELVES: dict[Sort, tuple[str, ...]] = {
    **dict.fromkeys(("scene", "journey", "met", "spell", "contest", "fight", "session"), (STORY,)),
    "note": (STORY, NOTES),
    "thread": (STORY, NOTES),
    "closed": (STORY, NOTES),
    "about": (NOTES,),
    "told": (TOLD,),
    "gone": (GONE,),
}
_DOINGS = ("dealing", "debt", "fight", "spell", "contest", "journey", "scene", "met")
_CHANGES_A_NAME = (CharacterAdded, CharacterChanged, CharacterRemoved, SubjectSet)


# A subject's shelves.


def writings(key: Key) -> str:
    """The notes that name it, and its changes of name."""
    return f"{key} notes"


def doings(key: Key) -> str:
    return f"{key} doings"


def sightings(key: Key) -> str:
    return f"{key} seen"


def descriptions(key: Key) -> str:
    return f"{key} about"


def corrected_names(key: Key) -> str:
    return f"{key} corrected"


def changes_of(debt: int) -> str:
    return f"debt {debt}"


class Mention(NamedTuple):
    # The entry that holds the step, and the one that the log shows it under. An amendment parts the two.
    entry: int
    origin: int
    at: int
    session: int
    # The id of the party's place.
    place: int
    sort: Sort
    text: str
    secret: bool
    named: tuple[Named, ...]
    # The key of the subject that it is written on, or the id of a debt.
    on: int = 0

    @property
    def keys(self) -> list[Key]:
        return list(dict.fromkeys(key for key, _ in self.named))

    @property
    def shelves(self) -> list[str]:
        """Where it is filed."""
        if self.sort == "seen":
            return [sightings(self.on)]
        if self.sort == "corrected":
            return [corrected_names(self.on)]
        # Meeting someone happens at a place. For the one who is met, it is their first sighting.
        keys = [key for key in self.keys if key < 0 or self.sort != "met"]
        shelves = [
            *map(doings if self.sort in _DOINGS else writings, keys),
            *_SHARED_SHELVES.get(self.sort, ()),
        ]
        if self.sort in ("about", "debt"):
            shelves.append((descriptions if self.sort == "about" else changes_of)(self.on))
        return shelves


class Chronicler:
    """It takes all its words from each moment, so it tells an audience nothing that they lack.

    Give it the moments in order, from one at which no fight is on.
    """

    def __init__(self, corrections_in: Callable[[int], list[Correction]], audience: Audience) -> None:
        self._corrections_in, self._audience = corrections_in, audience
        self._entry = 0
        self._corrections: list[Correction] = []
        self._beats = Beats()
        self._names: NamesInUse | None = None

    def read(self, entry: int, moment: Moment) -> list[Mention]:
        renames = any(isinstance(event, _CHANGES_A_NAME) for event in moment.events)
        names = self._names if self._names and not renames else names_in_use(moment.before, moment.after)
        self._names = None if renames else names
        beats = list(self._beats.of(moment))
        if not (moment.lines or beats):
            return []
        if entry != self._entry:
            self._entry, self._corrections = entry, self._corrections_in(entry)
        since = [each for each in self._corrections if each.entry > moment.step.origin]
        step = _Step(entry, moment, names, since)
        return [*step.mentions(beats), *step.corrected(self._audience)]


class _Step:
    def __init__(self, entry: int, moment: Moment, names: NamesInUse, corrections: list[Correction]) -> None:
        """`corrections` are those made since the step was typed, the latest first."""
        self._entry, self._moment, self._names = entry, moment, names
        self._corrections = corrections
        self._place = moment.after[Whereabouts].here
        self._headlines = [line for line in moment.lines if not line.is_detail]

    def mentions(self, beats: list[Beat]) -> Iterator[Mention]:
        told = (beat for beat in beats if not self._is_routine(beat))
        found = [
            *self._descriptions(),
            *(self._of_beat(beat)._replace(origin=beat.origin) for beat in told),
            *self._dealings(beats),
            *self._bookkeeping(),
        ]
        yield from self._sightings(found)
        yield from found

    def corrected(self, audience: Audience) -> Iterator[Mention]:
        """The names that this step gave before. The players get only those that they were told."""
        moment = self._moment
        given = names_given(moment.events) if self._corrections and moment.lines else ()
        for key, new in (each for each in given if name_of(moment.before, each[0]) != each[1]):
            name = new
            for correction in self._corrections:
                old = correction.former.get(name, name)
                if old != name and (audience == "gm" or old in correction.told):
                    yield self._make("corrected", moment.lines[0], old, (), key)
                name = old

    def _as_typed(self) -> list[NamesInUse]:
        """The names as they were when the step was typed, and then after each correction."""
        formers = (each.former for each in self._corrections)
        return [*accumulate(formers, NamesInUse.with_former, initial=self._names)][::-1]

    def _in_prose(self, text: str) -> list[Named]:
        return first_meanings(names.in_prose(text) for names in self._as_typed())

    def _make(self, sort: Sort, line: Line, text: str, named: Iterable[Named], on: int = 0) -> Mention:
        step = self._moment.step
        return Mention(
            self._entry,
            step.origin,
            line.at,
            step.session,
            self._place,
            sort,
            text,
            line.secret,
            (*named,),
            on,
        )

    def _here(self) -> list[Named]:
        place = self._moment.after[Subjects].by_id.get(self._place)
        return [(key_of(place), place.name)] if place else []

    def _character(self, key: Key) -> Character | None:
        return self._moment.character(key) if key > 0 else None

    def _is_outsider(self, key: Key) -> bool:
        who = self._character(key)
        return who is not None and who.kind != "pc"

    def _subject_of(self, line: Line) -> list[Named]:
        """The one, if any, that a line such as "The party meets Pell" or "Pell is described" is about."""
        named = self._names.whole_in(line.text)
        last = (each for each in named if line.text.endswith(each[1]))
        return [*last, *(each for each in named if line.text.startswith(each[1]))][:1]

    def _descriptions(self) -> Iterator[Mention]:
        for line, below in pairwise(self._moment.lines):
            subject = self._subject_of(line) if below.kind == "about" else ()
            for key, name in subject:
                if not self._closes(key):
                    named = [(key, name), *self._in_prose(below.text)]
                    yield self._make("about", below, below.text, named, key)

    def _closes(self, key: Key) -> bool:
        thread = self._moment.after[Subjects].by_id.get(-key)
        return thread is not None and thread.closed

    def _is_routine(self, beat: Beat) -> bool:
        """Such as a change of shape, which concerns nobody outside the party."""
        return beat.sort == "contest" and not any(map(self._is_outsider, beat.line.who))

    def _of_beat(self, beat: Beat) -> Mention:
        line, names = beat.line, self._names
        if beat.sort == "note":
            return self._of_note(line)
        if beat.sort == "thread":
            thread = self._subject_of(line)
            key = thread[0][0] if thread else 0
            # What it is about is filed as its description. How it came out is told here.
            closes = self._closes(key)
            in_title = first_meanings(each.in_title(key) for each in self._as_typed())
            named = [*thread, *in_title, *(self._in_prose(beat.about) if closes else ())]
            return self._make(
                "closed" if closes else "thread", line, beat.text if closes else line.text, named, key
            )
        cast = (who for each in line.who if (who := self._character(each)))
        named = [*((who.id, who.name) for who in cast), *names.whole_in(line.text)]
        if beat.sort in ("met", "fight", "scene", "contest"):
            named += self._here()
        return self._make(beat.sort, line, line.text, dict.fromkeys(named))

    def _of_note(self, line: Line) -> Mention:
        if line.to:
            readers = ((who.id, who.name) for each in line.to if (who := self._character(each)))
            named = dict.fromkeys([*readers, *self._in_prose(line.text)])
            return self._make("told", line, line.text, named)
        for key, name in self._names.whole_in(line.text):
            if line.text.startswith(f"{name}: "):
                text = line.text.removeprefix(f"{name}: ")
                return self._make("note", line, text, [(key, name), *self._in_prose(text)], key)
        return self._make("note", line, line.text, self._in_prose(line.text))

    def _bookkeeping(self) -> Iterator[Mention]:
        moment = self._moment
        for line in self._headlines:
            if line.kind == "debt":
                yield self._make("debt", line, line.text, self._names.whole_in(line.text), line.number)
            elif line.kind == "session":
                yield self._make("session", line, line.text, ())
        for event in moment.events if self._headlines else ():
            line = self._headlines[0]
            if isinstance(event, CharacterRemoved) and (who := moment.before[Roster].by_id.get(event.who)):
                yield self._make("gone", line, who.name, [(who.id, who.name)], who.id)
            elif isinstance(event, NotedOn) and not event.kept and line.text.endswith(event.note.text):
                yield self._make("unnoted", line, event.note.text, [(event.note.who, "")], event.note.who)
            elif isinstance(event, CharacterChanged | SubjectSet):
                key = event.who if isinstance(event, CharacterChanged) else key_of(event.subject)
                old, new = (name_of(game, key) for game in (moment.before, moment.after))
                if old and new and fold(old) != fold(new):
                    yield self._make("renamed", line, old, [(key, new)], key)

    def _dealings(self, beats: list[Beat]) -> Iterator[Mention]:
        """A fight is told once, when it ends, and so is a contest."""
        moment, told = self._moment, {beat.sort for beat in beats}
        if moment.step.area in ("table", "story", "notes") or "spell" in told:
            return
        fighting = moment.before[Fight].round or moment.after[Fight].round
        for line in self._headlines:
            # A line about the clock that does not move it is a reminder or a plan.
            is_plan = moment.step.area == "time" and moment.before.now == moment.after.now
            is_news = line.kind == "headline" and not (fighting or line.scene or is_plan)
            if line.kind == "loot" or (is_news and line.tone not in ("muted", "warn", "alert", "note")):
                named = self._names.whole_in(line.text)
                if any(self._is_outsider(key) for key, _ in named):
                    yield self._make("dealing", line, line.text + self._traits_rolled(named), named)

    def _traits_rolled(self, named: list[Named]) -> str:
        """The party's only: a foe's traits are not the players' to know."""
        party = {key for key, _ in named if not self._is_outsider(key)}
        rolls = (event for event in self._moment.events if isinstance(event, Rolled) and event.who in party)
        trait = next((roll.trait for roll in rolls), "") if self._moment.step.area == "dice" else ""
        told = trait and any(mentions(line.text, trait) for line in self._moment.lines)
        return f" ({trait})" if told and self._moment.may_read(trait) else ""

    def _sightings(self, found: list[Mention]) -> Iterator[Mention]:
        """Someone is seen when a line names them while they are with the party, which is always there."""
        moment = self._moment
        if not moment.lines:
            return
        arrivals = [who.id for who in newcomers(moment)]
        named = [key for each in found for key in each.keys]
        if not (moment.before[Fight].round and moment.after[Fight].round):
            named += (key for line in self._headlines for key, _ in self._names.whole_in(line.text))
        if (left := moment.before[Whereabouts].here) != self._place and left in moment.after[Subjects].by_id:
            named.append(-left)
        if any(isinstance(event, SubjectSet) for event in moment.events):
            known = moment.before[Subjects].by_id
            named += (key_of(each) for each in moment.after[Subjects].all if each.id not in known)
        line = next((line for line in moment.lines if not line.secret), moment.lines[0])
        for key in dict.fromkeys((*arrivals, *named)):
            who = self._character(key)
            if key < 0 or key in arrivals or (who and who.kind != "pc" and not who.away):
                yield self._make("seen", line, "", (), key)
