"""Which notes are about a subject, and which other subjects share them.

A note is filed under whatever it named when it was written. Links to later subjects are found here.
"""

from collections.abc import Iterator
from functools import cached_property

from fudge_rules.core.hidden_names import telling_words
from fudge_rules.core.loose_names import unnumbered
from fudge_rules.core.story.subjects import Subjects, bare
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import fold, mentions
from fudgetui.memory.mentions import Mention, corrected_names, sightings
from fudgetui.memory.names import Key, NamesInUse, name_of, names_in_use
from fudgetui.memory.shelves import Shelves

_NOTES = ("note", "told", "about", "thread", "closed")


class Links:
    def __init__(self, game: Game, shelves: Shelves) -> None:
        self._game, self._shelves = game, shelves
        self._threads = {-each.id: bare(each.name) for each in game[Subjects].of_kind("thread")}

    @cached_property
    def names(self) -> NamesInUse:
        return names_in_use(self._game)

    def notes(self, key: Key, filed: list[Mention]) -> list[Mention]:
        """All the GM's words that name it, in order. `filed` is its shelf."""
        notes: list[Mention] = []
        secrets: set[tuple[int, str]] = set()
        for each in sorted((*self._from_before_its_name(key, filed), *filed), key=lambda each: each.origin):
            # Revealing a note writes it again, and it then counts once.
            if each.sort == "unnoted" or (each.sort == "note" and (each.on, each.text) in secrets):
                notes = [note for note in notes if (note.on, note.text) != (each.on, each.text)]
            if each.sort in _NOTES:
                notes.append(each)
                secrets |= {(each.on, each.text)} if each.secret else set()
        return notes

    def sharing(self, key: Key, notes: list[Mention]) -> list[Key]:
        """Those that these notes name too, the latest last. Only a thread's later people are looked for."""
        shared = [(note.origin, other) for note in notes for other in note.keys]
        known = {other for _, other in shared}
        texts = fold.__wrapped__(" | ".join(note.text for note in notes))
        if key in self._threads or any(k not in known and name in texts for k, name in self._threads.items()):
            late = ((note, other) for note in notes for other in self._named_since(note, self.names))
            shared += ((note.origin, other) for note, other in late if self._came_at(other) >= note.entry)
        latest_first = dict.fromkeys(other for _, other in sorted(shared, reverse=True))
        return [other for other in reversed(latest_first) if other != key and name_of(self._game, other)]

    def _came_at(self, key: Key) -> int:
        first = self._shelves.first(sightings(key))
        return first.entry if first else 0

    def _from_before_its_name(self, key: Key, filed: list[Mention]) -> list[Mention]:
        """Those that used one of its names before it had that name."""
        name = name_of(self._game, key)
        named_at = max((each.entry for each in filed if each.sort == "renamed"), default=self._came_at(key))
        notes = [*self._naming(key, name, self.names, named_at)]
        renamings = (each for each in filed if each.sort == "renamed")
        for former in (*renamings, *self._shelves.all(corrected_names(key))):
            names = self.names.with_former({name: former.text})
            found = self._naming(key, former.text, names, former.entry)
            notes += (note for note in found if note.origin < former.origin)
        return [*{(note.origin, note.sort, note.text): note for note in notes}.values()]

    def _naming(self, key: Key, name: str, names: NamesInUse, last_entry: int) -> Iterator[Mention]:
        whole_only = key in self._threads or unnumbered(name) != name
        words = {bare(name), *(() if whole_only else telling_words(name))}
        for note in self._shelves.notes_holding(words, last_entry):
            if key not in note.keys and (found := self._named_since(note, names).get(key)):
                yield note._replace(named=(*note.named, (key, found)))

    def _named_since(self, note: Mention, names: NamesInUse) -> dict[Key, str]:
        """Those that a note names by words which meant nobody when it was written."""
        is_title = note.sort == "thread"
        found = names.in_title(note.on) if is_title else names.in_prose(note.text)
        taken = [words for key, words in note.named if key != note.on or not is_title]
        return {key: words for key, words in found if not any(mentions(each, words) for each in taken)}
