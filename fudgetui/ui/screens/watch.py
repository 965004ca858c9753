"""The players' view: it follows a campaign that another process is writing, and changes nothing."""

from fudgetui.store.errors import StoreError
from fudgetui.ui import keys
from fudgetui.ui.board import PanesScreen
from fudgetui.ui.players_window import PlayersWindow
from fudgetui.ui.widgets.bars import Tip

POLL_SECONDS = 0.25


class WatchScreen(PanesScreen):
    def __init__(self, window: PlayersWindow, keymap: keys.Keymap) -> None:
        super().__init__(window.name, window.config, keymap)
        self._window = window
        # Until a key is pressed there is no cursor, so that the screen is only a display.
        self.nav.typing = True
        # Help tells of the house rules and what is on the sheets, so the players have none.
        self.actions |= {"help": lambda: None, "back": lambda: self.nav.rest(self.log_pane)}
        self.present_now()

    @property
    def key_places(self) -> keys.Places:
        return keys.WATCHING

    def tips(self) -> list[Tip]:
        return [
            self.tip("down", "scroll", twin="up"),
            self.tip("next-pane", "pane"),
            self.tip("zoom", "unzoom" if self.nav.zoomed else "zoom"),
            Tip(keys.WAYS_OUT[0], "quit", pinned=True),
        ]

    def present_now(self) -> None:
        self.show_view(self._window.view(), self._window.transcript())

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.catch_up)

    def catch_up(self) -> None:
        try:
            if not (self._window.refresh() or self.notice.said):
                return
            self.notice.said = ()
            self.header.campaign = self._window.name
            self.present_now()
        except StoreError:
            # The store's own message may name an entry.
            self.notice.say("The campaign cannot be read just now. Still trying.", "warn")
        self.repaint()

    def report(self, fault: str) -> None:
        """What went wrong may name a secret, and is in the error log for the GM."""
        super().report("fudgetui went wrong. The details are in its error log.")

    def unbound_key(self, key: str) -> None:
        if key in keys.WAYS_OUT:
            self.app.exit()

    def press(self, key: str) -> None:
        self.nav.typing = False
        super().press(key)
