"""As much of a stored step as this folder reads. The journal imports it, so it cannot import the journal."""

from collections.abc import Mapping
from typing import Any, Protocol

from fudge_rules.engine.commands import StoredCommand
from fudge_rules.engine.wording import Line

StoredEvent = Mapping[str, Any]


class Step(Protocol):
    @property
    def format(self) -> int: ...

    @property
    def command(self) -> StoredCommand | None: ...

    @property
    def line(self) -> str: ...

    @property
    def area(self) -> str: ...

    @property
    def secret(self) -> bool: ...

    @property
    def wording(self) -> tuple[Line, ...]: ...

    @property
    def events(self) -> tuple[dict[str, Any], ...]: ...


def is_old(step: Step) -> bool:
    return step.format <= 2


def has_tie(entry_format: int) -> bool:
    """Format 1 did not tie an entry to those before it. A repair or a fork copies such entries unchanged."""
    return entry_format > 1
