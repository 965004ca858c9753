"""One entry of the log in full, with the arithmetic of every roll."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult

from fudge_rules.core.calendar import dated
from fudge_rules.core.checks import CRITICAL, Rolled
from fudge_rules.core.levels import level_name, result_name
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import signed
from fudge_rules.engine.wording import Line, Tone
from fudgetui.table.log import Entry, Log
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.typeset import BLANK, GAP, labelled, ruled, side_by_side, widest, wrapped
from fudgetui.ui.ink import fit


class _Term(NamedTuple):
    """One row of a roll's sum."""

    amount: int
    name: str
    reading: str = ""
    sign: str = ""
    tone: Tone = "plain"


def _terms(game: Game, rolled: Rolled) -> Iterator[_Term]:
    yield _Term(
        rolled.base,
        rolled.trait + (" (untrained)" if rolled.untrained else ""),
        level_name(game, rolled.base),
    )
    yield from (_Term(each.amount, each.name, "secret" if each.secret else "") for each in rolled.modifiers)
    for throw in rolled.throws():
        yield _Term(throw.result, f"dice {throw}", "a natural" if abs(throw.result) >= CRITICAL else "")
    yield _Term(rolled.result, "result", result_name(game, rolled.result), "=", "heading")
    if rolled.against is not None:
        yield _Term(rolled.against, "difficulty", level_name(game, rolled.against), "vs")
        yield _Term(rolled.margin, "margin", "", "by", "good" if rolled.success else "bad")


def _real_time(entry: Entry) -> str:
    with suppress(ValueError, OverflowError, OSError):
        return f"{datetime.fromisoformat(entry.written).astimezone():%a %d %b %Y, %H:%M:%S}"
    return entry.written


class EntryScreen(Dialog[str]):
    def __init__(self, log: Log, number: int) -> None:
        self._log = log
        in_effect, entry = log.in_effect(len(log)), log[number]
        changed = tuple(step for step in entry.steps if step.changed)
        steps = changed if entry.action == "amend" else in_effect.steps_of(number)[1]
        self._entry = replace(entry, steps=steps)
        # The ladder is named as it was then.
        self._game = log.game_at(number)
        self._amendable = log.amendable(self._entry)
        amended = entry.action != "amend" and [s.wording for s in steps] != [s.wording for s in entry.steps]
        fate = " · undone" if number not in in_effect else " · amended since" if amended else ""
        super().__init__(f"Entry {number}{fate}")

    def body(self) -> ComposeResult:
        yield Reader(self._lines)

    def hints(self) -> Iterator[Hint]:
        if self._amendable:
            yield "Enter", "amend"
        if self.scrolled.show_vertical_scrollbar:
            yield "↑↓", "scroll"

    def action_choose(self) -> None:
        if step := self._amendable:
            self.dismiss(f"amend {step.origin} {step.line}")

    def _lines(self, width: int) -> Iterator[Text]:
        entry = self._entry
        yield from labelled([(self.ink(label, "muted"), text) for label, text in self._particulars()], width)
        yield from self._wording(entry.wording, width)
        for step in entry.steps:
            if len(entry.steps) > 1:
                yield BLANK
                yield from wrapped(self.ink(step.line, "note"), width, self.ink(f"#{step.origin} ", "muted"))
            yield from self._wording(step.wording, width)
            yield from self._sums([e for e in self._log.events(step) if isinstance(e, Rolled)], width)

    def _particulars(self) -> Iterator[tuple[str, Text]]:
        entry = self._entry
        yield "Typed", self.ink(entry.typed, "note")
        if len(entry.steps) == 1:
            yield "Read as", self.ink(entry.steps[0].line, "note")
        real_time = self.ink(f" · {_real_time(entry)}", "muted")
        yield "When", Text.assemble(f"Session {entry.session}, {dated(entry.at, self._game)}", real_time)
        secrets = sum(step.secret for step in entry.steps)
        if secrets:
            yield "Secret", self.ink("Yes" if secrets == len(entry.steps) else "In part", "magic")
        elif entry.steps:
            yield "Secret", Text("No")

    def _wording(self, lines: tuple[Line, ...], width: int) -> Iterator[Text]:
        if lines and len(self._entry.steps) <= 1:
            yield BLANK
        for line in lines:
            yield from wrapped(self.ink(line.text, line.tone), width, GAP if line.tone == "detail" else "")

    def _sums(self, rolls: Sequence[Rolled], width: int) -> Iterator[Text]:
        """Two abreast where they fit, so that the sides of an opposed roll can be compared."""
        needed = max((row.cell_len for rolled in rolls for row in self._sum(rolled)), default=0)
        half = (width - len(GAP)) // 2
        abreast, column = (2, half) if len(rolls) > 1 and needed <= half else (1, width)
        for first in range(0, len(rolls), abreast):
            blocks = [[self._title(r, column), *self._sum(r)] for r in rolls[first : first + abreast]]
            yield from (BLANK, *side_by_side(blocks, column))

    def _title(self, rolled: Rolled, width: int) -> Text:
        return ruled(
            self.ink(": ".join(filter(None, (rolled.throw.who, rolled.throw.purpose))), "heading"), width
        )

    def _sum(self, rolled: Rolled) -> Iterator[Text]:
        terms = list(_terms(self._game, rolled))
        names = widest((term.name for term in terms), 50)
        for term in terms:
            name = fit(Text(term.name), names).plain
            yield self.ink(
                f"{term.sign:>2} {signed(term.amount):>3}{GAP}{name}{GAP}{term.reading}", term.tone
            )
