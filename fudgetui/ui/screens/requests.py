"""What a line or a key can ask the play screen to open. Each dialog is imported only then."""

from pathlib import Path
from typing import TYPE_CHECKING, assert_never

from fudgetui.table.reply import Reply, Request
from fudgetui.ui.opening import OpenCampaign

if TYPE_CHECKING:
    from fudgetui.ui.screens.play import PlayScreen


def grant(screen: "PlayScreen", request: Request) -> None:
    app, table, argument = screen.app, screen.table, request.argument

    def imported(reply: Reply | None) -> None:
        if reply:
            with screen.responding("importing"):
                screen.take(reply)

    def give(line: str | None) -> None:
        if line:
            with screen.responding(line):
                screen.log_pane.follow()
                screen.give(line)

    def chosen(choice: Path | str | None) -> None:
        if choice:
            app.post_message(OpenCampaign.of(choice))

    match request.name:
        case "quit":
            app.exit()
        case "panes":
            screen.enter(screen.pane)
        case "help":
            screen.action_help(argument)
        case "sheet":
            screen.open_sheet(argument)
        case "find":
            screen.find(argument)
        case "replay":
            from fudgetui.ui.screens.replay import ReplayScreen

            app.push_screen(ReplayScreen(table, screen.keymap, argument), give)
        case "commands":
            from fudgetui.ui.dialogs.palette import PaletteScreen

            app.push_screen(PaletteScreen(table), screen.start)
        case "settings":
            from fudgetui.ui.dialogs.settings import SettingsScreen

            app.push_screen(SettingsScreen(table, screen.run_aside))
        case "build":
            from fudgetui.ui.dialogs.builder import BuilderScreen

            app.push_screen(BuilderScreen(table.game, argument, screen.in_view), give)
        case "import":
            from fudgetui.ui.dialogs.importing import ImportScreen

            app.push_screen(ImportScreen(table, argument), imported)
        case "campaigns":
            from fudgetui.ui.dialogs.campaigns import CampaignsScreen

            app.push_screen(CampaignsScreen(table.history.journal.folder), chosen)
        case _:
            assert_never(request.name)
