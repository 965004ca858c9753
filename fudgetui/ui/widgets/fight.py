"""The fight panel: what each fighter will do, with its odds, or the choices for one of them."""

from collections.abc import Sequence
from dataclasses import replace

from rich.cells import cell_len
from rich.text import Text

from fudge_rules.core.display.fight_panel import Bout, Plan
from fudge_rules.engine.odds import percent
from fudgetui.ui.ink import as_many_as_fit, clickable, fit, over, spread, styled
from fudgetui.ui.ordering import Ordering
from fudgetui.ui.shortening import fit_name
from fudgetui.ui.theme import Role
from fudgetui.ui.widgets.bars import Tip
from fudgetui.ui.widgets.canvas import Box, out_of_sight

_GUTTER = 2
_CHANCE = 4
# Neither a name nor an action is cut shorter than this.
_SHORTEST = 6

# The cells for the left name, the note and the right name.
Widths = tuple[int, int, int]


class FightPanel(Box):
    def __init__(self) -> None:
        super().__init__("fight")
        self.plan: Plan | None = None
        self.ordering: Ordering | None = None
        self.tips: Sequence[Tip] = ()
        self.forecast: Sequence[str] = ()
        # The chance of each line that a row has in place of its own, as far as they are known.
        self.odds: dict[str, float] = {}
        # The results so far take its place while a player is asked for dice.
        self.gives_way = False
        self._scrolled = 0

    def show(self, plan: Plan | None) -> None:
        self.plan, self.ordering, self._scrolled = plan, None, 0

    def scroll_rows(self, rows: int) -> None:
        if self.ordering:
            self.ordering.move(rows)
        else:
            self._scrolled += rows

    @property
    def bouts(self) -> Sequence[Bout]:
        if self.ordering:
            return [entry.bout for entry in self.ordering.entries]
        return self.plan.bouts if self.plan else ()

    def _rows(self) -> list[tuple[str, Bout]]:
        """Each with the mark in its margin."""
        bouts = [replace(b, chances=(self.odds[b.line],)) if b.line in self.odds else b for b in self.bouts]
        if self.ordering:
            return [
                (entry.letter or " ", bout) for entry, bout in zip(self.ordering.entries, bouts, strict=True)
            ]
        return [("▸" if bout.current else " ", bout) for bout in bouts]

    def need(self, width: int) -> int:
        """It does not shrink for a short list of choices, or the log would jump at each key."""
        if not self.plan or not (self.plan.bouts or self.tips) or self.gives_way:
            return 0
        return 2 + max(len(self.bouts), len(self.plan.bouts), 1)

    def inside(self, width: int, height: int) -> list[Text]:
        assert self.plan
        rows, ordering = self._rows(), self.ordering
        self._word_the_frame(self.plan, [bout for _, bout in rows], width)
        if not rows:
            empty = (
                "There is nobody to choose" if ordering else self.plan.outcome or "Nobody has anything to do"
            )
            return [styled(f"  {empty}", "muted")]
        shown = height if len(rows) <= height else max(height - 1, 1)
        top = self._top(rows, shown)
        lines = _table(rows, range(top, top + shown), width)
        if ordering:
            lines[ordering.cursor - top] = over(lines[ordering.cursor - top], "selected")
        return [*lines, Text("  ") + out_of_sight(top, len(rows) - top - shown)]

    def _top(self, rows: Sequence[tuple[str, Bout]], shown: int) -> int:
        """The cursor stays in view; or else whoever is up, with those still to come."""
        if self.ordering:
            return max(self.ordering.cursor - shown + 1, 0)
        up = next((place for place, (_, bout) in enumerate(rows) if bout.current), 0)
        usual = up if up >= shown else 0
        top = max(min(usual + self._scrolled, len(rows) - shown), 0)
        self._scrolled = top - usual
        return top

    def _word_the_frame(self, plan: Plan, bouts: Sequence[Bout], width: int) -> None:
        self.frame_role = "key" if self.ordering else "warn" if plan.outcome else "frame"
        self.foot = as_many_as_fit((tip.text for tip in self.tips), Text("  "), width - 3)
        self.title = styled(self.ordering.title if self.ordering else plan.title, "heading")
        if self.forecast and not self.ordering:
            self.title = _with_forecast(self.title, self.forecast, width - 3)
        legend = " ".join(("wins", "loses")[: _chance_columns(bouts)])
        if self.ordering and self.ordering.shows_best_odds:
            legend = "at best"
        fits = self.title.cell_len + len(legend) + 5 <= width
        self.corner = styled(legend if fits and len(legend) > 4 else "", "muted")


