from datetime import timedelta

import pytest
from click.testing import CliRunner

from fudgetui.cli import main, screens
from fudgetui.store.campaigns.catalog import last_opened, list_campaigns
from fudgetui.store.places import campaigns_folder
from fudgetui.table.table import Table
from fudgetui.ui.app import FudgeApp
from fudgetui.ui.opening import Campaign, OpenCampaign
from tests.ui.piloting import PARTY, piloted, playing, seated, stage


@pytest.fixture
def opened(monkeypatch):
    """What a subcommand would have shown, had there been a terminal."""
    shown = []

    def show(campaign, mode="play", entry=None):
        shown.append(campaign and (campaign.table.name, campaign.table.history.journal.writable, mode, entry))
        if campaign:
            campaign.close()

    def invoke(*arguments):
        result = CliRunner().invoke(main, arguments)
        return shown.pop() if result.exit_code == 0 else result.output

    monkeypatch.setattr(screens, "load_app", lambda: None)
    monkeypatch.setattr(screens, "_show", show)
    return invoke


@pytest.mark.parametrize("arguments", [[], ["play", "x"], ["demo"], ["replay", "x"], ["watch", "x"]])
def test_without_a_terminal_the_app_says_so_and_creates_nothing(arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1 and "needs a terminal" in result.output
    assert not list_campaigns()


def test_the_bare_command_opens_the_campaign_last_played(opened):
    assert opened() is None
    opened("play", "Frostmarch")
    opened("demo")
    assert opened() == ("Frostmarch", True, "play", None)


def test_replay_starts_at_a_session_and_only_reads_a_campaign_that_is_in_use(opened):
    folder = stage(campaigns_folder() / "Frostmarch", "note one", "note two", "session", "note three")
    assert opened("replay", "Frostmarch", "--session", "2") == ("Frostmarch", True, "replay", 3)
    assert "There is no session 5" in opened("replay", "Frostmarch", "--session", "5")
    with Table.open(folder):
        assert opened("replay", "Frostmarch") == ("Frostmarch", False, "replay", 1)
        assert opened("watch", "Frostmarch") == ("Frostmarch", False, "watch", None)
        assert "Error" in opened("play", "Frostmarch")


@piloted
async def test_a_first_run_offers_a_campaign_and_opens_it():
    async with seated(FudgeApp(None)) as seat:
        assert seat.screen.is_modal
        seat.screen.dismiss(campaigns_folder() / "Frostmarch")
        await seat.until(lambda: seat.app.campaign and seat.screen.is_modal)
        await seat.press("escape")
        await seat.sees("Frostmarch · Session 1")
    assert last_opened().name == "Frostmarch"


@piloted
async def test_changing_campaign_lets_go_of_the_old_one_unless_the_new_is_in_use(tmp_path):
    other = stage(tmp_path / "other", "note elsewhere")
    async with playing(tmp_path / "first", *PARTY) as seat:
        with Table.open(other):
            seat.app.post_message(OpenCampaign(other))
            await seat.until(lambda: seat.text("notice"))
            assert "Mira" in seat.text("party")
        seat.app.post_message(OpenCampaign(other))
        await seat.sees("elsewhere")
        Table.open(tmp_path / "first").close()


@piloted
async def test_after_a_break_it_shows_where_things_stand(tmp_path, monkeypatch):
    async with playing(tmp_path, *PARTY, "wound Mira Hurt") as seat:
        assert not seat.text("answer")
    monkeypatch.setattr("fudgetui.ui.opening.BREAK", timedelta(seconds=-1))
    async with playing(tmp_path) as seat:
        await seat.until(lambda: "Mira: Hurt" in seat.text("answer"))


@piloted
async def test_the_demo_suggests_what_to_try_and_leaves_nothing_behind():
    demo = Campaign.demo()
    (first, _), (second, _), *_ = demo.suggestions
    async with seated(FudgeApp(demo)) as seat:
        assert first in seat.text("answer")
        await seat.press("tab")
        assert seat.typed == first
        await seat.press("escape")
        assert f"Tab types “{second}”" in seat.text("line")
    assert not demo.table.history.journal.folder.exists()
    assert not list_campaigns() and last_opened() is None


@piloted
async def test_the_demo_drops_a_suggestion_that_play_has_overtaken():
    demo = Campaign.demo()
    _, (second, _), *_ = demo.suggestions
    async with seated(FudgeApp(demo)) as seat:
        await seat.run("claim")
        assert f"Tab types “{second}”" in seat.text("line")
