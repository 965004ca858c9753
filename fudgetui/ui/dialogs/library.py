"""The library's browser: whatever has been prepared, found by its name or by any word of it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rich.text import Text

from fudge_rules.core.view import Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import fold
from fudgetui.library.browsing import PROBLEMS, SCENES, Card, cards
from fudgetui.library.contents import Contents
from fudgetui.ui.dialogs.frame import Hint
from fudgetui.ui.dialogs.picker import Picker
from fudgetui.ui.dialogs.typeset import GAP, wrapped
from fudgetui.ui.ink import fit
from fudgetui.ui.live_forecast import LiveForecast

NAME_WIDTH = 34
MAX_LISTED = 300


class LibraryScreen(Picker[str, Card]):
    """It is dismissed with the line that uses what was chosen."""

    DEFAULT_CSS = """
    LibraryScreen #foot #caption { height: 10; max-height: 10; }
    LibraryScreen.-roomy #foot #caption { height: 14; max-height: 14; }
    """

    def __init__(self, contents: Contents, game: Game) -> None:
        super().__init__("Library", "A name, or any word of it")
        self.set_title("Library", str(contents))
        self._contents, self._game = contents, game
        self._cards = cards(contents, game)
        self._forecast = LiveForecast(self, self.tell)
        self._top = 0

    def everything(self) -> Sequence[Card]:
        """Ranking a whole vault would make typing wait, so only cards that hold each word are ranked."""
        words = fold(self.field.typed).split()
        return list(
            islice((card for card in self._cards if all(word in card.folded for word in words)), MAX_LISTED)
        )

    def section(self, item: Card) -> str:
        return item.shelf

    def texts(self, item: Card) -> Sequence[str]:
        return item.name, item.folded

    def row(self, item: Card, width: int) -> Iterator[Text]:
        name = self.ink(item.name, "warn" if item.shelf == PROBLEMS else "plain")
        yield Text.assemble(fit(name, min(width // 2, NAME_WIDTH)), GAP, self.ink(item.about, "muted"))

    def caption(self, width: int) -> Iterator[Text]:
        item = self.listing.selected
        scene = item.name if item and item.shelf == SCENES and item.line else ""
        self._forecast.ask(self._game if scene else None, scene, self._contents)
        if item:
            forecast = [Span(" · ".join(self._forecast.words), "heading")] * bool(self._forecast.words)
            rows = [row for span in (*forecast, *item.spans) for row in wrapped(self.ink(*span), width)]
            room = (14 if self.has_class("-roomy") else 10) - 1
            self._top = max(min(self._top, len(rows) - room), 0)
            yield from rows[self._top :]

    def hints(self) -> Iterator[Hint]:
        if item := self.listing.selected:
            if item.line:
                yield "Enter", f"type “{item.line.strip()}”"
            yield from (("↑↓", "choose"), ("PgDn", "read on"))

    def on_listing_moved(self) -> None:
        self._top = 0

    def action_leaf(self, pages: int) -> None:
        self._top += 6 * pages
        self.tell()

    def action_choose(self) -> None:
        if (item := self.listing.selected) and item.line:
            self.dismiss(item.line)
