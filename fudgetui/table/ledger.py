"""Turning decided commands into journal entries."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from fudge_rules.core.time.notes import Session
from fudge_rules.engine.codec import Codec
from fudge_rules.engine.commands import store_command
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import REAL_DICE, Play
from fudge_rules.engine.text import shortened
from fudge_rules.engine.wording import Line
from fudgetui.language.parser import Language
from fudgetui.store.journal.entry import Action, Entry, Mark, Step
from fudgetui.store.journal.history import History
from fudgetui.store.layout import FORMAT


def without_dice(command: Command) -> Command:
    """The events hold the dice."""
    return command.without_common(*REAL_DICE, "got")


def step_of(
    history: History, play: Play, origin: int | None = None, language: Language | None = None
) -> Step:
    """`origin` is for a command that is decided again. Any other belongs to the next entry."""
    return stored_step(history.codec, play, origin or len(history.journal) + 1, language)


def stored_step(codec: Codec, play: Play, origin: int, language: Language | None = None) -> Step:
    """The `language` that read the command serves again, since it may have read the full line already."""
    language = language or Language(play.before)
    command = without_dice(play.command)
    stored = store_command(play.before, command)
    return replace(results_of(codec, play), origin=origin, command=stored, line=language.write(command))


def results_of(codec: Codec, play: Play) -> Step:
    """A step with all that came of a command, but without the command."""
    return Step(
        format=FORMAT,
        origin=0,
        line="",
        at=play.now,
        session=play[Session].number,
        area=play.command.verb.area,
        who=play.involved,
        secret=play.secret,
        wording=tuple(play.wording),
        events=tuple(map(codec.encode, play.events)),
        needs=play.book.packages_behind([play.command.verb, *map(type, play.events)]),
    )


def marks_of(play: Play) -> list[Mark]:
    return [Mark(kind=kind, label=shortened(label, 80)) for kind, label in play.marks]


def commit(
    history: History,
    action: Action,
    typed: str,
    after: Game,
    *,
    base: int,
    tip: int | None = None,
    wording: Sequence[Line] = (),
    steps: Sequence[Step] = (),
    marks: Sequence[Mark] = (),
) -> int:
    """The entry is on disk when this returns its number."""
    entry = Entry(
        format=FORMAT,
        number=len(history.journal) + 1,
        action=action,
        written=datetime.now(UTC).isoformat(timespec="seconds"),
        at=after.now,
        session=after[Session].number,
        typed=typed,
        base=base,
        previous=history.head,
        tip=tip,
        wording=tuple(wording),
        steps=tuple(steps),
        marks=tuple(marks),
    )
    history.append(entry, after.state)
    return entry.number
