"""Carrying out what a line asks of the app. Each dialog is imported only then, to keep the start quick."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, assert_never

from fudge_rules.core.display.builders import Builder
from fudgetui.table.reply import Reply
from fudgetui.table.requests import (
    FreeSeat,
    ImportWish,
    OpenHelp,
    OpenReplay,
    OpenSheet,
    OpenStory,
    Request,
    ShowPreviously,
    StartPhones,
    StopPhones,
)
from fudgetui.table.search import Query
from fudgetui.ui.opening import OpenCampaign
from fudgetui.ui.parts.runner import PastedSheets, Runner

if TYPE_CHECKING:
    from fudgetui.ui.phones.part import Phones


def open_dialog(runner: Runner, request: Request | PastedSheets, phones: Callable[[], "Phones"]) -> None:
    screen, console = runner.screen, runner.console
    app, table = screen.app, screen.table

    def imported(reply: Reply | None) -> None:
        if reply:
            with screen.responding("importing"):
                runner.show_reply(reply, "import")

    def run_line(line: str | None) -> None:
        if line:
            with screen.responding(line):
                screen.log_pane.follow()
                runner.run_line(line)

    def go_to_entry(number: int) -> None:
        screen.nav.enter(screen.log_pane)
        screen.log_pane.select(number)

    def chosen(choice: Path | str | None) -> None:
        if choice:
            app.post_message(OpenCampaign.of(choice))

    match request:
        case "quit":
            app.exit()
        case "panes":
            screen.nav.enter(screen.nav.pane)
        case OpenHelp(topic):
            console.open_help(topic)
        case OpenSheet(who):
            console.open_sheet(who)
        case OpenStory(subject):
            console.open_story(subject, go_to_entry)
        case ShowPreviously(audience):
            from fudgetui.ui.parts.previously import show_previously

            show_previously(screen, audience)
        case StartPhones() | StopPhones() | FreeSeat():
            phones().carry_out(request)
        case Query():
            runner.search.begin(request, from_a_pane=console.searching_from_a_pane)
        case OpenReplay(entry):
            from fudgetui.ui.screens.replay import ReplayScreen

            app.push_screen(ReplayScreen(table, screen.keymap, entry), run_line)
        case "commands":
            from fudgetui.ui.dialogs.palette import PaletteScreen

            app.push_screen(PaletteScreen(table), runner.offer_line)
        case "library":
            from fudgetui.ui.dialogs.library import LibraryScreen

            app.push_screen(LibraryScreen(table.library.contents, table.game), runner.offer_line)
        case "settings":
            from fudgetui.ui.dialogs.settings import SettingsScreen

            app.push_screen(SettingsScreen(table, runner.run_for_dialog))
        case Builder():
            from fudgetui.ui.dialogs.builder import BuilderScreen

            app.push_screen(BuilderScreen(table.game, request, console.in_view), run_line)
        case ImportWish() | PastedSheets():
            from fudgetui.ui.dialogs.importing import ImportScreen

            source = request.text if isinstance(request, PastedSheets) else request
            app.push_screen(ImportScreen(table, source), imported)
        case "campaigns":
            from fudgetui.ui.dialogs.starting.campaigns import CampaignsScreen

            app.push_screen(CampaignsScreen(table.log.folder), chosen)
        case _:
            assert_never(request)
