"""Help: the contents on the left, searched as the GM types, and the page on the right."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from fudge_rules.engine.refusals import Refusal
from fudgetui.language.help import Page, look_up
from fudgetui.table.table import Table
from fudgetui.ui.dialogs.frame import Hint
from fudgetui.ui.dialogs.help.articles import Article, articles, keys_article
from fudgetui.ui.dialogs.help.pages import set_page
from fudgetui.ui.dialogs.picker import Picker
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.keys import Sections

SIDEWAYS_STEP = 8


class HelpScreen(Picker[str, Article]):
    DEFAULT_CSS = """
    HelpScreen {
        #spread { height: 1fr; }
        Listing { width: 22%; min-width: 20; }
        #page { width: 1fr; height: 1fr; padding-left: 1; overflow-x: auto; scrollbar-size: 1 1; }
        &.-reading Listing, &.-cramped Listing { display: none; }
        &.-reading #page { padding-left: 0; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "widen"),
        Binding("left", "slide(-1)", priority=True),
        Binding("right", "slide(1)", priority=True),
    ]

    def __init__(self, table: Table, topic: str = "", keys: Sections | None = None) -> None:
        super().__init__("Help", "Search the commands, rules, skills and conditions")
        self._articles = articles(table.language)
        if keys:
            self._articles.insert(1, keys_article(keys))
        self._page = Reader(self._page_lines, id="page")
        self._asked_for = self._look_up(table, topic) if topic else None
        if self._asked_for and self._asked_for not in self._articles:
            self._articles.insert(0, self._asked_for)
        self.set_class(bool(topic), "-reading")

    @property
    def reading(self) -> bool:
        """The page has the whole width, and the arrows."""
        return self.has_class("-reading")

    @property
    def scrolled(self) -> Reader:
        return self._page if self.reading else self.listing

    def body(self) -> ComposeResult:
        yield self.field
        yield Horizontal(self.listing, self._page, id="spread")

    def everything(self) -> Sequence[Article]:
        return self._articles

    def opens_on(self, item: Article) -> bool:
        return item is self._asked_for

    def section(self, item: Article) -> str:
        return item.section

    def texts(self, item: Article) -> Sequence[str]:
        return item.page.title, item.page.summary, " ".join(text for text, _ in item.page.lines)

    def row(self, item: Article, width: int) -> Iterator[Text]:
        yield Text(item.page.title)

    def hints(self) -> Iterator[Hint]:
        if (article := self.listing.selected) and article.start:
            yield "Enter", f"start “{article.start.strip()}”"
        if self.reading:
            yield from (("↑↓←→", "scroll"), ("Tab", "contents"))
        else:
            yield from (("↑↓", "topic"), ("Tab", "full page"))
            if self._page.show_vertical_scrollbar:
                yield "PgDn", "read on"

    def on_listing_moved(self) -> None:
        self._page.redraw()
        self._page.scroll_to(0, 0, animate=False)

    def on_field_changed(self) -> None:
        if self.field.typed:
            self.remove_class("-reading")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "slide" or self.reading

    def action_choose(self) -> None:
        if (article := self.listing.selected) and article.start:
            self.dismiss(article.start)
        elif not self.reading:
            self.action_widen()

    def action_widen(self) -> None:
        self.toggle_class("-reading")
        self.tell()

    def action_leaf(self, pages: int) -> None:
        self._page.scroll_by(pages=pages)

    def action_slide(self, way: int) -> None:
        self._page.scroll_by(columns=way * SIDEWAYS_STEP)

    def _look_up(self, table: Table, topic: str) -> Article:
        try:
            page = look_up(table.language, topic)
        except Refusal as refusal:
            page = Page(topic, "", ((refusal.reason, "bad"),))
        return next((each for each in self._articles if each.page.title == page.title), Article("", page))

    def _page_lines(self, width: int) -> Iterator[Text]:
        if article := self.listing.selected:
            yield from set_page(article.page, width, self.ink)
