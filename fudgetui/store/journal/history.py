"""The journal read as a game: the state after any entry, and the steps that lead to it."""

import json
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from fudge_rules.engine.codec import Codec
from fudge_rules.engine.game import Game
from fudge_rules.engine.progress import Progress
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.state import Event, State, evolve
from fudgetui.store.errors import Damaged, MissingSystem
from fudgetui.store.journal.entry import Entry, Step
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import JOURNAL
from fudgetui.store.old_formats.secrets import events_of

CHECKPOINT_EVERY = 200
# Enough to step back from one checkpoint to the one before without folding again.
STATES_KEPT = 256
# A shorter tail than this is folded about as fast as a checkpoint is read.
WORTH_A_CHECKPOINT = 20


@record
class _Folded:
    state: State
    # Entries along the base chain since the last checkpoint.
    distance: int


def require_systems(book: Rulebook, needs: Mapping[str, str], folder: Path) -> None:
    present = {system.name for system in book.systems}
    if missing := [name for name in needs if name not in present]:
        uses = " and ".join(f"“{name}”" for name in missing)
        packages = " and ".join(dict.fromkeys(needs[name] for name in missing))
        message = (
            f"The campaign {folder.name} uses the system {uses}, which this fudgetui lacks. Nothing was "
            f"changed. Install the package {packages} where fudgetui is installed, and open it again."
        )
        raise MissingSystem(" ".join([message, *book.left_out]))


def step_events(book: Rulebook, codec: Codec, step: Step, folder: Path) -> list[Event]:
    """Raises ValueError for a known event with the wrong fields."""
    if step.needs:
        require_systems(book, step.needs, folder)
    events = []
    for stored in events_of(step):
        try:
            events.append(codec.decode(stored))
        except ValueError as error:
            if (name := stored.get("event")) and name not in book.events:
                raise MissingSystem(
                    f"Entry {step.origin} of {folder.name} holds a “{name}” event, from a system that this "
                    "fudgetui does not have. That is not damage, and nothing was changed. "
                    "Use the fudgetui that the campaign was played with, or a later one."
                ) from error
            raise ValueError(f"a “{name}” event that cannot be read") from error
    return events


class History:
    """It only applies recorded events: it never rolls or decides. One thread at a time may ask for states."""

    def __init__(self, journal: Journal, book: Rulebook) -> None:
        # A checkpoint may lie past every entry that needs the system.
        require_systems(book, journal.manifest.needs, journal.folder)
        self.journal = journal
        self.book = book
        self.codec = Codec(book)
        self._folded: OrderedDict[int, _Folded] = OrderedDict()

    @property
    def head(self) -> int:
        return self.journal.head(len(self.journal))

    def refresh(self) -> bool:
        """Take up what has changed on disk. Says whether anything did."""
        journal = self.journal
        last, digest = len(journal), journal.digest(len(journal))
        changed = journal.refresh()
        if not journal.passes_through(last, digest):
            self._folded.clear()
        return changed

    def warnings(self) -> list[str]:
        """What the GM should know about the campaign's files, and about systems that were left out."""
        warnings = (self.conflict(), self.journal.safety_copy.failure, *self.book.left_out)
        return [warning for warning in warnings if warning]

    def conflict(self) -> str:
        return self.journal.conflict()

    def events(self, step: Step) -> list[Event]:
        try:
            return step_events(self.book, self.codec, step, self.journal.folder)
        except ValueError as error:
            raise Damaged.at(
                self.journal.folder, JOURNAL, f"has an entry {step.origin} with {error}"
            ) from error

    def game_at(self, number: int, progress: Progress | None = None) -> Game:
        """The game as it stood after this entry."""
        return Game(self.book, self._fold(self.journal.head(number), progress).state)

    def append(self, entry: Entry, state: State) -> None:
        """`state` is the state after the entry, which the caller has already worked out."""
        distance = self._fold(entry.base).distance
        self.journal.append(entry)
        if entry.head == entry.number:
            self._keep(entry.number, state, distance + 1)

    def save_place(self) -> None:
        """Checkpoint the present, so that the next start folds nothing."""
        folded = self._folded.get(self.head)
        if folded and folded.distance >= WORTH_A_CHECKPOINT:
            self._keep(self.head, folded.state, CHECKPOINT_EVERY)

    def chain(self, number: int) -> Iterator[int]:
        """The entries that the state after this one is built from, latest first."""
        number = self.journal.head(number)
        while number:
            yield number
            number = self.journal.base(number)

    def steps(self, number: int) -> Iterator[Step]:
        """The play that stands after this entry, in order, without what was undone or amended."""
        live = set(self.chain(number))
        for entry in self.journal.entries(min(live, default=1), max(live, default=0) + 1):
            if entry.number in live:
                yield from entry.steps

    def _fold(self, head: int, progress: Progress | None = None) -> _Folded:
        behind = []
        folded = _Folded(State(), 0)
        for number in self.chain(head):
            if known := self._folded.get(number) or self._checkpoint(number):
                folded = self._folded[number] = known
                self._folded.move_to_end(number)
                break
            behind.append(number)
        for done, number in enumerate(reversed(behind), 1):
            folded = self._keep(number, self._apply(folded.state, self.journal[number]), folded.distance + 1)
            if progress and done % CHECKPOINT_EVERY == 0:
                progress(done, len(behind))
        return folded

    def _apply(self, state: State, entry: Entry) -> State:
        try:
            return evolve(state, (event for step in entry.steps for event in self.events(step)))
        except LookupError as error:
            raise Damaged(
                f"Entry {entry.number} of {self.journal.folder.name} does not fit the entries before it. "
                "Run `fudgetui check` on it with --repair."
            ) from error

    def _checkpoint(self, number: int) -> _Folded | None:
        if data := self.journal.checkpoint(number):
            with suppress(ValueError):
                return _Folded(self.codec.decode_state(json.loads(data)), 0)
        return None

    def _keep(self, number: int, state: State, distance: int) -> _Folded:
        if distance >= CHECKPOINT_EVERY and self.journal.writable:
            self.journal.save_checkpoint(
                number, json.dumps(self.codec.encode_state(state, brief=True)).encode()
            )
            distance = 0
        folded = self._folded[number] = _Folded(state, distance)
        while len(self._folded) > STATES_KEPT:
            self._folded.popitem(last=False)
        return folded


class LiveEntries:
    """Which entries still stand as of one entry. It looks only as far back as it is asked about."""

    def __init__(self, history: History, number: int) -> None:
        self._journal = history.journal
        self._chain = history.chain(number)
        self._known: set[int] = set()
        self._reached = number + 1

    def __contains__(self, number: int) -> bool:
        """An undo or redo always counts, because it is never itself undone."""
        while self._reached > number:
            self._reached = next(self._chain, 0)
            self._known.add(self._reached)
        return number in self._known or self._journal.head(number) != number
