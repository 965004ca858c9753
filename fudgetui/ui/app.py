"""The app: it holds the open campaign, the theme and the keymap, and keeps play going after a fault."""

import asyncio
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from fudgetui.store.errors import Damaged
from fudgetui.table.config import Config
from fudgetui.table.requests import OpenReplay
from fudgetui.ui.background import give_way
from fudgetui.ui.board import PanesScreen
from fudgetui.ui.faults import explain
from fudgetui.ui.keys import Keymap
from fudgetui.ui.opening import Campaign, OpenCampaign
from fudgetui.ui.screens.play import PlayScreen
from fudgetui.ui.theme import THEMES

if TYPE_CHECKING:
    from fudgetui.ui.dialogs.starting.first_questions import FirstQuestionsScreen

Mode = Literal["play", "replay", "watch"]

# So many faults within as many seconds mean that the screen itself cannot be drawn.
_HOPELESS = 5


class FudgeApp(App[None], inherit_bindings=False):
    TITLE = "fudgetui"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    # The one key that works over a dialog too. The rest are in `keys`.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "quit", priority=True, id="quit")]

    def __init__(
        self, campaign: Campaign | Path | None, mode: Mode = "play", entry: int | None = None
    ) -> None:
        """A path is a damaged campaign, and with none it asks for one. `entry` is where a replay starts."""
        super().__init__()
        self._damaged = campaign if isinstance(campaign, Path) else None
        self.campaign = campaign if isinstance(campaign, Campaign) else None
        self._start = mode, entry
        # A fault that the app has not recovered from, to be told once the terminal is back.
        self.fault: str | None = None
        self._faults: list[float] = []
        self._first_questions: FirstQuestionsScreen | None = None
        for theme in THEMES:
            self.register_theme(theme)
        self._keys = self._configure(self.campaign.table.config if self.campaign else Config())

    def _configure(self, config: Config) -> Keymap:
        known = config.theme in self.available_themes
        if config.theme and not known:
            config.warn(
                f"the theme “{config.theme}” is unknown. Choose from {', '.join(self.available_themes)}"
            )
        self.theme = config.theme if config.theme and known else THEMES[0].name
        return Keymap(config.keys, config.warn)

    def on_mount(self) -> None:
        if self.campaign:
            self._show(self.campaign, *self._start)
        elif self._damaged:
            self._offer_repair(self._damaged)
        else:
            self._ask_for_campaign()

    def on_unmount(self) -> None:
        self.close()

    def close(self) -> None:
        campaign, self.campaign = self.campaign, None
        if campaign:
            campaign.close()

    def _show(self, campaign: Campaign, mode: Mode = "play", entry: int | None = None) -> None:
        table = campaign.table
        self.set_keymap({"quit": ",".join(self._keys.keys("quit"))})
        if mode == "watch":
            from fudgetui.ui.players_window import PlayersWindow
            from fudgetui.ui.screens.watch import WatchScreen

            self.push_screen(WatchScreen(PlayersWindow(table), self._keys))
        elif not table.log.writable:
            from fudgetui.ui.screens.replay import ReplayScreen

            self.push_screen(ReplayScreen(table, self._keys, entry))
        else:
            self.push_screen(screen := PlayScreen(campaign, self._keys))
            if mode == "replay":
                screen.runner.open_dialog(OpenReplay(entry))
            elif campaign.new:
                campaign.new = False
                self._ask_first_questions(screen)

    def _ask_first_questions(self, screen: PlayScreen) -> None:
        from fudgetui.ui.dialogs.starting.first_questions import FirstQuestionsScreen

        def answered(lines: list[str] | None) -> None:
            for line in lines or ():
                with screen.responding(line):
                    screen.runner.run_line(line)

        self._first_questions = FirstQuestionsScreen(screen.game)
        self.push_screen(self._first_questions, answered)

    async def _pop_screens(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or not self.screen_stack:
            await super().on_event(event)
            return
        give_way(self)
        typed = event.text if isinstance(event, events.Paste) else event.is_printable and event.character
        if typed and typed.strip() and (questions := self._first_questions) and self.screen is questions:
            # Typing accepts the answers as they stand, and the key goes on to the command line.
            await questions.dismiss(questions.lines())
        screen = self.screen
        try:
            if isinstance(screen, PanesScreen):
                screen.handle_input(event)
            else:
                # A dialog's bindings run here too, where a fault would end the app's own message loop.
                await super().on_event(event)
        except Exception as error:
            self._handle_exception(error)
        if self.screen is not screen:
            await self._until_ready(self.screen)

    async def _until_ready(self, screen: Screen[Any]) -> None:
        """Keys that were typed ahead wait until a new dialog has something to take them."""
        ready = asyncio.Event()
        screen.call_later(ready.set)
        with suppress(TimeoutError):
            await asyncio.wait_for(ready.wait(), timeout=1)

    # Changing campaign

    def _ask_for_campaign(self) -> None:
        from fudgetui.ui.dialogs.starting.campaigns import CampaignsScreen

        def chosen(choice: Path | str | None) -> None:
            if choice:
                self.post_message(OpenCampaign.of(choice))
            else:
                self.exit()

        self.push_screen(CampaignsScreen(None), chosen)

    def on_open_campaign(self, message: OpenCampaign) -> None:
        if not (self.campaign and message.folder == self.campaign.table.log.folder):
            self.run_worker(self._change_to(message.folder))

    def on_offer_repair(self) -> None:
        if self.campaign:
            self._offer_repair(self.campaign.table.log.folder)

    def _offer_repair(self, folder: Path) -> None:
        from fudgetui.ui.dialogs.starting.repair import RepairScreen

        def answered(agreed: bool | None) -> None:
            if agreed:
                self.run_worker(self._change_to(folder, repair=True))
            elif self.campaign is None:
                self._ask_for_campaign()

        self.push_screen(RepairScreen(folder), answered)

    async def _change_to(self, folder: Path | None, *, repair: bool = False) -> None:
        """The old campaign stays open until the new one is."""

        def progress(done: int, total: int) -> None:
            self.call_later(self._say, f"Reading the journal: {done / total:.0%}")

        if repair and self.campaign and folder == self.campaign.table.log.folder:
            # A repair needs the lock.
            await self._pop_screens()
            self.close()
        try:
            if folder:
                opener = Campaign.repair if repair else Campaign.open
                campaign = await asyncio.to_thread(opener, folder, progress=progress)
            else:
                campaign = await asyncio.to_thread(Campaign.demo)
        except Exception as error:
            if folder and isinstance(error, Damaged) and not repair:
                self._offer_repair(folder)
                return
            if self.campaign is None:
                self._ask_for_campaign()
            self._report(explain("opening a campaign", error))
            return
        await self._pop_screens()
        self.close()
        self.campaign = campaign
        self._keys = self._configure(campaign.table.config)
        self._show(campaign)

    def _say(self, text: str) -> None:
        if isinstance(self.screen, PanesScreen):
            self.screen.notice.say(text, "muted")
            self.screen.repaint()

    # Faults

    def _report(self, fault: str) -> None:
        if isinstance(self.screen, PanesScreen):
            self.screen.report(fault)
        else:
            self.notify(fault, severity="error", timeout=20, markup=False)

    def _handle_exception(self, error: Exception) -> None:
        """Textual has no public hook for this. Whatever raised may be dead, so the screens are made anew."""
        fault = self.fault = explain("showing the screen", error)
        self._faults = [when for when in self._faults if monotonic() - when < _HOPELESS] + [monotonic()]
        if self.campaign is None or len(self._faults) >= _HOPELESS:
            super()._handle_exception(error)
        else:
            self.call_later(self._recover, self.campaign, fault)

    async def _recover(self, campaign: Campaign, fault: str) -> None:
        await self._pop_screens()
        self._show(campaign, "watch" if self._start[0] == "watch" else "play")
        self.fault = None
        self.screen.call_later(self._report, fault)
