"""What is being exported: which steps, and for whose eyes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.time.notes import Session
from fudge_rules.engine.game import Game
from fudge_rules.engine.progress import Progress
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import Event, evolve
from fudge_rules.engine.text import clean
from fudge_rules.engine.wording import Audience, Line
from fudgetui.audience import Readership
from fudgetui.recap.rolls import Roll, rolls_for_players, rolls_of
from fudgetui.store.errors import Damaged
from fudgetui.store.journal.entry import Entry, Step
from fudgetui.store.journal.history import History

PROGRESS_EVERY = 500
_A_LONG_RUN = 500


@record
class Moment:
    """A step that stands, and the game on either side of it. It holds only what the audience knows."""

    step: Step
    lines: list[Line]
    events: list[Event]
    before: Game
    after: Game
    # Whether a label, such as what a roll was for, names nothing that is hidden from the audience.
    may_read: Callable[[str], bool]
    # Gives the rolls, each by the `number` of its line of arithmetic.
    rolls: Callable[[], dict[int, Roll]]

    def character(self, who: int) -> Character | None:
        return self.after[Roster].by_id.get(who) or self.before[Roster].by_id.get(who)


class Selection:
    """One session, or with None the whole campaign."""

    def __init__(
        self,
        history: History,
        session: int | None = None,
        audience: Audience = "gm",
        progress: Progress | None = None,
    ) -> None:
        self.campaign = clean(history.journal.folder.name)
        self.session = session
        self.audience = audience
        present = history.game_at(len(history.journal))
        self._readership = Readership(history, present, audience)
        self.present = self._readership.game(present)
        self._history = history
        self._progress = progress
        last = self.present[Session].number
        if session is not None and session > last:
            raise NotAllowed(f"There is no session {session}. The last is {last}.")

    def moments(self, *, from_the_start: bool = False) -> Iterator[Moment]:
        """In order, without what was undone or amended. `from_the_start` takes in the earlier sessions."""
        first = 1 if from_the_start else self.session or 1
        for _, moment in moments_in(self._history, self._readership, self._entries(first), self._progress):
            if self.session and moment.step.session > self.session:
                return
            if moment.step.session >= first:
                yield moment

    def _entries(self, first_session: int) -> list[int]:
        journal = self._history.journal
        wanted = []
        for number in self._history.chain(len(journal)):
            if journal.session(number) < first_session:
                break
            if not self.session or journal.session(journal.base(number)) <= self.session:
                wanted.append(number)
        return wanted[::-1]


def moments_in(
    history: History, reader: Readership, numbers: Sequence[int], progress: Progress | None = None
) -> Iterator[tuple[int, Moment]]:
    """Each step of these entries, with its entry's number. Each entry must build on the one before it."""
    game = known = None
    for done, entry in enumerate(_read(history, numbers), 1):
        if progress and done % PROGRESS_EVERY == 0:
            progress(done, len(numbers))
        game = game or history.game_at(entry.base)
        for step in entry.steps:
            events = history.events(step)
            before, game = game, _evolved(history, game, events, entry)
            was = known or reader.game(before)
            known = was if game.state is before.state else reader.game(game)
            lines = reader.lines(entry, step)
            may_read = partial(reader.may_read, game)
            if reader.audience == "gm":
                rolls = partial(rolls_of, game, events)
            else:
                rolls = partial(rolls_for_players, was, known, events, may_read)
                events = reader.events(events, was, known) if lines else []
            yield entry.number, Moment(reader.step(step, lines), lines, events, was, known, may_read, rolls)


def _read(history: History, numbers: Sequence[int]) -> Iterator[Entry]:
    """A long run is read past the segments that the journal keeps for the screen."""
    if len(numbers) < _A_LONG_RUN:
        return map(history.journal.__getitem__, numbers)
    wanted = set(numbers)
    return (entry for entry in history.journal.entries(numbers[0], numbers[-1] + 1) if entry.number in wanted)


def _evolved(history: History, game: Game, events: list[Event], entry: Entry) -> Game:
    try:
        return Game(game.book, evolve(game.state, events))
    except LookupError as error:
        fault = f"has an entry {entry.number} that does not fit those before it"
        raise Damaged.at(history.journal.folder, "journal", fault) from error
