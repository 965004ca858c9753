"""The worked spells of the supplement, read from their data file."""

from collections.abc import Iterator
from typing import Any

from fudge_rules.core.effects import Outcome
from fudge_rules.core.levels import STANDARD_NAMES, TERRIBLE
from fudge_rules.engine.data import data_file
from fudge_rules.systems.four_by_five.designs import Design


def _level(name: str) -> int:
    rung, _, beyond = name.partition("+")
    return STANDARD_NAMES.index(rung) + TERRIBLE + int(beyond or 0)


def worked_spells() -> Iterator[tuple[str, Design, str]]:
    """Each with its line of help."""
    for name, entry in data_file(__name__, "worked_spells.toml").items():
        design: dict[str, Any] = dict(entry)
        about = design.pop("about")
        design["action"], design["realm"] = design.pop("skill").split()
        design |= {factor: _level(level) for factor, level in design.pop("factors").items()}
        design["does"] = tuple(Outcome(**outcome) for outcome in design.get("does", ()))
        yield name, Design(**design), about
