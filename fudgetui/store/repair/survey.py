"""Going through a line of play: which entries stand, which must be decided again, and which are lost."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from fudge_rules.engine.codec import Codec
from fudge_rules.engine.progress import Progress
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.state import Event, State, evolve
from fudge_rules.engine.text import shortened
from fudge_rules.engine.wording import Line
from fudgetui.store.errors import Flaw, MissingSystem
from fudgetui.store.journal import document
from fudgetui.store.journal.entry import Entry, Mark, Step
from fudgetui.store.journal.history import step_events
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import FORMAT
from fudgetui.store.repair.branches import Branch
from fudgetui.store.repair.findings import Findings
from fudgetui.store.repair.salvage import Salvage
from fudgetui.store.repair.scraps import Condition


class Redecided(NamedTuple):
    step: Step
    marks: list[Mark]
    state: State


class Referee(Protocol):
    """What a repair needs of the rules and the command language, which the store does not know."""

    @property
    def book(self) -> Rulebook: ...

    def decide_again(self, state: State, step: Step, events: list[Event]) -> Redecided:
        """With the dice of its `events`. Raises a Refusal if it cannot stand."""

    def with_dice(self, state: State, step: Step, events: list[Event]) -> str:
        """The line to type for the same result."""


@dataclass(frozen=True, slots=True)
class _After:
    """Where things stand after an entry."""

    # The entry to build on. For one that is gone, that is an earlier one.
    head: int
    state: State
    at: int = 0
    session: int = 0
    # The state may not be the one that later entries were decided on.
    in_doubt: bool = False


class Survey:
    """What it has `found` is complete once `kept` has ended."""

    def __init__(
        self, salvage: Salvage, branch: Branch, referee: Referee, cached: Journal | None = None
    ) -> None:
        """`cached` is the same journal, opened, if its checkpoints are to be compared with its entries."""
        self._salvage, self._branch, self._referee, self._cached = salvage, branch, referee, cached
        self._codec = Codec(referee.book)
        self.found = Findings()
        self._present = _After(0, State())
        # Each is kept only until the last entry that builds on it.
        self._after = {0: self._present}
        self._gone: dict[int, int] = {}
        # Since an entry from another copy of the campaign, every state is in doubt.
        self._spliced = False

    def kept(self, progress: Progress | None = None) -> Iterator[Entry]:
        """The repaired journal. Entries keep their numbers, because links and wording name them."""
        before = self._present
        for entry, condition in self._readable(progress):
            self._lose_through(entry.number - 1)
            self.found.last = entry.number
            if kept := self._judge(entry, condition):
                yield from (_stand_in(n, before, kept) for n in range(self.found.entries + 1, kept.number))
                self.found.entries, before = kept.number, self._present
                yield kept
        self._lose_through(max((version.last for version in self._branch), default=0))

    def _readable(self, progress: Progress | None) -> Iterator[tuple[Entry, Condition]]:
        digest: int | None = 0
        for name, (stored, condition) in self._salvage.scraps(self._branch, progress):
            try:
                entry = document.decode(stored)
            except Flaw as flaw:
                self._salvage.faults.setdefault(name, f"has an entry that {flaw}")
                continue
            if entry.number <= self.found.last:
                continue
            if entry.number > self.found.last + 1 or condition == "altered":
                digest = None
            if digest is not None and not document.follows(stored, digest):
                self._salvage.faults.setdefault(name, document.from_another_copy(entry.number))
                self._spliced = True
            if condition != "altered" and (digest is not None or document.FOLLOWS in stored):
                digest = document.digest_after(stored, document.digest_before(stored, digest or 0))
            yield entry, condition

    def _lose_through(self, number: int) -> None:
        for lost in range(self.found.last + 1, number + 1):
            self.found.lost.append(lost)
            self._drop(lost, self._present)
        self.found.last = max(self.found.last, number)

    def _drop(self, number: int, instead: _After) -> None:
        self._gone[number] = instead.head
        self._reach(number, replace(instead, in_doubt=True))

    def _reach(self, number: int, after: _After) -> None:
        self._present = after
        if number in self._salvage.last_use:
            self._after[number] = after

    def _judge(self, entry: Entry, condition: Condition) -> Entry | None:
        base = self._after[entry.base]
        if self._salvage.last_use[entry.base] == entry.number:
            del self._after[entry.base]
        if condition == "altered":
            if not (confirmed := self._confirmed(entry, base)):
                self.found.lost.append(entry.number)
                self.found.lines.append(
                    f"\n# Entry {entry.number} was altered. It now reads: {_one_line(entry.typed)}"
                )
                self._drop(entry.number, self._present)
                return None
            self.found.decided_again.add(entry.number)
            entry = confirmed
        elif condition == "restored":
            self.found.restored.append(entry.number)
        doubtful = base.in_doubt or self._spliced
        steps, marks, state = self._play(entry, base.state, again=doubtful)
        if entry.steps and not steps:
            self._drop(entry.number, base)
            return None
        if doubtful:
            self.found.decided_again.add(entry.number)
        changes: dict[str, Any] = {}
        if doubtful or len(steps) < len(entry.steps):
            at, session = (steps[-1].at, steps[-1].session) if steps else (base.at, base.session)
            changes = {"at": at, "session": session}
            if steps != entry.steps:
                changes |= {"steps": steps, "marks": marks if doubtful else entry.marks}
                # So that the manifest is raised, and an older release does not take the steps for damage.
                changes["format"] = FORMAT
        for name, link in (("base", entry.base), ("previous", entry.previous), ("tip", entry.tip)):
            if link in self._gone:
                changes[name] = self._gone[link]
        kept = replace(entry, **changes) if changes else entry
        in_doubt = doubtful or entry.number in self.found.refused
        self._reach(entry.number, _After(kept.head, state, kept.at, kept.session, in_doubt))
        if not self._checkpoint_agrees(entry.number, state):
            self.found.wrong_checkpoints.append(entry.number)
        return kept

    def _play(
        self, entry: Entry, state: State, *, again: bool
    ) -> tuple[tuple[Step, ...], tuple[Mark, ...], State]:
        """The steps that stand, their marks if they were decided `again`, and the state after them."""
        steps: list[Step] = []
        marks: list[Mark] = []
        for old in entry.steps:
            events: list[Event] = []
            try:
                events = self._events(old)
                if not again:
                    state = evolve(state, events)
                    steps.append(old)
                    continue
                new, new_marks, state = self._referee.decide_again(state, old, events)
            except (Refusal, LookupError, ValueError) as error:
                self._refuse(entry, old, _why(error), self._referee.with_dice(state, old, events))
                continue
            steps.append(new)
            marks += new_marks
            if [line.text for line in new.wording] != [line.text for line in old.wording]:
                self.found.different.add(entry.number)
                self.found.lines += (
                    f"\n# Entry {entry.number} stands, with a different result. It was:",
                    *_said(old),
                )
        return tuple(steps), tuple(marks), state

    def _confirmed(self, entry: Entry, base: _After) -> Entry | None:
        """An altered entry is trusted if its line and dice still give exactly its events."""
        if entry.action != "play" or len(entry.steps) != 1 or base.head != self._present.head:
            return None
        try:
            old = replace(entry.steps[0], wording=(), origin=entry.number)
            step, marks, _ = self._referee.decide_again(base.state, old, self._events(old))
        except (Refusal, ValueError, MissingSystem):
            return None
        fresh: dict[str, Any] = {
            "typed": step.line,
            "at": step.at,
            "session": step.session,
            "previous": entry.base,
        }
        fresh |= {"format": FORMAT, "tip": None, "wording": (), "steps": (step,), "marks": tuple(marks)}
        return replace(entry, **fresh) if step.events == old.events else None

    def _refuse(self, entry: Entry, step: Step, why: str, line: str) -> None:
        self.found.refused.setdefault(entry.number, why)
        self.found.lines += (f"\n# Entry {entry.number}, session {step.session}: {why}.", *_said(step), line)

    def _events(self, step: Step) -> list[Event]:
        return step_events(self._referee.book, self._codec, step, self._salvage.folder)

    def _checkpoint_agrees(self, number: int, state: State) -> bool:
        saved = self._cached.checkpoint(number) if self._cached else None
        try:
            return saved is None or self._codec.decode_state(json.loads(saved)) == state
        except ValueError:
            return False


def _stand_in(number: int, before: _After, following: Entry) -> Entry:
    """Holds the place of an entry that is gone. It changes nothing, and nothing links to it."""
    note = f"Entry {number} could not be kept when the campaign was repaired."
    return Entry(
        format=following.format,
        number=number,
        action="play",
        written=following.written,
        at=before.at,
        session=before.session,
        typed="",
        base=before.head,
        previous=before.head,
        wording=(Line(note, before.at, "muted", players=""),),
    )


def _why(error: Exception) -> str:
    if isinstance(error, Refusal):
        return _one_line(error.reason).rstrip(".")
    return "it does not fit the entries before it" if isinstance(error, LookupError) else f"it has {error}"


def _said(step: Step) -> Iterator[str]:
    return (f"#   {text}" for line in step.wording for text in line.text.splitlines())


def _one_line(text: str) -> str:
    return shortened(" ".join(text.split()), 200)
