"""What play and replay share, and the players never get: a line to type on, sheets, and search."""

from collections.abc import Iterator

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset, Region, Size
from textual.message import Message

from fudge_rules.core.characters import Character, character
from fudge_rules.core.display.show import sheet, title_of
from fudge_rules.core.view import Row
from fudgetui.table.search import Query
from fudgetui.table.table import Table
from fudgetui.ui import keys
from fudgetui.ui.background import in_background
from fudgetui.ui.finder import Finder
from fudgetui.ui.ink import styled
from fudgetui.ui.layout import THREE_COLUMNS, Places
from fudgetui.ui.prompt import Prompt
from fudgetui.ui.recall import Recall
from fudgetui.ui.screens.board import BoardScreen
from fudgetui.ui.widgets.bars import Tip
from fudgetui.ui.widgets.canvas import Canvas, Pane
from fudgetui.ui.widgets.command_line import CommandLine, OfferList
from fudgetui.ui.widgets.rows import RowPane

FIND = "find "


class GmScreen(BoardScreen):
    class Searched(Message):
        """The search has more to show."""

    def __init__(self, table: Table, keymap: keys.Keymap, recall: Recall) -> None:
        super().__init__(table, keymap)
        self.prompt = Prompt(table, recall)
        self.line = CommandLine(self.prompt, keymap)
        self.offers = OfferList(self.prompt)
        self.finder: Finder | None = None
        self.hide_undone = False

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield from (self.line, self.offers)

    def start(self, line: str | None) -> None:
        """Put a line up for the GM to finish. A dialog that was only closed gives None."""
        raise NotImplementedError

    def key_help(self) -> keys.Sections:
        raise NotImplementedError

    @property
    def row(self) -> Row | None:
        """The row that has the keys."""
        return self.pane.selected if isinstance(self.pane, RowPane) and not self.typing else None

    @property
    def chosen_row(self) -> Row | None:
        return next((pane.selected for pane in self.row_panes if pane.chosen), None)

    def forget_choice(self) -> None:
        for pane in self.row_panes:
            pane.chosen = False

    @property
    def in_view(self) -> Character | None:
        """Whoever is under the cursor, or was chosen, or else has the turn."""
        turn = next((row for row in self.view.rows["party"] if row.current), None)
        row = self.row or self.chosen_row or turn or self.row_panes[0].selected
        return character(self.game, row.who) if row and row.who else None

    def places(self, size: Size) -> Places:
        places = super().places(size)
        offer, line = self.prompt.offer, places.get(self.line)
        # The ghost text says all that a list of one would.
        if self.typing and offer and line and (len(self.prompt.offers) > 1 or not self.prompt.ghost):
            floor = places.get(self.notice, line).y
            # Over the left column only, so that the log and a waiting choice stay in sight.
            log = places.get(self.log_pane, line)
            if floor >= 4:
                room = Region(0, 1, log.x or size.width, floor - 1)
                places[self.offers] = self.offers.place(self.line.column_of(offer.start), room)
        return places

    def repaint(self) -> None:
        finder, transcript = self.finder, self.log_pane.transcript
        transcript.hide_undone = self.hide_undone and not (finder and finder.query.undone)
        transcript.only = finder.hits if finder and finder.filtering else None
        self.log_pane.sought = finder.query.text if finder else ""
        self.log_pane.corner = styled(str(finder or ("undone hidden" if self.hide_undone else "")), "warn")
        self.line.active = self.typing
        if self.app.size.width >= THREE_COLUMNS:
            who = self.in_view
            self.sheet.show(title_of(who) if who else "", list(self._sheet_of(who)) if who else ())
        super().repaint()
        if self.typing and (place := self.place_of(self.line)):
            # Where an input method opens its window.
            self.app.cursor_position = Offset(self.line.cursor_x, place.y + place.height // 2)

    def _sheet_of(self, who: Character) -> Iterator[Text]:
        for detail in sheet(self.game, who):
            if detail.text:
                yield from (styled(detail.label, "heading"), Text(f"  {detail.text}"))

    def enter(self, pane: Pane) -> None:
        if isinstance(pane, RowPane) and not pane.chosen:
            self.forget_choice()
        super().enter(pane)

    def unbound_key(self, key: str) -> None:
        if self.typing:
            self.prompt.edit(key)

    def pasted(self, text: str) -> None:
        if self.typing:
            self.prompt.insert(text.strip("\r\n"))

    def clicked(self, part: Canvas | None, event: events.Click) -> None:
        target = event.style.meta
        if "offer" in target:
            self.prompt.pick(target["offer"])
            self.prompt.complete()
        elif "line" in target:
            self.start(target["line"])
        elif part is self.line and not target:
            self.typing = True
            self.prompt.place_cursor(self.line.index_at(event.screen_x))
        else:
            super().clicked(part, event)
            if event.chain == 2 and "place" in target:
                self.action_open()

    # The line

    def action_complete(self) -> None:
        if self.prompt.fix:
            self.notice.said = ()
        self.prompt.complete()

    def action_earlier(self) -> None:
        self.prompt.earlier()

    def action_later(self) -> None:
        self.prompt.later()

    # Looking things up

    def action_help(self, topic: str = "") -> None:
        from fudgetui.ui.dialogs.help import HelpScreen

        self.app.push_screen(HelpScreen(self.table, topic, self.key_help()), self.start)

    def action_open(self) -> None:
        if self.row and self.row.who:
            self.open_sheet(self.row.who)
        elif self.pane is self.log_pane and (number := self.log_pane.selected):
            from fudgetui.ui.dialogs.entry import EntryScreen

            self.app.push_screen(EntryScreen(self.table.history, number), self.start)

    def open_sheet(self, who: int) -> None:
        from fudgetui.ui.dialogs.sheet import SheetScreen

        self.app.push_screen(SheetScreen(self.game, who), self.start)

    # Searching

    def find(self, query: Query) -> None:
        finder = self.finder = Finder(query)
        self.enter(self.log_pane)
        history = self.table.history
        in_background(
            self,
            "find",
            lambda wanted: finder.run(history, wanted, lambda: self.post_message(self.Searched())),
        )

    def on_gm_screen_searched(self) -> None:
        with self.responding("showing a hit"):
            if self.finder and self.finder.place is None:
                self.action_next_hit()

    def end_search(self) -> None:
        self.finder = None
        self.workers.cancel_group(self, "find")

    def show_hit(self, number: int) -> None:
        if self.log_pane.transcript.shows(number):
            self.log_pane.select(number)

    def search_tips(self) -> list[Tip]:
        if self.finder is None:
            return []
        return [
            self.tip("next-hit", "earlier hit", urged=True),
            self.tip("previous-hit", "later hit"),
            self.tip("only-hits", "whole log" if self.finder.filtering else "only hits"),
            self.tip("back", "end search"),
        ]

    def action_search(self) -> None:
        self.prompt.clear()
        self.prompt.put(FIND)
        self.typing = True

    def action_next_hit(self) -> None:
        if self.finder and (number := self.finder.step(1)):
            self.show_hit(number)

    def action_previous_hit(self) -> None:
        if self.finder and (number := self.finder.step(-1)):
            self.show_hit(number)

    def action_only_hits(self) -> None:
        if self.finder:
            self.finder.filtering = not self.finder.filtering

    def action_hide_undone(self) -> None:
        self.hide_undone = not self.hide_undone
