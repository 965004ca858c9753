"""The rows of the manual's table."""

from collections.abc import Callable
from dataclasses import dataclass

HEADING = "| Measure | fudgetui | Beside | Ratio | Goal |\n| --- | --- | --- | --- | --- |"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


@dataclass(frozen=True)
class Comparison:
    measure: str
    ours: float
    beside: str
    theirs: float
    # The goal is one of these: a multiple to stay within, or a speed-up to reach.
    at_most: float = 0
    faster: float = 0
    unit: Callable[[float], str] = ms

    @property
    def is_met(self) -> bool:
        return (
            self.theirs >= self.faster * self.ours if self.faster else self.ours <= self.at_most * self.theirs
        )

    def __str__(self) -> str:
        if self.faster:
            ratio = f"{self.theirs / self.ours:,.0f}× faster | at least {self.faster:g}×"
        else:
            ratio = f"{self.ours / self.theirs:.2f}× | at most {self.at_most:g}×"
        figures = f"{self.unit(self.ours)} | {self.beside}: {self.unit(self.theirs)}"
        return f"| {self.measure} | {figures} | {ratio}{'' if self.is_met else ' **missed**'} |"
