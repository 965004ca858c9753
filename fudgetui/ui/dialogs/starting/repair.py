"""Offering to repair a campaign, with what a repair would do."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult

from fudge_rules.engine.text import clean
from fudgetui.store.repair.check import check
from fudgetui.table.referee import TableReferee
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.typeset import BLANK, wrapped
from fudgetui.ui.faults import explain

_PROMISE = (
    "A repair deletes nothing: the files that it replaces are set aside, and another line of play becomes "
    "a campaign of its own. If the folder is still syncing, let that finish instead. "
    "If you put an older copy back on purpose, press Esc and play on."
)


class RepairScreen(Dialog[bool]):
    DEFAULT_CSS = "RepairScreen #frame { max-width: 90; }"
    leaving = "not now"

    def __init__(self, folder: Path) -> None:
        super().__init__(f"{clean(folder.name)} needs a repair")
        self._folder = folder
        self._problems: list[str] | None = None
        self._reader = Reader(self._lines)

    def body(self) -> ComposeResult:
        yield self._reader

    def hints(self) -> Iterator[Hint]:
        if self._problems is not None:
            yield "Enter", "repair and play"

    def on_mount(self) -> None:
        self.run_worker(self._check())

    async def _check(self) -> None:
        try:
            report = await asyncio.to_thread(check, self._folder, TableReferee())
        except Exception as error:
            self.tell(explain("checking a campaign", error), "bad")
            return
        self._problems = [*report.problems, *report.remarks]
        self._reader.redraw()
        self.tell()

    def action_choose(self) -> None:
        """An Enter that was typed ahead does nothing: the GM must have had the findings to read."""
        if self._problems is not None:
            self.dismiss(True)

    def _lines(self, width: int) -> Iterator[Text]:
        for problem in ["Checking the journal…"] if self._problems is None else self._problems:
            yield from wrapped(Text(clean(problem)), width, self.ink("• ", "warn"))
        yield BLANK
        yield from wrapped(self.ink(_PROMISE, "muted"), width)
