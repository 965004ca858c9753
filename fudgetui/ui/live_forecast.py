"""A forecast that is worked out off the UI thread, and shown as it sharpens."""

from collections.abc import Callable

from textual.widget import Widget

from fudge_rules.engine.game import Game
from fudge_rules.engine.progress import Abandoned
from fudge_rules.engine.refusals import Refusal
from fudgetui.library.contents import Contents
from fudgetui.ui.background import Latest, Wanted

# Shown until the first figure comes.
WORKING = "forecasting…"


class LiveForecast:
    """`words` only ever holds the forecast that was last asked for."""

    def __init__(self, owner: Widget, on_news: Callable[[], None]) -> None:
        self.words: list[str] = []
        self._owner = owner
        self._on_news = on_news
        self._latest = Latest(owner, "the forecast")

    def ask(self, game: Game | None, scene: str = "", library: Contents | None = None) -> None:
        """About the game's fight, or the one that a scene of this library would bring. None is no fight."""
        if not self._latest.is_new((game and game.state, scene)):
            return
        # A worker that is overtaken fills in a list that nobody reads any more.
        words = self.words = [WORKING] if game else []
        if game is None:
            return

        def work(wanted: Wanted) -> None:
            from fudgetui.table.forecasting import headlines

            def pause() -> None:
                if not wanted():
                    raise Abandoned

            try:
                for words[:] in headlines(game, pause, scene, library):
                    self._owner.call_later(self._on_news)
            except Abandoned:
                pass
            except Refusal:
                words.clear()
                self._owner.call_later(self._on_news)

        self._latest.start(work)
