"""The fight panel: the round's exchanges with their odds, or the targets to choose from."""

from collections.abc import Sequence
from dataclasses import replace

from rich.cells import cell_len
from rich.text import Text

from fudge_rules.core.display.fight_panel import Bout, Plan
from fudge_rules.engine.odds import percent
from fudgetui.ui.ink import as_many_as_fit, clickable, fit, spread, styled
from fudgetui.ui.shortening import fit_name
from fudgetui.ui.targeting import Targeting
from fudgetui.ui.theme import Role
from fudgetui.ui.widgets.bars import Tip
from fudgetui.ui.widgets.canvas import Box, out_of_sight

_GUTTER = 2
_CHANCE = 5
_SHORTEST_NAME = 6


class FightPanel(Box):
    def __init__(self) -> None:
        super().__init__("fight")
        self.plan: Plan | None = None
        self.targeting: Targeting | None = None
        self.tips: Sequence[Tip] = ()
        self.forecast: Sequence[str] = ()

    def _rows(self) -> list[tuple[str, Bout]]:
        """Each with the sign in its margin."""
        if self.targeting and self.targeting.fighter:
            letters = self.targeting.letters
            bout_of = {target.who: target.bout for target in self.targeting.targets}
            return [(letters[who], bout_of[who]) for who in letters]
        bouts = self.plan.bouts if self.plan else ()
        return [("✓" if bout.done else "▸" if bout.current else " ", bout) for bout in bouts]

    def need(self, width: int) -> int:
        return 2 + max(len(self._rows()), 1) if self.plan and (self.plan.bouts or self.tips) else 0

    def inside(self, width: int, height: int) -> list[Text]:
        assert self.plan
        rows, choosing = self._rows(), self.targeting
        title = self.plan.title
        if choosing:
            title = f"{choosing.fighter} goes for…" if choosing.fighter else "Whose target?"
        self.title = styled(title, "heading")
        self.frame_role = "key" if choosing else "warn" if self.plan.outcome else "frame"
        self.foot = as_many_as_fit((tip.text for tip in self.tips), Text("  "), width - 3)
        has_odds = any(bout.chances for _, bout in rows)
        self.corner = styled("wins loses" if has_odds else "", "muted")
        if self.forecast and not choosing:
            self.title = _with_forecast(self.title, self.forecast, width - 8 - self.corner.cell_len)
        if not rows:
            return [styled(f"  {self.plan.outcome or 'Nobody has an opponent'}", "muted")]
        # Whoever is up stays in view, with those still to come.
        up = next((place for place, (_, bout) in enumerate(rows) if bout.current), 0)
        shown = height if len(rows) <= height else max(height - 1, 1)
        top = min(up, len(rows) - shown) if up >= shown else 0
        lines = _table(rows[top : top + shown], width, 2 * _CHANCE * has_odds)
        return [*lines, Text("  ") + out_of_sight(top, len(rows) - top - shown)]


def _with_forecast(title: Text, forecast: Sequence[str], room: int) -> Text:
    """The round gives way to it, since the header has that too."""
    parts = [styled(forecast[0], "strong"), *(styled(part, "plain") for part in forecast[1:])]
    fits = title.cell_len + len(" · ") + parts[0].cell_len <= room
    return as_many_as_fit([title] * fits + parts, styled(" · ", "muted"), room)


def _table(rows: Sequence[tuple[str, Bout]], width: int, for_odds: int) -> list[Text]:
    """The notes give way first, and then the names."""
    fights = [bout for _, bout in rows if bout.sign] or [replace(bout, note="") for _, bout in rows]
    room = width - _GUTTER - for_odds - len(" ↔  ")
    left, right, note = (
        max((cell_len(text) for text in column), default=0)
        for column in ([b.left for b in fights], [b.right for b in fights], [b.note for b in fights])
    )
    if left + right > room:
        left = min(left, max(room // 2, room - right, _SHORTEST_NAME))
        right = max(room - left, _SHORTEST_NAME)
    note = min(note, room - left - right - 1)
    return [_line(sign, bout, (left, note if note > 3 else 0, right), width) for sign, bout in rows]


def _line(sign: str, bout: Bout, columns: tuple[int, int, int], width: int) -> Text:
    left, note, right = columns
    role: Role = "muted" if bout.done else "key" if bout.current else "plain"
    line = Text.assemble((sign, "muted" if bout.done else "hit" if sign.isalpha() else "key"), " ")
    if not bout.sign:
        name = fit_name(bout.left, min(max(left, cell_len(bout.left)), width // 2))
        line += styled(name, role) + styled(f" {bout.note}", "muted")
    else:
        line += styled(fit_name(bout.left, left), role)
        line += fit(styled(f" {bout.note}", "muted"), note and note + 1)
        line += styled(f" {bout.sign} ", "muted") + styled(fit_name(bout.right, right), role)
    line = spread(line, _chances(bout), width)
    return clickable(line, key=sign) if sign.isalpha() else line


def _chances(bout: Bout) -> Text:
    if bout.chances is None:
        return Text()
    roles: tuple[Role, Role] = ("good", "bad")
    cells = (
        (f"{percent(chance) if chance else '·':>{_CHANCE}}", role if chance >= 0.5 else "muted")
        for chance, role in zip(bout.chances, roles, strict=True)
    )
    return Text.assemble(*cells, " ")
