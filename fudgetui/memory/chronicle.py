"""The mentions of the play that stands, kept up with the journal and saved in the cache."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from copy import copy, deepcopy
from functools import partial
from itertools import groupby, islice, takewhile
from typing import Protocol

from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.progress import Progress
from fudge_rules.engine.state import State
from fudge_rules.engine.text import fold, mentions
from fudge_rules.engine.wording import Audience
from fudgetui.audience import Readership
from fudgetui.memory.mentions import Chronicler, Mention
from fudgetui.memory.names import Correction, names_given
from fudgetui.memory.shelves import Shelves
from fudgetui.recap.selection import moments_in
from fudgetui.store.cache_files import read_cache, write_cache
from fudgetui.store.journal.entry import Entry, Step
from fudgetui.store.journal.history import WORTH_A_CHECKPOINT, History
from fudgetui.store.layout import cache_folder, story_cache

# The shelf of entries up to which the others are complete, each with the journal's digest there.
_READ = "read"
# Change it with what is filed, or where. An older file then fails its checksum.
_LAYOUT = 2
_NOTE_PLACE_EVERY = 500
# A fight that was left on for longer than this many entries is told from its last ones.
_LONGEST_FIGHT = 500


class Recollection(Protocol):
    def latest(self, shelf: str) -> Iterator[Mention]: ...


def _corrections_in(history: History, number: int) -> list[Correction]:
    """The names that an entry corrected, or an amendment whose steps it took over. The latest come first."""
    corrections, waiting = [], [history.journal[number]]
    while waiting:
        entry = waiting.pop()
        if entry.previous != entry.base and (names := _names_by_step(history, entry)):
            replaced = _replaced_by(history, entry)
            corrections.append(_correction(history, entry.number, names, replaced))
            waiting += replaced
    return sorted((each for each in corrections if each.former), key=lambda each: -each.entry)


def _names_by_step(history: History, entry: Entry) -> dict[tuple[int, int], str]:
    return {
        (step.origin, key): name for step in entry.steps for key, name in names_given(history.events(step))
    }


def _replaced_by(history: History, entry: Entry) -> list[Entry]:
    numbers = takewhile(lambda number: number > entry.base, history.chain(entry.previous))
    return [history.journal[number] for number in numbers]


def _correction(
    history: History, number: int, names: dict[tuple[int, int], str], replaced: list[Entry]
) -> Correction:
    """A name is corrected where the same step now gives the same subject another."""
    correction, naming = Correction(number, {}, set()), {origin for origin, _ in names}
    for step in (step for entry in replaced for step in entry.steps if step.origin in naming):
        for key, old in names_given(history.events(step)):
            if fold(new := names.get((step.origin, key), old)) != fold(old):
                correction.former[new] = old
                if _tells_the_players(step, old):
                    correction.told.add(old)
    return correction


def _tells_the_players(step: Step, name: str) -> bool:
    return not step.secret and any(mentions(line.read_by("players"), name) for line in step.wording)


def _chronicler_after(history: History, readership: Readership, entry: int) -> Chronicler:
    """One that has read the fight which was on after this entry, if there was one."""
    fighting = takewhile(lambda number: history.game_at(number)[Fight].round, history.chain(entry))
    chronicler = Chronicler(partial(_corrections_in, history), readership.audience)
    for number, moment in moments_in(history, readership, sorted(islice(fighting, _LONGEST_FIGHT))):
        chronicler.read(number, moment)
    return chronicler


class Chronicle:
    """The GM's. It is no part of the game's state, so neither opening nor a checkpoint grows with it."""

    def __init__(self, history: History) -> None:
        self._history = history
        # With nobody hidden, a line is marked secret only if it was so when it was written.
        self._readership = Readership(history, Game(history.book, State()), "gm")
        self._shelves = self._load()
        self._chronicler: Chronicler | None = None
        self._unsaved = 0

    def shelves(self, progress: Progress | None = None) -> Shelves:
        """As they stand after the journal's last entry. Only what has changed since they last did is read."""
        return self._read_to(self._history.head, progress)

    def shelves_after(self, entry: int) -> Shelves:
        """A copy, as they stood after an earlier entry."""
        past = copy(self)
        past._shelves, past._chronicler = deepcopy(self.shelves()), None
        return past._read_to(self._history.journal.head(entry), None)

    def _read_to(self, head: int, progress: Progress | None) -> Shelves:
        history, shelves = self._history, self._shelves
        read = kept = self._last_entry_read()
        new, number = [], head
        # Back along both lines of play, to the last entry that they share.
        while number != kept:
            if number > kept:
                new.append(number)
                number = history.journal.base(number)
            else:
                kept = history.journal.base(kept)
        chronicler = self._chronicler if kept == read else None
        if head == read:
            return shelves
        # This also drops whatever a reading that failed had filed.
        shelves.forget_after(kept)
        self._note_read(kept)
        self._chronicler = None
        chronicler = chronicler or _chronicler_after(history, self._readership, kept)
        moments = moments_in(history, self._readership, new[::-1], progress)
        for done, (number, steps) in enumerate(groupby(moments, key=lambda each: each[0]), 1):
            for _, moment in steps:
                for mention in chronicler.read(number, moment):
                    shelves.file(mention)
            if done % _NOTE_PLACE_EVERY == 0:
                self._note_read(number)
        self._note_read(head)
        self._chronicler, self._unsaved = chronicler, self._unsaved + len(new)
        return shelves

    def _note_read(self, entry: int) -> None:
        row = [entry, self._history.journal.digest(entry)]
        if row != next(self._shelves.rows_from_last(_READ), None):
            self._shelves.put(row, _READ)

    def _last_entry_read(self) -> int:
        """Those that a sync or a repair has replaced are forgotten."""
        journal, read = self._history.journal, self._shelves.rows_from_last(_READ)
        if journal.passes_through(*(last := next(read, [0, 0]))):
            return int(last[0])
        entry: int = next((entry for entry, digest in read if journal.passes_through(entry, digest)), 0)
        self._shelves.forget_after(entry)
        self._chronicler = None
        return entry

    @property
    def _key(self) -> bytes:
        return f"{_LAYOUT} {sys.byteorder} {self._history.journal.manifest.campaign}".encode()

    def _load(self) -> Shelves:
        """A file that is missing or corrupt costs only time."""
        if data := read_cache(story_cache(self._history.journal.folder), self._key):
            with suppress(ValueError):
                return Shelves.unpack(bytes(data))
        return Shelves()

    def save(self) -> None:
        journal = self._history.journal
        if not journal.writable or self._unsaved < WORTH_A_CHECKPOINT:
            return
        data, path = self._shelves.pack(), story_cache(journal.folder)
        with suppress(OSError):
            for saved_by_another_release in set(cache_folder(journal.folder).glob("story-*")) - {path}:
                saved_by_another_release.unlink()
            write_cache(path, self._key, data)
            self._unsaved = 0


