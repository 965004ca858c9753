"""The table as it stood at any entry. It reads recorded outcomes, and never rolls or decides."""

import asyncio
from collections.abc import Sequence
from functools import partialmethod
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer

from fudge_rules.core.durations import DAY, HOUR
from fudge_rules.engine.wording import MarkKind
from fudgetui.store.errors import StoreError
from fudgetui.table.table import Table
from fudgetui.ui import keys
from fudgetui.ui.moments import LANDMARKS, by_mark, by_time
from fudgetui.ui.opening import OpenCampaign
from fudgetui.ui.recall import Recall
from fudgetui.ui.screens.gm import FIND, GmScreen
from fudgetui.ui.widgets.bars import Tip
from fudgetui.ui.widgets.canvas import Canvas
from fudgetui.ui.widgets.timeline import Timeline

# Entries a second.
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


class ReplayScreen(GmScreen):
    """It is dismissed with the line that rewinds the campaign, or with None to go back to now."""

    badge = "REPLAY"

    def __init__(self, table: Table, keymap: keys.Keymap, number: int | None = None) -> None:
        super().__init__(table, keymap, Recall())
        self._journal = table.history.journal
        self.timeline = Timeline(self._journal)
        self._speed = SPEEDS.index(1)
        self._player: Timer | None = None
        self.go(len(self._journal) if number is None else number, mark_changes=False)

    @property
    def number(self) -> int:
        return self.timeline.number

    @property
    def key_places(self) -> keys.Places:
        return keys.SEARCHING_REPLAY if self.typing else keys.REPLAYING

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.timeline

    def consoles(self) -> Sequence[Canvas]:
        return (self.line,) if self.typing else (self.timeline,)

    def key_help(self) -> keys.Sections:
        return self.keymap.sections(keys.REPLAYING)[::-1]

    def tips(self) -> list[Tip]:
        if self.typing:
            return [
                self.tip("run", "find", urged=True),
                self.tip("leave-line", "back"),
                self.tip("help", "help"),
            ]
        writable = self._journal.writable
        return [
            *(self.search_tips() or [self.tip("back", "now")]),
            self.tip("next-entry", "entry", twin="previous-entry"),
            self.tip("play", "pause" if self._player else "play"),
            *([self.tip("faster", "speed", twin="slower")] if self._player else []),
            self.tip("next-mark", "mark", twin="previous-mark"),
            self.tip("search", "find"),
            *([self.tip("rewind", "rewind")] if writable else []),
            self.tip("fork", "fork"),
            self.tip("next-round", "round", twin="previous-round"),
            self.tip("next-session", "session", twin="previous-session"),
            self.tip("next-hour", "hour", twin="previous-hour"),
            self.tip("next-day", "day", twin="previous-day"),
            self.tip("help", "help"),
        ]

    def repaint(self) -> None:
        # This follows every key, paste and click, so the line holds nothing but `find` and cannot write.
        self.typing &= self.prompt.text.startswith(FIND)
        self.timeline.pace = (
            f"playing {SPEEDS[self._speed]:g}×" if self._player else f"paused, {SPEEDS[self._speed]:g}×"
        )
        super().repaint()

    def start(self, line: str | None) -> None:
        if line:
            self.notice.say("Replay changes nothing. Go back to now to give a command.", "warn")
            self.repaint()

    def clicked(self, part: Canvas | None, event: events.Click) -> None:
        if part is self.timeline:
            self.go(self.timeline.number_at(event.screen_x))
        else:
            super().clicked(part, event)

    # Stepping

    def go(self, number: int, *, mark_changes: bool = True) -> None:
        if number >= len(self._journal):
            # A reader's campaign may have moved on.
            self.table.refresh()
        number = min(max(number, 0), len(self._journal))
        if mark_changes and number == self.number:
            return
        self.present(self.table.history.game_at(number), number, mark_changes=mark_changes)
        self.timeline.number = self.log_pane.latest = number
        self.log_pane.follow()
        self.notice.said = ()

    def _by_entry(self, way: int) -> None:
        self.go(self.number + way)

    def _by_mark(self, way: int, kinds: Sequence[MarkKind]) -> None:
        self.go(by_mark(self._journal, self.number, way, kinds))

    def _by_time(self, seconds: int) -> None:
        self.go(by_time(self._journal, self.number, seconds))

    action_next_entry = partialmethod(_by_entry, 1)
    action_previous_entry = partialmethod(_by_entry, -1)
    action_next_round = partialmethod(_by_mark, 1, ("round", "fight", "contest"))
    action_previous_round = partialmethod(_by_mark, -1, ("round", "fight", "contest"))
    action_next_mark = partialmethod(_by_mark, 1, LANDMARKS)
    action_previous_mark = partialmethod(_by_mark, -1, LANDMARKS)
    action_next_session = partialmethod(_by_mark, 1, ("session",))
    action_previous_session = partialmethod(_by_mark, -1, ("session",))
    action_next_hour = partialmethod(_by_time, HOUR)
    action_previous_hour = partialmethod(_by_time, -HOUR)
    action_next_day = partialmethod(_by_time, DAY)
    action_previous_day = partialmethod(_by_time, -DAY)

    def action_top(self) -> None:
        self.go(0)

    def action_bottom(self) -> None:
        self.table.refresh()
        self.go(len(self._journal))

    def show_hit(self, number: int) -> None:
        self.go(number)

    # Playing

    def action_play(self) -> None:
        if self._player:
            self._pause()
            return
        if self.number == len(self._journal):
            self.go(0)
        self._player = self.set_interval(1 / SPEEDS[self._speed], self._play_on)

    def _play_on(self) -> None:
        self.go(self.number + 1)
        if self.number == len(self._journal):
            self._pause()
        self.repaint()

    def _pause(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None

    def _change_speed(self, way: int) -> None:
        self._speed = min(max(self._speed + way, 0), len(SPEEDS) - 1)
        if self._player:
            self._pause()
            self.action_play()

    action_faster = partialmethod(_change_speed, 1)
    action_slower = partialmethod(_change_speed, -1)

    def on_screen_suspend(self) -> None:
        self._pause()
        self.repaint()

    # Searching

    def action_search(self) -> None:
        self._pause()
        super().action_search()

    def action_run(self) -> None:
        if self.prompt.picked is not None:
            self.prompt.complete()
            return
        line = self.prompt.text
        reply = self.table.run(line)
        self.notice.said = reply.lines
        if reply.request:
            self.prompt.recall.add(line)
            self.find(reply.request.argument)
        else:
            self.prompt.refused(line, reply)

    def action_leave_line(self) -> None:
        self.typing, self.notice.said = False, ()

    # Leaving

    def action_back(self) -> None:
        if self.zoomed:
            self.zoomed = False
        elif self.finder:
            self.end_search()
        elif self._journal.writable:
            self.dismiss(None)
        else:
            self.action_bottom()

    def action_rewind(self) -> None:
        if self._journal.writable:
            self.dismiss(f"rewind {self.number}")
        else:
            self.notice.say(
                "This replay can only read the campaign. Rewind where it is being played.", "warn"
            )

    def action_fork(self) -> None:
        from fudgetui.store.campaigns.catalog import fork
        from fudgetui.ui.dialogs.naming import NameScreen

        number = self.number

        def named(folder: Path | None) -> None:
            if folder:
                self.notice.say(f"Copying {number} entries…", "muted")
                self.repaint()
                self.run_worker(copy(folder))

        async def copy(folder: Path) -> None:
            try:
                await asyncio.to_thread(fork, self._journal, number, folder)
            except StoreError as error:
                self.report(str(error))
            else:
                self.app.post_message(OpenCampaign(folder))

        self.app.push_screen(NameScreen(f"Fork from entry {number}", f"{self.table.name} at {number}"), named)