def _with_forecast(title: Text, forecast: Sequence[str], room: int) -> Text:
    """The round gives way to it, since the header has that too."""
    parts = [styled(forecast[0], "strong"), *(styled(part, "plain") for part in forecast[1:])]
    fits = title.cell_len + len(" · ") + parts[0].cell_len <= room
    return as_many_as_fit([title] * fits + parts, styled(" · ", "muted"), room)


def _chance_columns(bouts: Sequence[Bout]) -> int:
    return max((len(bout.chances) or bool(bout.line) for bout in bouts), default=0)


def _widths(bout: Bout) -> Widths:
    return cell_len(bout.left), cell_len(bout.note), cell_len(bout.right)


def _squeezed(widths: Widths, room: int) -> Widths:
    """The longest gives way first, so that each part keeps enough to be known by."""
    parts = list(widths)
    while sum(parts) > room and max(parts) > _SHORTEST:
        parts[parts.index(max(parts))] -= 1
    return parts[0], parts[1], parts[2]


def _table(rows: Sequence[tuple[str, Bout]], shown: range, width: int) -> list[Text]:
    """In columns where all the words fit so, and otherwise each row runs on."""
    bouts = [bout for _, bout in rows]
    columns = _chance_columns(bouts)
    room = width - _GUTTER - columns * _CHANCE - 1 - len("  ↔ " if any(bout.sign for bout in bouts) else " ")
    left = max(cell_len(bout.left) for bout in bouts)
    _, note, right = (
        max(column) for column in zip(*(_widths(b) for b in bouts if b.sign), (0, 0, 0), strict=True)
    )
    lines = []
    for mark, bout in rows[shown.start : shown.stop]:
        widths = (left, note, right) if left + note + right <= room else _squeezed(_widths(bout), room)
        chances = _chances(bout, columns)
        if not bout.sign:
            # With no target, the note has all that is left of the line.
            widths = widths[0], width - _GUTTER - widths[0] - 1 - chances.cell_len - bool(chances), 0
        line = spread(Text.assemble(_margin(mark), " ", _words(bout, widths)), chances, width)
        lines.append(clickable(line, key=mark) if mark.isalnum() else line)
    return lines


def _margin(mark: str) -> Text:
    return styled(mark, "hit" if mark.isalnum() else "key")


def _shortened(note: str, width: int) -> str:
    """Its later parts go whole, since “may tire” cut to “ma…” reads as mana."""
    while cell_len(note) > width and ", " in note:
        note = note.rpartition(", ")[0] + "…"
    return note


def _words(bout: Bout, widths: Widths) -> Text:
    left, note, right = widths
    role: Role = "key" if bout.current else "plain"
    action = styled(_shortened(bout.note, note), "magic" if bout.magic else "muted")
    name = styled(fit_name(bout.left, left), role)
    if not bout.sign:
        return Text.assemble(name, " ", action)
    action = Text.assemble(" ", fit(action, note)) if note else Text()
    return Text.assemble(name, action, (f" {bout.sign} ", "muted"), styled(fit_name(bout.right, right), role))


def _chances(bout: Bout, columns: int) -> Text:
    """A likely blow is green if it is the party's, and red if it is a foe's."""
    if not bout.chances:
        return Text()
    roles: tuple[Role, Role] = ("good", "bad") if bout.friendly else ("bad", "good")
    cells = (
        (f"{percent(chance) if chance else '·':>{_CHANCE}}", role if chance >= 0.5 else "muted")
        for chance, role in zip(bout.chances, roles, strict=False)
    )
    return Text.assemble(*cells, " " * (_CHANCE * (columns - len(bout.chances)) + 1))
