"""How the line being typed would be read, and what it is likely to become, worked out off the UI thread."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from textual.widget import Widget

from fudge_rules.engine.game import Game
from fudge_rules.engine.progress import Abandoned
from fudge_rules.engine.records import record
from fudgetui.language.reading import Paraphrase
from fudgetui.language.roles import Marked
from fudgetui.table.table import Table
from fudgetui.ui.background import Latest, Wanted
from fudgetui.ui.prompt import Prompt


@record
class LineReading:
    line: str = ""
    roles: tuple[Marked, ...] = ()
    paraphrase: Paraphrase | None = None
    # If the line would be refused.
    offers: tuple[str, ...] = ()


class LiveReading:
    """The last answer stays until the next one comes, so that the line does not flicker at every key."""

    def __init__(
        self,
        owner: Widget,
        table: Table,
        prompt: Prompt,
        on_news: Callable[[], None],
        look_ahead: Callable[[Game], None],
    ) -> None:
        self.known = LineReading()
        self._owner = owner
        self._table = table
        self._prompt = prompt
        self._on_news = on_news
        self._look_ahead = look_ahead
        self._latest = Latest(owner, "the reading")

    def ask(self) -> None:
        prompt, table = self._prompt, self._table
        line, selected = "" if prompt.question else prompt.text, prompt.selected
        asked, history = (table.game, line, selected), prompt.recall.latest_first
        unfinished = prompt.is_being_completed
        if not self._latest.is_new(asked):
            return
        if not line.strip():
            self.known, prompt.likely = LineReading(), ""
            return

        def show(reading: LineReading, likely: str) -> None:
            if asked == self._latest.question and (reading, likely) != (self.known, prompt.likely):
                self.known, prompt.likely = reading, likely
                self._on_news()

        def work(wanted: Wanted) -> None:
            reading = LineReading(line, table.roles(line, selected), table.paraphrase(line, selected))
            if not wanted():
                return
            likely = table.likely_line(line, selected, history)
            self._owner.call_later(show, reading, likely)
            if reading.paraphrase and wanted() and (after := table.foresee(line, selected)):
                self._look_ahead(after)
            # The offers take longest, so the colours do not wait for them.
            with suppress(Abandoned):
                if not (reading.paraphrase or unfinished) and (
                    offers := table.offers(line, selected, wanted)
                ):
                    self._owner.call_later(show, replace(reading, offers=offers), likely)

        self._latest.start(work)
