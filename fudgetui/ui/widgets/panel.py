"""The contest or question that is waiting, with its choices and their odds."""

from collections.abc import Sequence

from rich.text import Text

from fudge_rules.core.view import Move, Panel
from fudge_rules.engine.odds import Odds, percent
from fudgetui.ui.ink import clickable, hanging, styled
from fudgetui.ui.keys import label
from fudgetui.ui.widgets.canvas import Box


class ContestPanel(Box):
    def __init__(self) -> None:
        super().__init__("panel")
        # The first is shown in full, and the others by name.
        self.panels: Sequence[Panel] = ()
        # Each move on offer, by the key that takes it.
        self.moves: dict[str, Move] = {}
        self.odds: dict[str, Odds] = {}

    def need(self, width: int) -> int:
        return 2 + sum(map(len, self._parts(width - 2))) if self.panels else 0

    def inside(self, width: int, height: int) -> list[Text]:
        self.title = styled(self.panels[0].title, "strong")
        self.frame_role = "warn" if self.panels[0].choices else "magic"
        story, moves, others = self._parts(width)
        return [*story[: max(height - len(moves), 0)], *moves, *others]

    def _parts(self, width: int) -> tuple[list[Text], list[Text], list[Text]]:
        first, *waiting = self.panels
        story = [row for span in first.lines for row in hanging(Text(" "), Text(span.text, span.tone), width)]
        moves: list[Text] = []
        for key, move in self.moves.items():
            text = Text.assemble((move.label, "strong"), _chances(self.odds.get(move.line)))
            moves += (
                clickable(row, key=key) for row in hanging(styled(f" {label(key)} ", "key"), text, width)
            )
        return story, moves, [styled(f" Also: {panel.title}", "muted") for panel in waiting]


def _chances(odds: Odds | None) -> Text:
    # A sure thing has said it all in its label.
    if odds is None or odds.chance == 1:
        return Text()
    parts = [f"succeeds {percent(odds.chance)}"] if odds.chance is not None else []
    parts += (f"{mean:.1f} {name} on average" for name, mean in odds.means.items())
    return Text(f": {', '.join(parts)}" if parts else "")
