"""Long play, which is decided on a worker thread and then written on the table's own."""

from fudge_rules.engine.game import Game
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import State
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.history import History

# The most that is decided while the screen waits. They are counts, so a line acts alike on every machine.
QUICK_ROLLS = 40
QUICK_STEPS = 15
# In a larger fight, even who will do what takes long to work out, before any roll.
QUICK_FIGHTERS = 100


class Lengthy(Exception):
    """The command is too long to keep the screen waiting. It is decided again, with the same dice."""


def only_if_quick(done: int, total: int) -> None:
    """Hears a command's progress. Rolls come with no total, and steps, such as a scene's, with one."""
    if total > QUICK_STEPS or done > QUICK_ROLLS:
        raise Lengthy


class PendingHistory(History):
    """A worker thread's own history. It holds back the entry that it is given."""

    def __init__(self, history: History) -> None:
        super().__init__(history.journal, history.book)
        self._began_at = self._place()
        self._held: tuple[Entry, State] | None = None

    def _place(self) -> tuple[int, int]:
        return len(self.journal), self.journal.digest(len(self.journal))

    def append(self, entry: Entry, state: State) -> None:
        self._held = entry, state

    @property
    def game_after(self) -> Game:
        assert self._held
        return Game(self.book, self._held[1])

    def write_to(self, history: History) -> None:
        assert self._held
        if self._place() != self._began_at:
            raise NotAllowed(
                "The game changed while that was worked out, so it was not played. Enter it again."
            )
        history.append(*self._held)
