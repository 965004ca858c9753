"""Undo, redo and rewind: entries that name the entry to go to, so nothing is erased."""

from collections.abc import Iterator
from itertools import islice, takewhile

from fudge_rules.engine.grammar import Arg, Command, Maybe
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import shortened
from fudge_rules.engine.wording import Line
from fudgetui.store.journal.entry import Action
from fudgetui.store.journal.history import History
from fudgetui.store.journal.journal import Journal
from fudgetui.table.call import Call
from fudgetui.table.ledger import commit
from fudgetui.table.reply import Reply
from fudgetui.table.verbs.arguments import ENTRY

rules = Rules("log")

_TIMES = Maybe(Arg("count", Number(highest=10**9)))


def _back_from(journal: Journal, number: int) -> Iterator[int]:
    while number:
        yield number
        number = journal.previous(number)


def _tip(journal: Journal) -> int:
    """The furthest that redo can go. Any new play makes it the present."""
    last = len(journal)
    return last and (journal[last].tip or journal.head(last))


def _go(call: Call, action: Action, to: int, said: str, tip: int | None = None) -> Reply:
    game = call.history.game_at(to)
    lines = (Line(said, game.now, "warn", players=""),)
    return Reply(
        lines=lines, entry=commit(call.history, action, call.typed, game, base=to, tip=tip, wording=lines)
    )


def _named(journal: Journal, entries: list[int]) -> str:
    if len(entries) == 1:
        return f"#{entries[0]}, “{shortened(journal[entries[0]].typed, 60)}”"
    return f"{len(entries)} entries, #{min(entries)} to #{max(entries)}"


def _check_enough(verb: str, there: int, wanted: int) -> None:
    if not there:
        raise NotAllowed(f"There is nothing to {verb}.")
    if there < wanted:
        only = "is only 1 entry" if there == 1 else f"are only {there} entries"
        raise NotAllowed(f"There {only} to {verb}. Say “{verb} {there}”.")


def _to_undo(history: History, count: int) -> list[int]:
    """Latest first."""
    undone = list(islice(_back_from(history.journal, history.head), count))
    _check_enough("undo", len(undone), count)
    return undone


def _to_redo(history: History, count: int) -> list[int]:
    """Latest first."""
    journal, head = history.journal, history.head
    ahead = list(takewhile(lambda number: number > head, _back_from(journal, _tip(journal))))
    _check_enough("redo", len(ahead), count)
    return ahead[-count:]


@rules.verb("undo", _TIMES, examples=["undo", "undo 3"], plain=True)
def undo(call: Call, count: int = 1) -> Reply:
    """Take back a mistake: the last command, and all that it caused. There is no limit."""
    journal = call.history.journal
    undone = _to_undo(call.history, count)
    return _go(call, "undo", journal.previous(undone[-1]), f"Undid {_named(journal, undone)}", _tip(journal))


@rules.verb("redo", _TIMES, examples=["redo"], plain=True)
def redo(call: Call, count: int = 1) -> Reply:
    """Bring back what was undone, with the same dice. Any new command ends the chance to."""
    journal, redone = call.history.journal, _to_redo(call.history, count)
    return _go(call, "redo", redone[0], f"Redid {_named(journal, redone)}", _tip(journal))


@rules.verb("rewind", Arg("number", ENTRY), examples=["rewind 3"], plain=True)
def rewind(call: Call, number: int) -> Reply:
    """Put the campaign back as it stood after an entry. One undo takes that back."""
    call.require_entry(number)
    head = call.history.journal.head(number)
    if head == call.history.head:
        raise NotAllowed(f"The campaign stands as it did after entry {number} already.")
    return _go(call, "rewind", head, f"Rewound to #{number}" if number else "Rewound to the start")


def move_in_words(history: History, command: Command) -> str:
    """Where an undo, a redo or a rewind would go. Nothing for any other command."""
    journal, count = history.journal, command.args.get("count", 1)

    def after(number: int) -> str:
        return f"just after {_named(journal, [number])}" if number else "the start"

    if command.verb.run is undo:
        undone = _to_undo(history, count)
        where = f", to {after(journal.previous(undone[-1]))}" if count > 1 else ""
        return f"Take back {_named(journal, undone)}{where}"
    if command.verb.run is redo:
        return f"Bring back {_named(journal, _to_redo(history, count))}"
    if command.verb.run is rewind and command.args["number"] <= len(journal):
        return f"Put everything back to {after(journal.head(command.args['number']))}"
    return ""
