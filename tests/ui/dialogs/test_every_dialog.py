import pytest

from fudgetui.ui.dialogs.builder import BuilderScreen
from fudgetui.ui.dialogs.entry import EntryScreen
from fudgetui.ui.dialogs.help.screen import HelpScreen
from fudgetui.ui.dialogs.importing import ImportScreen
from fudgetui.ui.dialogs.palette import PaletteScreen
from fudgetui.ui.dialogs.settings import SettingsScreen
from fudgetui.ui.dialogs.sheet import SheetScreen
from fudgetui.ui.dialogs.starting.campaigns import CampaignsScreen
from fudgetui.ui.dialogs.starting.naming import NameScreen
from fudgetui.ui.dialogs.story import StoryScreen
from tests.ui.dialogs.host import POTIONS, visit

DIALOGS = {
    "help": lambda table: HelpScreen(table),
    "palette": lambda table: PaletteScreen(table),
    "sheet": lambda table: SheetScreen(table.game, 1),
    "story": lambda table: StoryScreen(table.memory().dossiers(table.game), 1),
    "entry": lambda table: EntryScreen(table.log, 5),
    "settings": lambda table: SettingsScreen(table, table.run),
    "builder": lambda table: BuilderScreen(table.game, POTIONS, None),
    "import": lambda table: ImportScreen(table, "Mira\nSword: Good\n???"),
    "campaigns": lambda table: CampaignsScreen(None),
    "name": lambda table: NameScreen("Fork [/]"),
}


@pytest.mark.parametrize("name", DIALOGS)
def test_it_survives_a_tiny_colourless_window_and_escape_gives_nothing(table, name, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def grow(pilot):
        assert "Esc" in pilot.app.shown
        await pilot.resize_terminal(200, 60)

    seen = visit(lambda: DIALOGS[name](table), "pagedown", grow, "escape", size=(20, 5), theme="fudge-light")
    assert seen.result is None
    assert "Esc" in seen.shown
