"""What every main screen has: the header, the four panes, the fight and contest panels and the footer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen

from fudge_rules.core.characters import Roster
from fudge_rules.core.display.panes import View, view
from fudge_rules.engine.game import Game
from fudge_rules.engine.state import State
from fudgetui.table.config import Config
from fudgetui.table.table import Table
from fudgetui.ui import keys
from fudgetui.ui.editor import key_of
from fudgetui.ui.faults import Faulted, explain
from fudgetui.ui.layout import Parts, Places, arrange
from fudgetui.ui.navigation import Navigation
from fudgetui.ui.transcript import Transcript
from fudgetui.ui.widgets.bars import ComingLine, Footer, Header, Notice, Tip
from fudgetui.ui.widgets.canvas import Canvas, Pane
from fudgetui.ui.widgets.fight import FightPanel
from fudgetui.ui.widgets.log import LogPane
from fudgetui.ui.widgets.page import TextBox
from fudgetui.ui.widgets.panel import ContestPanel
from fudgetui.ui.widgets.rows import RowPane
from fudgetui.ui.widgets.surface import Surface

WHEEL_ROWS = 3

# A larger crowd takes so long to draw that it would hold up the next key.
_MOST_LOOKED_AHEAD_FOR = 100


class PanesScreen(Screen[Any], inherit_bindings=False):
    """No widget takes the focus. The screen handles every key and click in order, then repaints once."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = "PanesScreen { overflow: hidden hidden; }"

    badge: ClassVar[str] = ""

    def __init__(self, campaign: str, config: Config, keymap: keys.Keymap) -> None:
        super().__init__()
        self.keymap = keymap
        self.header = Header(campaign, self.badge)
        self.row_panes = (
            RowPane("party", 1, "Party"),
            RowPane("spirits", 2, "Spirits"),
            RowPane("spells", 3, "Maintained spells"),
        )
        self.log_pane = LogPane()
        self._transcript: Transcript | None = None
        self.log_pane.all_open = config.arithmetic == "all"
        self.fight = FightPanel()
        self.panel = ContestPanel()
        self.answer = TextBox("answer")
        self.sheet = TextBox("sheet")
        self.coming = ComingLine()
        self.notice = Notice()
        self.footer = Footer()
        self.nav = Navigation(
            self.row_panes, self.log_pane, lambda: self.answer if self.place_of(self.answer) else None
        )
        self.actions: dict[str, Callable[[], object]] = {**self.nav.actions, "quit": lambda: self.app.exit()}
        self.surface = Surface()

    # What each kind of screen supplies

    @property
    def key_places(self) -> keys.Places:
        raise NotImplementedError

    def tips(self) -> list[Tip]:
        raise NotImplementedError

    def consoles(self) -> Sequence[Canvas]:
        """What goes between the notice and the footer just now."""
        return ()

    def unbound_key(self, key: str) -> None:
        """A key that no action has."""

    def pasted(self, text: str) -> None:
        """Only a screen with a line to type on has a use for it."""

    def clicked(self, part: Canvas | None, event: events.Click) -> None:
        target = event.style.meta
        if "key" in target:
            self.press(target["key"])
        elif "action" in target:
            self.actions[target["action"]]()
        elif isinstance(part, Pane):
            self.nav.enter(part)
            if "place" in target:
                part.select(target["place"])

    # Showing the game

    def compose(self) -> ComposeResult:
        yield self.surface

    def show_view(self, shown: View, transcript: Transcript, *, mark_changes: bool = False) -> None:
        self.view = self.header.view = shown
        for pane in self.row_panes:
            pane.show(self.view.rows[pane.pane], mark_changes=mark_changes)
            pane.in_use = any(hint.pane == pane.pane for hint in self.view.hints)
        self.row_panes[0].threads = () if shown.fight else shown.threads
        if self._transcript:
            transcript.go_on_from(self._transcript)
        self._transcript = transcript
        self.log_pane.transcript = transcript
        self.fight.show(self.view.plan)
        self.panel.panels = self.view.panels
        self.coming.coming, self.coming.more = self.view.coming, self.view.more_coming

    def places(self, size: Size) -> Places:
        consoles = self.consoles()
        foremost = self.log_pane if self.nav.typing and not self.nav.zoomed else self.nav.pane
        parts = Parts(
            header=self.header,
            rows=self.row_panes,
            log=self.log_pane,
            fight=self.fight,
            panel=self.panel,
            answer=self.answer,
            sheet=self.sheet,
            below=(self.coming, self.notice, *consoles, self.footer),
            by_need=(*consoles, self.notice, self.header, self.footer, self.coming),
            foremost=self.answer if self.answer.covering else foremost,
            zoomed=self.nav.zoomed or bool(self.answer.covering),
        )
        return arrange(parts, size)

    def repaint(self) -> None:
        for pane in self.nav.panes:
            pane.active = pane is self.nav.pane and not self.nav.typing
        self.footer.tips = self.tips()
        self.surface.show(self.places(self.app.size))

    def place_of(self, part: Canvas) -> Region | None:
        """None if it is out of sight."""
        return self.surface.places.get(part)

    def tip(self, action: str, does: str, *, urged: bool = False, twin: str = "") -> Tip:
        """The ways out and to help are never crowded off the footer."""
        key, other = self.keymap.key(action), twin and self.keymap.key(twin)
        return Tip(key, does, urged, other, pinned=action in ("back", "help", "quit"))

    # Keys and the mouse

    @contextmanager
    def responding(self, doing: str, repaint: Callable[[], None] | None = None) -> Iterator[None]:
        """Repaint afterwards. A fault of our own is reported, and does not take the screen down."""
        try:
            yield
            (repaint or self.repaint)()
        except Exception as error:
            # If it was an old entry that could not be shown, it must not be tried again at once.
            self.log_pane.follow()
            self.report(explain(doing, error))

    def handle_input(self, event: events.Key | events.Paste) -> None:
        """The app calls this itself, so that a key typed ahead meets the screen that the last key left."""
        with self.responding(repr(event)):
            if isinstance(event, events.Paste):
                self.pasted(event.text)
            else:
                self.press(key_of(event))

    def on_faulted(self, message: Faulted) -> None:
        self.report(message.explanation)

    def report(self, fault: str) -> None:
        self.notice.say(fault, "bad")
        self.repaint()

    def on_mount(self) -> None:
        self.repaint()

    def on_resize(self) -> None:
        self.repaint()

    def on_screen_resume(self) -> None:
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        with self.responding("a click"):
            self.clicked(self._under(event), event)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -WHEEL_ROWS)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, WHEEL_ROWS)

    def _wheel(self, event: events.MouseEvent, rows: int) -> None:
        if part := self._under(event):
            with self.responding("scrolling"):
                part.scroll_rows(rows)

    def _under(self, event: events.MouseEvent) -> Canvas | None:
        places = reversed(self.surface.places.items())
        return next((part for part, region in places if region.contains_point(event.screen_offset)), None)

    def press(self, key: str) -> None:
        if action := self.keymap.action(key, self.key_places):
            self.actions[action]()
        else:
            self.unbound_key(key)


