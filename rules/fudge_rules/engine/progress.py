"""How long work says how far it has come, and is stopped."""

from collections.abc import Callable

# It is told how much is done, and of what total. It stops the work by raising.
Progress = Callable[[int, int], None]


class Abandoned(Exception):
    """Nobody wants the answer any more."""


def unheard(done: int, total: int) -> None:
    """For work whose progress nobody is shown."""


def while_wanted(wanted: Callable[[], bool]) -> Progress:
    """It shows nothing, and abandons the work once that is no longer wanted."""

    def progress(done: int, total: int) -> None:
        if not wanted():
            raise Abandoned

    return progress
