"""People, places and threads under one kind of key, and finding them in a text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from fudge_rules.core.characters import Character, CharacterAdded, CharacterChanged, Roster
from fudge_rules.core.hidden_names import Bearer, Mention, NameIndex
from fudge_rules.core.story.subjects import Subject, Subjects, SubjectSet, without_article
from fudge_rules.engine.game import Game
from fudge_rules.engine.state import Event
from fudge_rules.engine.text import NameFinder, fold, mentions
from fudge_rules.engine.words import PREPOSITIONS

# A character's id, or the negative of a place's or a thread's.
Key = int
# A subject, with the words that a text has for it.
Named = tuple[Key, str]


def key_of(subject: Character | Subject) -> Key:
    return subject.id if isinstance(subject, Character) else -subject.id


class Correction(NamedTuple):
    """Names that an amendment changed. Notes keep their typed words, so the old ones still mean someone."""

    # The amendment's entry.
    entry: int
    # For each corrected name, the one that it replaced.
    former: dict[str, str]
    # The former names that the players were told.
    told: set[str]


def names_given(events: Iterable[Event]) -> Iterator[Named]:
    for event in events:
        if isinstance(event, SubjectSet):
            yield key_of(event.subject), event.subject.name
        elif isinstance(event, CharacterAdded | CharacterChanged) and event.name:
            yield event.who, event.name


def subject_of(game: Game, key: Key) -> Character | Subject | None:
    return game[Roster].by_id.get(key) if key > 0 else game[Subjects].by_id.get(-key)


def name_of(game: Game, key: Key) -> str:
    return str(subject_of(game, key) or "")


def names_in_use(*games: Game) -> "NamesInUse":
    """Those of a game, or of the games before and after a step."""
    named = [(-each.id, each.name) for game in games for each in game[Subjects].all]
    named += [(who.id, who.name) for game in games for who in game[Roster].characters]
    threads = games[-1][Subjects].of_kind("thread")
    return _names_in_use(tuple(named), tuple((-each.id, each.name, each.closed) for each in threads))


def first_meanings(readings: Iterable[list[Named]]) -> list[Named]:
    """One text, read with several sets of names. Words mean whoever they meant in the first that had them."""
    found: list[Named] = []
    for reading in readings:
        taken = [words for _, words in found]
        found += (each for each in reading if not any(mentions(words, each[1]) for words in taken))
    return found


class NamesInUse:
    def __init__(self, named: tuple[Named, ...], threads: tuple[tuple[Key, str, bool], ...]) -> None:
        """Each thread comes with whether it is closed."""
        self._given = named, threads
        self._named = {fold(name): (key, name) for key, name in named}
        self._titles = {key: name for key, name, _ in threads}
        self._open = [(key, name) for key, name, closed in threads if not closed]

    def with_former(self, former: Mapping[str, str]) -> "NamesInUse":
        """With each of these names put back to the one that it replaced."""
        named, threads = self._given
        return _names_in_use(
            tuple((key, former.get(name, name)) for key, name in named),
            tuple((key, former.get(name, name), closed) for key, name, closed in threads),
        )

    @cached_property
    def _finder(self) -> NameFinder:
        return NameFinder(self._named)

    def _index_of(self, named: list[Named]) -> NameIndex:
        short = ((key, without_article(name)) for key, name in named if key < 0)
        return NameIndex(tuple(Bearer(key, name, False) for key, name in (*short, *named)))

    @cached_property
    def _of_all(self) -> NameIndex:
        return self._index_of([*self._named.values()])

    @cached_property
    def _of_people_and_places(self) -> NameIndex:
        return self._index_of([each for each in self._named.values() if each[0] not in self._titles])

    @cached_property
    def _thread_by_noun(self) -> dict[str, Key]:
        """While The Stolen Bell is open and no other thread ends so, “the bell” means it."""
        titles = ((key, fold(name).split()) for key, name in self._open)
        nouns = [
            (words[-1], key) for key, words in titles if words[0] == "the" and PREPOSITIONS.isdisjoint(words)
        ]
        uses = Counter(noun for noun, _ in nouns) + Counter(name.split()[-1] for name in self._named)
        return {noun: key for noun, key in nouns if uses[noun] == 2}

    def whole_in(self, text: str) -> list[Named]:
        """Those that one of the app's own lines names, the longest name first."""
        return [self._named[name] for name in self._finder.find(text)]

    def in_prose(self, text: str) -> list[Named]:
        """Those that the GM's words name: in full, or by one word that is theirs alone."""
        found = dict(self._meant(self._of_all, text)[::-1])
        for noun in re.findall(r"\bthe (\w+)", fold(text)) if self._thread_by_noun else ():
            key = self._thread_by_noun.get(noun)
            if key and not any(noun in words.split() for words in found.values()):
                found.setdefault(key, f"the {noun}")
        return [*found.items()]

    def in_title(self, thread: Key) -> list[Named]:
        """The people and places that a thread is called after."""
        return self._meant(self._of_people_and_places, self._titles.get(thread, ""))

    def _meant(self, index: NameIndex, text: str) -> list[Named]:
        found = ((self._one_of(each, text), each.words) for each in index.mentions(text, by_word=True))
        return [(key, words) for key, words in dict.fromkeys(found) if key]

    def _one_of(self, mention: Mention, text: str) -> Key:
        """With a capital, Pell is Old Pell although there is a Pell’s Inn. With none it is in doubt."""
        keys = {bearer.who for bearer in mention.bearers}
        if mention.whole and len(keys) == 1:
            return keys.pop()
        meant = [key for key in keys if key > 0] or [key for key in keys if key not in self._titles]
        if len(meant) != 1:
            return 0
        if mention.words.capitalize() in text:
            return meant[0]
        owners = {bearer.who for bearer in mention.bearers if f"{mention.words}'s" not in fold(bearer.name)}
        # Gallows Ford may be “the ford”, but “the gallows” is not it.
        is_its_noun = fold(mention.bearers[0].name).endswith(
            mention.words
        ) and f"the {mention.words}" in fold(text)
        return meant[0] if len(owners) == 1 and (meant[0] > 0 or is_its_noun) else 0


_names_in_use = lru_cache(maxsize=8)(NamesInUse)
