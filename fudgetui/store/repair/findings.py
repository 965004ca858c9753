"""What became of each entry of a line of play, in words for the GM."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

# The reasons for the rest are in lines.txt.
REFUSALS_TOLD = 5


@dataclass
class Findings:
    # The last entry that is kept, and the last that is known to have been written.
    entries: int = 0
    last: int = 0
    lost: list[int] = field(default_factory=list)
    restored: list[int] = field(default_factory=list)
    decided_again: set[int] = field(default_factory=set)
    different: set[int] = field(default_factory=set)
    refused: dict[int, str] = field(default_factory=dict)
    wrong_checkpoints: list[int] = field(default_factory=list)
    # For lines.txt: what cannot stand, and what an entry said before it came out differently.
    lines: list[str] = field(default_factory=list)

    def problems(self) -> list[str]:
        findings: dict[str, Collection[int]] = {
            "Restored exactly, by its checksum": self.restored,
            "Lost": self.lost,
            "Decided again, with the same dice": self.decided_again,
            "With a different result than before": self.different,
        }
        refusals = list(self.refused.items())
        told, untold = refusals[:REFUSALS_TOLD], refusals[REFUSALS_TOLD:]
        return [f"{finding}: {listed(numbers)}." for finding, numbers in findings.items() if numbers] + [
            *(f"The rules cannot apply entry {number}: {why}." for number, why in told),
            *([f"Nor can they apply {listed(dict(untold))}."] if untold else []),
        ]


def listed(numbers: Iterable[int]) -> str:
    """Such as "entry 4", or "entries 4, 7 to 9"."""
    runs: list[range] = []
    for number in sorted(numbers):
        start = runs.pop().start if runs and runs[-1].stop == number else number
        runs.append(range(start, number + 1))
    text = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"entry {text}" if sum(map(len, runs)) == 1 else f"entries {text}"
