"""Each entry's steps as they stand. An amendment holds the steps of every entry from the one it corrects."""

from collections import defaultdict
from collections.abc import Iterable

from fudgetui.store.journal.entry import Entry, Step
from fudgetui.store.journal.journal import Journal


def by_origin(steps: Iterable[Step]) -> dict[int, tuple[Step, ...]]:
    found: dict[int, list[Step]] = defaultdict(list)
    for step in steps:
        found[step.origin].append(step)
    return {origin: tuple(each) for origin, each in found.items()}


class InEffect:
    """The entries that were not undone, as of one entry. It looks only as far back as it is asked."""

    def __init__(self, journal: Journal, last: int) -> None:
        self._journal = journal
        self._next = journal.head(last)
        self._numbers: set[int] = set()
        self._amended: dict[int, tuple[Entry, tuple[Step, ...]]] = {}

    def __contains__(self, number: int) -> bool:
        """An undo or redo always counts, because it is never itself undone."""
        self._look_back_to(number)
        return number in self._numbers or self._journal.head(number) != number

    def steps_of(self, number: int) -> tuple[Entry, tuple[Step, ...]]:
        """The steps that began in this entry, and the entry that now holds them."""
        if number in self and number in self._amended:
            return self._amended[number]
        entry = self._journal[number]
        return entry, tuple(step for step in entry.steps if entry.action != "amend" or step.origin == number)

    def _look_back_to(self, number: int) -> None:
        journal = self._journal
        while self._next >= max(number, 1):
            latest = self._next
            self._numbers.add(latest)
            self._next = journal.base(latest)
            if self._next != journal.previous(latest) and (entry := journal[latest]).action == "amend":
                self._next = entry.previous
                for origin, steps in by_origin(entry.steps).items():
                    self._amended.setdefault(origin, (entry, steps))
