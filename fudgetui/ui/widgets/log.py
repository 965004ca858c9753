"""The log pane. It is anchored on an entry, and reads only the entries that are in sight."""

from functools import lru_cache, partial
from itertools import chain, islice

from rich.text import Text

from fudge_rules.engine.text import plural
from fudgetui.ui.ink import Inked, clickable, fit, over, styled
from fudgetui.ui.transcript import Transcript
from fudgetui.ui.widgets.canvas import Pane, out_of_sight


@lru_cache(maxsize=256)
def _leading_to(row: Inked, number: int) -> Text:
    return clickable(row.text(), place=number)


class LogPane(Pane):
    transcript: Transcript

    def __init__(self) -> None:
        super().__init__("log", 4, "Log")
        self.sought = ""
        # What a search has found, for the corner of the frame.
        self.found = Text()
        # Whether every entry shows its arithmetic. Otherwise only the latest does, if it fits.
        self.all_open = False
        # The entry that a replay has just stepped to.
        self.latest = 0
        # The entry on the bottom line, and how many of its rows lie below that. None follows the end.
        self._bottom: tuple[int, int] | None = None
        # None stays on the last entry.
        self._cursor: int | None = None
        # The latest entry, once the GM has scrolled down to its end.
        self._read_through = 0
        self._width, self._height = 40, 1

    @property
    def following(self) -> bool:
        return self._bottom is None

    @property
    def selected(self) -> int | None:
        below = (self._cursor or self.transcript.last) + 1
        return next(chain(self.transcript.before(below), self.transcript.after(below - 1)), None)

    def latest_need(self, width: int) -> int:
        """The height that would show what the latest entry says, without its arithmetic."""
        latest = next(self.transcript.before(self.transcript.last + 1), None)
        return 2 + len(self.transcript.rows(latest, width - 2, "", folded=True) if latest else ())

    def follow(self) -> None:
        self._bottom = self._cursor = None

    def move(self, rows: int) -> None:
        if number := self.selected:
            others = self.transcript.after(number) if rows > 0 else self.transcript.before(number)
            self.select([number, *islice(others, abs(rows))][-1])

    def move_to_end(self, *, last: bool) -> None:
        if last:
            self.follow()
        elif first := next(self.transcript.after(0), None):
            self.select(first)

    def select(self, place: int) -> None:
        """Bring an entry into sight, scrolling no further than it takes."""
        self._cursor = place if next(self.transcript.after(place), None) else None
        in_sight = [number for number, _ in self._in_sight()]
        size = len(self._rows(place))
        if in_sight and in_sight.count(place) < size:
            self._bottom = place, 0
            at_top = place <= in_sight[0] or size > self._height
            self.scroll_rows(self._height - size if at_top else 0)

    def scroll_rows(self, rows: int) -> None:
        bottom = self._anchor()
        if bottom is None:
            return
        number, below = bottom[0], bottom[1] - rows
        while below < 0 and (later := next(self.transcript.after(number), None)):
            number, below = later, below + len(self._rows(later))
        while below >= len(self._rows(number)) and (earlier := next(self.transcript.before(number), None)):
            number, below = earlier, below - len(self._rows(number))
        if below <= 0 and not next(self.transcript.after(number), None):
            self._bottom = None
            if rows > 0:
                self._read_through = number
            return
        self._bottom = number, min(below, len(self._rows(number)) - 1)
        if short := self._height - len(self._in_sight()):
            self.scroll_rows(short)

    def keep_cursor_in_sight(self) -> None:
        in_sight = [number for number, _ in self._in_sight()]
        if in_sight and self.selected not in in_sight:
            self._cursor = None if self.following else in_sight[len(in_sight) // 2]

    def inside(self, width: int, height: int) -> list[Text]:
        self._width, self._height = width, height
        if len(in_sight := self._in_sight()) < height:
            self.scroll_rows(0)
            in_sight = self._in_sight()
        selected = self.selected if self.active else None
        lines = []
        for number, row in in_sight:
            if number in (selected, self.latest):
                row = over(fit(row, width), "changed" if number == self.latest else "selected")
            lines.append(_leading_to(Inked.of(row), number))
        self.foot = self._whereabouts()
        # A round's first results must not go unread for want of room.
        cut_off = len(self._rows(in_sight[-1][0])) - height if in_sight and self.following else 0
        if cut_off > 0 and self._held_at_its_top(in_sight[-1][0]):
            self.foot = clickable(over(out_of_sight(0, cut_off), "warn"), action="page-down")
            cut_off = 0
        self.corner = self.found or clickable(over(out_of_sight(cut_off, 0), "warn"), action="page-up")
        return lines or [styled("  Nothing yet", "muted")]

    def _whereabouts(self) -> Text:
        if self._bottom is None:
            return Text()
        later = self.transcript.last - self._bottom[0]
        counted = later > 0 and self.transcript.audience == "gm"
        more = plural(later, "later entry", "later entries") if counted else "more"
        return clickable(styled(f"↓ {more}", "warn"), action="follow")

    def _anchor(self) -> tuple[int, int] | None:
        """The entry asked for may since have been hidden, or wrapped into fewer rows."""
        number, below = self._bottom or (self.transcript.last, 0)
        shown = next(chain(self.transcript.before(number + 1), self.transcript.after(number)), None)
        if shown and self._held_at_its_top(shown):
            return shown, max(len(self._rows(shown)) - self._height, 0)
        return (shown, min(below, len(self._rows(shown)) - 1)) if shown else None

    def _held_at_its_top(self, latest: int) -> bool:
        """What an amendment changed must not be pushed out of sight by the play that it retells."""
        return self.following and latest != self._read_through and self.transcript.opens_with_summary(latest)

    def _in_sight(self) -> list[tuple[int, Text]]:
        bottom = self._anchor()
        if bottom is None:
            return []
        last, below = bottom
        upward = ((n, row) for n in self.transcript.before(last + 1) for row in reversed(self._rows(n)))
        return list(islice(upward, below, below + self._height))[::-1]

    def _rows(self, number: int) -> tuple[Text, ...]:
        rows = partial(self.transcript.rows, number, self._width, self.sought)
        folded = not (self.all_open or self.sought)
        if self.sought or not self.transcript.is_latest(number):
            return rows(folded=folded)
        # The latest entry shows its arithmetic if that fits.
        whole = rows()
        return whole if len(whole) <= self._height else rows(folded=folded)