class BoardScreen(PanesScreen):
    """The panes as the GM sees them."""

    def __init__(self, table: Table, keymap: keys.Keymap) -> None:
        super().__init__(table.name, table.config, keymap)
        self.table = table
        self._viewed: tuple[State, View] | None = None
        self._foreseen: tuple[State, View] | None = None

    def look_ahead(self, game: Game) -> None:
        """On a worker thread, with the game that the typed line would bring, so that Enter is quicker."""
        if sum(not who.away for who in game[Roster].characters) <= _MOST_LOOKED_AHEAD_FOR:
            self._foreseen = game.state, view(game)

    def view_of(self, game: Game) -> View:
        """The last is kept: most rolls change nothing in the panes, and a worker thread may ask ahead."""
        viewed, foreseen = self._viewed, self._foreseen
        if viewed is None or viewed[0] is not game.state:
            shown = foreseen[1] if foreseen and foreseen[0] == game.state else view(game)
            viewed = self._viewed = game.state, shown
        return viewed[1]

    def present(self, game: Game, last: int, *, mark_changes: bool = False) -> None:
        """Show `game`, which is the game after entry `last`."""
        self.game, shown = game, self.view_of(game)
        self.show_view(shown, Transcript(self.table.log, game, last, "gm"), mark_changes=mark_changes)

    def present_now(self) -> None:
        self.present(self.table.game, len(self.table.log))
