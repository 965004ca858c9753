"""What a player has put to the GM, or whose dice are still to come, just above the command line."""

from collections.abc import Sequence

from rich.text import Text

from fudgetui.ui.ink import as_many_as_fit, hanging
from fudgetui.ui.widgets.bars import Tip
from fudgetui.ui.widgets.canvas import Box

MAX_ROWS = 5


class WaitingPanel(Box):
    def __init__(self) -> None:
        super().__init__("waiting")
        self.frame_role = "past"
        self.paragraphs: Sequence[Text] = ()
        self.tips: Sequence[Tip] = ()

    def need(self, width: int) -> int:
        """With no keys to name, it does without its frame."""
        return 2 + min(len(self._rows(width - 2)), MAX_ROWS) if self.tips else 1

    def least(self, width: int) -> int:
        return 1

    def inside(self, width: int, height: int) -> list[Text]:
        self.foot = as_many_as_fit((tip.text for tip in self.tips), Text("  "), width - 3)
        rows = self._rows(width)
        if len(rows) > height:
            self.corner = Text.assemble(self.corner, (" · edit it to read it all", "muted"))
        return rows[:height]

    def _rows(self, width: int) -> list[Text]:
        return [row for text in self.paragraphs for row in hanging(Text(" "), text, width - 1)]
