"""Which of a journal's entries stand, which cannot be applied, and which are lost."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.index import Progress
from fudgetui.store.repair.salvage import Salvage

# Raises ValueError for an entry that the rules cannot read or apply.
Verify = Callable[[Entry], None]


@dataclass
class Survey:
    salvage: Salvage
    # Entry 0, the empty campaign, always stands.
    standing: set[int] = field(default_factory=lambda: {0})
    lost: list[range] = field(default_factory=list)
    # Readable, but the rules refuse it, for this reason.
    refused: dict[int, str] = field(default_factory=dict)
    # Readable, but builds on an entry that does not stand.
    stranded: list[int] = field(default_factory=list)
    # The highest entry known to have been written.
    last: int = 0

    @classmethod
    def take(cls, salvage: Salvage, verify: Verify | None, progress: Progress | None) -> "Survey":
        survey = cls(salvage)
        for entry in salvage.entries(progress):
            survey._lose_through(entry.number - 1)
            survey._judge(entry, verify)
            survey.last = entry.number
        survey._lose_through(salvage.last_named)
        return survey

    def problems(self) -> list[str]:
        problems = [f"{name} {fault}." for name, fault in sorted(self.salvage.faults.items())]
        if self.lost:
            problems.append(f"Lost: {_listed(self.lost)}.")
        if not self.salvage.end_known:
            problems.append(
                f"Lost: anything from entry {self.last + 1} on. No file says how far the journal went."
            )
        problems += (f"The rules cannot apply entry {number}: {why}." for number, why in self.refused.items())
        if self.stranded:
            listed = _listed(_runs(self.stranded))
            problems.append(f"Readable, but built on an entry that is lost or cannot be applied: {listed}.")
        return problems

    def _lose_through(self, number: int) -> None:
        if number > self.last:
            self.lost.append(range(self.last + 1, number + 1))
            self.last = number

    def _judge(self, entry: Entry, verify: Verify | None) -> None:
        if entry.base not in self.standing:
            self.stranded.append(entry.number)
            return
        try:
            if verify:
                verify(entry)
        except ValueError as error:
            self.refused[entry.number] = " ".join(str(error).split()).rstrip(".")
        else:
            self.standing.add(entry.number)


def _runs(numbers: Iterable[int]) -> list[range]:
    runs: list[range] = []
    for number in numbers:
        start = runs.pop().start if runs and runs[-1].stop == number else number
        runs.append(range(start, number + 1))
    return runs


def _listed(runs: list[range]) -> str:
    """Such as "entry 4", or "entries 4, 7 to 9"."""
    listed = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"entry {listed}" if sum(map(len, runs)) == 1 else f"entries {listed}"