class AsKnown:
    """What the players, or one of them, recall. The GM's shelves say only which entries to read for them."""

    def __init__(self, history: History, shelves: Shelves, readership: Readership) -> None:
        self._history, self._shelves, self._readership = history, shelves, readership
        self._lines: dict[int, list[tuple[int, str]]] = {}
        self._read: dict[int, list[Mention]] = {}

    def latest(self, shelf: str) -> Iterator[Mention]:
        candidates = (each for each in self._shelves.latest(shelf) if not each.secret or each.sort == "told")
        for entry, found in groupby(candidates, key=lambda each: each.entry):
            filed = list(found)
            if not all(map(self._reads_as_it_stands, filed)):
                # With no line of it, they know nothing of the entry.
                if self._lines.get(entry) == []:
                    continue
                filed = [each for each in reversed(self._mentions(entry)) if shelf in each.shelves]
            yield from (each._replace(secret=False) for each in filed)

    def _reads_as_it_stands(self, mention: Mention) -> bool:
        """Whether their log has its very words. That spares working out an old game, which is slow."""
        if mention.sort == "fight":
            return False
        if mention.entry not in self._lines:
            entry = self._history.journal[mention.entry]
            lines = ((step, line) for step in entry.steps for line in self._readership.lines(entry, step))
            self._lines[mention.entry] = [(step.origin, line.text) for step, line in lines]
        is_note_on = mention.sort == "note" and mention.on
        text = f"{mention.named[0][1]}: {mention.text}" if is_note_on else mention.text
        return (mention.origin, text) in self._lines[mention.entry]

    def _mentions(self, entry: int) -> list[Mention]:
        if entry not in self._read:
            history, readership = self._history, self._readership
            chronicler = _chronicler_after(history, readership, history.journal.base(entry))
            moments = moments_in(history, readership, [entry])
            self._read[entry] = [each for _, moment in moments for each in chronicler.read(entry, moment)]
        return self._read[entry]


def read_afresh(history: History, present: Game, audience: Audience, progress: Progress | None) -> Shelves:
    """The whole story as an audience knows it, for an export."""
    shelves, chronicler = Shelves(), Chronicler(partial(_corrections_in, history), audience)
    standing = sorted(history.chain(len(history.journal)))
    for number, moment in moments_in(history, Readership(history, present, audience), standing, progress):
        for mention in chronicler.read(number, moment):
            shelves.file(mention)
    return shelves
