"""Reading the library in the background, and again as its files change."""

from fudge_rules.engine.text import plural
from fudgetui.ui.background import Wanted, in_background
from fudgetui.ui.board import BoardScreen
from fudgetui.ui.keys import label

POLL_SECONDS = 3.0
# Long enough for the first frame to be drawn.
FIRST_LOOK = 0.3


class LibraryWatcher:
    def __init__(self, screen: BoardScreen) -> None:
        self._screen = screen
        self._told: set[str] = set()

    def start(self, seconds: float = FIRST_LOOK) -> None:
        self._screen.set_timer(
            seconds, lambda: in_background(self._screen, "reading the library", self._read)
        )

    def _read(self, wanted: Wanted) -> None:
        table = self._screen.table
        changed = table.library.refresh(table.game, wanted)
        self._screen.call_later(self._take_up, changed)

    def _take_up(self, changed: bool) -> None:
        screen = self._screen
        self.start(POLL_SECONDS)
        if not changed:
            return
        screen.table.take_up_library()
        problems = list(map(str, screen.table.library.contents.problems))
        if (new := [each for each in problems if each not in self._told]) and not screen.notice.said:
            more = f" {label(screen.keymap.key('library'))} lists {plural(len(problems), 'problem')}." * bool(
                problems[1:]
            )
            screen.notice.say(f"In the library, {new[0]}{more}", "warn")
            screen.repaint()
        self._told = set(problems)
