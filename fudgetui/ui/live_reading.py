"""How the line being typed would be read, and what it is likely to become, worked out off the UI thread."""

from collections.abc import Callable

from textual.timer import Timer
from textual.widget import Widget

from fudgetui.language.reading import Paraphrase
from fudgetui.table.table import Table
from fudgetui.ui.background import PAUSE, Wanted, in_background
from fudgetui.ui.prompt import Prompt


class LiveReading:
    """The last answer stays until the next one comes, so that the line does not flicker at every key."""

    def __init__(self, owner: Widget, table: Table, prompt: Prompt, on_news: Callable[[], None]) -> None:
        self.paraphrase: Paraphrase | None = None
        self._owner = owner
        self._table = table
        self._prompt = prompt
        self._on_news = on_news
        self._asked: object = None
        self._timer: Timer | None = None

    def ask(self) -> None:
        prompt, table = self._prompt, self._table
        line, selected = "" if prompt.question else prompt.text, prompt.selected
        asked = (table.game, line, selected)
        if asked == self._asked:
            return
        self._asked = asked
        if self._timer:
            self._timer.stop()
        if not line.strip():
            self.paraphrase, prompt.likely = None, ""
            return

        def show(paraphrase: Paraphrase | None, likely: str) -> None:
            if asked == self._asked and (paraphrase, likely) != (self.paraphrase, prompt.likely):
                self.paraphrase, prompt.likely = paraphrase, likely
                self._on_news()

        def work(wanted: Wanted) -> None:
            paraphrase = table.paraphrase(line, selected)
            if wanted():
                self._owner.call_later(show, paraphrase, table.likely_line(line, selected, history))

        history = prompt.recall.latest_first
        self._timer = self._owner.set_timer(PAUSE, lambda: in_background(self._owner, "the reading", work))
