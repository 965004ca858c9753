import pytest

from fudgetui.ui import keys
from fudgetui.ui.opening import Campaign
from fudgetui.ui.players_window import PlayersWindow
from fudgetui.ui.screens.play import PlayScreen
from fudgetui.ui.screens.replay import ReplayScreen
from fudgetui.ui.screens.watch import WatchScreen
from tests.ui.piloting import PARTY, configure, piloted, playing

SCREENS = {
    PlayScreen: (*keys.TYPING, *keys.IN_LOG),
    ReplayScreen: (*keys.REPLAYING, *keys.SEARCHING_REPLAY),
    WatchScreen: keys.WATCHING,
}


def keymap(**wishes):
    warnings = []
    return keys.Keymap(
        {name.replace("_", "-"): key for name, key in wishes.items()}, warnings.append
    ), warnings


@pytest.mark.parametrize("screen", SCREENS)
def test_every_key_of_a_screen_has_its_action(screen, tmp_path):
    campaign = Campaign.open(tmp_path / "campaign")
    given = {PlayScreen: campaign, ReplayScreen: campaign.table, WatchScreen: PlayersWindow(campaign.table)}
    shown = screen(given[screen], keymap()[0])
    campaign.close()
    assert {action.id for action in keys.ACTIONS if action.place in SCREENS[screen]} <= shown.actions.keys()


def test_the_default_keys_do_not_clash():
    assert keymap(**{action.id: action.keys for action in keys.ACTIONS})[1] == []


@pytest.mark.parametrize(
    ("wish", "why"),
    [
        ({"dance": "f9"}, "no action has that id"),
        ({"undo": "hyper+banana"}, "is not a key"),
        ({"undo": ""}, "is not a key"),
        ({"undo": "ctrl+m"}, "terminals cannot tell"),
        ({"undo": "x"}, "needed for typing"),
        ({"undo": "ctrl+w"}, "needed for typing"),
        ({"undo": "f1"}, "is the key for “help”"),
    ],
)
def test_a_bad_or_clashing_key_warns_and_changes_nothing(wish, why):
    found, warnings = keymap(**wish)
    assert why in warnings[0]
    assert (found.keys("undo"), found.keys("help")) == (["ctrl+z"], ["f1"])


def test_two_keys_can_be_swapped_and_a_sign_can_be_named():
    found, warnings = keymap(undo="Ctrl+Y", redo="ctrl+z", zoom="comma")
    assert (found.action("ctrl+y", keys.TYPING), found.action(",", keys.IN_ROWS)) == ("undo", "zoom")
    assert not warnings


@piloted
async def test_the_gms_keys_theme_and_aliases_are_used(tmp_path):
    configure('theme = "fudge-light"\n[keys]\nundo = "f9"\n[aliases]\nspot = "roll Mira Willpower"\n')
    async with playing(tmp_path, *PARTY) as seat:
        assert seat.app.theme == "fudge-light" and "F9 undo" in seat.text("footer")
        await seat.run("spot")
        await seat.press("ctrl+z")
        assert seat.last_line == "roll Mira Willpower"
        await seat.press("f9")
        assert seat.last_line == "undo"


@piloted
async def test_a_bad_config_warns_and_the_app_still_starts(tmp_path):
    configure('theme = "[/]"\n[keys]\nundo = "f1"\n[aliases]\nroll = "note"\n')
    async with playing(tmp_path, *PARTY) as seat:
        warned = " ".join(seat.text("notice").split())
        assert all(part in warned for part in ("“[/]” is unknown", "“undo” in [keys]", "an alias is ignored"))
        await seat.press("ctrl+z")
        assert seat.last_line == "undo"
