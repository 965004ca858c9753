"""What play and replay share, and the players never get: a line to type on, sheets and help."""

from collections.abc import Callable, Iterator

from rich.text import Text
from textual import events
from textual.geometry import Offset, Region, Size

from fudge_rules.core.characters import Character, character
from fudge_rules.core.display.sheet_view import SheetView, sheet_view
from fudgetui.table.requests import OpenSheet
from fudgetui.ui import keys
from fudgetui.ui.board import BoardScreen
from fudgetui.ui.ink import styled
from fudgetui.ui.layout import THREE_COLUMNS, Places
from fudgetui.ui.prompt import Prompt
from fudgetui.ui.recall import Recall
from fudgetui.ui.widgets.canvas import Canvas
from fudgetui.ui.widgets.command_line import CommandLine, OfferList

FIND = "find "


def _paragraphs(sheet: SheetView) -> Iterator[Text]:
    for detail in sheet.details:
        if detail.text:
            yield from (styled(detail.label, "heading"), Text(f"  {detail.text}"))


class GmConsole:
    """Dialogs are imported when they are first opened, to keep the start quick."""

    def __init__(
        self,
        screen: BoardScreen,
        recall: Recall,
        offer_line: Callable[[str | None], None],
        key_help: Callable[[], keys.Sections],
    ) -> None:
        """`offer_line` is given the line that a dialog or a click puts forward, or None if there is none."""
        self._screen = screen
        self._nav = screen.nav
        self._offer_line = offer_line
        self._key_help = key_help
        self.prompt = Prompt(screen.table, recall)
        self.line = CommandLine(self.prompt, screen.keymap)
        self.offers = OfferList(self.prompt)
        self.searching_from_a_pane = False

    @property
    def actions(self) -> keys.Actions:
        return {
            "complete": self.complete,
            "earlier": self.prompt.earlier,
            "later": self.prompt.later,
            "help": self.open_help,
            "open": self._open_selected,
            "search": self.begin_search,
        }

    @property
    def in_view(self) -> Character | None:
        """Whoever is under the cursor, or was chosen, or else has the turn."""
        screen = self._screen
        turn = next((row for row in screen.view.rows["party"] if row.current), None)
        row = self._nav.row or self._nav.chosen_row or turn or screen.row_panes[0].selected
        return character(screen.game, row.who) if row and row.who else None

    def before_paint(self) -> None:
        self.prompt.catch_up()
        self.line.active = self._nav.typing
        self.searching_from_a_pane &= self.prompt.text.startswith(FIND)
        if self._screen.app.size.width >= THREE_COLUMNS:
            who = self.in_view
            sheet = sheet_view(self._screen.game, who.id) if who else None
            self._screen.sheet.show(sheet.title if sheet else "", list(_paragraphs(sheet)) if sheet else ())

    def after_paint(self) -> None:
        if self._nav.typing and (place := self._screen.place_of(self.line)):
            # Where an input method opens its window.
            self._screen.app.cursor_position = Offset(self.line.cursor_x, place.y + place.height // 2)

    def with_offers(self, places: Places, size: Size) -> Places:
        offer, line = self.prompt.offer, places.get(self.line)
        # The ghost text says all that a list of one would.
        if self._nav.typing and offer and line and (len(self.prompt.offers) > 1 or not self.prompt.ghost):
            floor = min(places.get(each, line).y for each in (self._screen.notice, *self._screen.consoles()))
            # Over the left column only, so that the log and a waiting choice stay in sight.
            log = places.get(self._screen.log_pane, line)
            if floor >= 4:
                room = Region(0, 1, log.x or size.width, floor - 1)
                places[self.offers] = self.offers.place(self.line.column_of(offer.start), room)
        return places

    def clicked(self, part: Canvas | None, event: events.Click) -> None:
        target = event.style.meta
        if "offer" in target:
            self.prompt.pick(target["offer"])
            self.prompt.complete()
        elif "line" in target:
            self._offer_line(target["line"])
        elif part is self.line and not target:
            self._nav.typing = True
            self.prompt.place_cursor(self.line.index_at(event.screen_x))
        elif event.chain == 2 and "place" in target:
            self._open_selected()

    def put_up(self, line: str) -> None:
        """For the GM to finish."""
        self.prompt.clear()
        self.prompt.put(line)
        self._nav.typing = True

    def begin_search(self) -> None:
        self.searching_from_a_pane = not self._nav.typing
        self.put_up(FIND)

    def complete(self) -> None:
        if self.prompt.fix:
            self._screen.notice.said = ()
        self.prompt.complete()

    def open_help(self, topic: str = "") -> None:
        from fudgetui.ui.dialogs.help.screen import HelpScreen

        self._screen.app.push_screen(
            HelpScreen(self._screen.table, topic, self._key_help()), self._offer_line
        )

    def open_sheet(self, who: int) -> None:
        from fudgetui.ui.dialogs.sheet import SheetScreen

        self._screen.app.push_screen(SheetScreen(self._screen.game, who), self._offer_line)

    def open_story(self, subject: int, go_to: Callable[[int], None], as_of: int | None = None) -> None:
        """`go_to` is given the entry that the GM picks. `as_of` is the entry that replay is showing."""
        from fudgetui.ui.dialogs.story import StoryScreen

        screen, table = self._screen, self._screen.table

        def left(answer: int | str | OpenSheet | None) -> None:
            with screen.responding("leaving the story"):
                if isinstance(answer, int):
                    go_to(answer)
                elif isinstance(answer, OpenSheet):
                    self.open_sheet(answer.who)
                else:
                    self._offer_line(answer)

        dossiers = table.memory().dossiers(table.library.contents.beside(screen.game), as_of)
        screen.app.push_screen(StoryScreen(dossiers, subject), left)

    def _open_selected(self) -> None:
        screen, row = self._screen, self._nav.row
        if row and row.who:
            self.open_sheet(row.who)
        elif self._nav.pane is screen.log_pane and (number := screen.log_pane.selected):
            from fudgetui.ui.dialogs.entry import EntryScreen

            screen.app.push_screen(EntryScreen(screen.table.log, number), self._offer_line)
