"""The whole campaign as one line, with its sessions, fights, contests and notes, and where a replay is."""

from rich.text import Text

from fudge_rules.engine.wording import MarkKind
from fudgetui.table.log import LANDMARKS, Log
from fudgetui.ui.ink import styled
from fudgetui.ui.theme import Role
from fudgetui.ui.widgets.canvas import Box

# Where several fall on one cell, the first here is drawn.
_SIGNS: dict[MarkKind, tuple[str, Role]] = {
    "session": ("§", "heading"),
    "scene": ("¶", "heading"),
    "fight": ("×", "bad"),
    "contest": ("◆", "magic"),
    "note": ("•", "good"),
}


class Timeline(Box):
    def __init__(self, log: Log) -> None:
        super().__init__("timeline")
        self.frame_role = "past"
        self.number = 0
        self.pace = ""
        self._log = log
        self._cells = 1
        self._signs: tuple[tuple[int, int], dict[int, MarkKind]] = (0, 0), {}

    def need(self, width: int) -> int:
        return 4

    def least(self, width: int) -> int:
        return 1

    def number_at(self, x: int) -> int:
        cell = min(max(x - 1 - self.inset, 0), self._cells - 1)
        return round(cell * len(self._log) / max(self._cells - 1, 1))

    def inside(self, width: int, height: int) -> list[Text]:
        self._cells = max(width - 2, 1)
        near = self._log.mark_beyond(self.number + 1, -1, LANDMARKS)
        self.title = styled(f"Entry {self.number} of {len(self._log)}", "past")
        self.title += styled(f" · {self.pace} · read-only", "muted")
        self.corner = Text("  ").join(
            Text.assemble(sign, (f" {kind}", "muted")) for kind, sign in _SIGNS.items() if width >= 106
        )
        self.foot = Text.assemble(_SIGNS[near[1].kind], " ", near[1].label) if near else Text()
        here, marked = self._cell(self.number), self._marked()
        signs = Text.assemble(" ", *(_SIGNS[marked[x]] if x in marked else " " for x in range(self._cells)))
        track = Text.assemble(
            " ", ("━" * here, "past"), ("●", "strong"), ("─" * (self._cells - here - 1), "frame")
        )
        return [signs, track][-height:]

    def _cell(self, number: int) -> int:
        return round(number * (self._cells - 1) / max(len(self._log), 1))

    def _marked(self) -> dict[int, MarkKind]:
        drawn_for = (len(self._log), self._cells)
        if self._signs[0] != drawn_for:
            marks = self._log.marks()
            cells = {self._cell(n): kind for kind in reversed(_SIGNS) for n, m in marks if m.kind == kind}
            self._signs = drawn_for, cells
        return self._signs[1]
