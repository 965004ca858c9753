"""The table's answer to a line."""

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import Any

from fudge_rules.engine.dice import DiceCall, Throw
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.progress import Progress
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Line
from fudgetui.table.requests import Request


@record
class DiceQuestion:
    """A player's roll that the line is waiting for. Nothing has been written."""

    call: DiceCall
    line: str
    # What the line means, and the game in which it was read.
    command: Command
    game: Game
    subjects: tuple[str, ...]
    thrown: tuple[Throw, ...]
    # What has come of the dice so far, in the GM's words.
    so_far: tuple[Line, ...] = ()


@record
class Reply:
    ok: bool = True
    # The log's wording, or the reason for a refusal.
    lines: tuple[Line, ...] = ()
    # The entry that was written, if any.
    entry: int | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    # The part of the line at fault.
    span: tuple[int, int] | None = None
    # For a refusal: whole lines that would be accepted, the likeliest first.
    offers: tuple[str, ...] = ()
    # A line to put up for editing, such as the first of those, or the old line to amend.
    offer: str | None = None
    question: DiceQuestion | None = None
    request: Request | None = None
    # Slow work for the app to finish on a worker thread. It stops if the function that hears of its progress
    # raises `Abandoned`.
    later: Callable[[Progress], "Reply"] | None = None
    # Whether that work is play, which later lines must wait for.
    is_play: bool = False
    # Play that a worker thread has decided. The app calls this on its own thread, to write it.
    write: Callable[[], "Reply"] | None = None
    # The game that writing it will bring.
    game_after: Game | None = None
    # A fault of the app's own, rather than a refusal.
    crashed: bool = False

    @property
    def text(self) -> str:
        return "\n".join(("  " if line.tone == "detail" else "") + line.text for line in self.lines)
