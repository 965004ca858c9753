"""Work that typing must never wait for."""

import time
from collections.abc import Callable

from textual.widget import Widget
from textual.worker import get_current_worker

from fudgetui.ui.faults import Faulted, explain

Wanted = Callable[[], bool]


def in_background(owner: Widget, group: str, work: Callable[[Wanted], object]) -> None:
    """Run `work` on a thread, in place of whatever of this group is still running.

    It is given a function to ask often whether it is still wanted.
    """

    def run() -> None:
        worker = get_current_worker()

        def wanted() -> bool:
            # Giving up the interpreter here lets a key be handled at once, not at the end of a time slice.
            time.sleep(0)
            return not worker.is_cancelled

        try:
            work(wanted)
        except Exception as error:
            owner.post_message(Faulted(explain(group, error)))

    owner.run_worker(run, group=group, exclusive=True, thread=True)
