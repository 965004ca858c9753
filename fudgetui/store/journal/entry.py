"""One entry of the journal: a command with all its consequences, or a move through the history."""

from dataclasses import field
from typing import Any, Literal

from fudge_rules.engine.commands import StoredCommand
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Line, MarkKind

Action = Literal["play", "amend", "rewind", "undo", "redo"]


@record
class Step:
    """One decided command."""

    # The format that it was decided in. An amendment can carry an older step into a newer entry.
    format: int = field(default=1, kw_only=True)
    # The entry that first held this command. It keeps that number when an amendment decides it again.
    origin: int
    # The command, without its dice. Formats 1 and 2 have only the line.
    command: StoredCommand | None = field(default=None, kw_only=True)
    # The same in full form, to show and to export. It is never read again.
    line: str
    # The game second at which it ended, and the play session it belongs to.
    at: int
    session: int
    # What sort of play it is, for filters: "dice", "fight", "shamans" and so on.
    area: str
    # The names of the characters involved.
    who: tuple[str, ...] = ()
    secret: bool = False
    # In an amendment: whether this step came out differently.
    changed: bool = False
    wording: tuple[Line, ...] = ()
    # Each has its stored name under "event".
    events: tuple[dict[str, Any], ...] = ()
    # The systems from other packages whose verb or events it has, each with its package.
    needs: dict[str, str] = field(default_factory=dict)


@record
class Mark:
    """A place on the replay timeline."""

    kind: MarkKind
    label: str


@record
class Entry:
    """The state after an entry is the state after its `base`, with the events of its steps applied.

    Entry 0 is the empty campaign. An undo or redo has no steps: its `base` is the entry it goes to.
    """

    # The format that it was written in.
    format: int = field(default=1, kw_only=True)
    number: int
    action: Action
    # Real time, ISO 8601 in UTC.
    written: str
    # The game second and the play session after this entry.
    at: int
    session: int
    typed: str
    base: int
    # Where undo goes from here. It differs from `base` only for an amendment or a rewind.
    previous: int
    # For an undo or redo: the last entry that redo can reach.
    tip: int | None = None
    # What the entry says about the log itself ("Undid …"), ahead of its steps' own wording.
    wording: tuple[Line, ...] = ()
    steps: tuple[Step, ...] = ()
    marks: tuple[Mark, ...] = ()

    @property
    def said(self) -> tuple[Line, ...]:
        return (*self.wording, *(line for step in self.steps for line in step.wording))

    @property
    def head(self) -> int:
        """The entry that the next one builds on."""
        return self.base if self.action in ("undo", "redo") else self.number
