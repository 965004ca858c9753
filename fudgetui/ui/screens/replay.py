"""The table as it stood at any entry. It reads recorded outcomes, and never rolls or decides."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual import events
from textual.geometry import Size
from textual.timer import Timer

from fudge_rules.core.durations import DAY, HOUR
from fudge_rules.engine.wording import MarkKind
from fudgetui.store.errors import StoreError
from fudgetui.table.log import LANDMARKS
from fudgetui.table.search import Query
from fudgetui.table.table import Table
from fudgetui.ui import keys
from fudgetui.ui.board import BoardScreen
from fudgetui.ui.layout import Places
from fudgetui.ui.opening import OpenCampaign
from fudgetui.ui.parts.console import FIND, GmConsole
from fudgetui.ui.parts.search import LogSearch
from fudgetui.ui.recall import Recall
from fudgetui.ui.widgets.bars import Tip
from fudgetui.ui.widgets.canvas import Canvas
from fudgetui.ui.widgets.timeline import Timeline

# Entries a second.
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


class ReplayScreen(BoardScreen):
    """It is dismissed with the line that rewinds the campaign, or with None to go back to now."""

    badge = "REPLAY"

    def __init__(self, table: Table, keymap: keys.Keymap, number: int | None = None) -> None:
        super().__init__(table, keymap)
        self._log = table.log
        self.console = GmConsole(
            self, Recall(), self._refuse_line, lambda: keymap.sections(keys.REPLAYING)[::-1]
        )
        self.search = LogSearch(self, self.go)
        self.prompt, self.line = self.console.prompt, self.console.line
        self.actions |= {**self.console.actions, **self.search.actions, **self._own_actions()}
        self.timeline = Timeline(self._log)
        self._speed = SPEEDS.index(1)
        self._player: Timer | None = None
        self.go(len(self._log) if number is None else number, mark_changes=False)

    def _own_actions(self) -> keys.Actions:
        sessions: tuple[MarkKind, ...] = ("session",)
        strides: dict[str, Callable[[int], int]] = {
            "entry": lambda way: self.number + way,
            "round": lambda way: self._log.by_mark(self.number, way, ("round", "fight", "contest")),
            "mark": lambda way: self._log.by_mark(self.number, way, LANDMARKS),
            "session": lambda way: self._log.by_mark(self.number, way, sessions),
            "hour": lambda way: self._log.by_time(self.number, way * HOUR),
            "day": lambda way: self._log.by_time(self.number, way * DAY),
        }

        def stride(name: str, way: int) -> None:
            self.go(strides[name](way))

        return {
            **{f"next-{name}": partial(stride, name, 1) for name in strides},
            **{f"previous-{name}": partial(stride, name, -1) for name in strides},
            "top": partial(self.go, 0),
            "bottom": self._bottom,
            "play": self._play,
            "faster": partial(self._change_speed, 1),
            "slower": partial(self._change_speed, -1),
            "search": self._search,
            "run": self._run,
            "leave-line": self._leave_line,
            "back": self._back,
            "replay-story": lambda: self.console.open_story(0, self.go, self.number),
            "rewind": self._rewind,
            "fork": self._fork,
        }

    @property
    def number(self) -> int:
        return self.timeline.number

    @property
    def key_places(self) -> keys.Places:
        return keys.SEARCHING_REPLAY if self.nav.typing else keys.REPLAYING

    def consoles(self) -> Sequence[Canvas]:
        return (self.line,) if self.nav.typing else (self.timeline,)

    def places(self, size: Size) -> Places:
        return self.console.with_offers(super().places(size), size)

    def unbound_key(self, key: str) -> None:
        if self.nav.typing:
            self.prompt.edit(key)
        elif key in keys.WAYS_OUT and self._log.writable:
            self.dismiss(None)
        elif key in keys.WAYS_OUT:
            self.app.exit()

    def pasted(self, text: str) -> None:
        if self.nav.typing:
            self.prompt.insert(text.strip("\r\n"))

    def tips(self) -> list[Tip]:
        if self.nav.typing:
            return [
                self.tip("run", "find", urged=True),
                self.tip("leave-line", "back"),
                self.tip("help", "help"),
            ]
        writable = self._log.writable
        return [
            *(self.search.tips() or [self.tip("back", "now")]),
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
            *([] if writable else [Tip(keys.WAYS_OUT[0], "quit", pinned=True)]),
            self.tip("help", "help"),
        ]

    def repaint(self) -> None:
        # This follows every key, paste and click, so the line holds nothing but `find` and cannot write.
        self.nav.typing &= self.prompt.text.startswith(FIND)
        self.timeline.pace = (
            f"playing {SPEEDS[self._speed]:g}×" if self._player else f"paused, {SPEEDS[self._speed]:g}×"
        )
        self.search.before_paint()
        self.console.before_paint()
        super().repaint()
        self.console.after_paint()

    def _refuse_line(self, line: str | None) -> None:
        if line:
            self.notice.say("Replay changes nothing. Go back to now to give a command.", "warn")
            self.repaint()

    def clicked(self, part: Canvas | None, event: events.Click) -> None:
        if part is self.timeline:
            self.go(self.timeline.number_at(event.screen_x))
        else:
            super().clicked(part, event)
            self.console.clicked(part, event)

    # Stepping

    def go(self, number: int, *, mark_changes: bool = True) -> None:
        if number >= len(self._log):
            # A reader's campaign may have moved on.
            self.table.refresh()
        number = min(max(number, 0), len(self._log))
        if mark_changes and number == self.number:
            return
        self.present(self._log.game_at(number), number, mark_changes=mark_changes)
        self.timeline.number = self.log_pane.latest = number
        self.log_pane.follow()
        self.notice.said = ()

    def _bottom(self) -> None:
        self.table.refresh()
        self.go(len(self._log))

    # Playing

    def _play(self) -> None:
        if self._player:
            self._pause()
            return
        if self.number == len(self._log):
            self.go(0)
        self._player = self.set_interval(1 / SPEEDS[self._speed], self._play_on)

    def _play_on(self) -> None:
        self.go(self.number + 1)
        if self.number == len(self._log):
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
            self._play()

    def on_screen_suspend(self) -> None:
        self._pause()
        self.repaint()

    # Searching

    def _search(self) -> None:
        self._pause()
        self.console.begin_search()

    def _run(self) -> None:
        if self.prompt.picked is not None:
            self.prompt.complete()
            return
        line = self.prompt.text
        reply = self.table.run(line)
        self.notice.said = reply.lines
        if isinstance(reply.request, Query):
            self.prompt.recall.add(line)
            self.search.begin(reply.request)
        else:
            self.prompt.refused(line, reply)

    def _leave_line(self) -> None:
        self.nav.typing, self.notice.said = False, ()

    # Leaving

    def _back(self) -> None:
        if self.nav.zoomed:
            self.nav.zoomed = False
        elif self.search.hits:
            self.search.end()
        elif self._log.writable:
            self.dismiss(None)
        else:
            self._bottom()

    def _rewind(self) -> None:
        if self._log.writable:
            self.dismiss(f"rewind {self.number}")
        else:
            self.notice.say(
                "This replay can only read the campaign. Rewind where it is being played.", "warn"
            )

    def _fork(self) -> None:
        from fudgetui.ui.dialogs.starting.naming import NameScreen

        number = self.number

        def named(folder: Path | None) -> None:
            if folder:
                self.notice.say(f"Copying {number} entries…", "muted")
                self.repaint()
                self.run_worker(copy(folder))

        async def copy(folder: Path) -> None:
            try:
                await asyncio.to_thread(self._log.fork, number, folder)
            except StoreError as error:
                self.report(str(error))
            else:
                self.app.post_message(OpenCampaign(folder))

        self.app.push_screen(NameScreen(f"Fork from entry {number}", f"{self.table.name} at {number}"), named)
