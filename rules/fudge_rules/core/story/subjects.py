"""Places and threads, as state. What was said about them stays in the log."""

import re
from functools import cached_property, lru_cache
from typing import Literal

from fudge_rules.core.characters import CharacterAdded, CharacterChanged, Roster
from fudge_rules.core.common_words import COMMON_WORDS
from fudge_rules.core.hidden_names import HIDDEN_NAMES, HIDDEN_WORDS, proper_words, telling_words
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.sheets.telltale_names import check_tells_no_secret
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import Event, State, with_record
from fudge_rules.engine.text import fold, mentions

rules = Rules("story")

SubjectKind = Literal["place", "thread"]

MAX_SUBJECTS = 2000
# As in “Ysmay’s Claim”.
_OWNER = re.compile(r"(\w+)['’]s\b")


@record
class Subject:
    id: int
    kind: SubjectKind
    name: str
    # A thread that has ended.
    closed: bool = False
    secret: bool = False
    # After a secret rename: the name that the players still use.
    known_as: str = ""
    # It was closed or opened again in secret, so the players believe the opposite of `closed`.
    misjudged: bool = False

    def __str__(self) -> str:
        return self.name


def without_article(name: str) -> str:
    return re.sub("(?i)^the ", "", name)


def bare(name: str) -> str:
    """Folded, and without “the” before it, so that the Stolen Bell is The Stolen Bell."""
    return fold(name).removeprefix("the ")


@rules.slice("subjects")
@record
class Subjects:
    all: tuple[Subject, ...] = ()
    # Each as it was when it lost a name that the players did not know.
    former: tuple[Subject, ...] = ()
    # The ids of the places that were secret once.
    revealed: tuple[int, ...] = ()

    @cached_property
    def by_id(self) -> dict[int, Subject]:
        return {subject.id: subject for subject in self.all}

    @cached_property
    def by_name(self) -> dict[str, Subject]:
        """One that was renamed in secret answers to the name that the players use too."""
        known = {bare(subject.known_as): subject for subject in self.all if subject.known_as}
        return known | {bare(subject.name): subject for subject in self.all}

    def of_kind(self, kind: SubjectKind) -> list[Subject]:
        return [subject for subject in self.all if subject.kind == kind]

    @cached_property
    def secretly_named(self) -> list[Subject]:
        return [each for each in self.all if each.secret or each.known_as]

    @cached_property
    def secret_names(self) -> list[str]:
        return [without_article(each.name) for each in self.secretly_named]

    @cached_property
    def open_threads(self) -> list[Subject]:
        """The one that was opened last comes first."""
        return [thread for thread in reversed(self.of_kind("thread")) if not thread.closed]


@rules.event("subject-set")
@record
class SubjectSet(Event):
    subject: Subject

    def evolve(self, state: State) -> State:
        subjects = state[Subjects]
        lost = (was for was in subjects.secretly_named if was.id == self.subject.id)
        former = (*subjects.former, *(was for was in lost if was.name != self.subject.name))
        opened = (was for was in subjects.secretly_named if was.secret and not self.subject.secret)
        places = (was.id for was in opened if was.id == self.subject.id and was.kind == "place")
        revealed = (*subjects.revealed, *places)
        return state.put(Subjects(with_record(subjects.all, self.subject), former, revealed))


@projected(rules, Subjects)
def _known(subjects: Subjects, viewer: Viewer) -> Subjects:
    return Subjects(
        tuple(
            Subject(each.id, each.kind, name, closed=each.closed != each.misjudged)
            for each in subjects.all
            if not each.secret and viewer.may_read(name := each.known_as or each.name)
        ),
        revealed=subjects.revealed,
    )


@rules.hook(HIDDEN_NAMES)
def _secret_names(game: Game) -> list[str]:
    """Each word of a place's name counts too, as does the owner in a thread's, unless an open name has it."""
    subjects = game[Subjects]
    if not (secret := [*subjects.secretly_named, *subjects.former]):
        return []
    parts = (each.name if each.kind == "place" else " ".join(_OWNER.findall(each.name)) for each in secret)
    words = set().union(*map(telling_words, parts))
    told = _told_names(game)
    former = (without_article(each.name) for each in subjects.former)
    names = [*subjects.secret_names, *(name for name in former if not mentions("; ".join(told), name))]
    return [*map(str.capitalize, sorted(words - _words_of(told))), *names]


@rules.hook(HIDDEN_WORDS)
def _words_of_secret_threads(game: Game) -> set[str]:
    """A common word counts only where the name gives it a capital, and not as its first word."""
    subjects, words = game[Subjects], set()
    for thread in (each for each in (*subjects.secretly_named, *subjects.former) if each.kind == "thread"):
        capitals = {fold(word) for word in thread.name.split()[1:] if not word.islower()}
        words |= telling_words(thread.name) - (COMMON_WORDS - capitals)
    return words and words - _words_of(_told_names(game))


@rules.hook(HIDDEN_WORDS)
def _words_of_other_secrets(game: Game) -> set[str]:
    """The proper names in that of a secret counter, spell or the like, as in Zandor Rises."""
    others = (give for give in game.added(HIDDEN_NAMES) if give is not _secret_names)
    words = proper_words(name for give in others for name in give(game) if " " in name)
    return words and words - _words_of(_told_names(game))


def _told_names(game: Game) -> tuple[str, ...]:
    subjects = (each.known_as or each.name for each in game[Subjects].all if not each.secret)
    return (*subjects, *(who.known_as or who.name for who in game[Roster].characters if not who.hidden))


@lru_cache(maxsize=4)
def _words_of(names: tuple[str, ...]) -> set[str]:
    return set().union(*map(telling_words, names))


def check_name_free(game: Game, name: str, keeper: int = 0) -> None:
    """`show` and `note on` take anyone or anything by its name, so no two may share one."""
    if (taken := game[Subjects].by_name.get(bare(name))) and taken.id != keeper:
        raise NotAllowed(f"There is a {taken.kind} called {taken} already. Choose another name.")
    if who := game[Roster].by_name.get(fold(name)):
        raise NotAllowed(f"{who} is the name of someone at the table. Choose another name.")


def add_subject(play: Play, kind: SubjectKind, name: str) -> Subject:
    check_name_free(play, name)
    if kind == "place":
        check_tells_no_secret(play, name)
    count = len(play[Subjects].all)
    if count >= MAX_SUBJECTS:
        raise NotAllowed(f"A campaign holds at most {MAX_SUBJECTS:,} places and threads. Rename an old one.")
    subject = Subject(count + 1, kind, name, secret=play.secret)
    play.emit(SubjectSet(subject))
    return subject


def describe(play: Play, text: str) -> None:
    """Say what the subject of the last line is. Its dossier shows the latest such words."""
    if text:
        play.say(text, "detail", kind="about")


def _refuse_a_subjects_name(play: Play, event: CharacterAdded | CharacterChanged) -> None:
    taken = play[Subjects].by_name.get(bare(event.name or ""))
    if taken and event.name and fold(event.name) in (fold(taken.name), fold(taken.known_as)):
        raise NotAllowed(f"There is a {taken.kind} called {taken} already. Choose another name.")


rules.on(CharacterAdded)(_refuse_a_subjects_name)
rules.on(CharacterChanged)(_refuse_a_subjects_name)
