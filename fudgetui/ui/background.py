"""Work that typing must never wait for."""

from collections.abc import Callable
from threading import Event

from textual.app import App
from textual.timer import Timer
from textual.widget import Widget
from textual.worker import get_current_worker

from fudgetui.ui.faults import Faulted, explain

Wanted = Callable[[], bool]

# Long enough for the key that asked to be painted first, and for a fast typist to outrun it.
PAUSE = 0.05

_key_answered = Event()
_key_answered.set()


def give_way(app: App[None]) -> None:
    """A key has come, so all background work rests until what it did is on the screen."""
    _key_answered.clear()
    app.call_after_refresh(_key_answered.set)


def in_background(owner: Widget, group: str, work: Callable[[Wanted], object]) -> None:
    """Run `work` on a thread, in place of whatever of this group is still running.

    It is given a function to ask often whether it is still wanted.
    """

    def run() -> None:
        worker = get_current_worker()

        def wanted() -> bool:
            if not _key_answered.wait(PAUSE):
                _key_answered.set()
            return not worker.is_cancelled

        try:
            work(wanted)
        except Exception as error:
            owner.post_message(Faulted(explain(group, error)))

    owner.run_worker(run, group=group, exclusive=True, thread=True)


class Latest:
    """Work on a question that the next key may change. Only the latest question is worked on."""

    def __init__(self, owner: Widget, name: str) -> None:
        self.question: object = None
        self._owner = owner
        self._name = name
        self._timer: Timer | None = None

    def is_new(self, question: object) -> bool:
        """If it is, work on the last one stops."""
        if question == self.question:
            return False
        self.question = question
        self._owner.workers.cancel_group(self._owner, self._name)
        if self._timer:
            self._timer.stop()
        return True

    def start(self, work: Callable[[Wanted], object]) -> None:
        self._timer = self._owner.set_timer(PAUSE, lambda: in_background(self._owner, self._name, work))
