"""Showing the GM what a sync brings while the campaign is open."""

from collections.abc import Iterable

from fudge_rules.engine.text import clean
from fudge_rules.engine.wording import Line
from fudgetui.store.errors import StoreError
from fudgetui.store.layout import CONFLICT_MARKERS
from fudgetui.ui.board import BoardScreen
from fudgetui.ui.opening import OfferRepair
from fudgetui.ui.prompt import Prompt

POLL_SECONDS = 2.0


class SyncWatcher:
    def __init__(self, screen: BoardScreen, prompt: Prompt) -> None:
        self._screen, self._prompt = screen, prompt
        # What is wrong, as the GM was last told it, and as a repair was last offered for it.
        self._told, self._offered = " ".join(screen.table.log.warnings()), ""

    def start(self) -> None:
        self._screen.set_interval(POLL_SECONDS, self._look)
        self._screen.call_later(self._look)

    def _look(self) -> None:
        screen = self._screen
        if screen.app.screen is not screen:
            return
        try:
            news, trouble = screen.table.catch_up(), " ".join(screen.table.log.warnings())
            two_lines_of_play = bool(trouble and screen.table.log.conflict())
        except StoreError as error:
            # Any other damage may only be a sync that is half done, so it is told and no more.
            news, trouble, two_lines_of_play = [], str(error), CONFLICT_MARKERS in str(error)
        # A dialog never opens over a line that is being typed, whose Enter would answer it.
        if (
            two_lines_of_play
            and trouble != self._offered
            and not (self._prompt.text or self._prompt.question)
        ):
            self._offered = trouble
            screen.post_message(OfferRepair())
        if news or trouble != self._told:
            self._told = trouble
            with screen.responding("catching up with a sync"):
                screen.present_now()
                screen.notice.said = warning_lines(news or [trouble])


def warning_lines(warnings: Iterable[str]) -> list[Line]:
    return [Line(clean(warning), 0, "warn") for warning in warnings if warning]
