"""How much the benchmark measures, in its full form and in its quick one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    # The entries of the long campaigns.
    sizes: tuple[int, ...]
    # How many of each a median is taken from.
    starts: int
    presses: int
    runs: int
    # How many of the forecast's fights are really played through `round`.
    fights: int


FULL = Plan(sizes=(10_000, 100_000), starts=21, presses=31, runs=9, fights=360)
QUICK = Plan(sizes=(1_000,), starts=3, presses=7, runs=3, fights=60)
