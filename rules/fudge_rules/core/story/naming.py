"""Arguments that name a place or a thread."""

import re
from collections.abc import Iterable

from fudge_rules.core.calendar import WHEN
from fudge_rules.core.characters import Roster
from fudge_rules.core.durations import DURATION
from fudge_rules.core.loose_names import called
from fudge_rules.core.sheets.shelves import FromShelf, Notes
from fudge_rules.core.story.subjects import Subject, SubjectKind, Subjects, bare
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import (
    LOOSE,
    PREFIX,
    Choice,
    Json,
    Kind,
    Offer,
    Reading,
    Scope,
    may_be_loose,
    new_name,
    only_one,
)
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed, Slip
from fudge_rules.engine.text import begins_words, closest, fold, words_of
from fudge_rules.engine.words import Phrase, quoted, typable

LIBRARY_NOTE = FromShelf(Notes, "NAME", "a note in the library")
_MAX_OFFERED = 100


def _begun(typed: str, subjects: Iterable[Subject]) -> list[Subject]:
    """Those with words that begin like the typed ones. A name that itself begins so comes before the rest."""
    start = bare(typed)
    first = start.partition(" ")[0]
    found = [each for each in subjects if first in fold(each.name) and begins_words(start, each.name)]
    return [each for each in found if bare(each.name).startswith(start)] or found


def _by_whole_words(phrase: Phrase, named: Iterable[object]) -> bool:
    return any(set(phrase.words) <= set(words_of(str(each))) for each in named)


def _choice(subject: Subject) -> Choice[Subject]:
    return Choice(subject.name, subject, subject.kind + ", closed" * subject.closed)


@record
class Known(Kind[Subject]):
    """A place or a thread, by its name or by the start of any of its words."""

    label: str
    noun: str
    # With none, it is either, and stands where a character might too.
    kind: SubjectKind | None = None
    small_words = frozenset(("the",))

    def among(self, game: Game) -> list[Subject]:
        return [each for each in reversed(game[Subjects].all) if self.kind in (None, each.kind)]

    def exactly(self, name: str, game: Game) -> Subject | None:
        found = game[Subjects].by_name.get(bare(name))
        return found if found and self.kind in (None, found.kind) else None

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Subject] | None:
        game = scope.game
        if not self.kind and fold(phrase.text) in game[Roster].by_name:
            return None
        if found := self.exactly(phrase.text, game):
            return Reading(found)
        if phrase.quoted or not may_be_loose(phrase):
            return None
        begun = _begun(phrase.text, self.among(game))
        choices = [_choice(each) for each in begun]
        if begun and not self.kind:
            people = called(game, phrase.text)
            # “Pell” is Old Pell before it is Pell’s Inn, but “Pel” may be either.
            if _by_whole_words(phrase, people) and not _by_whole_words(phrase, begun):
                return None
            choices += (Choice(who.name, begun[0]) for who in people)
        return only_one(phrase, choices, PREFIX)

    def write(self, value: Subject, scope: Scope) -> str:
        return scope.spell(value.name)

    def store(self, value: Subject, scope: Scope) -> Json:
        return {"id": value.id, "name": value.name, "of": len(scope.game[Subjects].all)}

    def restore(self, stored: Json, scope: Scope) -> Subject:
        """An amendment may correct a name, or add or drop a subject and so move the ids after it."""
        subjects = scope.game[Subjects]
        found = self.exactly(stored["name"], scope.game)
        if not found and len(subjects.all) >= stored["of"]:
            found = subjects.by_id[stored["id"]]
        if not found or self.kind not in (None, found.kind):
            raise NotAllowed(f"“{stored['name']}” is not {self.noun}.")
        return found

    def choices(self, scope: Scope) -> Iterable[Choice[Subject]]:
        return map(_choice, self.among(scope.game))

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        typed, subjects = line[start:].lstrip('"“'), self.among(scope.game)
        whole = [each for each in subjects if fold(each.name).startswith(fold(typed))]
        unfinished = (each for each in whole or _begun(typed, subjects) if typed != f"{each.name} ")
        return [Offer(start, typable(each.name), _choice(each).help) for each in unfinished][:_MAX_OFFERED]


PLACE = Known("PLACE", "a place", "place")
THREAD = Known("THREAD", "a thread", "thread")
SUBJECT = Known("SUBJECT", "a place or a thread")


@record
class KnownOrNew(Kind[Subject | str]):
    """A known subject, or a name for a new one. A name that might be either is asked about."""

    known: Known
    label: str = "NAME"
    noun: str = "a name"
    small_words = frozenset()

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Subject | str] | None:
        if found := self.known.exactly(phrase.text, scope.game):
            return Reading(found)
        new = new_name(phrase)
        name: Reading[Subject | str] | None = Reading(new.value, new.cost) if new else None
        if name is None or phrase.quoted:
            return name
        if self.known is PLACE and _ends_in_a_duration(phrase, scope):
            return None
        if self.known is PLACE and (line := _other_kind_of_going(phrase, scope)):
            aside = f"If it is a place, put it in quotes: {quoted(phrase.text)}."
            raise Slip(f"“{phrase.text}” is no place.", {line: line}, span=phrase.span, aside=aside)
        subjects = self.known.among(scope.game)
        begun = _begun(phrase.text, subjects) if may_be_loose(phrase) else []
        if begun and phrase.text.islower():
            return only_one(phrase, list(map(_choice, begun)), LOOSE)
        if near := begun[0].name if begun else _misspelt(phrase.text, subjects):
            raise Slip(
                f"“{phrase.text}” is close to {near}.",
                {near: phrase.replaced(typable(near))},
                span=phrase.span,
                aside=f"If it is a new {self.known.kind}, put it in quotes: {quoted(phrase.text)}.",
            )
        return name

    def write(self, value: Subject | str, scope: Scope) -> str:
        return scope.spell(str(value))

    def store(self, value: Subject | str, scope: Scope) -> Json:
        return value if isinstance(value, str) else self.known.store(value, scope)

    def restore(self, stored: Json, scope: Scope) -> Subject | str:
        if isinstance(stored, str):
            return self.known.exactly(stored, scope.game) or stored
        return self.known.restore(stored, scope)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        own = self.known.complete(start, line, scope)
        notes = LIBRARY_NOTE.complete(start, line, scope) if self.known is PLACE else ()
        return [*own, *(offer for offer in notes if not self.known.exactly(offer.text, scope.game))]


def _misspelt(name: str, subjects: Iterable[Subject]) -> str | None:
    """Room 12 is no slip for Room 11, nor Tower B for Tower A."""

    def labels(text: str) -> list[str]:
        return [word for word in words_of(text) if word.isdigit() or re.fullmatch(r".|[ivx]+", word)]

    alike = (each.name for each in subjects if labels(each.name) == labels(name))
    return closest(name, alike, 0.88)


def _ends_in_a_duration(phrase: Phrase, scope: Scope) -> bool:
    """Then the line gives a travelling time, perhaps mistyped, which must not become part of the name."""
    if re.search(r" (in|for) [0-9]", fold(phrase.text)):
        return True
    tails = (phrase[-size:] for size in (1, 2) if size < len(phrase) and phrase[-size:].text != "0")
    return any(DURATION.read(tail, scope) for tail in tails)


def _other_kind_of_going(phrase: Phrase, scope: Scope) -> str:
    """The line that “go to sleep” or “go to dawn” stands for."""
    if phrase.before.endswith("go to") and phrase.text.islower():
        if phrase.words in (["sleep"], ["bed"]):
            return "sleep party 8h"
        if WHEN.read(phrase, scope):
            return f"advance to {phrase.text}"
    return ""
