"""Reading the library in the background, and again as its files change."""

from collections.abc import Sequence
from time import monotonic

from textual.timer import Timer

from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Line
from fudgetui.ui.background import Wanted, in_background
from fudgetui.ui.keys import label
from fudgetui.ui.parts.runner import Runner

POLL_SECONDS = 3.0
PROGRESS_SECONDS = 0.25
# Long enough for the first frame to be drawn.
FIRST_LOOK = 0.3


class LibraryWatcher:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._screen = runner, runner.screen
        self._told: set[str] = set()
        # None while the library is being read.
        self._timer: Timer | None = None
        self._progress_shown: Sequence[Line] = ()
        # Whether a typed line needed the library before it had been read.
        self._line_is_waiting = False
        runner.screen.table.library.on_falling_behind = self._hurry

    def start(self, seconds: float = FIRST_LOOK) -> None:
        self._timer = self._screen.set_timer(seconds, self._look)

    def _hurry(self, line: str) -> None:
        if line and self._runner.hold():
            self._line_is_waiting = True
            self._screen.call_later(self._show_progress)
        if self._timer:
            self._timer.stop()
            self._look()

    def _look(self) -> None:
        self._timer = None
        in_background(self._screen, "reading the library", self._read)

    def _read(self, wanted: Wanted) -> None:
        table, shown = self._screen.table, monotonic()

        def wanted_and_shown() -> bool:
            nonlocal shown
            if monotonic() - shown > PROGRESS_SECONDS:
                shown = monotonic()
                self._screen.call_later(self._show_progress)
            return wanted()

        try:
            changed = table.library.refresh(table.game, wanted_and_shown)
        except Exception:
            # No line may wait for a reading that will never end.
            table.library.on_falling_behind = lambda line: None
            self._screen.call_later(self._run_waiting_line)
            raise
        self._screen.call_later(self._take_up, changed)

    def _run_waiting_line(self) -> None:
        if self._line_is_waiting:
            self._line_is_waiting = False
            self._runner.resume()

    def _show_progress(self) -> None:
        """It covers no other notice."""
        notice, progress = self._screen.notice, self._screen.table.library.progress
        waiting = self._line_is_waiting
        if progress and (waiting or not notice.said or notice.said is self._progress_shown):
            notice.say(f"Reading the library: {progress}." + " Your line will run next." * waiting, "muted")
            self._progress_shown = notice.said
            self._screen.repaint()

    def _take_up(self, changed: bool) -> None:
        screen = self._screen
        self.start(POLL_SECONDS)
        if self._progress_shown and screen.notice.said is self._progress_shown:
            screen.notice.said = ()
            screen.repaint()
        self._run_waiting_line()
        if changed:
            self._tell_of_new_problems()
            # What was typed meanwhile may now have completions.
            self._runner.prompt.behind = True
            screen.repaint()

    def _tell_of_new_problems(self) -> None:
        screen = self._screen
        screen.table.take_up_library()
        problems = list(map(str, screen.table.library.contents.problems))
        if (new := [each for each in problems if each not in self._told]) and not screen.notice.said:
            more = f" {label(screen.keymap.key('library'))} lists {plural(len(problems), 'problem')}." * bool(
                problems[1:]
            )
            screen.notice.say(f"In the library, {new[0]}{more}", "warn")
            screen.repaint()
        self._told = set(problems)
